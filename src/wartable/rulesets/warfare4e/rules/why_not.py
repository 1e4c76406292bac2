"""Which orders are allowed, and the rule that forbids each of the others."""

from wartable.core.faults import Forbidden
from wartable.core.words import find, unknown
from wartable.rulesets.warfare4e.rules.capture import can_take
from wartable.rulesets.warfare4e.rules.grid import Point
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.orders import (
    AnyOrder,
    Arrive,
    Attack,
    Charge,
    Move,
    Occupy,
    SwapMercenary,
    UsePower,
)
from wartable.rulesets.warfare4e.rules.positions import distance, free_squares, has_room, room_for
from wartable.rulesets.warfare4e.rules.powers import ESCALADE, MELEE, RANGED, Power
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.targets import can_aim, caught, why_not_armed, why_not_reach, why_not_target
from wartable.rulesets.warfare4e.rules.turns import why_not_afford

COSTS = {
    "attack": "standard",
    "shoot": "standard",
    "charge": "standard",
    "escalade": "standard",
    "march": "move",
    "double-time": "move",
    "shift": "move",
    "fortify": "minor",
    "disembark": "free",
    "take control": "free",
}
ATTACKS = {"attack": MELEE, "charge": MELEE, "shoot": RANGED, "escalade": ESCALADE}


def _forbid(reason: str | None) -> None:
    if reason:
        raise Forbidden(reason)


def unit_named(state: Battlefield, name: str, status: str = "fighting") -> Unit:
    """A reserve is refused in the same words as a unit that does not exist."""
    unit = state.units.get(name)
    if unit is None or unit.status != status:
        known = [other.name for other in state.units.values() if other.status in (status, "fighting")]
        if (spelling := find(name, known)) is None:
            raise Forbidden(unknown("unit on the field", name, known))
        if (unit := state.units[spelling]).status != status:
            raise Forbidden(f"{unit.name} is not a {status}.")
    return unit


def power_named(state: Battlefield, unit: Unit, name: str) -> Power:
    powers = {power.name: power for power in state.powers(unit)}
    if (known := name if name in powers else find(name, powers)) is None:
        raise Forbidden(unknown(f"power of {unit.name}", name, powers))
    return powers[known]


def square_at(state: Battlefield, point: Point) -> int:
    if not state.grid.has(point):
        raise Forbidden(
            f"That is off the map, which runs from 0, 0 to {state.grid.width - 1}, {state.grid.height - 1}."
        )
    return state.grid.square(point)


def why_not_act(state: Battlefield, unit: Unit, verb: str) -> str | None:
    """Whatever the target or the square."""
    if reason := why_not_afford(state, unit, COSTS[verb]):
        return reason
    if verb in ATTACKS and (reason := why_not_armed(state, unit, ATTACKS[verb])):
        return reason
    if verb in ("attack", "shoot", "escalade", "take control"):
        return None
    if verb == "fortify" and not unit.card.fights:
        return "A transport cannot enter anything."
    if bool(unit.inside) != (verb == "disembark"):
        return f"{unit.name} must disembark first." if unit.inside else f"{unit.name} is not inside anything."
    if verb in ("fortify", "disembark") and state.now.crossed:
        return "A company cannot both enter and leave a fortification or transport in one turn."
    if unit.has("immobilized"):
        return f"{unit.name} is immobilized."
    return None


def why_not_use(state: Battlefield, unit: Unit, power: Power) -> str | None:
    if power.name in unit.spent:
        return f"{power.name} is an encounter power, and has been used."
    if power.name in state.now.free_powers:
        return "A free power is used once a turn."
    return why_not_afford(state, unit, power.action) or why_not_armed(state, unit, power)


def why_not_enter(state: Battlefield, unit: Unit, host: Unit) -> str | None:
    if not host.card.capacity or not unit.card.fights:
        return "Only a company or siege equipment goes inside, and only into a fortification or transport."
    if host.side != unit.side and state.occupants(host):
        return f"The enemy holds {host.name}."
    return None if has_room(state, host) else f"{host.name} is full."


def ways_out(state: Battlefield, unit: Unit) -> int:
    return free_squares(state, unit) & state.within(unit, 1)


def route(mover: Mover, order: Move | Charge) -> list[int]:
    """The steps that an order would take. The board shows these, and the order then walks them."""
    state, unit = mover.state, mover.unit
    points = [square_at(state, point) for point in order.via or ()]
    most = allowance(unit, order.do)
    if isinstance(order, Move):
        to = square_at(state, order.to)
        if not mover.free >> to & 1:
            raise Forbidden("A move ends on a free square that the unit can stand on.")
        if (steps := mover.path([*points, to], most)) is None:
            shift = "A shift is 1 square, and not into difficult ground or round a blocking corner."
            raise Forbidden(shift if order.do == "shift" else f"That is farther than {unit.name} can go.")
        return steps
    target = unit_named(state, order.target)
    if distance(state, unit, target) - 1 < state.charge_minimum:
        raise Forbidden(f"{target.name} is too near: a charge moves at least {state.charge_minimum}.")
    area, along = mover.landings(target), mover.charge_lanes(target) or ()
    if order.to:
        landing: int | None = square_at(state, order.to)
    else:
        landing = state.grid.nearest(area, points[-1]) if area and points else mover.best_landing(target)
    if landing is None or not area >> landing & 1 or (steps := mover.path([*points, landing], most, along)) is None:
        raise Forbidden(f"A charge must end next to {target.name}, within its speed, and come closer with each step.")
    return steps if along else []


def targets_for(state: Battlefield, unit: Unit, power: Power, order: UsePower) -> list[Unit]:
    if power.aimed == "nothing":
        return caught(state, unit, power, unit.at) if power.area else []
    if power.aimed == "square":
        if order.at is None:
            raise Forbidden(f"{power.name} covers an area: say which square it is aimed 'at'.")
        if not can_aim(state, unit, power, aim := square_at(state, order.at)):
            blast = "A blast lies next to the company, and not over it."
            raise Forbidden(blast if power.blast else "That square is out of range, or out of sight.")
        return caught(state, unit, power, aim)
    if order.target is None:
        raise Forbidden(f"{power.name} needs a 'target'.")
    target = unit_named(state, order.target)
    _forbid(why_not_target(unit, power, target) or why_not_reach(state, unit, power, target))
    return [target]


def _check_action(state: Battlefield, unit: Unit, order: Move | Attack | Charge | Occupy) -> None:
    _forbid(why_not_act(state, unit, order.do))
    if isinstance(order, Move):
        if order.do != "disembark":
            route(Mover(state, unit), order)
        elif not ways_out(state, unit) >> square_at(state, order.to) & 1:
            raise Forbidden(f"A company disembarks to a free square beside {unit.inside}.")
    elif order.do == "take control":
        if not can_take(state, unit, unit_named(state, order.target, "wreck")):
            raise Forbidden("Only an adjacent company takes control of siege equipment, and not through a wall.")
    elif order.do == "fortify":
        host = unit_named(state, order.target)
        _forbid(why_not_enter(state, unit, host) or (None if state.adjacent(unit, host) else "It is not adjacent."))
    else:
        target = unit_named(state, order.target)
        _forbid(why_not_target(unit, ATTACKS[order.do], target))
        if isinstance(order, Charge):
            route(Mover(state, unit), order)
        else:
            _forbid(why_not_reach(state, unit, ATTACKS[order.do], target))


def check(state: Battlefield, order: AnyOrder) -> None:
    if isinstance(order, SwapMercenary):
        raise Forbidden("Mercenaries move between companies only out of warfare, never during a battle.")
    if isinstance(order, Arrive):
        if not room_for(state, unit_named(state, order.unit, "reserve")):
            raise Forbidden("There is no free square for it.")
    elif (unit := unit_named(state, order.unit)).name != state.now.unit:
        raise Forbidden(f"It is the turn of {state.now.unit}.")
    elif isinstance(order, UsePower):
        power = power_named(state, unit, order.power)
        _forbid(why_not_use(state, unit, power))
        if not targets_for(state, unit, power, order) and power.area and not (power.itself or power.allies):
            raise Forbidden("There is nobody in that area.")
    elif isinstance(order, Move | Attack | Charge | Occupy):
        _check_action(state, unit, order)
