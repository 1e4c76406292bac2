"""A battle as it stands."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator

from wartable.kit import OPEN, Deed, Forbidden, Going, Grid, MayBeReserve, PictureBox, State, named
from wartable.rulesets.warfare4e.model.cards import Card, Powers
from wartable.rulesets.warfare4e.model.catalogue import Power
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS, Hindrance

Status = Literal["fighting", "reserve", "wreck", "crew", "dead", "captured", "destroyed", "removed", "left"]
Until = Literal["save", "start", "next end", "end", "battle"]  # "next end" becomes "end" when that turn starts


def _renamed(saved: object) -> object:
    """The first release saved a unit that the GM had removed as "withdrawn"."""
    return "removed" if saved == "withdrawn" else saved


@dataclass(frozen=True, slots=True)
class Effect:
    """Something that lasts: a condition, "ongoing", "resist", "vulnerable", or a bonus to the number that it names."""

    what: str
    until: Until
    whose: str = ""  # the unit on whose turn it ends
    amount: int = 0
    type: str = ""  # of damage, or of bonus
    by: str = ""  # the unit that caused it
    power: str = ""


@dataclass(slots=True, kw_only=True)
class Unit(MayBeReserve):
    name: str
    side: int
    first_side: int
    card: Card
    hp: int
    temporary_hp: int = 0
    status: Annotated[Status, BeforeValidator(_renamed)] = "fighting"
    at: int = 0  # its square, or that of what it is inside; a fortification's top left
    inside: str | None = None
    arrives: int | None = None  # set for as long as the other side does not know of it
    initiative: int | None = None
    effects: list[Effect] = field(default_factory=list)
    besieging: tuple[str, ...] = ()
    commander: str | None = None
    crew: str | None = None  # the company that took this siege equipment
    spent: tuple[str, ...] = ()  # encounter powers
    dealt: int = 0
    notes: str = ""
    force: str | None = None
    built_on: str = OPEN  # the terrain under a fortification, square by square

    def has(self, condition: str) -> bool:
        for effect in self.effects:
            if effect.what == condition:
                return True
        return False

    def hindered(self, by: Hindrance) -> str | None:
        """The condition that does so to it, if it has one."""
        for effect in self.effects:
            if effect.what in CONDITIONS and by in CONDITIONS[effect.what].does:
                return effect.what
        return None

    @property
    def alive(self) -> bool:
        return self.status in ("fighting", "reserve", "crew", "left")

    @property
    def on_field(self) -> bool:
        return self.status in ("fighting", "wreck")

    @property
    def bloodied(self) -> bool:
        return self.hp <= self.card.hp // 2


@dataclass(slots=True, kw_only=True)
class Commander:
    name: str
    side: int
    role: str
    source: str
    powers: Powers
    company: str  # the last that they led
    dealt: int = 0
    deeds: tuple[Deed, ...] = ()
    removed: bool = False


@dataclass(slots=True)
class Turn:
    unit: str = ""  # none between rounds
    actions: tuple[str, ...] = ()  # those left
    acted: bool = False  # it has spent one, which is all that a dazed unit may
    free_powers: tuple[str, ...] = ()  # those used
    reacted: tuple[str, ...] = ()  # the enemies that have made their opportunity attack
    crossed: bool = False  # it has entered or left a fortification or transport


@dataclass(frozen=True, slots=True)
class Stronghold:
    """The fortification that a side must hold through a round."""

    fortification: str
    side: int
    until: int


@dataclass(kw_only=True, slots=True)
class Battlefield(State):
    grid: Grid
    picture: str | None = None
    picture_box: PictureBox | None = None
    charge_minimum: int = 1
    round_limit: int = 100
    hold: Stronghold | None = None
    engines_only: tuple[bool, bool] = (False, False)  # a side that began with no company
    units: dict[str, Unit] = field(default_factory=dict)
    commanders: dict[str, Commander] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)  # of initiative; the fallen keep their place, for effects to end at
    reordered: bool = False  # an initiative has changed in this round, so the next sorts them afresh
    now: Turn = field(default_factory=Turn)

    def unit_named(self, name: str, status: Status = "fighting") -> Unit:
        """A reserve is refused in the same words as a unit that does not exist."""
        unit = self.units.get(name)
        if unit is None or unit.status != status:
            known = {other.name: other for other in self.units.values() if other.status in (status, "fighting")}
            unit = named("unit on the field", name, known)
        if unit.status != status:
            raise Forbidden(f"That needs a {status}, and not {unit.name}.")
        return unit

    def power_named(self, unit: Unit, name: str) -> Power:
        return named(f"power of {unit.name}", name, {power.name: power for power in self.powers(unit)})

    def place_of(self, unit: Unit) -> Unit:
        """What a unit is inside, or else itself."""
        return self.units[unit.inside] if unit.inside else unit

    def carrier_of(self, unit: Unit) -> Unit:
        """The siege equipment that a company crews, or else itself."""
        if unit.status != "crew":
            return unit
        return next(engine for engine in self.units.values() if engine.crew == unit.name)

    def within(self, unit: Unit, distance: int) -> int:
        """The area within a distance of a unit. At 0 it is the unit's own squares, or those of what it is in."""
        place = self.units[unit.inside] if unit.inside else unit
        return self.grid.around(place.at, distance, place.card.size)

    def adjacent(self, one: Unit, other: Unit) -> bool:
        return bool(self.within(one, 1) & self.within(other, 0))

    def going_for(self, unit: Unit) -> Going:
        card = unit.card
        return self.grid.goings["any land" if card.sure_footed and card.travels == "land" else card.travels]

    def fighting(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.status == "fighting"]

    def fighting_in(self, area: int, side: int) -> list[Unit]:
        """Those of a side with a square in an area."""
        return [
            unit
            for unit in self.units.values()
            if unit.side == side
            and unit.status == "fighting"
            and area & (self.within(unit, 0) if unit.inside or unit.card.capacity else 1 << unit.at)
        ]

    def occupants(self, host: Unit) -> list[Unit]:
        name = host.name
        return [unit for unit in self.units.values() if unit.inside == name and unit.status == "fighting"]

    def besiegers(self, fortification: Unit) -> list[Unit]:
        name = fortification.name
        return [unit for unit in self.units.values() if unit.besieging and name in unit.besieging]

    def powers(self, unit: Unit) -> Powers:
        if unit.commander is None:
            return unit.card.powers
        return self.commanders[unit.commander].powers + unit.card.powers
