"""Escalade: an attack on a fortification that deals no damage, and besieges it on a hit."""

from wartable.core.fate import Fate
from wartable.core.standing import Deed
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.catalogue import ESCALADE
from wartable.rulesets.warfare4e.rules.commanders import record_deed
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def escalade(state: Battlefield, unit: Unit, walls: Unit, fate: Fate) -> None:
    fate.tell("{} escalades {}.", unit.name, walls.name)
    if not strike(state, unit, ESCALADE, (walls,), fate)[0].hit:
        fate.tell("It is thrown back.")
        return
    fate.tell("{} is besieged.", walls.name)
    if walls.name not in unit.besieging:
        unit.besieging += (walls.name,)
        record_deed(state, unit, Deed("escaladed", walls.name))
