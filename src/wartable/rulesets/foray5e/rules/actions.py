"""Hands each order to its rule."""

from typing import get_args

from wartable.kit import Fate, Forbidden
from wartable.rulesets.foray5e.model.foray_orders import ForayOrder
from wartable.rulesets.foray5e.model.orders import (
    AnyOrder,
    Declaration,
    Hold,
    LeadUnit,
    MakeForay,
    NextSide,
    Override,
    Ready,
    StandAside,
    UnitOrder,
)
from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.rules import leadership, overrides, unit_orders
from wartable.rulesets.foray5e.rules.foray import actions as foray
from wartable.rulesets.foray5e.rules.foray import whose_order
from wartable.rulesets.foray5e.rules.foray.ending import review, review_the_fight

_RULES: dict[type, tuple[foray.WhyNot, foray.CarryOut]] = {
    **dict.fromkeys(get_args(Declaration), (leadership.why_not, leadership.declare)),
    **dict.fromkeys(get_args(UnitOrder), (unit_orders.why_not, unit_orders.give)),
    **dict.fromkeys((Hold, NextSide), (unit_orders.why_not_pass, unit_orders.pass_turn)),
    **foray.RULES,
    **dict.fromkeys(get_args(Override), (overrides.why_not, overrides.override)),
}


def check(state: Battlefield, order: AnyOrder) -> None:
    why_not, _ = _RULES[type(order)]
    if reason := why_not(state, order):
        raise Forbidden(reason)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    _, carry_out = _RULES[type(order)]
    carry_out(state, order, fate)
    if state.foray and type(order) in foray.RULES:
        review_the_fight(state, state.foray, fate)
    elif state.foray and not isinstance(order, Declaration):
        review(state, fate)


def actor_of(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, LeadUnit | MakeForay | StandAside) and order.hero is not None:
        return state.hero(order.hero).name
    if isinstance(order, UnitOrder):
        return state.unit(order.unit).name
    if isinstance(order, Ready | MakeForay):
        # It speaks for every hero, so it is in the side's name, which no character's seat has.
        return state.sides[state.turn or 0]
    return whose_order.actor_of(state, order) if isinstance(order, ForayOrder) else None
