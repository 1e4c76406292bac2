"""The scenario file."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from wartable.kit import (
    MOST_SQUARES,
    READ_ONLY,
    AsTyped,
    Dice,
    Identity,
    Keyword,
    Model,
    Money,
    Name,
    Path,
    PictureBox,
    PictureName,
    ScenarioSpec,
    SideSpec,
    UnitSpec,
    fold,
)
from wartable.rulesets.warfare4e.model.catalogue import (
    AgainstDamage,
    Bonus,
    Mercenary,
    PcRole,
    Power,
    Range,
    Source,
    catalogue,
)


def pair(written: object) -> object:
    """Two numbers may also be typed as text: "6, 5" or "2x2"."""
    return re.split(r"\s*[,;x×]\s*|\s+", written.strip("[]() ")) if isinstance(written, str) else written


def _rows(written: object) -> object:
    return written.split() if isinstance(written, str) else written


Role = Annotated[
    Literal[
        "Light Infantry",
        "Heavy Infantry",
        "Light Cavalry",
        "Heavy Cavalry",
        "Light Artillery",
        "Heavy Artillery",
        "Siege",
        "Fortification",
        "Transport",
    ],
    Keyword("role"),
]
MOST_HP, MOST_SPEED, MOST_LEVEL = 9999, 20, 30
Level = Annotated[int, Field(ge=0, le=MOST_LEVEL), AsTyped]
HitPoints = Annotated[int, Field(ge=1, le=MOST_HP), AsTyped]
Defence = Annotated[int, Field(ge=0, le=99), AsTyped]
Round = Annotated[int, Field(ge=1, le=1000), AsTyped]
_Coordinate = Annotated[int, Field(ge=0, lt=MOST_SQUARES), AsTyped]
_Length = Annotated[int, Field(ge=1, le=MOST_SQUARES), AsTyped]
_TWO = Field(min_length=2, max_length=2)
_OWN = "Replaces the number from role and level."


class CommanderSpec(Model):
    name: Name
    id: Identity = None
    role: PcRole
    source: Source
    powers: list[Name] = Field([], description="Up to two at-will powers and one encounter power.")
    picture: PictureName = None


class CompanySpec(UnitSpec):
    role: Role
    level: Level = 1
    at: Annotated[list[_Coordinate], _TWO, BeforeValidator(pair)] | None = Field(
        None, description="Its square as x, y, from 0 at the top left. Left out, it starts on its side's edge."
    )
    inside: Name | None = Field(None, description="The fortification or transport that it starts in.")
    commander: CommanderSpec | None = Field(None, description="The PC who commands it.")
    mercenaries: list[Name] = Field([], description="Each adds a fifth to its cost.")
    own_powers: list[Name] = Field([], max_length=10, description="Such as a dragon's breath.")
    remaining: HitPoints | None = Field(None, description="Its hit points, if it starts hurt.")
    size: Annotated[list[_Length], _TWO, BeforeValidator(pair)] | None = Field(
        None, description="A fortification's width and height in squares."
    )
    cover: Annotated[Literal["none", "cover", "superior"], Keyword("cover")] | None = Field(
        None, description="What those inside have. A fortification gives superior cover, and a transport cover."
    )
    capacity: Annotated[int, Field(ge=1, le=99), AsTyped] | None = Field(
        None, description="How many companies a transport carries."
    )
    travels: Annotated[Literal["land", "water", "air"], Keyword("way to travel")] = "land"
    hp: HitPoints | None = Field(None, description=_OWN)
    ac: Defence | None = Field(None, description=_OWN)
    fortitude: Defence | None = Field(None, description=_OWN)
    reflex: Defence | None = Field(None, description=_OWN)
    will: Defence | None = Field(None, description=_OWN)
    attack: Bonus | None = Field(None, description=_OWN)
    average_damage: Annotated[int, Field(ge=0, le=999), AsTyped] | None = Field(None, description=_OWN)
    damage: Dice | None = Field(None, description="Its own dice, such as 3d6+4, in place of an average.")
    speed: Annotated[int, Field(ge=0, le=MOST_SPEED), AsTyped] | None = Field(None, description=_OWN)
    range: Range | None = Field(None, description="That of its ranged attack. At 1 it has none.")
    initiative: Bonus | None = Field(None, description=_OWN)
    cost: Money | None = Field(None, description="In gold pieces, before mercenaries.")
    resist: list[AgainstDamage] = Field([], description="Such as 5 fire, or 5 for all damage.")
    vulnerable: list[AgainstDamage] = Field([], description="Such as 5 fire, or 5 for all damage.")


class Options(Model):
    charge_minimum: Annotated[int, Field(ge=0, le=10), AsTyped] = Field(
        1, description="The fewest squares that a charge moves. In core 4e it is 2."
    )
    round_limit: Round = Field(100, description="The battle is a draw after this round.")


class Hold(Model):
    fortification: Name = Field(description="Its side loses if it falls or is taken.")
    until: Round = Field(description="Its side wins at the end of this round.")


class Spec(ScenarioSpec[SideSpec[CompanySpec]]):
    options: Options = Options()
    map: Annotated[list[str], BeforeValidator(_rows)] = Field(
        [],
        description="Rows of squares: . open  , difficult  T woods  ~ water  # blocking  = bridge  + road  ^ hill. "
        "Left out, an open field.",
    )
    picture: Annotated[str, Field(max_length=200)] | None = Field(None, description="A picture to lay under the map.")
    picture_box: PictureBox | None = Field(
        None, description="Where the picture lies. Left out, it fills the map.", json_schema_extra=READ_ONLY
    )
    hold: Hold | None = Field(None, description="A fortification to hold until a given round.")
    powers: list[Power] = Field([], description="Your own. One with a catalogue power's name replaces it.")
    mercenaries: list[Mercenary] = Field([], description="Your own. One with a catalogue name replaces it.")

    def names(self) -> Iterator[tuple[Path, str]]:
        yield from super().names()
        for path, _, unit in self.placed():
            if unit.commander:
                yield (*path, "commander", "name"), unit.commander.name

    def time_limit(self) -> int:
        return self.hold.until if self.hold else self.options.round_limit

    def placed(self) -> Iterator[tuple[Path, int, CompanySpec]]:
        """Each unit that fights, with its path and side."""
        for number, side in enumerate(self.sides):
            for place, unit in enumerate(side.units):
                yield ("sides", number, "units", place), number, unit

    def all_powers(self) -> dict[str, Power]:
        """By folded name."""
        return {fold(power.name): power for power in [*catalogue().powers, *self.powers]}

    def all_mercenaries(self) -> dict[str, Mercenary]:
        return {fold(mercenary.name): mercenary for mercenary in [*catalogue().mercenaries, *self.mercenaries]}
