"""What a ruleset gives a war: what came of a battle, and how its units heal, lose heart and are promoted."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Generic, Literal, Protocol

from wartable.core.contract import defaults
from wartable.core.contract.muster import PrintedCard
from wartable.core.faults import Path
from wartable.core.scenario.model import Model
from wartable.core.scenario.spec import SpecT, UnitT
from wartable.core.state.state import StateT

Post = tuple[str, dict[str, Any]]  # a key of a unit, such as "commander", and a character who serves there


def share(whole: int, percent: int) -> int:
    """Rounded up, so that even the smallest unit gets somewhere."""
    return ceil(whole * percent / 100)


def carried_home(had: int, began: int, left: int, most: int) -> int:
    """What is left of a strength, whose copy may have begun the battle with more or less than it `had`.

    It loses the share that its copy lost, and gains what its copy gained, up to the `most` that it can have.
    """
    return min(most, had + left - began) if left >= began else ceil(had * left / began)


@dataclass(frozen=True)
class Missing:
    """Who is gone from a unit, in a game where a scenario gives only those who are left."""

    dead: int = 0
    scattered: int = 0  # they come back with time
    posts: dict[str, int] = field(default_factory=dict)  # those that stand empty, by the ruleset's own name for each

    def __add__(self, more: "Missing") -> "Missing":
        posts = Counter(self.posts) + Counter(more.posts)
        return Missing(self.dead + more.dead, self.scattered + more.scattered, dict(posts))

    def __sub__(self, filled: "Missing") -> "Missing":
        posts = Counter(self.posts) - Counter(filled.posts)
        return Missing(max(0, self.dead - filled.dead), max(0, self.scattered - filled.scattered), dict(posts))


# What came of a battle. A war applies these to its own records, and nothing else crosses over.


class Wear(Protocol):
    """What a battle did to a unit or a character, besides a unit's losses: wounds, fatigue, spent abilities."""

    def on(self, spec: Any, own: dict[str, Any]) -> Model:
        """The war's own record of them, with that done to it."""


@dataclass(frozen=True)
class UnitOutcome:
    id: str | None  # None for a unit that the rules made, such as a part that split off
    name: str  # in the battle
    end: Literal["survives", "captured", "killed", "prisoner", "scattered", "merged", "gone"]
    began: int  # its strength. Where characters count as members, it is that of the rank and file.
    left: int
    fell_by: int  # what it lacks at the end, which is its weight where several share their losses
    missing: Missing = field(default_factory=Missing)  # the scattered among its losses, and its empty posts
    wear: Wear | None = None
    gathers_round: str | None = None  # if it is scattered, the id of whoever would command it


@dataclass(frozen=True)
class CharacterOutcome:
    id: str | None
    name: str  # in the battle
    end: Literal["survives", "killed", "yielded"]
    unit: str | None = None  # the one that they end in, by its name in the battle
    post: str = "commander"
    wear: Wear | None = None


# Between battles.


@dataclass(frozen=True)
class Dealing(Generic[UnitT]):
    """Something that can be done for one unit between battles."""

    label: str  # on its button: "Promote to Veteran"
    done: str  # in the ledger, after the unit's name: "is promoted to Veteran"
    becomes: UnitT
    price: int | None = None  # None is the rise in the unit's cost
    fills: Missing = field(default_factory=Missing)


@dataclass(frozen=True, kw_only=True)
class Party:
    """The characters that a side lists apart from its units."""

    key: str  # of that list
    hero_type: type[Model]
    rest: Callable[[Any], Model]
    level_up: Callable[[Any], Dealing[Any] | None]
    card: Callable[[Any], PrintedCard] | None = None  # the hero as they will be played


@dataclass(frozen=True)
class Regrouped(Generic[UnitT]):
    unit: UnitT
    in_the_ranks: list[Post]  # still among its members, until it has room for them again
    leavers: list[dict[str, Any]]  # characters who go on alone


@dataclass(frozen=True, kw_only=True)
class Membership(Generic[SpecT, UnitT]):
    """For a game whose characters count among a unit's strength, and whose units split and merge."""

    regroup: Callable[[SpecT, UnitT, int, list[Post]], Regrouped[UnitT]]
    """The unit with so many members, of whom these are its characters. The first commander commands."""
    alone: Callable[[dict[str, Any]], UnitT]
    """A unit of one character."""
    blend: Callable[[SpecT, UnitT, int, UnitT, int], UnitT]
    """The first unit, with the traits that it has when so many of it merge with so many of the second."""


def no_strength(spec: object, unit: object) -> tuple[int, int]:
    return 1, 1


@dataclass(frozen=True, kw_only=True)
class Campaigning(Generic[SpecT, UnitT, StateT]):
    """Every part may be left out."""

    # What does not outlast a battle
    postings: Collection[str] = ()
    """The keys of a unit or a hero that say where it stands, besides those of the ground."""
    one_battle_only: Collection[Path] = ()
    """The parts of a scenario, besides its notes and its story, that the next battle does not inherit."""
    on_ground_of: Callable[[UnitT, UnitT | None], UnitT] = lambda unit, other: unit
    """The unit with what the terrain does to another, or with None, off the field."""
    stays_put: Callable[[UnitT], bool] = lambda unit: False
    """It marches only if the GM says so."""

    # Strength
    strength: Callable[[SpecT, UnitT], tuple[int, int]] = no_strength
    """Now and when whole, as far as the unit's own fields say, counted as its `Standing` counts it."""
    at_strength: Callable[[SpecT, UnitT, int], UnitT] = lambda spec, unit, strength: unit
    heal: Callable[[SpecT, UnitT, int], UnitT] = lambda spec, unit, percent: unit
    """What a week does for it besides strength, in an army that recovers so many percent a week."""
    membership: Membership[SpecT, UnitT] | None = None

    # After a battle. In the scenario, every unit and character has an id.
    unit_outcome: Callable[[SpecT, StateT, UnitOutcome], UnitOutcome] = lambda spec, state, plain: plain
    """Given what the standings say of a unit, it adds what they do not."""
    character_outcomes: Callable[[SpecT, StateT], Iterable[CharacterOutcome]] = defaults.none_at_all
    """One who is left out comes home as they went."""
    spared: str | None = None
    """The key of a unit's character who outlives it, and can be given another."""

    # Between battles
    is_troops: Callable[[UnitT], bool] = lambda unit: True
    """Only troops draw pay, and only their deaths thin the market."""
    lose_heart: Callable[[SpecT, UnitT], UnitT] = lambda spec, unit: unit
    """The unit as it fights while it is unpaid."""
    promotion: Callable[[SpecT, UnitT], Dealing[UnitT] | None] = defaults.nothing
    """The next step, if there is one."""
    dealings: Callable[[SpecT, UnitT, Missing], Iterable[Dealing[UnitT]]] = defaults.none_at_all
    party: Party | None = None
