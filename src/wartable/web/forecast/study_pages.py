"""The pages of a study, which lasts until it is discarded, or its battle or the table goes."""

import re
import secrets
from dataclasses import dataclass, replace
from functools import partial

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from wartable.analysis.adjustments import lockable, offering
from wartable.analysis.balance import Aim, balancing
from wartable.core.battle.battle import Scenario, new_seed
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import name_at
from wartable.core.words import unused
from wartable.exchange.scenarios import as_yaml, example, from_data
from wartable.web.forecast.report import TablePace, builder_links, report_download, start_forecast, table_pace
from wartable.web.frame.forms import ONCE, Form, text, whole_number
from wartable.web.frame.rendering import download, page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import drop_work_on, open_battle
from wartable.web.server.jobs import Job
from wartable.web.server.site import Site, Study, TheSite

router = APIRouter(prefix="/studies", dependencies=GM_ONLY)
OFFER = "offer"
GONE = "That forecast went when the table was closed, when it was discarded, or when its battle was deleted."


@dataclass(frozen=True)
class Target:
    """What a balance was asked for."""

    side: str
    win: int
    minutes: int | None
    pace: TablePace
    locked: list[str]


def _scenario(site: Site, study: str) -> Scenario:
    if study not in site.studies:
        raise HTTPException(404, GONE)
    return site.studies[study].scenario


def _forecast(site: Site, study: str, form: Form) -> Response:
    scenario = _scenario(site, study)
    site.jobs.drop(study, OFFER)
    start_forecast(site, study, scenario.ruleset, scenario.drawn_up(), form)
    return see(f"/studies/{study}/")


def _open(site: Site, opened: Study, form: Form) -> Response:
    for earlier in list(site.studies):  # the GM is waiting for this one
        site.jobs.stop(site.jobs.of(earlier).get("forecast"))
    study = secrets.token_hex(6)
    site.studies[study] = opened
    return _forecast(site, study, form)


def _renamed(site: Site, scenario: Scenario, how: str) -> Scenario:
    """Under a name of its own, so that it is not taken for the original."""
    battles = [listing.name for listing in site.saves.listings()]
    drafts = [name_at(draft.data, ()) for draft in site.library.drafts()]
    stem = re.split(r" \((?:balanced|changed)\)", scenario.name)[0][:60]
    name = unused(f"{stem} ({how})", [scenario.name, *battles, *drafts])
    return replace(scenario, spec=scenario.spec.model_copy(update={"name": name}))


@router.post("")
def open_study(site: TheSite, form: Form) -> Response:
    if draft := text(form, "draft"):
        opened = Study(from_data(site.library.get(draft)), draft, of_a_draft=True)
    elif battle := text(form, "battle"):
        with site.saves.read(battle) as saved:
            opened = Study(saved.scenario, battle)
    else:
        opened = Study(example(text(form, "example")), "")
    return _open(site, opened, form)


def _jobs(site: Site, study: str) -> dict[str, Job]:
    """Once a forecast with the usual tactics is finished, a change that it calls for is looked for."""
    jobs = site.jobs.of(study)
    job = jobs.get("forecast")
    if job is None or job.running or job.stopped or job.error or OFFER in jobs:
        return jobs
    if all(side.tactics == "steady" for side in job.result.sides):
        jobs[OFFER] = Job(study, OFFER)
        site.jobs.start(jobs[OFFER], partial(offering, _scenario(site, study), job.result))
    return jobs


@router.get("/{study}/")
def study_page(site: TheSite, study: str) -> Response:
    if study not in site.studies:
        return page("forecast/gone.html", 404, reason=GONE)
    scenario = _scenario(site, study)
    sides = [side.name for side in scenario.spec.sides]
    opened = site.studies[study]
    links = builder_links(opened.source, scenario.spec) if opened.of_a_draft else {}
    return page(
        "forecast/study.html",
        study=study,
        scenario=scenario,
        sides=sides,
        links=links,
        locks=lockable(scenario),
        armies={side.name: [unit.name for unit in side.units] for side in scenario.spec.sides},
        changes=opened.changes,
        jobs=_jobs(site, study),
    )


@router.post("/{study}/forecast")
def forecast_again(site: TheSite, study: str, form: Form) -> Response:
    if text(form, "stop"):
        site.jobs.stop(site.jobs.of(study).get("forecast"))
        return see("./")
    return _forecast(site, study, form)


@router.post("/{study}/offer", dependencies=ONCE)
def take_offer(site: TheSite, study: str, form: Form) -> Response:
    job = site.jobs.of(study).get(OFFER)
    if job is None or job.result is None:
        raise BadInput("That offer went with its forecast. Forecast the battle again.")
    change = job.result.change
    changes = (*site.studies[study].changes, change.edit.words)
    return _open(site, Study(_renamed(site, change.scenario, "changed"), "", changes=changes), form)


@router.get("/{study}/forecast-report")
def report(site: TheSite, study: str) -> Response:
    scenario = _scenario(site, study)
    return report_download(scenario.name, scenario.ruleset, site.jobs.of(study).get("forecast"))


@router.post("/{study}/balance")
def balance(site: TheSite, study: str, form: Form) -> Response:
    scenario = _scenario(site, study)
    if text(form, "stop"):
        site.jobs.stop(site.jobs.of(study).get("balance"))
        return see("./")
    minutes = whole_number(form, "minutes") if text(form, "minutes") else None
    target = Target(
        text(form, "side"), whole_number(form, "win"), minutes, table_pace(site), list(map(str, form.getlist("lock")))
    )
    aim = Aim(target.side, target.win, minutes and minutes / target.pace.slowness, target.locked)
    odds = site.watches.odds_of(site.studies[study].source, scenario)
    site.jobs.start(
        Job(study, "balance", terms=target),
        lambda pool: balancing(scenario, aim, new_seed(), pool, odds),
    )
    return see("./")


@router.post("/{study}/discard", dependencies=ONCE)
def discard(site: TheSite, study: str) -> Response:
    drop_work_on(site, study)
    return see("/")


def _balanced(site: Site, study: str) -> Scenario:
    job = site.jobs.of(study).get("balance")
    if job is None or job.result is None:
        raise BadInput("Balance the battle first.")
    return _renamed(site, job.result.scenario, "balanced")


@router.post("/{study}/use")
def use(site: TheSite, study: str, form: Form) -> Response:
    scenario, how = _scenario(site, study), text(form, "how")
    if text(form, "balanced"):
        scenario = _balanced(site, study)
    if how == "download":
        return download(as_yaml(scenario), scenario.name, ".yaml", "application/yaml")
    if how == "keep":
        return see(f"/library/{site.library.add(scenario.spec.written())}/")
    return open_battle(site, scenario)
