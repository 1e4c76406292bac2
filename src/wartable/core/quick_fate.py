"""Fate for a forecast: every answer comes at once, from a seeded generator and the tactics."""

from collections.abc import Callable, Sequence
from random import Random

from wartable.core.dice import MOST_DICE, Check, Dice, Modifiers, Pool, Total, edge
from wartable.core.fate import Choice, Fate, Roller


class QuickFate(Fate):
    # The sums are written out because a call to `added` is a tenth of a forecast's time.

    def __init__(self, generator: Random, decide: Callable[[Choice], int]) -> None:
        self.random = generator.random
        self.decide = decide

    def check(
        self,
        kind: Check,
        who: Roller,
        bonus: Modifiers,
        against: Modifiers,
        advantage: Sequence[str] = (),
        disadvantage: Sequence[str] = (),
    ) -> int:
        draw = self.random()
        if (advantage or disadvantage) and (better := edge(advantage, disadvantage)):
            draw = (max if better > 0 else min)(draw, self.random())
        total = face = int(draw * 20) + 1
        number = 0
        for _, amount in bonus:
            total += amount
        for _, amount in against:
            number += amount
        return kind.judge(face, total, number)

    def pool(self, kind: Pool, who: Roller, dice: Modifiers, bonus: Modifiers = (), against: Modifiers = ()) -> int:
        count = successes = 0
        for _, amount in dice:
            count += amount
        for _, amount in bonus:
            successes += amount
        worth, sides, random = kind.worth, len(kind.worth), self.random
        for _ in range(min(count, MOST_DICE)):
            successes += worth[int(random() * sides)]
        return successes

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = ()) -> int:
        total = dice.bonus
        for side in dice.sides:
            total += int(self.random() * side) + 1
        for _, amount in bonus:
            total += amount
        return total

    def choose(self, choice: Choice) -> int:
        return self.decide(choice)
