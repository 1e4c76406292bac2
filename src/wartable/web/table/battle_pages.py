"""The pages that every seat has. They are served at the GM's address and each seat's, so their links are relative."""

import time

from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.concurrency import run_in_threadpool

from wartable.core.battle.log import entries
from wartable.core.orders.commands import RollDice, read_order
from wartable.core.state.state import Order
from wartable.web.forecast.report import get_ready_for
from wartable.web.frame.forms import Form, posted_order, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import Seated
from wartable.web.server.changes import changing, interrupts_the_opponent, remember_habits
from wartable.web.server.live import USUAL_WAIT, Wait, mark_of
from wartable.web.server.site import TheSite
from wartable.web.server.war_seats import way_to_army, way_to_next_battle
from wartable.web.stage.pages import code_on_stage, stage_page, step_page
from wartable.web.table.calling import give_called
from wartable.web.table.screens import Table, context

router = APIRouter()
STEPS_A_PAGE = 150


@router.get("/")
def battle_page(request: Request, site: TheSite, battle: str, visitor: Seated) -> Response:
    if onward := way_to_next_battle(request, site, visitor.ticket):
        return see(onward)
    war_seat = visitor.ticket and way_to_army(request, site, visitor.ticket)
    invitation = site.invitations.of(battle)
    awaits_a_war = visitor.ticket and visitor.ticket.number in invitation.players and not war_seat
    mark = mark_of(invitation.went_on_to) if awaits_a_war else ""
    with site.saves.read(battle) as saved:
        if visitor.seat(saved).only_watches:
            return stage_page(saved, visitor, code_on_stage(request, site, saved, visitor))
        picked = {key: value[:2000] for key, value in request.query_params.items()}
        seat = visitor.seat(saved)
        shown = context(saved, seat, picked, site.jobs, site.wars)
        if seat.gm:
            get_ready_for(site, len(shown["screen"].standings))
        return page("table/battle.html", war_seat=war_seat, mark=mark, **shown)


@router.get("/steps/{step}")
def step_on_stage(request: Request, site: TheSite, battle: str, visitor: Seated, step: int) -> Response:
    with site.saves.read(battle) as saved:
        return step_page(saved, visitor, step, code_on_stage(request, site, saved, visitor))


def _is_decision(order: Order) -> bool:
    """Whether it is one of those that a forecast counts, which dice and the GM's overrides are not."""
    return not order.gm_only and not isinstance(order, RollDice)


@router.post("/orders")
def give(site: TheSite, battle: str, visitor: Seated, form: Form) -> Response:
    order = posted_order(form)
    with changing(site, battle, whole_number(form, "revision"), interrupts=interrupts_the_opponent(order)) as saved:
        seat = visitor.seat(saved)
        if order.get("do") == "dice" and order.get("called") is not None:
            return see(give_called(saved.referee, order, seat, confirmed=bool(text(form, "confirmed"))))
        saved.referee.give(order, seat)
    given = read_order(saved.referee.ruleset, order)
    remember_habits(site, saved.referee.ruleset, given)
    if _is_decision(given):
        site.pace.decided(battle, time.time())
    return see("./")


@router.get("/next")
async def next_page(
    request: Request,
    site: TheSite,
    battle: str,
    visitor: Seated,
    revision: int = -1,
    seating: int | None = None,
    wait: Wait = USUAL_WAIT,
) -> Response:
    if await run_in_threadpool(way_to_next_battle, request, site, visitor.ticket):
        return Response(status_code=410)  # so the screen loads its page again, which leads on
    return await site.polls.next_page(battle, visitor, revision, seating, wait)


@router.get("/war-news")
async def war_news(site: TheSite, battle: str, _: Seated, mark: str = "", wait: Wait = USUAL_WAIT) -> Response:
    """An invited player's page learns that a war has begun with this battle."""
    return await site.polls.next_news(lambda: site.invitations.of(battle).went_on_to, mark, wait, pause=1)


@router.get("/log")
def log_page(site: TheSite, battle: str, visitor: Seated, first: int = 0) -> Response:
    with site.saves.read(battle) as saved:
        seat, head = visitor.seat(saved), saved.referee.head
        end = head.last if seat.gm else head.at
        first = max(0, min(first, end))
        last = min(first + STEPS_A_PAGE - 1, end)
        return page(
            "table/log.html",
            table=Table(saved, seat),
            seat=seat,
            log=entries(saved.referee.history.steps(first, last), first, seat),
            present=head.at,
            earlier=max(0, first - STEPS_A_PAGE) if first else None,
            later=last + 1 if last < end else None,
        )
