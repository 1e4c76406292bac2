"""Fortifications, and their escalade and siege."""

from wartable.kit import DIFFICULT, WALLS, Deed, Fate
from wartable.rulesets.warfare4e.model.catalogue import ESCALADE
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.casualties import record_deed
from wartable.rulesets.warfare4e.rules.squares import free_squares, stop_besieging

SIEGE_DAMAGE = 5


# A fortification blocks its squares while it stands, and leaves rubble when it falls.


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
    fate.tell("Rubble was left where {} stood.", walls.name)


def rubble_for(state: Battlefield, unit: Unit, walls: Unit) -> int:
    """Where one of the garrison may stand: on the rubble or, once that is full, anywhere."""
    return free_squares(state, unit) & state.within(walls, 0) or state.grid.everywhere


# Escalade: an attack on a fortification that deals no damage, and besieges it on a hit.


def siege_damage(state: Battlefield, unit: Unit) -> tuple[int, Unit] | None:
    """The ongoing damage that a besieged company takes as its turn starts, and who is credited with it."""
    besiegers = state.besiegers(state.units[unit.inside]) if unit.inside else []
    return (SIEGE_DAMAGE, besiegers[0]) if besiegers else None


def escalade(state: Battlefield, unit: Unit, walls: Unit, fate: Fate) -> None:
    fate.tell("{} escaladed {}.", unit.name, walls.name)
    if not strike(state, unit, ESCALADE, (walls,), fate)[0].hit:
        fate.tell("The escalade was thrown back.")
        return
    fate.tell("That put {} under siege.", walls.name)
    if walls.name not in unit.besieging:
        unit.besieging += (walls.name,)
        record_deed(state, unit, Deed("escaladed", walls.name))
