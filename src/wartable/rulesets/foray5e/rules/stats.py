"""A unit's stats as they count on the field."""

from wartable.core.dice import Modifier
from wartable.rulesets.foray5e.prepare.figures import Stat
from wartable.rulesets.foray5e.rules.leadership import RAISES, leader_bonus
from wartable.rulesets.foray5e.rules.standing_modifiers import modifiers_on
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit


def working(state: Battlefield, unit: Unit, stat: Stat, printed: int) -> list[Modifier]:
    """A stat as printed, and what its leaders and standing modifiers add."""
    parts: list[Modifier] = [(stat, printed)]
    if not (state.heroes or unit.modifiers):
        return parts
    for hero in state.heroes.values():
        if (lead := hero.leads) and lead.unit == unit.name and RAISES.get(lead.effect) == stat:
            parts.append((hero.name, leader_bonus(hero)))
    if unit.modifiers:
        parts += [(modifier.label, modifier.amount) for modifier in modifiers_on(unit, stat)]
    return parts
