"""Distances on the field, who is engaged with whom, and whom an order names."""

from functools import partial
from math import hypot

from wartable.kit import Forbidden, named
from wartable.rulesets.exalted2e.model.charms import Charm
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit

CONTACT = 10  # yards
TOUCHING = CONTACT + 1e-6  # a unit that stops at contact may be a rounding error short of it
MARGIN = 100  # how far past an edge a point may be named, in order to leave the field


def distance(one: Unit, other: Unit) -> float:
    return hypot(one.x - other.x, one.y - other.y)


def by_distance(unit: Unit, others: list[Unit]) -> list[Unit]:
    return sorted(others, key=partial(distance, unit))


def point_from(state: Battlefield, unit: Unit, other: Unit, yards: float) -> tuple[float, float]:
    """The point on the field that lies so far from the other unit, on this one's side of it."""
    apart = distance(unit, other)
    if not apart:
        return state.edges.nearest(other.x + (yards if unit.side else -yards), other.y)
    share = yards / apart
    return state.edges.nearest(round(other.x + (unit.x - other.x) * share), round(other.y + (unit.y - other.y) * share))


def lock(one: Unit, other: Unit) -> None:
    for unit, enemy in ((one, other), (other, one)):
        unit.engaged += (enemy.name,)
        unit.heading = None


def part(one: Unit, other: Unit) -> None:
    for unit, enemy in ((one, other), (other, one)):
        unit.engaged = tuple(name for name in unit.engaged if name != enemy.name)


def release(state: Battlefield, unit: Unit) -> None:
    for name in unit.engaged:
        part(unit, state.units[name])


def why_not_reach(unit: Unit, target: Unit, reach: int) -> str | None:
    return None if distance(unit, target) <= reach else f"It cannot reach {target.name}."


# Whom an order names. Each raises Forbidden for a name that will not do, and gives no reserve away.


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
