"""Everything that the acting unit may do now, action by action."""

from collections.abc import Iterator
from typing import Any, cast

from wartable.kit import squares_of
from wartable.rulesets.warfare4e.model.catalogue import MELEE, Power
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Attack, Charge, EndTurn, Move, Occupy, UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import ATTACKS, COSTS, why_not_act
from wartable.rulesets.warfare4e.rules.charge import landings
from wartable.rulesets.warfare4e.rules.garrisons import ways_out, why_not_fortify
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.powers import why_not_use
from wartable.rulesets.warfare4e.rules.siege_equipment import wrecks_at_hand
from wartable.rulesets.warfare4e.rules.targets import aims, caught, targets_of, why_not_target

MOST_SQUARES_LISTED = 100  # for each kind of move; any other square is accepted too


def move_area(mover: Mover, verb: str) -> int:
    return ways_out(mover.state, mover.unit) if verb == "disembark" else mover.reach(verb)


def action_orders(mover: Mover, verb: str) -> Iterator[AnyOrder]:
    """For an action that the unit may take."""
    state, unit, name = mover.state, mover.unit, mover.unit.name
    if verb in ("attack", "shoot", "escalade"):
        for target in targets_of(state, unit, ATTACKS[verb]):
            yield Attack(cast(Any, verb), name, target.name)
    elif verb == "charge":
        for target in state.fighting(1 - unit.side):
            if not why_not_target(unit, MELEE, target) and landings(mover, target):
                yield Charge(name, target.name)
    elif verb == "fortify":
        for host in state.units.values():
            if host.status == "fighting" and not why_not_fortify(state, unit, host):
                yield Occupy("fortify", name, host.name)
    elif verb == "take control":
        for wreck in wrecks_at_hand(state, unit):
            yield Occupy("take control", name, wreck.name)
    else:
        squares = list(squares_of(move_area(mover, verb)))
        for square in squares[:: len(squares) // MOST_SQUARES_LISTED + 1]:
            yield Move(cast(Any, verb), name, state.grid.point(square))


def power_orders(state: Battlefield, unit: Unit, power: Power) -> Iterator[UsePower]:
    """For a power that the unit may use. An area is listed once for each set of units that it can catch."""
    if power.aimed == "unit":
        for target in targets_of(state, unit, power):
            yield UsePower(unit.name, power.name, target.name)
    elif power.aimed == "square":
        ways = {tuple(each.name for each in caught(state, unit, power, aim)): aim for aim in aims(state, unit, power)}
        for names, aim in ways.items():
            if names:
                yield UsePower(unit.name, power.name, at=state.grid.point(aim))
    elif power.needs_no_target or caught(state, unit, power, unit.at):
        yield UsePower(unit.name, power.name)


def orders(state: Battlefield) -> list[AnyOrder]:
    unit = state.units[state.now.unit]
    mover = Mover(state, unit)
    allowed: list[AnyOrder] = []
    for power in state.powers(unit):
        if not why_not_use(state, unit, power):
            allowed += power_orders(state, unit, power)
    for verb in COSTS:
        if not why_not_act(state, unit, verb):
            allowed += action_orders(mover, verb)
    return [*allowed, EndTurn(unit.name)]


def orders_of(state: Battlefield, name: str) -> list[AnyOrder]:
    """Only the acting unit and its commander have any."""
    unit = state.units[state.now.unit]
    return orders(state) if name in (unit.name, unit.commander) else []
