"""How far apart two units are, and whether one can see the other."""

from wartable.rulesets.warfare4e.grid import Lanes, only
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def nearest_square(state: Battlefield, unit: Unit, square: int) -> int:
    """The square from which a unit acts toward another square: its own, or its fortification's nearest."""
    if not unit.inside and unit.card.kind != "fortification":
        return unit.at
    width, height = state.place_of(unit).card.size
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
    if not state.grid.blocking:
        return True
    crossed = state.grid.in_the_way(*_facing(state, one, other))
    return not crossed or not crossed & ~(state.within(one, 0) | state.within(other, 0))


def sees_square(state: Battlefield, unit: Unit, square: int) -> bool:
    crossed = state.grid.in_the_way(nearest_square(state, unit, square), square)
    return not crossed or not crossed & ~(state.within(unit, 0) | only(square))


def lanes(state: Battlefield, centre: Unit, nearest: int, farthest: int, *, inward: bool) -> Lanes:
    """For a move on which each step is nearer to a unit, or farther from it, between two distances."""
    place = state.place_of(centre)
    return state.grid.lanes(place.at, place.card.size, nearest, farthest, inward)
