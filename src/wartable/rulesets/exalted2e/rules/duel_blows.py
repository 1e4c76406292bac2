"""The blows of a duel: with what, in what order, and how it is likely to end."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from wartable.core.chances import of_pool
from wartable.core.dice import MOST_DICE, added
from wartable.core.words import percent
from wartable.rulesets.exalted2e.rules.attacks import Assault, Working, on_person, range_penalty
from wartable.rulesets.exalted2e.rules.characters import NO_CAP, Strike, own_dv, own_strike
from wartable.rulesets.exalted2e.rules.damage import as_it_stands, damage_dice
from wartable.rulesets.exalted2e.rules.dice import LEVELS, SUCCESSES
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person

MOST_BLOWS = 10
AN_EDGE = 0.2  # by which winning must be likelier than losing, to be said so in words


def at_range(state: Battlefield, hero: Person, rival: Person) -> bool:
    """A duel goes on with the weapons that it began with."""
    return state.duel.at_range if state.duel else rival.unit not in state.units[hero.unit].engaged


def weapon_of(state: Battlefield, hero: Person, rival: Person) -> Strike:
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
