"""The changes that balancing can make to an army, and what each kind of change has been found to be worth."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.muster import Change
from wartable.core.validation import validate

Kind = Hashable  # changes of one kind are alike, so that trying one tells of the rest


@dataclass(frozen=True)
class Adjustment:
    kind: Kind
    words: str
    scenario: Scenario  # once it is made


@dataclass
class Worth:
    """How far a kind of change moves the final lead in the direction that it is meant to."""

    battles: int = 0
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.battles

    def add(self, mean: float, battles: int) -> None:
        self.battles += battles
        self.total += mean * battles


def _kind(scenario: Scenario, side: int, change: Change[Any]) -> Kind:
    """Changes to the same fields are alike, whatever the unit. So are units of one price that come or go."""
    old = None if change.place is None else scenario.spec.sides[side].units[change.place]
    if old is None or change.becomes is None:
        return scenario.ruleset.muster.cost(scenario.spec, old or change.becomes)
    before, after = old.written(), change.becomes.written()
    return frozenset(key for key in before | after if before.get(key) != after.get(key))


def _made(scenario: Scenario, side: int, change: Change[Any]) -> Scenario | None:
    """None for one that gives a faulty scenario, as dropping a unit that the story names would."""
    data = scenario.spec.written()
    units = data["sides"][side]["units"]
    place = len(units) if change.place is None else change.place
    units[place : place + 1] = [change.becomes.written()] if change.becomes else []
    try:
        spec, warnings = validate(scenario.ruleset, data)
    except BadInput:
        return None
    return replace(scenario, spec=spec, warnings=tuple(warnings))


def one_of_each_kind(scenario: Scenario, side: int, stronger: bool, tried: Collection[str]) -> Iterator[Adjustment]:
    """Each is made to the dearest unit that can take it, where it counts most. `tried` holds scenarios as JSON."""
    spec, muster = scenario.spec, scenario.ruleset.muster
    costs = [muster.cost(spec, unit) for unit in spec.sides[side].units]
    changes = list(muster.changes(spec, side, stronger))
    changes.sort(key=lambda change: 0 if change.place is None else costs[change.place], reverse=True)
    found: set[Kind] = set()
    for change in changes:
        kind = _kind(scenario, side, change)
        made = None if kind in found else _made(scenario, side, change)
        if made and made.spec.model_dump_json() not in tried:
            found.add(kind)
            yield Adjustment(kind, change.words, made)
