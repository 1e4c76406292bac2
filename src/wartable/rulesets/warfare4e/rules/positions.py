"""Where units stand: distance, lines of sight, free squares, and what follows from changing place."""

from itertools import pairwise

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.grid import WALLS, Lanes
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def nearest_square(state: Battlefield, unit: Unit, square: int) -> int:
    """The square from which a unit acts toward another square: its own, or its fortification's nearest."""
    width, height = state.place_of(unit).card.size
    if width == height == 1:
        return unit.at
    (left, top), (x, y) = state.grid.point(unit.at), state.grid.point(square)
    return state.grid.square((min(max(x, left), left + width - 1), min(max(y, top), top + height - 1)))


def _facing(state: Battlefield, one: Unit, other: Unit) -> tuple[int, int]:
    here = nearest_square(state, one, other.at)
    return here, nearest_square(state, other, here)


def distance(state: Battlefield, one: Unit, other: Unit) -> int:
    (x, y), (to_x, to_y) = map(state.grid.point, _facing(state, one, other))
    return max(abs(to_x - x), abs(to_y - y))


def in_sight(state: Battlefield, one: Unit, other: Unit) -> bool:
    """Their own fortifications are not in the way."""
    crossed = state.grid.in_the_way(*_facing(state, one, other))
    return not crossed or not crossed & ~(state.within(one, 0) | state.within(other, 0))


def sees_square(state: Battlefield, unit: Unit, square: int) -> bool:
    crossed = state.grid.in_the_way(nearest_square(state, unit, square), square)
    return not crossed or not crossed & ~(state.within(unit, 0) | 1 << square)


def lanes(state: Battlefield, centre: Unit, nearest: int, farthest: int, *, inward: bool) -> Lanes:
    """For a move on which each step is nearer to a unit, or farther from it, between two distances."""
    discs = [state.within(centre, far) for far in range(nearest - 1, farthest + 1)]
    rings = [outer ^ inner for inner, outer in pairwise(discs)]
    return tuple(pairwise(reversed(rings) if inward else rings))


def free_squares(state: Battlefield, unit: Unit) -> int:
    """Where a unit could stand."""
    taken = 0
    for other in state.units.values():
        if other.status in ("fighting", "wreck") and not other.inside and other is not unit:
            taken |= 1 << other.at
    return state.going(unit).stands & ~taken


def fitting(state: Battlefield, unit: Unit, free: int) -> int:
    """Where in an area a unit's top left can be, with all the rest of it in that area too."""
    width, height = unit.card.size
    for step, count in ((1, width), (state.grid.stride, height)):
        for _ in range(count - 1):
            free &= free >> step
    return free


def room_for(state: Battlefield, unit: Unit) -> int:
    return fitting(state, unit, free_squares(state, unit))


def build(state: Battlefield, unit: Unit) -> None:
    """A fortification that takes the field blocks its squares."""
    if unit.card.kind == "fortification":
        state.grid = state.grid.painted(state.within(unit, 0), WALLS)


def has_room(state: Battlefield, host: Unit) -> bool:
    return len(state.occupants(host)) < host.card.capacity


def stop_besieging(state: Battlefield, unit: Unit, name: str, fate: Fate) -> None:
    unit.besieging = tuple(other for other in unit.besieging if other != name)
    if not state.besiegers(state.units[name]):
        fate.tell("The siege of {} is lifted.", name)


def put(state: Battlefield, unit: Unit, square: int, fate: Fate, inside: str | None = None) -> None:
    """Every change of place comes through here, so passengers follow, and a siege ends when its besieger leaves."""
    unit.at, unit.inside = square, inside
    if unit.card.capacity:
        for passenger in state.units.values():
            if passenger.inside == unit.name:
                passenger.at = square
    for name in unit.besieging:
        if inside or not state.adjacent(unit, state.units[name]):
            stop_besieging(state, unit, name, fate)


def enter(state: Battlefield, unit: Unit, host: Unit, fate: Fate) -> None:
    put(state, unit, host.at, fate, host.name)
    if host.side != unit.side:
        host.side = unit.side
        fate.tell("{} now belongs to {}.", host.name, state.sides[unit.side])
        for besieger in state.besiegers(host):
            stop_besieging(state, besieger, host.name, fate)
