"""What the story puts on the map: places, allied forces' pennants, and the units that objectives name."""

from dataclasses import dataclass

from wartable.core.seat import Seat
from wartable.core.story.showing import known_places
from wartable.rulesets.warfare4e.grid import squares_of
from wartable.rulesets.warfare4e.rules.squares import squares_in
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.tactics.stakes import is_prize


@dataclass
class PlaceMark:
    name: str
    x: int
    y: int
    width: int
    height: int


def place_marks(state: Battlefield, seat: Seat) -> list[PlaceMark]:
    marks = []
    for place in known_places(state, seat):
        if squares := list(squares_of(squares_in(state, place))):
            (left, top), (right, bottom) = state.grid.point(min(squares)), state.grid.point(max(squares))
            marks.append(PlaceMark(place.name, left, top, right - left + 1, bottom - top + 1))
    return marks


def is_at_stake(state: Battlefield, unit: Unit, seat: Seat) -> bool:
    """As far as the seat's own side knows."""
    return any(is_prize(state, side, unit) for side in (0, 1) if seat.commands(side))
