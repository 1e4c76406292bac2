"""Fights a battle to its end by itself, with each side's tactics."""

from collections.abc import Sequence
from random import Random
from typing import Any

from wartable.analysis.luck import LuckFate, lead_of
from wartable.analysis.workers import stop_if_halted
from wartable.core.commands import Begin
from wartable.core.engine import Engine
from wartable.core.fate import Choice
from wartable.core.player import Player
from wartable.core.quick_fate import QuickFate
from wartable.core.ruleset import AnyRuleset, Ruleset
from wartable.core.state import Order, Outcome, State
from wartable.core.tactics import AnyTactic

MOST_ORDERS = 200_000
ROUNDS_A_SPELL = 2  # looking at the lead more often costs more than it tells


class Fight:
    """One battle, fought in place on the state that it is given."""

    def __init__(self, ruleset: AnyRuleset, state: State, seed: str, tactics: Sequence[str | AnyTactic]) -> None:
        self.ruleset: Ruleset[Any, Any, State, Order] = ruleset
        self.state = state
        slips = Random(f"{seed}/whim")
        playing = {0: tactics[0], 1: tactics[1], None: "steady"}  # None is the GM
        self.players = {side: Player(ruleset, tactic, slips) for side, tactic in playing.items()}
        self._order_of = {side: player.quickest_order for side, player in self.players.items()}
        self.choices = 0  # those that a person would have been asked
        self.engine = Engine(ruleset, state, self._fate(Random(seed)))

    def _fate(self, generator: Random) -> QuickFate:
        return QuickFate(generator, self._answer)

    def _answer(self, choice: Choice) -> int:
        self.choices += len(choice.options) > 1
        return self.players[choice.side].answer(self.state, choice)

    def next_order(self) -> Order:
        return self._order_of[self.state.turn](self.state)

    def give(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if self.state.outcome is None:
                self.engine.step(order)

    def to_the_end(self) -> int:
        """Gives the number of orders that it took. A battle that will not end is a draw."""
        state, step, next_order = self.state, self.engine.step, self.next_order
        if not state.begun:
            self.give([Begin()])
        for given in range(MOST_ORDERS):
            if state.outcome is not None:
                return given
            stop_if_halted()
            step(next_order())
        state.outcome = state.outcome or Outcome(None, "The battle would not end.")
        return MOST_ORDERS


class LuckFight(Fight):
    """The same battle, with each side's luck noted as it goes."""

    def _fate(self, generator: Random) -> LuckFate:
        self.fate = LuckFate(generator, self._answer)
        self._begin_spell()
        return self.fate

    def _begin_spell(self) -> None:
        self.fate.begin_spell(lead_of(self.ruleset.strengths(self.state)))
        self._spell_ends = self.state.clock + ROUNDS_A_SPELL * self.ruleset.round_length

    def next_order(self) -> Order:
        if self.state.clock >= self._spell_ends:
            self._begin_spell()
        return Fight.next_order(self)
