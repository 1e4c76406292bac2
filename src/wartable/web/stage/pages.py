"""The stage's own pages, and how the GM opens it and says what it shows."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from wartable.core.battle.referee import Referee
from wartable.core.faults import named
from wartable.core.state.seats import GM, Seat
from wartable.storage.battles import SavedBattle
from wartable.storage.tickets import EVERYTHING, NEUTRAL, SIDES, VIEWPOINTS, Ticket
from wartable.web.frame.forms import ONCE, Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY, invitation_link, seat_path
from wartable.web.server.changes import changing
from wartable.web.server.live import Visitor
from wartable.web.server.site import Site, TheSite
from wartable.web.stage.cues import Show


def players_viewpoint(referee: Referee, tickets: list[Ticket]) -> str:
    """That of the side with the player characters. If there is any doubt which that is, a spectator's."""
    standings = referee.owners.standings.values()
    with_pcs = {
        each.side for each in standings if each.player_character or (each.character and each.name in referee.seated)
    }
    with_seats = {ticket.side for ticket in tickets if ticket.side is not None}
    if len(with_pcs) != 1 or not with_seats <= with_pcs:
        return NEUTRAL
    [side] = with_pcs
    return NEUTRAL if referee.handed_over(side) else SIDES[side]


def seat_shown(ticket: Ticket, referee: Referee) -> Seat:
    if ticket.shows == EVERYTHING:
        return GM
    side = SIDES.index(ticket.shows) if ticket.shows in SIDES else None
    return Seat(side=side, shared=tuple(referee.head.shared))


router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


def _show(saved: SavedBattle, visitor: Visitor, step: int) -> Show:
    ticket = visitor.ticket
    return Show(saved, seat_shown(ticket, saved.referee) if ticket and ticket.shows else visitor.seat(saved), step)


def code_on_stage(request: Request, site: Site, saved: SavedBattle, visitor: Visitor) -> str:
    """The invitation's link, from when the GM puts it up until the battle moves on. A spectator is never shown it."""
    save, step = site.codes_on_stage.get(saved.id, ("", -1))
    is_up = visitor.ticket and visitor.ticket.shows and step == saved.referee.head.at
    return invitation_link(request, site, save) if is_up else ""


def stage_page(saved: SavedBattle, visitor: Visitor, invitation: str) -> Response:
    head = saved.referee.head
    return page("stage/stage.html", show=_show(saved, visitor, head.at), head=head, invitation=invitation)


def step_page(saved: SavedBattle, visitor: Visitor, step: int, invitation: str) -> Response:
    if not 0 <= step <= saved.referee.head.at:  # undone steps are the GM's secret
        raise HTTPException(404, "The battle has no such step.")
    return page("stage/step.html", show=_show(saved, visitor, step), invitation=invitation)


def _the_stage(site: Site, battle: str, shows: str | None = None) -> Ticket:
    """A battle has one, which is set up when it is first wanted."""
    with changing(site, battle, None) as saved:
        stage = next((ticket for ticket in saved.tickets.all() if ticket.shows), None)
        stage = stage or saved.tickets.add_stage(players_viewpoint(saved.referee, saved.tickets.all()))
        if shows:
            saved.tickets.turn_stage(stage.number, shows)
        return stage


@router.post("/stage", dependencies=ONCE)
def open_stage(site: TheSite, battle: str) -> Response:
    stage = _the_stage(site, battle)
    return see(f"{seat_path(stage)}?key={stage.key}")


@router.post("/stage-seat")
def seat_stage(site: TheSite, battle: str, form: Form) -> Response:
    shows = text(form, "shows")
    _the_stage(site, battle, named("viewpoint", shows, {each: each for each in VIEWPOINTS}) if shows else None)
    return see("seating")
