"""What can be posted to a battle of any ruleset, besides that ruleset's own orders."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from wartable.core.faults import Forbidden
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import Keyword, Name, Number
from wartable.core.state import Order
from wartable.core.table_fate import Boost
from wartable.core.validation import explain
from wartable.core.words import find, unknown


@dataclass(kw_only=True)
class Override(Order):
    gm_only: ClassVar[bool] = True


@dataclass(kw_only=True)
class Begin(Override):
    do: Literal["begin"] = "begin"


@dataclass(kw_only=True)
class Concede(Order):
    do: Literal["retreat", "surrender"]
    side: str | None = None  # the seat's own side, or else the one whose turn it is


@dataclass(kw_only=True)
class Call(Override):
    do: Literal["call"]
    winner: str | None = None


@dataclass(kw_only=True)
class Set(Override):
    do: Literal["set"]
    unit: str
    values: dict[str, Any]


@dataclass(kw_only=True)
class BringIn(Override):
    do: Literal["bring in"]
    side: str
    unit: dict[str, Any]


@dataclass(kw_only=True)
class Remove(Override):
    do: Literal["remove"]
    unit: str


@dataclass(kw_only=True)
class HandOver(Override):
    do: Literal["hand over"]
    side: str | None = None  # both
    span: Annotated[Literal["round", "battle", "no longer"], Keyword("span")] = "battle"


@dataclass(kw_only=True)
class Auto(Override):
    """The opponent makes the one decision that is due."""

    do: Literal["auto"]


def _faces(typed: object) -> object:
    return re.split(r"[\s,;+]+", typed.strip(" ,;")) if isinstance(typed, str) else typed


@dataclass(kw_only=True)
class RollDice(Order):
    do: Literal["roll for me", "roll the rest", "dice"]
    faces: Annotated[tuple[int, ...], BeforeValidator(_faces)] | None = None
    total: Number | None = None  # a pool's successes or the dice's sum, in place of the faces
    label: Name = "GM"
    modifier: Number = 0
    extra_dice: Number = 0
    edge: Annotated[Literal["advantage", "disadvantage"], Keyword("edge")] | None = None

    @property
    def boost(self) -> Boost | None:
        edge = {"advantage": 1, "disadvantage": -1, None: 0}[self.edge]
        anything = self.modifier or self.extra_dice or edge
        return Boost(self.label, self.modifier, self.extra_dice, edge) if anything else None


@dataclass(kw_only=True)
class Choose(Order):
    do: Literal["choose"]
    option: str


Command = Begin | Concede | Call | Set | BringIn | Remove | HandOver | Auto | RollDice | Choose
_COMMANDS: TypeAdapter[Order] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


def _verbs(union: Any) -> list[str]:
    return [verb for kind in get_args(union) or [union] for verb in get_args(kind.__dataclass_fields__["do"].type)]


def read_order(ruleset: AnyRuleset, posted: object) -> Order:
    """The order or command that was posted. Its `text` is only for people to read."""
    if not isinstance(posted, dict) or not isinstance(posted.get("do"), str):
        raise Forbidden("An order is an object whose 'do' says what it is, like those that are listed.")
    verbs = [*_verbs(ruleset.order_type), *_verbs(Command)]
    if (verb := find(posted["do"], verbs)) is None:
        raise Forbidden(unknown("order", posted["do"], verbs))
    reader = ruleset.order_json if verb in _verbs(ruleset.order_type) else _COMMANDS
    try:
        order: Order = reader.validate_python({key: posted[key] for key in posted if key != "text"} | {"do": verb})
    except ValidationError as refusal:
        raise Forbidden(" ".join(dict.fromkeys(explain(error) for error in refusal.errors()[:5]))) from None
    return order
