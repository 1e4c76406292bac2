"""Charms and spells, as a scenario writes them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, WrapValidator

from wartable.core.model import AsTyped, Count, DiceCount, Keyword, Model, Name
from wartable.core.words import fold
from wartable.rulesets.exalted2e.rules.numbers import MOST_RANGE, Range, Small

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
