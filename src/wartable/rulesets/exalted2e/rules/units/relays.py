"""Relays pass on orders. A large unit needs them for its Drill, and they stand in for its commander."""

from collections.abc import Iterable
from itertools import count, islice

from wartable.kit import Fate, fold, remembered
from wartable.rulesets.exalted2e.model.scenario import Character
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit

RELAYS_FROM = 3
DRILL_A_MISSING_RELAY = 2


def relays_needed(magnitude: int) -> int:
    return magnitude if magnitude >= RELAYS_FROM else 0


def effective_drill(drill: int, magnitude: int, relays: int) -> int:
    return max(0, drill - DRILL_A_MISSING_RELAY * max(0, relays_needed(magnitude) - relays))


@remembered
def _ordinary_card(name: str) -> Character:
    return Character(name=name)


def add_ordinary_relays(state: Battlefield, wanted: Iterable[tuple[Unit, int]]) -> None:
    """So many for each unit. The names that are taken are gathered once, as an army may need thousands more."""
    taken = set(map(fold, state.names()))
    for unit, how_many in wanted:
        numbered = (f"{unit.name[:66].strip()} relay {number}" for number in count(1))
        for name in islice((name for name in numbered if fold(name) not in taken), how_many):
            taken.add(fold(name))
            state.people[name] = Person(
                name=name,
                side=unit.side,
                card=_ordinary_card(name),
                role="relay",
                unit=unit.name,
                health=state.numbers.health,
                ordinary=True,
            )
            unit.take_in(state.people[name])


def add_relay(state: Battlefield, unit: Unit) -> None:
    """A named relay who had rejoined the ranks is the first to step up."""
    for person in state.people.values():
        if person.unit == unit.name and person.role == "relay" and not person.out and person.name not in unit.specials:
            unit.take_in(person)
            return
    add_ordinary_relays(state, [(unit, 1)])


def rejoin_the_ranks(state: Battlefield, unit: Unit, relays: list[Person], fate: Fate) -> None:
    relay = min(reversed(relays), key=lambda one: (not one.ordinary, one.card.charisma + one.card.war))
    unit.let_go(relay)
    if relay.ordinary:
        del state.people[relay.name]
        fate.tell_numbers(unit.side, "A relay of {} rejoined the ranks.", unit.name)
    else:
        fate.tell("{} rejoined the ranks.", relay.name)
