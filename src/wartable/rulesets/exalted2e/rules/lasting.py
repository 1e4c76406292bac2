"""Charms with a duration: which are kept up, and what they add."""

from wartable.core.dice import Modifier
from wartable.rulesets.exalted2e.prepare.grimoire import SCENE, Kind
from wartable.rulesets.exalted2e.rules.charm_limits import covers_unit
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit


def kept_up(person: Person) -> list[Charm]:
    names = dict(person.lasting)
    return [charm for charm in person.charms if charm.name in names]


def kept_up_for_unit(state: Battlefield, unit: Unit) -> list[Charm]:
    """Each counts once, however many of its characters keep it up."""
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    charms = (charm for one in people if one.lasting for charm in kept_up(one) if covers_unit(state, unit, one, charm))
    return list(dict.fromkeys(charms))


def added_by(charms: list[Charm], kind: Kind) -> tuple[Modifier, ...]:
    return tuple((charm.name, charm.amount) for charm in charms if charm.kind == kind)


def soaked_by(charms: list[Charm]) -> tuple[Modifier, ...]:
    return tuple((name, -amount) for name, amount in added_by(charms, "add soak"))


def committed(person: Person) -> int:
    return sum(charm.motes for charm in kept_up(person))


def until_words(tick: int) -> str:
    return "for the scene" if tick >= SCENE else f"until tick {tick}"
