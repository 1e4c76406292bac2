"""The health tracks of units and characters. `by` is whoever struck the blow."""

from wartable.kit import Fate
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.units.rout import rout_check
from wartable.rulesets.exalted2e.rules.units.slots import resize, tell_of_size, thinned_to
from wartable.rulesets.exalted2e.rules.units.succession import lose
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits


def _levels_of_troops(unit: Unit, now: Traits) -> int:
    return now.magnitude * now.track - unit.wounds


def levels_left(state: Battlefield, unit: Unit) -> int:
    """Health levels until the troops are gone or, for a character alone, until they fall."""
    if unit.alone:
        return state.people[unit.commander].health - state.people[unit.commander].wounds
    return _levels_of_troops(unit, traits(state, unit))


def _tell_loss(side: int, name: str, levels: int, fate: Fate) -> None:
    fate.tell_numbers(side, "{} lost a health level." if levels == 1 else "{} lost {} health levels.", name, levels)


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
        fate.tell("The ranks of {} were thinned.", unit.name)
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
    fate.tell("{} fell.", person.name)
    lose(state, person, "fallen", fate, by)
