"""Finds every fault of a scenario at once."""

import copy
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Fault, Path, used_twice
from wartable.core.scenario.model import explain
from wartable.core.scenario.paths import child, key_in
from wartable.core.scenario.spec import FORMAT, MOST_UNITS, TOO_MANY_UNITS, AnySpec
from wartable.core.story.plotting import draw_up, effect_faults, story_faults
from wartable.core.words import fold

M = TypeVar("M", bound=BaseModel)
MOST_PRUNINGS = 20  # each takes off one level, and a story's conditions lie inside one another


class _Keys:
    """Looks for each key once, since a search reads every key of a mapping, and each of those may have a fault.

    Good only while the data stays as it is.
    """

    def __init__(self) -> None:
        self.found: dict[tuple[int, str | int], str | int | None] = {}

    def key(self, data: Any, part: str | int) -> str | int | None:
        if (id(data), part) not in self.found:
            self.found[id(data), part] = key_in(data, part)
        return self.found[id(data), part]

    def child(self, data: Any, part: str | int) -> Any:
        key = self.key(data, part)
        return None if key is None else data[key]


def _unit_at(data: Any, path: Path, keys: _Keys) -> str | None:
    """The name of the innermost named thing that a path goes through."""
    name = None
    for part in path:
        data = keys.child(data, part)
        if isinstance(named := keys.child(data, "name"), str):
            name = named[:80]
    return name


class _Pruned:
    """The scenario less whatever has the wrong shape, so that the rules can still look for faults in the rest."""

    def __init__(self, data: Any) -> None:
        self.data = copy.deepcopy(data)
        self.places: dict[int, tuple[list[Any], list[int]]] = {}  # each shortened list, and where its items stood
        self.lost_names: list[str] = []

    def original(self, path: Path) -> Path:
        data, parts = self.data, []
        for part in path:
            _, places = self.places.get(id(data), ([], []))
            parts.append(places[part] if isinstance(part, int) and part < len(places) else part)
            data = child(data, part)
        return tuple(parts)

    def drop(self, paths: list[Path]) -> bool:
        doomed: dict[tuple[int, Any], Any] = {}
        keys = _Keys()
        for path in paths:
            data, holder, key = self.data, None, None
            for part in path:
                if (found := keys.key(data, part)) is None:
                    break
                holder, key, data = data, found, data[found]
            if holder is None:
                return False
            doomed[id(holder), key] = holder
        for (_, key), holder in sorted(doomed.items(), key=lambda item: -item[0][1] if type(item[0][1]) is int else 0):
            if isinstance(holder, list):
                del self.places.setdefault(id(holder), (holder, list(range(len(holder)))))[1][key]
            if isinstance(name := child(holder.pop(key), "name"), str):
                self.lost_names.append(name)
        return True


def _shaped(model: type[M], pruned: _Pruned) -> tuple[M | None, list[Fault]]:
    faults: list[Fault] = []
    for attempt in range(MOST_PRUNINGS):
        try:
            return model.model_validate(pruned.data), faults
        except ValidationError as refusal:
            errors = refusal.errors(include_url=False)
        if attempt == 0:  # later errors only follow from the pruning
            faults = [Fault(error["loc"], explain(error)) for error in errors]
        if not pruned.drop([error["loc"] for error in errors]):
            break
    return None, faults


def _common_faults(spec: AnySpec) -> Iterator[Fault]:
    yield from used_twice(spec.names(), ". Names are unique in a scenario.")
    identities: set[str] = set()
    for number, side in enumerate(spec.sides):
        for place, unit in enumerate(side.units):
            if unit.id in identities:
                yield Fault(("sides", number, "units", place, "id"), "Another unit has this id. Take it off the copy.")
            identities |= {unit.id} if unit.id else set()
    first, second = ({fold(unit.force) for unit in side.units if unit.force} for side in spec.sides)
    for place, unit in enumerate(spec.sides[1].units):
        if unit.force and fold(unit.force) in first & second:
            yield Fault(("sides", 1, "units", place, "force"), f"The force '{unit.force}' cannot be on both sides.")
    for number, side in enumerate(spec.sides):
        if not side.units:
            yield Fault(("sides", number, "units"), "A side needs at least one unit.")


def _refuse_outright(data: Any) -> None:
    written = str(child(data, "format") or FORMAT)
    if written.removesuffix(".0") != str(FORMAT):
        message = f"This scenario is in format {written[:20]}, and this Wartable reads format {FORMAT}."
        raise BadInput([Fault(("format",), message)])
    sides = child(data, "sides")
    armies = [child(side, "units") for side in sides] if isinstance(sides, list) else []
    if sum(len(units) for units in armies if isinstance(units, list)) > MOST_UNITS:
        raise BadInput([Fault(("sides",), TOO_MANY_UNITS)])


def examine(ruleset: AnyRuleset, data: Any) -> tuple[AnySpec | None, list[Fault]]:
    """As much of the scenario as has the right shape (None if too little has), and all its faults and warnings."""
    _refuse_outright(data)
    pruned = _Pruned(data)
    spec, faults = _shaped(ruleset.spec_type, pruned)
    # A key that was pruned, or lost something to the pruning, would be blamed a second time.
    misshapen = {
        fault.path[: depth + 1] for fault in faults for depth, part in enumerate(fault.path) if isinstance(part, str)
    }
    dropped: dict[Path, set[str]] = defaultdict(set)  # the keys that each mapping lost
    for path in (fault.path for fault in faults if fault.path):
        dropped[path[:-1]].add(str(path[-1]))
    lost_names = set(pruned.lost_names)
    for fault in [*_common_faults(spec), *ruleset.faults(spec), *story_faults(ruleset, spec)] if spec else []:
        path = pruned.original(fault.path)
        follows_from_pruning = {"missing": dropped[path[:-1]], "unknown": lost_names}.get(fault.code, set())
        if path not in misshapen and follows_from_pruning.isdisjoint(fault.about):
            faults.append(replace(fault, path=path))
    if spec and all(fault.warning for fault in faults) and any(then.set for each in spec.events for then in each.then):
        faults += effect_faults(ruleset, draw_up(ruleset, spec), spec.events)
    keys = _Keys()
    return spec, [replace(fault, unit=_unit_at(data, fault.path, keys)) for fault in faults]


def validate(ruleset: AnyRuleset, data: Any) -> tuple[AnySpec, list[Fault]]:
    """The scenario and its warnings. Raises BadInput with every fault."""
    spec, faults = examine(ruleset, data)
    errors = [fault for fault in faults if not fault.warning]
    if errors or spec is None:
        raise BadInput(errors)
    return spec, faults
