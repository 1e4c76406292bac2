"""Resistance and vulnerability. Of each, only the greatest that fits the damage counts."""

from wartable.rulesets.warfare4e.rules.state import Unit


def _greatest(unit: Unit, what: str, own: tuple[str, ...], damage_type: str | None) -> int:
    lasting = [(effect.amount, effect.type) for effect in unit.effects if effect.what == what]
    innate = [(int(number), kind) for number, kind in map(str.split, own)]
    return max((number for number, kind in lasting + innate if kind in ("all", damage_type)), default=0)


def after_resistance(unit: Unit, damage: int, damage_type: str | None) -> int:
    card = unit.card
    if damage > 0 and (unit.effects or card.resist or card.vulnerable):
        damage += _greatest(unit, "vulnerable", card.vulnerable, damage_type)
        damage -= _greatest(unit, "resist", card.resist, damage_type)
    return max(0, damage)
