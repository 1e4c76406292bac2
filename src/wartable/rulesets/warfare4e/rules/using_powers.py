"""Carrying out a power, or a basic attack that one grants."""

from collections.abc import Sequence

from wartable.core.fate import Choice, Fate
from wartable.core.words import fold
from wartable.rulesets.warfare4e.rules.attacks import is_ranged, strike
from wartable.rulesets.warfare4e.rules.companies import amount
from wartable.rulesets.warfare4e.rules.effects import after_resistance, ending, lay, named
from wartable.rulesets.warfare4e.rules.forced_movement import force, grant_shift
from wartable.rulesets.warfare4e.rules.losses import gain_temporary, heal, hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.opportunity import basic_attack, provoke
from wartable.rulesets.warfare4e.rules.powers import RANGED, Power, Result
from wartable.rulesets.warfare4e.rules.state import Battlefield, Effect, Unit
from wartable.rulesets.warfare4e.rules.targets import basic_attacks, targets_of


def make_basic_attack(state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate) -> None:
    if power is not RANGED or provoke(state, unit, fate):
        fate.tell("{} shoots at {}." if power is RANGED else "{} attacks {}.", unit.name, target.name)
        basic_attack(state, unit, power, target, fate)


def granted_attacks(state: Battlefield, unit: Unit) -> list[tuple[Power, Unit]]:
    if unit.has("stunned"):
        return []
    return [(power, target) for power in basic_attacks(state, unit) for target in targets_of(state, unit, power)]


def _grant_attack(state: Battlefield, unit: Unit, fate: Fate) -> None:
    if not (attacks := granted_attacks(state, unit)):
        return
    options = [f"{'Shoot at' if power is RANGED else 'Attack'} {target.name}" for power, target in attacks]
    prompt = f"{unit.name} may make a basic attack."
    picked = fate.choose(
        Choice("attack", unit.side, prompt, (*options, "Hold"), (unit.name,), character=unit.commander)
    )
    if picked < len(attacks):
        make_basic_attack(state, unit, *attacks[picked], fate)


def _lasting(state: Battlefield, user: Unit, power: Power, result: Result, target: Unit) -> list[Effect]:
    parts = [(condition, duration, 0, "") for condition, duration in result.conditions]
    if ongoing := amount(user.card, result.ongoing):
        parts.append(("ongoing", "save ends", ongoing, result.type or ""))
    if result.bonus:
        parts.append((result.bonus_to, result.until, result.bonus, fold(result.bonus_type)))
    for what, written in (("resist", result.resist), ("vulnerable", result.vulnerable)):
        if written:
            number, kind = written.split()
            parts.append((what, result.until, amount(user.card, number), kind))
    return [
        Effect(what, *ending(state, duration, user, target), number, kind, user.name, power.name)
        for what, duration, number, kind in parts
    ]


def _befall(state: Battlefield, user: Unit, power: Power, result: Result, target: Unit, fate: Fate) -> None:
    """All of a result but its damage. Nothing but damage tells on a fortification."""
    if result.only_damage or not target.hp or target.status != "fighting" or target.card.kind == "fortification":
        return
    if result.heal:
        heal(target, amount(user.card, result.heal), fate)
    if result.temporary_hp:
        gain_temporary(target, amount(user.card, result.temporary_hp), fate)
    for effect in _lasting(state, user, power, result, target):
        lay(target, effect)
        fate.tell("{} is {}.", target.name, named(effect))
    for how, most in (("push", result.push), ("pull", result.pull), ("slide", result.slide)):
        if most:
            force(state, how, user, target, most, fate)
    if result.shift:
        grant_shift(state, target, result.shift, fate)
    if result.basic_attack:
        _grant_attack(state, target, fate)


def _without_a_roll(
    state: Battlefield, user: Unit, power: Power, result: Result, targets: Sequence[Unit], fate: Fate
) -> None:
    """With no attack roll, damage is its average."""
    for target in targets:
        if result.damage and target.hp and target.status == "fighting":
            damage = after_resistance(target, amount(user.card, result.damage), result.type)
            hurt(state, target, damage // 2 if user.has("weakened") else damage, user, fate)
        _befall(state, user, power, result, target, fate)
    see_to_the_fallen(state, targets, user.side, fate)


def use_power(state: Battlefield, unit: Unit, power: Power, targets: Sequence[Unit], fate: Fate) -> None:
    if power.usage == "encounter":
        unit.spent += (power.name,)
    if power.hit and is_ranged(unit.card, power) and not provoke(state, unit, fate):
        return
    if power.aimed == "unit":
        fate.tell("{} uses {} on {}.", unit.name, power.name, "itself" if targets[0] is unit else targets[0].name)
    else:
        fate.tell("{} uses {}.", unit.name, power.name)
    if power.hit:
        for target, blow in zip(targets, strike(state, unit, power, targets, fate), strict=True):
            if power.area:
                fate.tell("It hits {}." if blow.hit else "It misses {}.", target.name)
            else:
                fate.tell("It hits." if blow.hit else "It misses.")
            if blow.damage or (blow.hit and power.hit.damage):
                hurt(state, target, blow.damage, unit, fate)
            if blow.hit:
                _befall(state, unit, power, power.hit, target, fate)
    if power.effect:
        _without_a_roll(state, unit, power, power.effect, targets, fate)
    see_to_the_fallen(state, targets, unit.side, fate)
    if power.itself and unit.status == "fighting":
        _without_a_roll(state, unit, power, power.itself, (unit,), fate)
    if power.allies and unit.status == "fighting":
        _without_a_roll(state, unit, power, power.allies, allies_near(state, unit, power), fate)


def allies_near(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    near = state.within(unit, power.within)
    allies = state.fighting(unit.side)
    return [ally for ally in allies if near & state.within(ally, 0) and ally is not unit and ally.card.fights]
