"""Runs one battle: takes orders and answers from the seats that may give them, and plays what is handed over."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any, Self

from wartable.core import commands, handover, overrides
from wartable.core.answers import Answer, boosted
from wartable.core.commands import (
    AddBoost,
    Auto,
    Begin,
    Choose,
    Concede,
    HandOver,
    PassTo,
    RollDice,
    StuntRoll,
    read_order,
)
from wartable.core.engine import Engine
from wartable.core.events import Event, Roll
from wartable.core.fate import Choice
from wartable.core.faults import Forbidden, NotYours, named
from wartable.core.history import Head, History, MemoryHistory, Step
from wartable.core.opponent import WhatTheOpponentPlays
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.seat import GM, Seat
from wartable.core.state import Order, State, copied
from wartable.core.story.opening import draw_up
from wartable.core.stunts import stunted
from wartable.core.table_fate import TableFate, Waiting
from wartable.core.who_may_act import ONLY_THE_GM, concerns
from wartable.core.witness import View, changes_between, view_of

MOST_AUTOMATIC_ORDERS = 20_000  # at one go, so that a battle that will not end still gives the table back


def _never(_: object) -> bool:
    return False


class Referee(WhatTheOpponentPlays):
    def __init__(
        self,
        ruleset: AnyRuleset,
        spec: Callable[[], AnySpec],
        head: Head,
        history: History,
        seated: Collection[str] = (),
    ) -> None:
        """`spec` is read only when needed, so that a saved battle opens without its scenario being checked again."""
        super().__init__(ruleset, head, history, seated)
        self.spec = spec
        self.enough: Callable[[], bool] = bool  # whether the opponent has played enough for now: by default, never
        self._view: tuple[State, View] | None = None  # good for the state beside it

    @classmethod
    def start(cls, ruleset: AnyRuleset, spec: AnySpec, head: Head, history: History, *, begin: bool = True) -> Self:
        history.put(0, Step({}), draw_up(ruleset, spec))
        referee = cls(ruleset, lambda: spec, head, history)
        if begin:
            referee._run(referee._next_step({"do": "begin"}, posted=False))
        return referee

    def so_far(self) -> State:
        """The battle as the waiting order has left it so far. It is only to be looked at."""
        if self.step.question is None:
            return self.state
        state = copied(self.state)
        self._try(self.step, state, TableFate("", self.step.answers, lambda _: True, lambda _: None))
        return state

    def preview(self, posted: Any, seat: Seat = GM) -> Step:
        """The step that something would make, which is not kept. It shows the dice, so it is not for players' eyes."""
        history = MemoryHistory()
        history.put(0, self.step, self.state)
        trial = Referee(self.ruleset, self.spec, replace(self.head, at=0, last=0), history, self.seated)
        trial.give(posted, seat, play_on=False)
        return trial.step

    # Orders and answers

    def give(self, posted: Any, seat: Seat = GM, *, play_on: bool = True) -> None:
        """Carries out an order, an answer or an override, or raises Forbidden and changes nothing."""
        if seat.only_watches:
            raise NotYours("A spectator gives no orders.")
        order = read_order(self.ruleset, posted)
        if order.gm_only and not seat.gm:
            raise NotYours(ONLY_THE_GM)
        if self.state.outcome:
            raise Forbidden("The battle is over. Undo to fight on.")
        if isinstance(order, Auto):
            self._play_one(posted=True)
        elif isinstance(order, RollDice | Choose | AddBoost | StuntRoll):
            self._answer(order, seat)
        else:
            self._order(order, {key: value for key, value in posted.items() if key != "text"}, seat)
        self.head.revision += 1
        if play_on:
            self._play_on()

    def give_together(self, orders: Sequence[Order]) -> None:
        """Gives allowed orders so that one undo takes them all back. It stops at one that waits for an answer."""
        for number, order in enumerate(orders):
            if not self.step.question and not self.state.outcome:
                self._run(self._next_step(self.ruleset.written(order), posted=not number))
        self._play_on()
        self.head.revision += 1

    def reroll(self) -> None:
        """Gives the last posted order again, with new dice."""
        if not (number := self._last_posted()):
            raise Forbidden("There is no order to roll again.")
        order = self._step(number).order
        self.go_to(self._first_step_of_order(number) - 1)
        self.head.rerolls += 1
        self.give(order)

    def _order(self, order: Order, written: dict[str, Any], seat: Seat) -> None:
        if isinstance(order, Concede):
            written["side"] = self.state.sides[self._conceding(order, seat)]
        elif not seat.gm and not seat.commands(self.side_to_give(order)):
            on_any_turn = type(order) in self.ruleset.out_of_turn(self.state)
            raise NotYours(self.why_not_theirs(seat, order) if on_any_turn else "It is not your side's turn.")
        if self.step.question:
            raise Forbidden("An order is waiting for an answer. Finish it, or take it back.")
        if isinstance(order, Begin) and self.state.begun:
            raise Forbidden("The battle has already begun.")
        if not isinstance(order, commands.Command):
            if not self.state.begun:
                raise Forbidden("Begin the battle first.")
            self.ruleset.check(self.state, order)
            if reason := self.why_not_theirs(seat, order):
                raise NotYours(reason)
        if isinstance(order, PassTo):
            written = self._order_of_force(
                named("force to pass to", order.force, {name: name for name in self.waiting_forces()})
            )
        step = self._next_step(written, posted=True)
        self._run(handover.handing_over(self.ruleset, self.state, step, order) if isinstance(order, HandOver) else step)

    def _conceding(self, order: Concede, seat: Seat) -> int:
        side = overrides.side_named(self.state, order.side) if order.side else self.due if seat.gm else seat.side
        if side is None:
            raise Forbidden("Say which side gives up.")
        if not seat.commands(side) or seat.holder:
            raise NotYours("Only a side's own seat, or the GM, can give up for it.")
        return side

    def _answer(self, reply: RollDice | Choose | AddBoost | StuntRoll, seat: Seat) -> None:
        question = self.step.question
        if not self.may_answer(seat):
            raise NotYours("That is not yours to answer.")
        if isinstance(question, Choice) and isinstance(reply, Choose):
            options = {option: place for place, option in enumerate(question.options)}
            self._resume(Answer(question, option=named("option", reply.option, options)))
        elif isinstance(question, Roll) and isinstance(reply, AddBoost):
            boost = reply.in_place_of(self.step.boost)
            boosted(question, boost)  # which refuses one that this roll cannot take
            self._keep(replace(self.step, boost=boost, posted=True, events=()), self.state)
        elif isinstance(question, Roll) and isinstance(reply, StuntRoll):
            self._keep(stunted(self.step, question, reply.dice, seat), self.state)
        elif isinstance(question, Roll) and isinstance(reply, RollDice):
            if reply.boost and not seat.gm:
                raise NotYours("Only the GM adds a modifier to a roll.")
            rest = self._the_rest(seat) if reply.do == "roll the rest" else _never
            self._resume(reply.answer(question, self.step.boost), rest)
        else:
            raise Forbidden("That is not what the battle is waiting for.")

    def _the_rest(self, seat: Seat) -> Callable[[Roll], bool]:
        """The rolls that go with the one that waits. Another seated player's are never among them."""
        answerer = self.answerer

        def goes_with_it(roll: Roll) -> bool:
            owner = self.owners.of(concerns(roll))
            return self.owners.allows(seat, roll.side, concerns(roll)) and (
                owner == answerer or owner not in self.seated
            )

        return goes_with_it

    def _resume(self, answer: Answer, rolled_for: Callable[[Roll], bool] = _never, *, posted: bool = True) -> None:
        answers = (*self.step.answers, answer)
        self._run(replace(self.step, answers=answers, posted=posted, boost=None, stunt_asked=False), rolled_for)

    def _next_step(self, order: dict[str, Any], *, posted: bool) -> Step:
        step = self.step
        return replace(
            step, order=order, serial=step.serial + 1, posted=posted, answers=(), question=None, events=(), boost=None
        )

    def _try(self, step: Step, state: State, fate: TableFate) -> Roll | Choice | None:
        """Gives the question at which the order stopped, if it did."""
        try:
            Engine(self.ruleset, state, fate, self.spec).step(read_order(self.ruleset, step.order))
        except Waiting as waiting:
            return waiting.question
        fate.own_up_to_unused_dice()
        return None

    def _run(
        self, step: Step, rolled_for: Callable[[Roll], bool] = _never, played: Collection[int | None] = ()
    ) -> None:
        """Runs the step's order from the present state as far as its answers take it, and keeps the step.

        For this run, no dice are asked that are `rolled_for`, and no choices of the sides `played`.
        """
        state, slips = copied(self.state), self._slips(step, "answers")

        def asks(roll: Roll) -> bool:
            return (
                roll.side in self.head.real_dice and not rolled_for(roll) and not self._in_played_force(concerns(roll))
            )

        def decide(choice: Choice) -> int | None:
            gms_in_opponents_order = choice.side is None and not step.posted
            unasked = choice.reaction and (self.head.automatic_reactions or gms_in_opponents_order)
            automatic = unasked or self._opponent_answers(choice)
            return self._opponents_answer(state, choice, slips) if automatic or choice.side in played else None

        fate = TableFate(f"{self.head.seed}/{self.head.rerolls}/{step.serial}", step.answers, asks, decide)
        fate.unattended = handover.side_is_handed_over(state, step, None)
        question = self._try(step, state, fate)
        events = fate.events_since(len(self.step.answers)) if step.serial == self.step.serial else fate.events
        events = events if question else [*events, *self._witness(state)]
        step = replace(step, answers=(*fate.answers, *fate.given), question=question, events=tuple(events))
        self._keep(step, self.state if question else state)

    def _witness(self, state: State) -> Sequence[Event]:
        before = self._view[1] if self._view and self._view[0] is self.state else view_of(self.ruleset, self.state)
        self._view = state, view_of(self.ruleset, state)
        return changes_between(self.ruleset, before, self._view[1], state)

    # The opponent

    def _play_one(self, *, posted: bool) -> None:
        question = self.step.question
        if isinstance(question, Choice):
            self._run(replace(self.step, posted=posted), played=[question.side])
        elif question:
            self._resume(Answer(question, boost=self.step.boost), posted=posted)
        else:
            order = self._opponents_order() if self.state.begun else {"do": "begin"}
            self._run(self._next_step(order, posted=posted), played=[self.due] if posted else ())

    def _play_on(self) -> None:
        for _ in range(MOST_AUTOMATIC_ORDERS):
            if not self.opponent_is_due or self.enough():
                return
            self._play_one(posted=False)

    def play_on(self) -> None:
        """Plays what is handed over, until a person is due or it has played `enough` for now."""
        before = self.head.at
        self._play_on()
        self.head.revision += self.head.at != before
