"""Which of a battle's decisions have been handed over to the opponent, and what it decides."""

from random import Random
from typing import Any

from wartable.core import handover
from wartable.core.events import Roll
from wartable.core.fate import Choice
from wartable.core.history import Step
from wartable.core.player import Player
from wartable.core.state import State
from wartable.core.who_may_act import WhoMayAct, concerns


class WhatTheOpponentPlays(WhoMayAct):
    def handed_over(self, side: int | None) -> bool:
        return handover.side_is_handed_over(self.state, self.step, side)

    @property
    def played_forces(self) -> set[str]:
        return handover.forces_handed_over(self.state, self.step)

    def tactics_of(self, side: int | None, force: str | None = None) -> str:
        """A force that is handed over has its own, whoever plays its side."""
        if force and force in self.played_forces:
            return handover.tactics_of_force(self.state, self.step, force)
        return handover.tactics_of_side(self.state, self.step, side)

    def _slips(self, step: Step, purpose: str) -> Random:
        """Seeded as the dice are, so that after Undo the same order meets the same blunders."""
        return Random(f"{self.head.seed}/{self.head.rerolls}/{step.serial}/{len(step.answers)}/{purpose}")

    def _force_of(self, name: str | None) -> str | None:
        """Its force, if the opponent plays that."""
        force = self.owners.force_of(name) if self.played_forces else None
        return force if force in self.played_forces else None

    def _in_played_force(self, name: str | None) -> bool:
        return self._force_of(name) is not None

    def _opponent_answers(self, choice: Choice) -> bool:
        return self.handed_over(choice.side) or self._in_played_force(concerns(choice))

    def _could_act(self) -> set[str]:
        """The units and characters that could be given the next order."""
        state = self.state
        orders = self.ruleset.orders(state) if state.begun and not state.outcome and not self.step.question else ()
        return {actor for order in orders if (actor := self.ruleset.actor_of(state, order))} - set(state.sides)

    def waiting_forces(self) -> list[str]:
        """Those that the opponent plays, and to which the side could pass its order now."""
        ready = {self.owners.force_of(actor) for actor in self._could_act()} if self.played_forces else ()
        return sorted(force for force in self.played_forces if force in ready)

    def _order_of_force(self, force: str) -> dict[str, Any]:
        own = {name for name, standing in self.owners.standings.items() if standing.force == force}
        player = Player(self.ruleset, self.tactics_of(self.due, force), self._slips(self.step, force))
        return self.ruleset.written(player.order_among(self.state, own))

    def _opponents_order(self) -> dict[str, Any]:
        """The side's tactics pick who acts. If that is a force with other tactics, those give the order."""
        tactics = self.tactics_of(self.due)
        order = Player(self.ruleset, tactics, self._slips(self.step, "order")).order(self.state)
        force = self._force_of(self.ruleset.actor_of(self.state, order))
        if force and self.tactics_of(self.due, force) != tactics:
            return self._order_of_force(force)
        return self.ruleset.written(order)

    def _opponents_answer(self, state: State, choice: Choice, slips: Random) -> int:
        tactics = self.tactics_of(choice.side, self._force_of(concerns(choice)))
        return Player(self.ruleset, tactics, slips).answer(state, choice)

    @property
    def opponent_is_due(self) -> bool:
        """Whether the next decision is one that has been handed over."""
        question = self.step.question
        if self.state.outcome or isinstance(question, Roll):
            return False
        if question:
            return self._opponent_answers(question)
        if self.handed_over(self.due):
            return True
        actors = self._could_act() if self.played_forces else ()
        return bool(actors) and all(map(self._in_played_force, actors))
