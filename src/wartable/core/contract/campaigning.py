"""What a ruleset gives a war: how its units heal, lose heart and are promoted. Every part may be left out."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Generic

from wartable.core.contract import defaults
from wartable.core.faults import Path
from wartable.core.scenario.model import Model
from wartable.core.scenario.spec import SpecT, UnitT
from wartable.core.state.state import StateT


def share(whole: int, percent: int) -> int:
    """Rounded up, so that even the smallest unit gets somewhere."""
    return ceil(whole * percent / 100)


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


@dataclass(frozen=True, kw_only=True)
class Campaigning(Generic[SpecT, UnitT, StateT]):
    # What does not outlast a battle
    postings: Collection[str] = ()
    """The keys of a unit or a hero that say where it stands, besides those of the ground."""
    one_battle_only: Collection[Path] = ()
    """The parts of a scenario, besides its notes and its story, that the next battle does not inherit."""

    # Strength
    strength: Callable[[SpecT, UnitT], tuple[int, int]] = lambda spec, unit: (1, 1)
    """Now and when whole, as far as the unit's own fields say."""
    at_strength: Callable[[SpecT, UnitT, int], UnitT] = lambda spec, unit, strength: unit
    heal: Callable[[SpecT, UnitT, int], UnitT] = lambda spec, unit, percent: unit
    """What a week does for it besides strength, in an army that recovers so many percent a week."""

    # After a battle
    missing: Callable[[SpecT, StateT, UnitT], Missing] = lambda spec, state, survivor: Missing()
    prisoners: Callable[[StateT], Collection[str]] = defaults.none_at_all
    """The lost units that the enemy has taken alive."""
    scattered: Callable[[SpecT, StateT], Mapping[str, UnitT]] = lambda spec, state: {}
    """The lost units that will come back, each with the characters that it will then have."""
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


AnyCampaigning = Campaigning[Any, Any, Any]
