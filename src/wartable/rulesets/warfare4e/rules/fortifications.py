"""A fortification blocks its squares while it stands, and leaves rubble when it falls."""

from wartable.rulesets.warfare4e.grid import DIFFICULT, WALLS
from wartable.rulesets.warfare4e.rules.squares import free_squares
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def build(state: Battlefield, unit: Unit) -> None:
    """For any unit that takes the field."""
    if unit.card.kind == "fortification":
        state.grid = state.grid.painted(state.within(unit, 0), WALLS)


def raze(state: Battlefield, walls: Unit) -> None:
    for besieger in state.besiegers(walls):
        besieger.besieging = tuple(name for name in besieger.besieging if name != walls.name)
    state.grid = state.grid.painted(state.within(walls, 0), DIFFICULT)


def rubble_for(state: Battlefield, unit: Unit, walls: Unit) -> int:
    """Where one of the garrison may stand: on the rubble or, once that is full, anywhere."""
    return free_squares(state, unit) & state.within(walls, 0) or state.grid.everywhere
