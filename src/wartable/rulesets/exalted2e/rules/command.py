"""The command roll: Charisma + War against Magnitude less Drill."""

from wartable.core.dice import Modifiers, added, at_least
from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.rules.dice import COMMAND
from wartable.rulesets.exalted2e.rules.exhaustion import penalty
from wartable.rulesets.exalted2e.rules.offers import Attempt
from wartable.rulesets.exalted2e.rules.rolling import LEVELS_AN_ORDER, is_plain, roll, staking
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


def command_dice(state: Battlefield, unit: Unit) -> Modifiers:
    return *traits(state, unit).command, penalty(state, unit)


@remembered
def command_difficulty(magnitude: int, drill: int) -> Modifiers:
    return at_least(1, [("Magnitude", magnitude), ("Drill", -drill)])


def own_difficulty(state: Battlefield, unit: Unit) -> Modifiers:
    now = traits(state, unit)
    return command_difficulty(now.magnitude, now.drill)


def command_attempt(state: Battlefield, unit: Unit, difficulty: Modifiers) -> Attempt:
    dice, cap = command_dice(state, unit), added(traits(state, unit).command)
    worth = staking(LEVELS_AN_ORDER, dice, difficulty)
    return Attempt("command", unit, None, cap, worth, unit.name, "", dice, (), difficulty)


def command_roll(state: Battlefield, unit: Unit, fate: Fate, difficulty: Modifiers = ()) -> bool:
    difficulty = difficulty or own_difficulty(state, unit)
    if is_plain(state, unit, None, "command", fate):
        return fate.pool(COMMAND, unit, command_dice(state, unit), (), difficulty) >= added(difficulty)
    return roll(state, command_attempt(state, unit, difficulty), COMMAND, fate) >= added(difficulty)
