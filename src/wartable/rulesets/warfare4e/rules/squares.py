"""Where units stand: distance, line of sight, and what follows from a change of square."""

from math import ceil, floor

from wartable.kit import Fate, Lanes, Moves, Place, Point, area_from, only
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit

# How far apart two units are, and whether one can see the other.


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


# What a siege costs those inside, and its lifting.


def stop_besieging(state: Battlefield, unit: Unit, name: str, fate: Fate) -> None:
    unit.besieging = tuple(other for other in unit.besieging if other != name)
    if not state.besiegers(state.units[name]):
        fate.tell("The siege of {} was lifted.", name)


# Which squares a unit can stand on, and what follows from its changing square.


def why_not_on_map(state: Battlefield, *points: Point) -> str | None:
    grid = state.grid
    if all(map(grid.has, points)):
        return None
    return f"That is off the map, which runs from 0, 0 to {grid.width - 1}, {grid.height - 1}."


def squares_in(state: Battlefield, place: Place) -> int:
    left, top, right, bottom = place.bounds
    return state.grid.rectangle(ceil(left), ceil(top), floor(right), floor(bottom))


def free_squares(state: Battlefield, unit: Unit) -> int:
    """Where a unit could stand."""
    taken = [other.at for other in state.units.values() if other.on_field and not other.inside and other is not unit]
    return state.going_for(unit).stands & ~area_from(taken)


def room_for(state: Battlefield, unit: Unit) -> int:
    """Where its top left could be, with all the rest of it on free squares too."""
    return state.grid.fitting(unit.card.size, free_squares(state, unit))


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


def signal_move(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """Once, at the end of a move."""
    to = state.grid.point(unit.at)
    fate.signal(Moves(unit.name, to))
    if unit.card.capacity:
        for passenger in state.occupants(unit):
            fate.signal(Moves(passenger.name, to))


def move_at_once(state: Battlefield, unit: Unit, square: int, fate: Fate, inside: str | None = None) -> None:
    """A whole move, on which nothing can happen along the way."""
    start = unit.at
    put(state, unit, square, fate, inside)
    if square != start:
        signal_move(state, unit, fate)
