"""What every ruleset's scenario has."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from wartable.core.faults import Path
from wartable.core.scenario.model import AsTyped, Count, Keyword, Model, Money, Name
from wartable.core.scenario.paths import is_unit, unit_of
from wartable.core.scenario.story import MOST_PARTS, Objective, Place, StoryEvent
from wartable.core.words import fold

FORMAT = 1
MOST_UNITS = 1000
MOST_TROOPS = 1_000_000
TOO_MANY_UNITS = f"A scenario has at most {MOST_UNITS:,} units."
READ_ONLY: dict[str, Any] = {"readOnly": True}  # such a field is kept, never shown, and dropped from a copy
PICTURE = "picture"
PictureName = Annotated[
    str | None, Field(max_length=200, description="Its picture, which the builder adds.", json_schema_extra=READ_ONLY)
]
Identity = Annotated[  # the `id` of a unit or a character. A record in a unit that can have one is a character.
    Annotated[str, Field(max_length=40)] | None,
    Field(description="How a war knows them, under any name. Leave it as it is.", json_schema_extra=READ_ONLY),
]


Look = Literal[  # each is a drawing in `exchange/printing/emblems.svg`
    "dwarf", "elf", "orc", "goblin", "lizard", "ogre", "undead", "ghost", "demon", "golem", "tree", "sorcerer",
    "wolf rider", "wolf", "spider", "elephant", "beast", "flying", "dragon", "wagon",
]  # fmt: skip
Headcount = Annotated[int, Field(ge=1, le=MOST_TROOPS), AsTyped]


def without_ids(part: Any) -> Any:
    """A copy of a part of a scenario as it is written, whose units and characters no war knows."""
    if isinstance(part, dict):
        return {key: without_ids(value) for key, value in part.items() if key != "id"}
    return list(map(without_ids, part)) if isinstance(part, list) else part


class UnitSpec(Model):
    name: Name
    id: Identity = None
    troops: Headcount | None = Field(None, description="How many are in it at full strength.")
    notes: str = Field("", description="For the GM alone.")
    arrives: Count | None = Field(None, description="The round or tick at which this reserve takes the field.")
    force: Name | None = Field(None, description="The allied contingent that it belongs to, within its side.")
    look: Annotated[Look, Keyword("look")] | None = Field(None, description="How it is drawn, if not by its arms.")
    picture: PictureName = None


UnitT = TypeVar("UnitT", bound=UnitSpec)


class SideSpec(Model, Generic[UnitT]):
    name: Name
    units: list[UnitT]
    purse: Money | None = Field(None, description="What the side can spend between battles.")
    for_hire: list[UnitT] = Field([], description="The units that it can still buy.")


SideT = TypeVar("SideT", bound=SideSpec[Any])


class Hint(Model):
    order: str = Field(description="It shows while such an order is on offer, until one has been given.")
    say: str


class ScenarioSpec(Model, Generic[SideT]):
    format: Count = FORMAT
    ruleset: str
    name: Name
    notes: str = Field("", description="For the GM alone.")
    picture: PictureName = None
    scale: Annotated[int, Field(ge=1, le=10**10), AsTyped] | None = Field(
        None, description="How many foot soldiers a usual new unit stands for."
    )
    sides: list[SideT] = Field(min_length=2, max_length=2)
    places: list[Place] = Field([], max_length=MOST_PARTS, description="Parts of the field that the story names.")
    objectives: list[Objective] = Field([], max_length=MOST_PARTS, description="Other ways to win than by battle.")
    events: list[StoryEvent] = Field([], max_length=MOST_PARTS, description="What happens, and when.")
    hints: list[Hint] = Field(
        [], description="They make it a first battle, which teaches its game.", json_schema_extra=READ_ONLY
    )
    war_battle: Annotated[str, Field(max_length=40)] | None = Field(
        None, description="Which battle of a war this is. Leave it as it is.", json_schema_extra=READ_ONLY
    )

    def names(self) -> Iterator[tuple[Path, str]]:
        """Every name that must be unique. A ruleset with characters adds theirs."""
        for number, side in enumerate(self.sides):
            yield ("sides", number, "name"), side.name
            for place, unit in enumerate(side.units):
                yield ("sides", number, "units", place, "name"), unit.name

    def names_in_use(self) -> list[str]:
        """Those that a new unit cannot have."""
        return [name for _, name in self.names()] + [unit.name for side in self.sides for unit in side.for_hire]

    @property
    def room_for_units(self) -> int:
        return MOST_UNITS - sum(len(side.units) for side in self.sides)

    def units_by_name(self) -> dict[str, Any]:
        return {unit.name: unit for side in self.sides for unit in side.units}

    def character_names(self) -> Iterator[str]:
        """Everyone that a story can name, besides the units."""
        return (name for path, name in self.names() if unit_of(path) != path and not is_unit(path[:-1]))

    def time_limit(self) -> int | None:
        """The last round or tick, if the game has one."""
        return None


AnySpec = ScenarioSpec[SideSpec[Any]]
SpecT = TypeVar("SpecT", bound=ScenarioSpec[Any])


# An allied force is one force, however its name is typed on each of its units.


def in_forces(units: Iterable[UnitT], known: Iterable[str] = ()) -> Iterator[UnitT]:
    """The units, each with its force spelt as it first was."""
    spellings = {fold(force): force for force in known}
    for unit in units:
        force = unit.force and spellings.setdefault(fold(unit.force), unit.force)
        yield unit if force == unit.force else unit.model_copy(update={"force": force})


def with_forces_spelt_alike(spec: SpecT) -> SpecT:
    sides = [side.model_copy(update={"units": list(in_forces(side.units))}) for side in spec.sides]
    return spec.model_copy(update={"sides": sides})
