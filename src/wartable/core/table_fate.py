"""Fate at the table: replays the answers so far, and stops at the first that a person must give."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from pydantic import Field

from wartable.core.dice import MOST_DICE, TOO_MANY_DICE, Check, Dice, Modifier, Modifiers, Pool, Total, added, edge
from wartable.core.events import Event, Roll, Rolled, Told
from wartable.core.fate import Choice, Fate, Roller
from wartable.core.faults import Forbidden
from wartable.core.signals import Signal
from wartable.core.words import counted

Question = Annotated[Roll | Choice, Field(discriminator="kind")]


@dataclass(frozen=True)
class Boost:
    """What the GM adds to one roll."""

    label: str = "GM"
    modifier: int = 0  # in a pool, successes
    extra_dice: int = 0
    edge: int = 0


@dataclass(frozen=True)
class Answer:
    question: Question
    faces: tuple[int, ...] | None = None
    natural: int | None = None  # the successes or the sum, typed in place of the faces
    boost: Boost | None = None
    typed: bool = False
    option: int = 0


class Waiting(Exception):
    """The order cannot go on until a person answers."""

    def __init__(self, question: Roll | Choice) -> None:
        self.question = question


def _same(saved: Roll | Choice, asked: Roll | Choice) -> bool:
    """Only what the answer rests on is compared, so that dice typed under an earlier release still count."""
    if isinstance(saved, Roll) and isinstance(asked, Roll):
        return (saved.name, saved.who, saved.sides) == (asked.name, asked.who, asked.sides)
    if isinstance(saved, Choice) and isinstance(asked, Choice):
        return (saved.topic, len(saved.options)) == (asked.topic, len(asked.options))
    return False


def _d20s(advantage: Sequence[str], disadvantage: Sequence[str]) -> tuple[int, ...]:
    return (20, 20) if edge(advantage, disadvantage) else (20,)


def _name(target: Roller | None) -> str | None:
    return target.name if target else None


def _shown(modifiers: Modifiers) -> tuple[Modifier, ...]:
    """The first is the stat itself; a later one of 0 says nothing."""
    return tuple((label, int(amount)) for place, (label, amount) in enumerate(modifiers) if amount or not place)


def boosted(roll: Roll, boost: Boost | None) -> Roll:
    if boost is None:
        return roll
    if boost.modifier:
        roll = replace(roll, bonus=(*roll.bonus, (boost.label, boost.modifier)))
    if boost.extra_dice:
        if roll.kind != "pool":
            raise Forbidden("Only a pool of successes takes extra dice.")
        dice = (*roll.dice, (boost.label, boost.extra_dice))
        if added(dice) > MOST_DICE:
            raise Forbidden(TOO_MANY_DICE)
        roll = replace(roll, dice=dice, sides=(len(roll.worth),) * added(dice))
    if boost.edge:
        if roll.kind != "check":
            raise Forbidden("Only a d20 check has advantage or disadvantage.")
        up = (*roll.advantage, boost.label) if boost.edge > 0 else roll.advantage
        down = (*roll.disadvantage, boost.label) if boost.edge < 0 else roll.disadvantage
        roll = replace(roll, advantage=up, disadvantage=down, sides=_d20s(up, down))
    return roll


def _natural(roll: Roll, answer: Answer) -> int:
    """What the dice came to. Refuses what they cannot show."""
    if answer.natural is not None:
        least, most = {
            "check": (1, 20),
            "pool": (0, len(roll.sides) * max(roll.worth, default=0)),
            "total": (len(roll.sides), sum(roll.sides)),
        }[roll.kind]
        if not least <= answer.natural <= most:
            raise Forbidden(f"{Dice(roll.sides)} cannot come to {answer.natural}: it gives {least} to {most}.")
        return answer.natural
    faces = answer.faces or ()
    if len(faces) != len(roll.sides):
        raise Forbidden(f"This roll is {Dice(roll.sides)}: type {counted(len(roll.sides), 'face')}, not {len(faces)}.")
    for face, side in zip(faces, roll.sides, strict=True):
        if not 1 <= face <= side:
            raise Forbidden(f"A d{side} cannot show {face}: its faces are 1 to {side}.")
    if roll.kind == "check":
        return min(faces) if edge(roll.advantage, roll.disadvantage) < 0 else max(faces)
    return sum(roll.worth[face - 1] for face in faces) if roll.kind == "pool" else sum(faces)


class TableFate(Fate):
    def __init__(
        self,
        seed: str,
        answers: Sequence[Answer],
        real_dice: Collection[int],
        decide: Callable[[Choice], int | None],
    ) -> None:
        """`real_dice` are the sides whose rolls are asked for. `decide` gives None where a person must choose."""
        self.seed = seed
        self.given = list(answers)  # those not yet used
        self.real_dice = real_dice
        self.decide = decide
        self.answers: list[Answer] = []
        self.events: list[Event] = []
        self.reached: list[int] = []  # how many events there had been at each question

    def _given(self, question: Roll | Choice) -> Answer | None:
        self.reached.append(len(self.events))
        for place, answer in enumerate(self.given):
            if _same(answer.question, question):
                return replace(self.given.pop(place), question=question)
        return None

    def _roll(self, roll: Roll, judge: Callable[[Rolled], str]) -> Rolled:
        answer = self._given(roll)
        if answer is None and roll.side in self.real_dice and roll.sides:
            raise Waiting(roll)
        answer = answer or Answer(roll)
        roll = boosted(roll, answer.boost)
        if answer.faces is None and answer.natural is None:
            generator = Random(f"{self.seed}/{len(self.answers)}")
            answer = replace(answer, faces=tuple(generator.randint(1, side) for side in roll.sides))
        natural = _natural(roll, answer)
        rolled = Rolled(roll, answer.faces or (), natural, natural + added(roll.bonus), "", answer.typed)
        self.answers.append(answer)
        self.events.append(replace(rolled, outcome=judge(rolled)))
        return rolled

    def check(
        self,
        kind: Check,
        who: Roller,
        bonus: Modifiers,
        against: Modifiers,
        advantage: Sequence[str] = (),
        disadvantage: Sequence[str] = (),
        target: Roller | None = None,
    ) -> int:
        def outcome(rolled: Rolled) -> int:
            return kind.judge(rolled.natural, rolled.total, added(against))

        roll = Roll(
            "check", kind.name, who.name, who.side, _d20s(advantage, disadvantage), _shown(bonus), kind.against,
            _shown(against), tuple(advantage), tuple(disadvantage), opposed=kind.opposed,
            target=_name(target),
        )  # fmt: skip
        return outcome(self._roll(roll, lambda rolled: kind.outcomes[outcome(rolled)]))

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        def outcome(rolled: Rolled) -> str:
            botch = kind.botches and rolled.total <= 0 and rolled.natural == 0 and 1 in rolled.faces
            word = kind.outcomes[rolled.total >= added(against) + kind.must_beat] if against else ""
            return f"{word} (a botch)".strip() if botch else word

        roll = Roll(
            "pool", kind.name, who.name, who.side, (len(kind.worth),) * min(added(dice), MOST_DICE), _shown(bonus),
            kind.against, _shown(against), dice=_shown(dice), worth=kind.worth, opposed=kind.opposed,
            revealing=kind.revealing, target=_name(target),
        )  # fmt: skip
        return self._roll(roll, outcome).total

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        modifiers = tuple(modifier for modifier in _shown([("bonus", dice.bonus), *bonus]) if modifier[1])
        roll = Roll("total", kind.name, who.name, who.side, dice.sides, modifiers, target=_name(target))
        return self._roll(roll, lambda _: "").total

    def choose(self, choice: Choice) -> int:
        answer = self._given(choice)
        if answer is None:
            option = 0 if len(choice.options) == 1 else self.decide(choice)
            if option is None:
                raise Waiting(choice)
            answer = Answer(choice, option=option)
        self.answers.append(answer)
        return answer.option

    def signal(self, signal: Signal) -> None:
        self.events.append(signal)
        super().signal(signal)

    def events_since(self, questions: int) -> list[Event]:
        """What has happened since the order stopped to wait, which was after so many questions."""
        return self.events[self.reached[min(questions, len(self.reached) - 1)] :] if self.reached else []

    def own_up_to_unused_dice(self) -> None:
        """Only a corrected rule can leave any, in an order that an earlier release began."""
        for answer in self.given:
            if answer.typed and isinstance(answer.question, Roll):
                self.tell("The dice typed for {} are not used, as that rule has changed.", answer.question.name)

    def tell(self, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts))

    def tell_numbers(self, side: int, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "numbers", side))

    def tell_secret(self, side: int, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "secret", side))

    def heading(self, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "heading"))
