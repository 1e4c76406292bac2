"""Join War, for the units that begin on the field and for reserves."""

from collections import Counter

from wartable.kit import Arrives, Dice, Fate, at_least
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.charms.offers import Attempt, roll, staking
from wartable.rulesets.exalted2e.rules.combat.engagement import meet
from wartable.rulesets.exalted2e.rules.dice import JOIN_WAR, TIE
from wartable.rulesets.exalted2e.rules.units.slots import leave_the_field, take_off_the_field
from wartable.rulesets.exalted2e.rules.units.traits import traits

# Join War: who first acts on which tick.


LATEST_START = 6
A_SUCCESS = 1000  # in `initiative`, so that the die which breaks a tie never outweighs one
A_GOOD_START = (("successes", 3),)  # which the tactics reckon to be worth a health level
TIE_DIE = Dice((100,))


def _roll(state: Battlefield, unit: Unit, fate: Fate) -> int:
    now, card = traits(state, unit), state.people[unit.commander].card
    skill = ("Awareness", card.awareness) if unit.alone else ("War", card.war)
    dice = at_least(1, [("Wits", card.wits), skill, ("Magnitude", -now.magnitude)])
    worth = staking(1, dice, A_GOOD_START)
    attempt = Attempt(
        "join war", unit, None, now.charms_for("join war"), card.wits + skill[1], worth, unit.name, "", dice
    )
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
        fate.tell("{} will first act on tick {}.", unit.name, unit.next_tick)
    for unit in units:
        meet(state, unit, fate)


# A reserve takes the field on its tick, or when the GM or an event brings it. An event can withdraw a unit too.


def why_not_commit(state: Battlefield, name: str) -> str | None:
    in_reserve = any(unit.name == name for unit in state.reserves())
    return None if in_reserve else "Only a unit in reserve can be committed."


def arrive(state: Battlefield, name: str, fate: Fate) -> None:
    unit = state.units[name] = state.away.pop(name)
    unit.status, unit.arrives = "fighting", 0
    state.edges = state.edges.taking_in(unit.x, unit.y)
    state.mark_time(fate)
    fate.tell("{} took the field.", unit.name)
    fate.signal(Arrives(unit.name))
    if state.begun:
        join_war(state, [unit], fate)


def withdraw(state: Battlefield, name: str, fate: Fate) -> None:
    unit = state.unit(name)
    if unit.status == "fighting":
        leave_the_field(state, unit, fate)
    else:
        unit.tell_secret(fate, "{} withdrew, and will not take the field.", name)
        take_off_the_field(state, unit, "left the field")
