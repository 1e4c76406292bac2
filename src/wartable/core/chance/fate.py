"""Chance and choice come from outside: a rule asks Fate, and is told only the outcome."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from wartable.core.chance.dice import Check, Dice, Modifiers, Pool, Total
from wartable.core.chance.events import Signal


class Roller(Protocol):
    """The unit or character for whom, or against whom, dice are rolled."""

    @property
    def name(self) -> str: ...

    @property
    def side(self) -> int: ...


class PartOfUnit:
    """A roller who is not among the standings, such as a unit's minions. Its dice belong to that unit's seat."""

    __slots__ = ()
    unit: str | None


@dataclass(slots=True)
class Choice:
    """A decision in the middle of an order. Options differ from each other, and one that declines comes last."""

    topic: str  # tells the tactics which decision this is
    side: int | None  # None for the GM's own
    prompt: str  # shown to that side and the GM alone
    options: tuple[str, ...]
    about: tuple[str | int, ...] = ()  # whatever else the tactics need to decide
    reaction: bool = False  # taken by the tactics where the GM has made reactions automatic
    character: str | None = None  # whose own decision it is
    unit: str | None = None  # or else, for which unit it is made
    buttons: tuple[tuple[str, str], ...] = ()  # for many options: each one's heading, and its short label under that
    stakes: tuple[str, str] = ("", "")  # what hangs on it: for a seat that knows both sides' numbers, and for any other
    is_slight: bool = False  # so that no person is asked, and it is declined. The tactics still weigh it.
    kind: Literal["choice"] = "choice"


class Fate:
    """Answers a rule's questions. This base hears no events, which is what keeps a forecast quick.

    An event is a `str.format` template with its facts apart, so users' text never goes in the template.
    """

    judge: Callable[[], bool]  # these two are set by the engine
    listener: Callable[[Signal], None] | None = None
    is_forecast = False  # so that a rule may assume what the people at the table would do
    awarded_dice = 0  # those that the GM gave to the last pool while it waited
    unattended = False  # Wartable is playing on by itself, so nobody is asked for dice or a choice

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
        """Rolls a d20, and gives the index of the outcome: 0 is a failure."""
        raise NotImplementedError

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        """Gives the successes rolled plus the bonus. `against` only shows in the working: the rule compares."""
        raise NotImplementedError

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        """Gives the sum of the dice and the bonus."""
        raise NotImplementedError

    def choose(self, choice: Choice) -> int:
        """Gives the index of the option taken."""
        raise NotImplementedError

    def by_seat(self, characters: Iterable[str]) -> Iterable[Iterable[str]]:
        """In groups for whom one seat answers, so that each group can be asked in one question."""
        return (characters,)

    @property
    def last_roll_was_typed(self) -> bool:
        """Whether it was made with the table's own dice."""
        return False

    def prompt(self, write: Callable[[], str]) -> str:
        """For a choice's words that take work, which is done only if somebody may read them."""
        return ""

    def signal(self, signal: Signal) -> None:
        """Marks a big moment. The end or the beginning of a round may decide the battle."""
        if self.listener:
            self.listener(signal)

    def decided(self) -> bool:
        """Judges the battle in the middle of a step, as the engine does after it. Says whether it is over."""
        return self.judge()

    def tell(self, text: str, *facts: str | int) -> None:
        """Logs a sentence that everyone at the table may read."""

    def tell_numbers(self, side: int, text: str, *facts: str | int) -> None:
        """Logs a sentence that gives away a side's numbers: its enemy reads it only once the GM shares them."""

    def tell_secret(self, side: int | None, text: str, *facts: str | int) -> None:
        """Logs a sentence for that side and the GM alone, such as one about a reserve. None is the GM alone."""

    def remind(self, who: str, rule: str, text: str) -> None:
        """Tells the GM alone of a rule that is only text, which is theirs to apply."""

    def heading(self, text: str, *facts: str | int) -> None:
        """Starts a new part of the log, such as a round."""
