"""Distances on the field, and who is engaged with whom."""

from math import hypot

from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit

CONTACT = 10  # yards
TOUCHING = CONTACT + 1e-6  # a unit that stops at contact may be a rounding error short of it
MARGIN = 100  # how far past an edge a point may be named, in order to leave the field


def distance(one: Unit, other: Unit) -> float:
    return hypot(one.x - other.x, one.y - other.y)


def by_distance(unit: Unit, others: list[Unit]) -> list[Unit]:
    if len(others) < 2:
        return others
    x, y = unit.x, unit.y
    return sorted(others, key=lambda other: hypot(other.x - x, other.y - y))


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
    return None if distance(unit, target) <= reach else f"{target.name} is out of reach."
