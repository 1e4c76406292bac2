"""Damage, healing and temporary hit points."""

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.commanders import credit_damage
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def hurt(state: Battlefield, unit: Unit, damage: int, by: Unit | None, fate: Fate) -> None:
    """Temporary hit points go first. The caller sees to the fallen, once all of an attack's damage is dealt."""
    was_bloodied = unit.bloodied
    absorbed = min(damage, unit.temporary_hp)
    lost = min(damage - absorbed, unit.hp)
    unit.temporary_hp -= absorbed
    unit.hp -= lost
    fate.tell_numbers(unit.side, "{} takes {} damage, and has {} HP left.", unit.name, damage, unit.hp)
    if unit.hp and unit.bloodied and not was_bloodied:
        fate.tell("{} is bloodied.", unit.name)
    if by and by.side != unit.side:
        credit_damage(state, by, unit, lost)


def roll_and_hurt(
    state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate, charged_to: int | None = None
) -> None:
    """A basic attack, as far as its damage."""
    (blow,) = strike(state, unit, power, (target,), fate, charged_to)
    fate.tell("It hits." if blow.hit else "It misses.")
    if blow.hit:
        hurt(state, target, blow.damage, unit, fate)


def heal(unit: Unit, points: int, fate: Fate) -> None:
    unit.hp = min(unit.card.hp, unit.hp + points)
    fate.tell("{} recovers.", unit.name)
    fate.tell_numbers(unit.side, "It has {} HP.", unit.hp)


def gain_temporary(unit: Unit, points: int, fate: Fate) -> None:
    if points > unit.temporary_hp:
        unit.temporary_hp = points
        fate.tell_numbers(unit.side, "{} has {} temporary HP.", unit.name, points)
