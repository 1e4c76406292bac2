"""The bundled combat spells, and the attack or effect that each becomes for a caster."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wartable.kit import Dice
from wartable.rulesets.foray5e.creatures.page import Record
from wartable.rulesets.foray5e.creatures.sentences import added_up
from wartable.rulesets.foray5e.model.spells import Spell, spell_named
from wartable.rulesets.foray5e.model.stat_block import SaveEffect

_CANTRIPS_GROW_AT = (5, 11, 17)
# For each level of spell, the levels at which a full caster gains a slot of it.
_SLOTS_GAINED_AT = {
    1: (1, 1, 2, 3), 2: (3, 3, 4), 3: (5, 5, 6), 4: (7, 8, 9), 5: (9, 10, 18),
    6: (11, 19), 7: (13, 20), 8: (15,), 9: (17,),
}  # fmt: skip
_SPELL_LIST = re.compile(
    r"(?:Cantrips? \(at will\)|At will|(?P<a_day>\d+)/day(?P<each> each)?|\d\w\w[- ]level \((?P<slots>\d+) [^)]*\)) ?:",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Caster:
    level: int
    dc: int
    bonus: int  # to hit
    modifier: int


def slots(caster_level: int, spell_level: int) -> int:
    return sum(caster_level >= level for level in _SLOTS_GAINED_AT[spell_level])


def highest_slot(caster_level: int) -> int:
    return max(level for level in _SLOTS_GAINED_AT if slots(caster_level, level))


def _dice(spell: Spell, dice: Dice, caster: Caster, slot: int) -> str:
    rolls = [dice]
    if spell.level == 0:
        rolls *= 1 + sum(caster.level >= level for level in _CANTRIPS_GROW_AT)
    elif spell.per_level:
        rolls += [spell.per_level] * (slot - spell.level)
    if spell.adds_modifier:
        rolls.append(Dice((), caster.modifier))
    return str(added_up(rolls))


def cast(spell: Spell, caster: Caster, slot: int = 0) -> Record:
    """As a `Weapon` if it makes an attack roll, and otherwise as a `SaveEffect`."""
    figures = {key: value for key, value in spell.written().items() if key in SaveEffect.model_fields}
    for key in figures.keys() & {"damage", "healing", "temporary_hp"}:
        figures[key] = _dice(spell, getattr(spell, key), caster, slot)
    if spell.roll == "save":
        figures["dc"] = caster.dc
    elif spell.roll == "attack":
        figures |= {"bonus": caster.bonus, "count": 0, "magical": True}
        if rider := {key: figures.pop(key) for key in ("condition", "ends") if key in figures}:
            figures["rider"] = rider
    return figures


def spells_in(words: str, revised: bool) -> list[tuple[Spell, int]]:
    """The combat spells in a list of names, each with the slot that it is cast with."""
    found = []
    for item in re.split(r",|\bor\b|\.(?: |$)", words):
        if spell := spell_named(re.sub(r"\(.*| in response.*| on .*", "", item).strip(" -•"), revised):
            higher = re.search(r"level (\d)|(\d)\w\w[- ]level", item)
            found.append((spell, int(higher[1] or higher[2]) if higher else spell.level))
    return found


def listed_spells(text: str, caster: Caster, revised: bool) -> Iterator[Record]:
    """Those under headings such as "At will:" and "1st level (4 slots):". Spells that share slots divide them."""
    headings = list(_SPELL_LIST.finditer(text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        known = spells_in(text[heading.end() : following.start() if following else None], revised)
        times = int(heading["a_day"] or heading["slots"] or 0)
        for place, (spell, slot) in enumerate(known):
            share = times if heading["each"] else len(range(place, times, len(known)))
            yield cast(spell, caster, slot) | ({"uses": max(1, share)} if times else {})
