"""An army's breaking point: the losses at which an objective gives the battle to its enemy."""

from dataclasses import replace
from typing import Any

from wartable.core.battle.battle import Scenario
from wartable.core.scenario.spec import AnySpec
from wartable.core.scenario.story import Objective
from wartable.core.words import fold, unused


def _breaks(spec: AnySpec, objective: Objective, side: int) -> int | None:
    """The losses at which this objective breaks the side, if it is one of that kind."""
    losses, sides = objective.when.losses, (fold(spec.sides[side].name), fold(spec.sides[1 - side].name))
    if losses and not objective.optional and (fold(losses.side), fold(objective.side)) == sides:
        return losses.percent
    return None


def breaking_point(spec: AnySpec, side: int) -> int | None:
    return min(filter(None, (_breaks(spec, objective, side) for objective in spec.objectives)), default=None)


def objective_to_break(army: str, enemy: str, percent: int, taken: list[str]) -> dict[str, Any]:
    when = {"losses": {"side": army, "percent": percent}}
    return {"name": unused(f"Break {army[:70]}", taken), "side": enemy, "when": when}


def breaking_at(scenario: Scenario, percent: int) -> Scenario:
    """An army that already breaks sooner is left as it is."""
    spec = scenario.spec
    objectives = list(spec.objectives)
    for side in (1, 0):
        taken = [objective.name for objective in objectives] + [event.name for event in spec.events]
        sooner = objective_to_break(spec.sides[side].name, spec.sides[1 - side].name, percent, taken)
        present = breaking_point(spec, side)
        if present is None:
            objectives.append(Objective.model_validate(sooner))
        elif present > percent:
            place = [_breaks(spec, objective, side) for objective in objectives].index(present)
            objectives[place] = objectives[place].changed(when=sooner["when"])
    return replace(scenario, spec=spec.model_copy(update={"objectives": objectives}))


def breaks_changed(before: AnySpec, after: AnySpec) -> list[str]:
    changes = []
    for side in (1, 0):
        old, new = breaking_point(before, side), breaking_point(after, side)
        if new != old:
            changes.append(f"Have {before.sides[side].name} break at {new}% losses" + (f", not {old}%" if old else ""))
    return changes
