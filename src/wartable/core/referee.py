"""Runs one battle: takes orders and answers from the seats that may give them, and plays what is handed over."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any, Self

from wartable.core import commands, handover, overrides
from wartable.core.answers import Answer, boosted
from wartable.core.commands import AddBoost, Auto, Begin, Choose, Concede, HandOver, PassTo, RollDice, read_order
from wartable.core.engine import Engine
from wartable.core.events import Event, Roll
from wartable.core.fate import Choice
from wartable.core.faults import Forbidden, NotYours, named
from wartable.core.history import Head, History, MemoryHistory, Step
from wartable.core.owners import Owners
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.seat import GM, Seat
from wartable.core.state import Order, State, copied
from wartable.core.story.opening import draw_up
from wartable.core.table_fate import TableFate, Waiting
from wartable.core.timeline import Timeline
from wartable.core.witness import View, changes_between, view_of

MOST_AUTOMATIC_ORDERS = 20_000  # at one go, so that a battle that will not end still gives the table back


def _never(_: object) -> bool:
    return False


def _concerns(question: Roll | Choice) -> str | None:
    """The unit or the character whose question it is."""
    if isinstance(question, Roll):
        return question.unit or question.who
    return question.character or question.unit


class Referee(Timeline):
    def __init__(
        self,
        ruleset: AnyRuleset,
        spec: Callable[[], AnySpec],
        head: Head,
        history: History,
        seated: Collection[str] = (),
    ) -> None:
        """`spec` is read only when needed, so that a saved battle opens without its scenario being checked again."""
        super().__init__(head, history)
        self.ruleset = ruleset
        self.spec = spec
        self.seated = seated
        self.enough: Callable[[], bool] = bool  # whether the opponent has played enough for now: by default, never
        self._owners: tuple[State, Owners] | None = None  # each of these two is good for the state beside it
        self._view: tuple[State, View] | None = None

    @classmethod
    def start(cls, ruleset: AnyRuleset, spec: AnySpec, head: Head, history: History, *, begin: bool = True) -> Self:
        history.put(0, Step({}), draw_up(ruleset, spec))
        referee = cls(ruleset, lambda: spec, head, history)
        if begin:
            referee._run(referee._next_step({"do": "begin"}, posted=False))
        return referee

    # What is due, and from whom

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
        return self.owners.of(_concerns(self.step.question)) if self.step.question else None

    def may_answer(self, seat: Seat) -> bool:
        question = self.step.question
        if question is None or seat.holder is None:
            return seat.commands(self.due)
        return self.owners.allows(seat, self.due, _concerns(question))

    def may_give(self, seat: Seat, order: Order) -> bool:
        if order.gm_only or seat.holder is None:
            return seat.gm or (not order.gm_only and seat.commands(self.due))
        actor = self.ruleset.actor_of(self.state, order)
        return actor not in self.state.sides and self.owners.allows(seat, self.due, actor)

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
        if not seat.gm and seat.side is None:
            raise NotYours("A spectator gives no orders.")
        order = read_order(self.ruleset, posted)
        if order.gm_only and not seat.gm:
            raise NotYours("Only the GM can do that.")
        if self.state.outcome:
            raise Forbidden("The battle is over. Undo to fight on.")
        if isinstance(order, Auto):
            self._play_one(posted=True)
        elif isinstance(order, RollDice | Choose | AddBoost):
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

    def _answer(self, reply: RollDice | Choose | AddBoost, seat: Seat) -> None:
        question = self.step.question
        if not self.may_answer(seat):
            raise NotYours("That is not yours to answer.")
        if isinstance(question, Choice) and isinstance(reply, Choose):
            options = {option: place for place, option in enumerate(question.options)}
            self._resume(Answer(question, option=named("option", reply.option, options)))
        elif isinstance(question, Roll) and isinstance(reply, AddBoost):
            boosted(question, reply.boost)  # which refuses one that this roll cannot take
            self._keep(replace(self.step, boost=reply.boost, posted=True, events=()), self.state)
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
            owner = self.owners.of(_concerns(roll))
            return self.owners.allows(seat, roll.side, _concerns(roll)) and (
                owner == answerer or owner not in self.seated
            )

        return goes_with_it

    def _resume(self, answer: Answer, rolled_for: Callable[[Roll], bool] = _never, *, posted: bool = True) -> None:
        self._run(replace(self.step, answers=(*self.step.answers, answer), posted=posted, boost=None), rolled_for)

    def _next_step(self, order: dict[str, Any], *, posted: bool) -> Step:
        step = self.step
        return Step(
            order, step.serial + 1, posted, handed_over=step.handed_over, forces_handed_over=step.forces_handed_over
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
        state = copied(self.state)

        def asks(roll: Roll) -> bool:
            return (
                roll.side in self.head.real_dice and not rolled_for(roll) and not self._in_played_force(_concerns(roll))
            )

        def decide(choice: Choice) -> int | None:
            automatic = self._opponent_answers(choice) or (choice.reaction and self.head.automatic_reactions)
            return self.ruleset.answer(state, choice) if automatic or choice.side in played else None

        fate = TableFate(f"{self.head.seed}/{self.head.rerolls}/{step.serial}", step.answers, asks, decide)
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

    def handed_over(self, side: int | None) -> bool:
        return handover.side_is_handed_over(self.state, self.step, side)

    @property
    def played_forces(self) -> set[str]:
        return handover.forces_handed_over(self.state, self.step)

    def _in_played_force(self, name: str | None) -> bool:
        return bool(self.played_forces) and self.owners.force_of(name) in self.played_forces

    def _opponent_answers(self, choice: Choice) -> bool:
        return self.handed_over(choice.side) or self._in_played_force(_concerns(choice))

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

    def _play_one(self, *, posted: bool) -> None:
        question = self.step.question
        if isinstance(question, Choice):
            self._run(replace(self.step, posted=posted), played=[question.side])
        elif question:
            self._resume(Answer(question, boost=self.step.boost), posted=posted)
        else:
            order = self.ruleset.written(self.ruleset.steady(self.state)) if self.state.begun else {"do": "begin"}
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
