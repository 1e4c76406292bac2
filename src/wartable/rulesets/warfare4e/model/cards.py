"""The roles, and a unit's card with its totals. `rules/companies.py` adds them up."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainSerializer

from wartable.kit import Dice, Look, Point, emblem_of
from wartable.rulesets.warfare4e.model.catalogue import Moment, Power

Kind = Literal["company", "siege", "fortification", "transport"]
Powers = tuple[Annotated[Power, PlainSerializer(Power.written)], ...]


class RoleNumbers(NamedTuple):
    kind: Kind
    emblem: str
    hp: int
    hp_a_level: int
    speed: int
    ac: int = 0
    damage_percent: int = 100
    range: int = 1


ROLES = {
    "Light Infantry": RoleNumbers("company", "infantry", 24, 8, speed=2),
    "Heavy Infantry": RoleNumbers("company", "heavy-infantry", 24, 8, speed=2, ac=2),
    "Light Cavalry": RoleNumbers("company", "cavalry", 24, 8, speed=6, ac=2),
    "Heavy Cavalry": RoleNumbers("company", "heavy-cavalry", 26, 10, speed=5, ac=-2, damage_percent=125),
    "Light Artillery": RoleNumbers("company", "archers", 21, 6, speed=3, range=5),
    "Heavy Artillery": RoleNumbers("company", "artillery", 24, 8, speed=2, range=8),
    "Siege": RoleNumbers("siege", "siege", 26, 10, speed=1, damage_percent=150, range=10),
    "Fortification": RoleNumbers("fortification", "fortification", 52, 20, speed=0, ac=2),
    "Transport": RoleNumbers("transport", "transport", 24, 8, speed=5),
}


@dataclass(frozen=True, slots=True)
class TextRule:
    """What a mercenary does that only the GM can apply."""

    name: str
    text: str
    when: Moment


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """Totals, with the mercenaries counted in."""

    role: str
    kind: Kind
    level: int
    cost: int
    hp: int
    ac: int
    fortitude: int
    reflex: int
    will: int
    attack: int
    damage: Dice
    range: int  # 1 where it has no ranged attack
    artillery: bool  # its main attack is ranged, as is that of siege equipment
    speed: int
    travels: str
    initiative: int
    size: Point
    capacity: int
    cover: str
    saves: int
    charge_damage: int
    escalade: int
    sure_footed: bool
    resist: tuple[str, ...]
    vulnerable: tuple[str, ...]
    mercenaries: tuple[str, ...]
    powers: Powers
    text_rules: tuple[TextRule, ...] = ()
    troops: int | None = None
    look: Look | None = None

    @property
    def fights(self) -> bool:
        return self.kind in ("company", "siege")

    @property
    def emblem(self) -> str:
        if self.look:
            return emblem_of(self.look)
        if self.kind == "transport" and self.travels == "land":
            return "wagon"
        return "flying" if self.travels == "air" and self.kind != "fortification" else ROLES[self.role].emblem
