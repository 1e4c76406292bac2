"""Whom the cunning opponent strikes, and where its troops go."""

from math import log

from wartable.core.tactics import Weights
from wartable.rulesets.exalted2e.rules.attacks import by_unit
from wartable.rulesets.exalted2e.rules.ground import distance, point_from
from wartable.rulesets.exalted2e.rules.movement import pace
from wartable.rulesets.exalted2e.rules.orders import Action, AnyOrder, Attack, Charge, Guard
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits
from wartable.rulesets.exalted2e.rules.wounds import levels_left
from wartable.rulesets.exalted2e.tactics.fighting import approach
from wartable.rulesets.exalted2e.tactics.weighing import first_missiles, prefers_to_shoot, targets_of, worth

LOOKED_AT = 5  # of the nearest enemies
A_SCRATCH = 0.05  # health levels, which keep a hopeless attack from counting for nothing at all


def _blow(state: Battlefield, unit: Unit, target: Unit, *, ranged: bool = False) -> float:
    return by_unit(state, unit, target, ranged=ranged).levels + A_SCRATCH


def best_mark(state: Battlefield, unit: Unit, attack: Attack, weights: Weights) -> Unit:
    """An enemy who does much harm, and can take little more, is put out of the battle first."""
    usual = state.units[attack.target]
    if attack.ranged:
        reach = traits(state, unit).reach
        marks = [enemy for enemy in targets_of(state, unit)[:LOOKED_AT] if distance(unit, enemy) <= reach]
    else:
        marks = [state.units[name] for name in unit.engaged if not state.units[name].alone]

    def value(enemy: Unit) -> float:
        levels = _blow(state, unit, enemy, ranged=attack.ranged) * worth(state, enemy)
        levels += first_missiles(state, unit, enemy) if attack.ranged else 0
        menace = _blow(state, enemy, unit, ranged=prefers_to_shoot(traits(state, enemy)))
        return log(levels) + weights["menace"] * log(menace) - weights["finishing"] * log(levels_left(state, enemy))

    return max(marks, key=value) if len(marks) > 1 and not usual.alone else usual


def _rate(state: Battlefield, unit: Unit, enemy: Unit) -> float:
    """The share of the enemy that one blow would destroy."""
    return _blow(state, unit, enemy) / levels_left(state, enemy)


def _prey(state: Battlefield, unit: Unit, targets: list[Unit], weights: Weights) -> Unit:
    sought = {friend.heading for friend in state.friends(unit)}
    yards_a_tick = max(1, pace(state, unit))

    def appeal(enemy: Unit) -> float:
        return (
            log(_rate(state, unit, enemy) * worth(state, enemy))
            - weights["caution"] * log(_rate(state, enemy, unit))
            - weights["nearness"] * distance(unit, enemy) / yards_a_tick
            + weights["ganging"] * (bool(enemy.engaged) or enemy.name in sought)
            + weights["archers"] * prefers_to_shoot(traits(state, enemy))
        )

    return max(targets[:LOOKED_AT], key=appeal)


def _strongest(state: Battlefield, unit: Unit) -> Unit:
    """Of those on its side who fight hand to hand."""
    fighters = [one for one in state.friends(unit) if not one.alone and not prefers_to_shoot(traits(state, one))]
    return max([unit, *fighters], key=lambda one: levels_left(state, one))


def advancing(state: Battlefield, unit: Unit, targets: list[Unit], order: AnyOrder, weights: Weights) -> AnyOrder:
    """Troops wait for an enemy who is coming, and do not go alone into a fight at bad odds."""
    prey, leader = _prey(state, unit, targets, weights), _strongest(state, unit)
    odds = _rate(state, unit, prey) / _rate(state, prey, unit)
    only_moves = isinstance(order, Guard | Charge)
    if only_moves:
        order = Guard(unit=unit.name)
    assert isinstance(order, Action)
    if not prey.engaged and odds < weights["daring"] and leader is not unit and not leader.engaged:
        order.toward = leader.name
    elif state.clock < weights["patience"] and not (unit.attacked or prey.engaged):
        order.toward = None
    elif only_moves:
        return approach(state, unit, prey)
    else:
        order.toward = prey.name
    return order


def standing_off(state: Battlefield, unit: Unit, targets: list[Unit], order: AnyOrder, weights: Weights) -> AnyOrder:
    """Archers give ground only to one who is about to catch them, and otherwise keep within their best range."""
    bow = traits(state, unit).ranged
    assert bow and isinstance(order, Action)
    for enemy in targets[:LOOKED_AT]:
        if enemy.heading == unit.name and distance(unit, enemy) <= weights["wariness"] * pace(state, enemy):
            order.x, order.y = point_from(state, unit, enemy, distance(unit, enemy) + bow.speed * pace(state, unit))
            return order
    mark = state.units[order.target] if isinstance(order, Attack) else targets[0]
    waits = state.clock < weights["patience"] and not unit.attacked
    in_place = waits or distance(unit, mark) <= bow.range or mark.heading == unit.name
    order.x, order.y = (None, None) if in_place else point_from(state, unit, mark, bow.range * 0.9)
    return order
