"""Dice notation, the three kinds of roll that a rule can ask for, and their exact chances."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal, Self

from icepool import Die, d
from pydantic_core import core_schema

from wartable.core.words import counted

MOST_DICE = 200
TOO_MANY_DICE = f"A roll has at most {MOST_DICE} dice."

Modifier = tuple[str, int]
Modifiers = Sequence[Modifier]


def added(modifiers: Modifiers) -> int:
    total = 0
    for _, amount in modifiers:
        total += amount
    return total


def at_least(floor: int, modifiers: list[Modifier]) -> list[Modifier]:
    """The modifiers, made up to the floor in a way that shows in the working."""
    short = floor - added(modifiers)
    return [*modifiers, ("to reach the minimum", short)] if short > 0 else modifiers


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice to add up: `2d6+3` is Dice((6, 6), 3). In files and saves it is written as that text."""

    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def parse(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        text = re.sub(r"\s*([+-])\s*", r"\1", str(written).strip().lower().replace("−", "-").replace("–", "-"))
        text = re.sub(r"\(([+-]?\d+)\)", r"\1", text)  # a sheet that adds up its parts writes 1d8+(-2) or 1d8+-2
        text = re.sub(r"\+([+-])", r"\1", text)
        term = r"\d{0,9}d[1-9]\d{0,2}"
        if not re.fullmatch(rf"({term}|[+-]?\d{{1,4}})(\+{term}|[+-]\d{{1,4}})*", text):
            raise ValueError(f"'{str(written)[:40]}' is not a roll. Write it like 2d6+3.")
        groups = [(int(count or 1), int(side)) for count, side in re.findall(r"(\d*)d(\d+)", text)]
        if sum(count for count, _ in groups) > MOST_DICE:
            raise ValueError(TOO_MANY_DICE)
        bonus = sum(map(int, re.findall(r"[+-]?\d+", re.sub(r"\+?\d*d\d+", "", text))))
        return cls(tuple(side for count, side in groups for _ in range(count)), bonus)

    @property
    def average(self) -> float:
        return (sum(self.sides) + len(self.sides)) / 2 + self.bonus

    @property
    def maximum(self) -> int:
        return sum(self.sides) + self.bonus

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{side}" for side, count in Counter(self.sides).items())
        return f"{dice}{self.bonus:+d}" if dice and self.bonus else dice or str(self.bonus)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse,
            json_schema_input_schema=core_schema.union_schema([core_schema.str_schema(), core_schema.int_schema()]),
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )


def reaches(face: int, total: int, number: int) -> int:
    return total >= number


@dataclass(frozen=True, slots=True)
class Check:
    """A kind of d20 roll against a number. `judge` picks one of `outcomes` from the face, the total and the number."""

    name: str
    against: str = "DC"
    outcomes: tuple[str, ...] = ("fails", "passes")
    judge: Callable[[int, int, int], int] = reaches
    opposed: bool = False  # the number is the enemy's, so the roller's players are not told it
    then: str = ""  # the name of the roll that follows a hit, which a player may call at the same time
    sort: ClassVar[Literal["check"]] = "check"


@dataclass(frozen=True, slots=True)
class Pool:
    """A kind of roll that counts successes. `worth` gives those of each face, from 1 up."""

    name: str
    worth: tuple[int, ...]
    against: str = "difficulty"
    outcomes: tuple[str, str] = ("fails", "passes")
    must_beat: bool = False  # a tie fails
    botches: bool = False  # no success with a 1 showing is called a botch
    opposed: bool = False
    revealing: bool = False  # the dice or the bonus come from the enemy's numbers, so no player sees the working
    takes_award: bool = False  # while it waits, its player may ask the GM for the game's Award
    sort: ClassVar[Literal["pool"]] = "pool"


@dataclass(frozen=True, slots=True)
class Award:
    """Extra dice for a pool, which a player asks for and the GM gives, under the game's own name for them."""

    name: str
    most: int

    @property
    def verb(self) -> str:
        """Of the order that asks for them, or gives them."""
        return f"{self.name} this roll"

    def asked(self, who: str) -> str:
        return f"{who} tried a {self.name}."

    def given(self, who: str, dice: int) -> str:
        how_many = counted(dice, f"{self.name} die", f"{self.name} dice") if dice else f"no {self.name} dice"
        return f"The GM gave {who} {how_many}."


@dataclass(frozen=True, slots=True)
class Total:
    """A kind of roll whose faces are added."""

    name: str
    sort: ClassVar[Literal["total"]] = "total"


def edge(advantage: Sequence[str], disadvantage: Sequence[str]) -> int:
    """1 to keep the higher of two dice, -1 the lower. The two cancel, however many there are of each."""
    return bool(advantage) - bool(disadvantage)


# The exact chance of each outcome of a roll.


Chances = Sequence[tuple[int, float]]


def _chances(die: Die[int]) -> Chances:
    return [(int(outcome), quantity / die.denominator()) for outcome, quantity in die.items()]


@lru_cache(4096)
def of_check(kind: Check, bonus: int, number: int, better: int) -> Chances:
    face = d(20).highest(2) if better > 0 else d(20).lowest(2) if better < 0 else d(20)
    return _chances(face.map(lambda shown: kind.judge(shown, shown + bonus, number)))


@lru_cache(1024)
def _successes(worth: tuple[int, ...], dice: int) -> Die[int]:
    if dice < 2:
        return Die(worth if dice == 1 else [0])
    return _successes(worth, dice // 2) + _successes(worth, dice - dice // 2)


@lru_cache(1024)
def of_pool(worth: tuple[int, ...], dice: int) -> Chances:
    return _chances(_successes(worth, dice))


@lru_cache(1024)
def of_total(sides: tuple[int, ...]) -> Chances:
    return _chances(sum((sides.count(side) @ d(side) for side in set(sides)), Die([0])))
