"""Whose knowledge the stage shows. That is only for drawing it: its key can do no more than a spectator's."""

from wartable.core.referee import Referee
from wartable.core.seat import GM, Seat
from wartable.files.tickets import Ticket

SIDES = ("first", "second")
NEUTRAL, EVERYTHING = "neutral", "everything"
VIEWPOINTS = (*SIDES, NEUTRAL, EVERYTHING)


def players_viewpoint(referee: Referee) -> str:
    """That of the side with the characters, or else of the first."""
    sides = {unit.side for unit in referee.owners.standings.values() if unit.character}
    return SIDES[min(sides, default=0)]


def seat_shown(ticket: Ticket, referee: Referee) -> Seat:
    if ticket.shows == EVERYTHING:
        return GM
    side = SIDES.index(ticket.shows) if ticket.shows in SIDES else None
    return Seat(side=side, shared=tuple(referee.head.shared))
