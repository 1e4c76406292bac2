"""A forecast as one self-contained page with charts."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wartable.analysis.forecast import Forecast
from wartable.analysis.trials import SECONDS_A_DECISION
from wartable.core.ruleset import AnyRuleset
from wartable.web.rendering import STATIC, TEMPLATES

MOST_LENGTH_BARS = 40
MOST_UNIT_BARS = 150


@dataclass(frozen=True)
class TablePace:
    seconds: float = SECONDS_A_DECISION
    chosen: bool = False  # by the GM

    @property
    def slowness(self) -> float:
        """How many minutes this table takes over one minute of a forecast."""
        return self.seconds / SECONDS_A_DECISION


def _length_bars(lengths: Mapping[int, float]) -> dict[int, float]:
    """Each bar's first round or tick, and the chance that the battle ends in its stretch."""
    first, last = min(lengths), max(lengths)
    stretch = 1 + (last - first) // MOST_LENGTH_BARS
    return {
        start: sum(lengths.get(length, 0) for length in range(start, start + stretch))
        for start in range(first, last + 1, stretch)
    }


def _chart(name: str, **context: Any) -> str:
    svg = TEMPLATES.get_template(f"forecast/{name}.svg").render(context)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def report_page(name: str, ruleset: AnyRuleset, forecast: Forecast, pace: TablePace) -> str:
    sides = [side.name for side in forecast.sides]
    units = [unit for unit in forecast.units if not unit.character]
    lengths = _chart("lengths", bars=_length_bars(forecast.lengths), clock=ruleset.clock)
    survival = _chart("survival", units=units[:MOST_UNIT_BARS], sides=sides)
    styles = "".join((STATIC / f"{sheet}.css").read_text("utf-8") for sheet in ("table", "pages", "forecast"))
    return TEMPLATES.get_template("forecast/report.html").render(
        name=name,
        ruleset=ruleset,
        forecast=forecast,
        pace=pace,
        sides=sides,
        lengths=lengths,
        survival=survival,
        styles=styles,
    )
