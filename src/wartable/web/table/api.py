"""The HTTP API."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, ValidationError

from wartable.core.battle.log import asked, entries, stakes_of
from wartable.core.battle.referee import Referee, awaited_player
from wartable.core.chance.events import Roll
from wartable.core.faults import BadInput
from wartable.core.scenario.model import explain
from wartable.core.state.seats import GM, Seat
from wartable.core.story.showing import StoryView
from wartable.core.words import find
from wartable.exchange.scenarios import from_bytes
from wartable.storage.battles import SavedBattle
from wartable.web.server.access import GM_ONLY, Seated, seat_link
from wartable.web.server.autoplay import autoplay_of
from wartable.web.server.changes import changing, interrupts_the_opponent
from wartable.web.server.site import TheSite
from wartable.web.table.calling import totals_of
from wartable.web.table.seating import WantedSeat, seat_player

router = APIRouter(prefix="/api/battles")
STEPS_IN_REPLY = 100
M = TypeVar("M", bound=BaseModel)


async def _body(request: Request) -> bytes:
    return await request.body()


Body = Annotated[bytes, Depends(_body)]


class AtRevision(BaseModel):
    revision: int


class PostedOrder(AtRevision):
    order: Any


@dataclass(frozen=True)
class OrdersWanted:
    """How much of the list of orders a reply is to hold."""

    orders: Literal["all", "none"] = "all"
    unit: str | None = None


Wanted = Annotated[OrdersWanted, Depends()]


def read_body(shape: type[M], body: bytes) -> M:
    try:
        return shape.model_validate_json(body)
    except ValidationError as refusal:
        raise BadInput(" ".join(map(explain, refusal.errors()[:5]))) from None


def _orders(referee: Referee, seat: Seat, wanted: OrdersWanted) -> list[dict[str, Any]]:
    """A unit that the seat may not know of has no orders, just like one that does not exist."""
    if wanted.orders == "none":
        return []
    if not wanted.unit or referee.step.question or not referee.state.begun:
        return referee.listed(seat)
    standings = referee.owners.standings.values()
    known = [unit.name for unit in standings if seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue)]
    unit = find(wanted.unit, known)
    return referee.listed(seat, unit) if unit else []


def _roll(roll: Roll, seat: Seat) -> dict[str, Any]:
    totals = totals_of(roll, seat)
    return {
        "prompt": f"{roll.who}, {roll.name}: {asked(roll, seat)}",
        "dice": roll.sides,
        "target": roll.target,
        "called": asdict(totals) if totals else None,
        "then": roll.then or None,
    }


def _decision(referee: Referee, seat: Seat, wanted: OrdersWanted) -> dict[str, Any] | None:
    if referee.state.outcome:
        return None
    question = referee.question
    decision: dict[str, Any] = {
        "kind": "dice" if isinstance(question, Roll) else "choice" if question else "order",
        "side": None if referee.due is None else referee.state.sides[referee.due],
        "player": awaited_player(referee, seat),
        "orders": _orders(referee, seat, wanted),
    }
    if question and referee.may_answer(seat):
        decision |= (
            _roll(question, seat)
            if isinstance(question, Roll)
            else {"prompt": f"{question.prompt} {stakes_of(question, seat)}".strip()}
        )
    return decision


def _objectives(referee: Referee, seat: Seat) -> list[dict[str, Any]]:
    return [
        {"name": objective.name, "side": referee.state.sides[objective.side], "met": objective.met}
        for objective in StoryView(referee.ruleset, referee.state, seat).objectives
    ]


def _log(referee: Referee, seat: Seat, last: int) -> dict[str, Any]:
    first = max(0, last - STEPS_IN_REPLY + 1)
    log = entries(referee.history.steps(first, last), first, seat)
    return {"log": [asdict(entry) for entry in log], "log_starts": first}


def battle_reply(saved: SavedBattle, seat: Seat, wanted: OrdersWanted, status: int = 200) -> Response:
    referee = saved.referee
    battle = {
        "id": saved.id,
        "name": saved.name,
        "ruleset": referee.ruleset.name,
        "revision": referee.head.revision,
        "sides": referee.state.sides,
        "clock": referee.state.clock,
        "over": referee.state.outcome is not None,
        "winner": referee.state.winner,
        "units": referee.ruleset.units(referee.state, seat),
        "decision": _decision(referee, seat, wanted),
        "objectives": _objectives(referee, seat),
    }
    return JSONResponse(battle | _log(referee, seat, referee.head.at), status)


@router.post("", dependencies=GM_ONLY)
def create(site: TheSite, body: Body, wanted: Wanted, seed: int | None = None) -> Response:
    with site.saves.read(site.saves.create(from_bytes(body), begin=True, seed=seed)) as saved:
        site.discord.tell(saved.id, 0)
        return battle_reply(saved, GM, wanted, 201)


@router.get("/{battle}")
def show(site: TheSite, battle: str, visitor: Seated, wanted: Wanted) -> Response:
    with site.saves.read(battle) as saved:
        return battle_reply(saved, visitor.seat(saved), wanted)


@router.get("/{battle}/log")
def earlier_log(site: TheSite, battle: str, visitor: Seated, before: int) -> Response:
    with site.saves.read(battle) as saved:
        return JSONResponse(_log(saved.referee, visitor.seat(saved), max(0, min(before - 1, saved.referee.head.at))))


@router.post("/{battle}/orders")
def give(site: TheSite, battle: str, visitor: Seated, body: Body, wanted: Wanted) -> Response:
    posted = read_body(PostedOrder, body)
    with changing(site, battle, posted.revision, interrupts=interrupts_the_opponent(posted.order)) as saved:
        saved.referee.give(posted.order, visitor.seat(saved))
        if not saved.referee.opponent_is_due:
            return battle_reply(saved, visitor.seat(saved), wanted)
    if autoplay := autoplay_of(site, battle):
        autoplay.ended.wait()
    with site.saves.read(battle) as saved:
        return battle_reply(saved, visitor.seat(saved), wanted)


@router.post("/{battle}/undo", dependencies=GM_ONLY)
def undo(site: TheSite, battle: str, body: Body, wanted: Wanted) -> Response:
    with changing(site, battle, read_body(AtRevision, body).revision, interrupts=True) as saved:
        saved.referee.undo()
        return battle_reply(saved, GM, wanted)


@router.post("/{battle}/redo", dependencies=GM_ONLY)
def redo(site: TheSite, battle: str, body: Body, wanted: Wanted) -> Response:
    with changing(site, battle, read_body(AtRevision, body).revision) as saved:
        saved.referee.redo()
        return battle_reply(saved, GM, wanted)


@router.post("/{battle}/seats", dependencies=GM_ONLY)
def add_seat(request: Request, site: TheSite, battle: str, body: Body) -> Response:
    ticket = seat_player(site, battle, read_body(WantedSeat, body))
    return JSONResponse({"key": ticket.key, "url": seat_link(request, site, ticket)}, 201)
