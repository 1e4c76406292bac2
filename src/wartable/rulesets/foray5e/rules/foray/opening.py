"""Opening a foray, and joining or leaving it."""

from wartable.core.fate import Fate
from wartable.core.words import unused
from wartable.rulesets.foray5e.rules.foray.commanders import commander_block, commander_name
from wartable.rulesets.foray5e.rules.foray.ending import lose, step_out
from wartable.rulesets.foray5e.rules.foray.fighters import raiders
from wartable.rulesets.foray5e.rules.foray.initiative import join, put_in_order
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, minion_block
from wartable.rulesets.foray5e.rules.state import Battlefield, Count, Fighter, Foray, Hero, Unit


def _open(state: Battlefield, unit: Unit, fate: Fate) -> Foray:
    unit.forayed = True
    block, name = commander_block(unit.card), unused(commander_name(unit.card), [*state.heroes, MINIONS])
    commander = Fighter(name=name, side=unit.side, block=block, hp=block.hp, unit=unit.name)
    minion = minion_block(unit.card, unit.diminished)
    minions = Fighter(name=MINIONS, side=unit.side, block=minion, hp=unit.remaining, unit=unit.name)
    foray = Foray(
        unit=unit.name,
        side=1 - unit.side,
        commander=commander,
        minions=minions,
        initiative=[Count(20, None)],
        initiative_rolled=state.options.foray_way == "tracked",
    )
    fate.tell("The foray against {} opens.", unit.name)
    fate.tell_numbers(unit.side, "{} has {} hit points. Minions: {}.", name, block.hp, minions.hp)
    for hero in state.heroes.values():
        hero.effects_used.clear()
        hero.recharging.clear()
    join(state, foray, commander, fate)
    join(state, foray, minions, fate)
    return foray


def forget_the_turn(foray: Foray) -> None:
    foray.attacks_made.clear()
    foray.extras_made.clear()
    foray.bonus_action, foray.spells_cast = None, ()


def leave(state: Battlefield, foray: Foray, hero: Hero, fate: Fate) -> None:
    place = [count.who for count in foray.initiative].index(hero.name)
    del foray.initiative[place]
    if place < foray.due:
        foray.due -= 1
    elif place == foray.due:
        forget_the_turn(foray)
    fate.tell("{} leaves the foray.", hero.name)
    step_out(state, hero, fate)
    foray.zones = [zone for zone in foray.zones if zone.source != hero.name]


def follow_declarations(state: Battlefield, fate: Fate) -> None:
    """PCs leave the open foray, open a new one, or join it."""
    if foray := state.foray:
        for hero in raiders(state, foray):
            if hero.forays != foray.unit:
                leave(state, foray, hero, fate)
        if not any(hero.hp and hero.forays == foray.unit for hero in state.heroes.values()):
            lose(state, foray, fate)
    present = [count.who for count in state.foray.initiative] if state.foray else []
    for hero in state.heroes.values():
        if hero.forays and hero.hp and hero.name not in present:
            foray = state.foray = state.foray or _open(state, state.units[hero.forays], fate)
            join(state, foray, hero, fate)
            if foray.round:
                fate.tell("{} joins the foray.", hero.name)
    if state.foray:
        put_in_order(state, state.foray)
