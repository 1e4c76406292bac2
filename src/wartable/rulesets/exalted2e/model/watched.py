"""Where a unit keeps its traits between one change and the next. `cache.py` fills it in."""

from collections.abc import Callable
from dataclasses import fields
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar, cast
from uuid import uuid4

T = TypeVar("T", bound="Watched")


class Watched:
    """Its cache is not a field, so it is never saved, compared or copied."""

    __slots__ = ("__dict__",)
    unwatched: ClassVar[list[str]]  # its other fields

    def empty_cache(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        self.empty_cache()

    def __copy__(self) -> Self:
        """Every field holds a value that cannot change, so a copy shares them all."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        for name in self.unwatched:
            setattr(twin, name, getattr(self, name))
        twin.empty_cache()
        return twin


class WatchedUnit(Watched):
    __slots__ = ("cached_traits",)
    cached_traits: Any

    def empty_cache(self) -> None:
        self.cached_traits = None


class WatchedPerson(Watched):
    __slots__ = ("cached_in", "cached_make_up")
    cached_in: list[WatchedUnit]
    cached_make_up: Any

    def empty_cache(self) -> None:
        self.cached_in, self.cached_make_up = [], None

    def changed(self) -> None:
        for unit in getattr(self, "cached_in", ()):  # a new person has none yet
            unit.empty_cache()
        self.empty_cache()


class _WatchedField:
    """With no `__get__`, reading the field runs no code of ours: Python finds it in the holder's `__dict__`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set__(self, holder: Watched, value: object) -> None:
        holder.__dict__[self.name] = value
        holder.changed()


def traits_depend_on(*watched: str) -> Callable[[type[T]], type[T]]:
    """Setting one of these fields clears the cache."""

    def watch(kind: type[T]) -> type[T]:
        kind.unwatched = [field.name for field in fields(cast(Any, kind)) if field.name not in watched]
        for name in watched:
            setattr(kind, name, _WatchedField(name))
        return kind

    return watch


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
