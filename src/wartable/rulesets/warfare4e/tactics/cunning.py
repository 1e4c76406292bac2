"""The cunning order. It has `steady`'s duties, and its use of walls and transports, but fights better in the open."""

from wartable.core.story.aims import Aims, aims_of
from wartable.core.tactics import Tactic, Weights, cunning_weights
from wartable.rulesets.warfare4e.rules.action_types import why_not_afford
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.orders import AnyOrder, Attack, Charge, EndTurn, Move, UsePower
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.tactics.assault import Assault
from wartable.rulesets.warfare4e.tactics.attacks import usual_damage
from wartable.rulesets.warfare4e.tactics.garrisons import go_in
from wartable.rulesets.warfare4e.tactics.marching import enemies_to_chase, head_for, near_any, quarry_of
from wartable.rulesets.warfare4e.tactics.objectives import NO_DUTY, duty_of, reach_of
from wartable.rulesets.warfare4e.tactics.places import errand_of, post_of
from wartable.rulesets.warfare4e.tactics.stakes import DECISIVE, stake
from wartable.rulesets.warfare4e.tactics.steady import steady


def _is_plain_fighting(state: Battlefield, unit: Unit, order: AnyOrder) -> bool:
    if isinstance(order, UsePower):
        return state.power_named(unit, order.power).action == "standard"
    return isinstance(order, Move | Attack | Charge | EndTurn) and order.do != "escalade"


def _firepower(state: Battlefield, side: int) -> float:
    return sum(usual_damage(unit) for unit in state.fighting(side) if unit.card.artillery)


def _can_wait(state: Battlefield, unit: Unit, enemies: list[Unit], weights: Weights) -> bool:
    """Whether the enemy is still to come, and nothing is lost by letting it."""
    if state.clock > weights["patience"] or state.hold:
        return False
    coming = any(not enemy.card.artillery and not enemy.inside for enemy in enemies)
    return coming and _firepower(state, unit.side) >= _firepower(state, 1 - unit.side)


def _at_blows(state: Battlefield, side: int, enemies: list[Unit]) -> bool:
    return bool(state.fighting_in(near_any(state, enemies, 1), side))


def _edge_forward(state: Battlefield, unit: Unit, enemies: list[Unit]) -> AnyOrder:
    """It goes only as far as no enemy could strike it first."""
    struck_first = 0
    for enemy in enemies:
        struck_first |= reach_of(state, enemy)
    move = head_for(Mover(state, unit), near_any(state, enemies, 1), shun=struck_first, hurry=False)
    return move or EndTurn(unit.name)


def _for_objectives(state: Battlefield, unit: Unit, aims: Aims, weights: Weights) -> AnyOrder | None:
    """An attack that keeps to its duty, as `steady` sees that."""
    if errand_of(state, unit, aims) or stake(state, unit.side, unit) >= DECISIVE:
        return None
    enemies = enemies_to_chase(state, unit)
    if post := post_of(state, unit, aims):
        return Assault(state, unit, weights, post).best(enemies)
    if duty_of(state, unit, aims) == NO_DUTY:
        return Assault(state, unit, weights).best(enemies)
    quarry = [enemy for enemy in quarry_of(state, unit) if enemy.card.fights]
    return Assault(state, unit, weights).best(quarry) if quarry else None


def cunning(state: Battlefield, weights: Weights) -> AnyOrder:
    unit, usual = state.units[state.now.unit], steady(state)
    if why_not_afford(state, unit, "standard") or unit.inside or not unit.card.fights:
        return usual
    if not _is_plain_fighting(state, unit, usual):
        return usual
    enemies = enemies_to_chase(state, unit)
    if isinstance(usual, Move) and (unit.card.artillery or usual == go_in(state, unit, enemies)):
        return usual
    if aims := aims_of(state, unit.side):
        return _for_objectives(state, unit, aims, weights) or usual
    waiting = _can_wait(state, unit, enemies, weights)
    if order := Assault(state, unit, weights).best(enemies, waiting=waiting):
        return order
    if waiting and isinstance(usual, Move | Charge) and not _at_blows(state, unit.side, enemies):
        return _edge_forward(state, unit, enemies)
    return usual


CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(cunning, cunning_weights(__package__))
