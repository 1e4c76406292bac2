"""What happened, as data. `battle/log.py` makes the words."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from wartable.core.chance.dice import Modifier

# The big moments of a battle, as data. Rules raise them with `fate.signal`, at the table and in a forecast alike.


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
    how: str = "fell"  # completes a headline, for a name that is singular or plural: "destroyed", "scattered"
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


# Rolls, sentences and changes.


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
    then: str = ""  # the name of the roll that follows a hit
    unit: str | None = None  # whose roll it is, where `who` is only a part of that unit
    takes_award: Annotated[bool, Field(alias="takes_stunt")] = False  # the alias is its key in a save


@dataclass(frozen=True)
class Rolled:
    roll: Roll
    faces: tuple[int, ...]  # empty where only their worth was typed
    natural: int  # what the dice alone came to
    total: int
    outcome: str = ""
    typed: bool = False
    as_called: bool = False  # the dice and the known bonuses cannot give its total
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True)
class Told:
    text: str
    facts: tuple[str | int, ...]
    style: Literal["open", "numbers", "secret", "reminder", "heading"] = "open"
    side: int | None = None  # whose numbers or secret; None is the GM's own secret
    kind: Literal["told"] = "told"


class Difference(NamedTuple):
    what: str
    before: str
    after: str
    open: bool  # anyone can see it, and not only those who know the side's numbers

    def __str__(self) -> str:
        return f"{self.what} from {self.before} to {self.after}"


@dataclass(frozen=True)
class Changed:
    """All that an order changed in one unit."""

    who: str
    side: int | None  # None for one that only the GM knows of
    changes: tuple[Difference, ...]
    secret: bool = False  # it is a reserve
    kind: Literal["changed"] = "changed"


Event = Annotated[Rolled | Told | Changed | Signal, Field(discriminator="kind")]
