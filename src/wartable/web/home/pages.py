"""The list of battles, and the ways to start one."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.registry import broken_rulesets, rulesets
from wartable.files.imports import kind_of
from wartable.files.pictures import Pictures
from wartable.files.scenarios import example, examples, from_bytes
from wartable.web.access import GM_ONLY
from wartable.web.builder.import_pages import as_new_draft
from wartable.web.changes import open_battle
from wartable.web.forms import Form, text, upload
from wartable.web.home.work import listed_work
from wartable.web.rendering import page, see
from wartable.web.site import TheSite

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
        battles=battles,
        work=list(listed_work(site, battles)),
        rulesets=[ruleset.name for ruleset in rulesets()],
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
