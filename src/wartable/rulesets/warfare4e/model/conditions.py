"""The conditions. This table gives each one's effect and its words, and the rules ask only what it does."""

from dataclasses import dataclass
from typing import Literal

Hindrance = Literal[
    "no actions",
    "one action",
    "grants advantage",
    "grants enemies advantage",
    "no threat",  # it cannot flank, and makes no opportunity attacks
    "cannot move",
    "half speed",
    "half damage",
]


@dataclass(frozen=True)
class Condition:
    words: str
    badge: str  # on a token
    cost: float  # the share of one attack that the opponent reckons it to cost its victim
    does: tuple[Hindrance, ...] = ()
    attack: int = 0  # added to its attack rolls
    label: str = ""  # where its name would not be understood
    being: str = ""  # likewise, to follow "is"


_OFF_GUARD = " It grants combat advantage, cannot flank, and makes no opportunity attacks."

CONDITIONS = {
    "dazed": Condition(
        "Has one action a turn." + _OFF_GUARD, "D", 0.5, ("one action", "grants advantage", "no threat")
    ),
    "stunned": Condition("Has no actions." + _OFF_GUARD, "S", 1.3, ("no actions", "grants advantage", "no threat")),
    "immobilized": Condition("Cannot move itself, fortify or disembark.", "I", 0.2, ("cannot move",)),
    "weakened": Condition("Deals half damage.", "W", 0.6, ("half damage",)),
    "marked": Condition("Has −2 on any attack that does not include the unit that marked it.", "M", 0.15, attack=-2),
    "slowed": Condition("Has half its speed, and at least 1.", "s", 0.1, ("half speed",)),
    "exposed": Condition(
        "Grants combat advantage to its enemies.",
        "A",
        0.3,
        ("grants enemies advantage",),
        label="grants combat advantage",
        being="granting combat advantage",
    ),
}


def label_of(condition: str) -> str:
    return CONDITIONS[condition].label or condition
