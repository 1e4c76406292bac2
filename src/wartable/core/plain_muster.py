"""What stands in for the parts of a muster that a ruleset leaves out. It goes by a unit's fields and the standings."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

from wartable.core.defaults import DERIVED
from wartable.core.muster import AnyMuster, Block, Change, PrintedCard
from wartable.core.reinforcements import reinforced
from wartable.core.scenario import MOST_UNITS, AnySpec, UnitSpec
from wartable.core.standing import Standing
from wartable.core.state import State
from wartable.core.words import unused

PARTS = ("card", "cost", "recruit", "raise_army", "changes", "survivors")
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
    numbers = {key: getattr(unit, key) for key in unit.model_fields_set - UnitSpec.model_fields.keys()}
    return unit.model_construct(name=name, **numbers)


class PlainMuster:
    """`muster` is the ruleset's own, made whole. A plain part uses the parts that were given, such as `cost`."""

    def __init__(self, given: AnyMuster, unit_type: type[UnitSpec], standings: Callable[[Any], list[Standing]]) -> None:
        self.unit_type = unit_type
        self.standings = standings
        left_out = [part for part in PARTS if getattr(given, part) is DERIVED]
        whole = replace(given, **{part: getattr(self, part) for part in left_out})

        def survivors(spec: AnySpec, state: State, wounds: bool) -> Any:
            """Whoever the GM brought in counts as written in the scenario."""
            return whole.survivors(reinforced(spec, state.reinforcements), state, wounds)

        self.muster = replace(whole, survivors=survivors)

    def card(self, spec: AnySpec, unit: UnitSpec) -> PrintedCard:
        fields = unit.model_dump(mode="json", exclude=set(UnitSpec.model_fields))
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

    def survivors(self, spec: AnySpec, state: State, wounds: bool) -> AnySpec:
        """What cannot be written into a unit's own fields goes in the scenario's notes, for the GM to carry over."""
        written = {unit.name: unit for side in spec.sides for unit in side.units}
        armies: tuple[list[Any], list[Any]] = ([], [])
        notes = [spec.notes]
        for unit in self.standings(state):
            if unit.character or not unit.alive:
                continue
            if unit.name in written:
                armies[unit.side].append(written[unit.name].changed(arrives=None).written())
            else:
                notes.append(f"{unit.name} also survived {spec.name}, and must be added by hand.")
            if wounds and unit.strength < unit.full:
                notes.append(f"{unit.name} ended {spec.name} at {unit.strength} of {unit.full}: set that by hand.")
        sides = [{**side.written(), "units": army} for side, army in zip(spec.sides, armies, strict=True)]
        return spec.changed(sides=sides, notes="\n".join(notes).strip() or None)
