"""Who sits where in a battle, and which units are theirs."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.battle.referee import Referee
from wartable.core.faults import BadInput, Forbidden, named
from wartable.core.orders.overrides import force_named, forces, side_named, standing_of
from wartable.core.scenario.model import Model
from wartable.storage.battles import SavedBattle
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


class WantedSeat(Model):
    """With none of these, a spectator's."""

    side: str | None = None
    character: str | None = None
    force: str | None = None
    unit: str | None = None


def _side_and_holder(referee: Referee, wanted: WantedSeat) -> tuple[int, str] | None:
    ruleset, state = referee.ruleset, referee.state
    if sum(map(bool, (wanted.character, wanted.force, wanted.unit))) > 1:
        raise BadInput("A seat is for one character, one force or one unit.")
    if wanted.force:
        force = force_named(ruleset, state, wanted.force)
        return forces(ruleset, state)[force], force
    if name := wanted.character or wanted.unit:
        standing = standing_of(ruleset, state, name)
        if standing.character != bool(wanted.character):
            raise Forbidden(f"There is no {'character' if wanted.character else 'unit'} called {standing.name}.")
        return standing.side, standing.name
    return None


def seat_player(site: Site, battle: str, wanted: WantedSeat) -> Ticket:
    with changing(site, battle, None) as saved:
        wanted_side = side_named(saved.referee.state, wanted.side) if wanted.side else None
        side, holder = _side_and_holder(saved.referee, wanted) or (wanted_side, None)
        if wanted_side not in (None, side):
            raise Forbidden(f"The army of {wanted.side} has no {holder}.")
        return saved.tickets.add(side, holder)


def _players(saved: SavedBattle) -> dict[str, Ticket]:
    """Each seated character, force or unit."""
    return {ticket.holder: ticket for ticket in saved.tickets.all() if ticket.holder}


def revoke(site: Site, saved: SavedBattle, number: int) -> None:
    """The units that a player was given leave with their last seat."""
    site.lost_seats.note([ticket for ticket in saved.tickets.all() if ticket.number == number], "revoked")
    saved.tickets.revoke(min(number, 2**62))
    head, players = saved.referee.head, _players(saved)
    head.given = {unit: holder for unit, holder in head.given.items() if holder in players}


@router.post("/seating")
def change_seating(site: TheSite, battle: str, form: Form) -> Response:
    if text(form, "revoke"):
        with changing(site, battle, None) as saved:
            revoke(site, saved, whole_number(form, "revoke"))
    else:
        seat_player(site, battle, WantedSeat(**{key: text(form, key) for key in WantedSeat.model_fields}))
    return see("seating")


@router.post("/given")
def give_unit(site: TheSite, battle: str, form: Form) -> Response:
    """Gives a unit to a seated player, or with no player named, takes it back."""
    with changing(site, battle, None) as saved:
        referee = saved.referee
        if text(form, "player"):
            unit = standing_of(referee.ruleset, referee.state, text(form, "unit"))
            player = named("seated player", text(form, "player"), _players(saved))
            if unit.character or unit.side != player.side:
                raise Forbidden(f"The side of {player.holder} has no unit called {unit.name}.")
            referee.head.given[unit.name] = str(player.holder)
        else:
            referee.head.given.pop(text(form, "unit"), None)
        referee.head.revision += 1
    return see("seating")
