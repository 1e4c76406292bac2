"""The Morale check."""

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.fortifications import shelter
from wartable.rulesets.foray5e.rules.standing_modifiers import edges
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.stats import working


def passes_morale(state: Battlefield, unit: Unit, kind: Check, dc: int, fate: Fate) -> bool:
    traits = unit.card.traits
    if "Mindless" in traits:
        return True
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
    if "Bred for War" in traits:
        disadvantage.clear()
    if fate.check(kind, unit, bonus, (("DC", dc),), advantage, disadvantage):
        return True
    if "Courageous" in traits and not unit.courage_spent:
        unit.courage_spent = True
        fate.tell("{} falters, but its courage holds.", unit.name)
        return True
    return False
