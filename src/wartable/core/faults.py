"""What is wrong with a file or an order, in words for the GM."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from wartable.core.words import find, fold, unknown

T = TypeVar("T")
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Mend:
    """What to put at a fault's path, where only one thing can be meant."""

    label: str  # its button: "Add 2 relays"
    value: Any


@dataclass(frozen=True)
class Fault:
    """One thing wrong. A ruleset gives the path and the message; the reader adds the rest."""

    path: Path
    message: str
    warning: bool = False
    file: str | None = None
    line: int | None = None
    unit: str | None = None
    code: Literal["wrong", "missing", "unknown", "twice"] = "wrong"
    about: tuple[str, ...] = ()  # the keys that would do in place of a missing one, or the name that is unknown
    mend: Mend | None = None

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}", self.unit) if part)
        return f"{place}: {self.message}" if place else self.message


def missing(path: Path, advice: str, instead: Iterable[str] = ()) -> Fault:
    """The key at the end of the path is needed, unless those `instead` are given."""
    return Fault(path, f"'{path[-1]}' is missing. {advice}", code="missing", about=tuple(instead))


def unknown_name(path: Path, kind: str, name: str, known: Iterable[str]) -> Fault:
    return Fault(path, unknown(kind, name, known), code="unknown", about=(name,))


def used_twice(names: Iterable[tuple[Path, str]], rule: str = " in this list.") -> Iterator[Fault]:
    seen = set()
    for path, name in names:
        if fold(name) in seen:
            yield Fault(path, f"The name '{name}' is used twice{rule}", code="twice", about=(name,))
        seen.add(fold(name))


class BadInput(ValueError):
    """A file or an argument that cannot be used, with every fault found in it."""

    def __init__(self, faults: str | Iterable[Fault]) -> None:
        self.faults = [Fault((), faults)] if isinstance(faults, str) else list(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Forbidden(ValueError):
    """An order that the rules do not allow. The message names the rule, and nothing has changed."""


class NotYours(Forbidden):
    """An order that this seat may not give."""


def forbid_errors(faults: Iterable[Fault]) -> None:
    """For an order that brings in what a scenario would be refused for. Warnings pass."""
    if errors := [fault.message for fault in faults if not fault.warning]:
        raise Forbidden(" ".join(errors))


def named(kind: str, name: str | None, among: Mapping[str, T]) -> T:
    """The one that an order names, however it is spelt. The refusal suggests others, so `among` must hold no secret."""
    if name is None:
        raise Forbidden(f"This order needs a {kind}.")
    if (known := name if name in among else find(name, among)) is None:
        raise Forbidden(unknown(kind, name, among))
    return among[known]
