"""Troops tire as they attack and charge."""

from wartable.kit import Fate, Modifier, Modifiers, added, at_least, remembered
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.character_stats import wound_penalty
from wartable.rulesets.exalted2e.rules.dice import EXHAUSTION
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits


def penalty(state: Battlefield, unit: Unit) -> Modifier:
    """What comes off the dice of a unit's actions: exhaustion for troops, wounds for a character alone."""
    if unit.members == 1:
        return "wounds", wound_penalty(state.people[unit.commander])
    return "exhausted", 0 if unit.endurance else -state.numbers.exhausted_dice


def _morale_modifier(morale: int, numbers: Numbers) -> int:
    if morale >= 5:
        return numbers.fatigue_high_morale
    return numbers.fatigue_good_morale if morale >= 3 else 0


@remembered
def _difficulty(now: Traits, engaged: bool, charging: bool) -> Modifiers:
    difficulty = [
        ("fatigue", now.troops.fatigue),
        ("engaged", now.numbers.fatigue_engaged if engaged else 0),
        ("charging", now.numbers.fatigue_charging if charging else 0),
        ("Morale", _morale_modifier(now.morale, now.numbers)),
    ]
    return at_least(1, difficulty)


def tire(state: Battlefield, unit: Unit, fate: Fate, *, charging: bool = False) -> None:
    """The exhaustion roll after an attack or a charge."""
    if not unit.endurance or unit.members == 1:
        return
    now = traits(state, unit)
    difficulty = _difficulty(now, bool(unit.engaged), charging)
    if fate.pool(EXHAUSTION, unit, now.command, (), difficulty) < added(difficulty):
        unit.endurance -= 1
        if unit.endurance:
            fate.tell_numbers(unit.side, "{} tired, to Endurance {}.", unit.name, unit.endurance)
        else:
            fate.tell("That exhausted {}.", unit.name)
