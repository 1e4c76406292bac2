"""Enemies in contact are engaged, until one of them disengages."""

from wartable.kit import Fate, added, at_least
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.orders import Disengage
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.charms.offers import LEVELS_AN_ORDER, Attempt, roll, staking
from wartable.rulesets.exalted2e.rules.dice import DISENGAGE
from wartable.rulesets.exalted2e.rules.field import TOUCHING, distance, lock, release
from wartable.rulesets.exalted2e.rules.units.exhaustion import penalty
from wartable.rulesets.exalted2e.rules.units.rout import shock
from wartable.rulesets.exalted2e.rules.units.traits import traits

FAR_LARGER = 3


def end_guard(state: Battlefield, unit: Unit) -> None:
    if unit.action == "Guard":
        unit.next_tick = min(unit.next_tick, state.clock)


def kept_apart(unit: Unit, enemy: Unit) -> bool:
    return enemy.name in unit.slipped or unit.name in enemy.slipped


def _dread(larger_by: int, numbers: Numbers) -> int:
    """The rout modifier for engaging an enemy with so much more Magnitude."""
    if larger_by >= FAR_LARGER:
        return numbers.rout_far_larger
    return numbers.rout_larger if larger_by > 0 else numbers.rout_engaged


def _engage(state: Battlefield, unit: Unit, enemy: Unit, fate: Fate) -> None:
    state.mark_time(fate)
    fate.tell("{} engaged {}.", unit.name, enemy.name)
    lock(unit, enemy)
    larger_by = traits(state, enemy).magnitude - traits(state, unit).magnitude
    end_guard(state, unit)
    end_guard(state, enemy)
    shock(state, unit, enemy, ("engaged", _dread(larger_by, state.numbers)), fate, enemy.name)
    shock(state, enemy, unit, ("engaged", _dread(-larger_by, state.numbers)), fate, unit.name)


def meet(state: Battlefield, unit: Unit, fate: Fate) -> bool:
    """Engages every enemy within contact, and says whether there was a new one."""
    met, touching = False, []  # they are found first, as a rout on contact changes who is on the field
    for other in state.units.values():
        if other.side != unit.side and other.name not in unit.engaged and distance(unit, other) <= TOUCHING:
            touching.append(other)
    for enemy in touching:
        if enemy.name not in unit.engaged and unit.status == enemy.status == "fighting" and not kept_apart(unit, enemy):
            _engage(state, unit, enemy, fate)
            met = True
    return met


def why_not_disengage(state: Battlefield, turn: Turn, unit: Unit, order: Disengage) -> str | None:
    if not unit.engaged:
        return "Only an engaged unit can disengage."
    if turn.acted or turn.tried_disengaging:
        return "A unit tries to disengage once, before its action."
    return None


def _best_drilled_enemy(state: Battlefield, unit: Unit) -> Unit:
    return max((state.units[name] for name in unit.engaged), key=lambda enemy: traits(state, enemy).drill)


def disengage_attempt(state: Battlefield, unit: Unit) -> Attempt:
    now, card = traits(state, unit), state.people[unit.commander].card
    dice = [("Wits", card.wits), ("War", card.war), ("Drill", now.drill), ("Magnitude", -now.magnitude)]
    drill = traits(state, _best_drilled_enemy(state, unit)).drill
    difficulty = [("enemy's Drill", drill), ("base", state.numbers.disengage_difficulty)]
    dice = at_least(1, [*dice, penalty(state, unit)])
    worth = staking(LEVELS_AN_ORDER, dice, difficulty)
    known, cap = now.charms_for("disengage"), card.wits + card.war
    return Attempt("disengage", unit, None, known, cap, worth, unit.name, "", dice, (), difficulty)


def disengage(state: Battlefield, turn: Turn, unit: Unit, order: Disengage, fate: Fate) -> None:
    turn.tried_disengaging = True
    attempt = disengage_attempt(state, unit)
    if roll(state, attempt, DISENGAGE, fate, _best_drilled_enemy(state, unit)) < added(attempt.against):
        fate.tell("{} failed to disengage.", unit.name)
        return
    fate.tell("{} disengaged.", unit.name)
    enemies, unit.slipped = [state.units[name] for name in unit.engaged], unit.engaged
    release(state, unit)
    for enemy in enemies:
        shock(state, unit, enemy, ("disengaging", state.numbers.rout_disengaging), fate, enemy.name)
