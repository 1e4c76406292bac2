"""Keeps a unit's traits, and the sums that follow from them, so that no rule has to think of it."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast
from uuid import uuid4

from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of

if TYPE_CHECKING:
    from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
    from wartable.rulesets.exalted2e.rules.wearing import Traits

T = TypeVar("T")
Sum = TypeVar("Sum", bound=Callable[..., object])
MOST_KEPT = 5000  # traits and make-ups, for one battle and its copies
MOST_REMEMBERED = 8192  # answers, for each sum


def remembered(work_out: Sum) -> Sum:
    """For a sum that reads nothing but its arguments, none of which can change. Its callers share the answer."""
    return cast(Sum, lru_cache(MOST_REMEMBERED)(work_out))


class WatchedUnit:
    """Its cache is not a field, so it is never saved, compared or copied."""

    __slots__ = ("__dict__", "cached_traits")
    cached_traits: "Traits | None"

    def clear_cache(self) -> None:
        self.cached_traits = None


class MakeUp:
    """Stands for all that a person brings to a unit's traits, and is quick to hash."""

    __slots__ = ("card",)

    def __init__(self, card: object) -> None:
        self.card = card


class WatchedPerson:
    __slots__ = ("__dict__", "cached_in", "cached_make_up")
    cached_in: list[WatchedUnit]
    cached_make_up: MakeUp | None

    def clear_cache(self) -> None:
        for unit in getattr(self, "cached_in", ()):  # a new person has none yet
            unit.cached_traits = None
        self.cached_in, self.cached_make_up = [], None


class KnownTraits(dict[Any, Any]):
    """A forecast meets the same few again and again. Not a plain dict, so that the copies of a battle share it."""

    def __init__(self, battle: str = "") -> None:
        self.battle = battle or uuid4().hex

    def __reduce__(self) -> tuple[object, ...]:
        """A worker is sent the battle with every batch, and goes on with the traits that it knows already."""
        return _known_traits, (self.battle,)


@lru_cache(32)
def _known_traits(battle: str) -> KnownTraits:
    return KnownTraits(battle)


class _WatchedField:
    """With no `__get__`, reading the field runs no code of ours: Python finds it in the holder's `__dict__`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set__(self, holder: WatchedUnit | WatchedPerson, value: object) -> None:
        holder.__dict__[self.name] = value
        holder.clear_cache()


def _copier(kind: Any, watched: tuple[str, ...]) -> Any:
    """Every field holds a value that cannot change, so a copy shares them all, and clears its cache just once.

    It is written out field by field, as a dataclass's own methods are, because a loop takes five times as long.
    """
    lines = [
        "def copy(original):",
        "twin = object.__new__(type(original))",
        "twin.__dict__ = original.__dict__.copy()",
        *(f"twin.{name} = original.{name}" for name in kind.__dataclass_fields__ if name not in watched),
        "twin.clear_cache()",
        "return twin",
    ]
    defined: dict[str, Any] = {}
    exec("\n    ".join(lines), defined)
    return defined["copy"]


def traits_depend_on(*fields: str) -> Callable[[type[T]], type[T]]:
    """Setting one of these fields clears the cache."""

    def watch(kind: type[T]) -> type[T]:
        for name in fields:
            setattr(kind, name, _WatchedField(name))
        kind.__copy__ = _copier(kind, fields)  # type: ignore[attr-defined]
        return kind

    return watch


def _make_up(known: KnownTraits, person: "Person") -> MakeUp:
    key = person.name, person.charms, person.role, person.champion, person.raised, person.health, person.lasting
    make_up: MakeUp | None = known.get(key)
    if make_up is None or (make_up.card is not person.card and make_up.card != person.card):
        make_up = known[key] = MakeUp(person.card)
    make_up.card = person.card  # in a worker it may be a copy, which is slow to compare
    person.cached_make_up = make_up
    return make_up


def cached(work_out: Callable[["Battlefield", "Unit"], "Traits"]) -> Callable[["Battlefield", "Unit"], "Traits"]:
    def look_up(state: "Battlefield", unit: "Unit") -> "Traits":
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

    def traits(state: "Battlefield", unit: "Unit") -> "Traits":
        return unit.cached_traits or look_up(state, unit)

    return traits
