"""The GM seats players for a whole war, and each seat leads to its army or to its battle."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.campaign.own_army import own_army
from wartable.campaign.war import Army, War
from wartable.core.faults import named
from wartable.storage.battles import NoSuchBattle, SavedBattle
from wartable.storage.database import Unreadable
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY, NoKey, SeatedInWar, seat_path
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite
from wartable.web.table.seating import Invitations, change_address, revoke
from wartable.web.wars.views import WarView

router = APIRouter(prefix="/wars/{war}", dependencies=GM_ONLY)
router.post("/address")(change_address)
players = APIRouter(prefix="/wars/{war}/seats/{number}")


def unseat(site: Site, ticket: Ticket) -> None:
    """Takes back each seat that it was given in a battle, even one that has since been called off."""
    site.lost_seats.note([ticket], "revoked")
    for battle in site.saves.listings():
        if battle.readable and (seat := site.saves.ticket(ticket.key_in(battle.id))):
            with changing(site, battle.id, None) as saved:
                revoke(site, saved, seat.number)


@router.get("/seating")
def seating_page(request: Request, site: TheSite, war: str) -> Response:
    with site.wars.read(war) as saved:
        view, tickets = WarView(site, saved), saved.tickets.all()
    return page("wars/seating.html", view=view, tickets=tickets, invitations=Invitations(request, site))


@router.post("/seating")
def change_seating(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.write(war, None) as saved:
        if text(form, "revoke"):
            for ticket in saved.tickets.all():
                if ticket.number == whole_number(form, "revoke"):
                    unseat(site, ticket)
                    saved.tickets.revoke(ticket.number)
        else:
            army, wanted = saved.war.army(text(form, "army")), text(form, "character")
            characters = {name: name for name in WarView(site, saved).characters(army)}
            saved.tickets.add(army.id, named("character", wanted, characters) if wanted else None)
    return see("seating")


def _army_of(war: War, ticket: Ticket) -> Army:
    if (army := next((army for army in war.armies if army.id == ticket.army), None)) is None:
        raise NoKey("Your army is no longer in this war. Ask your GM for a new link.")
    return army


def _has_a_part(site: Site, saved: SavedBattle, side: int, ticket: Ticket) -> bool:
    """Not in a battle that is over, or that their character has missed, or where the GM has revoked their seat."""
    if saved.referee.state.outcome or site.lost_seats.explain(ticket.key_in(saved.id)):
        return False
    if ticket.holder is None:
        return True
    standing = saved.referee.owners.standings.get(ticket.holder)
    return standing is not None and standing.side == side and not standing.on_cue


def _being_fought(site: Site, war: War, ticket: Ticket) -> tuple[str, int] | None:
    """The latest battle in which the seat has a part, and its side there."""
    for battle in reversed(war.waiting):
        if battle.save and ticket.army in battle.armies:
            side = battle.armies.index(ticket.army)
            with suppress(NoSuchBattle, Unreadable), site.saves.read(battle.save) as saved:
                if _has_a_part(site, saved, side, ticket):
                    return battle.save, side
    return None


@players.get("/")
def take_the_seat(site: TheSite, war: str, ticket: SeatedInWar) -> Response:
    with site.wars.read(war) as saved_war:
        fought = _being_fought(site, saved_war.war, ticket)
    if fought is None:
        return see("army")
    battle, side = fought
    with changing(site, battle, None) as saved:
        seat = saved.tickets.with_key(ticket.key_in(battle))
        seat = seat or saved.tickets.add(side, ticket.holder, ticket.secret_in(battle))
    return see(f"{seat_path(seat)}?key={seat.key}")


@players.get("/news")
def news(site: TheSite, war: str, ticket: SeatedInWar) -> dict[str, int | bool]:
    """What the army's page watches."""
    with site.wars.read(war) as saved:
        return {"revision": saved.revision, "fighting": _being_fought(site, saved.war, ticket) is not None}


@players.get("/army")
def army_page(site: TheSite, war: str, ticket: SeatedInWar) -> Response:
    latest = news(site, war, ticket)
    with site.wars.read(war) as saved:
        army = own_army(saved, _army_of(saved.war, ticket))
    return page("wars/own_army.html", army=army, character=ticket.holder, news=latest)
