"""Conditions, bonuses and resistance: what they do, how they combine, and when they end."""

from dataclasses import replace

from wartable.core.dice import Check, Modifier, added
from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.powers import CONDITIONS
from wartable.rulesets.warfare4e.rules.state import Battlefield, Effect, Unit, Until

SAVE = Check("Saving throw", outcomes=("fails", "saves"))
_SAVE_NEEDS = (("to save", 10),)


def ending(state: Battlefield, duration: str, user: Unit, target: Unit) -> tuple[Until, str]:
    """A power's duration, as when it ends and on whose turn."""
    if duration == "save ends":
        return "save", ""
    if duration == "end of battle":
        return "battle", ""
    if duration == "end of this turn":
        return "end", state.now.unit
    return "start" if duration.startswith("start") else "next end", (target if "target" in duration else user).name


def lay(unit: Unit, new: Effect) -> None:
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


def reeling(unit: Unit) -> bool:
    """Dazed or stunned: it grants combat advantage, and neither flanks nor makes opportunity attacks."""
    return bool(unit.effects) and any(effect.what in ("dazed", "stunned") for effect in unit.effects)


def speed_of(unit: Unit) -> int:
    if not unit.effects:
        return unit.card.speed
    speed = max(0, unit.card.speed + added(bonuses(unit, "speed")))
    return min(speed, max(1, speed // 2)) if unit.has("slowed") else speed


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


def named(effect: Effect) -> str:
    """In a few words with no number, to follow "is"."""
    match effect.what:
        case "ongoing":
            return f"taking ongoing {effect.type} damage".replace("  ", " ")
        case "exposed":
            return "granting combat advantage"
        case condition if condition in CONDITIONS:
            return condition
    return f"under the effect of {effect.power}"


def _drop(unit: Unit, effect: Effect, fate: Fate) -> None:
    unit.effects.remove(effect)
    worth_telling = effect.what in (*CONDITIONS, "ongoing") and effect.power != "Double-Time"
    if worth_telling and not any(named(other) == named(effect) for other in unit.effects):
        fate.tell("{} is no longer {}.", unit.name, named(effect))


def expire(state: Battlefield, whose: str, moment: Until, fate: Fate) -> None:
    """At the "start" or "end" of a unit's turn, or of the place where its turn would have come."""
    for unit in state.units.values():
        if unit.effects:
            for effect in [effect for effect in unit.effects if effect.whose == whose]:
                if effect.until == moment:
                    _drop(unit, effect, fate)
                elif effect.until == "next end" and moment == "start":
                    unit.effects[unit.effects.index(effect)] = replace(effect, until="end")


def make_saves(unit: Unit, fate: Fate) -> None:
    for effect in [effect for effect in unit.effects if effect.until == "save"]:
        if fate.check(SAVE, unit, [("saves", unit.card.saves), *bonuses(unit, "saves")], _SAVE_NEEDS):
            _drop(unit, effect, fate)
        else:
            fate.tell("{} is still {}.", unit.name, named(effect))
