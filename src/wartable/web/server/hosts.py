"""What an invitation is to: a battle or a war, each with the seats that it can offer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from wartable.campaign.camp import Camp
from wartable.core.faults import BadInput
from wartable.core.orders.overrides import forces
from wartable.core.words import fold
from wartable.storage.tickets import Ticket
from wartable.web.server.changes import changing
from wartable.web.server.knocks import Knock
from wartable.web.server.site import Site


@dataclass(frozen=True)
class Place:
    """A seat that the GM may offer."""

    label: str
    side_or_army: int | str | None  # None to watch
    holder: str | None = None  # as a ticket has it
    is_usual: bool = False  # it is offered unless the GM says otherwise, so its name must be no secret

    @property
    def key(self) -> str:
        return f"{self.side_or_army}/{self.holder or ''}"

    def is_held_by(self, ticket: Ticket) -> bool:
        return not ticket.shows and (ticket.army or ticket.side, ticket.holder) == (self.side_or_army, self.holder)


class Host(ABC):
    def __init__(self, site: Site, save: str) -> None:
        self.site = site
        self.save = save

    @abstractmethod
    def places(self) -> list[Place]: ...

    @abstractmethod
    def tickets(self) -> list[Ticket]: ...

    @abstractmethod
    def add_ticket(self, place: Place, secret: str = "") -> Ticket: ...

    def offered(self) -> list[Place]:
        keys = self.site.invitations.of(self.save).offered
        return [place for place in self.places() if (place.is_usual if keys is None else place.key in keys)]

    def invite(self) -> None:
        """What is offered is fixed now, so that nobody who is added later is named unasked."""
        offered = [place.key for place in self.offered()]
        with self.site.invitations.change(self.save) as invitation:
            invitation.of_a_war, invitation.offered = isinstance(self, WarHost), offered
            if not invitation.secret:
                invitation.renew()

    def place(self, key: str) -> Place:
        if (place := next((place for place in self.offered() if place.key == key), None)) is None:
            raise BadInput("That seat is not on offer. Look again.")
        return place

    def _sitting(self, place: Place) -> dict[Ticket, str]:
        """Each ticket for a seat, with its player's name if they came by the invitation."""
        players = self.site.invitations.of(self.save).players
        return {ticket: players.get(ticket.number, "") for ticket in self.tickets() if place.is_held_by(ticket)}

    def _old_ticket(self, place: Place, name: str) -> Ticket | None:
        return next((ticket for ticket, player in self._sitting(place).items() if fold(player) == fold(name)), None)

    def knock(self, name: str, key: str) -> Knock:
        place = self.place(key)
        others = [player or "someone" for player in self._sitting(place).values()]
        if self._old_ticket(place, name):
            words = f"{name} is back: {place.label}."
        elif others and place.side_or_army is not None:
            words = f"{name} asks to share a seat with {others[-1]}: {place.label}."
        else:
            words = f"{name} asks for a seat: {place.label}."
        if own := [each.label for each in self.offered() if each != place and self._old_ticket(each, name)]:
            words += f" They have a seat already: {own[0]}."
        self.site.knocks.add(knock := Knock(self.save, name, key, words))
        return knock

    def admit(self, knock: Knock) -> None:
        """One who is back gets the very seat that they had."""
        place = self.place(knock.seat)
        ticket = self._old_ticket(place, knock.name) or self.add_ticket(place)
        with self.site.invitations.change(self.save) as invitation:
            invitation.players[ticket.number] = knock.name
        knock.ticket = ticket


class BattleHost(Host):
    def places(self) -> list[Place]:
        with self.site.saves.read(self.save) as saved:
            referee = saved.referee
            state, standings = referee.state, list(referee.owners.standings.values())
            with_pcs = {each.side for each in standings if each.player_character}
            allies = forces(referee.ruleset, state)
            places = []
            for side, name in enumerate(state.sides):
                is_the_partys = with_pcs == {side}
                may_be_played = len(with_pcs) != 1 and not referee.handed_over(side)
                places += [
                    Place(each.name, side, each.name, is_the_partys and each.player_character and not each.reserve)
                    for each in standings
                    if each.character and each.side == side
                ]
                places += [Place(f"{force} (allies)", side, force) for force in allies if allies[force] == side]
                places.append(Place(f"All of {name}", side, is_usual=is_the_partys or may_be_played))
        return [*places, Place("Just watch", None, is_usual=True)]

    def tickets(self) -> list[Ticket]:
        with self.site.saves.read(self.save) as saved:
            return saved.tickets.all()

    def add_ticket(self, place: Place, secret: str = "") -> Ticket:
        with changing(self.site, self.save, None) as saved:
            return saved.tickets.add(place.side_or_army, place.holder, secret)


class WarHost(Host):
    def places(self) -> list[Place]:
        with self.site.wars.read(self.save) as saved:
            camp, armies = Camp(saved.war), saved.war.armies
        characters = {army.id: camp.playable(army) for army in armies}
        with_pcs = [army for army in armies if army.heroes] or [army for army in armies if characters[army.id]]
        party = with_pcs[0] if len(with_pcs) == 1 else None
        places = []
        for army in armies:
            places += [Place(each["name"], army.id, each["id"], army is party) for each in characters[army.id]]
            places.append(Place(f"All of {army.name}", army.id, is_usual=army is (party or armies[0])))
        return places

    def tickets(self) -> list[Ticket]:
        with self.site.wars.read(self.save) as saved:
            return saved.tickets.all()

    def add_ticket(self, place: Place, secret: str = "") -> Ticket:
        with self.site.wars.write(self.save, None) as saved:
            return saved.tickets.add(place.side_or_army, place.holder, secret)


def host_of(site: Site, save: str) -> Host:
    return (WarHost if site.invitations.of(save).of_a_war else BattleHost)(site, save)


def host_for_battle(site: Site, battle: str) -> Host:
    """A battle of a war has the war's invitation, so that its players stay for the next."""
    belongs = site.wars.war_of(battle)
    return WarHost(site, belongs.id) if belongs else BattleHost(site, battle)


def go_on_to_war(battle: BattleHost, war: WarHost) -> None:
    """A war that begins with a battle takes its invitation, and seats those who came by that."""
    invitations = battle.site.invitations
    old = invitations.of(battle.save)
    if not (old.secret or old.players):
        return
    in_war = {place.label: place for place in war.places()}
    moving = {place: in_war[place.label] for place in battle.places() if place.label in in_war}
    players = {
        war.add_ticket(new_place, ticket.secret_in(war.save)).number: old.players[ticket.number]
        for ticket in battle.tickets()
        for place, new_place in moving.items()
        if ticket.number in old.players and place.is_held_by(ticket)
    }
    offered = [moving[place].key for place in battle.offered() if place in moving]
    with invitations.change(battle.save) as invitation:
        invitation.secret, invitation.went_on_to = "", war.save
    with invitations.change(war.save) as invitation:
        invitation.of_a_war, invitation.secret = True, old.secret
        invitation.offered, invitation.players = offered, players
    battle.site.knocks.forget(battle.save)
