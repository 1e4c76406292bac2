"""The pages of a study, which lasts as long as the table is open."""

import secrets

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from wartable.analysis.balance import balancing
from wartable.core.battle import Scenario, new_seed
from wartable.core.faults import BadInput
from wartable.files.scenarios import as_yaml, example, from_data
from wartable.web.access import GM_ONLY
from wartable.web.changes import open_battle
from wartable.web.forecasts import forecast_work, report_download
from wartable.web.forms import Form, text, whole_number
from wartable.web.rendering import download, page, see
from wartable.web.site import Site, TheSite

router = APIRouter(prefix="/studies", dependencies=GM_ONLY)


def _scenario(site: Site, study: str) -> Scenario:
    if study not in site.studies:
        raise HTTPException(
            404, "That forecast went when the table was closed. Its scenario is safe; forecast it again."
        )
    return site.studies[study]


def _forecast(site: Site, study: str, form: Form) -> Response:
    scenario = _scenario(site, study)
    site.jobs.start(study, "forecast", forecast_work(scenario.ruleset, scenario.drawn_up(), form))
    return see(f"/studies/{study}/")


@router.post("")
def open_study(site: TheSite, form: Form) -> Response:
    if draft := text(form, "draft"):
        scenario = from_data(site.library.get(draft))
    elif battle := text(form, "battle"):
        with site.saves.read(battle) as saved:
            scenario = saved.scenario
    else:
        scenario = example(text(form, "example"))
    for earlier in list(site.studies):  # the GM is waiting for this one
        if job := site.jobs.of(earlier).get("forecast"):
            job.running = False
    study = secrets.token_hex(6)
    site.studies[study] = scenario
    return _forecast(site, study, form)


@router.get("/{study}/")
def study_page(site: TheSite, study: str) -> Response:
    scenario = _scenario(site, study)
    sides = [side.name for side in scenario.spec.sides]
    return page("studies/study.html", scenario=scenario, sides=sides, jobs=site.jobs.of(study))


@router.post("/{study}/forecast")
def forecast_again(site: TheSite, study: str, form: Form) -> Response:
    return _forecast(site, study, form)


@router.get("/{study}/forecast-report")
def report(site: TheSite, study: str) -> Response:
    scenario = _scenario(site, study)
    return report_download(scenario.name, scenario.ruleset, site.jobs.of(study).get("forecast"))


@router.post("/{study}/balance")
def balance(site: TheSite, study: str, form: Form) -> Response:
    scenario, side, win = _scenario(site, study), text(form, "side"), whole_number(form, "win")
    if not text(form, "stop"):
        site.jobs.start(study, "balance", lambda pool: balancing(scenario, side, win, new_seed(), pool))
    elif job := site.jobs.of(study).get("balance"):
        job.running = False
    return see("./")


@router.post("/{study}/use")
def use(site: TheSite, study: str, form: Form) -> Response:
    scenario, how = _scenario(site, study), text(form, "how")
    if text(form, "balanced"):
        job = site.jobs.of(study).get("balance")
        if job is None or job.result is None:
            raise BadInput("Balance the battle first.")
        scenario = job.result.scenario
    if how == "download":
        return download(as_yaml(scenario), scenario.name, ".yaml", "application/yaml")
    if how == "keep":
        return see(f"/library/{site.library.add(scenario.spec.written())}/")
    return open_battle(site, scenario)
