"""Shortens a battle by having each army break once it has lost a share of its strength."""

from dataclasses import replace

from wartable.core.battle import Scenario
from wartable.core.scenario import AnySpec
from wartable.core.story.spec import Objective
from wartable.core.words import fold, unused

BREAKING_POINTS = range(10, 100, 5)  # percent


def _enemies(spec: AnySpec) -> list[tuple[str, str]]:
    first, second = (side.name for side in spec.sides)
    return [(first, second), (second, first)]


def _breaks(objective: Objective, side: str, enemy: str) -> int | None:
    """The enemy's losses at which this objective wins the battle for the side, if it is one of that kind."""
    losses = objective.when.losses
    if losses and not objective.optional and (fold(objective.side), fold(losses.side)) == (fold(side), fold(enemy)):
        return losses.percent
    return None


def _breaking_point(spec: AnySpec, side: str, enemy: str) -> int | None:
    return min(filter(None, (_breaks(objective, side, enemy) for objective in spec.objectives)), default=None)


def breaking_at(scenario: Scenario, percent: int) -> Scenario:
    """An army that already breaks sooner is left as it is."""
    spec = scenario.spec
    objectives = list(spec.objectives)
    for side, enemy in _enemies(spec):
        when = {"losses": {"side": enemy, "percent": percent}}
        present = _breaking_point(spec, side, enemy)
        if present is None:
            taken = [objective.name for objective in objectives] + [event.name for event in spec.events]
            name = unused(f"Break {enemy[:70]}", taken)
            objectives.append(Objective.model_validate({"name": name, "side": side, "when": when}))
        elif present > percent:
            place = [_breaks(objective, side, enemy) for objective in objectives].index(present)
            objectives[place] = Objective.model_validate(objectives[place].written() | {"when": when})
    return replace(scenario, spec=spec.model_copy(update={"objectives": objectives}))


def breaks_changed(before: AnySpec, after: AnySpec) -> list[str]:
    changes = []
    for side, enemy in _enemies(before):
        old, new = _breaking_point(before, side, enemy), _breaking_point(after, side, enemy)
        if new != old:
            changes.append(f"Have {enemy} break at {new}% losses" + (f", not {old}%" if old else ""))
    return changes
