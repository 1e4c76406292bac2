"""The cunning opponent."""

from math import log

from wartable.kit import Choice, Tactic, Weights, aims_of, cunning_weights
from wartable.rulesets.exalted2e.model.orders import Action, AnyOrder, Attack, Charge, Guard, Split, Use
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.combat.attacks import by_unit
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.field import distance, point_from
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of
from wartable.rulesets.exalted2e.rules.units.relays import RELAYS_FROM
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.rules.units.wounds import levels_left
from wartable.rulesets.exalted2e.tactics.fighting import approach
from wartable.rulesets.exalted2e.tactics.motes import Prices
from wartable.rulesets.exalted2e.tactics.objectives import has_ground_to_take
from wartable.rulesets.exalted2e.tactics.steady import answer, steady
from wartable.rulesets.exalted2e.tactics.weighing import (
    first_missiles,
    is_ward,
    prefers_to_shoot,
    stake_in,
    targets_of,
    worth,
)

# Whom the cunning opponent strikes, and where its troops go.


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


# The cunning opponent starts from the steady order, and chooses better whom to fight, where, and in what units.


def _splitting(state: Battlefield, unit: Unit, weights: Weights) -> Split | None:
    """A hero leads away the members that the unit can spare without losing a dot, but too few to need relays."""
    now = traits(state, unit)
    heroes = [hero for hero in state.specials(unit, "hero") if not is_ward(state, hero)]
    if not heroes or unit.engaged or prefers_to_shoot(now):
        return None
    hero = max(heroes, key=lambda one: one.card.war)
    spare = unit.members - band(now.magnitude, state.numbers)[0]
    members = min(spare, band(RELAYS_FROM - 1, state.numbers)[1])
    rating, own = now.close_rating, unit.troops.close
    lent = max(0, rating.counts - (own.rating if own else 0)) if rating and rating.lender == hero.name else 0
    if members < 2 or magnitude_of(members, state.numbers) - weights["lending"] * lent < weights["splitting"]:
        return None
    order = Split(unit=unit.name, character=hero.name, members=members)
    return None if why_not(state, order) else order


def _has_a_part_in_the_story(state: Battlefield, unit: Unit) -> bool:
    aims = aims_of(state, unit.side)
    return aims is not None and (has_ground_to_take(aims) or aims.stalls or stake_in(unit, aims.wards) > 0)


def cunning(state: Battlefield, weights: Weights) -> AnyOrder:
    order, turn = steady(state), state.acting
    if state.duel or turn is None or turn.acted or not isinstance(order, Action) or isinstance(order, Use):
        return order
    unit = state.units[turn.unit]
    if isinstance(order, Attack):
        order.target = best_mark(state, unit, order, weights).name
    if unit.alone or unit.engaged or unit.hesitating or _has_a_part_in_the_story(state, unit):
        return order
    if not (targets := targets_of(state, unit)):
        return order
    if prefers_to_shoot(traits(state, unit)):
        return standing_off(state, unit, targets, order, weights)
    return _splitting(state, unit, weights) or advancing(state, unit, targets, order, weights)


def _answer(state: Battlefield, choice: Choice, weights: Weights) -> int:
    return answer(state, choice, Prices(weights["defence_a_mote"], weights["gain_a_mote"]))


CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(cunning, cunning_weights(__package__), answer=_answer)
