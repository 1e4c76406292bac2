"""A unit's size and its slots, and what becomes of its characters when it shrinks or breaks up."""

from wartable.kit import Choice, Falls, Fate, Moves, Splits
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Status, Troops, Unit
from wartable.rulesets.exalted2e.rules.field import by_distance, distance, lock, point_from, release
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of, middle, slots_of
from wartable.rulesets.exalted2e.rules.units.relays import rejoin_the_ranks, relays_needed
from wartable.rulesets.exalted2e.rules.units.traits import traits

# A character steps out as a unit of their own, and a unit disbands or is taken off the field.


BEHIND_THE_LINES = 40  # yards


def step_out(state: Battlefield, parent: Unit, person: Person, fate: Fate, members: int = 1) -> Unit:
    """A new unit where its parent stands, and in the same fights. A unit of one goes by its character's name."""
    name = person.name if members == 1 else state.free_name(f"{person.name[:66]}'s Company")
    unit = state.units[name] = Unit(
        name=name,
        side=parent.side,
        origin=parent.origin,
        force=parent.force,
        look=parent.look if members > 1 else None,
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
    fate.signal(Splits(parent.name, name))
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
    if state.duel and any(state.people[hero].unit == unit.name for hero in state.duel.heroes):
        state.duel = None
    for other in state.units.values():
        if other.heading == unit.name:
            other.heading = None
        if other.aim == unit.name:
            other.aim = None
    unit.status, unit.heading, unit.aim, unit.slipped = status, None, None, ()
    unit.charging = unit.hesitating = False
    if unit.name != unit.commander or status == "left the field":
        state.away[unit.name] = unit


def leave_the_field(state: Battlefield, unit: Unit, fate: Fate) -> None:
    state.mark_time(fate)
    fate.tell("{} left the field.", unit.name)
    take_off_the_field(state, unit, "left the field")


def _staying(state: Battlefield, unit: Unit) -> list[Person]:
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    return [person for person in people if person.role != "relay" and not person.out]


def _lose_relays(state: Battlefield, unit: Unit, fate: Fate, by: str | None) -> None:
    """Those with names, of a unit that is gone for good."""
    for person in state.people.values():
        if person.unit == unit.name and not person.ordinary and not person.out:
            fate.tell("{} went down with {}.", person.name, unit.name)
            fate.signal(Falls(person.name, f"lost with {unit.name}", by))


def _break_up(state: Battlefield, unit: Unit, status: Status, fate: Fate, by: str | None) -> None:
    """The commander, heroes and sorcerers stay on as units of one. The relays share the troops' fate."""
    for person in _staying(state, unit):
        fate.tell("{} fought on alone.", person.name)
        step_out(state, unit, person, fate)
    unit.specials = tuple(person.name for person in state.specials(unit, "relay"))
    take_off_the_field(state, unit, status)
    if status != "scattered":
        _lose_relays(state, unit, fate, by)


def destroy(state: Battlefield, unit: Unit, fate: Fate, by: str | None) -> None:
    fate.tell("{} had no troops left.", unit.name)
    fate.signal(Falls(unit.name, "destroyed", by))
    _break_up(state, unit, "destroyed", fate, by)


def disband(state: Battlefield, unit: Unit, fate: Fate, by: str | None) -> None:
    """Its members stay as they were before it broke, since a reform starts from that."""
    if not unit.reformed:
        able = [one for one in _staying(state, unit) if one.role == "sorcerer" or one.name == unit.commander]
        unit.reformers = tuple(one.name for one in able)
    fate.tell("{} disbanded, and the troops scattered." if unit.reformers else "{} disbanded for good.", unit.name)
    fate.signal(Falls(unit.name, "scattered" if unit.reformers else "routed", by))
    _break_up(state, unit, "scattered" if unit.reformers else "routed", fate, by)


# A unit's size, and its slots. Special characters stay in a unit that shrinks, until the battle ends.


DROP_A_RELAY = "Nobody: a relay rejoins the ranks"


def room(state: Battlefield, unit: Unit) -> int:
    """Its free slots, or below 0 if it has too many special characters."""
    return slots_of(unit.members, state.numbers) - len(unit.specials)


def thinned_to(state: Battlefield, unit: Unit, magnitude: int) -> int:
    """Its members at a lower Magnitude: the middle of that band, or as many more as its characters need."""
    characters = len(unit.specials) + 1
    return min(max(middle(magnitude, state.numbers), characters), band(magnitude, state.numbers)[1])


def _is_overfull(state: Battlefield, unit: Unit, new: bool) -> bool:
    """A `new` unit, from a merge or a split, keeps to its slots. Any other need only have the members."""
    return room(state, unit) < 0 if new else len(unit.specials) >= unit.members


def _shed_one(state: Battlefield, unit: Unit, fate: Fate) -> None:
    relays = state.specials(unit, "relay")
    others = [name for name in unit.specials if state.people[name].role != "relay"]
    if others and len(relays) <= relays_needed(magnitude_of(unit.members, state.numbers)):
        prompt = f"There is no room in {unit.name} for so many special characters. Who leaves?"
        options = (*others, DROP_A_RELAY) if relays else tuple(others)
        taken = fate.choose(Choice("leaver", unit.side, prompt, options, unit=unit.name))
        if taken < len(others):
            leaver = state.people[others[taken]]
            unit.let_go(leaver)
            unit.members -= 1
            fate.tell("{} left {}, to fight alone.", leaver.name, unit.name)
            step_out(state, unit, leaver, fate)
            return
    rejoin_the_ranks(state, unit, relays, fate)


def tell_of_size(state: Battlefield, unit: Unit, members: int, fate: Fate) -> None:
    if members > 1:  # with fewer it is destroyed, which is told in its turn
        magnitude = magnitude_of(members, state.numbers)
        fate.tell_numbers(unit.side, "That left {} with {} members, at Magnitude {}.", unit.name, members, magnitude)


def tell_of_drill(state: Battlefield, unit: Unit, before: int, fate: Fate) -> None:
    """Effective Drill follows from the relays that a unit has, and those that its size needs."""
    if (drill := traits(state, unit).drill) != before:
        fate.tell_numbers(unit.side, "The effective Drill of {} went from {} to {}.", unit.name, before, drill)


def resize(
    state: Battlefield, unit: Unit, members: int, fate: Fate, by: str | None = None, *, new: bool = False
) -> None:
    """Sets the members of a unit of troops, and follows up all that depends on who is in it."""
    drill, unit.members = traits(state, unit).drill, members
    while unit.members > 1 and _is_overfull(state, unit, new):
        _shed_one(state, unit, fate)
    if unit.members <= 1:
        destroy(state, unit, fate, by)
        return
    now = traits(state, unit)
    tell_of_drill(state, unit, drill, fate)
    if unit.wounds >= now.track:
        unit.wounds = now.track - 1
        fate.tell_numbers(unit.side, "The shorter track left {} one health level in this dot.", unit.name)
    if unit.formation not in now.formations:
        fate.tell("{} could no longer hold {} formation, and became unordered.", unit.name, unit.formation)
        unit.formation = "unordered"
