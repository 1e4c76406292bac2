"""The Morale check."""

from wartable.kit import Check, Fate
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.fortifications import shelter
from wartable.rulesets.foray5e.rules.rolls import UnitCheck, bend_by_roller, edges, make, working
from wartable.rulesets.foray5e.rules.trait_rules import in_force, spend, use


def morale_roll(state: Battlefield, unit: Unit, kind: Check, dc: int, clash: Clash) -> UnitCheck:
    bonus = working(state, unit, "Morale", unit.card.morale)
    if walls := shelter(state, unit.side):
        bonus.append(walls)
    advantage, disadvantage = edges(unit, "Morale")
    for hero in state.heroes.values():
        if lead := hero.leads:
            if lead.effect == "bolster" and lead.unit == unit.name:
                advantage.append(hero.name)
            elif lead.target == unit.name:
                disadvantage.append(f"{hero.name}'s yell")
    roll = UnitCheck(kind, "Morale", bonus, [("DC", dc)], advantage, disadvantage)
    bend_by_roller(state, roll, unit, clash)
    return roll


def passes_morale(state: Battlefield, unit: Unit, kind: Check, dc: int, clash: Clash, fate: Fate) -> bool:
    """`clash` is what has called for the check."""
    if unshaken := in_force(state, unit, "pass Morale", clash):
        spend(state, unit, unshaken[0])
        return True
    if make(state, morale_roll(state, unit, kind, dc, clash), unit, None, clash, fate):
        return True
    if saving := in_force(state, unit, "pass instead", clash):
        use(state, unit, saving[0], clash, "[unit] faltered, but held.", fate)
        return True
    return False
