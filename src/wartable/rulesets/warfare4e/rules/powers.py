"""When a power may be used, and what it then does."""

from collections.abc import Sequence

from wartable.kit import Fate, fold
from wartable.rulesets.warfare4e.model.catalogue import Power, Result
from wartable.rulesets.warfare4e.model.orders import UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Effect, Unit
from wartable.rulesets.warfare4e.rules.action_types import why_not_afford
from wartable.rulesets.warfare4e.rules.attacks import Stroke, strike, with_resistance
from wartable.rulesets.warfare4e.rules.basic_attacks import grant_attack
from wartable.rulesets.warfare4e.rules.companies import amount
from wartable.rulesets.warfare4e.rules.conditions import add_effect, ending, in_words, with_weakness
from wartable.rulesets.warfare4e.rules.hit_points import gain_temporary, heal, hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.movement import force, grant_shift
from wartable.rulesets.warfare4e.rules.opportunity_attacks import provoke, provoked_by_power
from wartable.rulesets.warfare4e.rules.reminders import remind_of
from wartable.rulesets.warfare4e.rules.squares import why_not_on_map
from wartable.rulesets.warfare4e.rules.targets import caught, why_not_aim, why_not_aim_at, why_not_armed


def why_not_use(state: Battlefield, unit: Unit, power: Power) -> str | None:
    if power.passive:
        return f"{power.name} takes no action: the GM is reminded of it when it matters."
    if power.name in unit.spent:
        return f"{power.name} is an encounter power, and has been used."
    if power.name in state.now.free_powers:
        return "A free power is used once a turn."
    return why_not_afford(state, unit, power.action) or why_not_armed(state, unit, power)


def targets_for(state: Battlefield, unit: Unit, power: Power, order: UsePower) -> list[Unit]:
    if power.aimed == "unit" and order.target is not None:
        return [state.unit_named(order.target)]
    if power.aimed == "square" and order.at:
        return caught(state, unit, power, state.grid.square(order.at))
    return caught(state, unit, power, unit.at) if power.area else []


def why_not_as_aimed(state: Battlefield, unit: Unit, power: Power, order: UsePower) -> str | None:
    if power.aimed == "unit":
        if order.target is None:
            return f"{power.name} needs a 'target'."
        return why_not_aim_at(state, unit, power, state.unit_named(order.target))
    if power.aimed == "square":
        if order.at is None:
            return f"{power.name} covers an area: say which square it is aimed 'at'."
        if reason := why_not_on_map(state, order.at) or why_not_aim(state, unit, power, state.grid.square(order.at)):
            return reason
    if power.area and not (power.needs_no_target or targets_for(state, unit, power, order)):
        return "There is nobody in that area."
    return None


def allies_near(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    near = state.fighting_in(state.within(unit, power.within), unit.side)
    return [ally for ally in near if ally is not unit and ally.card.fights]


def _lasting(state: Battlefield, user: Unit, power: Power, result: Result, target: Unit) -> list[Effect]:
    parts = [(condition, duration, 0, "") for condition, duration in result.conditions]
    if ongoing := amount(user.card, result.ongoing):
        parts.append(("ongoing", "save ends", ongoing, result.damage_type))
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


def _apply_result(state: Battlefield, user: Unit, power: Power, result: Result, target: Unit, fate: Fate) -> None:
    """All of a result but its damage. Nothing but damage tells on a fortification."""
    if result.only_damage or not target.hp or target.status != "fighting" or target.card.kind == "fortification":
        return
    if result.heal:
        heal(target, amount(user.card, result.heal), fate)
    if result.temporary_hp:
        gain_temporary(target, amount(user.card, result.temporary_hp), fate)
    for effect in _lasting(state, user, power, result, target):
        add_effect(target, effect)
        fate.tell("That left {} {}.", target.name, in_words(effect))
    for how, most in (("push", result.push), ("pull", result.pull), ("slide", result.slide)):
        if most:
            force(state, how, user, target, most, fate)
    if result.shift:
        grant_shift(state, target, result.shift, fate)
    if result.basic_attack:
        grant_attack(state, target, fate)


def _without_a_roll(
    state: Battlefield, user: Unit, power: Power, result: Result, targets: Sequence[Unit], fate: Fate
) -> None:
    """With no attack roll, damage is its average."""
    for target in targets:
        if result.damage and target.hp and target.status == "fighting":
            damage = with_resistance(target, [("", amount(user.card, result.damage))], result.damage_type)
            hurt(state, target, with_weakness(user, damage), user, fate)
        _apply_result(state, user, power, result, target, fate)
    see_to_the_fallen(state, targets, user, fate)


def _tell_stroke(power: Power, target: Unit, stroke: Stroke, fate: Fate) -> None:
    if power.area:
        fate.tell("It hit {}." if stroke.hit else "It missed {}.", target.name)
    else:
        fate.tell("It hit." if stroke.hit else "It missed.")


def use_power(state: Battlefield, unit: Unit, power: Power, targets: Sequence[Unit], fate: Fate) -> None:
    if power.action == "free":
        state.now.free_powers += (power.name,)
    if power.usage == "encounter":
        unit.spent += (power.name,)
    if provoked_by_power(state, unit, power) and not provoke(state, unit, fate):
        return
    if power.aimed == "unit":
        fate.tell("{} used {} on {}.", unit.name, power.name, "itself" if targets[0] is unit else targets[0].name)
    else:
        fate.tell("{} used {}.", unit.name, power.name)
    if power.text and power.when == "use":
        remind_of(power, unit, fate)
    if power.hit:
        for target, stroke in zip(targets, strike(state, unit, power, targets, fate), strict=True):
            _tell_stroke(power, target, stroke, fate)
            if stroke.damage:
                hurt(state, target, stroke.damage, unit, fate)
            if stroke.hit:
                _apply_result(state, unit, power, power.hit, target, fate)
    if power.effect:
        _without_a_roll(state, unit, power, power.effect, targets, fate)
    see_to_the_fallen(state, targets, unit, fate)
    if power.itself and unit.status == "fighting":
        _without_a_roll(state, unit, power, power.itself, (unit,), fate)
    if power.allies and unit.status == "fighting":
        _without_a_roll(state, unit, power, power.allies, allies_near(state, unit, power), fate)
