"""How a unit is lost to its side, and who is credited with it."""

from wartable.kit import Deed, Falls, Fate
from wartable.rulesets.warfare4e.model.state import Battlefield, Status, Unit
from wartable.rulesets.warfare4e.rules.squares import stop_besieging

# What a commander is credited with.


def record_deed(state: Battlefield, unit: Unit, deed: Deed) -> None:
    if unit.commander:
        state.commanders[unit.commander].deeds += (deed,)


def credit_damage(state: Battlefield, unit: Unit, target: Unit, lost: int) -> None:
    """For the hit points that an enemy has just lost to a unit."""
    unit.dealt += lost
    if unit.commander:
        state.commanders[unit.commander].dealt += lost
        if lost and not target.hp:
            record_deed(state, unit, Deed("brought down", target.name))


# Losses, and who is lost with a unit.


_HOW = {"dead": "wiped out", "captured": "taken prisoner", "wreck": "wrecked", "destroyed": "destroyed"}


def take_off_field(state: Battlefield, unit: Unit, status: Status, fate: Fate) -> None:
    """Its sieges and marks end with it."""
    unit.status, unit.inside, unit.effects, unit.temporary_hp = status, None, [], 0
    for name in unit.besieging:
        stop_besieging(state, unit, name, fate)
    for other in state.units.values():
        for effect in other.effects:
            if effect.what == "marked" and effect.by == unit.name:
                other.effects = [each for each in other.effects if each is not effect]
                fate.tell("The mark on {} ended.", other.name)


def fall(state: Battlefield, unit: Unit, status: Status, by: Unit | None, fate: Fate) -> None:
    """Its crew and its commander fall with it."""
    victor = by.name if by else None
    fate.signal(Falls(unit.name, _HOW[status], victor))
    if unit.crew:
        crew, unit.crew = state.units[unit.crew], None
        crew.status, crew.hp = "dead", 0
        fate.tell("{} went down too.", crew.name)
        fate.signal(Falls(crew.name, "lost with the siege equipment", victor))
    if unit.commander:
        fate.tell("That put the commander, {}, out of the battle.", unit.commander)
        fate.signal(Falls(unit.commander, "fell with their company", victor))
    take_off_field(state, unit, status, fate)


def change_hands(unit: Unit, captor: Unit, fate: Fate) -> None:
    unit.side, unit.force = captor.side, captor.force
    fate.signal(Falls(unit.name, "captured", captor.name))
