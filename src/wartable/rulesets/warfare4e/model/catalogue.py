"""What powers and mercenaries are made of. The catalogue and a scenario's own are written in this one form."""

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field, WithJsonSchema, create_model, model_validator

from wartable.kit import AsTyped, Dice, Keyword, Model, Name, find, fold, packaged_table, unknown
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS

_DamageType = Literal[
    "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"
]
_Duration = Literal[
    "save ends",
    "end of this turn",
    "start of next turn",
    "end of next turn",
    "start of target's next turn",
    "end of target's next turn",
    "end of battle",
]
Moment = Literal[
    "initiative", "start of turn", "attack", "damage", "defence", "saving throw", "end of turn", "0 hit points"
]
DamageType = Annotated[_DamageType, Keyword("damage type")]
Duration = Annotated[_Duration, Keyword("duration")]
PcRole = Annotated[Literal["controller", "defender", "leader", "striker"], Keyword("role")]
Source = Annotated[Literal["martial", "arcane", "divine", "primal", "psionic", "shadow"], Keyword("power source")]
Squares = Annotated[int, Field(ge=0, le=10), AsTyped]
Range = Annotated[int, Field(ge=1, le=50), AsTyped]
Text = Annotated[str, Field(max_length=500)]
Bonus = Annotated[int, Field(ge=-99, le=99), AsTyped]

_TEXT = "A rule that Wartable does not apply. The log reminds the GM of it."
_WHEN = "The roll or moment at which the GM is reminded."
_AGAINST = "Such as 5 fire, or 5 for all damage. A share such as 40% is of the company's own basic damage."


def _amount(written: str) -> str:
    text = "".join(written.lower().split()).removeprefix("+")
    if text == "basic" or re.fullmatch(r"[0-9]{1,3}%?", text):
        return text
    raise ValueError(f"'{written[:40]}' is not an amount. Write a number, basic, or a share of basic such as 75%.")


def _damage(written: str) -> str:
    return str(Dice.parse(written)) if re.search(r"d[0-9]", written.lower()) else _amount(written)


def _against_damage(written: str) -> str:
    number = r"[0-9]+(?: ?%)?"
    numbers, kind = re.findall(number, written), re.sub(number, "", written).strip() or "all"
    if len(numbers) != 1 or len(numbers[0].rstrip(" %")) > 3:
        raise ValueError(f"'{written[:40]}' needs one number, and may have a type of damage: write it like 5 fire.")
    if re.search(r"(^|\s)[-−–] ?[0-9]", written):
        raise ValueError("Resistance and vulnerability are never below 0. The opposite of 'resist' is 'vulnerable'.")
    kinds = ["all", *get_args(_DamageType)]
    if (known := find(kind, kinds)) is None:
        raise ValueError(unknown("damage type", kind, kinds))
    return f"{_amount(numbers[0])} {known}"


def _no_share(written: str) -> str:
    if "%" in written:
        raise ValueError("In 4e this is a number of points, not a share of the damage: write it like 5 fire.")
    return written


_TextOrNumber = Annotated[str, WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "integer"}]})]
Amount = Annotated[_TextOrNumber, AfterValidator(_amount)]
AmountAgainst = Annotated[_TextOrNumber, AfterValidator(_against_damage)]  # "5 fire", "40% all"
AgainstDamage = Annotated[AmountAgainst, AfterValidator(_no_share)]


class _Result(Model):
    """What a power does to one unit."""

    damage: Annotated[_TextOrNumber, AfterValidator(_damage)] | None = Field(
        None, description="basic, a share of it such as 75%, or dice such as 2d6+3."
    )
    type: DamageType | None = Field(None, description="Of the damage and the ongoing damage.")
    second_type: DamageType | None = Field(None, description="Resistance then counts only if it covers both.")
    extra_with_advantage: Amount | None = Field(None, description="More damage with combat advantage.")
    ongoing: Amount | None = Field(None, description="Damage each turn, until it saves.")
    push: Squares = 0
    pull: Squares = 0
    slide: Squares = 0
    heal: Amount | None = Field(None, description="A number, or a share of basic damage such as 50%.")
    temporary_hp: Amount | None = Field(None, description="A number, or a share of basic damage such as 50%.")
    shift: Squares = Field(0, description="It may shift this far at once.")
    basic_attack: bool = Field(False, description="It may make a basic attack at once.")
    bonus: Bonus = Field(0, description="Below 0, a penalty.")
    bonus_to: Annotated[Literal["attack", "damage", "ac", "defences", "speed", "saves"], Keyword("number")] = "attack"
    bonus_type: Name = Field("power", description="Of one type only the best counts. Untyped bonuses add up.")
    resist: AmountAgainst | None = Field(None, description=_AGAINST)
    vulnerable: AmountAgainst | None = Field(None, description=_AGAINST)
    until: Duration = Field("end of next turn", description="When the bonus, resistance or vulnerability ends.")

    @model_validator(mode="before")
    @classmethod
    def _split_types(cls, written: Any) -> Any:
        """Two types may also be typed together: "cold and fire", or [cold, fire]."""
        typed = {fold(str(key)): value for key, value in written.items()} if isinstance(written, dict) else {}
        types = typed.get("type")
        if isinstance(types, str):
            types = re.split(r"\s+and\s+|\s*[,&+/]\s*", types, flags=re.IGNORECASE)
        if not isinstance(types, list) or not types:
            return written
        if typed.get("secondtype"):
            types = [*types, typed["secondtype"]]
        if len(types) > 2:
            raise ValueError("Damage has at most two types.")
        rest = {key: value for key, value in written.items() if fold(str(key)) not in ("type", "secondtype")}
        return rest | dict(zip(("type", "second_type"), types, strict=False))

    @cached_property
    def damage_type(self) -> str:
        """Such as "fire" or "cold and fire", and empty for untyped damage."""
        return " and ".join(sorted({each for each in (self.type, self.second_type) if each}))

    @cached_property
    def conditions(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, duration) for name in CONDITIONS if (duration := getattr(self, name)))

    @cached_property
    def only_damage(self) -> bool:
        return self.model_dump(exclude_defaults=True).keys() <= {
            "damage",
            "type",
            "second_type",
            "extra_with_advantage",
        }


if TYPE_CHECKING:
    Result = _Result
else:  # with a field for each condition, which says how long it lasts
    Result = create_model(
        "Result",
        __base__=_Result,
        __doc__=_Result.__doc__,
        **{name: (Duration | None, Field(None, description=condition.words)) for name, condition in CONDITIONS.items()},
    )


class Power(Model):
    name: Name
    role: PcRole | None = Field(None, description="A commander of this role may pick it.")
    source: Source | None = Field(None, description="A commander of this power source may pick it.")
    usage: Annotated[Literal["at-will", "encounter"], Keyword("usage")] = "at-will"
    action: Annotated[Literal["standard", "move", "minor", "free"], Keyword("action")] = "standard"
    target: Annotated[Literal["enemy", "ally"], Keyword("target")] = "enemy"
    range: Range | None = Field(None, description="1 is melee. Left out, it is that of the company's own attack.")
    burst: Squares = Field(0, description="Round a square in range or, with no range, round the company.")
    blast: Squares = Field(0, description="The side of a square area next to the company.")
    against: Annotated[Literal["ac", "fortitude", "reflex", "will"], Keyword("defence")] = "ac"
    attack: Bonus = Field(0, description="Added to the attack roll. Use −2 against a defence other than AC.")
    hit: Result | None = Field(None, description="What an attack does to each target that it hits.")
    half_on_miss: bool = Field(False, description="A miss deals half the damage.")
    effect: Result | None = Field(None, description="What happens to each target, with no roll.")
    itself: Result | None = Field(None, description="What happens to the company that uses it.")
    allies: Result | None = Field(None, description="What happens to each ally near the company.")
    within: Squares = Field(1, description="How near those allies must be.")
    text: Text = Field("", description=_TEXT)
    when: Annotated[Literal["use", Moment], Keyword("roll or moment")] = Field("use", description=_WHEN)

    @cached_property
    def has_results(self) -> bool:
        return bool(self.hit or self.effect or self.itself or self.allies)

    @cached_property
    def passive(self) -> bool:
        """Whether it is only text that matters at some moment, and so is never used as an action."""
        return not self.has_results and self.when != "use"

    @cached_property
    def needs_no_target(self) -> bool:
        return bool(self.itself or self.allies) or not self.has_results

    @cached_property
    def area(self) -> bool:
        return bool(self.burst or self.blast)

    @cached_property
    def close(self) -> bool:
        """Whether its area starts from the company itself."""
        return bool(self.blast or (self.burst and self.range is None))

    @cached_property
    def aimed(self) -> Literal["unit", "square", "nothing"]:
        if not (self.hit or self.effect) or (self.burst and self.close):
            return "nothing"
        return "square" if self.area else "unit"


class Mercenary(Model):
    """Its numbers are added to the company's."""

    name: Name
    initiative: Bonus = 0
    attack: Bonus = 0
    damage: Amount | None = Field(None, description="A number, or a share of basic damage such as 25%.")
    hp: Annotated[int, Field(ge=0, le=999), AsTyped] = 0
    ac: Bonus = 0
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0
    speed: Squares = 0
    saves: Bonus = 0
    charge_damage: Amount | None = Field(None, description="More damage on a charge: a number or a share.")
    escalade: Bonus = Field(0, description="Added to the roll to escalade.")
    sure_footed: bool = Field(False, description="Difficult ground is open ground to the company.")
    resist: list[AgainstDamage] = Field([], description="Such as 5 fire.")
    powers: list[Name] = Field([], description="The powers that it gives the company.")
    text: Text = Field("", description=_TEXT)
    when: Annotated[Moment, Keyword("roll or moment")] = Field("start of turn", description=_WHEN)


class Catalogue(Model):
    powers: list[Power]
    mercenaries: list[Mercenary]


@cache
def catalogue() -> Catalogue:
    return packaged_table(__package__, "catalogue.yaml", Catalogue)


MELEE = Power(name="Melee attack", range=1, hit=Result(damage="basic"))
RANGED = Power(name="Ranged attack", hit=Result(damage="basic"))
ESCALADE = Power(name="Escalade", range=1, hit=Result())
