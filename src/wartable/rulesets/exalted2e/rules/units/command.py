"""The command roll: Charisma + War against Magnitude less Drill."""

from wartable.kit import Fate, Modifiers, added, at_least, remembered
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.charms.offers import LEVELS_AN_ORDER, Attempt, roll, staking
from wartable.rulesets.exalted2e.rules.dice import COMMAND
from wartable.rulesets.exalted2e.rules.units.exhaustion import penalty
from wartable.rulesets.exalted2e.rules.units.traits import traits


def command_dice(state: Battlefield, unit: Unit) -> Modifiers:
    return *traits(state, unit).command, penalty(state, unit)


@remembered
def command_difficulty(magnitude: int, drill: int) -> Modifiers:
    return at_least(1, [("Magnitude", magnitude), ("Drill", -drill)])


def own_difficulty(state: Battlefield, unit: Unit) -> Modifiers:
    now = traits(state, unit)
    return command_difficulty(now.magnitude, now.drill)


def command_attempt(state: Battlefield, unit: Unit, difficulty: Modifiers) -> Attempt:
    now, dice = traits(state, unit), command_dice(state, unit)
    worth = staking(LEVELS_AN_ORDER, dice, difficulty)
    return Attempt(
        "command", unit, None, now.charms_for("command"), added(now.command), worth, unit.name, "", dice, (), difficulty
    )


def command_roll(state: Battlefield, unit: Unit, fate: Fate, difficulty: Modifiers = ()) -> bool:
    difficulty = difficulty or own_difficulty(state, unit)
    return roll(state, command_attempt(state, unit, difficulty), COMMAND, fate) >= added(difficulty)
