"""The draw in which neither side can hurt the other any more."""

from wartable.core.dice import added
from wartable.rulesets.foray5e.army import uses_left
from wartable.rulesets.foray5e.attack import hurls_rocks, power_of
from wartable.rulesets.foray5e.declarations import party
from wartable.rulesets.foray5e.foray import left_leaderless
from wartable.rulesets.foray5e.modifiers import ignores, leader_bonus
from wartable.rulesets.foray5e.state import Battle, Unit
from wartable.rulesets.foray5e.targets import in_reach


def _standing(unit: Unit, stat: str) -> int:
    return added(
        [(each.label, each.amount) for each in unit.modifiers if each.stat == stat and not ignores(unit, each)]
    )


def _can_hurt(state: Battle, side: int) -> bool:
    enemies = state.army(1 - side)
    # A natural 20 always hits, so only Power can be hopeless, even with the best leader's help.
    best = 20 + max([leader_bonus(hero) for hero in state.heroes.values() if hero.side == side], default=0)
    for unit in state.army(side):
        for custom in [None, *(order for order in unit.card.orders if order.attacks and uses_left(unit, order) != 0)]:
            power = best + power_of(unit, custom) + _standing(unit, "Power")
            for target in [*in_reach(unit, enemies, custom), *(state.units[name] for name in unit.engaged)]:
                if hurls_rocks(unit, custom) or power >= target.card.toughness + _standing(target, "Toughness"):
                    return True
    return bool(party(state, side)) and any(
        not enemy.forayed and enemy.card.type != "Fortification" and left_leaderless(state, enemy) < enemy.remaining
        for enemy in enemies
    )


def is_stalemate(state: Battle) -> bool:
    if state.foray or _can_hurt(state, 0) or _can_hurt(state, 1):
        return False
    return not any(unit.remaining and unit.arrives is not None for unit in state.units.values())
