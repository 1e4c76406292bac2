"""A forecast as a job, and its report as a download: the same at the table and in a study."""

from collections.abc import Iterator
from functools import partial

from fastapi.responses import Response

from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.workers import Pool
from wartable.core.battle import new_seed
from wartable.core.faults import BadInput
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import State, copied
from wartable.web.forms import Form, text
from wartable.web.jobs import Job
from wartable.web.rendering import download
from wartable.web.report import TablePace, report_page
from wartable.web.site import Site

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

    def work(pool: Pool) -> Iterator[tuple[float, Forecast | None]]:
        for done, found in forecasting(ruleset, state, None, new_seed(), tactics, pool, within=WITHIN, with_range=True):
            yield done, found if found.battles >= FIRST_FIGURES else None

    # The pace is looked up when it is shown, since the GM may change it after the forecast.
    site.jobs.start(Job(subject, "forecast", position, terms=partial(table_pace, site)), work)


def report_download(name: str, ruleset: AnyRuleset, job: Job | None) -> Response:
    if job is None or job.result is None:
        raise BadInput("There is no forecast of the battle as it stands. Make one first.")
    return download(report_page(name, ruleset, job.result, job.terms()), f"{name} forecast", ".html", "text/html")
