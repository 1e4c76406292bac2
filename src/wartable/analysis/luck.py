"""Notes how lucky each side was in a battle: how far each kind of roll fell from its known mean."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from wartable.core.chances import of_check, of_pool
from wartable.core.dice import MOST_DICE, Check, Dice, Modifiers, Pool, Total, added
from wartable.core.fate import Choice, Roller
from wartable.core.quick_fate import QuickFate
from wartable.core.standing import Standing, strengths_of

Luck = dict[tuple[str, int], float]  # by the kind of roll and the side. Each sum has a mean of 0.


class Spell(NamedTuple):
    """A round or two of one battle."""

    lead: float  # of the first side as it began: 1 if only that side had strength left, and -1 if only the other
    luck: Luck


def lead_of(strengths: Sequence[int]) -> float:
    first, second = strengths
    return (first - second) / (first + second or 1)


def final_lead(before: Sequence[Standing], after: Sequence[Standing]) -> float:
    """The share of its strength that the first side has kept, less the share that the other has."""
    first, second = (left / (had or 1) for had, left in zip(strengths_of(before), strengths_of(after), strict=True))
    return first - second


@lru_cache(8192)
def _mean_of_check(judge: Callable[[int, int, int], int], bonus: int, number: int, better: int) -> float:
    return sum(outcome * chance for outcome, chance in of_check(Check("", judge=judge), bonus, number, better))


@lru_cache(8192)
def _means_of_pool(worth: tuple[int, ...], dice: int, needed: int) -> tuple[float, float, float]:
    """The chance of so many successes, and the mean successes when it fails and when it passes."""
    chances, sums = [0.0, 0.0], [0.0, 0.0]
    for successes, chance in of_pool(worth, min(dice, MOST_DICE)):
        chances[successes >= needed] += chance
        sums[successes >= needed] += successes * chance
    return chances[1], sums[0] / (chances[0] or 1), sums[1] / (chances[1] or 1)


class LuckFate(QuickFate):
    """Rolls just as a QuickFate does."""

    def __init__(self, generator: Random, decide: Callable[[Choice], int]) -> None:
        super().__init__(generator, decide)
        self.on_check = self._note_check
        self.spells: list[Spell] = []
        self.luck: Luck = defaultdict(float)

    def begin_spell(self, lead: float) -> None:
        self.luck = defaultdict(float)
        self.spells.append(Spell(lead, self.luck))

    def _note_check(self, kind: Check, who: Roller, bonus: int, number: int, better: int, outcome: int) -> None:
        self.luck[kind.name, who.side] += outcome - _mean_of_check(kind.judge, bonus, number, better)

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        """Passing is one piece of luck, and the margin another."""
        successes = QuickFate.pool(self, kind, who, dice)
        extra = added(bonus) if bonus else 0
        needed = added(against) + kind.must_beat - extra if against else 0
        chance, when_failing, when_passing = _means_of_pool(kind.worth, added(dice), needed)
        passes = successes >= needed
        self.luck[kind.name, who.side] += successes - (when_passing if passes else when_failing)
        if against:
            self.luck[f"{kind.name} passes", who.side] += passes - chance
        return successes + extra

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        rolled = QuickFate.total(self, kind, who, dice)
        self.luck[kind.name, who.side] += rolled - dice.average
        return rolled + added(bonus) if bonus else rolled
