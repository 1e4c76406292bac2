"""Troops tire as they attack and charge."""

from wartable.core.dice import Modifier, added, at_least
from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.characters import wound_penalty
from wartable.rulesets.exalted2e.rules.dice import EXHAUSTION
from wartable.rulesets.exalted2e.rules.numbers import Numbers
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


def penalty(state: Battlefield, unit: Unit) -> Modifier:
    """What comes off the dice of a unit's actions: exhaustion for troops, wounds for a character alone."""
    if unit.members == 1:
        return "wounds", wound_penalty(state.people[unit.commander])
    return "exhausted", 0 if unit.endurance else -state.numbers.exhausted_dice


def _morale_modifier(morale: int, numbers: Numbers) -> int:
    if morale >= 5:
        return numbers.fatigue_high_morale
    return numbers.fatigue_good_morale if morale >= 3 else 0


def tire(state: Battlefield, unit: Unit, fate: Fate, *, charging: bool = False) -> None:
    """The exhaustion roll after an attack or a charge."""
    if unit.members == 1 or not unit.endurance:
        return
    now, numbers = traits(state, unit), state.numbers
    difficulty = [
        ("fatigue", unit.troops.fatigue),
        ("engaged", numbers.fatigue_engaged if unit.engaged else 0),
        ("charging", numbers.fatigue_charging if charging else 0),
        ("Morale", _morale_modifier(now.morale, numbers)),
    ]
    difficulty = at_least(1, difficulty)
    if fate.pool(EXHAUSTION, unit, now.command, (), difficulty) < added(difficulty):
        unit.endurance -= 1
        if unit.endurance:
            fate.tell_numbers(unit.side, "{} tires, to Endurance {}.", unit.name, unit.endurance)
        else:
            fate.tell("{} is exhausted.", unit.name)
