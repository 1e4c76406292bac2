"""What can be posted to a battle of any ruleset, besides that ruleset's own orders."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from wartable.core.chance.answers import Answer, Boost
from wartable.core.chance.events import Roll
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden
from wartable.core.scenario.model import Keyword, Name, Number, explain
from wartable.core.scenario.story import Objective, Place, StoryEvent
from wartable.core.state.state import Lists, Order
from wartable.core.words import find, unknown

Opponent = Literal["careless", "steady", "cunning"]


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
    unit: dict[str, Any] | None = None
    army: Lists = field(default_factory=dict)  # as a side has them in a scenario
    homebrew: Lists = field(default_factory=dict)

    @property
    def whole_army(self) -> Lists:
        """With the single unit first, if there is one."""
        return self.army if self.unit is None else self.army | {"units": [self.unit, *self.army.get("units", [])]}


@dataclass(kw_only=True)
class Remove(Override):
    do: Literal["remove"]
    unit: str


@dataclass(kw_only=True)
class HandOver(Override):
    do: Literal["hand over"]
    side: str | None = None  # both
    force: str | None = None  # in place of a side
    span: Annotated[Literal["round", "battle", "no longer"], Keyword("span")] = "battle"
    tactics: Annotated[Opponent, Keyword("tactics")] | None = None  # those that it is being played by, or else steady


@dataclass(kw_only=True)
class Auto(Override):
    """The opponent makes the one decision that is due."""

    do: Literal["auto"]


@dataclass(kw_only=True)
class PassTo(Order):
    """Gives the side's order to an allied force that the opponent plays."""

    do: Literal["pass to"]
    force: str


@dataclass(kw_only=True)
class Cue(Override):
    do: Literal["cue"]
    name: str


@dataclass(kw_only=True)
class AddToStory(Override):
    do: Literal["add to story"]
    places: tuple[Place, ...] = ()
    objectives: tuple[Objective, ...] = ()
    events: tuple[StoryEvent, ...] = ()


def _faces(typed: object) -> object:
    return re.split(r"[\s,;+]+", typed.strip(" ,;")) if isinstance(typed, str) else typed


@dataclass(kw_only=True)
class _Boosting(Order):
    label: Name = "GM"
    modifier: Number = 0
    extra_dice: Number = 0
    edge: Annotated[Literal["advantage", "disadvantage"], Keyword("edge")] | None = None

    @property
    def boost(self) -> Boost | None:
        edge = {"advantage": 1, "disadvantage": -1, None: 0}[self.edge]
        anything = self.modifier or self.extra_dice or edge
        return Boost(self.label, self.modifier, self.extra_dice, edge) if anything else None

    def in_place_of(self, standing: Boost | None) -> Boost | None:
        """Awarded dice are given apart from the rest, and so they stay."""
        if standing and standing.awarded:
            return replace(self.boost or Boost(), award=standing.award, awarded=standing.awarded)
        return self.boost


@dataclass(kw_only=True)
class AwardDice(Order):
    """A player asks for the game's Award on the roll that waits or, with `dice`, the GM gives it."""

    do: str
    dice: Annotated[int, Field(ge=0)] | None = None


@dataclass(kw_only=True)
class AddBoost(_Boosting):
    """Changes the roll that waits, which goes on waiting. With nothing to add, it puts the roll back as it was."""

    gm_only: ClassVar[bool] = True
    do: Literal["boost"]


@dataclass(kw_only=True)
class RollDice(_Boosting):
    do: Literal["roll for me", "roll the rest", "dice"]
    faces: Annotated[tuple[int, ...], BeforeValidator(_faces)] | None = None
    total: Number | None = None  # a pool's successes or the dice's sum, in place of the faces
    called: Number | None = None  # or the final number, with every bonus in it
    then: Number | None = None  # called for the roll that follows a hit

    def answer(self, roll: Roll, standing_boost: Boost | None) -> Answer:
        typed = self.do == "dice"
        if sum(number is not None for number in (self.faces, self.total, self.called)) != typed:
            raise Forbidden("Type either the faces or what they came to, or else have them rolled for you.")
        if self.then is not None and not roll.then:
            raise Forbidden(f"No roll follows from {roll.name} that can be called with it.")
        boost = self.in_place_of(standing_boost) if self.boost else standing_boost
        return Answer(roll, self.faces, self.total, boost, typed, called=self.called, then=self.then)


@dataclass(kw_only=True)
class Choose(Order):
    do: Literal["choose"]
    option: str


Command = (
    Begin
    | Concede
    | Call
    | Set
    | BringIn
    | Remove
    | HandOver
    | PassTo
    | Auto
    | Cue
    | AddToStory
    | RollDice
    | AddBoost
    | Choose
)
_COMMANDS: TypeAdapter[Order] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


def _verbs(union: Any) -> list[str]:
    return [verb for kind in get_args(union) or [union] for verb in get_args(kind.__dataclass_fields__["do"].type)]


@cache
def _readers(ruleset: AnyRuleset) -> dict[str, TypeAdapter[Any]]:
    """By the verb of each order and command."""
    readers = dict.fromkeys(_verbs(ruleset.order_type), ruleset.order_json)
    readers |= {verb: _COMMANDS for verb in _verbs(Command) if verb not in readers}
    return readers | {ruleset.award.verb: TypeAdapter(AwardDice)} if ruleset.award else readers


def read_order(ruleset: AnyRuleset, posted: object) -> Order:
    """The order or command that was posted. Its `text` is only for people to read."""
    if not isinstance(posted, dict) or not isinstance(posted.get("do"), str):
        raise Forbidden("An order is an object whose 'do' says what it is, like those that are listed.")
    readers = _readers(ruleset)
    if (verb := find(posted["do"], readers)) is None:
        raise Forbidden(unknown("order", posted["do"], readers))
    reader = readers[verb]
    try:
        order: Order = reader.validate_python({key: posted[key] for key in posted if key != "text"} | {"do": verb})
    except ValidationError as refusal:
        raise Forbidden(" ".join(dict.fromkeys(explain(error) for error in refusal.errors()[:5]))) from None
    return order
