"""The big moments of a battle, as data. Rules raise them with `fate.signal`, at the table and in a forecast alike."""

from dataclasses import dataclass
from typing import Literal


@dataclass(slots=True)
class RoundBegins:
    """Raised once the round's reserves have arrived. Where time goes in ticks, each tick is a round."""

    clock: int
    kind: Literal["round begins"] = "round begins"


@dataclass(slots=True)
class RoundEnds:
    clock: int
    kind: Literal["round ends"] = "round ends"


@dataclass(slots=True)
class Arrives:
    """A unit takes the field after the battle was drawn up."""

    who: str
    kind: Literal["arrives"] = "arrives"


@dataclass(slots=True)
class Moves:
    who: str
    to: tuple[float, float]
    kind: Literal["moves"] = "moves"


@dataclass(slots=True)
class Falls:
    """A unit or a character is lost. One that merges, withdraws or is removed by the GM does not fall."""

    who: str
    how: str = "falls"  # completes a headline: "is destroyed", "scatters", "yields"
    by: str | None = None  # the unit or character that brought it down, if one did
    kind: Literal["falls"] = "falls"


@dataclass(slots=True)
class Merges:
    who: str
    into: str
    kind: Literal["merges"] = "merges"


@dataclass(slots=True)
class Splits:
    """A part of a unit goes `off` as a new one."""

    who: str
    off: str
    kind: Literal["splits"] = "splits"


@dataclass(slots=True)
class Says:
    """An event's words."""

    words: str
    kind: Literal["says"] = "says"


@dataclass(slots=True)
class Meets:
    objective: str
    side: int
    secret: bool
    kind: Literal["meets"] = "meets"


Signal = RoundBegins | RoundEnds | Arrives | Moves | Falls | Merges | Splits | Says | Meets
