"""Rounds, and the start and end of each turn."""

from wartable.kit import Fate
from wartable.rulesets.warfare4e.model.state import Battlefield, Turn
from wartable.rulesets.warfare4e.rules.action_types import ACTIONS
from wartable.rulesets.warfare4e.rules.conditions import expire, make_saves
from wartable.rulesets.warfare4e.rules.hit_points import take_ongoing_damage
from wartable.rulesets.warfare4e.rules.initiative import roll_initiative, sort_by_initiative
from wartable.rulesets.warfare4e.rules.reminders import remind
from wartable.rulesets.warfare4e.rules.reserves import bring_on_reserves
from wartable.rulesets.warfare4e.rules.victory import end_last_round_of_hold


def begin(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        if unit.on_field:
            roll_initiative(state, unit, fate)
    fate.tell("Initiative was rolled.")
    if not fate.decided():
        _next_turn(state, fate)


def _next_round(state: Battlefield, fate: Fate) -> None:
    state.now = Turn()
    if state.reordered:
        sort_by_initiative(state)
    if state.hold and state.clock >= state.hold.until:
        end_last_round_of_hold(state, state.hold, fate)
    elif state.end_round(fate, state.round_limit):
        state.begin_round(fate, bring_on_reserves)


def _next_turn(state: Battlefield, fate: Fate) -> None:
    while state.outcome is None:
        place = state.order.index(state.now.unit) + 1 if state.now.unit else len(state.order)
        if place == len(state.order):
            _next_round(state, fate)
            if state.outcome or not state.order:
                continue
            place = 0
        unit = state.units[state.order[place]]
        state.now = Turn(unit.name, ACTIONS)
        expire(state, unit.name, "start", fate)
        if unit.status == "fighting":
            remind(state, unit, "start of turn", fate)
            take_ongoing_damage(state, unit, fate)
        if unit.status == "fighting" and state.now.unit == unit.name:
            state.turn = unit.side
            return
        expire(state, state.now.unit, "end", fate)


def end_turn(state: Battlefield, fate: Fate) -> None:
    unit = state.units[state.now.unit]
    if unit.status == "fighting":
        remind(state, unit, "end of turn", fate)
    if unit.effects:
        make_saves(state, unit, fate)
    expire(state, unit.name, "end", fate)
    _next_turn(state, fate)


def run_on(state: Battlefield, fate: Fate) -> None:
    """The acting unit may have lost its life, or changed sides."""
    unit = state.units[state.now.unit]
    if unit.status == "fighting":
        state.turn = unit.side
    else:
        end_turn(state, fate)
