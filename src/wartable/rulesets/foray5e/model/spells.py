"""The bundled combat spells of the SRDs, and the slots that casters have."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import ceil
from typing import Any, Literal

from pydantic import TypeAdapter

from wartable.kit import Dice, fold
from wartable.rulesets.foray5e.model.figures import added_up
from wartable.rulesets.foray5e.model.stat_block import SaveEffect

SRD_2014 = "SRD 5.1"
SRD_2024 = "SRD 5.2"


class Spell(SaveEffect):
    source: str
    level: int
    roll: Literal["attack", "save"] | None = None
    adds_modifier: bool = False


@cache
def spells() -> list[Spell]:
    return TypeAdapter(list[Spell]).validate_json((files(__package__) / "spells.json").read_bytes())


@cache
def _by_name() -> dict[str, list[Spell]]:
    versions = defaultdict(list)
    for spell in spells():
        versions[fold(spell.name)].append(spell)
    return dict(versions)


def versions_of(name: str) -> list[Spell]:
    """One from each SRD that has it. A wizard's name in front of it is passed over."""
    return _by_name().get(fold(name)) or _by_name().get(fold(re.sub(r"^\w+'s ", "", name)), [])


def spell_named(name: str, revised: bool) -> Spell | None:
    """From the caster's own rules, if both have it."""
    return min(versions_of(name), key=lambda spell: (spell.source == SRD_2024) != revised, default=None)


# The attack or effect that a spell becomes for a caster.


_CANTRIPS_GROW_AT = (5, 11, 17)


@dataclass(frozen=True)
class Caster:
    level: int
    dc: int
    bonus: int  # to hit
    modifier: int


def _dice(spell: Spell, dice: Dice, caster: Caster, slot: int) -> str:
    rolls = [dice]
    if spell.level == 0:
        rolls *= 1 + sum(caster.level >= level for level in _CANTRIPS_GROW_AT)
    elif spell.per_level:
        rolls += [spell.per_level] * max(0, slot - spell.level)
    if spell.adds_modifier:
        rolls.append(Dice((), caster.modifier))
    return str(added_up(rolls))


def cast(spell: Spell, caster: Caster, slot: int = 0) -> dict[str, Any]:
    """As a `Weapon` if it makes an attack roll, and otherwise as a `SaveEffect`."""
    figures = {key: value for key, value in spell.written().items() if key in SaveEffect.model_fields}
    figures["spell_level"] = spell.level
    for key in figures.keys() & {"damage", "healing", "temporary_hp"}:
        figures[key] = _dice(spell, getattr(spell, key), caster, slot)
    if spell.roll == "save":
        figures["dc"] = caster.dc
    elif spell.roll == "attack":
        figures |= {"bonus": caster.bonus, "count": 0, "magical": True}
        if rider := {key: figures.pop(key) for key in ("condition", "ends") if key in figures}:
            figures["rider"] = rider
    return figures


# Spell slots, from level 1 up.


# For each level of spell, the levels at which a full caster gains a slot of it.
_SLOTS_GAINED_AT = (
    (1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,),
)  # fmt: skip
_PACT_SLOTS_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5


def full_caster_slots(level: int) -> list[int]:
    return [count for gained_at in _SLOTS_GAINED_AT if (count := sum(level >= each for each in gained_at))]


def half_caster_slots(level: int) -> list[int]:
    return full_caster_slots(ceil(level / 2))


def warlock_slots(level: int) -> list[int]:
    slot_level = min(ceil(level / 2), _HIGHEST_PACT_SLOT)
    return [0] * (slot_level - 1) + [sum(level >= each for each in _PACT_SLOTS_GAINED_AT)]


def slots_left_of(slots: list[int], had: list[int], had_left: list[int]) -> list[int]:
    """For a caster whose slots have changed: those that were spent stay spent."""
    spent = [most - left for most, left in zip(had, had_left, strict=False)]
    return [max(0, most - used) for most, used in zip(slots, spent, strict=False)]


def ordinal(level: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(level, f"{level}th")


def slots_in_words(slots: Sequence[int]) -> str:
    return ", ".join(f"{ordinal(level)} × {count}" for level, count in enumerate(slots, 1) if count)
