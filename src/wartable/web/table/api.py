"""The HTTP API."""

from dataclasses import asdict
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, ValidationError

from wartable.core.events import Roll
from wartable.core.explaining import explain
from wartable.core.faults import BadInput
from wartable.core.log import asked, entries
from wartable.core.model import Model
from wartable.core.referee import Referee
from wartable.core.seat import GM, Seat
from wartable.files.saves import SavedBattle
from wartable.files.scenarios import from_bytes
from wartable.web.access import GM_ONLY, Seated
from wartable.web.changes import changing
from wartable.web.site import TheSite
from wartable.web.table.address_pages import Invitations
from wartable.web.table.seating import seat_player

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


class WantedSeat(Model):
    side: str | None = None
    character: str | None = None


def _read(shape: type[M], body: bytes) -> M:
    try:
        return shape.model_validate_json(body)
    except ValidationError as refusal:
        raise BadInput(" ".join(map(explain, refusal.errors()[:5]))) from None


def _decision(referee: Referee, seat: Seat) -> dict[str, Any] | None:
    if referee.state.outcome:
        return None
    question = referee.step.question
    decision: dict[str, Any] = {
        "kind": "dice" if isinstance(question, Roll) else "choice" if question else "order",
        "side": None if referee.due is None else referee.state.sides[referee.due],
        "orders": referee.listed(seat),
    }
    if isinstance(question, Roll) and referee.may_answer(seat):
        decision |= {"prompt": f"{question.who}, {question.name}: {asked(question, seat)}", "dice": question.sides}
    elif question and not isinstance(question, Roll) and referee.may_answer(seat):
        decision["prompt"] = question.prompt
    return decision


def _log(referee: Referee, seat: Seat, last: int) -> dict[str, Any]:
    first = max(0, last - STEPS_IN_REPLY + 1)
    log = entries(referee.history.steps(first, last), first, seat)
    return {"log": [asdict(entry) for entry in log], "log_starts": first}


def _battle(saved: SavedBattle, seat: Seat, status: int = 200) -> Response:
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
        "decision": _decision(referee, seat),
    }
    return JSONResponse(battle | _log(referee, seat, referee.head.at), status)


@router.post("", dependencies=GM_ONLY)
def create(site: TheSite, body: Body, seed: int | None = None) -> Response:
    with site.saves.read(site.saves.create(from_bytes(body), begin=True, seed=seed)) as saved:
        return _battle(saved, GM, 201)


@router.get("/{battle}")
def show(site: TheSite, battle: str, visitor: Seated) -> Response:
    with site.saves.read(battle) as saved:
        return _battle(saved, visitor.seat(saved))


@router.get("/{battle}/log")
def earlier_log(site: TheSite, battle: str, visitor: Seated, before: int) -> Response:
    with site.saves.read(battle) as saved:
        return JSONResponse(_log(saved.referee, visitor.seat(saved), max(0, min(before - 1, saved.referee.head.at))))


@router.post("/{battle}/orders")
def give(site: TheSite, battle: str, visitor: Seated, body: Body) -> Response:
    posted = _read(PostedOrder, body)
    with changing(site, battle, posted.revision) as saved:
        saved.referee.give(posted.order, visitor.seat(saved))
        return _battle(saved, visitor.seat(saved))


@router.post("/{battle}/undo", dependencies=GM_ONLY)
def undo(site: TheSite, battle: str, body: Body) -> Response:
    with changing(site, battle, _read(AtRevision, body).revision) as saved:
        saved.referee.undo()
        return _battle(saved, GM)


@router.post("/{battle}/redo", dependencies=GM_ONLY)
def redo(site: TheSite, battle: str, body: Body) -> Response:
    with changing(site, battle, _read(AtRevision, body).revision) as saved:
        saved.referee.redo()
        return _battle(saved, GM)


@router.post("/{battle}/seats", dependencies=GM_ONLY)
def add_seat(request: Request, site: TheSite, battle: str, body: Body) -> Response:
    wanted = _read(WantedSeat, body)
    ticket = seat_player(site, battle, wanted.side, wanted.character)
    return JSONResponse({"key": ticket.key, "url": Invitations(request, site).link(ticket)}, 201)
