"""What a forecast would otherwise work out again at every order."""

from collections.abc import Callable, Hashable
from typing import TypeVar, TypeVarTuple

from wartable.kit import with_cache
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.fighters import StatBlock
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import LEADERS, Battlefield, Clash, Unit
from wartable.rulesets.foray5e.model.tables import RAISES

T = TypeVar("T")
Frozen = TypeVar("Frozen", bound=Card | StatBlock)
Facts = TypeVarTuple("Facts")
Reach = Callable[[Battlefield, Unit, CustomOrder | None], list[Unit]]
Leaders = dict[str, Hashable]  # by unit: who raises its stats, and how

MOST_KEPT = 20_000  # answers, for each function


def kept_for_each(work_out: Callable[[Frozen, *Facts], T]) -> Callable[[Frozen, *Facts], T]:
    """For what follows from a card or a stat block. It never changes, so its identity will do for a key."""
    kept: dict[Hashable, tuple[Frozen, T]] = {}

    def look_up(frozen: Frozen, *facts: *Facts) -> T:
        if (found := kept.get((id(frozen), facts))) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[id(frozen), facts] = frozen, work_out(frozen, *facts)  # kept, so that no other takes its id
        return found[1]

    return with_cache(work_out, look_up)


def kept_by_reach(work_out: Reach) -> Reach:
    """Units of one side and type reach the same enemies, for as long as the lines stand."""

    def look_up(state: Battlefield, unit: Unit, custom: CustomOrder | None) -> list[Unit]:
        if custom:
            return work_out(state, unit, custom)
        found: list[Unit] | None = state.lines.in_reach_of.get(unit.name)
        if found is None:
            kept, key = state.lines.kept, (unit.side, unit.card.type, unit.card.rules.reaches)
            if key not in kept:
                kept[key] = work_out(state, unit, None)
            found = state.lines.in_reach_of[unit.name] = kept[key]
        return found

    return with_cache(work_out, look_up)


def leaders_of(state: Battlefield) -> tuple[Leaders, Leaders]:
    """Those who count when their unit attacks, and those who count when it is attacked."""
    found: tuple[Leaders, Leaders] | None = state.lines.kept.get(LEADERS)
    if found is None:
        attacking: Leaders = {}
        defending: Leaders = {}
        found = state.lines.kept[LEADERS] = attacking, defending
        for hero in state.heroes.values():
            if (lead := hero.leads) and lead.effect in RAISES:
                leaders = defending if RAISES[lead.effect] == "Toughness" else attacking
                leaders[lead.unit] = (leaders.get(lead.unit), lead.effect, hero.name, hero.level, hero.retainer)
    return found


def kept_by_the_cards(work_out: Callable[[Battlefield, Clash], T]) -> Callable[[Battlefield, Clash], T]:
    """For an Attack or a Power roll, while only the two cards and their leaders have a say in it."""
    kept: dict[Hashable, T] = {}

    def look_up(state: Battlefield, clash: Clash) -> T:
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
            if len(kept) >= MOST_KEPT:
                kept.clear()
            roll = kept[key] = work_out(state, clash)
        return roll

    return with_cache(work_out, look_up)
