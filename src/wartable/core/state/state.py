"""What every ruleset's state and orders have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast, get_args, get_origin

from pydantic import ConfigDict

from wartable.core.chance.events import RoundBegins, RoundEnds
from wartable.core.chance.fate import Fate
from wartable.core.scenario.model import Model
from wartable.core.scenario.spec import AnySpec, ScenarioSpec, SideSpec, SpecT
from wartable.core.scenario.story import Place
from wartable.core.state.progress import Story
from wartable.core.state.seats import Seat
from wartable.core.state.standing import ON_CUE
from wartable.core.words import fold

T = TypeVar("T")
Lists = dict[str, list[dict[str, Any]]]  # named things as a scenario has them, under the key of each list


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # None is a draw
    reason: str


@dataclass(frozen=True, slots=True)
class Reinforcement:
    """What the GM brought in at one go."""

    side: int
    army: Lists
    homebrew: Lists


@dataclass(kw_only=True, slots=True)
class State:
    """A battle at one moment: a tree of dataclasses, lists, sets and dicts, in which units name each other.

    What never changes (cards, the map, options) goes in frozen dataclasses, frozen models and tuples, which all
    copies share. It is saved as JSON, so a field added in a later release needs a default.
    """

    sides: tuple[str, str]
    begun: bool = False
    clock: int = 0  # the round or the tick
    turn: int | None = None  # the side that gives the next order; None for the GM
    outcome: Outcome | None = None
    story: Story | None = None
    reinforcements: tuple[Reinforcement, ...] = ()

    @property
    def winner(self) -> str | None:
        return None if self.outcome is None or self.outcome.winner is None else self.sides[self.outcome.winner]

    @property
    def places(self) -> tuple[Place, ...]:
        return self.story.plot.places if self.story else ()

    def end(self, winner: int | None, reason: str, fate: Fate) -> None:
        self.outcome = Outcome(winner, reason)
        fate.heading("The end")
        fate.tell("{} {}", reason, "It was a draw." if winner is None else f"Victory for {self.sides[winner]}.")

    def derive(self) -> None:
        """Called on each new copy, for a game that keeps at hand something that follows from its other fields."""

    def mark_time(self, fate: Fate) -> None:
        """Called before an event is told, for a game that heads its log only with the ticks on which things happen."""

    def end_round(self, fate: Fate, limit: int) -> bool:
        """Says whether another round follows. The battle is a draw after the round `limit`."""
        if self.clock:
            fate.signal(RoundEnds(self.clock))
        if self.outcome is None and self.clock >= limit:
            self.end(None, "The last round was over.", fate)
        return self.outcome is None

    def begin_round(self, fate: Fate, arrivals: Callable[[Self, Fate], None] | None = None) -> None:
        """`arrivals` brings on the reserves that are due."""
        self.clock += 1
        fate.heading("Round {}", self.clock)
        if arrivals:
            arrivals(self, fate)
        fate.signal(RoundBegins(self.clock))


StateT = TypeVar("StateT", bound=State)


@dataclass(slots=True)
class Order:
    """A subclass has a field `do: Literal["…"]` that names it, and a `__str__` that says it in words."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=200)
    gm_only: ClassVar[bool] = False  # an override: accepted on any turn, from the GM alone, and never listed
    ends_for_the_side: ClassVar[bool] = False  # so one player cannot give it while another still has an order


OrderT = TypeVar("OrderT", bound=Order)


@cache
def _changing_fields(kind: type) -> tuple[str, ...] | None:
    if is_dataclass(kind) and not cast(Any, kind).__dataclass_params__.frozen:
        return tuple(field.name for field in fields(kind))
    return None


_PLAIN = frozenset({int, bool, str, float, tuple, frozenset, type(None)})


def copied(value: T) -> T:
    """A copy of a state, or of a part of one, that shares whatever cannot change."""
    source: Any = value
    kind: Any = type(value)
    twin: Any = value
    if kind is list:
        twin = [item if type(item) in _PLAIN else copied(item) for item in source] if source else []
    elif kind is dict:
        twin = {key: item if type(item) in _PLAIN else copied(item) for key, item in source.items()}
    elif kind is set:
        twin = set(source)
    elif (names := _changing_fields(kind)) is not None:
        if hasattr(kind, "__copy__"):
            return cast(T, source.__copy__())
        twin = object.__new__(kind)
        for name in names:
            item = getattr(source, name)
            setattr(twin, name, item if type(item) in _PLAIN else copied(item))
        if isinstance(twin, State):
            twin.derive()
    copy: T = twin
    return copy


# A battle's scenario, with the units, heroes and homebrew that the GM has brought in since it opened.


def _own_lists(model: type[Model], common: type[Model]) -> dict[str, type[Model]]:
    """The lists of named things that a ruleset adds to a common model, each with the model of its items."""
    lists = {}
    for key, field in model.model_fields.items():
        if key not in common.model_fields and get_origin(field.annotation) is list:
            (item,) = get_args(field.annotation)
            if "name" in getattr(item, "model_fields", ()):
                lists[key] = item
    return lists


def homebrew_lists(spec_type: type[AnySpec]) -> dict[str, type[Model]]:
    return _own_lists(spec_type, ScenarioSpec)


def hero_lists(spec_type: type[AnySpec]) -> dict[str, type[Model]]:
    """Those of a side, whose characters belong to no unit."""
    (side,) = get_args(spec_type.model_fields["sides"].annotation)
    return _own_lists(side, SideSpec)


def alike(one: Model, other: Model) -> bool:
    """Whether two pieces of homebrew say the same, however each was typed."""
    return one.model_dump(exclude={"name"}) == other.model_dump(exclude={"name"})


def _extend(holder: dict[str, Any], lists: Lists) -> None:
    for key, records in lists.items():
        names = {fold(record["name"]) for record in records}
        holder[key] = [old for old in holder.get(key, []) if fold(old["name"]) not in names] + records


def reinforced(spec: SpecT, reinforcements: Iterable[Reinforcement]) -> SpecT:
    written = spec.written()
    for each in reinforcements:
        _extend(written, each.homebrew)
        _extend(written["sides"][each.side], each.army)
    return spec.model_validate(written)


class MayBeReserve:
    """For a game's own class of unit, which has these two fields: who knows of it before it takes the field."""

    __slots__ = ()
    side: int
    arrives: Any  # its round or tick, and None from when it takes the field

    @property
    def secret(self) -> bool:
        """One that is lost or leaves before it has arrived stays a secret."""
        return self.arrives is not None

    @property
    def on_cue(self) -> bool:
        """Whether only an event brings it."""
        return bool(self.arrives == ON_CUE)

    def is_known_to(self, seat: Seat) -> bool:
        return seat.sees(self.side, reserve=self.secret, on_cue=self.on_cue)

    def arrival_for(self, seat: Seat) -> dict[str, int | None]:
        """Its `arrives` among the `units`, which only its own side is given."""
        return {"arrives": None if self.on_cue else self.arrives} if seat.commands(self.side) else {}

    def tell_secret(self, fate: Fate, text: str, *facts: str | int) -> None:
        """Logs a sentence for those who know of it while it is in reserve."""
        fate.tell_secret(None if self.on_cue else self.side, text, *facts)
