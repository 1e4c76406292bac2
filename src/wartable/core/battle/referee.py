"""Runs one battle: takes orders and answers from the seats that may give them, and plays what is handed over."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Self

from wartable.core.battle import opponent
from wartable.core.battle.engine import Engine
from wartable.core.battle.history import Head, History, MemoryHistory, Step
from wartable.core.battle.opponent import Player
from wartable.core.chance.answers import Answer, Boost, boosted
from wartable.core.chance.events import Event, Roll, Told
from wartable.core.chance.fate import Choice
from wartable.core.chance.table_fate import TableFate, Waiting
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden, NotYours, named
from wartable.core.orders import commands, overrides
from wartable.core.orders.commands import (
    AddBoost,
    Auto,
    AwardDice,
    Begin,
    Choose,
    Concede,
    HandOver,
    PassTo,
    RollDice,
    read_order,
)
from wartable.core.orders.witness import View, changes_between, view_of
from wartable.core.scenario.spec import AnySpec
from wartable.core.state.seats import GM, Owners, Seat
from wartable.core.state.state import Order, State, copied
from wartable.core.story.plotting import draw_up

MOST_AUTOMATIC_ORDERS = 20_000  # at one go, so that a battle that will not end still gives the table back
ONLY_THE_GM = "Only the GM can do that."


def concerns(question: Roll | Choice) -> str | None:
    """The unit or the character whose question it is."""
    if isinstance(question, Roll):
        return question.unit or question.who
    return question.character or question.unit


def _never(_: object) -> bool:
    return False


class Referee:
    def __init__(
        self,
        ruleset: AnyRuleset,
        spec: Callable[[], AnySpec],
        head: Head,
        history: History,
        seated: Collection[str] = (),
    ) -> None:
        """`spec` is read only when needed, so that a saved battle opens without its scenario being checked again."""
        self.ruleset = ruleset
        self.spec = spec
        self.head = head
        self.history = history
        self.seated = seated
        self.earliest = head.at  # the furthest back that it has gone since it was opened
        self.step = self._step(head.at)
        self.state = history.state(head.at)
        self.enough: Callable[[], bool] = bool  # whether the opponent has played enough for now: by default, never
        self._view: tuple[State, View] | None = None  # good for the state beside it
        self._owners: tuple[State, Owners] | None = None  # likewise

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

    # What is due, and which seat may give or answer it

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

    def _player_of(self, name: str) -> str | None:
        owner = self.owners.of(name) if self.seated else None
        return owner if owner in self.seated else None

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
        if not self.owners.allows(seat, self.side_to_give(order), actor):
            return "That is another player's decision."
        if order.ends_for_the_side and seat.holder and (other := self._another_with_an_order(seat)):
            return f"There is still an order for {other} to give. The GM can end the side's orders."
        return None

    def _another_with_an_order(self, seat: Seat) -> str | None:
        """A unit that is nobody's own can be ordered by any of its side's characters."""
        owners = {self.owners.of(actor) for actor in self._could_act()}
        for other in sorted(set(self.seated) - {seat.holder}):
            standing = self.owners.standings.get(other)
            if other in owners or (None in owners and standing and standing.character and standing.side == seat.side):
                return other
        return None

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
        elif isinstance(order, RollDice | Choose | AddBoost | AwardDice):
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
        self._run(opponent.handing_over(self.ruleset, self.state, step, order) if isinstance(order, HandOver) else step)

    def _conceding(self, order: Concede, seat: Seat) -> int:
        side = overrides.side_named(self.state, order.side) if order.side else self.due if seat.gm else seat.side
        if side is None:
            raise Forbidden("Say which side gives up.")
        if not seat.commands(side) or seat.holder:
            raise NotYours("Only a side's own seat, or the GM, can give up for it.")
        return side

    def _answer(self, reply: RollDice | Choose | AddBoost | AwardDice, seat: Seat) -> None:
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
        elif isinstance(question, Roll) and isinstance(reply, AwardDice):
            self._keep(self._awarding(question, reply.dice, seat), self.state)
        elif isinstance(question, Roll) and isinstance(reply, RollDice):
            if reply.boost and not seat.gm:
                raise NotYours("Only the GM adds a modifier to a roll.")
            rest = self._the_rest(seat) if reply.do == "roll the rest" else _never
            self._resume(reply.answer(question, self.step.boost), rest)
        else:
            raise Forbidden("That is not what the battle is waiting for.")

    def _awarding(self, roll: Roll, dice: int | None, seat: Seat) -> Step:
        """The step that follows, at which the roll still waits. With no `dice`, they are only asked for."""
        step, award = self.step, self.ruleset.award
        assert award
        if dice is not None and dice > award.most:
            raise Forbidden(f"'dice' must be at most {award.most}.")
        if not roll.takes_award:
            raise Forbidden(f"This roll takes no {award.name}.")
        if dice is None:
            if step.award_asked or (step.boost and step.boost.awarded):
                raise Forbidden(f"A roll takes one {award.name}.")
            return replace(step, award_asked=True, posted=True, events=(Told("{}", (award.asked(roll.who),)),))
        if not seat.gm:
            raise NotYours(f"Only the GM gives {award.name} dice.")
        boost = replace(step.boost or Boost(), award=award.name, awarded=dice)
        boosted(roll, boost)  # which refuses too many dice
        told = Told("{}", (award.given(roll.who, dice),))
        return replace(step, boost=boost, award_asked=False, posted=True, events=(told,))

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
        self._run(replace(self.step, answers=answers, posted=posted, boost=None, award_asked=False), rolled_for)

    def _next_step(self, order: dict[str, Any], *, posted: bool) -> Step:
        step = self.step
        return replace(
            step, order=order, serial=step.serial + 1, posted=posted, answers=(), question=None, events=(), boost=None
        )

    def _try(self, step: Step, state: State, fate: TableFate) -> Roll | Choice | None:
        """Gives the question at which the order stopped, if it did."""
        fate.player_of = self._player_of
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
            if automatic or choice.side in played:
                return self._opponents_answer(state, choice, slips)
            return len(choice.options) - 1 if choice.is_slight else None

        fate = TableFate(f"{self.head.seed}/{self.head.rerolls}/{step.serial}", step.answers, asks, decide)
        fate.unattended = opponent.side_is_handed_over(state, step, None)
        question = self._try(step, state, fate)
        events = fate.events_since(len(self.step.answers)) if step.serial == self.step.serial else fate.events
        events = events if question else [*events, *self._witness(state)]
        step = replace(step, answers=(*fate.answers, *fate.given), question=question, events=tuple(events))
        self._keep(step, self.state if question else state)

    def _witness(self, state: State) -> Sequence[Event]:
        before = self._view[1] if self._view and self._view[0] is self.state else view_of(self.ruleset, self.state)
        self._view = state, view_of(self.ruleset, state)
        return changes_between(self.ruleset, before, self._view[1], state)

    # Back and forth through the steps

    def _step(self, number: int) -> Step:
        return self.history.steps(number, number)[0]

    def _keep(self, step: Step, state: State) -> None:
        """Adds a step after the present one, in place of any that were undone."""
        self.history.put(self.head.at + 1, step, state)
        self.head.at = self.head.last = self.head.at + 1
        self.step, self.state = step, state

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
        self.earliest = min(self.earliest, number)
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

    def undo_order(self) -> None:
        """As `undo`, but a finished order goes back whole, with all the dice that were typed for it."""
        finished = self.step.serial - bool(self.step.question)
        self.undo()
        while (
            self.step.question
            and self.step.serial <= finished
            and self._step(self._last_posted()).serial == self.step.serial
        ):
            self.undo()

    def redo_order(self) -> None:
        self.redo()
        while self.step.question and self.head.at < self.head.last:
            self.redo()

    def take_back(self) -> None:
        """Takes back the whole of an order that is waiting."""
        if not self.step.question:
            raise Forbidden("No order is waiting.")
        self.go_to(self._first_step_of_order(self.head.at) - 1)

    # The opponent

    def handed_over(self, side: int | None) -> bool:
        return opponent.side_is_handed_over(self.state, self.step, side)

    @property
    def played_forces(self) -> set[str]:
        return opponent.forces_handed_over(self.state, self.step)

    def tactics_of(self, side: int | None, force: str | None = None) -> str:
        """A force that is handed over has its own, whoever plays its side."""
        if force and force in self.played_forces:
            return opponent.tactics_of_force(self.state, self.step, force)
        return opponent.tactics_of_side(self.state, self.step, side)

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


# Which player the battle waits for, as far as a seat may know


def _if_known(referee: Referee, seat: Seat, player: str | None) -> str | None:
    """Of an enemy's players, a seat is told only one whom it can see on the field."""
    if player is None or seat.commands(referee.due):
        return player
    on_field = (unit for unit in referee.owners.standings.values() if not unit.reserve)
    return player if any(player in (unit.name, unit.force) for unit in on_field) else None


def awaited_player(referee: Referee, seat: Seat) -> str | None:
    """Whose roll or choice is awaited."""
    return _if_known(referee, seat, referee.answerer)


def player_to_act(referee: Referee, seat: Seat) -> str | None:
    """The seated player to whom every order on offer belongs, if there is one."""
    ruleset, state = referee.ruleset, referee.state
    orders = (order for order in ruleset.orders(state) if not order.gm_only)
    owners = {referee.owners.of(ruleset.actor_of(state, order)) for order in orders}
    player = owners.pop() if len(owners) == 1 else None
    return _if_known(referee, seat, player) if player in referee.seated else None
