"""What is wrong with a file or an order, in words for the GM."""

from collections.abc import Iterable
from dataclasses import dataclass

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    """One thing wrong. A ruleset gives the path and the message; the reader adds the rest."""

    path: Path
    message: str
    warning: bool = False
    file: str | None = None
    line: int | None = None
    unit: str | None = None

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.line and f"line {self.line}", self.unit) if part)
        return f"{place}: {self.message}" if place else self.message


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
