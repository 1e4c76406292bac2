"""The list of scenarios, the ways to start one, and what leaves the builder whole."""

from typing import Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from wartable.core.contract.registry import ruleset_named, rulesets
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import child, items_at, name_at
from wartable.core.scenario.spec import FORMAT
from wartable.core.words import unused
from wartable.drafts.library import Draft
from wartable.drafts.review import Review
from wartable.exchange.scenarios import as_yaml, example, examples, from_data
from wartable.exchange.schema import schema_text
from wartable.exchange.yaml_text import to_yaml
from wartable.storage.database import RulesetMissing
from wartable.web.frame.forms import ONCE, Form, text
from wartable.web.frame.rendering import download, page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import drop_work_on, open_battle
from wartable.web.server.site import TheSite

router = APIRouter(prefix="/library", dependencies=GM_ONLY)
schemas = APIRouter()  # an editor has no key, and a schema holds nothing of the GM's


@schemas.get("/schema/{name}.json")
def schema(name: str) -> Response:
    if name not in [ruleset.name for ruleset in rulesets()]:
        raise HTTPException(404)
    return Response(schema_text(ruleset_named(name)), media_type="application/schema+json")


def _listing(draft: Draft) -> dict[str, Any]:
    try:
        title, trouble = Review(draft.data).ruleset.title, ""
    except RulesetMissing as missing:
        title, trouble = "", str(missing)
    return {
        "id": draft.id,
        "name": name_at(draft.data, ()),
        "title": title,
        "trouble": trouble,
        "sides": [name_at(draft.data, ("sides", side)) for side in (0, 1)],
        "units": sum(len(items_at(draft.data, ("sides", side, "units"))) for side in (0, 1)),
        "saved": draft.saved,
    }


@router.get("")
def library_page(site: TheSite) -> Response:
    drafts = [_listing(draft) for draft in site.library.drafts()]
    shown = {name: example(name) for name in examples()}
    return page("builder/library.html", drafts=drafts, rulesets=rulesets(), examples=shown)


def _blank(name: str) -> dict[str, Any]:
    ruleset = ruleset_named(name)
    sides: list[dict[str, Any]] = [{"name": side, "units": []} for side in ("Allies", "Enemies")]
    head = {"format": FORMAT, "ruleset": ruleset.name, "name": "New scenario"}
    return {**head, **ruleset.muster.blank(), "sides": sides}


@router.post("")
def start(site: TheSite, form: Form) -> Response:
    if name := text(form, "example"):
        data = example(name).spec.changed(hints=None).written()  # they would not fit what it becomes
    else:
        data = site.library.get(draft) if (draft := text(form, "draft")) else _blank(text(form, "ruleset"))
    taken = [str(child(other.data, "name")) for other in site.library.drafts()]
    Review(data).data["name"] = unused(name_at(data, ()), taken)
    return see(f"/library/{site.library.add(data)}/")


@router.get("/{draft}/scenario.yaml")
def download_yaml(site: TheSite, draft: str) -> Response:
    """A draft with errors goes as it was typed, so that nothing stands between the GM and a copy of the work."""
    data = site.library.get(draft)
    try:
        written = as_yaml(from_data(data))
    except BadInput:
        written = to_yaml(data)
    return download(written, name_at(data, ()), ".yaml", "application/yaml")


@router.post("/{draft}/fight", dependencies=ONCE)
def fight(site: TheSite, draft: str) -> Response:
    return open_battle(site, from_data(site.library.get(draft)), draft)


@router.get("/{draft}/delete")
def ask_before_deleting(site: TheSite, draft: str) -> Response:
    return page("builder/delete.html", name=name_at(site.library.get(draft), ()), belongs=site.wars.war_of(draft))


@router.post("/{draft}/delete", dependencies=ONCE)
def delete(site: TheSite, draft: str) -> Response:
    site.library.delete(draft)
    drop_work_on(site, draft)
    return see("/library")
