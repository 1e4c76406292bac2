"""A way to play a side: the same at the table, in a forecast and in the arena."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from wartable.core.chance.fate import Choice
from wartable.core.scenario.model import packaged_table
from wartable.core.state.state import OrderT, StateT

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Weight:
    """One number that a tactic goes by, and how far the tuner may take it."""

    value: float
    least: float
    most: float


@dataclass(frozen=True)
class Tactic(Generic[StateT, OrderT]):
    """It only reads the state, and knows no dice, no coming event, and none of the enemy's reserves or secrets."""

    order: Callable[[StateT, Weights], OrderT]
    weights: Weights = field(default_factory=dict)
    among: Callable[[StateT, Collection[str], Weights], OrderT] | None = None
    """The order for one of these units or characters. By default, `order` if that is theirs, or else the steady one."""
    answer: Callable[[StateT, Choice, Weights], int] | None = None
    """By default, the steady answer."""
    blunders: float = 0  # how often it takes any legal order or option at all
    on_the_pages: bool = True  # the terminal and the API take it all the same


AnyTactic = Tactic[Any, Any]


def cunning_weights(package: str) -> Weights:
    """From `cunning.yaml` in a ruleset's tactics, where each line is `name: {value: 1, least: 0, most: 3}`."""
    return {name: weight.value for name, weight in packaged_table(package, "cunning.yaml", dict[str, Weight]).items()}
