"""Keeps each unit's traits, and what follows from them, so that no rule has to think of it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from wartable.kit import with_cache
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Character
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.model.watched import KnownTraits

Traits = TypeVar("Traits")
WorkOut = Callable[[Battlefield, Unit], Traits]
Comparison = Callable[[Battlefield, Person, Person], float]

MOST_KEPT = 5000  # traits and make-ups, for one battle and its copies


class MakeUp:
    """Stands for all that a person brings to a unit's traits, and is quick to hash."""

    __slots__ = ("card",)

    def __init__(self, card: Character) -> None:
        self.card = card


def _make_up(known: KnownTraits, person: Person) -> MakeUp:
    key = person.name, person.charms, person.role, person.champion, person.raised, person.health, person.lasting
    make_up: MakeUp | None = known.get(key)
    if make_up is None or (make_up.card is not person.card and make_up.card != person.card):
        make_up = known[key] = MakeUp(person.card)
    make_up.card = person.card  # in a worker it may be a copy, which is slow to compare
    person.cached_make_up = make_up
    return make_up


def cached_traits(work_out: WorkOut[Traits], magnitude_of: Callable[[int, Numbers], int]) -> WorkOut[Traits]:
    """Units with the same troops, Magnitude, formation and people have the same traits."""

    def look_up(state: Battlefield, unit: Unit) -> Traits:
        known = state.known_traits
        key: tuple[object, ...] = unit.troops, magnitude_of(unit.members, state.numbers), unit.formation
        for name in (unit.commander, *unit.specials):
            person = state.people[name]
            person.cached_in.append(unit)
            key += (person.cached_make_up or _make_up(known, person),)
        traits: Traits | None = known.get(key)
        if traits is None:
            if len(known) >= MOST_KEPT:
                known.clear()
            traits = known[key] = work_out(state, unit)
        unit.cached_traits = traits
        return traits

    def traits(state: Battlefield, unit: Unit) -> Traits:
        return unit.cached_traits or look_up(state, unit)

    return with_cache(work_out, traits)


def kept_by_traits(work_out: Comparison, traits: WorkOut[Hashable]) -> Comparison:
    """For two heroes hand to hand, where only their units' traits and their own wounds have a say."""
    kept: dict[Hashable, float] = {}

    def look_up(state: Battlefield, hero: Person, rival: Person) -> float:
        unit, theirs = state.units[hero.unit], state.units[rival.unit]
        if state.duel.at_range if state.duel else theirs.name not in unit.engaged:
            return work_out(state, hero, rival)
        key = traits(state, unit), traits(state, theirs), hero.name, rival.name, hero.wounds, rival.wounds
        if key not in kept:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            kept[key] = work_out(state, hero, rival)
        return kept[key]

    return with_cache(work_out, look_up)
