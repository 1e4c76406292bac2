"""Health tracks, the loss of a character, and succession."""

from wartable.core.fate import Choice, Fate
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.rules.magnitude import middle
from wartable.rulesets.exalted2e.rules.ranks import disband, resize, retire
from wartable.rulesets.exalted2e.rules.rout import rout_check
from wartable.rulesets.exalted2e.rules.state import Battlefield, Out, Person, Unit
from wartable.rulesets.exalted2e.rules.traits import levels_left, traits


def _tell_loss(side: int, name: str, levels: int, fate: Fate) -> None:
    fate.tell_numbers(side, "{} loses a health level." if levels == 1 else "{} loses {} health levels.", name, levels)


def wound_unit(state: Battlefield, unit: Unit, levels: int, fate: Fate) -> None:
    commander = state.people[unit.commander]
    if unit.members == 1:
        wound_person(state, commander, levels, fate)
        return
    now, left = traits(state, unit), levels_left(state, unit)
    _tell_loss(unit.side, unit.name, min(levels, left), fate)
    dots, unit.wounds = divmod(unit.wounds + levels, now.track)
    if levels >= left:
        resize(state, unit, 1, fate)
        if levels > left:
            wound_person(state, commander, levels - left, fate)
    elif dots:
        fate.tell("The ranks of {} are thinned.", unit.name)
        fate.tell_numbers(unit.side, "It is down to Magnitude {}.", now.magnitude - dots)
        resize(state, unit, middle(now.magnitude - dots, state.numbers), fate)
        for _ in range(dots):
            rout_check(state, unit, ("a dot lost", state.numbers.rout_damage), fate, from_damage=True)


def wound_person(state: Battlefield, person: Person, levels: int, fate: Fate) -> None:
    _tell_loss(person.side, person.name, levels, fate)
    person.wounds = min(person.health, person.wounds + levels)
    if person.wounds == person.health:
        fate.tell("{} falls.", person.name)
        lose(state, person, "fallen", fate)


def take_command(unit: Unit, hero: Person, fate: Fate) -> None:
    unit.specials.remove(hero.name)
    unit.commander, hero.raised, hero.champion = hero.name, 0, True
    hero.deeds += (Deed("took command of", unit.name),)
    fate.tell("{} takes command of {}.", hero.name, unit.name)


def lose(state: Battlefield, person: Person, how: Out, fate: Fate) -> None:
    """A character on the field is out of the battle. Only a hero can succeed a commander."""
    unit = state.units[person.unit]
    person.out = how
    if state.duel and person.name in state.duel.heroes:
        state.duel = None
    if unit.members == 1:
        retire(state, unit, "destroyed")
        return
    if person.name in unit.specials:
        unit.specials.remove(person.name)
    elif person.name == unit.commander:
        heroes = state.specials(unit, "hero")
        if not heroes:
            fate.tell("No hero is there to take command.")
            disband(state, unit, fate)
            return
        names = tuple(hero.name for hero in heroes)
        chosen = fate.choose(Choice("successor", unit.side, f"Who takes command of {unit.name}?", names))
        take_command(unit, heroes[chosen], fate)
    resize(state, unit, unit.members - 1, fate)
