"""How dangerous a unit is, roughly. It sorts the list of orders and guides the tactics, but decides no rule."""

from functools import cache

# How much more than its stats say a unit is to be feared: for its reach, its charge or its traits.
_MENACE = {"Levies": 0.9, "Archers": 1.2, "Cavalry": 1.5, "Flying": 1.3}
_DOUBLING = {"Brutal": 2.0, "Hurl Rocks": 3.0, "Martial": 1.5, "Horrify": 1.3}


@cache
def chance(face: int) -> float:
    """Of a d20 showing that face or more."""
    return min(20, max(0, 21 - face)) / 20


def threat_of(attack: int, power: int, unit_type: str, traits: tuple[str, ...], has_orders: bool) -> float:
    """Roughly the casualties that it is worth to its side each round."""
    plain = (chance(13 - attack) + 0.05) * (chance(13 - power) + 0.05)
    doubling = max([_DOUBLING.get(trait, 1.0) for trait in traits], default=1.0)
    return plain * _MENACE.get(unit_type, 1.0) * doubling * (1.5 if has_orders else 1.0)


def threat_of_walls(morale_bonus: int) -> float:
    return 0.04 * max(morale_bonus, 0) + 0.001
