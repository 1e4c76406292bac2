"""Hands each order to its rule."""

from collections.abc import Callable
from typing import Any, get_args

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.rulesets.foray5e.rules import declarations, overrides, unit_orders
from wartable.rulesets.foray5e.rules.foray import conditions, hit_points, short_rest, turns
from wartable.rulesets.foray5e.rules.foray.ending import review
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.rules.foray.victory_rush import rush, why_not_rush
from wartable.rulesets.foray5e.rules.orders import (
    AnyOrder,
    Condition,
    Declaration,
    Enter,
    Heal,
    Hold,
    LeadUnit,
    MakeForay,
    NextSide,
    Override,
    Ready,
    Record,
    Rush,
    Spend,
    StandAside,
    TurnOrder,
    UnitOrder,
)
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero

WhyNot = Callable[[Battlefield, Any], str | None]
CarryOut = Callable[[Battlefield, Any, Fate], None]

_RULES: dict[type, tuple[WhyNot, CarryOut]] = {
    **dict.fromkeys(get_args(Declaration), (declarations.why_not, declarations.declare)),
    **dict.fromkeys(get_args(UnitOrder), (unit_orders.why_not, unit_orders.give)),
    **dict.fromkeys((Hold, NextSide), (unit_orders.why_not_pass, unit_orders.pass_turn)),
    **dict.fromkeys(get_args(TurnOrder), (turns.why_not, turns.take)),
    **dict.fromkeys(get_args(Override), (overrides.why_not, overrides.override)),
    Enter: (hit_points.why_not_enter, hit_points.enter),
    Heal: (hit_points.why_not_heal, hit_points.heal),
    Condition: (conditions.why_not, conditions.mark),
    Spend: (short_rest.why_not_spend, short_rest.spend),
    Rush: (why_not_rush, rush),
}


def check(state: Battlefield, order: AnyOrder) -> None:
    why_not, _ = _RULES[type(order)]
    if reason := why_not(state, order):
        raise Forbidden(reason)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    _, carry_out = _RULES[type(order)]
    carry_out(state, order, fate)
    if state.foray:
        review(state, fate)


def actor_of(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, LeadUnit | MakeForay | StandAside | Spend | Rush) and order.hero is not None:
        return state.hero(order.hero).name
    if isinstance(order, UnitOrder):
        return state.unit(order.unit).name
    if isinstance(order, Ready | MakeForay):
        # It speaks for every hero, so it is in the side's name, which no character's seat has.
        return state.sides[state.turn or 0]
    if isinstance(order, TurnOrder | Record) and state.phase == "foray" and state.foray:
        fighter = acting(state, state.foray)
        return fighter.name if isinstance(fighter, Hero) else state.foray.unit
    return None
