"""The kinds of number that cards and stat blocks are written in."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer

from wartable.kit import AsTyped, Dice, Keyword

Stat = Literal["Attack", "Power", "Defense", "Toughness", "Morale"]
Size = Literal["d4", "d6", "d8", "d10", "d12", "d20"]


def as_die(written: object) -> object:
    match = re.fullmatch(r"(?:1?\s*d\s*)?(\d+)(?:\.0)?", str(written).strip().lower())
    return f"d{match[1]}" if match else written


def _challenge(written: object) -> object:
    fractions = {"1/8": 0.125, "⅛": 0.125, "1/4": 0.25, "¼": 0.25, "1/2": 0.5, "½": 0.5}
    return fractions.get(written.replace(" ", ""), written) if isinstance(written, str) else written


def sides_of(die: str) -> int:
    return int(die[1:])


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


def added_up(rolls: list[Dice]) -> Dice:
    return Dice(tuple(side for roll in rolls for side in roll.sides), sum(roll.bonus for roll in rolls))


Die = Annotated[Size, Keyword("die"), BeforeValidator(as_die)]
Bonus = Annotated[int, Field(ge=-99, le=99), AsTyped]
Score = Annotated[int, Field(ge=0, le=99), AsTyped]
HitPoints = Annotated[int, Field(ge=1, le=9999), AsTyped]
Few = Annotated[int, Field(ge=0, le=20), AsTyped]
Several = Annotated[int, Field(ge=1, le=20), AsTyped]
Recharge = Annotated[int, Field(ge=2, le=6), AsTyped]
Rounds = Annotated[int, Field(ge=1, le=1000), AsTyped]
Challenge = Annotated[
    float, Field(ge=0, le=30), BeforeValidator(_challenge), PlainSerializer(lambda cr: int(cr) if cr % 1 == 0 else cr)
]
Text = Annotated[str, Field(max_length=2000)]
