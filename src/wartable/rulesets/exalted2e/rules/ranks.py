"""A unit shrinks, sheds the characters that it has no room for, or breaks up."""

from functools import lru_cache

from wartable.core.fate import Choice, Fate
from wartable.rulesets.exalted2e.prepare.scenario import Character
from wartable.rulesets.exalted2e.rules.ground import by_distance, distance, lock, point_from, release
from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of, relays_needed, slots
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Status, Troops, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

BEHIND_THE_LINES = 40  # yards
DROP_A_RELAY = "Nobody: a relay rejoins the ranks"


def room(state: Battlefield, unit: Unit) -> int:
    """Its free slots, or below 0 if it has too many special characters."""
    return min(slots(magnitude_of(unit.members, state.numbers)), unit.members - 1) - len(unit.specials)


def join(unit: Unit, person: Person) -> None:
    unit.specials.append(person.name)
    person.unit, unit.worked_out = unit.name, None


@lru_cache(256)
def _nobody_special(name: str) -> Character:
    return Character(name=name)


def ordinary_relay(state: Battlefield, unit: Unit) -> Person:
    name = state.free_name(f"{unit.name[:66]} relay 1")
    card = _nobody_special(name)
    state.people[name] = Person(
        name=name, side=unit.side, card=card, role="relay", unit=unit.name, health=state.numbers.health, ordinary=True
    )
    return state.people[name]


def offshoot(state: Battlefield, parent: Unit, person: Person, members: int = 1) -> Unit:
    """A new unit where its parent stands, and in the same fights. A unit of one goes by its character's name."""
    name = person.name if members == 1 else state.free_name(f"{person.name[:66]}'s Company")
    unit = state.units[name] = Unit(
        name=name,
        side=parent.side,
        origin=parent.origin,
        troops=Troops(parent.troops.move) if members == 1 else parent.troops,
        members=members,
        mustered=members,
        commander=person.name,
        shocks=parent.shocks,
        x=parent.x,
        y=parent.y,
        initiative=parent.initiative,
        next_tick=max(parent.next_tick, person.casting_until),
    )
    person.unit, person.raised = name, 0
    if person.role == "sorcerer" and person.name != parent.commander:
        for enemy in by_distance(unit, state.enemies(unit))[:1]:
            unit.x, unit.y = point_from(state, unit, enemy, distance(unit, enemy) + BEHIND_THE_LINES)
    else:
        for enemy_name in parent.engaged:
            lock(unit, state.units[enemy_name])
    return unit


def retire(state: Battlefield, unit: Unit, status: Status) -> None:
    """Takes a unit off the field, or out of the reserve."""
    release(state, unit)
    state.units.pop(unit.name, None)
    for other in state.units.values():
        if other.heading == unit.name:
            other.heading = None
        if other.aim == unit.name:
            other.aim = None
    unit.status, unit.heading, unit.aim, unit.slipped, unit.worked_out = status, None, None, (), None
    unit.charging = unit.hesitating = False
    if unit.name != unit.commander or status == "left the field":
        state.away[unit.name] = unit


def break_up(state: Battlefield, unit: Unit, status: Status) -> list[Person]:
    """The commander, heroes and sorcerers stay on as units of one. The relays share the troops' fate."""
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    staying = [person for person in people if person.role != "relay" and not person.out]
    for person in staying:
        offshoot(state, unit, person)
    unit.specials = [person.name for person in people if person.role == "relay"]
    retire(state, unit, status)
    return staying


def disband(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """Its members stay as they were before it broke, since a reform starts from that."""
    staying = break_up(state, unit, "routed")
    if not unit.reformed:
        unit.reformers = tuple(one.name for one in staying if one.role == "sorcerer" or one.name == unit.commander)
    if unit.reformers:
        unit.status = "scattered"
    fate.tell("{} disbands, and its troops lie scattered." if unit.reformers else "{} disbands for good.", unit.name)


def _rejoin_the_ranks(state: Battlefield, unit: Unit, relays: list[Person], fate: Fate) -> None:
    relay = min(reversed(relays), key=lambda one: (not one.ordinary, one.card.charisma + one.card.war))
    unit.specials.remove(relay.name)
    if relay.ordinary:
        del state.people[relay.name]
    else:
        fate.tell("{} rejoins the ranks.", relay.name)


def _shed_one(state: Battlefield, unit: Unit, fate: Fate) -> None:
    relays = state.specials(unit, "relay")
    others = [name for name in unit.specials if state.people[name].role != "relay"]
    if others and len(relays) <= relays_needed(magnitude_of(unit.members, state.numbers)):
        prompt = f"{unit.name} has no room for all its special characters. Who leaves?"
        options = (*others, DROP_A_RELAY) if relays else tuple(others)
        taken = fate.choose(Choice("leaver", unit.side, prompt, options))
        if taken < len(others):
            unit.specials.remove(others[taken])
            unit.members -= 1
            offshoot(state, unit, state.people[others[taken]])
            fate.tell("{} leaves {}, to fight alone.", others[taken], unit.name)
            return
    _rejoin_the_ranks(state, unit, relays, fate)


def resize(state: Battlefield, unit: Unit, members: int, fate: Fate) -> None:
    """Sets the members of a unit of troops, and follows up all that depends on who is in it."""
    unit.members = members
    while unit.members > 1 and room(state, unit) < 0:
        _shed_one(state, unit, fate)
    unit.worked_out = None
    if unit.members <= 1:
        fate.tell("{} has no troops left. {} fights on alone.", unit.name, unit.commander)
        break_up(state, unit, "destroyed")
        return
    now = traits(state, unit)
    unit.wounds = min(unit.wounds, now.track - 1)
    if unit.formation not in now.formations:
        fate.tell("{} can no longer hold {} formation, and is unordered.", unit.name, unit.formation)
        unit.formation = "unordered"
