"""Makes a side's decisions by a tactic, with its blunders."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

from wartable.core.fate import Choice
from wartable.core.ruleset import AnyRuleset, Ruleset
from wartable.core.state import Order, State
from wartable.core.tactics import AnyTactic, Tactic


class Player:
    def __init__(self, ruleset: AnyRuleset, tactic: str | AnyTactic, slips: Random) -> None:
        """Blunders come from `slips` and not from the dice, so that two tactics can be compared on the same dice."""
        self.ruleset: Ruleset[Any, Any, State, Order] = ruleset
        self.tactic: Tactic[State, Order] = ruleset.tactics[tactic] if isinstance(tactic, str) else tactic
        self.slips = slips

    def _blunders(self) -> bool:
        return self.slips.random() < self.tactic.blunders

    @property
    def quickest_order(self) -> Callable[[State], Order]:
        """The same as `order`, but for steady it is the ruleset's own function, which saves a forecast two calls."""
        return self.ruleset.steady if self.tactic is self.ruleset.tactics["steady"] else self.order

    def order(self, state: State) -> Order:
        tactic = self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.choice(self.ruleset.orders(state))
        return tactic.order(state, tactic.weights)

    def order_among(self, state: State, names: Collection[str]) -> Order:
        """For one of these units or characters, of whom at least one can act."""
        ruleset, tactic = self.ruleset, self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.choice([each for each in ruleset.orders(state) if ruleset.actor_of(state, each) in names])
        if tactic.among:
            return tactic.among(state, names, tactic.weights)
        order = tactic.order(state, tactic.weights)
        return order if ruleset.actor_of(state, order) in names else ruleset.steady_among(state, names)

    def answer(self, state: State, choice: Choice) -> int:
        tactic = self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.randrange(len(choice.options))
        return tactic.answer(state, choice, tactic.weights) if tactic.answer else self.ruleset.answer(state, choice)
