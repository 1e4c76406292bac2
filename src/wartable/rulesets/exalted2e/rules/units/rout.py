"""Rout checks and hesitation. `by` is the unit or character that causes the check."""

from wartable.kit import Fate, Modifier, Modifiers, added, at_least, remembered
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.charms.offers import Attempt, roll, staking
from wartable.rulesets.exalted2e.rules.dice import ROUT
from wartable.rulesets.exalted2e.rules.units.slots import disband, resize, tell_of_size, thinned_to
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits


def hesitate(unit: Unit) -> None:
    unit.hesitating, unit.heading = True, None


def can_rout(unit: Unit) -> bool:
    return unit.members > 1 and not unit.troops.fearless and unit.status == "fighting"


@remembered
def rout_roll(now: Traits, trigger: Modifier) -> tuple[Modifiers, Modifiers]:
    """The dice and the difficulty."""
    dice = [("Morale", now.morale), ("Drill", now.drill), ("Magnitude", -now.magnitude)]
    difficulty = [("base", now.numbers.rout_difficulty), (now.ranks, now.formation.rout), trigger]
    return at_least(1, dice), at_least(1, difficulty)


def _successes(state: Battlefield, unit: Unit, cause: str, dice: Modifiers, difficulty: Modifiers, fate: Fate) -> int:
    now = traits(state, unit)
    worth = staking(now.track, dice, difficulty)
    known, cap = now.charms_for("rout"), added(now.command)
    attempt = Attempt("rout", unit, None, known, cap, worth, unit.name, cause, dice, (), difficulty)
    return roll(state, attempt, ROUT, fate)


def rout_check(
    state: Battlefield, unit: Unit, trigger: Modifier, fate: Fate, by: str, *, from_damage: bool = False
) -> None:
    if not can_rout(unit):
        return
    now = traits(state, unit)
    dice, difficulty = rout_roll(now, trigger)
    dots = added(difficulty) - _successes(state, unit, trigger[0], dice, difficulty, fate)
    if dots <= 0:
        fate.tell("{} held.", unit.name)
        return
    if not from_damage and state.options.shock_limit is not None:
        dots = min(dots, state.options.shock_limit, now.magnitude - 1)
    if unit.wounds and dots < now.magnitude:
        fate.tell_numbers(unit.side, "The failed check refilled the track of {}, by {}.", unit.name, unit.wounds)
    unit.wounds = 0
    hesitate(unit)
    if dots >= now.magnitude:
        fate.tell("{} routed.", unit.name)
        disband(state, unit, fate, by)
    elif dots:
        fate.tell("{} wavered and hesitated, and some of the troops scattered.", unit.name)
        members = thinned_to(state, unit, now.magnitude - dots)
        tell_of_size(state, unit, members, fate)
        unit.scattered += dots
        resize(state, unit, members, fate, by)
    else:
        fate.tell("{} wavered, and hesitated.", unit.name)


def shock(state: Battlefield, unit: Unit, enemy: Unit, trigger: Modifier, fate: Fate, by: str) -> None:
    """A trigger that comes once for each pair of units. Whatever has split from a unit counts as that unit."""
    if (met := (trigger[0], enemy.origin)) not in unit.shocks:
        unit.shocks += (met,)
        rout_check(state, unit, trigger, fate, by)
