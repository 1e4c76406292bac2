"""The cavalry charge, and the engagement that follows it."""

from wartable.kit import Check, Fate
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.fortifications import standing_behind
from wartable.rulesets.foray5e.rules.morale import passes_morale

BREAK_OFF = Check("Morale to disengage")


def why_not_charge(state: Battlefield, unit: Unit, target: Unit) -> str | None:
    """For a target that it may attack."""
    if unit.card.type != "Cavalry":
        return "Only cavalry can charge."
    if unit.engaged:
        return "Cavalry that is engaged cannot charge."
    for each in (unit, target):
        if walls := standing_behind(state, each):
            return f"No charge goes through walls, and {walls} would be in front of {each.name}."
    return "A fortification cannot be charged." if target.card.type == "Fortification" else None


def engage(charger: Unit, target: Unit, fate: Fate) -> None:
    charger.charged = target.name
    charger.engaged.append(target.name)
    target.engaged.append(charger.name)
    fate.tell("The two were then engaged.")


def _part(one: Unit, other: Unit) -> None:
    for unit, enemy in ((one, other), (other, one)):
        unit.engaged.remove(enemy.name)
        if unit.charged == enemy.name:
            unit.charged = None


def release(state: Battlefield, unit: Unit) -> None:
    """Ends every engagement of a unit."""
    for name in list(unit.engaged):
        _part(unit, state.units[name])


def disengage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    enemy = state.unit(unit.charged)
    if passes_morale(state, unit, BREAK_OFF, state.options.disengage_dc, Clash(unit, enemy), fate):
        _part(unit, enemy)
        fate.tell("{} broke away from {}.", unit.name, enemy.name)
    else:
        fate.tell("{} could not break away from {}.", unit.name, enemy.name)
