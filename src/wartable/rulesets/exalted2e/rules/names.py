"""Whom an order names. Each raises Forbidden for a name that will not do, and gives no reserve away."""

from wartable.core.faults import Forbidden, named
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit


def enemy_named(state: Battlefield, unit: Unit, name: str) -> Unit:
    return named("enemy unit", name, {enemy.name: enemy for enemy in state.enemies(unit)})


def friend_named(state: Battlefield, unit: Unit, name: str) -> Unit:
    return named("friendly unit", name, {friend.name: friend for friend in state.friends(unit)})


def goal_named(state: Battlefield, unit: Unit, name: str) -> Unit:
    return named("unit to make for", name, {other.name: other for other in state.units.values() if other is not unit})


def member_named(state: Battlefield, unit: Unit, name: str) -> Person:
    members = {member: state.people[member] for member in (unit.commander, *unit.specials)}
    return named(f"character of {unit.name}", name, members)


def charm_named(person: Person, name: str) -> Charm:
    return named(f"Charm or spell of {person.name}", name, {charm.name: charm for charm in person.charms})


def foe_named(state: Battlefield, unit: Unit, name: str) -> tuple[Person, Unit]:
    """An enemy character who can be picked out, and their unit."""
    person = state.people.get(name)
    theirs = state.units.get(person.unit) if person and person.side != unit.side else None
    if person is None or theirs is None or name not in (theirs.commander, *theirs.specials):
        raise Forbidden(f"No enemy character on the field is called '{name[:80]}'.")
    return person, theirs
