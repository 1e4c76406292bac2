"""Headcounts as people write them: "1,200", "two hundred and fifty", "half a dozen", "1.5k"."""

import re
from fractions import Fraction

from wartable.core.faults import BadInput

_ONES = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SMALL = dict(zip(_ONES, range(20), strict=True)) | dict(zip(_TENS, range(20, 100, 10), strict=True))
_SMALL |= {"couple": 2, "pair": 2, "trio": 3, "single": 1, "lone": 1}
_TIMES = {"dozen": 12, "score": 20, "hundred": 100}
_THOUSANDS = {"k": 1000, "thousand": 1000, "million": 1_000_000}
NUMBER_WORDS = {*_SMALL, *_TIMES, *_THOUSANDS, "half"}

DIGITS = r"\d{1,3}(?:[, '’]\d{3})+(?!\d)|\d+(?:\.\d+)?"


def is_number(word: str) -> bool:
    return word[0].isdecimal() or word in NUMBER_WORDS


def continues_a_number(before: str, word: str, after: str) -> bool:
    """For the small words inside one: "half a dozen", "two hundred and fifty"."""
    if word == "a":
        return before == "half" and after in (*_TIMES, *_THOUSANDS)
    return word == "and" and before in ("hundred", "thousand") and bool(after) and is_number(after)


def _value(word: str) -> Fraction:
    if re.fullmatch(r"\d{1,3}\.\d{3}", word):
        raise BadInput(f"'{word}' could be {word.replace('.', '')}, or a fraction. Write it without the point.")
    if word == "half":
        return Fraction(1, 2)
    return Fraction(_SMALL[word] if word in _SMALL else re.sub(r"[, '’]", "", word))


def number_in(words: list[str]) -> int:
    """Raises BadInput for what is not one whole number, such as "200 300"."""
    unclear = BadInput(f"'{' '.join(words)[:40]}' is not one whole number. Write it like 300.")
    thousands, rest, room = Fraction(0), Fraction(0), None  # what is added next must be less than the room
    for word in (word for word in words if word not in ("a", "and")):
        if word in _THOUSANDS:
            thousands, rest, room = thousands + (rest or 1) * _THOUSANDS[word], Fraction(0), 1000
        elif word in _TIMES:
            rest, room = (rest or Fraction(1)) * _TIMES[word], 100 if word == "hundred" else 0
        elif room is None or _value(word) < room:
            rest, room = rest + _value(word), 10 if word in _TENS else 0
        else:
            raise unclear
    if (thousands + rest).denominator != 1:
        raise unclear
    return int(thousands + rest)
