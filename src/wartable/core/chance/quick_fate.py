"""Fate for a forecast: every answer comes at once, from a seeded generator and the tactics."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Self

from wartable.core.chance.dice import MOST_DICE, Check, Dice, Modifiers, Pool, Total, edge, of_pool
from wartable.core.chance.fate import Choice, Fate, Roller


@lru_cache(1024)
def _pool_table(worth: tuple[int, ...], dice: int) -> tuple[list[int], list[float]]:
    """So that one draw rolls a whole pool, and two tactics stay on the same dice when their pools differ."""
    chances = of_pool(worth, min(dice, MOST_DICE))
    return [outcome for outcome, _ in chances], list(accumulate(chance for _, chance in chances[:-1]))


class QuickFate(Fate):
    # The sums are written out because a call to `added` is a tenth of a forecast's time.

    is_forecast = True
    on_check: Callable[[Check, Roller, int, int, int, int], None] | None
    """Is given the kind, the roller, the bonus, the number to reach, the edge and the outcome."""

    def __init__(self, generator: Random, decide: Callable[[Choice], int]) -> None:
        self.random = generator.random
        self.decide = decide
        self.on_check = None
        self.unattended = True

    @classmethod
    def seeded(cls, seed: int) -> Self:
        """For a ruleset that tries out a part of a battle. It takes every first option, and never ends the battle."""
        fate = cls(Random(seed), lambda _: 0)
        fate.judge = lambda: False
        return fate

    def check(
        self,
        kind: Check,
        who: Roller,
        bonus: Modifiers,
        against: Modifiers,
        advantage: Sequence[str] = (),
        disadvantage: Sequence[str] = (),
        target: Roller | None = None,
    ) -> int:
        draw = self.random()
        better = edge(advantage, disadvantage) if advantage or disadvantage else 0
        if better:
            draw = (max if better > 0 else min)(draw, self.random())
        total = face = int(draw * 20) + 1
        number = 0
        for _, amount in bonus:
            total += amount
        for _, amount in against:
            number += amount
        outcome = kind.judge(face, total, number)
        if self.on_check:
            self.on_check(kind, who, total - face, number, better, outcome)
        return outcome

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        count = successes = 0
        for _, amount in dice:
            count += amount
        for _, amount in bonus:
            successes += amount
        outcomes, thresholds = _pool_table(kind.worth, count)
        return successes + outcomes[bisect(thresholds, self.random())]

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        total = dice.bonus
        for side in dice.sides:
            total += int(self.random() * side) + 1
        for _, amount in bonus:
            total += amount
        return total

    def choose(self, choice: Choice) -> int:
        return self.decide(choice)
