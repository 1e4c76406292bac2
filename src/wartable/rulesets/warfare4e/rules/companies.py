"""A unit's numbers and price, from its role, level and mercenaries."""

from collections.abc import Iterable

from wartable.kit import Dice, fold, remembered
from wartable.rulesets.warfare4e.model.cards import ROLES, Card, Powers, TextRule
from wartable.rulesets.warfare4e.model.catalogue import Mercenary
from wartable.rulesets.warfare4e.model.scenario import CompanySpec, Spec

_DICE_FROM_LEVEL = ((21, (8, 8, 8, 8)), (15, (6, 6, 6, 6)), (9, (8, 8)), (4, (6, 6)), (0, (4, 4)))
_PRICES = (200, 360, 520, 680, 840, 1000, 1800, 2600, 3400, 4200, 5000)
USUAL_CAPACITY = 2


def price(level: int) -> int:
    return _PRICES[level] if level < len(_PRICES) else 5 * price(level - 5)


def _with_mercenaries(cost: int, hired: int) -> int:
    """Each adds a fifth of the company's own cost."""
    return cost + cost * hired // 5


def _capacity(unit: CompanySpec, squares: int) -> int:
    kind = ROLES[unit.role].kind
    if kind == "transport":
        return unit.capacity or USUAL_CAPACITY
    return squares if kind == "fortification" else 0


def _averaging(sides: tuple[int, ...], average: int) -> Dice:
    return Dice(sides, average - int(Dice(sides).average))


@remembered
def damage_dice(basic: Dice, written: str) -> Dice:
    """The dice for a power's "basic", "75%" or "2d6+3"."""
    if written == "basic":
        return basic
    if written.endswith("%"):
        return _averaging(basic.sides, int(basic.average) * int(written[:-1]) // 100)
    return Dice.parse(written)


@remembered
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
    powers = [*unit.own_powers, *(name for mercenary in hired for name in mercenary.powers)]
    return Card(
        role=unit.role,
        kind=role.kind,
        level=level,
        cost=_with_mercenaries(cost, len(hired)),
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
        capacity=_capacity(unit, width * height),
        cover=unit.cover or ("superior" if walled else "cover"),
        saves=added("saves"),
        charge_damage=sum(_points(damage, each.charge_damage) for each in hired),
        escalade=added("escalade"),
        sure_footed=any(mercenary.sure_footed for mercenary in hired),
        resist=(*unit.resist, *(each for mercenary in hired for each in mercenary.resist)),
        vulnerable=tuple(unit.vulnerable),
        mercenaries=tuple(mercenary.name for mercenary in hired),
        powers=powers_named(spec, powers) if powers else (),
        troops=unit.troops,
        look=unit.look,
        text_rules=tuple(TextRule(each.name, each.text, each.when) for each in hired if each.text),
    )
