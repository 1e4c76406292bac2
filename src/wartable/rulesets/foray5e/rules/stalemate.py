"""The draw in which neither side can hurt the other any more."""

from itertools import chain

from wartable.core.dice import added
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.army import uses_left
from wartable.rulesets.foray5e.rules.attack import hurls_rocks, power_of
from wartable.rulesets.foray5e.rules.declarations import party
from wartable.rulesets.foray5e.rules.foray import left_leaderless
from wartable.rulesets.foray5e.rules.modifiers import ignores, leader_bonus
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import in_reach


def _standing(unit: Unit, stat: str) -> int:
    if not unit.modifiers:
        return 0
    return added(
        [(each.label, each.amount) for each in unit.modifiers if each.stat == stat and not ignores(unit, each)]
    )


def _can_harm(state: Battlefield, unit: Unit, custom: CustomOrder | None, best_leader: int) -> bool:
    """A natural 20 always hits, so only Power can be hopeless."""
    power = 20 + power_of(unit, custom) + best_leader + _standing(unit, "Power")
    for target in chain(in_reach(state, unit, custom), map(state.unit, unit.engaged)):
        if power >= target.card.toughness + _standing(target, "Toughness") or hurls_rocks(unit, custom):
            return True
    return False


def _can_hurt(state: Battlefield, side: int) -> bool:
    best_leader = 0
    for hero in state.heroes.values():
        best_leader = max(best_leader, leader_bonus(hero) if hero.side == side else 0)
    for unit in state.troops(side):
        if _can_harm(state, unit, None, best_leader):
            return True
        for custom in unit.card.orders:
            if custom.attacks and uses_left(unit, custom) != 0 and _can_harm(state, unit, custom, best_leader):
                return True
    return bool(party(state, side)) and any(
        not enemy.forayed and left_leaderless(state, enemy) < enemy.remaining for enemy in state.troops(1 - side)
    )


def is_stalemate(state: Battlefield) -> bool:
    if state.foray or _can_hurt(state, 0) or _can_hurt(state, 1):
        return False
    return not any(unit.remaining and unit.arrives is not None for unit in state.units.values())
