"""Join War: who first acts on which tick."""

from collections import Counter

from wartable.core.dice import Dice, at_least
from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.dice import JOIN_WAR, TIE
from wartable.rulesets.exalted2e.rules.engagement import meet_all
from wartable.rulesets.exalted2e.rules.offers import Attempt
from wartable.rulesets.exalted2e.rules.rolling import is_plain, roll, staking
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

LATEST_START = 6
A_SUCCESS = 1000  # in `initiative`, so that the die which breaks a tie never outweighs one
A_GOOD_START = (("successes", 3),)  # which the tactics reckon to be worth a health level
TIE_DIE = Dice((100,))


def _roll(state: Battlefield, unit: Unit, fate: Fate) -> int:
    card = state.people[unit.commander].card
    skill = ("Awareness", card.awareness) if unit.alone else ("War", card.war)
    dice = at_least(1, [("Wits", card.wits), skill, ("Magnitude", -traits(state, unit).magnitude)])
    if is_plain(state, unit, None, "join war", fate):
        return fate.pool(JOIN_WAR, unit, dice)
    worth = staking(1, dice, A_GOOD_START)
    attempt = Attempt("join war", unit, None, card.wits + skill[1], worth, unit.name, "", dice)
    return roll(state, attempt, JOIN_WAR, fate)


def join_war(state: Battlefield, units: list[Unit], fate: Fate) -> None:
    results = []
    for unit in units:
        results.append(_roll(state, unit, fate))
        unit.initiative = results[-1] * A_SUCCESS
    state.best_join = max([state.best_join, *results])
    tied_at = Counter(unit.initiative // A_SUCCESS for unit in state.units.values())
    for unit, result in zip(units, results, strict=True):
        if tied_at[result] > 1:
            unit.initiative += min(fate.total(TIE, unit, TIE_DIE), A_SUCCESS - 1)
        unit.next_tick = state.clock + min(LATEST_START, state.best_join - result)
        fate.tell("{} first acts on tick {}.", unit.name, unit.next_tick)
    meet_all(state, units, fate)
