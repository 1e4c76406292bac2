"""The party, a row for each PC: a name, a class, a level and, if the GM has them, AC and hit points."""

import re
from collections.abc import Mapping

from wartable.core.contract.levy import Classes, PlayerCharacter
from wartable.core.faults import BadInput
from wartable.core.words import find, unknown

MOST_PCS = 12
LONGEST_NAME = 60
LONGEST_PARTY = 1000  # characters
COLUMNS = ("name", "class", "level", "ac", "hp")

Row = Mapping[str, str]  # as it was typed, by column


def _number(row: Row, column: str, label: str, highest: int) -> int | None:
    if not (typed := row.get(column, "").strip()):
        return None
    if not (typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= highest):
        raise BadInput(f"{row['name'].strip()}: {label} is a whole number from 1 to {highest:,}, not '{typed[:20]}'.")
    return int(typed)


def character_in(row: Row, classes: Classes) -> PlayerCharacter:
    name, typed = " ".join(row.get("name", "").split()), row.get("class", "").strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"Each of the party needs a name, of at most {LONGEST_NAME} letters.")
    if not typed:
        raise BadInput(f"{name} needs a {classes.word}. Choose from: {', '.join(classes.names)}.")
    if (calling := find(typed, classes.names)) is None:
        raise BadInput(f"{name}: {unknown(classes.word, typed, classes.names, likeness=0.7)}")
    level = _number(row, "level", classes.level or "level", classes.highest_level)
    if classes.level and level is None:
        raise BadInput(f"{name} needs a number for their {classes.level}.")
    ac, hp = _number(row, "ac", "AC", 99), _number(row, "hp", "HP", 9999)
    if (ac or hp) and not classes.take_ac_and_hp:
        raise BadInput(f"{name}: AC and hit points have no part in this game. Leave them out.")
    return PlayerCharacter(name, calling, level, ac, hp)


def _row_in(words: str, classes: Classes) -> Row:
    row = {}
    for column in ("ac", "hp"):
        if found := re.search(rf"\b{column}\W*(\d+)", words, re.I) or re.search(rf"(\d+) ?{column}\b", words, re.I):
            row[column], words = found[1], words.replace(found[0], " ", 1)
    if found := re.search(r"\b(?:(?:level|lvl|lv|l|essence)\W*)?(\d+)(?:st|nd|rd|th)?\b(?:[ -]level)?", words, re.I):
        row["level"], words = found[1], words.replace(found[0], " ", 1)
    parts = re.sub(r"[():]", " ", words).split()
    known = [place for place, part in enumerate(parts) if find(part, classes.names)]
    if known or parts[1:]:
        row["class"] = parts.pop(known[-1] if known else -1)
    if parts[1:] and parts[-1].lower() in ("the", "a", "an"):
        parts.pop()
    return row | {"name": " ".join(parts)}


def rows_in(text: str, classes: Classes) -> list[Row]:
    """From one line, such as "Odo fighter 7 AC 20 HP 67, Lark wizard 7"."""
    if len(text) > LONGEST_PARTY:
        raise BadInput(f"That is {len(text):,} characters, and a party is at most {LONGEST_PARTY:,}.")
    text = re.sub(r",(?=\s*(?:(?:ac|hp|level)\b|\d+ ?(?:ac|hp)\b))", " ", text, flags=re.I)
    return [_row_in(words, classes) for words in re.split(r"[,;\n]|\band\b", text) if words.strip()]
