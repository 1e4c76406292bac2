"""What `cunning` makes of an enemy unit: the harm that it can do to this very army, and the work of destroying it."""

from wartable.core.tactics import Weights
from wartable.rulesets.foray5e.rules.cards import Card
from wartable.rulesets.foray5e.rules.state import Battlefield
from wartable.rulesets.foray5e.rules.targets import REACH
from wartable.rulesets.foray5e.rules.trait_rules import Clash
from wartable.rulesets.foray5e.tactics.likely_harm import Gains, likely_harm, stake
from wartable.rulesets.foray5e.threat import chance, landing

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


def can_reach(card: Card, target_type: str) -> bool:
    """Now, or once the screens are gone."""
    return target_type in REACH[card.type] or target_type in card.rules.reaches


def _danger(card: Card, victim: Card) -> float:
    if not can_reach(card, victim.type):
        return 0.0
    return landing(card.attack, card.power, victim.defense, victim.toughness) / landing(card.attack, card.power)


def worths(state: Battlefield, side: int, weights: Weights) -> dict[str, float]:
    """What each enemy's stake is multiplied by. The only one that can hurt some unit of ours is worth the more."""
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
