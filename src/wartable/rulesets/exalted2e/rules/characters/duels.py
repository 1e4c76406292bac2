"""Duels between heroes."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from wartable.kit import MOST_DICE, Choice, Deed, Fate, added, named, of_pool, percent
from wartable.rulesets.exalted2e.model.orders import Challenge
from wartable.rulesets.exalted2e.model.state import Battlefield, Duel, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.character_stats import NO_CAP, AttackTerms, own_dv, own_strike, role_of
from wartable.rulesets.exalted2e.rules.characters.heroes import why_not_follow_up
from wartable.rulesets.exalted2e.rules.characters.own_attacks import bow_reach
from wartable.rulesets.exalted2e.rules.combat.attacks import (
    Assault,
    Working,
    as_it_stands,
    damage_dice,
    on_person,
    range_penalty,
    resolve,
)
from wartable.rulesets.exalted2e.rules.dice import LEVELS, SUCCESSES
from wartable.rulesets.exalted2e.rules.field import distance, foe_named, member_named
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart
from wartable.rulesets.exalted2e.rules.units.rout import rout_check
from wartable.rulesets.exalted2e.rules.units.succession import lose

# The blows of a duel: with what, in what order, and how it is likely to end.


MOST_BLOWS = 10
AN_EDGE = 0.2  # by which winning must be likelier than losing, to be said so in words


def at_range(state: Battlefield, hero: Person, rival: Person) -> bool:
    """A duel goes on with the weapons that it began with."""
    return state.duel.at_range if state.duel else rival.unit not in state.units[hero.unit].engaged


def weapon_of(state: Battlefield, hero: Person, rival: Person) -> AttackTerms:
    return own_strike(hero.card, NO_CAP, hero.card.bow if at_range(state, hero, rival) else None)


def next_to_strike(state: Battlefield, challenger: Person, rival: Person, blows: list[int]) -> int:
    """0 for the challenger. Each strikes every Speed ticks, the challenger first in a tie."""
    given, returned = blows
    speed, rivals_speed = weapon_of(state, challenger, rival).speed, weapon_of(state, rival, challenger).speed
    sooner = (given + 1) * speed <= (returned + 1) * rivals_speed
    return 0 if returned == MOST_BLOWS or (sooner and given < MOST_BLOWS) else 1


def blow_between(state: Battlefield, hero: Person, rival: Person, *, rival_has_struck: bool) -> Assault:
    unit, target, weapon = state.units[hero.unit], state.units[rival.unit], weapon_of(state, hero, rival)
    bonus = (range_penalty(state, weapon, unit, target),) if weapon.range else ()
    dv = [*own_dv(rival.card, NO_CAP), ("Attack", -rival_has_struck)]
    return Assault(unit, hero, target, rival, on_person(hero, rival, weapon, bonus, dv))


class DuelOdds(NamedTuple):
    wins: float
    loses: float

    def __str__(self) -> str:
        return f"{percent(self.wins)} to win, {percent(self.loses)} to fall"

    @property
    def roughly(self) -> str:
        """For those who do not know the enemy's numbers."""
        if abs(self.wins - self.loses) < AN_EDGE:
            return "an even match"
        return "likelier to win" if self.wins > self.loses else "likelier to fall"


def _levels_dealt(blow: Working) -> dict[int, float]:
    dealt: dict[int, float] = defaultdict(float)
    for successes, chance in of_pool(SUCCESSES, min(added(blow.dice), MOST_DICE)):
        margin = successes + added(blow.bonus) - blow.total_dv
        for levels, share in of_pool(LEVELS, added(damage_dice(blow, margin)) if margin > 0 else 0):
            dealt[levels] += chance * share
    return dealt


def duel_odds(state: Battlefield, challenger: Person, rival: Person) -> DuelOdds:
    """The challenger's, if it is fought to the end with no stunt and no more Charms."""
    heroes = challenger, rival

    @cache
    def levels_dealt(striker: int, wounds: int, answered: bool) -> dict[int, float]:
        hero = replace(heroes[striker], wounds=wounds, stunt=0)
        blow = blow_between(state, hero, heroes[1 - striker], rival_has_struck=answered)
        return _levels_dealt(as_it_stands(state, blow))

    blows, wins = [0, 0], [0.0, 0.0]
    fighting = {(challenger.wounds, rival.wounds): 1.0}  # the chance of each pair of wounds
    for _ in range(2 * MOST_BLOWS):
        striker = next_to_strike(state, challenger, rival, blows)
        struck, before, fighting = 1 - striker, fighting, defaultdict(float)
        for wounds, chance in before.items():
            for levels, share in levels_dealt(striker, wounds[striker], blows[struck] > 0).items():
                hurt = wounds[struck] + levels
                if hurt >= heroes[struck].health:
                    wins[striker] += chance * share
                else:
                    fighting[(wounds[0], hurt) if struck else (hurt, wounds[1])] += chance * share
        blows[striker] += 1
    return DuelOdds(*wins)


# The challenge, and then a blow at a time, while the battle waits.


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
    fate.tell("{} challenged {} to a duel.", hero.name, rival.name)
    prompt = fate.prompt(lambda: _challenge_in_words(state, hero, rival))
    options = ("Accept the duel", "Refuse")
    if fate.choose(Choice("duel", rival.side, prompt, options, (rival.name, hero.name), character=rival.name)):
        fate.tell("{} refused.", rival.name)
        rout_check(state, state.units[rival.unit], ("duel refused", state.numbers.rout_duel_refused), fate, hero.name)
    else:
        fate.tell("{} accepted.", rival.name)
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
    fate.tell("{} shot at {}." if duel.at_range else "{} struck at {}.", hero.name, rival.name)
    resolve(state, assault, fate)
    if rival.out:
        hero.deeds = (*hero.deeds[:-1], Deed("felled", rival.name, "in a duel"))
    elif min(duel.blows) == MOST_BLOWS:
        fate.tell("Neither gave way, and the battle parted them.")
        state.duel = None


def give_in(state: Battlefield, fate: Fate) -> None:
    hero, rival = duellists(state)
    fate.tell("{} yielded to {}, and left the battle.", hero.name, rival.name)
    rival.deeds += (Deed("made", hero.name, "yield in a duel"),)
    lose(state, hero, "yielded", fate, rival.name)
