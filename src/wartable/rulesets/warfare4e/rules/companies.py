"""A unit's numbers and price, from its role, level and mercenaries."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainSerializer

from wartable.core.dice import Dice
from wartable.core.words import fold
from wartable.rulesets.warfare4e.grid import Point
from wartable.rulesets.warfare4e.prepare.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.rules.catalogue import Mercenary, Moment, Power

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
_DICE_FROM_LEVEL = ((21, (8, 8, 8, 8)), (15, (6, 6, 6, 6)), (9, (8, 8)), (4, (6, 6)), (0, (4, 4)))
_PRICES = (200, 360, 520, 680, 840, 1000, 1800, 2600, 3400, 4200, 5000)
USUAL_CAPACITY = 2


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

    @property
    def fights(self) -> bool:
        return self.kind in ("company", "siege")

    @property
    def emblem(self) -> str:
        return "flying" if self.travels == "air" and self.kind == "company" else ROLES[self.role].emblem


def price(level: int) -> int:
    return _PRICES[level] if level < len(_PRICES) else 5 * price(level - 5)


def _averaging(sides: tuple[int, ...], average: int) -> Dice:
    return Dice(sides, average - int(Dice(sides).average))


@lru_cache(1024)
def damage_dice(basic: Dice, written: str) -> Dice:
    """The dice for a power's "basic", "75%" or "2d6+3"."""
    if written == "basic":
        return basic
    if written.endswith("%"):
        return _averaging(basic.sides, int(basic.average) * int(written[:-1]) // 100)
    return Dice.parse(written)


@lru_cache(1024)
def _points(basic: Dice, written: str | None) -> int:
    return max(0, int(damage_dice(basic, written).average)) if written else 0


def amount(card: Card, written: str | None) -> int:
    """The number for a power's "5", "basic" or "50%"."""
    return _points(card.damage, written)


def powers_named(spec: Spec, names: Iterable[str]) -> Powers:
    known = spec.all_powers()
    return tuple(known[name] for name in dict.fromkeys(map(fold, names)) if name in known)


def _hired(spec: Spec, unit: CompanySpec) -> list[Mercenary]:
    known = spec.all_mercenaries() if unit.mercenaries else {}
    return [known[name] for name in map(fold, unit.mercenaries) if name in known]


def _basic_damage(unit: CompanySpec) -> Dice:
    if unit.damage and unit.damage.sides:
        return unit.damage
    average = unit.damage.bonus if unit.damage else unit.average_damage
    if average is None:
        average = (8 + unit.level) * ROLES[unit.role].damage_percent // 100
    return _averaging(next(sides for level, sides in _DICE_FROM_LEVEL if unit.level >= level), average)


def card_of(spec: Spec, unit: CompanySpec) -> Card:
    role, level, hired = ROLES[unit.role], unit.level, _hired(spec, unit)

    def added(number: str) -> int:
        return sum(getattr(mercenary, number) for mercenary in hired)

    def total(number: str, usual: int) -> int:
        typed = getattr(unit, number)
        return int(usual if typed is None else typed) + added(number)

    walled = role.kind == "fortification"
    width, height = unit.size if walled and unit.size else (1, 1)
    cost = price(level) if unit.cost is None else unit.cost
    damage, reach = _basic_damage(unit), unit.range or role.range
    return Card(
        role=unit.role,
        kind=role.kind,
        level=level,
        cost=cost + cost * len(hired) // 5,
        hp=total("hp", role.hp + role.hp_a_level * level),
        ac=total("ac", 14 + level + role.ac),
        fortitude=total("fortitude", 12 + level),
        reflex=total("reflex", 12 + level),
        will=total("will", 12 + level),
        attack=total("attack", 5 + level),
        damage=Dice(damage.sides, damage.bonus + sum(_points(damage, each.damage) for each in hired)),
        range=reach,
        artillery=role.range > 1 and reach > 1,
        speed=total("speed", role.speed),
        travels="land" if walled else unit.travels,
        initiative=total("initiative", level // 2),
        size=(width, height),
        capacity=width * height if walled else unit.capacity or USUAL_CAPACITY if role.kind == "transport" else 0,
        cover=unit.cover or ("superior" if walled else "cover"),
        saves=added("saves"),
        charge_damage=sum(_points(damage, each.charge_damage) for each in hired),
        escalade=added("escalade"),
        sure_footed=any(mercenary.sure_footed for mercenary in hired),
        resist=(*unit.resist, *(each for mercenary in hired for each in mercenary.resist)),
        vulnerable=tuple(unit.vulnerable),
        mercenaries=tuple(mercenary.name for mercenary in hired),
        powers=powers_named(spec, (name for mercenary in hired for name in mercenary.powers)) if hired else (),
        text_rules=tuple(TextRule(each.name, each.text, each.when) for each in hired if each.text),
    )
