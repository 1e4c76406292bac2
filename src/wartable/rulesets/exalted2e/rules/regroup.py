"""Changing formation, splitting, merging, rallying and reforming: the actions that turn on a command roll."""

from collections.abc import Callable

from wartable.core.dice import Modifier
from wartable.core.fate import Fate
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.prepare.scenario import MOST_MEMBERS, Formation
from wartable.rulesets.exalted2e.rules.ground import lock
from wartable.rulesets.exalted2e.rules.magnitude import band, effective_drill, magnitude_of, middle, slots
from wartable.rulesets.exalted2e.rules.ranks import join, offshoot, ordinary_relay, resize, retire
from wartable.rulesets.exalted2e.rules.rolls import command_difficulty, command_roll, own_difficulty
from wartable.rulesets.exalted2e.rules.rout import hesitate
from wartable.rulesets.exalted2e.rules.state import Arms, Battlefield, Person, Troops, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

REGROUPING_TICKS = 5  # the Speed of Change formation


def formation_difficulty(state: Battlefield, unit: Unit) -> list[Modifier]:
    return [*own_difficulty(state, unit), ("engaged", 2) if unit.engaged else ("under attack", int(unit.attacked))]


def change_formation(state: Battlefield, unit: Unit, formation: Formation, fate: Fate) -> None:
    if command_roll(state, unit, fate, formation_difficulty(state, unit)):
        unit.formation, unit.worked_out = formation, None
        fate.tell("{} changes to {} formation.", unit.name, formation)
    else:
        fate.tell("{} fails to change to {} formation.", unit.name, formation)


def split(state: Battlefield, unit: Unit, hero: Person, members: int, relays: int, fate: Fate) -> None:
    if not command_roll(state, unit, fate):
        fate.tell("{} fails to break away, and {} hesitates.", hero.name, unit.name)
        hesitate(unit)
        return
    unit.specials.remove(hero.name)
    hero.champion = True
    company = offshoot(state, unit, hero, members)
    company.dv_penalty, company.action = unit.dv_penalty, unit.action
    if members == 1:
        fate.tell("{} breaks away from {}, alone.", hero.name, unit.name)
    else:
        fate.tell("{} breaks away from {}, at the head of {}.", hero.name, unit.name, company.name)
        for relay in state.specials(unit, "relay")[::-1][:relays]:
            unit.specials.remove(relay.name)
            join(company, relay)
        company.formation, company.endurance, company.wounds = unit.formation, unit.endurance, unit.wounds
        resize(state, company, members, fate)
    unit.mustered -= members
    resize(state, unit, unit.members - members, fate)


def _blended(one: Unit, other: Unit) -> Troops:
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


def _absorb(state: Battlefield, host: Unit, guest: Unit) -> None:
    """The guest's relays and fights become the host's, and the guest is no more."""
    for person in state.people.values():
        if person.unit == guest.name:
            person.unit = host.name
    for name in guest.engaged:
        if name not in host.engaged:
            lock(host, state.units[name])
    host.specials += guest.specials
    guest.specials = []
    host.next_tick = max(host.next_tick, guest.next_tick)
    host.dv_penalty, host.action = max((host.dv_penalty, host.action), (guest.dv_penalty, guest.action))
    retire(state, guest, "merged")


def merge(state: Battlefield, unit: Unit, other: Unit, commander: Person, fate: Fate) -> None:
    passed = [command_roll(state, one, fate) for one in (unit, other)]
    if not all(passed):
        fate.tell("{} and {} fail to merge, and both hesitate.", unit.name, other.name)
        hesitate(unit)
        hesitate(other)
        return
    fate.tell("{} and {} merge under {}.", unit.name, other.name, commander.name)
    host, guest = (unit, other) if unit.members >= other.members else (other, unit)
    second = state.people[other.commander if commander.name == unit.commander else unit.commander]
    members, mustered = min(MOST_MEMBERS, host.members + guest.members), host.mustered + guest.mustered
    if host.alone:  # two characters make a new unit
        first, host = host, offshoot(state, host, state.people[host.commander], members)
        host.endurance = host.troops.endurance
        _absorb(state, host, first)
    elif not guest.alone:  # one character does not water down the troops that they join
        host.endurance = (host.endurance * host.members + guest.endurance * guest.members) // members
        host.troops, host.wounds = _blended(host, guest), max(host.wounds, guest.wounds)
        host.endurance = min(host.endurance, host.troops.endurance)
        host.scattered = 0
    _absorb(state, host, guest)
    host.commander, host.mustered = commander.name, mustered
    commander.raised = second.raised = 0
    join(host, second)
    resize(state, host, members, fate)


def restored_members(state: Battlefield, unit: Unit) -> int:
    """With one more dot: the middle of that band, but no more than it ever had."""
    dot = magnitude_of(unit.members, state.numbers) + 1
    return max(band(dot, state.numbers)[0], min(middle(dot, state.numbers), unit.mustered))


def _new_relay(state: Battlefield, unit: Unit) -> Person:
    """A named relay who had rejoined the ranks is the first to step up."""
    for person in state.people.values():
        if person.unit == unit.name and person.role == "relay" and not person.out and person.name not in unit.specials:
            return person
    return ordinary_relay(state, unit)


def rally(state: Battlefield, unit: Unit, what: str, fate: Fate) -> None:
    if not command_roll(state, unit, fate):
        fate.tell("{} fails to rally.", unit.name)
    elif what == "relay":
        join(unit, _new_relay(state, unit))
        fate.tell("{} rallies, and a soldier steps up as a relay.", unit.name)
    elif what == "troops":
        unit.scattered -= 1
        fate.tell("{} rallies its scattered troops.", unit.name)
        resize(state, unit, restored_members(state, unit), fate)
        fate.tell_numbers(unit.side, "It is back to Magnitude {}.", traits(state, unit).magnitude)
    else:
        unit.endurance = min(unit.troops.endurance, unit.endurance + max(1, traits(state, unit).drill))
        fate.tell("{} rallies, and gets its breath back.", unit.name)


def _reformed_magnitude(state: Battlefield, troops: Unit) -> int:
    return max(1, magnitude_of(troops.members, state.numbers) - 1)


def reform_difficulty(state: Battlefield, troops: Unit) -> list[Modifier]:
    magnitude = _reformed_magnitude(state, troops)
    relays = min(len(troops.specials), slots(magnitude))
    return command_difficulty(magnitude, effective_drill(troops.troops.drill, magnitude, relays))


def reform(state: Battlefield, lone: Unit, troops: Unit, fate: Fate) -> None:
    leader = state.people[lone.commander]
    if not command_roll(state, lone, fate, reform_difficulty(state, troops)):
        fate.tell("{} fails to reform {}.", leader.name, troops.name)
        return
    fate.tell("{} reforms {}, and takes command of it.", leader.name, troops.name)
    leader.deeds += (Deed("reformed", troops.name),)
    state.units[troops.name] = state.away.pop(troops.name)
    troops.status, troops.reformed, troops.reformers, troops.formation = "fighting", True, (), "unordered"
    troops.commander, troops.x, troops.y = leader.name, lone.x, lone.y
    troops.wounds = troops.scattered = troops.next_tick = troops.dv_penalty = 0
    troops.attacked = False
    _absorb(state, troops, lone)
    resize(state, troops, min(troops.members, middle(_reformed_magnitude(state, troops), state.numbers)), fate)
