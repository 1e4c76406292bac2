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


def _join_war(war: Battlefield, units: list[Unit], fate: Fate) -> None:
    results = []
    for unit in units:
        card = war.people[unit.commander].card
        skill = ("Awareness", card.awareness) if unit.alone else ("War", card.war)
        dice = [("Wits", card.wits), skill, ("Magnitude", -traits(war, unit).magnitude)]
        results.append(fate.pool(JOIN_WAR, unit, at_least(1, dice)))
        unit.initiative = results[-1] * A_SUCCESS
    war.best_join = max([war.best_join, *results])
    everyone = [unit.initiative // A_SUCCESS for unit in war.units.values()]
    for unit, result in zip(units, results, strict=True):
        if everyone.count(result) > 1:
            unit.initiative += fate.total(TIE, unit, TIE_DIE)
        unit.next_tick = war.clock + min(LATEST_START, war.best_join - result)
        fate.tell("{} first acts on tick {}.", unit.name, unit.next_tick)
    for unit in units:
        meet(war, unit, fate)


def begin(war: Battlefield, fate: Fate) -> None:
    fate.heading("Join War")
    _join_war(war, list(war.units.values()), fate)
    fate.heading("Tick {}", 0)


def arrive(war: Battlefield, unit: Unit, fate: Fate) -> None:
    war.units[unit.name] = war.away.pop(unit.name)
    unit.status, unit.arrives = "fighting", 0
    war.edges = war.edges.taking_in(unit.x, unit.y)
    war.head_tick(fate)
    fate.tell("{} takes the field.", unit.name)
    if war.begun:
        _join_war(war, [unit], fate)


def can_be_reformed(war: Battlefield, unit: Unit) -> bool:
    return unit.status == "scattered" and any(
        not war.people[name].out and war.people[name].unit in war.units for name in unit.reformers
    )


def _stands(war: Battlefield, side: int) -> bool:
    fewest = 2 if war.had_troops[side] else 1
    for unit in war.units.values():
        if unit.side == side and unit.members >= fewest:
            return True
    return any(
        unit.side == side and ((unit.status == "in reserve" and unit.members >= fewest) or can_be_reformed(war, unit))
        for unit in war.away.values()
    )


def defeat(war: Battlefield) -> Outcome | None:
    side = None
    for unit in war.units.values():
        if unit.members > 1:
            if side is not None and side != unit.side:
                return None
            side = unit.side
    first, second = _stands(war, 0), _stands(war, 1)
    if first and second:
        return None
    if first or second:
        loser = int(first)
        left = "no troops left" if war.had_troops[loser] else "nobody left"
        return Outcome(1 - loser, f"{war.sides[loser]} has {left} on the field.")
    return Outcome(None, "Neither side has troops left on the field.")


def in_order(unit: Unit) -> tuple[int, int]:
    return unit.next_tick, -unit.initiative


def _next_to_act(war: Battlefield) -> Unit | None:
    first = None
    for unit in war.units.values():
        if first is None or (unit.next_tick <= first.next_tick and in_order(unit) < in_order(first)):
            first = unit
    return first


def _in_reach(war: Battlefield, unit: Unit) -> set[str]:
    reach = traits(war, unit).reach
    return {enemy.name for enemy in war.enemies(unit) if distance(unit, enemy) <= reach}


def _pass_time(war: Battlefield, until: int, fate: Fate) -> None:
    """One tick if anything is moving, or else straight on to the next action or arrival."""
    movers = [unit for unit in war.units.values() if unit.heading is not None]
    reserves = war.reserves()
    for unit in reserves:
        until = min(until, unit.arrives)
    war.clock = war.clock + 1 if movers else max(war.clock + 1, until)
    if war.clock > war.options.tick_limit:
        war.clock = war.options.tick_limit
        war.end(None, "Night falls with the battle undecided.", fate)
        return
    if movers or reserves:
        guards = [unit for unit in war.units.values() if unit.action == "Guard" and traits(war, unit).reach]
        seen = [_in_reach(war, unit) for unit in guards]
        for unit in sorted(movers, key=in_order):
            march(war, unit, fate)
        for unit in reserves:
            if unit.arrives <= war.clock:
                arrive(war, unit, fate)
        for unit, before in zip(guards, seen, strict=True):
            if unit.next_tick > war.clock and _in_reach(war, unit) - before:
                end_guard(war, unit)


def _open_turn(war: Battlefield, unit: Unit, fate: Fate) -> None:
    """All that lasted until its next action ends."""
    war.acting = Turn(unit.name)
    unit.action, unit.dv_penalty, unit.heading, unit.slipped = "", 0, None, ()
    unit.charging = unit.hesitating = False
    for name in traits(war, unit).adepts:
        if war.people[name].raised:
            war.people[name].raised, unit.worked_out = 0, None
    meet(war, unit, fate)


def _waits(war: Battlefield, unit: Unit, turn: Turn) -> bool:
    for name in traits(war, unit).strikers:  # noqa: SIM110 (asked after every order, and any() is slower)
        if can_strike(war, unit, turn, war.people[name]):
            return True
    return False


def run_on(war: Battlefield, fate: Fate) -> None:
    """Runs the clock until somebody must give an order, or the battle is over."""
    while True:
        if war.duel:
            war.turn = duellists(war)[0].side
            return
        turn = war.acting
        unit = war.units.get(turn.unit) if turn else None
        if turn and unit and (not turn.acted or _waits(war, unit, turn)):
            war.turn = unit.side
            return
        war.acting = None
        unit = _next_to_act(war)
        if unit is None or unit.next_tick > war.clock:
            _pass_time(war, unit.next_tick if unit else war.options.tick_limit + 1, fate)
        else:
            war.head_tick(fate)
            _open_turn(war, unit, fate)
        if fate.decided():
            return
