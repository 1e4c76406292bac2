"""The exact odds of one attack, found by walking the rule through every outcome of its rolls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.core.chance.dice import (
    MOST_DICE,
    Chances,
    Check,
    Dice,
    Modifiers,
    Pool,
    Total,
    added,
    edge,
    of_check,
    of_pool,
    of_total,
)
from wartable.core.chance.fate import Choice, Fate, Roller
from wartable.core.contract.ruleset import AnyRuleset, Blow
from wartable.core.state.state import Order, State


@dataclass(frozen=True)
class Odds:
    hit: float
    mean: float
    damage: dict[int, float]  # each amount, and its chance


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
        target: Roller | None = None,
    ) -> int:
        return self._branch(of_check(kind, added(bonus), added(against), edge(advantage, disadvantage)))

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        return self._branch(of_pool(kind.worth, min(added(dice), MOST_DICE))) + added(bonus)

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        return self._branch(of_total(dice.sides)) + dice.bonus + added(bonus)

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


class _BestLuck(_EveryWay):
    def _branch(self, chances: Chances) -> int:
        return max(outcome for outcome, chance in chances if chance)


def best_blow(ruleset: AnyRuleset, state: State, order: Order) -> Blow | None:
    """With every roll as high as it can be. None for an order that makes no attack."""
    return ruleset.attack_alone(state, order, _BestLuck())
