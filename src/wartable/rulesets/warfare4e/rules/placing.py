"""The GM puts a unit on another square, or brings a lost one back."""

from pydantic import TypeAdapter, ValidationError

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.rulesets.warfare4e.grid import covers
from wartable.rulesets.warfare4e.rules.fortifications import build, dismantle
from wartable.rulesets.warfare4e.rules.garrisons import enter, why_not_enter
from wartable.rulesets.warfare4e.rules.orders import Square
from wartable.rulesets.warfare4e.rules.reserves import arrive, join_battle
from wartable.rulesets.warfare4e.rules.sieges import stop_besieging
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once, why_not_on_map
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.zero_hit_points import set_down

_SQUARE: TypeAdapter[tuple[int, int]] = TypeAdapter(Square)


def _host_at(state: Battlefield, unit: Unit, square: int) -> Unit | None:
    hosts = [host for side in (0, 1) for host in state.fighting(side) if host.card.capacity and host is not unit]
    return next((host for host in hosts if covers(state.within(host, 0), square)), None)


def _why_not_place(state: Battlefield, unit: Unit, square: int) -> str | None:
    """On a free square, or in the fortification or transport that is there."""
    if unit.card.kind == "fortification":
        sites = state.grid.fitting(unit.card.size, free_squares(state, unit) | state.within(unit, 0))
        return None if covers(sites, square) else f"{unit.name} needs free land under every one of its squares."
    if host := _host_at(state, unit, square):
        return why_not_enter(state, unit, host)
    if not covers(free_squares(state, unit), square):
        return f"That square is taken, or {unit.name} cannot stand on it."
    return None


def ask_for_move(state: Battlefield, unit: Unit, typed: str) -> None:
    """A dial has no Fate to tell what follows from a move, so `settle` makes it."""
    try:
        point = _SQUARE.validate_python(typed)
    except ValidationError:
        raise Forbidden("Write a square as x, y: like 6, 5.") from None
    square = state.grid.square(point)
    if reason := why_not_on_map(state, point) or _why_not_place(state, unit, square):
        raise Forbidden(reason)
    state.gm_move = unit.name, square


def _move_walls(state: Battlefield, walls: Unit, square: int, fate: Fate) -> None:
    dismantle(state, walls)
    move_at_once(state, walls, square, fate)
    build(state, walls)
    for besieger in state.besiegers(walls):
        if not state.adjacent(besieger, walls):
            stop_besieging(state, besieger, walls.name, fate)


def place(state: Battlefield, unit: Unit, square: int, fate: Fate) -> None:
    if unit.card.kind == "fortification":
        _move_walls(state, unit, square, fate)
    elif host := _host_at(state, unit, square):
        enter(state, unit, host, fate)
    else:
        move_at_once(state, unit, square, fate)
    if unit.card.capacity:
        for passenger in state.occupants(unit):
            fate.tell("{} goes with it.", passenger.name)


def _rebuild(state: Battlefield, walls: Unit, fate: Fate) -> None:
    """Its own companies on the rubble are its garrison again, and anyone else makes way."""
    site = state.within(walls, 0)
    on_rubble = [unit for unit in state.units.values() if unit.on_field and not unit.inside and covers(site, unit.at)]
    dismantle(state, walls)
    walls.status = "fighting"
    fate.tell("{} stands again.", walls.name)
    join_battle(state, walls, fate)
    for unit in on_rubble:
        if unit.status == "fighting" and unit.side == walls.side and unit.card.fights:
            enter(state, unit, walls, fate)
        else:
            set_down(state, unit, state.grid.everywhere, None, fate)


def bring_back(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """For a unit that was lost or removed, and has hit points again."""
    stood = unit.card.kind == "fortification" and unit.arrives is None
    if stood and not state.within(unit, 0) & state.grid.blocking:
        _rebuild(state, unit, fate)
    else:
        unit.status, unit.arrives = "reserve", state.clock or 1
        arrive(state, unit, fate)
