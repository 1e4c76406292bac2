"""What a ruleset's battles are fought on, and which keys of a scenario say where things are."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from wartable.core.scenario.model import AsTyped, Model

_Offset = Annotated[float, Field(ge=-100_000, le=100_000), AsTyped]
_Length = Annotated[float, Field(gt=0, le=100_000), AsTyped]


class PictureBox(Model):
    """Where a map's whole picture lies, in squares from the top left corner of the grid."""

    left: _Offset = 0
    top: _Offset = 0
    width: _Length
    height: _Length


class Terrain(NamedTuple):
    name: str
    pattern: Literal[
        "plain", "rough", "trees", "waves", "solid", "planks", "track", "slope"
    ]  # how the builder draws it


@dataclass(frozen=True, kw_only=True)
class Ground:
    """Open ground, measured in yards."""

    spot_key: str  # a unit's x and y
    shelter_key: str | None = None  # the name of the unit that it starts in, in place of a spot

    def shelter_of(self, unit: Mapping[str, Any]) -> str:
        """The name of what a unit, as it is written, starts in. Empty if it stands in the open."""
        return str(unit.get(self.shelter_key) or "") if self.shelter_key else ""

    @property
    def unit_keys(self) -> list[str]:
        """Those that say where a unit starts."""
        return [key for key in (self.spot_key, self.shelter_key) if key]

    @property
    def scenario_keys(self) -> list[str]:
        """Those that hold the ground itself."""
        return []


@dataclass(frozen=True, kw_only=True)
class SquareMap(Ground):
    """Rows of squares, with a mark for the terrain of each. A spot counts squares from 0 at the top left."""

    terrain: Mapping[str, Terrain]  # by mark, which is never a small letter. Open ground comes first.
    rows_key: str  # the scenario's rows of marks
    picture_key: str  # the name of the picture that lies under them
    picture_box_key: str | None = None  # its PictureBox; without one, a picture is stretched to the grid
    size_key: str | None = None  # a unit's width and height, if it can cover more than one square
    most_squares: int = 200  # each way

    @property
    def open_mark(self) -> str:
        return next(iter(self.terrain))

    @property
    def scenario_keys(self) -> list[str]:
        return [key for key in (self.rows_key, self.picture_key, self.picture_box_key) if key]
