"""Charge: a move on which each step is closer to an enemy, and then a melee attack."""

from wartable.kit import Fate, Lanes, covers, only, squares_of
from wartable.rulesets.warfare4e.model.catalogue import MELEE
from wartable.rulesets.warfare4e.model.orders import Charge
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.combat_advantage import flanking_squares
from wartable.rulesets.warfare4e.rules.hit_points import roll_and_hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance, walk
from wartable.rulesets.warfare4e.rules.squares import distance, lanes, nearest_square, why_not_on_map
from wartable.rulesets.warfare4e.rules.targets import why_not_target


def _approach(mover: Mover, target: Unit) -> Lanes | None:
    """None if the target is too near or too far to charge."""
    far = distance(mover.state, mover.unit, target)
    if not mover.state.charge_minimum <= far - 1 <= allowance(mover.unit, "charge"):
        return None
    return lanes(mover.state, target, 1, far, inward=True)


def landings(mover: Mover, target: Unit, halts: int = 0) -> int:
    """The squares where a charge on a target can end."""
    if (along := _approach(mover, target)) is None:
        return 0
    if not along:  # the house rule that lets a charge not move
        return only(mover.start)
    return mover.stops(allowance(mover.unit, "charge"), halts, along) & mover.state.within(target, 1)


def _best_landing(mover: Mover, target: Unit) -> int:
    """One that provokes no more than it must, then one that flanks, then the nearest."""
    area = landings(mover, target, mover.danger()) or landings(mover, target)
    area = area & flanking_squares(mover.state, mover.unit, target) or area
    facing = nearest_square(mover.state, target, mover.start)
    crow_flies = mover.grid.crow_flies
    return min(squares_of(area), key=lambda square: (crow_flies(mover.start, square), crow_flies(facing, square)))


def charge_route(mover: Mover, order: Charge) -> list[int] | None:
    """The steps that the board shows, and that the order then walks. None if there is no such charge."""
    grid, target = mover.grid, mover.state.unit_named(order.target)
    if not (area := landings(mover, target)):
        return None
    waypoints = [grid.square(point) for point in order.via or ()]
    if order.to:
        landing = grid.square(order.to)
    elif waypoints:
        landing = grid.nearest(area, waypoints[-1])
    else:
        landing = _best_landing(mover, target)
    if not covers(area, landing):
        return None
    along = _approach(mover, target)
    return mover.path([*waypoints, landing], allowance(mover.unit, "charge"), along) if along else []


def why_not_charge(state: Battlefield, unit: Unit, order: Charge) -> str | None:
    target = state.unit_named(order.target)
    if reason := why_not_target(unit, MELEE, target) or why_not_on_map(state, *(order.via or ())):
        return reason
    if distance(state, unit, target) - 1 < state.charge_minimum:
        return f"That is too near: a charge moves at least {state.charge_minimum}."
    if order.to and (reason := why_not_on_map(state, order.to)):
        return reason
    if charge_route(Mover(state, unit), order) is None:
        return f"A charge must end next to {target.name}, within its speed, and come closer with each step."
    return None


def charge(state: Battlefield, unit: Unit, order: Charge, fate: Fate) -> None:
    target, steps = state.unit_named(order.target), charge_route(Mover(state, unit), order) or []
    state.now.actions = ()
    fate.tell("{} charged {}.", unit.name, target.name)
    reactions = state.now.reacted
    # An event on the way may have taken the target off, or moved it.
    if walk(state, unit, steps, fate) and target.status == "fighting" and state.adjacent(unit, target):
        if state.now.reacted != reactions:
            fate.tell("The charge went on.")
        roll_and_hurt(state, unit, MELEE, target, fate, charged_to=unit.at)
        see_to_the_fallen(state, (target,), unit, fate)
    elif unit.status == "fighting" and state.outcome is None:
        fate.tell("The charge was spent, with no attack.")
