"""The Seats page: who sits where, how they reach the table, and where it is posted."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.core.battle.referee import Referee
from wartable.core.faults import BadInput, Forbidden, named
from wartable.core.orders.overrides import force_named, forces, side_named, standing_of
from wartable.core.scenario.model import Model
from wartable.storage.battles import SavedBattle
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY, own_port, seat_link
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite

# The part of the Seats page that brings players to the table: its addresses, the QR codes, and who is connected.


router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


class Invitations:
    """What the templates ask."""

    def __init__(self, request: Request, site: Site) -> None:
        self._request = request
        self.lan = site.addresses.lan
        self.networks = site.addresses.networks()
        self.public = site.addresses.public
        self.address = site.addresses.for_seats(request.url.hostname)
        self.port = own_port(request)
        self.is_connected = site.polls.is_connected

    def link(self, ticket: Ticket) -> str:
        return seat_link(self._request, self.address, ticket)

    def qr_code(self, ticket: Ticket) -> str:
        return segno.make(self.link(ticket)).svg_data_uri(border=3, light="white")


@router.post("/address")
def change_address(site: TheSite, form: Form) -> Response:
    if chosen := text(form, "chosen"):
        site.addresses.choose(chosen)
    else:
        site.addresses.set_public("" if text(form, "offline") else text(form, "public"))
    return see("seating")


@router.get("/connected")
def connected_seats(site: TheSite, battle: str) -> list[int]:
    with site.saves.read(battle) as saved:
        return [ticket.number for ticket in saved.tickets.all() if site.polls.is_connected(ticket)]


# Who sits where, and which units are theirs.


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
                raise Forbidden(f"The side of {player.holder} has no unit called {unit.name}.")
            referee.head.given[unit.name] = str(player.holder)
        else:
            referee.head.given.pop(text(form, "unit"), None)
        referee.head.revision += 1
    return see("seating")


# The part of the Seats page that posts a battle to Discord.


@router.post("/discord")
def change_webhook(site: TheSite, battle: str, form: Form) -> Response:
    if text(form, "stop"):
        site.discord.disconnect(battle)
    else:
        site.discord.connect(battle, text(form, "webhook"))
    return see("seating")


@router.get("/discord")
def troubles(site: TheSite, battle: str) -> list[str]:
    return site.discord.posting(battle).troubles
