"""The kinds of roll, and the two that every action shares: command and exhaustion."""

from dataclasses import replace

from wartable.core.dice import Modifier, Modifiers, Pool, Total, added, at_least
from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.characters import wound_penalty
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

SUCCESSES = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
LEVELS = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)

ATTACK = Pool("Attack", SUCCESSES, "DV", ("misses", "hits"), must_beat=True, botches=True, opposed=True)
SNIPE = replace(ATTACK, name="Snipe", revealing=True)
DAMAGE = Pool("Damage", LEVELS, revealing=True)
JOIN_WAR = Pool("Join War", SUCCESSES)
TIE = Total("Join War tie")
COMMAND = Pool("Command", SUCCESSES, botches=True)
DISENGAGE = Pool("Disengage", SUCCESSES, botches=True, opposed=True)
EXHAUSTION = Pool("Exhaustion", SUCCESSES, outcomes=("tires", "passes"), botches=True)
ROUT = Pool("Rout check", SUCCESSES, outcomes=("breaks", "holds"), botches=True)


def penalty(state: Battlefield, unit: Unit) -> Modifier:
    """What comes off the dice of a unit's actions: exhaustion for troops, wounds for a character alone."""
    if unit.members == 1:
        return "wounds", wound_penalty(state.people[unit.commander])
    return "exhausted", 0 if unit.endurance else -state.numbers.exhausted_dice


def command_dice(state: Battlefield, unit: Unit) -> Modifiers:
    return *traits(state, unit).command, penalty(state, unit)


def command_difficulty(magnitude: int, drill: int) -> list[Modifier]:
    return at_least(1, [("Magnitude", magnitude), ("Drill", -drill)])


def own_difficulty(state: Battlefield, unit: Unit) -> list[Modifier]:
    now = traits(state, unit)
    return command_difficulty(now.magnitude, now.drill)


def command_roll(state: Battlefield, unit: Unit, fate: Fate, difficulty: Modifiers = ()) -> bool:
    difficulty = difficulty or own_difficulty(state, unit)
    return fate.pool(COMMAND, unit, command_dice(state, unit), (), difficulty) >= added(difficulty)


def tire(state: Battlefield, unit: Unit, fate: Fate, *, charging: bool = False) -> None:
    """The exhaustion roll after an attack or a charge."""
    if unit.members == 1 or not unit.endurance:
        return
    now, numbers = traits(state, unit), state.numbers
    spirit = numbers.fatigue_high_morale if now.morale >= 5 else numbers.fatigue_good_morale if now.morale >= 3 else 0
    difficulty = [
        ("fatigue", unit.troops.fatigue),
        ("engaged", numbers.fatigue_engaged if unit.engaged else 0),
        ("charging", numbers.fatigue_charging if charging else 0),
        ("Morale", spirit),
    ]
    difficulty = at_least(1, difficulty)
    if fate.pool(EXHAUSTION, unit, now.command, (), difficulty) < added(difficulty):
        unit.endurance -= 1
        if unit.endurance:
            fate.tell_numbers(unit.side, "{} tires, to Endurance {}.", unit.name, unit.endurance)
        else:
            fate.tell("{} is exhausted.", unit.name)
