"""The lists of spells in a stat block."""

import re
from collections.abc import Iterator

from wartable.rulesets.foray5e.creatures.account import Match, Words
from wartable.rulesets.foray5e.creatures.page import Record
from wartable.rulesets.foray5e.creatures.tidying import NUMBER, number, pattern
from wartable.rulesets.foray5e.model.spells import Caster, Spell, cast, spell_named


def without_slots(figures: Record, limits: Record) -> Record:
    """For a spell that is cast so many times a day, or else at will."""
    at_will = {"at_will": True} if figures["spell_level"] and not {"uses", "recharge"} & limits.keys() else {}
    return {key: value for key, value in figures.items() if key != "per_level"} | limits | at_will


_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_LEVEL = (
    r"(?:(?:\d\w\w ?- ?)?(?P<level>\d)(?:st|nd|rd|th)(?:[- ]level)?|Level (?P<level_last>\d)"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)})[- ]level)(?: spells)?"
)
_SLOTS = rf" ?(?:\((?P<slots>{NUMBER})\b[^)]{{0,30}}\)|\(?(?P<boxes>[O○☐ ]{{1,12}})\)?)"
_A_DAY = r"(?P<a_day>\d+) ?(?:/|per |a ) ?(?:day|(?:\w+ )?rest)(?P<each>,? each|e\b)?"
SPELL_LIST = pattern(
    rf"\b(?:Cantrips?(?: \([^)]{{1,20}}\))?|At[- ]will|{_A_DAY}|{_LEVEL}(?:{_SLOTS})?)"
    r"(?: ?:|(?:(?<=slots\))|(?<=slot\))|(?<=will\)))(?: ?[-.])?)"
)
_BETWEEN_SPELLS = pattern(r"(?:,|;|\bor\b|\band\b|\.)(?![^()]*\))")
_AFTER_A_NAME = pattern(r" ?\(| in response| on | spell\b|,|;|\.|\bor\b|\band\b")
_FROM_A_SLOT = pattern(r"\((?:as an? |at |cast at )?(?:level (\d)|(\d)\w\w[- ]level)(?: version| spell)?\)")


def spells_in(words: Words, revised: bool) -> Iterator[tuple[Spell, int, Words]]:
    """The combat spells in a list of names, each with the slot that it is cast from, and its name in the list."""
    for item in words.split(_BETWEEN_SPELLS):
        name = item.before(item.find(_AFTER_A_NAME))
        if spell := spell_named(re.sub(r"^\W+|\W+$", "", name.text), revised):
            higher = item.find(_FROM_A_SLOT)
            slot = int(higher[1] or higher[2]) if higher else spell.level
            is_all_played = spell.per_level or slot <= spell.level
            written = Words(words.account, name.start, higher.end()) if higher and is_all_played else name
            yield spell, slot, written


def _level_in(heading: Match) -> int:
    if heading["ordinal"]:
        return _ORDINALS.index(heading["ordinal"].lower()) + 1
    return int(heading["level"] or heading["level_last"] or 0)


def _as_listed(heading: Match, spells: list[Record]) -> list[Record]:
    """Spells that share a day's uses divide them."""
    if _level_in(heading):
        return spells
    times = int(heading["a_day"] or 0)
    shares = [times if heading["each"] else len(range(place, times, len(spells))) for place in range(len(spells))]
    return [
        without_slots(spell, {"uses": max(1, share)} if times else {})
        for spell, share in zip(spells, shares, strict=True)
    ]


def listed_spells(words: Words, caster: Caster, revised: bool) -> tuple[list[Record], dict[int, int]]:
    """Those under headings such as "At will:" and "1st level (4 slots):", and the slots of each level."""
    headings = words.find_all(SPELL_LIST)
    spells: list[Record] = []
    slots: dict[int, int] = {}
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        known = list(spells_in(words.after(heading).before(following), revised))
        spells += _as_listed(heading, [cast(spell, caster, slot) for spell, slot, _ in known])
        for _, _, name in known:
            name.play_all()
        count = number(heading["slots"]) if heading["slots"] else len((heading["boxes"] or "").replace(" ", ""))
        if count and _level_in(heading):
            slots[_level_in(heading)] = count
        if known or count:
            words.of(heading).play_all()
    return spells, slots
