"""A forecast as a job, and as a report: the same at the table and in a study."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import Response

from wartable.analysis.dead_ends import paths_by_name
from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.trials import SECONDS_A_DECISION
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.battle import new_seed
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import dotted
from wartable.core.scenario.spec import AnySpec
from wartable.core.state.state import State, copied
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import TEMPLATES, download, static_files
from wartable.web.server.jobs import Job
from wartable.web.server.site import Site


def linked(sentence: str, links: Mapping[str, str]) -> list[tuple[str, str | None]]:
    """In pieces, with an address for each that is a name. "Orcs 12" is not taken for "Orcs 1"."""
    names = sorted((name for name in links if name in sentence), key=len, reverse=True)
    pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", sentence) if names else [sentence]
    return [(piece, links.get(piece)) for piece in pieces]


def builder_links(draft: str, spec: AnySpec) -> dict[str, str]:
    """To each thing's own field in the builder. A side is only ever named in passing."""
    paths = {name: dotted(path) for name, path in paths_by_name(spec).items() if path[0] != "sides" or path[3:]}
    for side, army in enumerate(spec.sides):  # what is said of a reserve is mostly about when it comes
        paths |= {
            unit.name: dotted(("sides", side, "units", place, "arrives"))
            for place, unit in enumerate(army.units)
            if unit.arrives
        }
    return {name: f"/library/{draft}/?{urlencode({'at': path, 'focus': path})}" for name, path in paths.items()}


def row_id(name: str) -> str:
    return f"row-{name.encode().hex()}"


def row_links(forecast: Forecast) -> dict[str, str]:
    """For a scenario that is not in the builder: to each thing's row in the forecast's own tables."""
    names = [*(each.name for each in forecast.units), *(each.name for each in forecast.objectives)]
    return {name: f"#{row_id(name)}" for name in names}


TEMPLATES.filters.update(linked=linked, row_id=row_id, row_links=row_links)


# A forecast as one self-contained page with charts.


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
    styles = "".join(
        static_files()[name].read_text("utf-8") for name in ("table.css", "pages.css", "forecast/forecast.css")
    )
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


# The job, and the download.


WITHIN = 2.5  # points either way
FIRST_FIGURES = 2  # battles. Their interval is wide, and the page says so.
MANY_UNITS = 40  # with so many, the first battles take long enough without waiting for workers too


def table_pace(site: Site) -> TablePace:
    return TablePace(site.pace.chosen, chosen=True) if site.pace.chosen else TablePace()


def get_ready_for(site: Site, units: int) -> None:
    if units >= MANY_UNITS:
        site.jobs.get_ready()


def _as_assumed(ruleset: AnyRuleset, state: State, form: Form) -> State:
    assumed = copied(state)
    for side in (0, 1):
        for dial in ruleset.assumptions(assumed, side):
            if typed := text(form, f"{dial.name}-{side}"):
                dial.set(dial.read(typed))
    return assumed


def start_forecast(
    site: Site, subject: str, ruleset: AnyRuleset, state: State, form: Form, position: object = None
) -> None:
    tactics = {name: text(form, f"tactics-{side}") or "steady" for side, name in enumerate(state.sides)}
    state = _as_assumed(ruleset, state, form)

    def work(pool: AnyWorkers) -> Iterator[tuple[float, Forecast | None]]:
        for done, found in forecasting(ruleset, state, None, new_seed(), tactics, pool, within=WITHIN, with_range=True):
            yield done, found if found.battles >= FIRST_FIGURES else None

    # The pace is looked up when it is shown, since the GM may change it after the forecast.
    site.jobs.start(Job(subject, "forecast", position, terms=partial(table_pace, site)), work)


def report_download(name: str, ruleset: AnyRuleset, job: Job | None) -> Response:
    if job is None or job.result is None:
        raise BadInput("There is no forecast of the battle as it stands. Make one first.")
    return download(report_page(name, ruleset, job.result, job.terms()), f"{name} forecast", ".html", "text/html")
