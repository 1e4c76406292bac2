"""Conditions and bonuses: what they do, how they combine, and when they end."""

from collections.abc import Sequence
from dataclasses import replace

from wartable.kit import Check, Fate, Modifier, added
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS
from wartable.rulesets.warfare4e.model.state import Battlefield, Effect, Unit, Until
from wartable.rulesets.warfare4e.rules.reminders import remind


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


def attack_penalties(unit: Unit, targets: Sequence[Unit]) -> list[Modifier]:
    """Those of its conditions. A mark has none on an attack that includes whoever made it."""
    penalties = {}
    for effect in unit.effects:
        is_obeyed = effect.what == "marked" and any(target.name == effect.by for target in targets)
        if effect.what in CONDITIONS and CONDITIONS[effect.what].attack and not is_obeyed:
            penalties[effect.what] = CONDITIONS[effect.what].attack
    return list(penalties.items())


def halved(damage: list[Modifier], why: str) -> list[Modifier]:
    """Rounded down."""
    whole = added(damage)
    return [*damage, (why, whole // 2 - whole)]


def with_weakness(unit: Unit, damage: list[Modifier]) -> list[Modifier]:
    """Of the damage that a unit deals."""
    return halved(damage, f"for a {condition} attacker") if (condition := unit.hindered("half damage")) else damage


def speed_of(unit: Unit) -> int:
    if not unit.effects:
        return unit.card.speed
    speed = max(0, unit.card.speed + added(bonuses(unit, "speed")))
    return min(speed, max(1, speed // 2)) if unit.hindered("half speed") else speed


def in_words(effect: Effect) -> str:
    """In a few words with no number, such as "dazed"."""
    if effect.what == "ongoing":
        return f"taking ongoing {effect.type} damage".replace("  ", " ")
    if effect.what in CONDITIONS:
        return CONDITIONS[effect.what].being or effect.what
    return f"under the effect of {effect.power}"


# When an effect ends: at the start or end of a turn, or on a saving throw.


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
    whose = target if "target" in duration else user
    return "start" if duration.startswith("start") else "next end", whose.name


def _drop(unit: Unit, effect: Effect, fate: Fate) -> None:
    unit.effects.remove(effect)
    if not any(in_words(other) == in_words(effect) for other in unit.effects):
        fate.tell("{}: no longer {}.", unit.name, in_words(effect))


def expire(state: Battlefield, whose: str, moment: Until, fate: Fate) -> None:
    """At the "start" or "end" of a unit's turn, or of the place where its turn would have come."""
    for unit in state.units.values():
        for effect in tuple(unit.effects) if unit.effects else ():
            if effect.whose != whose:
                continue
            if effect.until == moment:
                _drop(unit, effect, fate)
            elif effect.until == "next end" and moment == "start":
                unit.effects[unit.effects.index(effect)] = replace(effect, until="end")


def make_saves(state: Battlefield, unit: Unit, fate: Fate) -> None:
    effects = [effect for effect in unit.effects if effect.until == "save"]
    if effects:
        remind(state, unit, "saving throw", fate)
    for effect in effects:
        if fate.check(SAVE, unit, [("saves", unit.card.saves), *bonuses(unit, "saves")], _SAVE_NEEDS):
            _drop(unit, effect, fate)
        else:
            fate.tell("{}: still {}.", unit.name, in_words(effect))
