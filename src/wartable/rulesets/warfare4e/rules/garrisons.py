"""Going into a fortification or transport, and coming out."""

from wartable.kit import Fate, Point, covers
from wartable.rulesets.warfare4e.model.catalogue import Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import is_melee
from wartable.rulesets.warfare4e.rules.casualties import change_hands
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once, stop_besieging, why_not_on_map


def has_room(state: Battlefield, host: Unit) -> bool:
    return len(state.occupants(host)) < host.card.capacity


def why_not_enter(state: Battlefield, unit: Unit, host: Unit) -> str | None:
    if not host.card.capacity or not unit.card.fights:
        return "Only a company or siege equipment goes inside, and only into a fortification or transport."
    if host.side != unit.side and state.occupants(host):
        return f"The enemy holds {host.name}."
    return None if has_room(state, host) else f"There is no room left in {host.name}."


def enter(state: Battlefield, unit: Unit, host: Unit, fate: Fate) -> None:
    """An empty one of the enemy's changes hands."""
    fate.tell("{} entered {}.", unit.name, host.name)
    move_at_once(state, unit, host.at, fate, host.name)
    if host.side != unit.side:
        fate.tell("{} passed to {}.", host.name, state.sides[unit.side])
        change_hands(host, unit, fate)
        for besieger in state.besiegers(host):
            stop_besieging(state, besieger, host.name, fate)


def why_not_fortify(state: Battlefield, unit: Unit, host: Unit) -> str | None:
    if reason := why_not_enter(state, unit, host):
        return reason
    return None if state.adjacent(unit, host) else "It is not adjacent."


def fortify(state: Battlefield, unit: Unit, host: Unit, fate: Fate) -> None:
    state.now.crossed = True
    enter(state, unit, host, fate)


def ways_out(state: Battlefield, unit: Unit) -> int:
    return free_squares(state, unit) & state.within(unit, 1)


def why_not_disembark(state: Battlefield, unit: Unit, to: Point) -> str | None:
    if reason := why_not_on_map(state, to):
        return reason
    if not covers(ways_out(state, unit), state.grid.square(to)):
        return f"A company disembarks to a free square beside {unit.inside}."
    return None


def disembark(state: Battlefield, unit: Unit, to: Point, fate: Fate) -> None:
    fate.tell("{} left {}.", unit.name, state.place_of(unit).name)
    state.now.crossed = True
    move_at_once(state, unit, state.grid.square(to), fate)


# What differs for a transport's passengers. Getting in and out is as in `garrisons.py`.


def why_not_from_aboard(state: Battlefield, unit: Unit, power: Power) -> str | None:
    aboard = state.place_of(unit).card.kind == "transport"
    if aboard and (power.close or is_melee(unit.card, power)):
        return "Passengers make only ranged attacks."
    return None


def shore_for(state: Battlefield, passenger: Unit, transport: Unit) -> int:
    """Where it may land from a destroyed transport: anywhere, so long as there is land within 1 square."""
    near_land = state.going_for(passenger).stands & state.within(transport, 1)
    return state.grid.everywhere if near_land else 0
