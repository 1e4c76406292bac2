"""The ticks, and whose turn it is. A listener to the start or end of a tick may change any unit, or end the battle."""

import sys

from wartable.core.fate import Fate
from wartable.core.signals import RoundBegins, RoundEnds
from wartable.rulesets.exalted2e.rules.duels import duellists
from wartable.rulesets.exalted2e.rules.ending_a_turn import turn_waits
from wartable.rulesets.exalted2e.rules.engagement import end_guard, meet
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.join_war import join_war
from wartable.rulesets.exalted2e.rules.keeping_up import end_lapsed
from wartable.rulesets.exalted2e.rules.movement import march
from wartable.rulesets.exalted2e.rules.reminders import remind_at_turn
from wartable.rulesets.exalted2e.rules.reserves import arrive
from wartable.rulesets.exalted2e.rules.sorcerers import take_up_new_roles
from wartable.rulesets.exalted2e.rules.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

NEVER = sys.maxsize


def begin(state: Battlefield, fate: Fate) -> None:
    fate.heading("Join War")
    join_war(state, list(state.units.values()), fate)
    fate.heading("Tick {}", 0)
    fate.signal(RoundBegins(0))


def in_order(unit: Unit) -> tuple[int, int]:
    return unit.next_tick, -unit.initiative


def _next_to_act(state: Battlefield) -> Unit | None:
    first, tick = None, NEVER
    for unit in state.units.values():
        if unit.next_tick <= tick and (first is None or unit.next_tick < tick or unit.initiative > first.initiative):
            first, tick = unit, unit.next_tick
    return first


def _in_reach(state: Battlefield, unit: Unit) -> set[str]:
    reach = traits(state, unit).reach
    return {other.name for other in state.units.values() if other.side != unit.side and distance(unit, other) <= reach}


def _move_and_arrive(state: Battlefield, fate: Fate) -> None:
    """A Guard ends early when this brings an enemy within reach."""
    movers, guards = [], []
    for unit in state.units.values():
        if unit.heading is not None:
            movers.append(unit)
        if unit.action == "Guard" and unit.next_tick > state.clock and traits(state, unit).reach:
            guards.append((unit, _in_reach(state, unit)))
    movers.sort(key=in_order)
    for unit in movers:
        march(state, unit, fate)
        if state.outcome:
            return
    for unit in state.reserves():
        if unit.arrives <= state.clock:
            arrive(state, unit.name, fate)
    for unit, before in guards:
        if unit.status == "fighting" and unit.next_tick > state.clock and _in_reach(state, unit) - before:
            end_guard(state, unit)


def _tick_of_next_move(state: Battlefield) -> int:
    """Or of the next arrival."""
    for unit in state.units.values():
        if unit.heading is not None:
            return state.clock + 1
    soonest = NEVER
    for unit in state.away.values():
        if unit.status == "in reserve" and unit.arrives < soonest:
            soonest = unit.arrives
    return soonest


def _next_tick(state: Battlefield, next_action: int, fate: Fate) -> None:
    """Where nothing hears of them, as in a forecast with no story, the quiet ticks go by unmarked."""
    heard = fate.hears_signals
    if heard:
        fate.signal(RoundEnds(state.clock))
        if fate.decided():
            return
    nightfall = state.options.tick_limit
    if state.clock >= nightfall:
        state.end(None, "Night falls with the battle undecided.", fate)
        return
    next_move = _tick_of_next_move(state)
    if heard or next_move == state.clock + 1:
        state.clock += 1
    else:
        state.clock = min(next_move, next_action, nightfall)
    if state.clock >= state.next_lapse:
        end_lapsed(state, fate)
    if anyone_moved := next_move <= state.clock:
        _move_and_arrive(state, fate)
    if heard and state.outcome is None:
        fate.signal(RoundBegins(state.clock))
    if heard or anyone_moved:
        fate.decided()


def _open_turn(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """All that lasted until its next action ends."""
    state.mark_time(fate)
    state.acting = Turn(unit.name)
    unit.action, unit.dv_penalty, unit.heading, unit.slipped = "", 0, None, ()
    unit.charging = unit.hesitating = False
    if state.new_roles:
        take_up_new_roles(state, unit, fate)
    now = traits(state, unit)
    for name in now.raised:
        state.people[name].raised = 0
    if "text" in now.charm_kinds:
        remind_at_turn(state, unit, fate)
    if meet(state, unit, fate):  # which may rout the last troops of a side
        fate.decided()


def run_on(state: Battlefield, fate: Fate) -> None:
    """Runs the clock until somebody must give an order, or the battle is over."""
    while state.outcome is None:
        if state.duel:
            state.turn = duellists(state)[0].side
            return
        turn = state.acting
        unit = state.units.get(turn.unit) if turn else None
        if turn and unit and (not turn.acted or turn_waits(state, unit, turn)):
            state.turn = unit.side
            return
        state.acting = None
        unit = _next_to_act(state)
        if unit and unit.next_tick <= state.clock:
            _open_turn(state, unit, fate)
        else:
            _next_tick(state, unit.next_tick if unit else NEVER, fate)
