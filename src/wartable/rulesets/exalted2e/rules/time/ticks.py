"""The ticks, and whose turn it is."""

from wartable.kit import Fate, RoundBegins, RoundEnds
from wartable.rulesets.exalted2e.model.orders import Done
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.characters.duels import duellists
from wartable.rulesets.exalted2e.rules.characters.own_attacks import bow_reach, can_strike, has_attack_left
from wartable.rulesets.exalted2e.rules.characters.sniping import by_sniper
from wartable.rulesets.exalted2e.rules.characters.sorcerers import take_up_new_roles
from wartable.rulesets.exalted2e.rules.characters.spells import end_lapsed
from wartable.rulesets.exalted2e.rules.charms.using import charm_reach, hostile_charms, remind_at_turn
from wartable.rulesets.exalted2e.rules.combat.attacks import by_character
from wartable.rulesets.exalted2e.rules.combat.engagement import end_guard, meet
from wartable.rulesets.exalted2e.rules.combat.movement import march
from wartable.rulesets.exalted2e.rules.field import distance, member_named
from wartable.rulesets.exalted2e.rules.time.join_war import arrive, join_war
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart
from wartable.rulesets.exalted2e.rules.units.rout import can_rout
from wartable.rulesets.exalted2e.rules.units.traits import traits

# After the unit's action, its turn waits for each hero and sorcerer who has an attack worth making.


LONG_SHOT = 0.01  # the least chance to hit that is worth waiting for


def _worth_a_shot(state: Battlefield, unit: Unit, sorcerer: Person, enemy: Unit) -> bool:
    """Even a miss brings the rout check for first missiles. A snipe counts if the commander has no successor."""
    if can_rout(enemy) and ("missiles", unit.origin) not in enemy.shocks:
        return True
    if by_character(state, unit, sorcerer, enemy).chance_to_hit >= LONG_SHOT:
        return True
    if enemy.alone or traits(state, enemy).heroes:
        return False
    return by_sniper(state, unit, sorcerer, state.people[enemy.commander]).working.chance_to_hit >= LONG_SHOT


def _has_a_mark(state: Battlefield, unit: Unit, sorcerer: Person) -> bool:
    bow = bow_reach(state, unit, sorcerer)
    for enemy in state.units.values():
        if enemy.side != unit.side and distance(unit, enemy) <= bow and _worth_a_shot(state, unit, sorcerer, enemy):
            return True
    for charm in hostile_charms(state, unit, sorcerer):
        if any(distance(unit, enemy) <= charm_reach(state, charm) for enemy in state.enemies(unit)):
            return True
    return False


def _is_awaited(state: Battlefield, unit: Unit, turn: Turn, person: Person) -> bool:
    if person.role == "hero":
        return can_strike(state, unit, turn, person)
    return has_attack_left(state, turn, person) and _has_a_mark(state, unit, person)


def _turn_waits(state: Battlefield, unit: Unit, turn: Turn) -> bool:
    for name in traits(state, unit).heroes_and_sorcerers:
        if name not in turn.spent and _is_awaited(state, unit, turn, state.people[name]):
            return True
    return False


def _awaited(state: Battlefield, unit: Unit, turn: Turn) -> list[str]:
    names = traits(state, unit).heroes_and_sorcerers
    return [name for name in names if _is_awaited(state, unit, turn, state.people[name])]


def why_not_end_turn(state: Battlefield, turn: Turn, unit: Unit, order: Done) -> str | None:
    if not turn.acted:
        return f"{unit.name} must take an action. To wait, a unit can guard."
    return why_not_act_apart(state, turn, unit, member_named(state, unit, order.character)) if order.character else None


def end_turn(state: Battlefield, turn: Turn, unit: Unit, order: Done, fate: Fate) -> None:
    if order.character:
        person = member_named(state, unit, order.character)
        turn.spent += (person.name,)
        fate.tell("{} held back.", person.name)
    else:
        state.acting = None


def endings(state: Battlefield, unit: Unit, turn: Turn) -> list[Done]:
    """Where the turn waits for several, each can give up their own attack alone."""
    names = _awaited(state, unit, turn)
    own = [Done(unit=unit.name, character=name) for name in names] if len(names) > 1 else []
    return [*own, Done(unit=unit.name)]


def who_ends_turn(state: Battlefield, unit: Unit, turn: Turn) -> str:
    """The one character whose attack would be lost. Where there are more, it is for their side to say."""
    names = _awaited(state, unit, turn)
    return names[0] if len(names) == 1 else state.sides[unit.side]


# The story may change any unit, or end the battle, as a tick starts or ends.


def begin(state: Battlefield, fate: Fate) -> None:
    fate.heading("Join War")
    join_war(state, list(state.units.values()), fate)
    fate.heading("Tick {}", 0)
    fate.signal(RoundBegins(0))


def in_order(unit: Unit) -> tuple[int, int]:
    return unit.next_tick, -unit.initiative


def _in_reach(state: Battlefield, unit: Unit) -> set[str]:
    reach = traits(state, unit).reach
    return {other.name for other in state.units.values() if other.side != unit.side and distance(unit, other) <= reach}


def _next_to_act(state: Battlefield) -> Unit | None:
    """Of the units whose tick has come."""
    first = None
    for unit in state.units.values():
        if unit.next_tick <= state.clock and (first is None or in_order(unit) < in_order(first)):
            first = unit
    return first


def _move_and_arrive(state: Battlefield, fate: Fate) -> None:
    """A Guard ends early when this brings an enemy within reach."""
    movers, guards = [], []
    for unit in state.units.values():
        if unit.heading is not None:
            movers.append(unit)
        if unit.action == "Guard" and unit.next_tick > state.clock and traits(state, unit).reach:
            guards.append((unit, _in_reach(state, unit)))
    for unit in sorted(movers, key=in_order):
        march(state, unit, fate)
        if state.outcome:
            return
    for unit in state.reserves():
        if unit.arrives <= state.clock:
            arrive(state, unit.name, fate)
    for unit, before in guards:
        if unit.status == "fighting" and unit.next_tick > state.clock and _in_reach(state, unit) - before:
            end_guard(state, unit)


def _is_anyone_on_the_way(state: Battlefield) -> bool:
    """Whether a unit is on the march, or a reserve is due."""
    for unit in state.units.values():
        if unit.heading is not None:
            return True
    for unit in state.away.values():
        if unit.status == "in reserve" and unit.arrives <= state.clock:
            return True
    return False


def _next_tick(state: Battlefield, fate: Fate) -> None:
    fate.signal(RoundEnds(state.clock))
    if state.outcome:
        return
    if state.clock >= state.options.tick_limit:
        state.end(None, "Night fell with the battle undecided.", fate)
        return
    state.clock += 1
    if state.clock >= state.next_lapse:
        end_lapsed(state, fate)
    if anyone_moves := _is_anyone_on_the_way(state):
        _move_and_arrive(state, fate)
    if state.outcome is None:
        fate.signal(RoundBegins(state.clock))
    if anyone_moves:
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
        if turn and unit and (not turn.acted or _turn_waits(state, unit, turn)):
            state.turn = unit.side
            return
        state.acting = None
        if unit := _next_to_act(state):
            _open_turn(state, unit, fate)
        else:
            _next_tick(state, fate)
