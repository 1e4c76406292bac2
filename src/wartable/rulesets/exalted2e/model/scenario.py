"""The scenario file."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter, WrapValidator, model_validator

from wartable.kit import (
    READ_ONLY,
    AsTyped,
    Count,
    Headcount,
    Identity,
    Keyword,
    Model,
    Name,
    Path,
    PictureName,
    ScenarioSpec,
    SideSpec,
    UnitSpec,
    UnknownKey,
    fold,
)
from wartable.rulesets.exalted2e.model.charms import CharmSpec, SpellSpec
from wartable.rulesets.exalted2e.model.numbers import MOST_STUNT_DICE, Numbers, Positive, Range, Shift, Small

MOST_MEMBERS = 1_000_000
MOST_YARDS = 1_000_000
MOST_DRILL = 5
BEYOND_THE_UNITS = 500  # yards to the edges

Formation = Literal["unordered", "skirmish", "relaxed", "close"]
Yards = Annotated[int, Field(ge=-MOST_YARDS, le=MOST_YARDS), AsTyped]
Edge = Annotated[int, Field(ge=-2 * MOST_YARDS, le=2 * MOST_YARDS), AsTyped]


class Weapon(Model):
    accuracy: Shift = Field(1, description="Dice added to attacks.")
    damage: Small = Field(3, description="Added to Strength.")
    defense: Shift = Field(1, description="Added to the parry, before halving.")
    speed: Positive = Field(5, description="Ticks until the next action.")


class Bow(Model):
    accuracy: Shift = Field(0, description="Dice added to attacks.")
    damage: Small = Field(2, description="Added to Strength.")
    range: Range = Field(200, description="In yards. It reaches three times as far.")
    speed: Positive = Field(6, description="Ticks until the next action.")


class Character(Model):
    @model_validator(mode="before")
    @classmethod
    def _more_than_a_name(cls, written: Any) -> Any:
        if isinstance(written, str):
            raise ValueError(f"A character is written with keys, as in {{name: {written[:80]}}}.")
        return written

    name: Name
    id: Identity = None
    picture: PictureName = None
    exalted: bool = Field(False, description="An Exalt rounds DVs up.")
    essence: Positive = Field(1, description="The fewest damage dice; from 2, adds to dodge.")
    strength: Small = Field(2, description="For damage.")
    dexterity: Small = Field(2, description="For attacks and DV.")
    charisma: Small = Field(2, description="For command and exhaustion rolls.")
    wits: Small = Field(2, description="For Join War and disengaging.")
    valor: Small = Field(2, description="A commander's or a relay's limits Morale.")
    melee: Small = Field(0, description="For close attacks and the parry.")
    archery: Small = Field(0, description="For ranged attacks.")
    dodge: Small = Field(0, description="For the dodge.")
    war: Small = Field(0, description="Caps combat Abilities and, for a commander, the unit's ratings.")
    awareness: Small = Field(0, description="For Join War when alone.")
    soak: Small = Field(0, description="Lethal soak.")
    hardness: Small = Field(0, description="Raw damage must exceed it.")
    health: Positive | None = Field(None, description="Health levels; 7 if left out.")
    wounds: Small = Field(0, description="Health levels already lost.")
    weapon: Weapon = Field(Weapon(), description="For close combat.")
    bow: Bow | None = Field(None, description="Any ranged weapon.")
    close_rating: Small | None = Field(None, description="What a hero lends; worked out if left out.")
    ranged_rating: Small | None = Field(None, description="What is lent to archers; worked out if left out.")
    motes: Count = Field(0, description="To spend on Charms and spells.")
    willpower: Small = Field(0, description="To spend on Charms and spells.")
    charms: list[str] = Field([], description="By name: those that come with Wartable, or the scenario's own.")
    spells: list[str] = Field([], description="By name. A hero in the ranks cannot cast them.")


class Close(Model):
    rating: Small = Field(0, description="Successes added to attacks, up to the commander's War.")
    damage: Small = Field(0, description="Added to the commander's damage.")


class Ranged(Close):
    range: Range = Field(200, description="In yards. It reaches three times as far.")


class Soldier(Model):
    strength: Small = Field(2, description="For the unit's damage.")
    dexterity: Small = Field(2, description="For its ratings.")
    stamina: Small = Field(2, description="For its Endurance.")
    melee: Small = Field(0, description="For its close rating.")
    archery: Small = Field(0, description="For its ranged rating.")
    soak: Small = Field(0, description="Lethal soak.")
    weapon: Weapon | None = Field(None, description="Leave it out for troops who only shoot.")
    bow: Bow | None = Field(None, description="Any ranged weapon.")


_NAMED = TypeAdapter(list[Character])
_ORDINARY: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=0, le=99), AsTyped])


def _relays(written: Any, _: object) -> int | list[Character]:
    """Reads the one shape that was meant, so that a fault is not reported once for each."""
    return (_NAMED if isinstance(written, list) else _ORDINARY).validate_python(written)


DERIVED = {
    "magnitude": "Magnitude comes from 'members': up to 10 is 1, 75 is 2, 150 is 3, 300 is 4 and 650 is 5.",
    "morale": "Morale is the lower of the troops' Valor and the commander's. Write 'valor'.",
}


class Company(UnitSpec):
    troops: Headcount | None = Field(None, description="Another word for 'members'.", json_schema_extra=READ_ONLY)
    members: Annotated[int, Field(ge=1, le=MOST_MEMBERS), AsTyped] = Field(
        description="Everyone in it, commander and special characters included."
    )
    drill: Annotated[int, Field(ge=0, le=MOST_DRILL), AsTyped] = Field(0, description="Each missing relay takes 2 off.")
    might: Small = Field(0, description="Successes added to every attack.")
    valor: Small = Field(2, description="The troops' own.")
    fearless: bool = Field(False, description="Never makes a rout check.")
    stamina: Small | None = Field(None, description="The troops' own; 2 if left out.")
    armor: Small | None = Field(None, description="Added to the commander's soak.")
    fatigue: Small = Field(0, description="Of the troops' armour.")
    move: Small | None = Field(None, description="2 if left out; the formation multiplies it.")
    close: Close | None = Field(None, description="Its close combat rating and damage.")
    ranged: Ranged | None = Field(None, description="Its ranged rating, damage and range.")
    soldier: Soldier | None = Field(None, description="A typical soldier, for the traits that are left out.")
    formation: Annotated[Formation, Keyword("formation")] | None = Field(
        None, description="Left out, relaxed if it has the Drill."
    )
    at: tuple[Yards, Yards] | None = Field(None, description="x and y in yards. Left out, it joins its side's line.")
    wounds: Small = Field(0, description="Health levels already lost from its present dot.")
    endurance: Count | None = Field(None, description="Drill + Stamina if left out. With less, it starts tired.")
    commander: Character = Field(description="Wears the unit.")
    heroes: list[Character] = Field([], description="In the front: they lend ratings, duel and take command.")
    sorcerers: list[Character] = Field([], description="Behind the lines: they shoot, cast and shield the unit.")
    relays: Annotated[int | list[Character], WrapValidator(_relays)] = Field(
        0, description="A count of ordinary people, or a list of characters. One a dot from Magnitude 3."
    )

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, written: Any) -> Any:
        """Magnitude and Morale are on every sheet, so one who types them is told where they come from."""
        matched = super()._match_keys(written)  # type: ignore[operator]
        for key in matched if isinstance(matched, dict) else ():
            if fold(key) in DERIVED:
                matched[key] = UnknownKey(DERIVED[fold(key)])
        troops = matched.pop("troops", None) if isinstance(matched, dict) else None
        if troops is not None and str(matched.setdefault("members", troops)) != str(troops):
            matched["troops"] = UnknownKey("In this game 'troops' is 'members', and they differ. Give just one.")
        return matched

    @property
    def relay_count(self) -> int:
        return self.relays if isinstance(self.relays, int) else len(self.relays)

    @property
    def ordinary_relays(self) -> int:
        return self.relays if isinstance(self.relays, int) else 0

    def characters(self) -> Iterator[tuple[Path, Character]]:
        yield ("commander",), self.commander
        for key, group in (("heroes", self.heroes), ("sorcerers", self.sorcerers), ("relays", self.relays)):
            for place, character in enumerate(group if isinstance(group, list) else []):
                yield (key, place), character


class Options(Model):
    shock_limit: Small | None = Field(1, description="Most dots scattered by a check that damage did not cause.")
    cap_lent_rating: bool = Field(False, description="The commander's War caps a lent rating too.")
    hero_lends_ranged: bool = Field(True, description="A hero lends a ranged rating to a purely ranged unit.")
    hero_charms_aid_unit: bool = Field(False, description="A hero's Charms can cover the unit.")
    sorcerer_charms_aid_unit: bool = Field(True, description="A sorcerer's Charms can cover the unit.")
    tick_limit: Annotated[int, Field(ge=1, le=9999), AsTyped] = Field(300, description="A draw after this tick.")


class Edges(Model):
    left: Edge = Field(description="The least x.")
    top: Edge = Field(description="The least y.")
    right: Edge = Field(description="The greatest x.")
    bottom: Edge = Field(description="The greatest y.")

    @classmethod
    def round(cls, places: list[tuple[int, int]]) -> Self:
        xs, ys, far = [x for x, _ in places], [y for _, y in places], BEYOND_THE_UNITS
        return cls(left=min(xs) - far, top=min(ys) - far, right=max(xs) + far, bottom=max(ys) + far)

    def taking_in(self, x: float, y: float) -> "Edges":
        """Widened, if need be, for a reserve that arrives there."""
        if self.hold(x, y):
            return self
        other = self.round([(int(x), int(y))])
        return Edges(
            left=min(self.left, other.left),
            top=min(self.top, other.top),
            right=max(self.right, other.right),
            bottom=max(self.bottom, other.bottom),
        )

    def hold(self, x: float, y: float, margin: float = 0) -> bool:
        return self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """The point itself, or the nearest one on the field."""
        return float(min(max(x, self.left), self.right)), float(min(max(y, self.top), self.bottom))


class Side(SideSpec[Company]):
    usual_stunt: Annotated[int, Field(ge=0, le=MOST_STUNT_DICE), AsTyped] = Field(
        0, description="The stunt dice, 0 to 3, that a forecast assumes on this side's orders."
    )


class Spec(ScenarioSpec[Side]):
    options: Options = Field(Options(), description="House rules.")
    edges: Edges | None = Field(
        None, description="The field, in yards. Left out, it runs 500 past the units and places."
    )
    charms: list[CharmSpec] = Field([], description="This scenario's own Charms.")
    spells: list[SpellSpec] = Field([], description="This scenario's own spells.")
    numbers: Numbers = Field(Numbers(), description="Overrides for the numbers that are unconfirmed.")

    def time_limit(self) -> int:
        return self.options.tick_limit

    def names(self) -> Iterator[tuple[Path, str]]:
        yield from super().names()
        for number, side in enumerate(self.sides):
            for place, unit in enumerate(side.units):
                for path, character in unit.characters():
                    yield ("sides", number, "units", place, *path, "name"), character.name
