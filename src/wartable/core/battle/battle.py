"""A scenario and a battle, as a Python program holds them."""

import os
import secrets
from dataclasses import asdict, dataclass
from typing import Any

from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Fault
from wartable.core.scenario.spec import AnySpec
from wartable.core.state.seats import GM
from wartable.core.state.state import State
from wartable.core.story.plotting import draw_up


def new_seed(seed: int | None = None) -> int:
    """The seed given, or else WARTABLE_SEED, or else one too large for a player to find by trying.

    All dice follow from a seed, and this is the one place where a seed is made.
    """
    if seed is not None:
        return seed
    fixed = os.environ.get("WARTABLE_SEED")
    if fixed and not fixed.isdecimal():
        raise BadInput(f"WARTABLE_SEED must be a whole number, not '{fixed}'.")
    return int(fixed) if fixed else secrets.randbits(63)


class Battle:
    """One battle, kept in memory. Orders are plain dictionaries, the same as those of the HTTP API."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def over(self) -> bool:
        return self._referee.state.outcome is not None

    @property
    def winner(self) -> str | None:
        return self._referee.state.winner

    @property
    def legal_orders(self) -> list[dict[str, Any]]:
        return self._referee.listed()

    @property
    def units(self) -> list[dict[str, Any]]:
        return self._referee.ruleset.units(self._referee.state, GM)

    @property
    def log(self) -> list[dict[str, Any]]:
        return [asdict(entry) for entry in entries(self._referee.history.steps(0, self._referee.head.at), 0, GM)]

    def give(self, order: dict[str, Any]) -> None:
        """Carries out an order, or raises Forbidden and changes nothing."""
        self._referee.give(order)

    def undo(self) -> None:
        self._referee.undo()

    def redo(self) -> None:
        self._referee.redo()


@dataclass(frozen=True)
class Scenario:
    """A scenario without errors. Only `name`, `units`, `warnings` and `start` are for programs outside Wartable."""

    ruleset: AnyRuleset
    spec: AnySpec
    warnings: tuple[Fault, ...] = ()

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def units(self) -> list[dict[str, Any]]:
        return self.ruleset.units(self.drawn_up(), GM)

    def drawn_up(self) -> State:
        return draw_up(self.ruleset, self.spec)

    def start(self, seed: int | None = None) -> Battle:
        return Battle(Referee.start(self.ruleset, self.spec, Head(new_seed(seed)), MemoryHistory()))
