"""The traits that have a rule of their own. The others are a line in the rule that they bend."""

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.morale import passes_morale
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit

FACE_UNDEAD = Check("Morale against the undead")
HORROR = Check("Morale against horror")


def hurls_rocks(unit: Unit, custom: CustomOrder | None) -> bool:
    return custom is None and "Hurl Rocks" in unit.card.traits


def dreads(unit: Unit, target: Unit) -> bool:
    return (
        "Undead" in target.card.traits
        and unit.card.seasoning in ("Green", "Regular")
        and "Eternal" not in unit.card.traits
        and target.name not in unit.undead_faced
    )


def faces_the_undead(state: Battlefield, unit: Unit, target: Unit, fate: Fate) -> bool:
    if not passes_morale(state, unit, FACE_UNDEAD, 13, fate):
        fate.tell("It will not face the undead, and the order is lost.")
        return False
    unit.undead_faced.append(target.name)
    return True


def horrify(state: Battlefield, target: Unit, fate: Fate) -> None:
    immune = "Eternal" in target.card.traits or target.card.type == "Fortification"
    if not (immune or target.exhausted or passes_morale(state, target, HORROR, 15, fate)):
        target.exhausted = True
        fate.tell("{} is frozen with horror, and exhausted.", target.name)


def why_not_feed(state: Battlefield, unit: Unit) -> str | None:
    if "Ravenous" not in unit.card.traits:
        return "Only a Ravenous unit can feed."
    if unit.remaining == unit.card.size:
        return "No unit regains past its size."
    return None if any(enemy.diminished for enemy in state.army(1 - unit.side)) else "No enemy is Diminished."
