"""The lines of a stat block that list resistances, immunities and vulnerabilities."""

import re

from wartable.core.words import find
from wartable.rulesets.foray5e.prepare.creatures.page import Page, Record, tidied
from wartable.rulesets.foray5e.prepare.creatures.sentences import CONDITIONS, damage_types_in
from wartable.rulesets.foray5e.prepare.stat_block import DAMAGE_TYPES

PHYSICAL = ("bludgeoning", "piercing", "slashing")
_PLAIN_WORDS = {"and", "from", "damage", "nonmagical", "attacks", "weapons", "none", *DAMAGE_TYPES}


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"non[- ]magical", "nonmagical", text.lower()))


def _types(key: str, clause: str) -> dict[str, list[str]]:
    """The damage types in one clause, under the stat block's keys."""
    types, words = damage_types_in(clause), _words(clause)
    if "nonmagical" in words and key != "vulnerabilities":
        # In "fire, piercing and slashing from nonmagical attacks", fire is always resisted.
        nonmagical = [each for each in types if each in PHYSICAL] or types
        return {key: [each for each in types if each not in nonmagical], f"nonmagical_{key}": nonmagical}
    return {} if {"from", "while"} & set(words) else {key: types}


def defences(page: Page) -> tuple[Record, list[str]]:
    """The stat block's fields, and a sentence for each line that has an exception which they do not hold."""
    fields: dict[str, list[str]] = {}
    left_out = []
    lines = {"resistances": page.resistances, "immunities": page.immunities, "vulnerabilities": page.vulnerabilities}
    for key, line in lines.items():
        for clause in tidied(line).split(";"):
            for field, types in _types(key, clause).items():
                fields[field] = list(dict.fromkeys([*fields.get(field, []), *types]))
        if unread := [word for word in _words(line) if word not in _PLAIN_WORDS and not find(word, CONDITIONS)]:
            left_out.append(f"Its {key} have a special case, which is left to the GM ({' '.join(unread[:12])}).")
    # The 2024 wording has damage and conditions in one line.
    conditions = [word for word in _words(page.immunities) if find(word, CONDITIONS)]
    conditions += re.findall(r"\w[^,;]*", tidied(page.condition_immunities))
    fields["condition_immunities"] = list(dict.fromkeys(find(each, CONDITIONS) or each for each in conditions))
    return {key: names for key, names in fields.items() if names}, left_out
