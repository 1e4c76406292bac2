"""A reserve takes the field on its tick, or sooner if the GM commits it."""

from wartable.core.fate import Fate
from wartable.core.signals import Arrives
from wartable.rulesets.exalted2e.rules.join_war import join_war
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit


def why_not_commit(state: Battlefield, name: str) -> str | None:
    in_reserve = any(unit.name == name for unit in state.reserves())
    return None if in_reserve else "Only a unit in reserve can be committed."


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    state.units[unit.name] = state.away.pop(unit.name)
    unit.status, unit.arrives = "fighting", 0
    state.edges = state.edges.taking_in(unit.x, unit.y)
    state.head_tick(fate)
    fate.tell("{} takes the field.", unit.name)
    fate.signal(Arrives(unit.name))
    if state.begun:
        join_war(state, [unit], fate)
