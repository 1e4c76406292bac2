"""An allied force is one force, however its name is typed on each of its units."""

from collections.abc import Iterable, Iterator

from wartable.core.scenario import SpecT, UnitT
from wartable.core.words import fold


def in_forces(units: Iterable[UnitT], known: Iterable[str] = ()) -> Iterator[UnitT]:
    """The units, each with its force spelt as it first was."""
    spellings = {fold(force): force for force in known}
    for unit in units:
        force = unit.force and spellings.setdefault(fold(unit.force), unit.force)
        yield unit if force == unit.force else unit.model_copy(update={"force": force})


def with_forces_spelt_alike(spec: SpecT) -> SpecT:
    sides = [side.model_copy(update={"units": list(in_forces(side.units))}) for side in spec.sides]
    return spec.model_copy(update={"sides": sides})
