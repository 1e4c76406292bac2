"""The cunning opponent."""

from collections.abc import Collection
from dataclasses import replace

from wartable.kit import Tactic, Weights, aims_of, cunning_weights
from wartable.rulesets.foray5e.model.cards import Card, chance, landing
from wartable.rulesets.foray5e.model.orders import AnyOrder, Hold
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.targets import can_reach
from wartable.rulesets.foray5e.rules.unit_orders import is_fresh
from wartable.rulesets.foray5e.tactics.likely_harm import Gains, Outlook, likely_harm, stake
from wartable.rulesets.foray5e.tactics.steady import best_order, steady, steady_outlook

# What `cunning` makes of an enemy unit: the harm that it can do to this very army, and the work of destroying it.


_IN_THE_WAY_OF_VICTORY = {"Infantry": "decisive", "Levies": "screen"}  # where it goes with the infantry: their weights


def _steadfast(card: Card, dc: int) -> float:
    return 1.0 if card.rules.always("pass Morale") else chance(dc - card.morale)


def ruin(state: Battlefield, clash: Clash) -> Gains:
    """The target's stake over the attacks that it would take to destroy it, counting its Morale and its rally."""
    card = clash.target.card
    successes, each = likely_harm(state, clash)
    holds, rallies = _steadfast(card, state.options.morale_dc), _steadfast(card, state.options.rally_dc)
    if card.type == "Fortification":
        rallies = 0.0
    casualties = max(1, round(each))
    needed = [0.0]  # successes, by what its die shows
    for left in range(1, card.size + 1):
        wavers = 1 - holds if left <= card.diminished_at else 0.0
        if_it_holds, if_it_wavers = needed[max(0, left - casualties)], needed[max(0, left - casualties - 1)]
        needed.append(1 + (1 - wavers) * if_it_holds + wavers * if_it_wavers)
    pace = stake(state, clash.target) * successes
    return [[0.0, *(pace / (blows + rally) for blows in needed[1:])] for rally in (rallies, 0.0)]


def bloodshed(state: Battlefield, clash: Clash) -> Gains:
    """The casualties to expect, whoever suffers them."""
    card = clash.target.card
    successes, each = likely_harm(state, clash)
    wavers = 1 - _steadfast(card, state.options.morale_dc)
    gains = []
    for left in range(card.size + 1):
        casualties = each + wavers if left <= card.diminished_at else each
        gains.append(successes * min(casualties, left))
    return [gains, gains]


def _danger(card: Card, victim: Card) -> float:
    if not can_reach(card, victim.type):
        return 0.0
    return landing(card.attack, card.power, victim.defense, victim.toughness) / landing(card.attack, card.power)


def worths(state: Battlefield, side: int, weights: Weights) -> dict[str, float]:
    """What each enemy's stake is multiplied by. One counts for more where few others can hurt what it can."""
    enemies = state.troops(1 - side)
    menace = [0.001] * len(enemies)  # even a harmless enemy has to be beaten
    for unit in state.troops(side):
        dangers = [_danger(enemy.card, unit.card) for enemy in enemies]
        in_all = sum(danger * enemy.card.threat for danger, enemy in zip(dangers, enemies, strict=True))
        if in_all:
            at_risk = unit.card.threat / in_all ** weights["scarcity"]
            menace = [so_far + danger * at_risk for so_far, danger in zip(menace, dangers, strict=True)]
    mean = sum(menace) / (len(menace) or 1)
    worth = {}
    for enemy, its_menace in zip(enemies, menace, strict=True):
        worth[enemy.name] = weights.get(enemy.card.type, 1.0) * its_menace / mean
        if state.options.victory == "infantry" and enemy.card.type in _IN_THE_WAY_OF_VICTORY:
            worth[enemy.name] += weights[_IN_THE_WAY_OF_VICTORY[enemy.card.type]] / enemy.card.threat
    return worth


# A better opponent. Its heroes do as steady's do, and its army picks better targets, in a better order.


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
    kept, key = state.lines.kept, ("worths", side)
    if key not in kept:
        kept[key] = worths(state, side, weights)
    urgency = dict(kept[key])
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


# It beats steady only with some armies, and so the pages do not offer it.
CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(
    cunning, cunning_weights(__package__), among=cunning_among, on_the_pages=False
)
