"""Charms that are only text. The GM applies them, and is reminded before the roll or at the moment that they name."""

from wartable.core.fate import Fate
from wartable.core.words import listed
from wartable.rulesets.exalted2e.rules.characters import people_of
from wartable.rulesets.exalted2e.rules.charm_limits import why_not_order
from wartable.rulesets.exalted2e.rules.charms import can_pay
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit


def remind(state: Battlefield, person: Person, charms: list[Charm], fate: Fate) -> None:
    """Of those that they could pay for, or are keeping up."""
    for charm in charms:
        if charm.text and (can_pay(state, person, charm) or charm in kept_up(person)):
            fate.remind(person.name, charm.name, charm.text)


def remind_at_turn(state: Battlefield, unit: Unit, fate: Fate) -> None:
    for person in people_of(state, unit):
        due = [charm for charm in person.charms if "turn" in charm.when]
        remind(state, person, [charm for charm in due if not why_not_order(state, unit, person, charm)], fate)


def ignored(state: Battlefield) -> list[str]:
    users: dict[str, list[str]] = {}
    for unit in (*state.units.values(), *state.reserves()):
        for person in people_of(state, unit):
            for charm in person.charms:
                if charm.text:
                    users.setdefault(charm.name, []).append(person.name)
    why = "has a rule that is only text, which is not applied"
    return [f"{name} ({listed(who)}) {why}." for name, who in users.items()]
