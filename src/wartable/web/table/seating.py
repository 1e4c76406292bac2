"""Who sits where, and which units are theirs."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.core.faults import BadInput, Forbidden, named
from wartable.core.handover import force_named, forces
from wartable.core.model import Model
from wartable.core.overrides import side_named, standing_of
from wartable.core.referee import Referee
from wartable.files.saves import SavedBattle
from wartable.files.tickets import Ticket
from wartable.web.access import GM_ONLY
from wartable.web.changes import changing
from wartable.web.forms import Form, text, whole_number
from wartable.web.rendering import page, see
from wartable.web.site import Site, TheSite
from wartable.web.table.address_pages import Invitations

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
            raise Forbidden(f"{standing.name} is not a {'character' if wanted.character else 'unit'}.")
        return standing.side, standing.name
    return None


def seat_player(site: Site, battle: str, wanted: WantedSeat) -> Ticket:
    with changing(site, battle, None) as saved:
        wanted_side = side_named(saved.referee.state, wanted.side) if wanted.side else None
        side, holder = _side_and_holder(saved.referee, wanted) or (wanted_side, None)
        if wanted_side not in (None, side):
            raise Forbidden(f"{holder} is not of {wanted.side}.")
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


@router.get("/seating")
def seating_page(request: Request, site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        referee = saved.referee
        standings = referee.ruleset.standings(referee.state)
        return page(
            "table/seating.html",
            name=saved.name,
            invitations=Invitations(request, site),
            discord=site.discord.posting(battle),
            sides=referee.state.sides,
            characters=[standing for standing in standings if standing.character],
            units=[standing for standing in standings if standing.alive and not standing.character],
            forces=forces(referee.ruleset, referee.state),
            given=referee.head.given,
            tickets=saved.tickets.all(),
        )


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
                raise Forbidden(f"{unit.name} is not a unit of the side that {player.holder} is on.")
            referee.head.given[unit.name] = str(player.holder)
        else:
            referee.head.given.pop(text(form, "unit"), None)
        referee.head.revision += 1
    return see("seating")
