"""The packaged tables, and a scenario's additions to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wartable.kit import Dice, fold, packaged_table
from wartable.rulesets.foray5e.model.scenario import Adds, Ancestry, Trait

Row = TypeVar("Row", bound=Adds)


@dataclass(frozen=True)
class Tables:
    ancestries: list[Ancestry]
    experience: list[Adds]
    equipment: list[Adds]
    types: list[Adds]
    type_costs: dict[str, int]
    size_costs: dict[int, int]
    fortifications: dict[str, list[tuple[int, int, int]]]
    commander_crs: dict[str, list[int]]
    minion_dice: dict[str, int]
    monsters: dict[int, tuple[int, int, int, int, Dice]]


TABLES = packaged_table(__package__, "tables.yaml", Tables)
TRAITS = packaged_table(__package__, "traits.yaml", list[Trait])
BUILT_IN = {trait.name: trait for trait in TRAITS}
RAISES = {"lead from the front": "Attack", "surgical strike": "Power", "master strategist": "Toughness"}  # by a leader


def row(name: str | None, table: Iterable[Row], homebrew: Sequence[Row] = ()) -> Row | None:
    """A scenario's own row takes the place of a packaged one of that name, but keeps its spelling.

    A trait keeps the packaged one's rules too, unless it has `rules` of its own.
    """
    folded = fold(name or "")
    packaged = next((row for row in table if fold(row.name) == folded), None)
    own = next((row for row in homebrew if fold(row.name) == folded), None)
    if not (own and packaged):
        return own or packaged
    kept: dict[str, object] = {"name": packaged.name}
    if isinstance(own, Trait) and isinstance(packaged, Trait) and own.rules is None:
        kept["rules"] = packaged.rules
    return own.model_copy(update=kept)


def names(table: Iterable[Adds], homebrew: Iterable[Adds]) -> list[str]:
    return list({fold(row.name): row.name for row in [*table, *homebrew]}.values())
