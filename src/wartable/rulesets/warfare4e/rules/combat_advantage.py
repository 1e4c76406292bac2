"""Combat advantage, and flanking."""

from wartable.kit import covers
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit


def threatens(unit: Unit) -> bool:
    """Whether it can flank, and make opportunity attacks."""
    return (
        unit.status == "fighting" and unit.card.kind == "company" and not unit.inside and not unit.hindered("no threat")
    )


def flanking_squares(state: Battlefield, unit: Unit, target: Unit) -> int:
    """Where a unit would flank a target: opposite each ally that is next to it."""
    if target.inside or target.card.kind == "fortification" or target.side == unit.side:
        return 0
    area, beside = 0, state.grid.neighbours(target.at)
    for ally in state.units.values():
        if ally.at in beside and ally.side == unit.side and ally is not unit and threatens(ally):
            area |= state.grid.opposite(ally.at, target.at)
    return area


def combat_advantage(state: Battlefield, unit: Unit, target: Unit, square: int) -> str | None:
    """Why a unit on a square has it against a target, if it does."""
    adjacent = square in state.grid.neighbours(target.at)
    if adjacent and covers(flanking_squares(state, unit, target), square) and threatens(unit):
        return "flanking"
    if target.inside and state.besiegers(state.units[target.inside]):
        return "besieged"
    for effect in target.effects:
        does = CONDITIONS[effect.what].does if effect.what in CONDITIONS else ()
        if "grants advantage" in does:
            return effect.what
        if "grants enemies advantage" in does and target.side != unit.side:
            return effect.power
    return None
