"""Keeps a roll's sums while only the two cards and their leaders have a say in them, as a forecast repeats them."""

from collections.abc import Callable, Hashable
from functools import wraps

from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.rules.leadership import RAISES
from wartable.rulesets.foray5e.rules.rolls import UnitCheck
from wartable.rulesets.foray5e.rules.trait_rules import Clash

_MOST_KEPT = 20_000

WorkOut = Callable[[Battlefield, Clash], UnitCheck]
Leaders = dict[str, Hashable]  # by unit: who raises its stats, and how


def leaders_of(state: Battlefield) -> tuple[Leaders, Leaders]:
    """Those who count when their unit attacks, and those who count when it is attacked."""
    if state.lines.leaders is None:
        attacking: Leaders = {}
        defending: Leaders = {}
        for hero in state.heroes.values():
            if (lead := hero.leads) and lead.effect in RAISES:
                leaders = defending if RAISES[lead.effect] == "Toughness" else attacking
                leaders[lead.unit] = (leaders.get(lead.unit), lead.effect, hero.name, hero.level, hero.retainer)
        state.lines.leaders = attacking, defending
    return state.lines.leaders


def remembered(work_out: WorkOut) -> WorkOut:
    """For the Attack or the Power roll of a clash. The roll that it gives is shared, and must not be changed."""
    kept: dict[Hashable, UnitCheck] = {}

    @wraps(work_out)
    def roll_of(state: Battlefield, clash: Clash) -> UnitCheck:
        unit, target = clash.unit, clash.target
        ours, theirs = unit.card.rules, target.card.rules  # each card has a rulebook of its own
        if clash.custom or unit.modifiers or ours.changes_its_rolls:
            return work_out(state, clash)
        if target.modifiers or target.behind or target.sapped or theirs.changing_in_defense:
            return work_out(state, clash)
        key: Hashable = (ours, theirs, clash.charge)
        if state.heroes:
            attacking, defending = leaders_of(state)
            key = (key, attacking.get(unit.name), defending.get(target.name))
        if (roll := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            roll = kept[key] = work_out(state, clash)
        return roll

    return roll_of
