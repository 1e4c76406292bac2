"""What happened, as data. `log.py` makes the words."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from wartable.core.dice import Modifier
from wartable.core.signals import Signal


@dataclass(frozen=True)
class Roll:
    """A roll that is asked for, with all of its working."""

    kind: Literal["check", "pool", "total"]
    name: str
    who: str
    side: int
    sides: tuple[int, ...]  # of each die
    bonus: tuple[Modifier, ...] = ()
    against_name: str = ""
    against: tuple[Modifier, ...] = ()
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    dice: tuple[Modifier, ...] = ()  # where a pool's dice come from
    worth: tuple[int, ...] = ()
    opposed: bool = False
    revealing: bool = False
    target: str | None = None


@dataclass(frozen=True)
class Rolled:
    roll: Roll
    faces: tuple[int, ...]  # empty where only their worth was typed
    natural: int  # what the dice alone came to
    total: int
    outcome: str
    typed: bool
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True)
class Told:
    text: str
    facts: tuple[str | int, ...]
    style: Literal["open", "numbers", "secret", "heading"] = "open"
    side: int | None = None  # whose numbers or secret
    kind: Literal["told"] = "told"


Event = Annotated[Rolled | Told | Signal, Field(discriminator="kind")]
