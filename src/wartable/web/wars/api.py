"""The HTTP API of wars."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import QueryParams

from wartable.campaign.founding import found
from wartable.campaign.marching import DrawingUp, March, next_to_meet, refuse_a_story_without_its_cast
from wartable.campaign.war import IN_BATTLE, Army, Engagement, Veteran, War
from wartable.core.faults import named
from wartable.core.state.seats import GM
from wartable.exchange.scenarios import from_bytes, from_data
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite
from wartable.web.server.war_seats import lead_screens_on
from wartable.web.table.api import AtRevision, Body, Wanted, battle_reply, read_body
from wartable.web.wars.changes import asked_for
from wartable.web.wars.views import has_changed_since

router = APIRouter(prefix="/api/wars", dependencies=GM_ONLY)


class NextBattle(AtRevision):
    armies: tuple[str, str] | None = None  # their names


class FoughtBattle(AtRevision):
    battle: str
    again: bool = False


def _unit(veteran: Veteran, *, lost: bool) -> dict[str, Any]:
    return {"id": veteran.id, "name": veteran.name, "lost": lost, "battles": veteran.service.battles}


def _army(army: Army) -> dict[str, Any]:
    living = [_unit(veteran, lost=False) for veteran in (*army.units, *army.unrevealed)]
    lost = [_unit(fallen.veteran, lost=True) for fallen in army.fallen if fallen.fate in (*IN_BATTLE, "deserted")]
    return {"name": army.name, "purse": army.purse, "units": living + lost}


def _battle(site: Site, war: War, battle: Engagement) -> dict[str, Any]:
    armies = [war.army(army).name for army in battle.armies]
    winner = battle.result.winner if battle.result else None
    return {
        "id": battle.save,
        "name": battle.name,
        "armies": armies,
        "recorded": battle.result is not None,
        "differs": has_changed_since(site, battle),
        "winner": None if winner is None else armies[winner],
    }


def _war_reply(site: Site, war: str, status: int = 200) -> Response:
    with site.wars.read(war) as saved:
        names = {army.id: army.name for army in saved.war.armies}
        reply = {
            "id": war,
            "name": saved.war.name,
            "ruleset": saved.war.ruleset,
            "revision": saved.revision,
            "week": saved.war.week,
            "armies": [_army(army) for army in saved.war.armies],
            "battles": [_battle(site, saved.war, battle) for battle in saved.war.battles],
            "ledger": [
                {"week": line.week, "army": names.get(line.army or ""), "text": line.text, "amount": line.amount}
                for line in reversed(saved.ledger())
            ],
        }
    return JSONResponse(reply, status)


@router.post("")
def create(site: TheSite, body: Body) -> Response:
    scenario = from_bytes(body)
    return _war_reply(site, site.wars.create(found(scenario.ruleset, scenario.spec)), 201)


@router.get("/{war}")
def show(site: TheSite, war: str) -> Response:
    return _war_reply(site, war)


@router.post("/{war}/battles")
def next_battle(site: TheSite, war: str, body: Body, wanted: Wanted, seed: int | None = None) -> Response:
    posted = read_body(NextBattle, body)
    with site.wars.change(war, posted.revision) as change:
        ids = {army.name: army.id for army in change.war.armies}
        first, second = [named("army", name, ids) for name in posted.armies or ()] or next_to_meet(change.war)
        battle, scenario = DrawingUp(change, March((first, second))).finished()
        refuse_a_story_without_its_cast(change, scenario)
        battle.save = save = site.saves.create(from_data(scenario), begin=True, seed=seed)
    lead_screens_on(site, change.war, battle, save)
    with site.saves.read(save) as saved:
        site.discord.tell(save, 0)
        return battle_reply(saved, GM, wanted, 201)


@router.post("/{war}/record")
def record(site: TheSite, war: str, body: Body) -> Response:
    posted = read_body(FoughtBattle, body)
    with site.wars.write(war, posted.revision) as saved:
        asked = QueryParams(do="record again" if posted.again else "record", battle=posted.battle)
        saved.keep(asked_for(site, saved, asked))
    return _war_reply(site, war)


@router.post("/{war}/undo")
def undo(site: TheSite, war: str, body: Body) -> Response:
    with site.wars.write(war, read_body(AtRevision, body).revision) as saved:
        saved.undo()
    return _war_reply(site, war)
