"""Resistance and vulnerability. Of each, only the greatest that fits the damage counts."""

from wartable.core.dice import Modifier, added, at_least
from wartable.rulesets.warfare4e.rules.state import Unit


def _greatest(unit: Unit, what: str, own: tuple[str, ...], damage_type: str) -> int:
    greatest = 0
    for effect in unit.effects:
        if effect.what == what and effect.type in ("all", damage_type):
            greatest = max(greatest, effect.amount)
    for number, kind in map(str.split, own):
        if kind in ("all", damage_type):
            greatest = max(greatest, int(number))
    return greatest


def takes_damage_as_dealt(unit: Unit) -> bool:
    return not (unit.card.resist or unit.card.vulnerable or unit.has("resist") or unit.has("vulnerable"))


def with_resistance(unit: Unit, damage: list[Modifier], damage_type: str) -> list[Modifier]:
    """Against two types a unit has the lesser of its resistances, and the greater of its vulnerabilities."""
    card, dealt = unit.card, added(damage)
    if dealt <= 0:
        return at_least(0, damage)
    if takes_damage_as_dealt(unit):
        return damage
    types = damage_type.split(" and ")
    extra = max(_greatest(unit, "vulnerable", card.vulnerable, each) for each in types)
    resisted = min(_greatest(unit, "resist", card.resist, each) for each in types)
    terms = [("for vulnerability", extra), ("resisted", -min(resisted, dealt + extra))]
    return damage + [(label, amount) for label, amount in terms if amount]
