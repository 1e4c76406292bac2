"""From a war to its next battle, and from a battle's aftermath back to the war."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.campaign.change import WarChange
from wartable.campaign.founding import found_on_battle
from wartable.campaign.marching import DrawingUp, March, in_store, next_to_meet
from wartable.campaign.recording import record
from wartable.campaign.war import War
from wartable.core.faults import BadInput
from wartable.core.scenario.model import Name
from wartable.core.scenario.paths import name_at
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.hosts import BattleHost, WarHost, go_on_to_war
from wartable.web.server.site import Site, TheSite
from wartable.web.wars.changes import Fields, record_battle, typed
from wartable.web.wars.views import has_draft, name_in_a_list, view_of

router = APIRouter(dependencies=GM_ONLY)
OWN_SIDE = "own"  # chosen in place of an army, for a prepared side that enters the war as it is
_CHOICES = ("first", "second", "into")


def begin_with_battle(site: Site, battle: str, *, wounds: bool = True) -> str:
    """Gives the new war's id. A battle that is not over waits to be recorded."""
    with site.saves.read(battle) as saved:
        changes = [found_on_battle(saved.scenario, battle)]
        if saved.referee.state.outcome:
            changes.append(WarChange(changes[0].war))
            record(changes[1], battle, saved.referee, wounds=wounds)
    war = site.wars.create(*changes)
    go_on_to_war(BattleHost(site, battle), WarHost(site, war))
    return war


def _drawing_up(site: Site, change: WarChange, march: March) -> DrawingUp:
    drawing_up = DrawingUp(change, march)
    if (earlier := drawing_up.earlier) and earlier.save in site.saves.ids():
        raise BadInput(f"{earlier.name} is being fought. Record it, or call it off, before its scenario is used again.")
    return drawing_up


def _draw_up(site: Site, change: WarChange, march: March) -> Response:
    battle, scenario = _drawing_up(site, change, march).finished()
    if battle.draft and has_draft(site, battle):
        with site.library.change(battle.draft) as draft:
            draft.data.clear()
            draft.data.update(scenario)
            draft.rearranged("bringing the armies up to date")
    else:
        battle.draft = site.library.add(scenario)
    return see(f"/library/{battle.draft}/")


@router.post("/battles/{battle}/aftermath")
def fight_on(site: TheSite, battle: str, form: Form) -> Response:
    """Records the battle, in a new war if it is in none, and goes on to the next battle or to the war's page."""
    wounds, to_the_war = text(form, "wounds") != "heal", text(form, "then") == "war"
    with site.saves.read(battle) as saved:
        war_battle, is_over = saved.written_scenario.get("war_battle"), saved.referee.state.outcome is not None
    if not (is_over or to_the_war):
        raise BadInput("That battle is not over, so it has no survivors yet.")
    belongs = site.wars.war_of(battle, war_battle)
    war = belongs.id if belongs else begin_with_battle(site, battle, wounds=wounds)
    if is_over and belongs and not belongs.battle.result:
        with site.wars.change(war, None) as change:
            record_battle(site, change, battle, wounds=wounds)
    if to_the_war:
        return see(f"/wars/{war}/")
    with site.wars.change(war, None) as change:
        if waiting := change.war.waiting:
            is_in_the_builder = not waiting[-1].save and has_draft(site, waiting[-1])
            return see(f"/library/{waiting[-1].draft}/" if is_in_the_builder else f"/wars/{war}/")
        same_two = belongs.battle.armies if belongs and not change.war.next_plan else None
        march = March(same_two or next_to_meet(change.war))
        if any(each.left_out for each in DrawingUp(WarChange(change.war), march).namesakes):
            return see(f"/wars/{war}/march")  # the GM is asked about them
        return _draw_up(site, change, march)


def _chosen(war: War, fields: Fields) -> dict[str, str]:
    usual = dict(zip(_CHOICES, (*next_to_meet(war), ""), strict=True))
    return {key: text(fields, key) or usual[key] for key in _CHOICES}


def _march(site: Site, chosen: dict[str, str]) -> March:
    first, second = (None if chosen[key] == OWN_SIDE else chosen[key] for key in ("first", "second"))
    return March((first, second), prepared=site.library.get(chosen["into"]) if chosen["into"] else None)


@router.get("/wars/{war}/march")
def march_page(site: TheSite, request: Request, war: str) -> Response:
    view = view_of(site, war)
    chosen = _chosen(view.war, request.query_params)
    march, drawing_up, refusal = _march(site, chosen), None, ""
    try:
        drawing_up = _drawing_up(site, WarChange(view.war), march)
    except BadInput as error:
        refusal = str(error)
    others = [listing.war for listing in site.wars.listings() if listing.war and listing.id != war]
    other_wars_copies = {battle.draft for other in others for battle in other.battles} - {chosen["into"]}
    drafts = [
        draft
        for draft in site.library.drafts()
        if draft.data.get("ruleset") == view.war.ruleset and draft.id not in other_wars_copies
    ]
    return page(
        "wars/march.html",
        view=view,
        chosen=chosen,
        seen=urlencode(chosen),
        armies=[army and view.war.army(army) for army in march.armies],
        drafts={draft.id: name_in_a_list(draft.data) for draft in drafts},
        own_sides=[name_at(march.prepared, ("sides", side)) for side in (0, 1)] if march.prepared else [],
        own_side=OWN_SIDE,
        in_store=in_store(view.war, march.armies),
        drawing_up=drawing_up,
        refusal=refusal,
    )


@router.post("/wars/{war}/march")
def march(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.change(war, whole_number(form, "revision")) as change:
        chosen = _chosen(change.war, form)
        if urlencode(chosen) != text(form, "seen"):  # the GM has not yet been shown who would march
            return see(f"march?{urlencode(chosen)}")
        name = typed(Name, form, "name", "The name") if text(form, "name") else ""
        marchers, doubles = (set(map(str, form.getlist(key))) for key in ("marches", "doubles"))
        return _draw_up(site, change, replace(_march(site, chosen), name=name, marchers=marchers, doubles=doubles))
