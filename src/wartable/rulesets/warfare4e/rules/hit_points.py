"""Damage, healing and temporary hit points."""

from wartable.core.dice import Modifier, added
from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.commanders import credit_damage
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def _working(terms: list[Modifier]) -> str:
    """Such as " (12 + 3 for vulnerability)". A plain roll, which has no label, needs none."""
    label, first = terms[0]
    if len(terms) == 1 and not label:
        return ""
    words = [f"{first} {label}".strip()]
    words += [f"{'+' if amount > 0 else '−'} {abs(amount)} {why}" for why, amount in terms[1:] if amount]
    return f" ({' '.join(words)})"


def hurt(state: Battlefield, unit: Unit, terms: list[Modifier], by: Unit | None, fate: Fate) -> None:
    """Temporary hit points go first. The caller sees to the fallen, once all of an attack's damage is dealt."""
    damage, was_bloodied = added(terms), unit.bloodied
    absorbed = min(damage, unit.temporary_hp)
    lost = min(damage - absorbed, unit.hp)
    unit.temporary_hp -= absorbed
    unit.hp -= lost
    fate.tell_numbers(
        unit.side, "{} takes {} damage{}, and has {} HP left.", unit.name, damage, _working(terms), unit.hp
    )
    if absorbed:
        fate.tell_numbers(unit.side, "That uses up {} temporary HP.", absorbed)
    if unit.hp and unit.bloodied and not was_bloodied:
        fate.tell("{} is bloodied.", unit.name)
    if by and by.side != unit.side:
        credit_damage(state, by, unit, lost)


def roll_and_hurt(
    state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate, charged_to: int | None = None
) -> None:
    """A basic attack, as far as its damage."""
    (stroke,) = strike(state, unit, power, (target,), fate, charged_to)
    fate.tell("It hits." if stroke.hit else "It misses.")
    if stroke.hit:
        hurt(state, target, stroke.damage, unit, fate)


def heal(unit: Unit, points: int, fate: Fate) -> None:
    regained = min(points, unit.card.hp - unit.hp)
    unit.hp += regained
    fate.tell("{} recovers." if regained else "{} regains nothing.", unit.name)
    if regained:
        fate.tell_numbers(unit.side, "It regains {} HP, and has {}.", regained, unit.hp)


def gain_temporary(unit: Unit, points: int, fate: Fate) -> None:
    if points > unit.temporary_hp:
        unit.temporary_hp = points
        fate.tell_numbers(unit.side, "{} has {} temporary HP.", unit.name, points)
    elif points:
        fate.tell_numbers(unit.side, "{} keeps the {} temporary HP that it has.", unit.name, unit.temporary_hp)
