"""The opponent's next order."""

from collections.abc import Collection

from wartable.rulesets.foray5e.rules.orders import AnyOrder, NextSide
from wartable.rulesets.foray5e.rules.state import Battlefield
from wartable.rulesets.foray5e.tactics import hero_tactics
from wartable.rulesets.foray5e.tactics.foray_tactics import foray_turn
from wartable.rulesets.foray5e.tactics.unit_tactics import army_order


def steady(state: Battlefield) -> AnyOrder:
    side = state.turn
    if state.phase == "foray" and state.foray:
        return foray_turn(state, state.foray)
    if side is None:
        first, second = state.first, 1 - state.first
        return NextSide(state.sides[second if state.orders_left[second] > state.orders_left[first] else first])
    if state.phase == "orders":
        return army_order(state, side, state.lines.troops[side])
    if state.phase == "declarations":
        return hero_tactics.declaration(state, side)
    return hero_tactics.victory_rush(state.heroes[state.rushing[0]])


def steady_among(state: Battlefield, names: Collection[str]) -> AnyOrder:
    """Only in the armies' orders does a side pick who acts."""
    if state.phase != "orders" or state.turn is None:
        return steady(state)
    return army_order(state, state.turn, [unit for unit in state.troops(state.turn) if unit.name in names])
