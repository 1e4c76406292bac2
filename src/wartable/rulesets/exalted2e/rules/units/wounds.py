"""Wounds, and who takes command when a commander is lost."""

from wartable.kit import Choice, Deed, Falls, Fate
from wartable.rulesets.exalted2e.model.state import Battlefield, Out, Person, Unit
from wartable.rulesets.exalted2e.rules.units.rout import rout_check
from wartable.rulesets.exalted2e.rules.units.slots import (
    disband,
    resize,
    take_off_the_field,
    tell_of_drill,
    tell_of_size,
    thinned_to,
)
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits

# A character is lost, and a hero takes over from a lost commander.


def put_in_command(unit: Unit, hero: Person) -> None:
    unit.let_go(hero)
    unit.commander, hero.raised, hero.champion = hero.name, 0, True
    hero.deeds += (Deed("took command of", unit.name),)


def take_command(unit: Unit, hero: Person, fate: Fate) -> None:
    put_in_command(unit, hero)
    fate.tell("{} takes command of {}.", hero.name, unit.name)


def lose(state: Battlefield, person: Person, how: Out, fate: Fate, by: str | None = None) -> None:
    """A character on the field is out of the battle. Only a hero can succeed a commander."""
    unit = state.units[person.unit]
    person.out = how
    if how != "removed" and not person.ordinary:
        fate.signal(Falls(person.name, "yields" if how == "yielded" else "falls", by))
    if state.duel and person.name in state.duel.heroes:
        state.duel = None
    if unit.members == 1:
        if unit.name != person.name:
            fate.tell("{} is out of the battle.", unit.name)
        take_off_the_field(state, unit, "removed" if how == "removed" else "destroyed")
        if how != "removed" and unit.name != person.name:
            fate.signal(Falls(unit.name, "is destroyed", by))
        return
    if person.name in unit.specials:
        drill = traits(state, unit).drill
        unit.let_go(person)
        tell_of_drill(state, unit, drill, fate)
    elif person.name == unit.commander:
        heroes = state.specials(unit, "hero")
        if not heroes:
            fate.tell("No hero is there to take command.")
            disband(state, unit, fate, by)
            return
        names = tuple(hero.name for hero in heroes)
        chosen = fate.choose(
            Choice("successor", unit.side, f"Who takes command of {unit.name}?", names, unit=unit.name)
        )
        take_command(unit, heroes[chosen], fate)
    tell_of_size(state, unit, unit.members - 1, fate)
    resize(state, unit, unit.members - 1, fate, by)


# The health tracks of units and characters. `by` is whoever struck the blow.


def _levels_of_troops(unit: Unit, now: Traits) -> int:
    return now.magnitude * now.track - unit.wounds


def levels_left(state: Battlefield, unit: Unit) -> int:
    """Health levels until the troops are gone or, for a character alone, until they fall."""
    if unit.alone:
        return state.people[unit.commander].health - state.people[unit.commander].wounds
    return _levels_of_troops(unit, traits(state, unit))


def _tell_loss(side: int, name: str, levels: int, fate: Fate) -> None:
    fate.tell_numbers(side, "{} loses a health level." if levels == 1 else "{} loses {} health levels.", name, levels)


def wound_unit(state: Battlefield, unit: Unit, levels: int, fate: Fate, by: str) -> None:
    commander = state.people[unit.commander]
    if unit.members == 1:
        wound_person(state, commander, levels, fate, by)
        return
    now = traits(state, unit)
    left = _levels_of_troops(unit, now)
    _tell_loss(unit.side, unit.name, min(levels, left), fate)
    dots, unit.wounds = divmod(unit.wounds + levels, now.track)
    if levels >= left:
        resize(state, unit, 1, fate, by)
        if levels > left:
            wound_person(state, commander, levels - left, fate, by)
    elif dots:
        fate.tell("The ranks of {} are thinned.", unit.name)
        members = thinned_to(state, unit, now.magnitude - dots)
        tell_of_size(state, unit, members, fate)
        resize(state, unit, members, fate, by)
        for _ in range(dots):
            rout_check(state, unit, ("a dot lost", state.numbers.rout_damage), fate, by, from_damage=True)


def wound_person(state: Battlefield, person: Person, levels: int, fate: Fate, by: str) -> None:
    lost = min(levels, person.health - person.wounds)
    _tell_loss(person.side, person.name, lost, fate)
    person.wounds += lost
    if person.wounds == person.health:
        fall(state, person, fate, by)


def fall(state: Battlefield, person: Person, fate: Fate, by: str | None = None) -> None:
    fate.tell("{} falls.", person.name)
    lose(state, person, "fallen", fate, by)
