"""What people say to a roll or a choice, and what that makes of the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from wartable.core.chance.dice import MOST_DICE, TOO_MANY_DICE, Dice, added, edge
from wartable.core.chance.events import Roll, Rolled
from wartable.core.chance.fate import Choice
from wartable.core.faults import Forbidden
from wartable.core.words import counted

Question = Annotated[Roll | Choice, Field(discriminator="kind")]


@dataclass(frozen=True)
class Boost:
    """What the GM adds to one roll."""

    label: str = "GM"
    modifier: int = 0  # in a pool, successes
    extra_dice: int = 0
    edge: int = 0
    awarded: Annotated[int, Field(alias="stunt")] = 0  # dice. The alias is its key in a save.
    award: str = "stunt"  # their name, which a save of the first releases leaves out


@dataclass(frozen=True)
class Answer:
    question: Question
    faces: tuple[int, ...] | None = None
    natural: int | None = None  # the successes or the sum, typed in place of the faces
    boost: Boost | None = None
    typed: bool = False
    option: int = 0
    called: int | None = None  # the final number, with every bonus in it
    then: int | None = None  # called at the same time, for the roll that follows a hit

    def fits(self, asked: Roll | Choice) -> bool:
        """Only what the answer rests on is compared, so that dice typed under an earlier release still count."""
        saved = self.question
        if isinstance(saved, Roll) and isinstance(asked, Roll):
            return (saved.name, saved.who, saved.sides) == (asked.name, asked.who, asked.sides)
        if isinstance(saved, Choice) and isinstance(asked, Choice):
            return (saved.topic, len(saved.options)) == (asked.topic, len(asked.options))
        return False


def d20s(advantage: Sequence[str], disadvantage: Sequence[str]) -> tuple[int, ...]:
    return (20, 20) if edge(advantage, disadvantage) else (20,)


def _with_bonus(roll: Roll, label: str, amount: int) -> Roll:
    return replace(roll, bonus=(*roll.bonus, (label, amount))) if amount else roll


def _with_dice(roll: Roll, label: str, count: int) -> Roll:
    if not count:
        return roll
    if roll.kind != "pool":
        raise Forbidden("Only a pool of successes takes extra dice.")
    dice = (*roll.dice, (label, count))
    if added(dice) > MOST_DICE:
        raise Forbidden(TOO_MANY_DICE)
    return replace(roll, dice=dice, sides=(len(roll.worth),) * added(dice))


def boosted(roll: Roll, boost: Boost | None) -> Roll:
    if boost is None:
        return roll
    roll = _with_bonus(roll, boost.label, boost.modifier)
    roll = _with_dice(roll, boost.award, boost.awarded)
    roll = _with_dice(roll, boost.label, boost.extra_dice)
    if boost.edge:
        if roll.kind != "check":
            raise Forbidden("Only a d20 check has advantage or disadvantage.")
        up = (*roll.advantage, boost.label) if boost.edge > 0 else roll.advantage
        down = (*roll.disadvantage, boost.label) if boost.edge < 0 else roll.disadvantage
        roll = replace(roll, advantage=up, disadvantage=down, sides=d20s(up, down))
    return roll


def span(roll: Roll) -> tuple[int, int]:
    """The least and the most that the dice alone can come to."""
    if roll.kind == "check":
        return 1, 20
    if roll.kind == "pool":
        return 0, len(roll.sides) * max(roll.worth, default=0)
    return len(roll.sides), sum(roll.sides)


def _from_faces(roll: Roll, typed: tuple[int, ...]) -> Rolled:
    if len(typed) != len(roll.sides):
        raise Forbidden(f"This roll is {Dice(roll.sides)}: type {counted(len(roll.sides), 'face')}, not {len(typed)}.")
    # A d10 shows its ten as 0, and percentile dice their hundred as 00.
    faces = tuple(
        side if face == 0 and side in (10, 100) else face for face, side in zip(typed, roll.sides, strict=True)
    )
    for face, side in zip(faces, roll.sides, strict=True):
        if not 1 <= face <= side:
            raise Forbidden(f"A d{side} cannot show {face}: its faces are 1 to {side}.")
    if roll.kind == "check":
        natural = min(faces) if edge(roll.advantage, roll.disadvantage) < 0 else max(faces)
    else:
        natural = sum(roll.worth[face - 1] for face in faces) if roll.kind == "pool" else sum(faces)
    return Rolled(roll, faces, natural, natural + added(roll.bonus))


def _from_natural(roll: Roll, natural: int) -> Rolled:
    least, most = span(roll)
    if not least <= natural <= most:
        raise Forbidden(f"{Dice(roll.sides)} cannot come to {natural}: it gives {least} to {most}.")
    return Rolled(roll, (), natural, natural + added(roll.bonus))


def _from_call(roll: Roll, called: int) -> Rolled:
    """A player's sheet may have a bonus that we lack. Such a total stands, and is neither a natural 1 nor a 20."""
    least, most = span(roll)
    natural = called - added(roll.bonus)
    if least <= natural <= most:
        return Rolled(roll, (), natural, called)
    if roll.kind == "check":
        least, most = 2, 19
    elif called < 0:
        raise Forbidden(f"{roll.name} cannot come to less than 0.")
    return Rolled(roll, (), max(least, min(natural, most)), called, as_called=True)


def rolled_by(answer: Answer, asked: Roll) -> Rolled:
    """What a roll came to. Refuses what the dice cannot show."""
    roll = boosted(asked, answer.boost)
    if answer.called is not None:
        rolled = _from_call(roll, answer.called)
    elif answer.natural is not None:
        rolled = _from_natural(roll, answer.natural)
    else:
        rolled = _from_faces(roll, answer.faces or ())
    # The GM's modifier takes no damage or successes below 0, where they would heal.
    floor = min(0, rolled.natural + added(asked.bonus))
    if roll.kind != "check" and rolled.total < floor:
        rolled = replace(rolled, roll=_with_bonus(roll, "to reach the minimum", floor - rolled.total), total=floor)
    return replace(rolled, typed=answer.typed)
