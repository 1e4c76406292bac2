"""A foray from its opening to its end: initiative, reinforcements, and what it does to the unit."""

from wartable.core.dice import Dice, Total
from wartable.core.fate import Fate
from wartable.core.standing import Deed
from wartable.core.words import unused
from wartable.rulesets.foray5e.rules.field import take_off
from wartable.rulesets.foray5e.rules.stat_blocks import MINIONS, commander_block, commander_name, minion_block
from wartable.rulesets.foray5e.rules.state import Battlefield, Count, Fighter, Foray, Hero, Unit
from wartable.rulesets.foray5e.rules.victory_rush import begin_rush

INITIATIVE = Total("Initiative")
REINFORCEMENTS = Total("Reinforcements")
D20 = Dice((20,))


def raiders(state: Battlefield, foray: Foray) -> list[Hero]:
    """The PCs who are in the foray, standing or not."""
    return [state.heroes[count.who] for count in foray.initiative if count.who in state.heroes]


def fighters(state: Battlefield, foray: Foray) -> dict[str, Fighter]:
    return {fighter.name: fighter for fighter in (foray.commander, foray.minions, *raiders(state, foray))}


def acting(state: Battlefield, foray: Foray) -> Fighter | None:
    """Whose turn it is: nobody's at the call for reinforcements."""
    who = foray.initiative[foray.due].who
    if who is None:
        return None
    return state.heroes.get(who) or (foray.minions if who == MINIONS else foray.commander)


def commander_title(unit: Unit) -> str:
    """For use outside the foray, where "Commander" could be any unit's."""
    name = unit.card.commander and unit.card.commander.name
    return f"{name} of {unit.name}" if name else f"the commander of {unit.name}"


def minion_cap(state: Battlefield, unit: Unit) -> int:
    return unit.remaining if state.options.minion_cap == "remaining" else unit.card.size


def _join(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    count = fate.total(INITIATIVE, fighter, D20, (("initiative", fighter.block.initiative),))
    foray.initiative.append(Count(count, fighter.name))
    # On a tie the PCs go first, and the reinforcements last.
    foray.initiative.sort(key=lambda place: (-place.count, place.who is None, place.who not in state.heroes))


def _open(state: Battlefield, unit: Unit, fate: Fate) -> Foray:
    unit.forayed = True
    block, name = commander_block(unit.card), unused(commander_name(unit.card), [*state.heroes, MINIONS])
    commander = Fighter(name=name, side=unit.side, block=block, hp=block.hp)
    minions = Fighter(name=MINIONS, side=unit.side, block=minion_block(unit.card, unit.diminished), hp=unit.remaining)
    foray = Foray(
        unit=unit.name, side=1 - unit.side, commander=commander, minions=minions, initiative=[Count(20, None)]
    )
    fate.tell("The foray against {} opens.", unit.name)
    fate.tell_numbers(unit.side, "{} has {} hit points. Minions: {}.", name, block.hp, minions.hp)
    for hero in state.heroes.values():
        hero.effects_used.clear()
    _join(state, foray, commander, fate)
    _join(state, foray, minions, fate)
    return foray


def leave(foray: Foray, hero: Hero, fate: Fate) -> None:
    place = [count.who for count in foray.initiative].index(hero.name)
    del foray.initiative[place]
    if place < foray.due:
        foray.due -= 1
    elif place == foray.due:
        foray.attacks_made.clear()
    fate.tell("{} leaves the foray.", hero.name)


def follow_declarations(state: Battlefield, fate: Fate) -> None:
    """PCs leave the open foray, open a new one, or join it."""
    if foray := state.foray:
        for hero in raiders(state, foray):
            if hero.forays != foray.unit:
                leave(foray, hero, fate)
        if not any(hero.hp and hero.forays == foray.unit for hero in state.heroes.values()):
            lose(state, foray, fate)
    for hero in state.heroes.values():
        if hero.forays and hero.hp:
            foray = state.foray = state.foray or _open(state, state.units[hero.forays], fate)
            if all(count.who != hero.name for count in foray.initiative):
                _join(state, foray, hero, fate)
                if foray.round:
                    fate.tell("{} joins the foray.", hero.name)


def summon(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit = state.units[foray.unit]
    called = fate.total(REINFORCEMENTS, foray.commander, Dice((unit.card.size,)))
    foray.minions.hp = min(foray.minions.hp + called, minion_cap(state, unit))
    fate.tell("{} calls up more minions.", foray.commander.name)
    fate.tell_numbers(unit.side, "That makes {}.", foray.minions.hp)


def _close(state: Battlefield, foray: Foray) -> None:
    state.foray = None
    for hero in state.heroes.values():
        if hero.forays == foray.unit:
            hero.forays = None


def lose(state: Battlefield, foray: Foray, fate: Fate) -> None:
    fate.tell("The foray against {} is lost.", foray.unit)
    for hero in raiders(state, foray):
        hero.deeds.append(Deed("lost a foray against", foray.unit))
    _close(state, foray)


def left_leaderless(state: Battlefield, unit: Unit) -> int:
    """What a unit's die will show once its commander is dead."""
    half = unit.card.size // 2
    disbands = unit.diminished and (unit.remaining <= half or state.options.levies_disband_at_once)
    return 0 if disbands else min(unit.remaining, half)


def _win(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit, winners = state.units[foray.unit], raiders(state, foray)
    _close(state, foray)
    for hero in winners:
        hero.deeds.append(Deed("won a foray against", unit.name))
    unit.commander_slain = True
    before, was_diminished = unit.remaining, unit.diminished
    unit.remaining = left_leaderless(state, unit)
    fate.tell("The foray is won, and the minions scatter.")
    if not unit.remaining:
        unit.disbanded = True
        fate.tell("{} disbands.", unit.name)
        take_off(state, unit)
    elif unit.remaining < before:
        newly = unit.diminished and not was_diminished
        fate.tell("{} is Diminished." if newly else "{} reels, but fights on.", unit.name)
        fate.tell_numbers(unit.side, "It drops to {} of {}.", unit.remaining, unit.card.size)
    else:
        fate.tell("{} fights on without its commander.", unit.name)
    if not fate.decided() and state.options.victory_rush:
        begin_rush(state, winners, fate)


def review(state: Battlefield, foray: Foray, fate: Fate) -> None:
    """Ends the foray if it is decided, and otherwise keeps the minions in step with their unit."""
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
        foray.minions.hp = min(foray.minions.hp, minion_cap(state, unit))
