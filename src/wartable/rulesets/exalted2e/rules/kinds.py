"""A Charm or spell in play, and the families that its kinds fall into."""

from dataclasses import dataclass

from wartable.rulesets.exalted2e.prepare.grimoire import Kind, Moment

BOOSTS: tuple[Kind, ...] = ("add dice", "add successes")
ON_A_ROLL: tuple[Kind, ...] = (*BOOSTS, "reroll")
FOR_TROOPS: tuple[Kind, ...] = ("add drill", "add morale", "add might")
ALWAYS_LASTING: tuple[Kind, ...] = (*FOR_TROOPS, "add soak")
HOSTILE: tuple[Kind, ...] = ("damage", "force rout check")
ONLY_FOR_THE_UNIT: tuple[Kind, ...] = (*FOR_TROOPS, "pass rout check", "force rout check", "move unit")
ORDERED: tuple[Kind, ...] = (*HOSTILE, *ALWAYS_LASTING, "move unit", "raise rating", "text")
PERFECT: dict[Kind, tuple[Moment, ...]] = {
    "perfect parry": ("dv",),
    "perfect dodge": ("dv",),
    "perfect soak": ("hit",),
    "pass rout check": ("rout",),
}


@dataclass(frozen=True, slots=True)
class Charm:
    """A Charm or, with a circle, a spell."""

    name: str
    kind: Kind
    motes: int  # for each die or success, if it is of any size
    willpower: int
    aids_unit: bool
    amount: int
    dice: int
    damage: int
    range: int
    circle: int
    when: tuple[Moment, ...] = ("attack",)
    any_size: bool = False
    lasts: int = 0  # ticks
    successes: int = 0
    area: int = 0
    text: str = ""

    def __hash__(self) -> int:
        return hash(self.name)  # quicker than every field

    @property
    def moments(self) -> tuple[Moment, ...]:
        return PERFECT.get(self.kind, self.when)

    @property
    def ordered(self) -> bool:
        """The others are only offered, at the step where they apply."""
        return self.kind in ORDERED or self.lasts > 0
