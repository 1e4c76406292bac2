"""When an effect ends: at the start or end of a turn, or on a saving throw."""

from dataclasses import replace

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.conditions import bonuses, in_words
from wartable.rulesets.warfare4e.rules.reminders import remind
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
    whose = target if "target" in duration else user
    return "start" if duration.startswith("start") else "next end", whose.name


def _drop(unit: Unit, effect: Effect, fate: Fate) -> None:
    unit.effects.remove(effect)
    if not any(in_words(other) == in_words(effect) for other in unit.effects):
        fate.tell("{} is no longer {}.", unit.name, in_words(effect))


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
            fate.tell("{} is still {}.", unit.name, in_words(effect))
