"""Whose knowledge the stage shows. That is only for drawing it: its key can do no more than a spectator's."""

from wartable.core.referee import Referee
from wartable.core.seat import GM, Seat
from wartable.files.tickets import Ticket

SIDES = ("first", "second")
NEUTRAL, EVERYTHING = "neutral", "everything"
VIEWPOINTS = (*SIDES, NEUTRAL, EVERYTHING)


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
