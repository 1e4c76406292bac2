"""Charms and spells, as a scenario writes them and as they are in play."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, WrapValidator

from wartable.kit import AsTyped, Count, DiceCount, Keyword, Model, Name, fold
from wartable.rulesets.exalted2e.model.numbers import MOST_RANGE, Range, Small

SCENE = 10_000  # ticks, which no battle reaches

Kind = Literal[
    "add dice",
    "add successes",
    "reroll",
    "raise rating",
    "add drill",
    "add morale",
    "add might",
    "add soak",
    "perfect parry",
    "perfect dodge",
    "perfect soak",
    "pass rout check",
    "force rout check",
    "damage",
    "move unit",
    "text",
]
Moment = Literal["attack", "damage", "command", "rout", "join war", "disengage", "dv", "hit", "turn"]

StandingAnswer = Literal["ask", "ask in danger", "always", "never"]

_TICKS: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=1, lt=SCENE), AsTyped])


def _duration(written: Any, _: object) -> int | str | None:
    if written is None:
        return None
    if fold(str(written)) in ("scene", "onescene", "battle"):
        return "scene"
    try:
        return _TICKS.validate_python(str(written).lower().removesuffix("s").removesuffix("tick").strip())
    except ValidationError:
        raise ValueError(f"Write a number of ticks, from 1 to {SCENE - 1:,}, or 'scene'.") from None


def _one_or_several(written: Any) -> Any:
    return written.split(",") if isinstance(written, str) else written


class CharmSpec(Model):
    name: Name
    kind: Annotated[Kind, Keyword("kind")] = Field(description="What it does.")
    when: Annotated[list[Annotated[Moment, Keyword("roll or moment")]], BeforeValidator(_one_or_several)] = Field(
        [], description="The rolls that it is for. Left out, dice, successes and rerolls are for the attack."
    )
    motes: Count | None = Field(None, description="Left out, dice, successes, rerolls and perfects cost the usual.")
    willpower: Small = Field(0, description="Its cost in Willpower.")
    reach: Annotated[Literal["self", "unit"], Keyword("reach")] = Field("self", description="Whom it can cover.")
    amount: Small = Field(0, description="How much it adds.")
    any_size: bool = Field(False, description="Its user picks how many, up to the cap, and pays the motes for each.")
    lasts: Annotated[int | Literal["scene"] | None, WrapValidator(_duration)] = Field(
        None, description="A number of ticks, or 'scene'. Its motes are committed meanwhile."
    )
    dice: DiceCount = Field(0, description="A damage Charm's attack dice.")
    successes: Small = Field(0, description="Automatic successes on that attack.")
    damage: Small = Field(0, description="A damage Charm's raw damage.")
    range: Range = Field(100, description="In yards, for damage, a forced rout check or a move.")
    area: Annotated[int, Field(ge=0, le=MOST_RANGE), AsTyped] = Field(
        0, description="It strikes every unit, friends too, within so many yards of its target."
    )
    text: str = Field("", max_length=2000, description="A rule for the GM to apply, who is reminded of it.")


class SpellSpec(CharmSpec):
    circle: Annotated[int, Field(ge=1, le=3), AsTyped] = Field(1, description="Adds to the rout check that it causes.")


class Grimoire(Model):
    charms: list[CharmSpec]
    spells: list[SpellSpec]


# A Charm or spell in play, and the families that its kinds fall into.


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
