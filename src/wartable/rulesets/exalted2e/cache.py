"""Keeps a unit's traits until something that they come from changes, so that no rule has to think of it."""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit

T = TypeVar("T")
MOST_KEPT = 1000


class WatchedUnit:
    """Its cache is not a field, so it is never saved, compared or copied."""

    __slots__ = ("cached_traits",)
    cached_traits: Any

    def clear_cache(self) -> None:
        self.cached_traits = None


class WatchedPerson:
    __slots__ = ("cached_in",)
    cached_in: list[WatchedUnit]

    def clear_cache(self) -> None:
        for unit in getattr(self, "cached_in", ()):  # a new person has none yet
            unit.clear_cache()
        self.cached_in = []


class KnownTraits(dict[Any, Any]):
    """A forecast meets the same few again and again. Not a plain dict, so that the copies of a battle share it."""


def _clearing_the_cache(kind: Any, name: str) -> property:
    slot = getattr(kind, name)
    setattr(kind, f"_{name}", slot)  # the quickest way to read it is under a second name
    store, clear_cache = slot.__set__, kind.clear_cache

    def change(holder: WatchedUnit | WatchedPerson, value: object) -> None:
        store(holder, value)
        clear_cache(holder)

    return property(attrgetter(f"_{name}"), change)


def traits_depend_on(*fields: str) -> Callable[[type[T]], type[T]]:
    """Setting one of these fields clears the cache."""

    def watch(kind: type[T]) -> type[T]:
        for name in fields:
            setattr(kind, name, _clearing_the_cache(kind, name))
        return kind

    return watch


def cached(work_out: Callable[["Battlefield", "Unit"], T]) -> Callable[["Battlefield", "Unit"], T]:
    def look_up(state: "Battlefield", unit: "Unit") -> Any:
        key: tuple[object, ...] = unit.members, unit.formation
        cards: list[object] = [unit.troops]  # compared, as they are slow to hash
        for name in (unit.commander, *unit.specials):
            person = state.people[name]
            person.cached_in.append(unit)
            key += name, person.role, person.champion, person.raised, person.health, person.lasting
            cards.append(person.card)
        known_cards, traits = state.known_traits.get(key, (None, None))
        if known_cards != cards:
            if len(state.known_traits) >= MOST_KEPT:
                state.known_traits.clear()
            traits = work_out(state, unit)
            state.known_traits[key] = cards, traits
        return traits

    def traits(state: "Battlefield", unit: "Unit") -> T:
        found: T | None = unit.cached_traits
        if found is None:
            found = unit.cached_traits = look_up(state, unit)
        return found

    return traits
