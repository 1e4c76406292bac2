"""Leaving the battle without being lost: withdrawn by an event, or removed by the GM."""

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.rulesets.warfare4e.rules.casualties import take_off_field
from wartable.rulesets.warfare4e.rules.reserves import travelling_with
from wartable.rulesets.warfare4e.rules.state import Battlefield, Status, Unit
from wartable.rulesets.warfare4e.rules.zero_hit_points import turn_out


def _leave(state: Battlefield, unit: Unit, status: Status, fate: Fate) -> None:
    shelters = unit.card.capacity and unit.status == "fighting"
    take_off_field(state, unit, status, fate)
    if shelters:
        turn_out(state, unit, None, fate)


def withdraw(state: Battlefield, name: str, fate: Fate) -> None:
    """Whoever is inside goes too. A crew takes its siege equipment along."""
    unit = state.carrier_of(state.units[name])
    inside = travelling_with(state, unit) if unit.status == "reserve" else state.occupants(unit)
    for each in (unit, *inside):
        if each.status == "reserve":
            fate.tell_secret(None if each.on_cue else each.side, "{} will not take the field.", each.name)
        else:
            fate.tell("{} withdraws from the field.", each.name)
    for each in (*inside, unit):
        _leave(state, each, "left", fate)


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    """Whoever is inside stays behind."""
    if commander := state.commanders.get(name):
        commander.removed = True
        if (company := state.units[commander.company]).commander == name:
            company.commander = None
        return
    unit = state.units[name]
    if unit.status == "crew":
        raise Forbidden(f"{name} crews siege equipment. Remove that instead.")
    if unit.crew:
        crew, unit.crew = state.units[unit.crew], None
        crew.status, crew.hp = "removed", 0
        fate.tell("{} goes with it.", crew.name)
    unit.hp = 0
    _leave(state, unit, "removed", fate)
