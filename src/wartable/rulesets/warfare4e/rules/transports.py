"""What differs for a transport's passengers. Getting in and out is as in `garrisons.py`."""

from wartable.rulesets.warfare4e.rules.attacks import is_melee
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def why_not_from_aboard(state: Battlefield, unit: Unit, power: Power) -> str | None:
    aboard = state.place_of(unit).card.kind == "transport"
    if aboard and (power.close or is_melee(unit.card, power)):
        return "Passengers make only ranged attacks."
    return None


def shore_for(state: Battlefield, passenger: Unit, transport: Unit) -> int:
    """Where it may land from a destroyed transport: anywhere, so long as there is land within 1 square."""
    near_land = state.ground_for(passenger).stands & state.within(transport, 1)
    return state.grid.everywhere if near_land else 0
