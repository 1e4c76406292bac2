"""Taking the field late, and leaving it early."""

from wartable.kit import Arrives, Fate, Forbidden
from wartable.rulesets.warfare4e.model.state import Battlefield, Status, Unit
from wartable.rulesets.warfare4e.rules.casualties import take_off_field
from wartable.rulesets.warfare4e.rules.fortifications import build
from wartable.rulesets.warfare4e.rules.garrisons import has_room
from wartable.rulesets.warfare4e.rules.hit_points import turn_out
from wartable.rulesets.warfare4e.rules.initiative import roll_initiative
from wartable.rulesets.warfare4e.rules.squares import put, room_for

# Reserves, and how a unit takes the field once the battle is drawn up.


def why_not_arrive(state: Battlefield, unit: Unit) -> str | None:
    return None if room_for(state, unit) else "There is no free square for it."


def join_battle(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """For a newcomer that has its square."""
    build(state, unit)
    fate.signal(Arrives(unit.name))
    if state.begun and unit.name not in state.order:
        roll_initiative(state, unit, fate)


def travelling_with(state: Battlefield, host: Unit) -> list[Unit]:
    """The reserves that come when a fortification or transport in reserve does."""
    return [
        unit
        for unit in state.units.values()
        if unit.inside == host.name and unit.status == "reserve" and (unit.arrives or 0) <= (host.arrives or 0)
    ]


def _make_due(state: Battlefield, unit: Unit) -> None:
    for each in (*travelling_with(state, unit), unit):
        each.arrives = state.clock + 1


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """A reserve takes its place, or the nearest free square. With none, it waits for the next round."""
    host = state.place_of(unit)
    if unit.inside and host.status == "fighting" and host.side == unit.side and has_room(state, host):
        put(state, unit, host.at, fate, host.name)
    elif free := room_for(state, unit):
        put(state, unit, state.grid.nearest(free, unit.at), fate)
    else:
        fate.tell_secret(None, "{} found no free square, and waited for the next round.", unit.name)
        _make_due(state, unit)
        return
    passengers = travelling_with(state, unit)
    unit.status, unit.arrives = "fighting", None
    fate.tell("{} took the field.", unit.name)
    join_battle(state, unit, fate)
    for passenger in passengers:
        arrive(state, passenger, fate)


def arrive_by_event(state: Battlefield, name: str, fate: Fate) -> None:
    arrive(state, state.units[name], fate)


def bring_on_reserves(state: Battlefield, fate: Fate) -> None:
    """Those that are due. Passengers wait for their transport."""
    for unit in state.units.values():
        due = unit.status == "reserve" and (unit.arrives or 0) <= state.clock
        if due and not (unit.inside and state.place_of(unit).status == "reserve"):
            arrive(state, unit, fate)


# Leaving the battle without being lost: withdrawn by an event, or removed by the GM.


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
            each.tell_secret(fate, "{} will not take the field.", each.name)
        else:
            fate.tell("{} withdrew from the field.", each.name)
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
        raise Forbidden(f"Remove the siege equipment that is crewed by {name} instead.")
    if unit.crew:
        crew, unit.crew = state.units[unit.crew], None
        crew.status, crew.hp = "removed", 0
        fate.tell("{} went too.", crew.name)
    unit.hp = 0
    _leave(state, unit, "removed", fate)
