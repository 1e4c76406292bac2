"""Playing to win the scenario: what a side's aims make of the unit whose turn it is."""

from typing import NamedTuple

from wartable.core.story.aims import Aims
from wartable.rulesets.warfare4e.grid import covers
from wartable.rulesets.warfare4e.rules.action_types import can_pay, why_not_act
from wartable.rulesets.warfare4e.rules.basic_attacks import granted_attacks
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.opportunity_attacks import would_react
from wartable.rulesets.warfare4e.rules.orders import AnyOrder
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.tactics.garrisons import is_weaker
from wartable.rulesets.warfare4e.tactics.marching import advance, fall_back, quarry_of
from wartable.rulesets.warfare4e.tactics.places import errand_of, make_for, post_of
from wartable.rulesets.warfare4e.tactics.stakes import DECISIVE, weight_among

NEAR_A_WARD = 3  # how far, in squares, its guards let an enemy come beyond that enemy's reach


class Duty(NamedTuple):
    """With neither of these, the unit fights as it would in a plain battle."""

    order: AnyOrder | None = None  # to give before anything else
    stays: bool = False  # it attacks whoever is in reach, and goes after nobody


NO_DUTY = Duty()


def reach_of(state: Battlefield, unit: Unit, beyond: int = 0) -> int:
    """Where it could attack on its next turn."""
    card = unit.card
    return state.within(unit, card.speed + (card.range if card.artillery else card.speed + 1) + beyond)


def _threats(state: Battlefield, unit: Unit, beyond: int = 0) -> list[Unit]:
    enemies = state.fighting(1 - unit.side)
    return [enemy for enemy in enemies if enemy.card.fights and reach_of(state, enemy, beyond) & state.within(unit, 0)]


def _has_better_to_do(state: Battlefield, unit: Unit) -> bool:
    """Whether moving would cost it an attack, or give the enemy one."""
    last_action = not can_pay(state, "move", "standard") or unit.has("dazed")
    return bool(would_react(state, unit) or (last_action and granted_attacks(state, unit)))


def _may_march(state: Battlefield, unit: Unit) -> bool:
    return not why_not_act(state, unit, "march") and not _has_better_to_do(state, unit)


def _run(state: Battlefield, unit: Unit, area: int) -> Duty:
    if covers(area, unit.at):
        return Duty(stays=True)
    return Duty(make_for(state, unit, area), stays=bool(unit.inside))


def _take_post(state: Battlefield, unit: Unit, area: int) -> Duty:
    if covers(area, unit.at):
        return Duty(stays=True)
    if intruders := state.fighting_in(area, 1 - unit.side):
        return _go_after(state, unit, [enemy for enemy in intruders if enemy.card.kind != "fortification"])
    engaged = _has_better_to_do(state, unit) and state.fighting_in(area, unit.side)
    return Duty() if engaged else Duty(make_for(state, unit, area))


def _go_after(state: Battlefield, unit: Unit, enemies: list[Unit]) -> Duty:
    """It passes other targets by, unless it is already at blows with them."""
    in_reach = any(target in enemies for _, target in granted_attacks(state, unit))
    if not enemies or in_reach or would_react(state, unit) or why_not_act(state, unit, "march"):
        return Duty()
    order = advance(Mover(state, unit), enemies)
    if order and order.do != "charge" and _has_better_to_do(state, unit):
        return Duty()
    return Duty(order)


def _keep_away(state: Battlefield, unit: Unit) -> Duty:
    """It shoots first, if it can."""
    threats = _threats(state, unit)
    shoots = granted_attacks(state, unit) and "standard" in state.now.actions
    if threats and not shoots and _may_march(state, unit):
        return Duty(fall_back(Mover(state, unit), threats), stays=True)
    return Duty(stays=True)


def _guard(state: Battlefield, unit: Unit, aims: Aims, wards: list[Unit]) -> Duty:
    """Those who come near what must not be lost are met first. With time on its side, it waits for the rest."""
    if raiders := [enemy for ward in wards for enemy in _threats(state, ward, NEAR_A_WARD)]:
        return _go_after(state, unit, raiders)
    if not aims.stalls:
        return Duty()
    if not wards and is_weaker(state, unit.side):
        return _keep_away(state, unit)
    return Duty(stays=not _threats(state, unit))


def duty_of(state: Battlefield, unit: Unit, aims: Aims) -> Duty:
    if area := errand_of(state, unit, aims):
        return _run(state, unit, area)
    allies = state.fighting(unit.side)
    wards = [ally for ally in allies if weight_among(aims.wards, ally) >= DECISIVE]
    has_guards = any(ally.card.fights and ally not in wards for ally in allies)
    if unit in wards and (has_guards or aims.stalls or not unit.card.fights):
        return _keep_away(state, unit)
    if not unit.card.fights:
        return Duty()
    if state.place_of(unit) in wards and unit.inside:
        return Duty(stays=True)
    if area := post_of(state, unit, aims):
        return _take_post(state, unit, area)
    if quarry := quarry_of(state, unit):
        return _go_after(state, unit, quarry)
    return _guard(state, unit, aims, wards)
