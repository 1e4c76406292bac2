"""Fate at the table: replays the answers so far, and stops at the first that a person must give."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random

from wartable.core.chance.answers import Answer, boosted, d20s, rolled_by
from wartable.core.chance.dice import MOST_DICE, Check, Dice, Modifier, Modifiers, Pool, Total, added
from wartable.core.chance.events import Event, Roll, Rolled, Signal, Told
from wartable.core.chance.fate import Choice, Fate, PartOfUnit, Roller
from wartable.core.words import with_full_stop


class Waiting(Exception):
    """The order cannot go on until a person answers."""

    def __init__(self, question: Roll | Choice) -> None:
        self.question = question


def _roll_of(kind: Check | Pool | Total, who: Roller, target: Roller | None, sides: tuple[int, ...]) -> Roll:
    unit = who.unit if isinstance(who, PartOfUnit) else None
    return Roll(kind.sort, kind.name, who.name, who.side, sides, target=target.name if target else None, unit=unit)


def _shown(modifiers: Modifiers) -> tuple[Modifier, ...]:
    """The first is the stat itself; a later one of 0 says nothing."""
    return tuple((label, int(amount)) for place, (label, amount) in enumerate(modifiers) if amount or not place)


class TableFate(Fate):
    def __init__(
        self,
        seed: str,
        answers: Sequence[Answer],
        asks: Callable[[Roll], bool],
        decide: Callable[[Choice], int | None],
    ) -> None:
        """`asks` says whether a roll is made with real dice. `decide` gives None where a person must choose."""
        self.seed = seed
        self.given = list(answers)  # those not yet used
        self.asks = asks
        self.decide = decide
        self.player_of: Callable[[str], str | None] = lambda _: None  # the seated player who answers for a character
        self.answers: list[Answer] = []
        self.events: list[Event] = []
        self.reached: list[int] = []  # how many events there had been at each question
        self.called_ahead: dict[tuple[str, str], int] = {}  # by the roller, and the name of the roll that follows

    def _given(self, question: Roll | Choice) -> Answer | None:
        self.reached.append(len(self.events))
        for place, answer in enumerate(self.given):
            if answer.fits(question):
                return replace(self.given.pop(place), question=question)
        return None

    def _answer(self, roll: Roll) -> Answer:
        answer, ahead = self._given(roll), self.called_ahead.pop((roll.who, roll.name), None)
        if answer is None and ahead is not None:
            return Answer(roll, called=ahead, typed=True)
        if answer is None and roll.sides and not self.unattended and self.asks(roll):
            raise Waiting(roll)
        answer = answer or Answer(roll)
        if (answer.faces, answer.natural, answer.called) == (None, None, None):
            generator = Random(f"{self.seed}/{len(self.answers)}")
            return replace(
                answer, faces=tuple(generator.randint(1, side) for side in boosted(roll, answer.boost).sides)
            )
        return answer

    def _roll(self, roll: Roll, judge: Callable[[Rolled], str]) -> Rolled:
        answer = self._answer(roll)
        rolled = rolled_by(answer, roll)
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

        roll = replace(
            _roll_of(kind, who, target, d20s(advantage, disadvantage)),
            bonus=_shown(bonus),
            against_name=kind.against,
            against=_shown(against),
            advantage=tuple(advantage),
            disadvantage=tuple(disadvantage),
            opposed=kind.opposed,
            then=kind.then,
        )
        result = outcome(self._roll(roll, lambda rolled: kind.outcomes[outcome(rolled)]))
        if result and (then := self.answers[-1].then) is not None:
            self.called_ahead[who.name, kind.then] = then
        return result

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

        roll = replace(
            _roll_of(kind, who, target, (len(kind.worth),) * min(added(dice), MOST_DICE)),
            bonus=_shown(bonus),
            against_name=kind.against,
            against=_shown(against),
            dice=_shown(dice),
            worth=kind.worth,
            opposed=kind.opposed,
            revealing=kind.revealing,
            takes_award=kind.takes_award,
        )
        total = self._roll(roll, outcome).total
        boost = self.answers[-1].boost
        self.awarded_dice = boost.awarded if boost else 0
        return total

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        modifiers = tuple(modifier for modifier in _shown([("bonus", dice.bonus), *bonus]) if modifier[1])
        return self._roll(replace(_roll_of(kind, who, target, dice.sides), bonus=modifiers), lambda _: "").total

    def choose(self, choice: Choice) -> int:
        answer = self._given(choice)
        if answer is None:
            option = 0 if len(choice.options) == 1 else self.decide(choice)
            if option is None and not self.unattended:
                raise Waiting(choice)
            answer = Answer(choice, option=option or 0)
        self.answers.append(answer)
        return answer.option

    def by_seat(self, characters: Iterable[str]) -> Iterable[Iterable[str]]:
        groups: dict[str | None, list[str]] = {}
        for name in characters:
            groups.setdefault(self.player_of(name), []).append(name)
        return groups.values()

    @property
    def last_roll_was_typed(self) -> bool:
        return bool(self.answers) and self.answers[-1].typed

    def prompt(self, write: Callable[[], str]) -> str:
        return write()

    def signal(self, signal: Signal) -> None:
        self.events.append(signal)
        super().signal(signal)

    def tell(self, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts))

    def tell_numbers(self, side: int, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "numbers", side))

    def tell_secret(self, side: int | None, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "secret", side))

    def remind(self, who: str, rule: str, text: str) -> None:
        self.events.append(Told("Reminder for {}: {}. {}", (who, rule, with_full_stop(text)), "reminder"))

    def heading(self, text: str, *facts: str | int) -> None:
        self.events.append(Told(text, facts, "heading"))

    def own_up_to_unused_dice(self) -> None:
        for (_, name), called in self.called_ahead.items():
            self.tell("The {} that was called for {} was not needed.", called, name)
        for answer in self.given:  # only an order that an earlier release began can leave any
            if answer.typed and isinstance(answer.question, Roll):
                self.tell("The dice typed for {} are not used, as that rule has changed.", answer.question.name)

    def events_since(self, questions: int) -> list[Event]:
        """What has happened since the order stopped to wait, which was after so many questions."""
        return self.events[self.reached[min(questions, len(self.reached) - 1)] :] if self.reached else []
