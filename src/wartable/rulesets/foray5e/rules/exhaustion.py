"""A unit that has had an order is exhausted until its side refreshes."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import targets
from wartable.rulesets.foray5e.rules.traits import between_blows
from wartable.rulesets.foray5e.rules.unit_orders import special_orders


def is_fresh(state: Battlefield, unit: Unit) -> bool:
    return not unit.exhausted and unit.ordered_in != state.clock


def _has_fresh_unit(state: Battlefield, side: int) -> bool:
    for unit in state.lines.weakest_first[side]:  # the weakest are mostly the last to be ordered
        if not unit.exhausted and is_fresh(state, unit) and (targets(state, unit) or special_orders(state, unit)):
            return True
    return False


def _refresh(state: Battlefield, side: int, fate: Fate) -> None:
    state.refreshed[side] = True
    exhausted = [unit for unit in state.army(side) if unit.exhausted]
    if exhausted:
        fate.tell("The army of {} refreshes.", state.sides[side])
    for unit in exhausted:
        unit.exhausted = False
    between_blows(state, side, "refreshes", fate)


def can_order(state: Battlefield, side: int, fate: Fate) -> bool:
    """Whether a side has an order to give and a unit to take it, once it has refreshed if it must and may."""
    if not state.orders_left[side]:
        return False
    if _has_fresh_unit(state, side):
        return True
    if state.refreshed[side]:
        return False
    _refresh(state, side, fate)
    return _has_fresh_unit(state, side)
