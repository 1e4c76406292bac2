"""A reserve takes the field on its tick, or when the GM or an event brings it. An event can withdraw a unit too."""

from wartable.core.fate import Fate
from wartable.core.signals import Arrives
from wartable.rulesets.exalted2e.rules.breaking_up import leave_the_field, take_off_the_field
from wartable.rulesets.exalted2e.rules.join_war import join_war
from wartable.rulesets.exalted2e.rules.state import Battlefield


def why_not_commit(state: Battlefield, name: str) -> str | None:
    in_reserve = any(unit.name == name for unit in state.reserves())
    return None if in_reserve else "Only a unit in reserve can be committed."


def arrive(state: Battlefield, name: str, fate: Fate) -> None:
    unit = state.units[name] = state.away.pop(name)
    unit.status, unit.arrives = "fighting", 0
    state.edges = state.edges.taking_in(unit.x, unit.y)
    state.mark_time(fate)
    fate.tell("{} takes the field.", unit.name)
    fate.signal(Arrives(unit.name))
    if state.begun:
        join_war(state, [unit], fate)


def withdraw(state: Battlefield, name: str, fate: Fate) -> None:
    unit = state.unit(name)
    if unit.status == "fighting":
        leave_the_field(state, unit, fate)
    else:
        fate.tell_secret(None if unit.on_cue else unit.side, "{} withdraws, and will not take the field.", name)
        take_off_the_field(state, unit, "left the field")
