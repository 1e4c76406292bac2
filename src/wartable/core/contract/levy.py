"""What a ruleset gives so that a GM can say a battle in their own words. All of it is optional."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from wartable.core.contract.creatures import Creature
from wartable.core.scenario.spec import SpecT
from wartable.core.troops.scale import Detachment

Written = dict[str, Any]  # as a scenario file has it

SAFETY = "Safety"  # the place that an escort makes for, in a game with a field


class Situation(NamedTuple):
    """A kind of fight. `side` is the one that holds out, is ambushed, is besieged, or escorts."""

    kind: Literal["open field", "hold out", "ambush", "siege", "escort"]
    side: int = 0


@dataclass(frozen=True)
class PlayerCharacter:
    name: str
    calling: str  # one of the game's classes
    level: int | None = None
    ac: int | None = None
    hp: int | None = None


@dataclass(frozen=True, kw_only=True)
class Classes:
    """How the game's player characters are given, a row each."""

    names: Sequence[str]
    join: Callable[[Written, Sequence[PlayerCharacter]], list[str]]
    """Puts the party into a side. It gives a sentence on each PC for whom there is no place."""
    sheet: Callable[[PlayerCharacter], Creature] | None = None
    """The stat block that a row comes to, for `wartable creatures`."""
    word: str = "class"
    level: str = "level"  # empty where it makes no difference
    highest_level: int = 20
    take_ac_and_hp: bool = False
    command_units: bool = False  # so their army is cut into a unit for each


@dataclass(frozen=True, kw_only=True)
class Levy(Generic[SpecT]):
    unit: Callable[[SpecT, Detachment], Written]
    """Raises BadInput for troops that the game cannot have. The scenario's armies may be empty."""
    usual_units: Callable[[float, int, float], float]
    """How many a side can be played in so many minutes, given the PCs and the worth of the larger army."""
    usual_unit: str
    """Begins the sentence that gives the scale: "A d6 card"."""
    holds_out_for: int
    """Rounds, or ticks."""
    set_the_field: Callable[[Written, Situation], None] = lambda scenario, situation: None
    """Given a scenario with both armies, it adds the ground, where each unit starts, and whatever else suits."""
    strength_keys: Sequence[str] = ()
    """Those of a unit that follow from its headcount. A spreadsheet's row that lacks the first is given them."""
    has_walls: bool = True
    creatures: Callable[[SpecT], Mapping[str, float]] = lambda spec: {}
    """The game's own, by name, each with its worth in foot soldiers."""
    own_creatures: str = ""
    """The key of a scenario's list of the GM's own creatures, which are among those."""
    classes: Classes | None = None
