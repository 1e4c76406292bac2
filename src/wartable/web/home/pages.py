"""The list of battles, and the ways to start one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.contract.registry import broken_rulesets, rulesets
from wartable.exchange.imports import kind_of
from wartable.exchange.scenarios import example, examples, from_bytes
from wartable.storage.battles import Listing
from wartable.storage.pictures import Pictures
from wartable.web.builder.import_pages import as_new_draft
from wartable.web.frame.forms import Form, text, upload
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.autoplay import AUTOPLAY
from wartable.web.server.changes import open_battle
from wartable.web.server.jobs import Job
from wartable.web.server.site import Site, TheSite
from wartable.web.words import new_battle

# The long work that is running or finished, for the home page.


_TITLES = {"forecast": "Forecast", "what if": "What if?", "balance": "Balance", AUTOPLAY: "The opponent’s play"}


@dataclass(frozen=True)
class ListedWork:
    name: str
    address: str
    words: str
    running: bool
    is_study: bool


def _words(job: Job) -> str:
    state = "running" if job.running else "failed" if job.error else "finished"
    return f"{_TITLES[job.kind]}: {state}"


def listed_work(site: Site, battles: Sequence[Listing]) -> Iterator[ListedWork]:
    names = {battle.id: battle.name for battle in battles}
    unstopped = [job for job in site.jobs.all() if job.kind in _TITLES and not job.stopped]
    worth_listing = [job for job in unstopped if job.running or job.kind != AUTOPLAY]
    for subject in dict.fromkeys(job.subject for job in worth_listing):
        jobs = [job for job in worth_listing if job.subject == subject]
        words, running = " · ".join(map(_words, jobs)), any(job.running for job in jobs)
        if study := site.studies.get(subject):
            yield ListedWork(study.scenario.name, f"/studies/{subject}/", words, running, is_study=True)
        elif subject in names:
            yield ListedWork(names[subject], f"/battles/{subject}/", words, running, is_study=False)


router = APIRouter(dependencies=GM_ONLY)


@router.get("/")
def home_page(site: TheSite) -> Response:
    simplest_first = sorted(
        examples(), key=lambda name: (not example(name).spec.hints, examples()[name].stat().st_size)
    )
    shown = {name: example(name) for name in simplest_first}
    first_battles = [name for ruleset in rulesets() for name in ruleset.examples if shown[name].spec.hints]
    battles = site.saves.listings()
    return page(
        "home/home.html",
        new=new_battle.form_of(site),
        battles=battles,
        work=list(listed_work(site, battles)),
        games={ruleset.name: ruleset.title for ruleset in rulesets()},
        examples=shown,
        first_battles=first_battles,
        broken=broken_rulesets(),
    )


@router.get("/work")
def work_panel(site: TheSite) -> Response:
    return page("home/work.html", work=list(listed_work(site, site.saves.listings())))


@router.post("/battles")
def start(site: TheSite, form: Form) -> Response:
    if name := text(form, "example"):
        return open_battle(site, example(name))
    name, raw = upload(form)
    kind, pictures = kind_of(raw, name), Pictures(site.folder)
    if kind == "war":
        return see(f"/wars/{site.mover.adopt(raw)}/")
    if kind == "battle":
        battle, carried = site.saves.adopt(raw)
        pictures.add_those_readable(carried)
        return see(f"/battles/{battle}/")
    if kind == "scenario" and not pictures.missing_from((scenario := from_bytes(raw, name)).spec.written()):
        return open_battle(site, scenario)
    return as_new_draft(site, raw, name)
