"""What a ruleset gives the rest of Wartable in order to be fought."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter

from wartable.core.fate import Choice, Fate
from wartable.core.faults import Fault
from wartable.core.scenario import ScenarioSpec, UnitT
from wartable.core.seat import Seat
from wartable.core.state import Order, State

if TYPE_CHECKING:
    from wartable.core.dials import Dial

SpecT = TypeVar("SpecT", bound=ScenarioSpec[Any])
StateT = TypeVar("StateT", bound=State)
OrderT = TypeVar("OrderT", bound=Order)


class Standing(NamedTuple):
    """How a unit or a named character is faring."""

    name: str
    side: int
    character: bool
    alive: bool  # a unit is still its side's to field; a character is on their feet
    strength: int  # what it has left, in the ruleset's `harm`
    full: int
    dealt: int  # the harm that it has done
    status: str  # a few words for the report: "Diminished", "captured", "down"
    reserve: bool = False  # not yet known to the other side
    deeds: tuple[str, ...] = ()  # what a character did, for the report: "won a foray against …"


class Blow(NamedTuple):
    hit: bool
    damage: int


class WhatIf(NamedTuple):
    """One way to make a big choice: the orders to give now, one after the other."""

    words: str
    orders: Sequence[Order]


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[SpecT, UnitT, StateT, OrderT]):
    name: str
    title: str
    clock: str  # "round" or "tick"
    round_length: int = 1  # how much of the clock "hand over for a round" covers
    harm: str  # what damage is counted in, as a plural

    spec_type: type[SpecT]
    unit_type: type[UnitT]
    state_type: type[StateT]
    order_type: Any  # the union of its orders

    # Setting up
    faults: Callable[[SpecT], Iterable[Fault]]
    """Errors and warnings that the models cannot see. It must bear any scenario that has the right shape."""
    deploy: Callable[[SpecT], StateT]
    """The field before any die is rolled."""
    begin: Callable[[StateT, Fate], None]
    """Rolls initiative, and runs on to the first order."""

    # Fighting
    orders: Callable[[StateT], Sequence[OrderT]]
    """What may be done now: never empty, and such that any run of them ends the battle."""
    check: Callable[[StateT, OrderT], None]
    """Raises Forbidden with the rule. Players read it, so it gives away no reserve and no enemy number."""
    apply: Callable[[StateT, OrderT, Fate], None]
    """Carries out an allowed order in place, and runs on to the next one or to the end."""
    character_of: Callable[[StateT, OrderT], str | None]
    """The character whose own decision an order is, which another character's seat may not make."""

    # Showing. Both views are built from what the seat may see, never by deleting from the whole.
    units: Callable[[StateT, Seat], list[dict[str, Any]]]
    """JSON for `check` and the API."""
    board: Callable[[StateT, Seat, Mapping[str, str]], Any]
    """All that the board's template is given. The mapping is what the viewer has picked: untrusted, maybe stale."""
    standings: Callable[[StateT], list[Standing]]

    # The GM's last word. Each may come before the battle has begun.
    dials: Callable[[StateT, str], "list[Dial]"]
    """For any name among the standings."""
    bring_in: Callable[[StateT, SpecT, int, UnitT, Fate], None]
    """Adds a unit, whose name is free, to a side; or raises Forbidden."""
    remove: Callable[[StateT, str, Fate], None]
    settle: Callable[[StateT, Fate], None]
    """Puts the state in order after one of those three: who is gone, whose turn it is, whether it is over."""

    # Odds
    plain_attack: Callable[[StateT, str, str, str | None], OrderT]
    """The order for an attacker, a target and "charge", "ranged" or None, whoever's turn it is; or Forbidden."""
    attack_alone: Callable[[StateT, OrderT, Fate], Blow | None]
    """Resolves just an order's attack, and leaves the state as it was. None for an order that makes none."""

    # Tactics. They see what a player of the side sees of reserves, and no dice.
    steady: Callable[[StateT], OrderT]
    answer: Callable[[StateT, Choice], int]
    what_ifs: Callable[[StateT], Sequence[WhatIf]]

    @cached_property
    def state_json(self) -> TypeAdapter[StateT]:
        return TypeAdapter(self.state_type)

    @cached_property
    def order_json(self) -> TypeAdapter[OrderT]:
        shape: Any = Annotated[self.order_type, Field(discriminator="do")]
        return TypeAdapter(shape)

    def written(self, order: OrderT) -> dict[str, Any]:
        """An order as it is listed, posted and saved."""
        plain: dict[str, Any] = self.order_json.dump_python(order, mode="json")
        return {"do": plain.pop("do"), **{key: value for key, value in plain.items() if value is not None}}


AnyRuleset = Ruleset[Any, Any, Any, Any]
