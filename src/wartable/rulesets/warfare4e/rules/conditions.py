"""Conditions and bonuses: what they do, and how they combine."""

from wartable.core.dice import Modifier, added
from wartable.rulesets.warfare4e.rules.catalogue import CONDITIONS
from wartable.rulesets.warfare4e.rules.state import Effect, Unit


def add_effect(unit: Unit, new: Effect) -> None:
    """Of ongoing damage of one type only the largest stays, a new mark replaces the old, and nothing is there twice."""
    rivals = [old for old in unit.effects if old.what == new.what and old.type == new.type]
    if new.what == "ongoing":
        if any(old.amount >= new.amount for old in rivals):
            return
    elif new.what != "marked":
        rivals = [old for old in rivals if (old.until, old.whose, old.amount) == (new.until, new.whose, new.amount)]
        rivals = [old for old in rivals if new.what in CONDITIONS or old.power == new.power]
    unit.effects = [*(old for old in unit.effects if old not in rivals), new]


def bonuses(unit: Unit, *numbers: str) -> list[Modifier]:
    """Of one type only the best counts. Penalties and untyped bonuses add up, unless they are from the same power."""
    best: dict[str, Modifier] = {}
    for effect in unit.effects:
        if effect.what in numbers:
            kind = effect.power if effect.amount < 0 or effect.type == "untyped" else effect.type
            if kind not in best or abs(effect.amount) > abs(best[kind][1]):
                best[kind] = effect.power, effect.amount
    return list(best.values())


def dazed_or_stunned(unit: Unit) -> bool:
    """It then grants combat advantage, and neither flanks nor makes opportunity attacks."""
    return bool(unit.effects) and (unit.has("dazed") or unit.has("stunned"))


def halved(damage: list[Modifier], why: str) -> list[Modifier]:
    """Rounded down."""
    whole = added(damage)
    return [*damage, (why, whole // 2 - whole)]


def with_weakness(unit: Unit, damage: list[Modifier]) -> list[Modifier]:
    """Of the damage that a unit deals."""
    return halved(damage, "for a weakened attacker") if unit.has("weakened") else damage


def speed_of(unit: Unit) -> int:
    if not unit.effects:
        return unit.card.speed
    speed = max(0, unit.card.speed + added(bonuses(unit, "speed")))
    return min(speed, max(1, speed // 2)) if unit.has("slowed") else speed


def in_words(effect: Effect) -> str:
    """In a few words with no number, to follow "is"."""
    match effect.what:
        case "ongoing":
            return f"taking ongoing {effect.type} damage".replace("  ", " ")
        case "exposed":
            return "granting combat advantage"
        case condition if condition in CONDITIONS:
            return condition
    return f"under the effect of {effect.power}"
