"""Runs one battle: takes orders and answers, plays the sides handed over, and moves through the history."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any, Self

from wartable.core import commands, overrides
from wartable.core.commands import Auto, Begin, Choose, Concede, HandOver, RollDice, read_order
from wartable.core.engine import Engine
from wartable.core.events import Roll
from wartable.core.fate import Choice
from wartable.core.faults import Forbidden, NotYours
from wartable.core.history import Head, History, Step
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.seat import GM, Seat
from wartable.core.state import Order, copied
from wartable.core.table_fate import Answer, TableFate, Waiting
from wartable.core.words import find, unknown

FOREVER = 10**9
MOST_AUTOMATIC_ORDERS = 20_000  # at one go, so that a battle that will not end still gives the table back


class Referee:
    def __init__(self, ruleset: AnyRuleset, spec: Callable[[], AnySpec], head: Head, history: History) -> None:
        """`spec` is read only when needed, so that a saved battle opens without its scenario being checked again."""
        self.ruleset = ruleset
        self.spec = spec
        self.head = head
        self.history = history
        self.step = self._step(head.at)
        self.state = history.state(head.at)

    @classmethod
    def start(cls, ruleset: AnyRuleset, spec: AnySpec, head: Head, history: History, *, begin: bool = True) -> Self:
        history.put(0, Step({}), ruleset.deploy(spec))
        referee = cls(ruleset, lambda: spec, head, history)
        if begin:
            referee._run(referee._next_step({"do": "begin"}, posted=False))
        return referee

    # What is due

    @property
    def due(self) -> int | None:
        """The side that must act now, or None for the GM."""
        return self.step.question.side if self.step.question else self.state.turn if self.state.begun else None

    def handed_over(self, side: int | None) -> bool:
        """Whether the opponent plays a side. With both, it makes the GM's choices too."""
        until = min(self.step.handed_over) if side is None else self.step.handed_over[side]
        return self.state.clock < until

    def may_answer(self, seat: Seat) -> bool:
        question = self.step.question
        owner = question.character if isinstance(question, Choice) else None
        if isinstance(question, Roll) and seat.character:
            characters = [standing.name for standing in self.ruleset.standings(self.state) if standing.character]
            owner = question.who if question.who in characters else None
        return seat.plays(self.due, owner)

    def may_give(self, seat: Seat, order: Order) -> bool:
        return seat.gm or (not order.gm_only and seat.plays(self.due, self.ruleset.character_of(self.state, order)))

    def listed(self, seat: Seat = GM) -> list[dict[str, Any]]:
        """What a seat may post now."""
        question = self.step.question
        if self.state.outcome or not self.may_answer(seat):
            return []
        if isinstance(question, Choice):
            return [{"do": "choose", "option": option, "text": option} for option in question.options]
        if question:
            return [{"do": "roll for me", "text": "Roll for me"}]
        if not self.state.begun:
            return [{"do": "begin", "text": "Begin the battle"}]
        orders = [order for order in self.ruleset.orders(self.state) if self.may_give(seat, order)]
        return [{**self.ruleset.written(order), "text": str(order)} for order in orders]

    # Orders and answers

    def give(self, posted: Any, seat: Seat = GM) -> None:
        """Carries out an order, an answer or an override, or raises Forbidden and changes nothing."""
        if not seat.gm and seat.side is None:
            raise NotYours("A spectator gives no orders.")
        order = read_order(self.ruleset, posted)
        if order.gm_only and not seat.gm:
            raise NotYours("Only the GM can do that.")
        if self.state.outcome:
            raise Forbidden("The battle is over. Undo to fight on.")
        if isinstance(order, Auto):
            self._play_one(posted=True)
        elif isinstance(order, RollDice | Choose):
            self._answer(order, seat)
        else:
            self._order(order, {key: value for key, value in posted.items() if key != "text"}, seat)
        self._play_on()
        self.head.revision += 1

    def give_together(self, orders: Sequence[Order]) -> None:
        """Gives allowed orders so that one undo takes them all back. It stops at one that waits for an answer."""
        for number, order in enumerate(orders):
            if not self.step.question and not self.state.outcome:
                self._run(self._next_step(self.ruleset.written(order), posted=not number))
        self._play_on()
        self.head.revision += 1

    def _order(self, order: Order, written: dict[str, Any], seat: Seat) -> None:
        if isinstance(order, Concede):
            written["side"] = self.state.sides[self._conceding(order, seat)]
        elif not seat.gm and not seat.commands(self.due):
            raise NotYours("It is not your side's turn.")
        if self.step.question:
            raise Forbidden("An order is waiting for an answer. Finish it, or take it back.")
        if isinstance(order, Begin) and self.state.begun:
            raise Forbidden("The battle has already begun.")
        if not isinstance(order, commands.Command):
            if not self.state.begun:
                raise Forbidden("Begin the battle first.")
            self.ruleset.check(self.state, order)
            if not self.may_give(seat, order):
                raise NotYours("That is another player's decision.")
        step = self._next_step(written, posted=True)
        self._run(replace(step, handed_over=self._hand_over(order)) if isinstance(order, HandOver) else step)

    def _conceding(self, order: Concede, seat: Seat) -> int:
        side = overrides.side_named(self.state, order.side) if order.side else self.due if seat.gm else seat.side
        if side is None:
            raise Forbidden("Say which side gives up.")
        if not seat.commands(side) or seat.character:
            raise NotYours("Only a side's own seat, or the GM, can give up for it.")
        return side

    def _hand_over(self, order: HandOver) -> tuple[int, int]:
        round_ends = max(self.state.clock, not self.state.begun) + self.ruleset.round_length
        until = {"round": round_ends, "battle": FOREVER, "no longer": 0}[order.span]
        if order.side is None:
            return until, until
        first, second = self.step.handed_over
        return (first, until) if overrides.side_named(self.state, order.side) else (until, second)

    def _answer(self, reply: RollDice | Choose, seat: Seat) -> None:
        question = self.step.question
        if not self.may_answer(seat):
            raise NotYours("That is not yours to answer.")
        if isinstance(question, Choice) and isinstance(reply, Choose):
            option = reply.option if reply.option in question.options else find(reply.option, question.options)
            if option is None:
                raise Forbidden(unknown("option", reply.option, question.options))
            self._resume(Answer(question, option=question.options.index(option)))
        elif isinstance(question, Roll) and isinstance(reply, RollDice):
            typed = reply.do == "dice"
            if reply.boost and not seat.gm:
                raise NotYours("Only the GM adds a modifier to a roll.")
            if (reply.faces is not None) + (reply.total is not None) != typed:
                raise Forbidden("Type either the faces or what they came to, or else have them rolled for you.")
            rolled_for = [side for side in (0, 1) if seat.commands(side) and reply.do == "roll the rest"]
            self._resume(Answer(question, reply.faces, reply.total, reply.boost, typed), rolled_for)
        else:
            raise Forbidden("That is not what the battle is waiting for.")

    def _resume(self, answer: Answer, rolled_for: Collection[int] = (), *, posted: bool = True) -> None:
        self._run(replace(self.step, answers=(*self.step.answers, answer), posted=posted), rolled_for)

    def _next_step(self, order: dict[str, Any], *, posted: bool) -> Step:
        return Step(order, self.step.serial + 1, posted, handed_over=self.step.handed_over)

    def _run(self, step: Step, rolled_for: Collection[int] = (), played: Collection[int | None] = ()) -> None:
        """Runs the step's order from the present state as far as its answers take it, and keeps the step.

        For this run, dice are not asked of the sides `rolled_for`, nor choices of the sides `played`.
        """
        state = copied(self.state)

        def decide(choice: Choice) -> int | None:
            automatic = self.handed_over(choice.side) or (choice.reaction and self.head.automatic_reactions)
            return self.ruleset.answer(state, choice) if automatic or choice.side in played else None

        real_dice = set(self.head.real_dice) - set(rolled_for)
        fate = TableFate(f"{self.head.seed}/{self.head.rerolls}/{step.serial}", step.answers, real_dice, decide)
        question = None
        try:
            Engine(self.ruleset, state, fate, self.spec).step(read_order(self.ruleset, step.order))
        except Waiting as waiting:
            question, state = waiting.question, self.state
        if not question:
            fate.own_up_to_unused_dice()
        resumed = step.serial == self.step.serial
        events = fate.events_since(len(self.step.answers)) if resumed else fate.events
        step = replace(step, answers=(*fate.answers, *fate.given), question=question, events=tuple(events))
        self.history.put(self.head.at + 1, step, state)
        self.head.at = self.head.last = self.head.at + 1
        self.step, self.state = step, state

    # The opponent

    def _play_one(self, *, posted: bool) -> None:
        question = self.step.question
        if isinstance(question, Choice):
            self._run(replace(self.step, posted=posted), played=[question.side])
        elif question:
            self._resume(Answer(question), posted=posted)
        else:
            order = self.ruleset.written(self.ruleset.steady(self.state)) if self.state.begun else {"do": "begin"}
            self._run(self._next_step(order, posted=posted), played=[self.due])

    def _play_on(self) -> None:
        for _ in range(MOST_AUTOMATIC_ORDERS):
            if self.state.outcome or isinstance(self.step.question, Roll) or not self.handed_over(self.due):
                return
            self._play_one(posted=False)

    # History

    def _step(self, number: int) -> Step:
        return self.history.steps(number, number)[0]

    def _last_posted(self) -> int:
        """The step of the last thing that a person posted, or 0."""
        number = self.head.at
        while number and not self._step(number).posted:
            number -= 1
        return number

    def _first_step_of_order(self, number: int) -> int:
        serial = self._step(number).serial
        while number > 1 and self._step(number - 1).serial == serial:
            number -= 1
        return number

    def go_to(self, number: int) -> None:
        if not 0 <= number <= self.head.last:
            raise Forbidden(f"There is no step {number}: they run from 0 to {self.head.last}.")
        self.step, self.state = self._step(number), self.history.state(number)
        self.head.at = number
        self.head.revision += 1

    def undo(self) -> None:
        """Takes back the last thing posted, and what the opponent did in reply."""
        if not (number := self._last_posted()):
            raise Forbidden("There is nothing to undo.")
        self.go_to(number - 1)

    def redo(self) -> None:
        if self.head.at == self.head.last:
            raise Forbidden("There is nothing to redo.")
        number = self.head.at + 1
        while number < self.head.last and not self._step(number + 1).posted:
            number += 1
        self.go_to(number)

    def take_back(self) -> None:
        """Takes back the whole of an order that is waiting."""
        if not self.step.question:
            raise Forbidden("No order is waiting.")
        self.go_to(self._first_step_of_order(self.head.at) - 1)

    def reroll(self) -> None:
        """Gives the last posted order again, with new dice."""
        if not (number := self._last_posted()):
            raise Forbidden("There is no order to roll again.")
        order = self._step(number).order
        self.go_to(self._first_step_of_order(number) - 1)
        self.head.rerolls += 1
        self.give(order)
