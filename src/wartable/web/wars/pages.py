"""The list of wars, and a war's own pages."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.datastructures import QueryParams

from wartable.campaign.chronicle import Chronicle, as_markdown, as_pdf, chronicle_of
from wartable.campaign.founding import bundled_wars, found, found_bundled
from wartable.campaign.seasons import recent_deaths
from wartable.campaign.store import SUFFIX
from wartable.campaign.war import Settings, with_id
from wartable.core.contract.creatures import Found
from wartable.core.contract.registry import rulesets
from wartable.core.faults import BadInput, named
from wartable.core.scenario.paths import name_at
from wartable.exchange.scenarios import example, examples
from wartable.storage.database import SaveTrouble
from wartable.web.builder.choices import Choice, choices_of
from wartable.web.frame.forms import ONCE, Form, text, upload, whole_number
from wartable.web.frame.rendering import download, page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite
from wartable.web.wars.battle_pages import begin_with_battle
from wartable.web.wars.changes import WAIVABLE, Fields, asked_for, scenario_named, waived_in
from wartable.web.wars.seat_pages import unseat
from wartable.web.wars.views import ArmyView, WarView, name_in_a_list, view_of

router = APIRouter(prefix="/wars", dependencies=GM_ONLY)
LINES_ON_THE_FRONT = 10
LINES_A_PAGE = 200


def _scenarios(site: Site) -> dict[str, dict[str, Any]]:
    """Those that an army can come from, by source."""
    drafts = {f"draft {draft.id}": draft.data for draft in site.library.drafts()}
    return drafts | {f"example {name}": example(name).spec.written() for name in examples()}


@router.get("")
def wars_page(site: TheSite) -> Response:
    return page(
        "wars/wars.html",
        wars=site.wars.listings(),
        bundled=bundled_wars(),
        games={ruleset.name: ruleset.title for ruleset in rulesets()},
        battles=[battle for battle in site.saves.listings() if battle.readable],
        scenarios={source: name_in_a_list(data) for source, data in _scenarios(site).items()},
    )


@router.post("")
def begin(site: TheSite, form: Form) -> Response:
    source = text(form, "source")
    if source.startswith("war "):
        bundled = named("war", source.removeprefix("war "), bundled_wars())
        return see(f"/wars/{site.wars.create(found_bundled(bundled))}/")
    if source.startswith("battle "):
        return see(f"/wars/{begin_with_battle(site, source.removeprefix('battle '))}/")
    return see(f"/wars/{site.wars.create(found(*scenario_named(site, source)))}/")


@router.get("/{war}/")
def war_page(site: TheSite, war: str) -> Response:
    with site.wars.read(war) as saved:
        view, ledger = WarView(site, saved), saved.ledger(LINES_ON_THE_FRONT)
    return page("wars/war.html", view=view, ledger=ledger)


@router.get("/{war}/army")
def army_page(site: TheSite, war: str, army: str) -> Response:
    view = view_of(site, war)
    own = view.war.army(army)
    return page(
        "wars/army.html",
        view=view,
        army=own,
        roster=ArmyView(view, own),
        deaths=recent_deaths(view, own),
        collected=site.library.has_collected(view.war.ruleset),
    )


@router.get("/{war}/history")
def history_page(site: TheSite, war: str, skip: int = 0) -> Response:
    skip = min(max(0, skip), 10**9)
    with site.wars.read(war) as saved:
        view, ledger = WarView(site, saved), saved.ledger(LINES_A_PAGE + 1, skip)
    earlier = skip + LINES_A_PAGE if ledger[LINES_A_PAGE:] else None
    return page("wars/history.html", view=view, ledger=ledger[:LINES_A_PAGE], earlier=earlier)


@router.get("/{war}/report")
def report_page(site: TheSite, war: str, battle: str) -> Response:
    with site.wars.read(war) as saved:
        view, recorded = WarView(site, saved), with_id(saved.war.recorded, battle)
        report = saved.report(recorded.result.report if recorded.result else "")
    return page("wars/report.html", report=report, view=view, battle=recorded, save=view.save_of(recorded))


@router.get("/{war}/rulings")
def rulings_page(site: TheSite, war: str) -> Response:
    view = view_of(site, war)
    sides = {
        f"{source} {side}": f"{name_at(data, ('sides', side))}, of {name_in_a_list(data)}"
        for source, data in _scenarios(site).items()
        if data.get("ruleset") == view.war.ruleset
        for side in (0, 1)
    }
    return page("wars/rulings.html", view=view, rulings=Settings.model_fields, sides=sides)


def _where_from(fields: Fields) -> str:
    return f"army?{urlencode({'army': text(fields, 'army')})}" if text(fields, "army") else "./"


def _overrulings(view: WarView, fields: QueryParams) -> dict[str, str]:
    """Each thing that the GM could waive, as the words on its button and its address."""
    verb, waived = text(fields, "do"), waived_in(fields)
    asked = urlencode([(key, value) for key, value in fields.multi_items() if key != "waived"])
    ways = {}
    veteran = next((each for each in view.war.everyone() if each.id == text(fields, "unit")), None)
    pays = any(army.id == text(fields, "army") and army.purse is not None for army in view.war.armies)
    if verb == "promote" and waived == "nothing" and veteran and view.service_wanted(veteran):
        ways[f"Overrule: promote it early{', at the usual price' if pays else ''}"] = f"preview?{asked}&waived=service"
    if verb in WAIVABLE and waived != "everything" and pays:
        ways["Overrule: do it for nothing"] = f"preview?{asked}&waived=yes"
    return ways


def _preview(
    site: Site, war: str, fields: QueryParams, choices: Sequence[Choice] = (), found: Found | None = None
) -> Response:
    with site.wars.read(war) as saved:
        view, change, refusal = WarView(site, saved), None, ""
        try:
            change = asked_for(site, saved, fields)
        except BadInput as error:
            refusal = str(error)
    return page(
        "wars/preview.html",
        view=view,
        change=change,
        refusal=refusal,
        fields=fields.multi_items(),
        overrulings=_overrulings(view, fields),
        back=_where_from(fields),
        choices=choices,
        found=found,
        unrecorded=[each.name for each in view.war.waiting if each.save and text(fields, "do") == "pass time"],
    )


@router.get("/{war}/preview")
def preview_page(site: TheSite, request: Request, war: str) -> Response:
    return _preview(site, war, request.query_params)


@router.post("/{war}/characters")
def preview_import(site: TheSite, war: str, form: Form) -> Response:
    view = view_of(site, war)
    if not view.hero_importer or not view.hero_importer.read:
        raise BadInput("In this game characters do not come from a file.")
    found = view.hero_importer.read(text(form, "text").encode() or upload(form)[1])
    choices = choices_of(view.hero_importer, found.creatures, in_one_form=True)
    characters = [("character", each.data) for each in choices]
    fields = QueryParams([("do", "import heroes"), ("army", text(form, "army")), *characters])
    return _preview(site, war, fields, choices, found)


@router.post("/{war}/change")
def make_change(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.write(war, whole_number(form, "revision")) as saved:
        saved.keep(asked_for(site, saved, form))
    return see(_where_from(form))


@router.post("/{war}/undo")
def undo(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.write(war, whole_number(form, "revision")) as saved:
        saved.undo()
        army_is_left = any(army.id == text(form, "army") for army in saved.war.armies)
    return see(_where_from(form) if army_is_left else "./")


@router.get("/{war}/delete")
def ask_before_deleting(site: TheSite, war: str) -> Response:
    return page("wars/delete.html", listing=site.wars.listing(war))


@router.post("/{war}/delete", dependencies=ONCE)
def delete(site: TheSite, war: str) -> Response:
    with suppress(SaveTrouble), site.wars.read(war) as saved:  # a damaged war can be deleted too
        for ticket in saved.tickets.all():
            unseat(site, ticket)
    site.wars.delete(war)
    site.invitations.delete(war)
    site.knocks.forget(war)
    return see("/wars")


# What a war downloads as.


def _chronicle(site: Site, war: str) -> Chronicle:
    with site.wars.read(war) as saved:
        return chronicle_of(saved)


@router.get("/{war}/chronicle.md")
def markdown(site: TheSite, war: str) -> Response:
    chronicle = _chronicle(site, war)
    return download(as_markdown(chronicle), chronicle.title, ".md", "text/markdown")


@router.get("/{war}/chronicle.pdf")
def pdf(site: TheSite, war: str, paper: str = "a4") -> Response:
    chronicle = _chronicle(site, war)
    return download(as_pdf(chronicle, paper), chronicle.title, ".pdf", "application/pdf")


@router.get("/{war}/export")
def export(site: TheSite, war: str) -> Response:
    with site.wars.read(war) as saved:
        name = saved.war.name
    return download(site.mover.export(war), name, SUFFIX, "application/octet-stream")
