"""Which squares a unit can stand on, and what follows from its changing square."""

from math import ceil, floor

from wartable.core.fate import Fate
from wartable.core.signals import Moves
from wartable.core.story.spec import Place
from wartable.rulesets.warfare4e.grid import Point, area_from
from wartable.rulesets.warfare4e.rules.sieges import stop_besieging
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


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
    return state.ground_for(unit).stands & ~area_from(taken)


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
