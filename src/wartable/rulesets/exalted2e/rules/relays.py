"""Relays pass on orders. A large unit needs them for its Drill, and they stand in for its commander."""

from functools import lru_cache

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.prepare.scenario import Character
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit

RELAYS_FROM = 3
DRILL_A_MISSING_RELAY = 2


def relays_needed(magnitude: int) -> int:
    return magnitude if magnitude >= RELAYS_FROM else 0


def effective_drill(drill: int, magnitude: int, relays: int) -> int:
    return max(0, drill - DRILL_A_MISSING_RELAY * max(0, relays_needed(magnitude) - relays))


@lru_cache(256)
def _ordinary_card(name: str) -> Character:
    return Character(name=name)


def ordinary_relay(state: Battlefield, unit: Unit) -> Person:
    name = state.free_name(f"{unit.name[:66]} relay 1")
    card = _ordinary_card(name)
    state.people[name] = Person(
        name=name, side=unit.side, card=card, role="relay", unit=unit.name, health=state.numbers.health, ordinary=True
    )
    return state.people[name]


def new_relay(state: Battlefield, unit: Unit) -> Person:
    """A named relay who had rejoined the ranks is the first to step up."""
    for person in state.people.values():
        if person.unit == unit.name and person.role == "relay" and not person.out and person.name not in unit.specials:
            return person
    return ordinary_relay(state, unit)


def rejoin_the_ranks(state: Battlefield, unit: Unit, relays: list[Person], fate: Fate) -> None:
    relay = min(reversed(relays), key=lambda one: (not one.ordinary, one.card.charisma + one.card.war))
    unit.let_go(relay)
    if relay.ordinary:
        del state.people[relay.name]
    else:
        fate.tell("{} rejoins the ranks.", relay.name)
