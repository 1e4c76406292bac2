"""Matching and writing the words that people type and read."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache


@lru_cache(1024)
def fold(word: str) -> str:
    """The form in which two spellings of a key, keyword or name are equal."""
    return re.sub(r"[\s_\-‐-–]+", "", word).casefold()


def find(word: str, known: Iterable[str]) -> str | None:
    """The known spelling of a word."""
    folded = fold(word)
    return next((candidate for candidate in known if fold(candidate) == folded), None)


def unknown(kind: str, word: str, known: Iterable[str], most_to_list: int = 40, likeness: float = 0.55) -> str:
    """Says that a word is not known, and suggests the nearest. With none near, it lists them all if they are few."""
    spellings = {fold(candidate): candidate for candidate in known}
    word = word[:60]
    message = f"Unknown {kind} '{word}'."
    if near := get_close_matches(fold(word), spellings, n=1, cutoff=likeness):
        return f"{message} Did you mean '{spellings[near[0]]}'?"
    return f"{message} Choose from: {', '.join(spellings.values())}." if 0 < len(spellings) <= most_to_list else message


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself or, where that is taken, the name with the first free number."""
    folded = {fold(other) for other in taken}
    stem = re.sub(r" \d+$", "", name)[:74]
    number = 1
    while fold(name) in folded:
        number += 1
        name = f"{stem} {number}"
    return name


def initials(name: str) -> str:
    """At most two letters, for a pennant."""
    words = [word for word in name.split() if word.lower() not in ("the", "of")] or name.split()
    return "".join(word[0] for word in words[:2]).upper()


def titled(words: str) -> str:
    """As the name of a unit: "Orcs with Bows"."""
    small = ("at", "in", "of", "on", "the", "with")
    name = re.sub(r"[^\W\d_]+", lambda word: word[0] if word[0] in small else word[0].capitalize(), words.strip())
    return name[:1].upper() + name[1:]


def with_headcount(kind: str, troops: int | None) -> str:
    return f"{kind}, {troops:,} strong" if troops and troops > 1 else kind


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def with_full_stop(text: str) -> str:
    text = text.strip()
    return text if text.endswith((".", "!", "?")) else f"{text}."


def percent(chance: float) -> str:
    """Never rounds to a certainty that it is not."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
