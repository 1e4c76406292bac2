"""The exact odds of one attack, found by walking the rule through every outcome of its rolls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from icepool import Die, d

from wartable.core.dice import MOST_DICE, Check, Dice, Modifiers, Pool, Total, added, edge
from wartable.core.fate import Choice, Fate, Roller
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import Order, State

Chances = Sequence[tuple[int, float]]


@dataclass(frozen=True)
class Odds:
    hit: float
    mean: float
    damage: dict[int, float]  # each amount, and its chance


def _chances(die: Die[int]) -> Chances:
    return [(int(outcome), quantity / die.denominator()) for outcome, quantity in die.items()]


@lru_cache(4096)
def _check(kind: Check, bonus: int, number: int, better: int) -> Chances:
    face = d(20).highest(2) if better > 0 else d(20).lowest(2) if better < 0 else d(20)
    return _chances(face.map(lambda shown: kind.judge(shown, shown + bonus, number)))


@lru_cache(1024)
def _pool(worth: tuple[int, ...], dice: int) -> Chances:
    return _chances(dice @ Die(worth))


@lru_cache(1024)
def _sum(sides: tuple[int, ...]) -> Chances:
    return _chances(sum((sides.count(side) @ d(side) for side in set(sides)), Die([0])))


class _EveryWay(Fate):
    """Answers along one path through the rolls, and then moves to the next path, like an odometer."""

    def __init__(self) -> None:
        self.path: list[tuple[Chances, int]] = []
        self.depth = 0
        self.chance = 1.0

    def _branch(self, chances: Chances) -> int:
        if self.depth == len(self.path):
            self.path.append((chances, 0))
        outcome, chance = chances[self.path[self.depth][1]]
        self.depth += 1
        self.chance *= chance
        return outcome

    def next_path(self) -> bool:
        self.depth, self.chance = 0, 1.0
        while self.path:
            chances, taken = self.path.pop()
            if taken + 1 < len(chances):
                self.path.append((chances, taken + 1))
                return True
        return False

    def check(
        self,
        kind: Check,
        who: Roller,
        bonus: Modifiers,
        against: Modifiers,
        advantage: Sequence[str] = (),
        disadvantage: Sequence[str] = (),
    ) -> int:
        return self._branch(_check(kind, added(bonus), added(against), edge(advantage, disadvantage)))

    def pool(self, kind: Pool, who: Roller, dice: Modifiers, bonus: Modifiers = (), against: Modifiers = ()) -> int:
        return self._branch(_pool(kind.worth, max(0, min(added(dice), MOST_DICE)))) + added(bonus)

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = ()) -> int:
        return self._branch(_sum(dice.sides)) + dice.bonus + added(bonus)

    def choose(self, choice: Choice) -> int:
        return len(choice.options) - 1  # the odds are those of the attack alone, with every offer declined


def odds_of(ruleset: AnyRuleset, state: State, order: Order) -> Odds | None:
    """None for an order that makes no attack."""
    fate = _EveryWay()
    hit = 0.0
    damage: dict[int, float] = defaultdict(float)
    while True:
        if (blow := ruleset.attack_alone(state, order, fate)) is None:
            return None
        hit += fate.chance * blow.hit
        damage[blow.damage] += fate.chance
        if not fate.next_path():
            break
    mean = sum(amount * chance for amount, chance in damage.items())
    return Odds(round(hit, 12), round(mean, 12), dict(sorted(damage.items())))
