"""A better opponent. Its heroes do as steady's do, and its army picks better targets, in a better order."""

from collections.abc import Collection
from dataclasses import replace

from wartable.core.story.aims import aims_of
from wartable.core.tactics import Tactic, Weights, cunning_weights
from wartable.rulesets.foray5e.rules.exhaustion import is_fresh
from wartable.rulesets.foray5e.rules.orders import AnyOrder, Hold
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.tactics.likely_harm import Outlook
from wartable.rulesets.foray5e.tactics.steady import steady
from wartable.rulesets.foray5e.tactics.unit_tactics import best_order, steady_outlook
from wartable.rulesets.foray5e.tactics.worth import bloodshed, can_reach, ruin, worths

_NEARLY_GONE = 2  # on its die


def _wins_by_losses(state: Battlefield, side: int) -> bool:
    """Whether an objective of its own gives it the battle once the enemy has lost so many."""
    for objective in state.story.plot.objectives if state.story else ():
        losses, is_its_own = objective.when.losses, objective.side == state.sides[side]
        if losses and losses.side != objective.side and is_its_own and not objective.optional:
            return True
    return False


def _urgency(state: Battlefield, side: int, weights: Weights) -> dict[str, float]:
    """Each enemy's worth, as things stand at this order."""
    if side not in state.lines.worths:
        state.lines.worths[side] = worths(state, side, weights)
    urgency = dict(state.lines.worths[side])
    for enemy in state.troops(1 - side):
        if enemy.remaining <= _NEARLY_GONE and enemy.ordered_in != state.clock:
            urgency[enemy.name] *= 1 + weights["unspent"] / enemy.remaining
        if enemy.engaged:
            urgency[enemy.name] *= weights["bogged down" if enemy.charged else "freeing"]
    return urgency


def _outlook(state: Battlefield, side: int, weights: Weights) -> Outlook:
    """It goes straight for what the story wants, and gives less thought to guarding than steady does."""
    usual, aims = steady_outlook(state, side), aims_of(state, side)
    if not usual.bounties and _wins_by_losses(state, side):
        return Outlook(bloodshed, {}, {})
    urgency = _urgency(state, side, weights)
    for name, times in usual.urgency.items():
        is_quarry = aims is not None and name in aims.targets
        urgency[name] = urgency.get(name, 1.0) * times * (weights["quarry"] if is_quarry else 1.0)
    return Outlook(ruin, usual.bounties, urgency)


def _for_a_charge(state: Battlefield, side: int, outlook: Outlook, weights: Weights) -> Outlook:
    """Whoever is charged is engaged: it cannot charge, and it can strike back."""
    urgency = dict(outlook.urgency)
    for enemy in state.troops(1 - side):
        if enemy.card.type == "Cavalry" and not enemy.engaged:
            urgency[enemy.name] = urgency.get(enemy.name, 1.0) * weights["pinning"]
        elif not can_reach(enemy.card, "Cavalry"):
            urgency[enemy.name] = urgency.get(enemy.name, 1.0) * weights["exposure"]
    return replace(outlook, urgency=urgency)


def _haste(state: Battlefield, unit: Unit, weights: Weights) -> float:
    """What is lost if it is destroyed or engaged before it acts. Engaged cavalry waits, as its allies may free it."""
    at_risk = unit.card.threat * (1 + weights["frailty"] / unit.remaining)
    if unit.card.type == "Cavalry":
        return at_risk * weights["waiting" if unit.engaged else "charging"]
    return at_risk


def _army_order(state: Battlefield, side: int, troops: list[Unit], weights: Weights) -> AnyOrder:
    outlook = _outlook(state, side, weights)
    fresh = [unit for unit in troops if is_fresh(state, unit)]
    for unit in sorted(fresh, key=lambda unit: -_haste(state, unit, weights)):
        may_charge = unit.card.type == "Cavalry" and not unit.engaged
        _, order = best_order(state, unit, _for_a_charge(state, side, outlook, weights) if may_charge else outlook)
        if order:
            return order
    return Hold()


def cunning(state: Battlefield, weights: Weights) -> AnyOrder:
    if state.phase != "orders" or state.turn is None:
        return steady(state)
    return _army_order(state, state.turn, state.troops(state.turn), weights)


def cunning_among(state: Battlefield, names: Collection[str], weights: Weights) -> AnyOrder:
    if state.phase != "orders" or state.turn is None:
        return steady(state)
    return _army_order(state, state.turn, [unit for unit in state.troops(state.turn) if unit.name in names], weights)


CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(cunning, cunning_weights(__package__), among=cunning_among)
