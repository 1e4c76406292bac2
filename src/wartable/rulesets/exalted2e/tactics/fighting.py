"""A unit's action: hand to hand, or while the enemy is still at a distance."""

from wartable.kit import remembered
from wartable.rulesets.exalted2e.model.orders import Action, Aim, AnyOrder, Attack, Charge, Guard, Rally
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.combat.attacks import AIM_DICE, Working, by_unit
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.field import distance, point_from
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.tactics.characters import with_magic, with_sniping
from wartable.rulesets.exalted2e.tactics.regrouping import with_regrouping
from wartable.rulesets.exalted2e.tactics.weighing import (
    WEIGHED,
    WORTH_A_BLOW,
    WORTH_A_ROLL,
    WORTH_A_SHOT,
    Plan,
    first_missiles,
    prefers_to_shoot,
    worth,
)

_levels_with = remembered(Working.likely_levels)  # so many more dice


def _only_defends(state: Battlefield, unit: Unit, enemy: Unit) -> bool:
    """A character alone among troops only defends while under attack, or if even an aimed blow is hopeless."""
    if not unit.alone or enemy.alone or not state.had_troops[unit.side]:
        return False
    if unit.attacked:
        return True
    aim = 0 if unit.aim == enemy.name else AIM_DICE
    return _levels_with(by_unit(state, unit, enemy, ranged=False), aim) < WORTH_A_ROLL


def hand_to_hand(state: Battlefield, unit: Unit) -> AnyOrder:
    if len(unit.engaged) == 1:
        enemies = [state.units[unit.engaged[0]]]
    else:  # it does not turn its back on troops to chase a stray
        enemies = [state.units[name] for name in unit.engaged]
        enemies = [enemy for enemy in enemies if worth(state, enemy) >= 1] or enemies
    best, most = enemies[0], -1.0
    for enemy in enemies:
        if (value := by_unit(state, unit, enemy, ranged=False).levels * worth(state, enemy)) > most:
            best, most = enemy, value
    plan: Plan
    if most < WORTH_A_BLOW and _only_defends(state, unit, enemies[0]):
        plan = WORTH_A_BLOW, Guard(unit=unit.name)
    elif most < WORTH_A_BLOW and unit.aim not in unit.engaged:
        plan = WORTH_A_BLOW, Aim(unit=unit.name, target=enemies[0].name)
    else:
        plan = most, Attack(unit=unit.name, target=best.name)
    now = traits(state, unit)
    if unit.commander in now.attack_with_charms:
        plan = with_magic(state, unit, state.people[unit.commander], enemies, plan)
    return with_regrouping(state, unit, now, enemies[0], plan)[1] if now.magnitude else plan[1]


def approach(state: Battlefield, unit: Unit, target: Unit) -> AnyOrder:
    """On guard, which strikes first on contact; but at the charge when it is being shot at, or cannot catch up."""
    outmatched = unit.alone and not target.alone and by_unit(state, unit, target, ranged=False).levels < 1
    if outmatched and any(not friend.alone for friend in state.friends(unit)):
        return Guard(unit=unit.name)
    yards, walk = distance(unit, target), 3 * pace(state, unit)
    theirs = traits(state, target)
    hurried = unit.attacked or yards <= theirs.reach or target.engaged or (target.heading not in (None, unit.name))
    if yards > walk and (not walk or (hurried and (unit.alone or unit.endurance > 1 or not theirs.reach))):
        return Charge(unit=unit.name, toward=target.name)
    return Guard(unit=unit.name, toward=target.name)


def _best_target(state: Battlefield, unit: Unit, targets: list[Unit]) -> Unit:
    """Of those about as near as the nearest, the one that it can hurt most, and best one that a friend holds."""
    if len(targets) == 1:
        return targets[0]
    furthest = distance(unit, targets[0]) + 3 * pace(state, unit)
    near = [target for target in targets[:WEIGHED] if distance(unit, target) <= furthest]
    if len(near) == 1:
        return near[0]
    return max(near, key=lambda one: by_unit(state, unit, one, ranged=False).levels * (1.5 if one.engaged else 1))


def _keeping_range(state: Battlefield, unit: Unit, targets: list[Unit], order: AnyOrder, *, idle: bool) -> AnyOrder:
    """Archers give ground as they shoot, and walk into range only when nobody is coming for them."""
    now, mark = traits(state, unit), state.units[order.target] if isinstance(order, Attack) else targets[0]
    assert now.ranged and isinstance(order, Action)
    if not idle and targets[0].heading == unit.name and distance(unit, targets[0]) < now.reach:
        order.x, order.y = point_from(state, unit, targets[0], now.reach)
    elif distance(unit, mark) > now.ranged.range:
        if all(target.heading != unit.name for target in targets[:WEIGHED]):
            order.x, order.y = point_from(state, unit, mark, now.ranged.range * 0.9)
    elif idle:  # in range, and it can barely hurt them
        if unit.aim == mark.name:
            return Attack(unit=unit.name, target=mark.name, ranged=True)
        return Aim(unit=unit.name, target=mark.name)
    return order


def at_a_distance(state: Battlefield, unit: Unit, targets: list[Unit]) -> AnyOrder:
    now, nearest, commander = traits(state, unit), targets[0], state.people[unit.commander]
    plan: Plan = (WORTH_A_SHOT, Guard(unit=unit.name))
    idle = plan
    for target in targets[:WEIGHED] if now.ranged else ():
        if distance(unit, target) <= now.reach:
            value = by_unit(state, unit, target, ranged=True).levels + first_missiles(state, unit, target)
            if value > plan[0]:
                plan = value, Attack(unit=unit.name, target=target.name, ranged=True)
    if commander.card.bow:
        plan = with_sniping(state, unit, commander, nearest, plan)
    if commander.name in now.attack_with_charms:
        plan = with_magic(state, unit, commander, targets[:WEIGHED], plan)
    if now.magnitude:
        plan = with_regrouping(state, unit, now, nearest, plan)
    order = plan[1]
    assert isinstance(order, Action)
    if unit.hesitating:
        return order
    if now.ranged and prefers_to_shoot(now):
        return _keeping_range(state, unit, targets, order, idle=plan is idle)
    if plan is idle:
        return approach(state, unit, _best_target(state, unit, targets))
    if not isinstance(order, Rally) or distance(unit, nearest) > 4 * pace(state, unit):
        order.toward = _best_target(state, unit, targets).name
    return order
