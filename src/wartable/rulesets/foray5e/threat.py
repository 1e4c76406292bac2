"""How dangerous a unit is, roughly. It sorts the list of orders and guides the tactics, but decides no rule."""

from collections.abc import Sequence
from functools import cache

from wartable.rulesets.foray5e.rulebook import Rule

# How much more than its stats say a unit is to be feared, for its reach or its charge.
_MENACE = {"Levies": 0.9, "Archers": 1.2, "Cavalry": 1.5, "Flying": 1.3}
_ADVANTAGE = 4  # about what it is worth on a d20


@cache
def chance(face: int) -> float:
    """Of a d20 showing that face or more."""
    return min(20, max(0, 21 - face)) / 20


def _share(rule: Rule) -> float:
    """Of its attacks that a rule is likely to touch. A few uses a battle hardly count."""
    if rule.uses and rule.per == "battle":
        return 0.0
    return 0.5 if rule.against or rule.while_ else 1.0


def _bonus(rule: Rule, stat: str) -> float:
    amounts = {"add": rule.amount or 0, "advantage": _ADVANTAGE, "disadvantage": -_ADVANTAGE}
    return amounts.get(rule.does, 0) * _share(rule) if rule.stat == stat else 0


def _multiplier(rule: Rule) -> float:
    amount = rule.amount or 0
    at_most = {"inflict": amount, "skip Power": 1.5 * amount, "exhaust": 1.3, "critical": 1 + (20 - amount) / 12}
    return 1 + (at_most.get(rule.does, 1) - 1) * _share(rule)


def landing(attack: int, power: int, defense: int = 13, toughness: int = 13) -> float:
    """Roughly how often an attack does harm. By default, it is to a middling unit."""
    return (chance(defense - attack) + 0.05) * (chance(toughness - power) + 0.05)


def threat_of(attack: int, power: int, unit_type: str, rules: Sequence[Rule], has_orders: bool) -> float:
    """Roughly the casualties that it is worth to its side each round."""
    attack += round(sum(_bonus(rule, "Attack") for rule in rules))
    power += round(sum(_bonus(rule, "Power") for rule in rules))
    multiplier = max(map(_multiplier, rules), default=1.0)
    return landing(attack, power) * _MENACE.get(unit_type, 1.0) * multiplier * (1.5 if has_orders else 1.0)


def threat_of_walls(morale_bonus: int) -> float:
    return 0.04 * max(morale_bonus, 0) + 0.001
