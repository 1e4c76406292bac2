"""What a ruleset gives the rest of Wartable between battles: cards, prices, armies and balance."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, Generic, Self

from wartable.core.contract import defaults
from wartable.core.contract.creatures import Figure, Found
from wartable.core.contract.defaults import DERIVED
from wartable.core.contract.levy import Levy
from wartable.core.faults import Path
from wartable.core.scenario.ground import Ground
from wartable.core.scenario.spec import MOST_UNITS, AnySpec, SpecT, UnitSpec, UnitT
from wartable.core.words import unused, with_headcount


@dataclass(frozen=True)
class Block:
    """A part of a card: a heading, a row of stats, and named paragraphs."""

    heading: str = ""
    stats: Sequence[tuple[str, str]] = ()
    entries: Sequence[tuple[str, str]] = ()


GOLD = "gp"  # as a currency, it is shown only where there is a purse or a war


@dataclass(frozen=True)
class PrintedCard:
    """A unit as it is printed: totals, never adjustments, and none of the GM's notes."""

    name: str
    kind: str  # "Human Regular Medium Infantry"
    emblem: str  # one of the drawings in `files/templates/emblems.svg`
    price: str
    blocks: Sequence[Block]
    troops: int | None = None

    @property
    def described(self) -> str:
        """Its kind, with its headcount."""
        return with_headcount(self.kind, self.troops)


@dataclass(frozen=True)
class Change(Generic[UnitT]):
    """One natural step for balancing: the unit at `place` in its side becomes another, or goes, or one is added."""

    words: str
    place: int | None
    becomes: UnitT | None
    was: str = ""  # for a step, so that two steps of one figure can be told as one
    now: str = ""

    @classmethod
    def step(cls, place: int, was: str, now: str, becomes: UnitT) -> Self:
        return cls(f"Change {becomes.name} from {was} to {now}", place, becomes, was, now)

    @classmethod
    def staying_at_home(cls, unit: UnitT, place: int) -> Self:
        return cls(f"Leave {unit.name} at home", place, None)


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
    figures: Callable[[dict[str, Any]], Sequence[Figure]] = lambda data: ()
    """The numbers in a creature's data that the GM can mend, when it has been read from a file."""


@dataclass(frozen=True, kw_only=True)
class Muster(Generic[SpecT, UnitT]):
    """Every part may be left out. `PlainMuster` has those that are then derived."""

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

    # What only some games have
    upkeep: Callable[[SpecT, UnitT], int] = lambda spec, unit: 0
    """What a unit costs each season."""
    glossary: Callable[[SpecT, UnitT, Path], Glossary] = lambda spec, unit, path: {}
    """What each name would do for a unit, in the list at a path inside it, such as its traits."""
    samples: Callable[[Path], Mapping[str, dict[str, Any]]] = lambda path: {}
    """The game's own entries, by name, that an item of the homebrew list at a path may start as a copy of."""
    levy: Levy[SpecT] | None = None
    """None if an army cannot be given in plain words."""
    ground: Ground | None = None
    """None if units have no place on a field."""
    importers: Sequence[Importer] = ()
    """`wartable creatures` uses the first."""
    as_text: Callable[[SpecT, UnitT], str] = lambda spec, unit: ""
    """The stat blocks that go with a unit, for the GM to copy into notes or another tool."""
    transferable: str | None = None
    """The key of a unit's list whose names can move to another unit of its side, such as its mercenaries."""


AnyMuster = Muster[Any, Any]


# What stands in for the parts of a muster that a ruleset leaves out. It goes by a unit's fields.


PARTS = ("card", "cost", "recruit", "raise_army", "changes")
COST = 10  # of any unit
LONGEST_STAT = 8  # letters; anything longer is a paragraph of the card


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(part)}" for key, part in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _names(spec: AnySpec) -> list[str]:
    return [name for _, name in spec.names()]


def _another(unit: UnitSpec, name: str) -> UnitSpec:
    """A unit with the same numbers, but not the same identity, notes or time of arrival."""
    numbers = {key: getattr(unit, key) for key in unit.model_fields_set - (UnitSpec.model_fields.keys() - {"troops"})}
    return unit.model_construct(name=name, **numbers)


class PlainMuster:
    """`muster` is the ruleset's own, made whole. A plain part uses the parts that were given, such as `cost`."""

    def __init__(self, given: AnyMuster, unit_type: type[UnitSpec]) -> None:
        self.unit_type = unit_type
        left_out = [part for part in PARTS if getattr(given, part) is DERIVED]
        self.muster = replace(given, **{part: getattr(self, part) for part in left_out})

    def card(self, spec: AnySpec, unit: UnitSpec) -> PrintedCard:
        fields = unit.model_dump(mode="json", exclude=UnitSpec.model_fields.keys() - {"troops"})
        facts = [(key.replace("_", " ").capitalize(), _in_words(value)) for key, value in fields.items()]
        stats = [(label, words) for label, words in facts if 0 < len(words) <= LONGEST_STAT]
        entries = [(label, words) for label, words in facts if len(words) > LONGEST_STAT]
        price = f"{self.muster.cost(spec, unit):,} {self.muster.currency}"
        return PrintedCard(unit.name, "", "infantry", price, [Block("", stats, entries)])

    def cost(self, spec: AnySpec, unit: UnitSpec) -> int:
        return COST

    def recruit(self, spec: AnySpec, side: int) -> UnitSpec:
        """Like a unit that is there already. The first has only a name, and the builder asks for what it lacks."""
        present = [*spec.sides[side].units, *spec.sides[1 - side].units]
        name = unused("New unit", _names(spec))
        return _another(present[0], name) if present else self.unit_type.model_construct(name=name)

    def raise_army(self, spec: AnySpec, side: int, budget: int) -> list[UnitSpec]:
        """More of what the side has, each in turn."""
        kinds = spec.sides[side].units or [self.muster.recruit(spec, side)]
        cheapest = min(self.muster.cost(spec, unit) for unit in kinds)
        taken, in_turn = _names(spec), cycle(kinds)
        raised: list[UnitSpec] = []
        while cheapest <= budget and len(raised) < MOST_UNITS:
            unit = next(in_turn)
            if (cost := self.muster.cost(spec, unit)) <= budget:
                budget -= cost
                raised.append(_another(unit, unused(unit.name, taken)))
                taken.append(raised[-1].name)
        return raised

    def changes(self, spec: AnySpec, side: int, stronger: bool) -> Iterator[Change[UnitSpec]]:
        units = spec.sides[side].units
        for place, unit in enumerate(units):
            if stronger:
                added = _another(unit, unused(unit.name, _names(spec)))
                yield Change(f"Add {added.name}, a unit like {unit.name}.", None, added)
            elif len(units) > 1:
                yield Change(f"Drop {unit.name}.", place, None)
