"""The GM seats players for a whole war, and each seat leads to its army or to its battle."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.campaign.camp import Camp
from wartable.campaign.namesakes import everyone_known
from wartable.campaign.own_army import own_army
from wartable.campaign.war import Army, War
from wartable.core.faults import named
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY, NoKey, SeatedInWar, seat_path
from wartable.web.server.changes import changing
from wartable.web.server.hosts import BattleHost
from wartable.web.server.live import USUAL_WAIT, Wait, mark_of
from wartable.web.server.site import Site, TheSite
from wartable.web.server.war_seats import being_fought, ids_of
from wartable.web.table.seating import revoke

router = APIRouter(prefix="/wars/{war}", dependencies=GM_ONLY)
players = APIRouter(prefix="/wars/{war}/seats/{number}")


def holder_name(camp: Camp, ticket: Ticket) -> str | None:
    if ticket.holder is None:
        return None
    return next((each.name for each in everyone_known(camp) if each.id in ids_of(ticket)), "Someone who has gone")


def _seats_in(site: Site, battle: str, ticket: Ticket) -> list[Ticket]:
    """The one that a seat in the war has led to, and the one that it came from, if the war began with this battle."""
    seats = [seat] if (seat := site.saves.ticket(ticket.key_in(battle))) else []
    if site.invitations.of(battle).went_on_to == ticket.save:
        seats += [seat for seat in BattleHost(site, battle).tickets() if seat.leads_to(ticket)]
    return seats


def unseat(site: Site, ticket: Ticket) -> None:
    """Takes back each seat that it has in a battle, even one that has since been called off."""
    site.lost_seats.note([ticket], "revoked")
    for battle in site.saves.listings():
        for seat in _seats_in(site, battle.id, ticket) if battle.readable else ():
            with changing(site, battle.id, None) as saved:
                revoke(site, saved, seat.number)


def revoke_in_war(site: Site, war: str, number: int) -> None:
    with site.wars.write(war, None) as saved:
        for ticket in saved.tickets.all():
            if ticket.number == number:
                unseat(site, ticket)
                saved.tickets.revoke(number)


@router.post("/seating")
def add_seat(site: TheSite, war: str, form: Form) -> Response:
    with site.wars.write(war, None) as saved:
        army, wanted = saved.war.army(text(form, "army")), text(form, "character")
        characters = {character["name"]: character["id"] for character in Camp(saved.war).playable(army)}
        saved.tickets.add(army.id, named("character", wanted, characters) if wanted else None)
    return see("seating")


def _army_of(war: War, ticket: Ticket) -> Army:
    if (army := next((army for army in war.armies if army.id == ticket.army), None)) is None:
        raise NoKey("Your army is no longer in this war. Ask your GM for a new link.")
    return army


@players.get("/")
def take_the_seat(site: TheSite, war: str, ticket: SeatedInWar) -> Response:
    with site.wars.read(war) as saved_war:
        part = being_fought(site, saved_war.war, ticket)
    if part is None:
        return see("army")
    with changing(site, part.battle, None) as saved:
        seat = saved.tickets.with_key(ticket.key_in(part.battle))
        seat = seat or saved.tickets.add(part.side, part.character, ticket.secret_in(part.battle))
    return see(f"{seat_path(seat)}?key={seat.key}")


def _news(site: Site, ticket: Ticket) -> tuple[int, bool]:
    """The war's revision, and whether the seat has a battle to go to."""
    with site.wars.read(ticket.save) as saved:
        return saved.revision, being_fought(site, saved.war, ticket) is not None


@players.get("/news")
async def news(site: TheSite, ticket: SeatedInWar, mark: str = "", wait: Wait = USUAL_WAIT) -> Response:
    site.polls.hear_from(ticket, wait)
    return await site.polls.next_news(lambda: site.wars.ticket(ticket.key) and _news(site, ticket), mark, wait, pause=2)


@players.get("/army")
def army_page(site: TheSite, war: str, ticket: SeatedInWar) -> Response:
    _, is_fighting = latest = _news(site, ticket)
    with site.wars.read(war) as saved:
        army, character = own_army(saved, _army_of(saved.war, ticket)), holder_name(Camp(saved.war), ticket)
    return page("wars/own_army.html", army=army, character=character, is_fighting=is_fighting, mark=mark_of(latest))
