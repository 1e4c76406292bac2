"""A foray won or lost, and what that does to the unit."""

from wartable.core.fate import Fate
from wartable.core.signals import Falls
from wartable.core.standing import Deed
from wartable.rulesets.foray5e.rules.casualties import destroy
from wartable.rulesets.foray5e.rules.foray.commanders import LEVIES_HOLD, commander_title, left_leaderless
from wartable.rulesets.foray5e.rules.foray.fighters import raiders
from wartable.rulesets.foray5e.rules.foray.minions import minion_block, minion_cap
from wartable.rulesets.foray5e.rules.foray.victory_rush import begin_rush
from wartable.rulesets.foray5e.rules.state import Battlefield, Foray
from wartable.rulesets.foray5e.rules.victory import defeat


def _close(state: Battlefield, foray: Foray) -> None:
    state.foray = None
    state.units[foray.unit].commander_wounds = foray.commander.block.hp - foray.commander.hp
    for hero in state.heroes.values():
        if hero.forays == foray.unit:
            hero.forays = None


def lose(state: Battlefield, foray: Foray, fate: Fate) -> None:
    fate.tell("The foray against {} is lost.", foray.unit)
    for hero in raiders(state, foray):
        hero.deeds.append(Deed("lost a foray against", foray.unit))
    _close(state, foray)


def _win(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit, winners = state.units[foray.unit], raiders(state, foray)
    _close(state, foray)
    for hero in winners:
        hero.deeds.append(Deed("won a foray against", unit.name))
    unit.commander_slain = True
    fate.signal(Falls(unit.commander or commander_title(unit), "is slain", foray.slayer))
    before, was_diminished = unit.remaining, unit.diminished
    unit.remaining = left_leaderless(state, unit)
    fate.tell("The foray is won, and the minions scatter.")
    if not unit.remaining:
        unit.disbanded = True
        destroy(state, unit, "disbands", foray.slayer, fate)
    elif unit.remaining < before:
        newly = unit.diminished and not was_diminished
        fate.tell("{} is Diminished." if newly else "{} reels, but fights on.", unit.name)
        fate.tell_numbers(unit.side, "It drops to {} of {}.", unit.remaining, unit.card.size)
        if was_diminished:
            fate.tell(LEVIES_HOLD)
    else:
        fate.tell("{} fights on without its commander.", unit.name)
    if state.options.victory_rush and not defeat(state):
        begin_rush(state, winners, fate)


def review(state: Battlefield, fate: Fate) -> None:
    """After any change: ends the foray if it is decided, and otherwise keeps the minions in step with their unit."""
    if (foray := state.foray) is None:
        return
    unit = state.units[foray.unit]
    if not unit.on_field:
        fate.tell("With {} gone, the foray ends.", unit.name)
        _close(state, foray)
    elif not foray.commander.hp:
        _win(state, foray, fate)
    elif not any(hero.hp for hero in raiders(state, foray)):
        lose(state, foray, fate)
    else:
        foray.minions.block = minion_block(unit.card, unit.diminished)
        if foray.minions.hp > (most := minion_cap(state, unit)):
            fate.tell_numbers(unit.side, "The minions drop from {} to {}, with their unit.", foray.minions.hp, most)
            foray.minions.hp = most
