"""The forecast and the advice, at the table."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.analysis.advice import comparing
from wartable.core.battle.battle import new_seed
from wartable.core.faults import Forbidden
from wartable.core.state.seats import GM
from wartable.web.forecast.report import report_download, start_forecast
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server import tides
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.jobs import Job
from wartable.web.server.site import TheSite
from wartable.web.table.screens import Screen, Table
from wartable.web.table.tide_chart import tide_chart

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)
BATTLES_AN_OPTION = 400


@router.post("/forecast")
def start(site: TheSite, battle: str, form: Form) -> Response:
    with site.saves.read(battle) as saved:
        ruleset, state, position = saved.referee.ruleset, saved.referee.state, saved.referee.head.position
        if text(form, "kind") == "stop":
            for kind in ("forecast", "what if"):
                site.jobs.stop(site.jobs.of(battle, position).get(kind))
        elif text(form, "kind") != "what if":
            start_forecast(site, battle, ruleset, state, form, position)
        elif Table(saved, GM).acting:
            job = Job(battle, "what if", position)
            site.jobs.start(job, lambda pool: comparing(ruleset, state, BATTLES_AN_OPTION, new_seed(), pool))
    return see("./")


@router.get("/forecast")
def panel(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        table, screen = Table(saved, GM), Screen(saved, site.jobs, site.wars)
        return page("table/forecast.html", table=table, screen=screen, seat=GM, sides=saved.referee.state.sides)


@router.get("/tide")
def tide_panel(site: TheSite, battle: str, whole: bool = False) -> Response:
    with site.saves.read(battle) as saved:
        chart = tide_chart(saved, site.jobs)
        if chart and chart.measuring:
            tides.resume(site, battle)
        return page("table/tide.html", chart=chart, whole=whole)


@router.get("/forecast-report")
def report(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        name, referee = saved.name, saved.referee
    return report_download(name, referee.ruleset, site.jobs.of(battle, referee.head.position).get("forecast"))


@router.post("/what-if")
def take_option(site: TheSite, battle: str, form: Form) -> Response:
    with changing(site, battle, whole_number(form, "revision")) as saved:
        ruleset, state = saved.referee.ruleset, saved.referee.state
        what_ifs = ruleset.what_ifs(state) if Table(saved, GM).acting else []
        chosen = next((what_if for what_if in what_ifs if what_if.words == text(form, "option")), None)
        if chosen is None:
            raise Forbidden("That choice is no longer open.")
        saved.referee.give_together(chosen.orders)
    return see("./")
