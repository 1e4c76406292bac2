"""Which of a battle's decisions have been handed over to the opponent. The referee then makes them."""

from typing import Any

from wartable.core import handover
from wartable.core.events import Roll
from wartable.core.fate import Choice
from wartable.core.who_may_act import WhoMayAct, concerns


class WhatTheOpponentPlays(WhoMayAct):
    def handed_over(self, side: int | None) -> bool:
        return handover.side_is_handed_over(self.state, self.step, side)

    @property
    def played_forces(self) -> set[str]:
        return handover.forces_handed_over(self.state, self.step)

    def _in_played_force(self, name: str | None) -> bool:
        return bool(self.played_forces) and self.owners.force_of(name) in self.played_forces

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
        return self.ruleset.written(self.ruleset.steady_among(self.state, own))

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
