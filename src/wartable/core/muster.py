"""What a ruleset gives the rest of Wartable between battles: cards, prices, armies, balance and survivors."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from wartable.core import defaults
from wartable.core.creatures import Found
from wartable.core.defaults import DERIVED
from wartable.core.faults import Path
from wartable.core.ground import Ground
from wartable.core.scenario import SpecT, UnitT
from wartable.core.state import StateT


@dataclass(frozen=True)
class Block:
    """A part of a card: a heading, a row of stats, and named paragraphs."""

    heading: str = ""
    stats: Sequence[tuple[str, str]] = ()
    entries: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class PrintedCard:
    """A unit as it is printed: totals, never adjustments, and none of the GM's notes."""

    name: str
    kind: str  # "Human Regular Medium Infantry"
    emblem: str  # one of the drawings in `files/templates/emblems.svg`
    price: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Change(Generic[UnitT]):
    """One natural step for balancing: the unit at `place` in its side becomes another, or goes, or one is added."""

    words: str
    place: int | None
    becomes: UnitT | None


Glossary = Mapping[str, tuple[str, str]]  # for each name, a heading and what it does


@dataclass(frozen=True)
class Importer:
    """Brings creatures into a unit, a side or a character: into each whose layout has `imports` under this key."""

    key: str
    keep: Callable[[dict[str, Any], dict[str, Any]], None]
    """Given that unit, side or character as it is written, and a creature's data, it changes the first."""
    describe: Callable[[dict[str, Any]], Sequence[Block]]
    """A creature's data, for the GM to look over first."""
    read: Callable[[bytes], Found] | None = None
    """From a file or pasted text. Raises BadInput if it holds no creature at all."""
    catalogue: Callable[[dict[str, Any]], Found] | None = None
    """Those that come with the ruleset, as they suit that unit, side or character."""


@dataclass(frozen=True, kw_only=True)
class Muster(Generic[SpecT, UnitT, StateT]):
    """Every part may be left out. `plain_muster.py` has those that are then derived."""

    currency: str = "points"  # what `cost` and a budget are counted in

    card: Callable[[SpecT, UnitT], PrintedCard] = DERIVED
    """Asked only for a unit without errors, though the rest of the scenario may have some. So is `cost`."""
    cost: Callable[[SpecT, UnitT], int] = DERIVED
    offers: Callable[[SpecT, Path], Sequence[str]] = defaults.none_at_all
    """The names that may go in the field at a path, such as a commander's eligible powers. Empty for free text."""
    blank: Callable[[], dict[str, Any]] = dict
    """The keys that a new scenario needs besides its name and sides."""
    recruit: Callable[[SpecT, int], UnitT] = DERIVED
    """A plain new unit for a side, with free names and a free place."""
    raise_army: Callable[[SpecT, int, int], list[UnitT]] = DERIVED
    """A mixed force to add to a side, as near to a budget as it can get without passing it."""
    changes: Callable[[SpecT, int, bool], Iterable[Change[UnitT]]] = DERIVED
    """Each single step that makes a side stronger (True) or weaker."""
    survivors: Callable[[SpecT, StateT, bool], SpecT] = DERIVED
    """The next scenario, with the wounds carried over (True) or healed. A side may be left with no units."""

    # What only some games have
    upkeep: Callable[[SpecT, UnitT], int] = lambda spec, unit: 0
    """What a unit costs each season."""
    glossary: Callable[[SpecT, UnitT, Path], Glossary] = lambda spec, unit, path: {}
    """What each name would do for a unit, in the list at a path inside it, such as its traits."""
    samples: Callable[[Path], Mapping[str, dict[str, Any]]] = lambda path: {}
    """The game's own entries, by name, that an item of the homebrew list at a path may start as a copy of."""
    ground: Ground | None = None
    """None if units have no place on a field."""
    importers: Sequence[Importer] = ()
    """`wartable creatures` uses the first."""
    as_text: Callable[[SpecT, UnitT], str] = lambda spec, unit: ""
    """The stat blocks that go with a unit, for the GM to copy into notes or another tool."""
    transferable: str | None = None
    """The key of a unit's list whose names can move to another unit of its side, such as its mercenaries."""


AnyMuster = Muster[Any, Any, Any]
