"""A forecast as one self-contained page with charts."""

import base64
import threading
import warnings
from collections.abc import Sequence
from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wartable.analysis.forecast import Forecast, UnitForecast
from wartable.core.ruleset import AnyRuleset
from wartable.web.rendering import STATIC, TEMPLATES

HUES = ("#1f568c", "#9a3b14")
HATCHES = ("", "//")
_drawing = threading.Lock()  # matplotlib's settings are global


def _axes(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _picture(figure: Figure) -> str:
    svg = BytesIO()
    figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def _length_chart(forecast: Forecast, clock: str) -> str:
    figure, axes = _axes(2.6)
    first, last = min(forecast.lengths), max(forecast.lengths)
    width = 1 + (last - first) // 40
    edges = [edge - 0.5 for edge in range(first, last + width + 1, width)]
    axes.hist(list(forecast.lengths), edges, weights=list(forecast.lengths.values()), color="#877d69", rwidth=0.85)
    axes.set_xlabel(f"The {clock} in which it ends")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _picture(figure)


def _survival_chart(units: Sequence[UnitForecast], sides: list[str]) -> str:
    figure, axes = _axes(0.7 + 0.26 * len(units))
    for place, unit in enumerate(units):
        side = sides.index(unit.side)
        axes.barh(place, unit.survives, color=HUES[side], hatch=HATCHES[side], edgecolor="white", linewidth=0)
    axes.set_yticks(range(len(units)), [unit.name[:32] for unit in units])
    axes.set(xlim=(0, 1), ylim=(len(units) - 0.4, -0.6), xlabel="Chance to survive")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _picture(figure)


def report_page(name: str, ruleset: AnyRuleset, forecast: Forecast) -> str:
    sides = [side.name for side in forecast.sides]
    # Names stay text: the browser draws them, in any script, and a $ starts no formula.
    with _drawing, rc_context({"svg.fonttype": "none", "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        lengths = _length_chart(forecast, ruleset.clock)
        survival = _survival_chart([unit for unit in forecast.units if not unit.character][:150], sides)
    styles = "".join((STATIC / f"{sheet}.css").read_text("utf-8") for sheet in ("table", "pages", "forecast"))
    return TEMPLATES.get_template("forecast/report.html").render(
        name=name, ruleset=ruleset, forecast=forecast, sides=sides, lengths=lengths, survival=survival, styles=styles
    )
