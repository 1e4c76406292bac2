"""The damage that a unit takes at the start of its turn."""

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.hit_points import hurt
from wartable.rulesets.warfare4e.rules.resistance import with_resistance
from wartable.rulesets.warfare4e.rules.sieges import SIEGE_DAMAGE
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.zero_hit_points import see_to_the_fallen


def take_ongoing_damage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """A siege's is untyped, so only the larger of it and other untyped ongoing damage is taken."""
    due = {effect.type: (effect.amount, effect.by) for effect in unit.effects if effect.what == "ongoing"}
    if unit.inside and (besiegers := state.besiegers(state.units[unit.inside])):
        due[""] = max(due.get("", (0, "")), (SIEGE_DAMAGE, besiegers[0].name))
    for damage_type, (damage, source) in due.items():
        by = state.units.get(source)
        fate.tell("{} suffers ongoing {}damage.", unit.name, damage_type and damage_type + " ")
        hurt(state, unit, with_resistance(unit, [("", damage)], damage_type), by, fate)
        if not unit.hp:
            see_to_the_fallen(state, (unit,), by, fate)
            break
    if due:
        fate.decided()
