"""Duels between heroes: personal combat, a blow at a time, while the battle waits."""

from wartable.core.fate import Choice, Fate
from wartable.core.faults import named
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.rules.attacks import Assault
from wartable.rulesets.exalted2e.rules.characters import role_of
from wartable.rulesets.exalted2e.rules.damage import resolve
from wartable.rulesets.exalted2e.rules.duel_blows import (
    MOST_BLOWS,
    DuelOdds,
    at_range,
    blow_between,
    duel_odds,
    next_to_strike,
)
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.heroes import why_not_follow_up
from wartable.rulesets.exalted2e.rules.names import foe_named, member_named
from wartable.rulesets.exalted2e.rules.orders import Challenge
from wartable.rulesets.exalted2e.rules.own_attacks import bow_reach
from wartable.rulesets.exalted2e.rules.rout import rout_check
from wartable.rulesets.exalted2e.rules.state import Battlefield, Duel, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.succession import lose
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart


def why_not_reach_each_other(state: Battlefield, hero: Person, rival: Person) -> str | None:
    unit, theirs = state.units[hero.unit], state.units[rival.unit]
    if theirs.name not in unit.engaged:
        for one, own in ((hero, unit), (rival, theirs)):
            if distance(unit, theirs) > bow_reach(state, own, one):
                return f"Each duellist needs a weapon that reaches the other, and {one.name} has none."
    return None


def _challenge_in_words(state: Battlefield, hero: Person, rival: Person) -> str:
    odds, how = duel_odds(state, hero, rival), "at range" if at_range(state, hero, rival) else "hand to hand"
    return (
        f"{hero.name} challenges {rival.name}, {how}. For {rival.name}: {DuelOdds(odds.loses, odds.wins).roughly}. "
        f"A refusal costs {rival.unit} a rout check."
    )


def why_not_challenge(state: Battlefield, turn: Turn, unit: Unit, order: Challenge) -> str | None:
    hero = member_named(state, unit, order.character)
    rival, theirs = foe_named(state, unit, order.rival)
    if reason := why_not_act_apart(state, turn, unit, hero):
        return reason
    if hero.role != "hero" or role_of(theirs, rival) != "hero":
        return "Only a hero duels, and only a hero."
    if reason := why_not_follow_up(turn, theirs):
        return reason
    if rival.name in hero.challenged:
        return "Two heroes have one challenge between them."
    return why_not_reach_each_other(state, hero, rival)


def challenge(state: Battlefield, turn: Turn, unit: Unit, order: Challenge, fate: Fate) -> None:
    hero, rival = named("character", order.character, state.people), state.people[order.rival]
    turn.spent += (hero.name,)
    hero.challenged += (rival.name,)
    rival.challenged += (hero.name,)
    fate.tell("{} challenges {} to a duel.", hero.name, rival.name)
    prompt = "" if fate.is_forecast else _challenge_in_words(state, hero, rival)
    options = ("Accept the duel", "Refuse")
    if fate.choose(Choice("duel", rival.side, prompt, options, (rival.name, hero.name), character=rival.name)):
        fate.tell("{} refuses.", rival.name)
        rout_check(state, state.units[rival.unit], ("duel refused", state.numbers.rout_duel_refused), fate, hero.name)
    else:
        fate.tell("{} accepts.", rival.name)
        state.duel = Duel((hero.name, rival.name), at_range=at_range(state, hero, rival))


def duellists(state: Battlefield) -> tuple[Person, Person]:
    """The one whose blow is next, and the other."""
    assert state.duel
    first, second = (state.people[name] for name in state.duel.heroes)
    return (second, first) if next_to_strike(state, first, second, state.duel.blows) else (first, second)


def why_not_duel(state: Battlefield, character: str) -> str | None:
    if state.duel is None:
        return "There is no duel."
    hero, _ = duellists(state)
    return None if character == hero.name else f"The next blow is {hero.name}'s."


def next_blow(state: Battlefield) -> Assault:
    assert state.duel
    hero, rival = duellists(state)
    return blow_between(state, hero, rival, rival_has_struck=state.duel.blows[state.duel.heroes.index(rival.name)] > 0)


def strike(state: Battlefield, fate: Fate) -> None:
    duel, assault = state.duel, next_blow(state)
    hero, rival = duellists(state)
    assert duel
    duel.blows[duel.heroes.index(hero.name)] += 1
    fate.tell("{} shoots at {}." if duel.at_range else "{} strikes at {}.", hero.name, rival.name)
    resolve(state, assault, fate)
    if rival.out:
        hero.deeds = (*hero.deeds[:-1], Deed("felled", rival.name, "in a duel"))
    elif min(duel.blows) == MOST_BLOWS:
        fate.tell("Neither gives way, and the battle parts them.")
        state.duel = None


def give_in(state: Battlefield, fate: Fate) -> None:
    hero, rival = duellists(state)
    fate.tell("{} yields to {}, and is out of the battle.", hero.name, rival.name)
    rival.deeds += (Deed("made", hero.name, "yield in a duel"),)
    lose(state, hero, "yielded", fate, rival.name)
