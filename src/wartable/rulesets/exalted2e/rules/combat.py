"""The Attack and Aim actions."""

from wartable.core.fate import Fate
from wartable.core.faults import named
from wartable.rulesets.exalted2e.rules.attacks import Assault, by_unit
from wartable.rulesets.exalted2e.rules.damage import resolve
from wartable.rulesets.exalted2e.rules.exhaustion import tire
from wartable.rulesets.exalted2e.rules.ground import CONTACT, why_not_reach
from wartable.rulesets.exalted2e.rules.names import enemy_named
from wartable.rulesets.exalted2e.rules.orders import Aim, Attack
from wartable.rulesets.exalted2e.rules.rout import shock
from wartable.rulesets.exalted2e.rules.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import ENGAGED, take_action, why_not_act
from wartable.rulesets.exalted2e.rules.wearing import traits


def why_not_attack(state: Battlefield, turn: Turn, unit: Unit, order: Attack) -> str | None:
    target = enemy_named(state, unit, order.target)
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if order.ranged:
        now = traits(state, unit)
        if now.ranged is None:
            return f"{unit.name} has no ranged weapons."
        return ENGAGED if unit.engaged else why_not_reach(unit, target, now.reach)
    if target.name not in unit.engaged:
        return f"Close combat is only with an engaged enemy, within {CONTACT} yards."
    return None


def attack(state: Battlefield, turn: Turn, unit: Unit, order: Attack, fate: Fate) -> None:
    target = named("unit", order.target, state.units)
    working = by_unit(state, unit, target, ranged=order.ranged)
    take_action(state, turn, unit, order, "Attack", working.strike.speed, 1)
    turn.target = target.name
    if unit.aim == target.name:
        unit.aim = None
    attack_unit(state, Assault(unit, None, target, None, working), fate)
    tire(state, unit, fate)


def attack_unit(state: Battlefield, assault: Assault, fate: Fate) -> None:
    """An attack on a unit, with the rout check that an enemy's first missiles bring."""
    missile, who = assault.working.strike.range > 0, assault.striker or assault.unit
    fate.tell("{} shoots at {}." if missile else "{} attacks {}.", who.name, assault.target.name)
    resolve(state, assault, fate)
    if missile:
        shock(state, assault.target, assault.unit, ("missiles", state.numbers.rout_missiles), fate, who.name)


def why_not_aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim) -> str | None:
    target = enemy_named(state, unit, order.target)
    if reason := why_not_act(state, turn, unit, order):
        return reason
    return f"{unit.name} has already aimed at {target.name}." if unit.aim == target.name else None


def aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Aim", 3, 1)
    unit.aim = named("unit", order.target, state.units).name
    fate.tell("{} aims at {}.", unit.name, unit.aim)
