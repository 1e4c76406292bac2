"""From a war to its next battle, and from a battle's aftermath back to the war."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.campaign.camp import WarChange
from wartable.campaign.founding import found_on_battle
from wartable.campaign.marching import March, draw_up_battle, in_store, namesakes, next_to_meet
from wartable.campaign.recording import record
from wartable.campaign.war import War
from wartable.core.scenario.model import Name
from wartable.core.scenario.paths import name_at
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite
from wartable.web.wars.changes import Fields, record_battle, typed
from wartable.web.wars.views import has_draft, name_in_a_list, view_of

router = APIRouter(dependencies=GM_ONLY)
OWN_SIDE = "own"  # chosen in place of an army, for a prepared side that enters the war as it is
_CHOICES = ("first", "second", "into")


def begin_with_battle(site: Site, battle: str, *, wounds: bool = True, as_it_stands: bool = False) -> str:
    """Gives the new war's id. A battle that is not over waits to be recorded, unless it is taken `as_it_stands`."""
    with site.saves.read(battle) as saved:
        change = found_on_battle(saved.scenario, battle)
        if saved.referee.state.outcome or as_it_stands:
            record(change, battle, saved.referee, wounds=wounds)
    return site.wars.create(change)


def _draw_up(site: Site, change: WarChange, march: March) -> Response:
    battle, scenario = draw_up_battle(change, march)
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
    wounds = text(form, "wounds") != "heal"
    with site.saves.read(battle) as saved:
        war_battle = saved.written_scenario.get("war_battle")
    belongs = site.wars.war_of(battle, war_battle)
    war = belongs.id if belongs else begin_with_battle(site, battle, wounds=wounds, as_it_stands=True)
    if belongs and not belongs.battle.result:
        with site.wars.change(war, None) as change:
            record_battle(site, change, battle, wounds=wounds)
    if text(form, "then") == "war":
        return see(f"/wars/{war}/")
    with site.wars.change(war, None) as change:
        if waiting := change.war.waiting:
            is_in_the_builder = not waiting[-1].save and has_draft(site, waiting[-1])
            return see(f"/library/{waiting[-1].draft}/" if is_in_the_builder else f"/wars/{war}/")
        same_two = belongs.battle.armies if belongs and not change.war.next_plan else None
        return _draw_up(site, change, March(same_two or next_to_meet(change.war)))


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
    march = _march(site, chosen)
    drafts = [draft for draft in site.library.drafts() if draft.data.get("ruleset") == view.war.ruleset]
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
        namesakes=namesakes(view, march),
    )


@router.post("/wars/{war}/march")
def march(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.change(war, whole_number(form, "revision")) as change:
        chosen = _chosen(change.war, form)
        if urlencode(chosen) != text(form, "seen"):  # the GM has not yet been shown who would march
            return see(f"march?{urlencode(chosen)}")
        name = typed(Name, form, "name", "The name") if text(form, "name") else ""
        everyone = [each.id for army in change.war.armies for each in army.units]
        everyone += [hero["name"] for army in change.war.armies for hero in army.heroes]
        at_home = set(everyone).difference(form.getlist("marches"))
        both = text(form, "namesakes") == "both"
        return _draw_up(site, change, replace(_march(site, chosen), name=name, at_home=at_home, namesakes_stay=both))
