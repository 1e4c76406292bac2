"""The Merge and Split actions."""

from collections.abc import Callable

from wartable.kit import Fate, Merges, named
from wartable.rulesets.exalted2e.model.orders import Merge, Split
from wartable.rulesets.exalted2e.model.scenario import MOST_MEMBERS
from wartable.rulesets.exalted2e.model.state import Arms, Battlefield, Troops, Turn, Unit
from wartable.rulesets.exalted2e.rules.field import CONTACT, TOUCHING, distance, friend_named, lock, member_named
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.command import command_roll
from wartable.rulesets.exalted2e.rules.units.rout import hesitate
from wartable.rulesets.exalted2e.rules.units.slots import (
    resize,
    step_out,
    take_off_the_field,
    tell_of_drill,
    tell_of_size,
)
from wartable.rulesets.exalted2e.rules.units.traits import traits

# The Merge action: two units become one.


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


def blended(one: Troops, heads: int, other: Troops, other_heads: int) -> Troops:
    """Averaged by head and rounded down, with 0 for arms that one of them lacks."""

    def mean(trait: Callable[[Troops], int]) -> int:
        return (trait(one) * heads + trait(other) * other_heads) // (heads + other_heads)

    def arms(kind: Callable[[Troops], Arms | None]) -> Arms | None:
        ranges = [held.range for held in (kind(one), kind(other)) if held]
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
        fearless=one.fearless and other.fearless,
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
        fate.tell("{} and {} failed to merge, and both hesitated.", unit.name, other.name)
        hesitate(unit)
        hesitate(other)
        return
    fate.tell("{} and {} merged under {}.", unit.name, other.name, commander.name)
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
        host.troops = blended(host.troops, host.members, guest.troops, guest.members)
        host.wounds = max(host.wounds, guest.wounds)
        host.endurance = min(host.endurance, host.troops.endurance)
        host.scattered = 0
    absorb(state, host, guest, fate)
    host.commander, host.mustered, host.force = commander.name, mustered, force
    commander.raised = second.raised = 0
    host.take_in(second)
    tell_of_size(state, host, members, fate)
    resize(state, host, members, fate, new=True)


# The Split action: a hero breaks away, alone or with up to half of the members.


def why_not_split(state: Battlefield, turn: Turn, unit: Unit, order: Split) -> str | None:
    person = member_named(state, unit, order.character)
    if person.name == unit.commander:
        return "A commander stays with the unit. A hero leads the part that splits off."
    if person.role == "sorcerer":
        return "A sorcerer cannot split the unit. They can leave it alone, and merge later."
    if person.role == "relay":
        return "Only a hero can split a unit."
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if not 1 <= order.members <= unit.members // 2:
        return "A hero takes up to half of the members, and counts as one."
    if not 0 <= order.relays <= min(traits(state, unit).relays, order.members - 1):
        return "The relays that a hero takes must be the unit's, and count among the members."
    if unit.members - order.members < len(unit.specials) - order.relays:
        return "Too few members would stay behind."
    return None


def split(state: Battlefield, turn: Turn, unit: Unit, order: Split, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Split", state.numbers.split_speed, state.numbers.split_dv)
    hero, members = member_named(state, unit, order.character), order.members
    if not command_roll(state, unit, fate):
        fate.tell("{} failed to break away, and {} hesitated.", hero.name, unit.name)
        hesitate(unit)
        return
    unit.let_go(hero)
    hero.champion = True
    company = step_out(state, unit, hero, fate, members)
    company.dv_penalty, company.action = unit.dv_penalty, unit.action
    if members == 1:
        fate.tell("{} broke away from {}, alone.", hero.name, unit.name)
    else:
        fate.tell("{} broke away from {}, at the head of {}.", hero.name, unit.name, company.name)
        drill = traits(state, unit).drill
        for relay in state.specials(unit, "relay")[::-1][: order.relays]:
            unit.let_go(relay)
            company.take_in(relay)
        tell_of_drill(state, unit, drill, fate)
        tell_of_size(state, company, members, fate)
        company.formation, company.endurance, company.wounds = unit.formation, unit.endurance, unit.wounds
        resize(state, company, members, fate, new=True)
    unit.mustered -= members
    tell_of_size(state, unit, unit.members - members, fate)
    resize(state, unit, unit.members - members, fate)
