"""A fortification blocks its squares while it stands, and leaves rubble when it falls."""

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.grid import DIFFICULT, WALLS
from wartable.rulesets.warfare4e.rules.sieges import stop_besieging
from wartable.rulesets.warfare4e.rules.squares import free_squares
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def build(state: Battlefield, unit: Unit) -> None:
    """For any unit that takes the field."""
    if unit.card.kind == "fortification":
        area = state.within(unit, 0)
        unit.built_on = state.grid.letters(area)
        state.grid = state.grid.painted(area, WALLS)


def dismantle(state: Battlefield, walls: Unit) -> None:
    """Leaves the ground as it was before."""
    state.grid = state.grid.painted(state.within(walls, 0), walls.built_on)


def raze(state: Battlefield, walls: Unit, fate: Fate) -> None:
    for besieger in state.besiegers(walls):
        stop_besieging(state, besieger, walls.name, fate)
    state.grid = state.grid.painted(state.within(walls, 0), DIFFICULT)
    fate.tell("Rubble is left where {} stood.", walls.name)


def rubble_for(state: Battlefield, unit: Unit, walls: Unit) -> int:
    """Where one of the garrison may stand: on the rubble or, once that is full, anywhere."""
    return free_squares(state, unit) & state.within(walls, 0) or state.grid.everywhere
