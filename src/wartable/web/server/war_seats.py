"""How the players, the stage and the spectators follow a war from one battle to the next."""

from contextlib import suppress
from dataclasses import dataclass

from anyio import from_thread
from fastapi import Request

from wartable.campaign.format_1 import first_id
from wartable.campaign.identities import call_the_roll, everyone_in
from wartable.campaign.war import Engagement, War
from wartable.storage.battles import NoSuchBattle, SavedBattle
from wartable.storage.database import Unreadable
from wartable.storage.tickets import NEUTRAL, SIDES, Ticket
from wartable.web.server.access import seat_path, seats_keys
from wartable.web.server.site import Site


def ids_of(ticket: Ticket) -> tuple[str | None, str]:
    """A seat is for a character's id. One that was given in a war of format 1 has their name then."""
    return ticket.holder, first_id(ticket.army, ticket.holder or "")


@dataclass(frozen=True)
class Part:
    """What a seat plays in a battle."""

    battle: str
    side: int
    character: str | None  # by their name there


def _part_in(site: Site, saved: SavedBattle, battle: Engagement, ticket: Ticket) -> Part | None:
    """None in a battle that is over, or that their character has missed, or where the GM has revoked their seat."""
    side, referee = battle.armies.index(ticket.army), saved.referee
    if referee.state.outcome or site.lost_seats.explain(ticket.key_in(saved.id)):
        return None
    if ticket.holder is None:
        return Part(saved.id, side, None)
    call_the_roll(referee.ruleset, scenario := referee.spec().written(), battle.roll)
    names = (each.name for each in everyone_in(referee.ruleset, scenario) if each.record["id"] in ids_of(ticket))
    standing = referee.owners.standings.get(next(names, ""))
    return Part(saved.id, side, standing.name) if standing and standing.side == side and not standing.on_cue else None


def being_fought(site: Site, war: War, ticket: Ticket) -> Part | None:
    """In the latest battle in which the seat has a part."""
    for battle in reversed(war.waiting):
        if battle.save and ticket.army in battle.armies:
            with suppress(NoSuchBattle, Unreadable), site.saves.read(battle.save) as saved:
                if part := _part_in(site, saved, battle, ticket):
                    return part
    return None


def _with_key(ticket: Ticket) -> str:
    return f"{seat_path(ticket)}?key={ticket.key}"


def _war_seat(request: Request, site: Site, ticket: Ticket) -> Ticket | None:
    """The one that led to this seat in a battle, or the one that this seat has led to."""
    for key in seats_keys(request):
        if (in_war := site.wars.ticket(key)) and in_war.leads_to(ticket):
            return in_war
    war = site.invitations.of(ticket.save).went_on_to
    return site.wars.ticket(ticket.key_in(war)) if war else None


def way_to_army(request: Request, site: Site, ticket: Ticket) -> str | None:
    if (in_war := _war_seat(request, site, ticket)) is None:
        return None
    return f"{seat_path(in_war)}army" if in_war.key in seats_keys(request) else _with_key(in_war)


def way_to_next_battle(request: Request, site: Site, ticket: Ticket | None) -> str | None:
    """None until this battle is over, and its war has opened another in which the seat has a part."""
    if ticket is None or (belongs := site.wars.war_of(ticket.save)) is None:
        return None
    others = [battle.save for battle in belongs.war.waiting if battle.save and battle.save != ticket.save]
    if not others:
        return None
    with site.saves.read(ticket.save) as saved:
        if not saved.referee.state.outcome:
            return None
    if ticket.side is None:
        seats = (site.saves.ticket(ticket.key_in(other)) for other in others)
        return next((_with_key(seat) for seat in seats if seat), None)
    in_war = _war_seat(request, site, ticket)
    return _with_key(in_war) if in_war and being_fought(site, belongs.war, in_war) else None


def _shows_next(stage: Ticket, last: Engagement, battle: Engagement) -> str:
    """The same army's knowledge, or else a spectator's. The GM's own is never shown unasked."""
    army = last.armies[SIDES.index(stage.shows)] if stage.shows in SIDES else None
    return SIDES[battle.armies.index(army)] if army in battle.armies else NEUTRAL


def lead_screens_on(site: Site, war: War, battle: Engagement, save: str) -> None:
    """A stage or a spectator has no seat in the war, so those that are still watching its last battle get one here."""
    if not war.recorded:
        return
    last = war.recorded[-1]
    with site.saves.change(save) as saved:
        for ticket in site.polls.connected():
            if ticket.save == last.save and ticket.side is None and site.saves.ticket(ticket.key) == ticket:
                shows = _shows_next(ticket, last, battle) if ticket.shows else None
                saved.tickets.add(None, shows, ticket.secret_in(save))
    from_thread.run_sync(site.polls.answer_all)  # so that every screen asks again, and learns where to go
