"""Fights a battle to its end by itself, with each side's tactics."""

from collections.abc import Sequence
from random import Random

from wartable.core.fate import Choice
from wartable.core.quick_fate import QuickFate
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import Order, Outcome, State

# How often each one takes any legal order at all, in place of the steady one.
TACTICS = {"steady": 0.0, "careless": 0.15, "random": 1.0}
MOST_ORDERS = 200_000


class Fight:
    """One battle, fought in place on the state that it is given."""

    def __init__(self, ruleset: AnyRuleset, state: State, seed: str, tactics: tuple[str, str]) -> None:
        self.ruleset = ruleset
        self.state = state
        self.blunders: dict[int | None, float] = {0: TACTICS[tactics[0]], 1: TACTICS[tactics[1]], None: 0.0}
        # Whims have their own generator, so that two tactics can be compared on the same dice.
        self.whim = Random(f"{seed}/whim")
        self.fate = QuickFate(Random(seed), self._answer)

    def _answer(self, choice: Choice) -> int:
        if (blunders := self.blunders[choice.side]) and self.whim.random() < blunders:
            return self.whim.randrange(len(choice.options))
        return self.ruleset.answer(self.state, choice)

    def give(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if self.state.outcome is None:
                self.ruleset.apply(self.state, order, self.fate)

    def to_the_end(self) -> int:
        """Gives the number of orders that it took. A battle that will not end is a draw."""
        state, fate, blunders, whim = self.state, self.fate, self.blunders, self.whim
        steady, apply = self.ruleset.steady, self.ruleset.apply
        if not state.begun and state.outcome is None:
            state.begun = True
            self.ruleset.begin(state, fate)
        for given in range(MOST_ORDERS):
            if state.outcome is not None:
                return given
            chance = blunders[state.turn]
            blunder = chance and whim.random() < chance
            apply(state, whim.choice(self.ruleset.orders(state)) if blunder else steady(state), fate)
        state.outcome = state.outcome or Outcome(None, "The battle would not end.")
        return MOST_ORDERS
