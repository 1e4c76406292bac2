"""The Merge action: two units become one."""

from collections.abc import Callable

from wartable.core.fate import Fate
from wartable.core.faults import named
from wartable.core.signals import Merges
from wartable.rulesets.exalted2e.prepare.scenario import MOST_MEMBERS
from wartable.rulesets.exalted2e.rules.breaking_up import step_out, take_off_the_field
from wartable.rulesets.exalted2e.rules.command import command_roll
from wartable.rulesets.exalted2e.rules.ground import CONTACT, TOUCHING, distance, lock
from wartable.rulesets.exalted2e.rules.names import friend_named
from wartable.rulesets.exalted2e.rules.orders import Merge
from wartable.rulesets.exalted2e.rules.rout import hesitate
from wartable.rulesets.exalted2e.rules.slots import resize, tell_of_size
from wartable.rulesets.exalted2e.rules.state import Arms, Battlefield, Troops, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act


def why_not_merge(state: Battlefield, turn: Turn, unit: Unit, order: Merge) -> str | None:
    if reason := why_not_act(state, turn, unit, order):
        return reason
    other = friend_named(state, unit, order.other)
    if distance(unit, other) > TOUCHING:
        return f"Units merge only within {CONTACT} yards of each other."
    if unit.members + other.members > MOST_MEMBERS:
        return f"A unit has at most {MOST_MEMBERS:,} members."
    if order.commander not in (unit.commander, other.commander):
        return "One of the two commanders leads the merged unit."
    return None


def host_and_guest(unit: Unit, other: Unit) -> tuple[Unit, Unit]:
    """The larger keeps its name and its formation."""
    return (unit, other) if unit.members >= other.members else (other, unit)


def blended(one: Unit, other: Unit) -> Troops:
    """Averaged by head and rounded down, with 0 for arms that one of them lacks."""

    def mean(trait: Callable[[Troops], int]) -> int:
        return (trait(one.troops) * one.members + trait(other.troops) * other.members) // (one.members + other.members)

    def arms(kind: Callable[[Troops], Arms | None]) -> Arms | None:
        ranges = [held.range for held in (kind(one.troops), kind(other.troops)) if held]
        unarmed = Arms(0, 0)
        rating, damage = mean(lambda t: (kind(t) or unarmed).rating), mean(lambda t: (kind(t) or unarmed).damage)
        return Arms(rating, damage, min(ranges)) if ranges else None

    return Troops(
        move=mean(lambda troops: troops.move),
        drill=mean(lambda troops: troops.drill),
        might=mean(lambda troops: troops.might),
        valor=mean(lambda troops: troops.valor),
        stamina=mean(lambda troops: troops.stamina),
        armor=mean(lambda troops: troops.armor),
        fatigue=mean(lambda troops: troops.fatigue),
        fearless=one.troops.fearless and other.troops.fearless,
        close=arms(lambda troops: troops.close),
        ranged=arms(lambda troops: troops.ranged),
    )


def absorb(state: Battlefield, host: Unit, guest: Unit, fate: Fate) -> None:
    """The guest's relays and fights become the host's, and the guest is no more."""
    for person in state.people.values():
        if person.unit == guest.name:
            person.unit = host.name
    for name in guest.engaged:
        if name not in host.engaged:
            lock(host, state.units[name])
    host.specials += guest.specials
    guest.specials = ()
    host.next_tick = max(host.next_tick, guest.next_tick)
    host.dv_penalty, host.action = max((host.dv_penalty, host.action), (guest.dv_penalty, guest.action))
    take_off_the_field(state, guest, "merged")
    if guest.name != guest.commander:  # a character's name stays their own
        fate.signal(Merges(guest.name, host.name))


def merge(state: Battlefield, turn: Turn, unit: Unit, order: Merge, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Merge", state.numbers.merge_speed, state.numbers.merge_dv)
    other, commander = named("unit", order.other, state.units), state.people[order.commander]
    passed = [command_roll(state, one, fate) for one in (unit, other)]
    if not all(passed):
        fate.tell("{} and {} fail to merge, and both hesitate.", unit.name, other.name)
        hesitate(unit)
        hesitate(other)
        return
    fate.tell("{} and {} merge under {}.", unit.name, other.name, commander.name)
    host, guest = host_and_guest(unit, other)
    second = state.people[other.commander if commander.name == unit.commander else unit.commander]
    members, mustered = host.members + guest.members, host.mustered + guest.mustered
    force = state.units[commander.unit].force
    if host.alone:  # two characters make a new unit
        first, host = host, step_out(state, host, state.people[host.commander], fate, members)
        host.endurance = host.troops.endurance
        absorb(state, host, first, fate)
    elif not guest.alone:  # one character does not water down the troops that they join
        host.endurance = (host.endurance * host.members + guest.endurance * guest.members) // members
        host.troops, host.wounds = blended(host, guest), max(host.wounds, guest.wounds)
        host.endurance = min(host.endurance, host.troops.endurance)
        host.scattered = 0
    absorb(state, host, guest, fate)
    host.commander, host.mustered, host.force = commander.name, mustered, force
    commander.raised = second.raised = 0
    host.take_in(second)
    tell_of_size(state, host, members, fate)
    resize(state, host, members, fate, new=True)
