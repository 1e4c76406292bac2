"""A foray won or lost, and what that does to the unit."""

from wartable.kit import Deed, Falls, Fate, named
from wartable.rulesets.foray5e.model.foray_orders import EndForay
from wartable.rulesets.foray5e.model.state import DEATH_SAVES, Battlefield, Foray, Hero, Unit
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, tell_the_toll
from wartable.rulesets.foray5e.rules.commanders import LEVIES_HOLD, commander_title, left_leaderless
from wartable.rulesets.foray5e.rules.foray.durations import on_leaving
from wartable.rulesets.foray5e.rules.foray.fighters import anyone_stands, raiders
from wartable.rulesets.foray5e.rules.foray.hit_points import drop, fail_death_saves, forget_death_saves, stabilize
from wartable.rulesets.foray5e.rules.foray.lone_monsters import keep_wounds_in_step
from wartable.rulesets.foray5e.rules.foray.minions import follow_the_unit, regroup
from wartable.rulesets.foray5e.rules.foray.victory_rush import begin_rush
from wartable.rulesets.foray5e.rules.victory import defeat


def step_out(state: Battlefield, hero: Hero, fate: Fate) -> None:
    """One who is dying is carried clear."""
    on_leaving(state, hero, fate)
    if hero.dying and state.options.death_saves and not hero.keeps_own_hp:
        stabilize(hero, fate)


def _close(state: Battlefield, foray: Foray, fate: Fate) -> None:
    heroes = raiders(state, foray)
    state.foray = None
    for hero in heroes:
        step_out(state, hero, fate)
    state.units[foray.unit].commander_wounds = foray.commander.block.hp - foray.commander.hp
    for hero in state.heroes.values():
        if hero.forays == foray.unit:
            hero.forays = None


def lose(state: Battlefield, foray: Foray, fate: Fate) -> None:
    fate.tell("The foray against {} was lost.", foray.unit)
    for hero in raiders(state, foray):
        hero.deeds.append(Deed("lost a foray against", foray.unit))
    _close(state, foray, fate)


def _withdraw(state: Battlefield, foray: Foray, fate: Fate) -> None:
    fate.tell("The party withdrew from the foray against {}.", foray.unit)
    for hero in raiders(state, foray):
        hero.deeds.append(Deed("withdrew from a foray against", foray.unit))
    _close(state, foray, fate)


def _win(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit, winners = state.units[foray.unit], raiders(state, foray)
    _close(state, foray, fate)
    for hero in winners:
        hero.deeds.append(Deed("won a foray against", unit.name))
    unit.commander_slain = True
    if unit.card.is_lone:
        unit.remaining = 0
        fate.tell("The foray was won.")
        destroy(state, unit, how_destroyed(unit), foray.slayer, fate)
    else:
        _leave_leaderless(state, foray, unit, fate)
    if state.options.victory_rush and not defeat(state):
        begin_rush(state, winners, fate)


def _leave_leaderless(state: Battlefield, foray: Foray, unit: Unit, fate: Fate) -> None:
    fate.signal(Falls(unit.commander or commander_title(unit), "slain", foray.slayer))
    before, was_diminished = unit.remaining, unit.diminished
    unit.remaining = left_leaderless(state, unit)
    fate.tell("The foray was won, and the minions scattered.")
    if not unit.remaining:
        unit.disbanded = True
        destroy(state, unit, "disbanded", foray.slayer, fate)
    elif unit.remaining < before:
        newly = unit.diminished and not was_diminished
        fate.tell("That left {} Diminished." if newly else "{} reeled, but fought on.", unit.name)
        fate.tell_numbers(unit.side, "The die dropped to {} of {}.", unit.remaining, unit.card.size)
        tell_the_toll(unit, fate)
        if was_diminished:
            fate.tell(LEVIES_HOLD)
    else:
        fate.tell("{} fought on without a commander.", unit.name)


def why_not_end(state: Battlefield, order: EndForay) -> str | None:
    if state.foray is None:
        return "No foray is open."
    party = {hero.name: hero for hero in raiders(state, state.foray)}
    for name in order.dead or ():
        named("PC in this foray", name, party)
    for name, hp in (order.hit_points or {}).items():
        if hp > (hero := named("PC in this foray", name, party)).block.hp:
            return f"{hero.name} has at most {hero.block.hp} hit points. To change that, press Edit."
    return None


def _note_wounds(state: Battlefield, order: EndForay, fate: Fate) -> None:
    """As the table's own mat has them."""
    dead = [state.hero(name) for name in order.dead or ()]
    left = {state.hero(name).name: hp for name, hp in (order.hit_points or {}).items()}
    for name, hp in (left | {hero.name: 0 for hero in dead}).items():
        hero = state.heroes[name]
        if hero.hp and not hp:
            drop(state, None, hero, fate)
        elif hp != hero.hp:
            hero.hp = hp
            forget_death_saves(hero)
            fate.tell_numbers(hero.side, "{} had {} of {} hit points left.", name, hp, hero.block.hp)
        if hero in dead and not hero.dead:
            fail_death_saves(hero, DEATH_SAVES, fate)


def end(state: Battlefield, order: EndForay, fate: Fate) -> None:
    """The GM says how it went."""
    foray = state.foray
    assert foray is not None
    _note_wounds(state, order, fate)
    if order.result == "won":
        foray.commander.hp = 0
        fate.tell("{} fell.", foray.commander.name)
    {"won": _win, "lost": lose, "withdrew": _withdraw}[order.result](state, foray, fate)


def review_the_fight(state: Battlefield, foray: Foray, fate: Fate) -> None:
    """After anything that a fighter does: ends the foray if it is decided."""
    if foray.alone and foray.commander.hp:
        keep_wounds_in_step(foray, state.units[foray.unit], fate)
    if not foray.commander.hp:
        _win(state, foray, fate)
    elif not anyone_stands(state, foray):
        lose(state, foray, fate)
    elif foray.marked:
        regroup(foray)


def review(state: Battlefield, fate: Fate) -> None:
    """After anything that may have changed the unit too."""
    if (foray := state.foray) is None:
        return
    unit = state.units[foray.unit]
    if not unit.on_field:
        fate.tell("With {} gone, the foray ended.", unit.name)
        _close(state, foray, fate)
        return
    review_the_fight(state, foray, fate)
    if state.foray:
        follow_the_unit(state, foray, unit, fate)
