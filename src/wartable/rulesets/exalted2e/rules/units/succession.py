"""A character is lost. A hero takes over from a lost commander, or else the unit disbands."""

from wartable.kit import Choice, Deed, Falls, Fate
from wartable.rulesets.exalted2e.model.state import Battlefield, Out, Person, Unit
from wartable.rulesets.exalted2e.rules.units.slots import (
    disband,
    resize,
    take_off_the_field,
    tell_of_drill,
    tell_of_size,
)
from wartable.rulesets.exalted2e.rules.units.traits import traits


def put_in_command(unit: Unit, hero: Person) -> None:
    unit.let_go(hero)
    unit.commander, hero.raised, hero.champion = hero.name, 0, True
    hero.deeds += (Deed("took command of", unit.name),)


def take_command(unit: Unit, hero: Person, fate: Fate) -> None:
    put_in_command(unit, hero)
    fate.tell("{} took command of {}.", hero.name, unit.name)


def lose(state: Battlefield, person: Person, how: Out, fate: Fate, by: str | None = None) -> None:
    """A character on the field is out of the battle. Only a hero can succeed a commander."""
    unit = state.units[person.unit]
    person.out = how
    if how != "removed" and not person.ordinary:
        fate.signal(Falls(person.name, "yielded" if how == "yielded" else "fell", by))
    if state.duel and person.name in state.duel.heroes:
        state.duel = None
    if unit.members == 1:
        if unit.name != person.name:
            fate.tell("That put {} out of the battle.", unit.name)
        take_off_the_field(state, unit, "removed" if how == "removed" else "destroyed")
        if how != "removed" and unit.name != person.name:
            fate.signal(Falls(unit.name, "destroyed", by))
        return
    if person.name in unit.specials:
        drill = traits(state, unit).drill
        unit.let_go(person)
        tell_of_drill(state, unit, drill, fate)
    elif person.name == unit.commander:
        heroes = state.specials(unit, "hero")
        if not heroes:
            fate.tell("No hero was there to take command.")
            disband(state, unit, fate, by)
            return
        names = tuple(hero.name for hero in heroes)
        chosen = fate.choose(
            Choice("successor", unit.side, f"Who takes command of {unit.name}?", names, unit=unit.name)
        )
        take_command(unit, heroes[chosen], fate)
    tell_of_size(state, unit, unit.members - 1, fate)
    resize(state, unit, unit.members - 1, fate, by)
