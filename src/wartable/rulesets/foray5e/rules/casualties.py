"""Casualties, Diminished units, the rally, and the loss of a unit."""

from wartable.kit import Check, Falls, Fate, listed, toll_in_words
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.charge import release
from wartable.rulesets.foray5e.rules.fortifications import shelter
from wartable.rulesets.foray5e.rules.morale import passes_morale

HOLD = Check("Morale", outcomes=("wavers", "holds"))
RALLY = Check("Morale to rally", outcomes=("breaks", "rallies"))
_ENDS = {
    "destroyed": "That destroyed {}.",
    "slain": "That killed {}.",
    "fell": "{} fell.",
    "disbanded": "{} disbanded.",
}


def suffer(state: Battlefield, clash: Clash, casualties: int, fate: Fate, *, shaken: bool = False) -> int:
    """Gives the target's casualties, before any rally. `shaken` is a Power success against a Diminished unit."""
    unit = clash.target
    before, was_diminished = unit.remaining, unit.diminished
    unit.remaining = max(0, before - casualties)
    while shaken and unit.remaining and not passes_morale(state, unit, HOLD, state.options.morale_dc, clash, fate):
        fate.tell("{} faltered." if unit.card.troops == 1 else "Some of {} lost heart and ran.", unit.name)
        unit.remaining -= 1
        shaken = state.options.morale_chain
    lost = before - unit.remaining
    fate.tell_numbers(unit.side, "{} lost {}, down to {} of {}.", unit.name, lost, unit.remaining, unit.card.size)
    if not unit.remaining:
        _rally(state, unit, clash, fate)
    elif not was_diminished and unit.diminished:
        fate.tell("That left {} Diminished.", unit.name)
        tell_the_toll(unit, fate)
    return lost


def tell_the_toll(unit: Unit, fate: Fate) -> None:
    if unit.card.troops and (toll := toll_in_words(unit.card.troops, unit.remaining, unit.card.size)):
        fate.tell_numbers(unit.side, "{}", toll)


def _rally(state: Battlefield, unit: Unit, clash: Clash, fate: Fate) -> None:
    if not unit.rallied and unit.card.type != "Fortification":
        unit.rallied = True
        if passes_morale(state, unit, RALLY, state.options.rally_dc, clash, fate):
            unit.remaining = 1
            fate.tell("{} rallied at the last moment, and stayed at 1.", unit.name)


def _free_heroes(state: Battlefield, unit: Unit, fate: Fate) -> None:
    for hero in state.heroes.values():
        if hero.leads and unit.name in (hero.leads.unit, hero.leads.target):
            why = "" if hero.leads.unit == unit.name else "With nobody to yell at, "
            fate.tell("{}{} stopped leading {}.", why, hero.name, hero.leads.unit)
            state.post(hero, None)
            hero.declared = False
        if hero.forays == unit.name:
            if not (state.foray and state.foray.unit == unit.name):
                fate.tell("The foray that {} declared was called off.", hero.name)
            hero.forays, hero.declared = None, False


def _lose_walls(state: Battlefield, walls: Unit, fate: Fate) -> None:
    if exposed := [unit.name for unit in state.army(walls.side) if unit.behind == walls.name]:
        fate.tell("That left {} in the open.", listed(exposed))
    _, bonus = shelter(state, walls.side) or ("", 0)
    if bonus < walls.card.morale:
        fate.tell_numbers(walls.side, "The side's Morale bonus dropped from {} to {}.", walls.card.morale, bonus)


def take_off(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """What follows when a unit leaves the field, for whatever reason."""
    if not unit.on_field:
        return
    state.place(unit, False)
    if unit.engaged:
        fate.tell("The engagement with {} ended.", listed(unit.engaged))
        release(state, unit)
    if unit.card.type == "Fortification":
        _lose_walls(state, unit, fate)
    _free_heroes(state, unit, fate)


def destroy(state: Battlefield, unit: Unit, how: str, by: str | None, fate: Fate) -> None:
    """For a unit whose die shows 0. A commander who has a name is lost with it."""
    fate.tell(_ENDS[how], unit.name)
    tell_the_toll(unit, fate)
    take_off(state, unit, fate)
    fate.signal(Falls(unit.name, how, by))
    if unit.commander and not unit.commander_slain:
        fate.tell("{} fell with {}.", unit.commander, unit.name)
        fate.signal(Falls(unit.commander, "fell", by))


def how_destroyed(unit: Unit) -> str:
    if unit.card.is_lone:
        return "slain"
    return "fell" if unit.card.type == "Fortification" else "destroyed"
