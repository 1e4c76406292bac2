"""Join War, the ticks, reserves, and the end of the battle."""

from wartable.core.dice import Dice, at_least
from wartable.core.fate import Fate
from wartable.core.state import Outcome
from wartable.rulesets.exalted2e.rules.duel import duellists
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.movement import end_guard, march, meet
from wartable.rulesets.exalted2e.rules.rolls import JOIN_WAR, TIE
from wartable.rulesets.exalted2e.rules.specials import can_strike
from wartable.rulesets.exalted2e.rules.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

LATEST_START = 6
A_SUCCESS = 1000  # in `initiative`, so that the die which breaks a tie never outweighs one
TIE_DIE = Dice((100,))


def _join_war(state: Battlefield, units: list[Unit], fate: Fate) -> None:
    results = []
    for unit in units:
        card = state.people[unit.commander].card
        skill = ("Awareness", card.awareness) if unit.alone else ("War", card.war)
        dice = [("Wits", card.wits), skill, ("Magnitude", -traits(state, unit).magnitude)]
        results.append(fate.pool(JOIN_WAR, unit, at_least(1, dice)))
        unit.initiative = results[-1] * A_SUCCESS
    state.best_join = max([state.best_join, *results])
    everyone = [unit.initiative // A_SUCCESS for unit in state.units.values()]
    for unit, result in zip(units, results, strict=True):
        if everyone.count(result) > 1:
            unit.initiative += fate.total(TIE, unit, TIE_DIE)
        unit.next_tick = state.clock + min(LATEST_START, state.best_join - result)
        fate.tell("{} first acts on tick {}.", unit.name, unit.next_tick)
    for unit in units:
        meet(state, unit, fate)


def begin(state: Battlefield, fate: Fate) -> None:
    fate.heading("Join War")
    _join_war(state, list(state.units.values()), fate)
    fate.heading("Tick {}", 0)


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    state.units[unit.name] = state.away.pop(unit.name)
    unit.status, unit.arrives = "fighting", 0
    state.edges = state.edges.taking_in(unit.x, unit.y)
    state.head_tick(fate)
    fate.tell("{} takes the field.", unit.name)
    if state.begun:
        _join_war(state, [unit], fate)


def can_be_reformed(state: Battlefield, unit: Unit) -> bool:
    return unit.status == "scattered" and any(
        not state.people[name].out and state.people[name].unit in state.units for name in unit.reformers
    )


def _stands(state: Battlefield, side: int) -> bool:
    fewest = 2 if state.had_troops[side] else 1
    for unit in state.units.values():
        if unit.side == side and unit.members >= fewest:
            return True
    return any(
        unit.side == side and ((unit.status == "in reserve" and unit.members >= fewest) or can_be_reformed(state, unit))
        for unit in state.away.values()
    )


def defeat(state: Battlefield) -> Outcome | None:
    side = None
    for unit in state.units.values():
        if unit.members > 1:
            if side is not None and side != unit.side:
                return None
            side = unit.side
    first, second = _stands(state, 0), _stands(state, 1)
    if first and second:
        return None
    if first or second:
        loser = int(first)
        left = "no troops left" if state.had_troops[loser] else "nobody left"
        return Outcome(1 - loser, f"{state.sides[loser]} has {left} on the field.")
    return Outcome(None, "Neither side has troops left on the field.")


def in_order(unit: Unit) -> tuple[int, int]:
    return unit.next_tick, -unit.initiative


def _next_to_act(state: Battlefield) -> Unit | None:
    first = None
    for unit in state.units.values():
        if first is None or (unit.next_tick <= first.next_tick and in_order(unit) < in_order(first)):
            first = unit
    return first


def _in_reach(state: Battlefield, unit: Unit) -> set[str]:
    reach = traits(state, unit).reach
    return {enemy.name for enemy in state.enemies(unit) if distance(unit, enemy) <= reach}


def _pass_time(state: Battlefield, until: int, fate: Fate) -> None:
    """One tick if anything is moving, or else straight on to the next action or arrival."""
    movers = [unit for unit in state.units.values() if unit.heading is not None]
    reserves = state.reserves()
    for unit in reserves:
        until = min(until, unit.arrives)
    state.clock = state.clock + 1 if movers else max(state.clock + 1, until)
    if state.clock > state.options.tick_limit:
        state.clock = state.options.tick_limit
        state.end(None, "Night falls with the battle undecided.", fate)
        return
    if movers or reserves:
        guards = [unit for unit in state.units.values() if unit.action == "Guard" and traits(state, unit).reach]
        seen = [_in_reach(state, unit) for unit in guards]
        for unit in sorted(movers, key=in_order):
            march(state, unit, fate)
        for unit in reserves:
            if unit.arrives <= state.clock:
                arrive(state, unit, fate)
        for unit, before in zip(guards, seen, strict=True):
            if unit.next_tick > state.clock and _in_reach(state, unit) - before:
                end_guard(state, unit)


def _open_turn(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """All that lasted until its next action ends."""
    state.acting = Turn(unit.name)
    unit.action, unit.dv_penalty, unit.heading, unit.slipped = "", 0, None, ()
    unit.charging = unit.hesitating = False
    for name in traits(state, unit).adepts:
        if state.people[name].raised:
            state.people[name].raised, unit.worked_out = 0, None
    meet(state, unit, fate)


def _waits(state: Battlefield, unit: Unit, turn: Turn) -> bool:
    for name in traits(state, unit).strikers:  # noqa: SIM110 (asked after every order, and any() is slower)
        if can_strike(state, unit, turn, state.people[name]):
            return True
    return False


def run_on(state: Battlefield, fate: Fate) -> None:
    """Runs the clock until somebody must give an order, or the battle is over."""
    while True:
        if state.duel:
            state.turn = duellists(state)[0].side
            return
        turn = state.acting
        unit = state.units.get(turn.unit) if turn else None
        if turn and unit and (not turn.acted or _waits(state, unit, turn)):
            state.turn = unit.side
            return
        state.acting = None
        unit = _next_to_act(state)
        if unit is None or unit.next_tick > state.clock:
            _pass_time(state, unit.next_tick if unit else state.options.tick_limit + 1, fate)
        else:
            state.head_tick(fate)
            _open_turn(state, unit, fate)
        if fate.decided():
            return
