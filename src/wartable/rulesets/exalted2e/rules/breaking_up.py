"""A character steps out as a unit of their own, and a unit disbands or is taken off the field."""

from wartable.core.fate import Fate
from wartable.core.signals import Arrives, Falls, Moves
from wartable.rulesets.exalted2e.rules.ground import by_distance, distance, lock, point_from, release
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Status, Troops, Unit

BEHIND_THE_LINES = 40  # yards


def step_out(state: Battlefield, parent: Unit, person: Person, fate: Fate, members: int = 1) -> Unit:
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
    fate.signal(Arrives(name))
    if person.role == "sorcerer" and person.name != parent.commander:
        for enemy in by_distance(unit, state.enemies(unit))[:1]:
            unit.x, unit.y = point_from(state, unit, enemy, distance(unit, enemy) + BEHIND_THE_LINES)
            fate.signal(Moves(name, (unit.x, unit.y)))
    else:
        for enemy_name in parent.engaged:
            lock(unit, state.units[enemy_name])
    return unit


def take_off_the_field(state: Battlefield, unit: Unit, status: Status) -> None:
    """Takes a unit off the field, or out of the reserve."""
    release(state, unit)
    state.units.pop(unit.name, None)
    for other in state.units.values():
        if other.heading == unit.name:
            other.heading = None
        if other.aim == unit.name:
            other.aim = None
    unit.status, unit.heading, unit.aim, unit.slipped = status, None, None, ()
    unit.charging = unit.hesitating = False
    if unit.name != unit.commander or status == "left the field":
        state.away[unit.name] = unit


def break_up(state: Battlefield, unit: Unit, status: Status, fate: Fate) -> list[Person]:
    """The commander, heroes and sorcerers stay on as units of one. The relays share the troops' fate."""
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    staying = [person for person in people if person.role != "relay" and not person.out]
    for person in staying:
        step_out(state, unit, person, fate)
    unit.specials = tuple(person.name for person in people if person.role == "relay")
    take_off_the_field(state, unit, status)
    return staying


def disband(state: Battlefield, unit: Unit, fate: Fate, by: str | None) -> None:
    """Its members stay as they were before it broke, since a reform starts from that."""
    staying = break_up(state, unit, "routed", fate)
    if not unit.reformed:
        unit.reformers = tuple(one.name for one in staying if one.role == "sorcerer" or one.name == unit.commander)
    if unit.reformers:
        unit.status = "scattered"
    fate.tell("{} disbands, and its troops lie scattered." if unit.reformers else "{} disbands for good.", unit.name)
    fate.signal(Falls(unit.name, "scatters" if unit.reformers else "is routed", by))
