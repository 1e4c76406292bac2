"""Hands each order to its rule, to be checked or carried out."""

from wartable.kit import Fate, Forbidden
from wartable.rulesets.warfare4e.model.orders import (
    AnyOrder,
    Arrive,
    Attack,
    Charge,
    EndTurn,
    Move,
    Occupy,
    SwapMercenary,
    UsePower,
)
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import ACTIONS, ATTACKS, COSTS, spend, why_not_act
from wartable.rulesets.warfare4e.rules.basic_attacks import make_basic_attack
from wartable.rulesets.warfare4e.rules.charge import charge, why_not_charge
from wartable.rulesets.warfare4e.rules.fortifications import escalade
from wartable.rulesets.warfare4e.rules.garrisons import disembark, fortify, why_not_disembark, why_not_fortify
from wartable.rulesets.warfare4e.rules.movement import move, why_not_move
from wartable.rulesets.warfare4e.rules.powers import targets_for, use_power, why_not_as_aimed, why_not_use
from wartable.rulesets.warfare4e.rules.reserves import arrive, why_not_arrive
from wartable.rulesets.warfare4e.rules.rounds import end_turn
from wartable.rulesets.warfare4e.rules.siege_equipment import take_control, why_not_take_control
from wartable.rulesets.warfare4e.rules.targets import why_not_aim_at


def _why_not_action(state: Battlefield, unit: Unit, order: Move | Attack | Charge | Occupy) -> str | None:
    if isinstance(order, Attack):
        return why_not_aim_at(state, unit, ATTACKS[order.do], state.unit_named(order.target))
    if isinstance(order, Charge):
        return why_not_charge(state, unit, order)
    if isinstance(order, Move):
        return why_not_disembark(state, unit, order.to) if order.do == "disembark" else why_not_move(state, unit, order)
    if order.do == "fortify":
        return why_not_fortify(state, unit, state.unit_named(order.target))
    return why_not_take_control(state, unit, state.unit_named(order.target, "wreck"))


def _why_not(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, SwapMercenary):
        return "Mercenaries move between companies only out of warfare, never during a battle."
    if isinstance(order, Arrive):
        return why_not_arrive(state, state.unit_named(order.unit, "reserve"))
    unit = state.unit_named(order.unit)
    if unit.name != state.now.unit:
        return f"It is the turn of {state.now.unit}."
    if isinstance(order, EndTurn):
        return None
    if isinstance(order, UsePower):
        power = state.power_named(unit, order.power)
        return why_not_use(state, unit, power) or why_not_as_aimed(state, unit, power, order)
    return why_not_act(state, unit, order.do) or _why_not_action(state, unit, order)


def check(state: Battlefield, order: AnyOrder) -> None:
    if reason := _why_not(state, order):
        raise Forbidden(reason)


def _act(state: Battlefield, unit: Unit, order: Move | Attack | Charge | Occupy, fate: Fate) -> None:
    if isinstance(order, Move):
        if order.do == "disembark":
            disembark(state, unit, order.to, fate)
        else:
            move(state, unit, order, fate)
    elif isinstance(order, Charge):
        charge(state, unit, order, fate)
    elif order.do == "take control":
        take_control(state, unit, state.unit_named(order.target, "wreck"), fate)
    elif order.do == "fortify":
        fortify(state, unit, state.unit_named(order.target), fate)
    elif order.do == "escalade":
        escalade(state, unit, state.unit_named(order.target), fate)
    else:
        make_basic_attack(state, unit, ATTACKS[order.do], state.unit_named(order.target), fate)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    unit = state.units[state.now.unit]
    if isinstance(order, EndTurn):
        if state.now.actions == ACTIONS and not state.now.crossed and not state.now.free_powers:
            fate.tell("{} waited.", unit.name)
        end_turn(state, fate)
    elif isinstance(order, (Move, Attack, Charge, Occupy)):
        spend(state, COSTS[order.do])
        _act(state, unit, order, fate)
    elif isinstance(order, UsePower):
        power = state.power_named(unit, order.power)
        spend(state, power.action)
        use_power(state, unit, power, targets_for(state, unit, power, order), fate)
    elif isinstance(order, Arrive):
        arrive(state, state.unit_named(order.unit, "reserve"), fate)


def actor_of(state: Battlefield, order: AnyOrder) -> str | None:
    """A company's orders, rolls and choices all go to one seat, which is its commander's if they have one."""
    return None if order.gm_only else state.now.unit or None
