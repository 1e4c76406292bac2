"""What is due in a battle, and which seat may give or answer it."""

from collections.abc import Collection
from typing import Any

from wartable.core.answers import boosted
from wartable.core.events import Roll
from wartable.core.fate import Choice
from wartable.core.history import Head, History
from wartable.core.owners import Owners
from wartable.core.ruleset import AnyRuleset
from wartable.core.seat import GM, Seat
from wartable.core.state import Order, State
from wartable.core.timeline import Timeline

ONLY_THE_GM = "Only the GM can do that."


def concerns(question: Roll | Choice) -> str | None:
    """The unit or the character whose question it is."""
    if isinstance(question, Roll):
        return question.unit or question.who
    return question.character or question.unit


class WhoMayAct(Timeline):
    def __init__(self, ruleset: AnyRuleset, head: Head, history: History, seated: Collection[str]) -> None:
        super().__init__(head, history)
        self.ruleset = ruleset
        self.seated = seated
        self._owners: tuple[State, Owners] | None = None  # good for the state beside it

    @property
    def due(self) -> int | None:
        """The side that must act now, or None for the GM."""
        return self.step.question.side if self.step.question else self.state.turn if self.state.begun else None

    @property
    def question(self) -> Roll | Choice | None:
        """What the order is waiting for, with whatever the GM has added to it."""
        question = self.step.question
        return boosted(question, self.step.boost) if isinstance(question, Roll) else question

    @property
    def owners(self) -> Owners:
        if self._owners is None or self._owners[0] is not self.state:
            self._owners = self.state, Owners(self.ruleset.standings(self.state), self.seated, self.head.given)
        return self._owners[1]

    @property
    def answerer(self) -> str | None:
        """The character, force or unit whose seat the waiting question belongs to. None is the side's."""
        return self.owners.of(concerns(self.step.question)) if self.step.question else None

    def may_answer(self, seat: Seat) -> bool:
        question = self.step.question
        if question is None or seat.holder is None:
            return seat.commands(self.due)
        return self.owners.allows(seat, self.due, concerns(question))

    def side_to_give(self, order: Order) -> int | None:
        """The side that is due, unless the order may be given out of turn."""
        if type(order) not in self.ruleset.out_of_turn(self.state):
            return self.due
        actor = self.ruleset.actor_of(self.state, order)
        if actor in self.state.sides:
            return self.state.sides.index(actor)
        standing = self.owners.standings.get(actor or "")
        return standing.side if standing else self.due

    def may_give(self, seat: Seat, order: Order) -> bool:
        return self.why_not_theirs(seat, order) is None

    def why_not_theirs(self, seat: Seat, order: Order) -> str | None:
        if seat.gm:
            return None
        if order.gm_only:
            return ONLY_THE_GM
        actor = self.ruleset.actor_of(self.state, order)
        if actor in self.state.sides:
            is_its_seat = seat.holder is None and seat.side == self.state.sides.index(actor)
            return None if is_its_seat else f"That is not yours to decide. Ask the GM, or whoever plays all of {actor}."
        is_theirs = self.owners.allows(seat, self.side_to_give(order), actor)
        return None if is_theirs else "That is another player's decision."

    def listed(self, seat: Seat = GM, unit: str | None = None) -> list[dict[str, Any]]:
        """What a seat may post now. With a unit's name, that is only the orders of that unit and its characters."""
        question = self.step.question
        if self.state.outcome or not self.may_answer(seat):
            return []
        if isinstance(question, Choice):
            return [{"do": "choose", "option": option, "text": option} for option in question.options]
        if question:
            return [{"do": "roll for me", "text": "Roll for me"}]
        if not self.state.begun:
            return [{"do": "begin", "text": "Begin the battle"}]
        all_orders = self.ruleset.orders_of(self.state, unit) if unit else self.ruleset.orders(self.state)
        orders = [order for order in all_orders if self.may_give(seat, order)]
        return [{**self.ruleset.written(order), "text": str(order)} for order in orders]
