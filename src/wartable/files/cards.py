"""Printed cards, set by Typst. What users have typed goes in as data, never as markup."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast
from unicodedata import category

import typst

from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.muster import Card
from wartable.core.words import find, listed, unknown
from wartable.rulesets import muster_of

PAPERS = {"a4": "a4", "letter": "us-letter"}  # and Typst's name for each
PNG_PPI = 220
FIRST_UNBUNDLED = "\u0530"  # Typst brings its own Latin, Greek and Cyrillic


@dataclass(frozen=True)
class Printed:
    card: Card
    side: int
    army: str


def deck(scenario: Scenario) -> list[Printed]:
    card = muster_of(scenario.ruleset).card
    return [
        Printed(card(scenario.spec, unit), number, side.name)
        for number, side in enumerate(scenario.spec.sides)
        for unit in side.units
    ]


@cache
def _emblems() -> dict[str, str]:
    """Each symbol of the pages' sprite as a picture of its own."""
    sprite = (files("wartable") / "web/static/emblems.svg").read_text("utf-8")
    symbols = re.findall(r'<symbol id="([^"]+)"(.*?)</symbol>', sprite, re.DOTALL)
    return {name: f'<svg xmlns="http://www.w3.org/2000/svg"{drawing}</svg>' for name, drawing in symbols}


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _set(cards: Sequence[Printed], kind: Literal["pdf", "png"], **settings: Any) -> bytes:
    data = {"cards": [asdict(card) for card in cards], "emblems": _emblems(), **settings}
    template = (files("wartable.files") / "templates/cards.typ").read_bytes()
    compiler = typst.Compiler(template, font_paths=_fonts(), sys_inputs={"deck": json.dumps(data)})
    return cast(bytes, compiler.compile(format=kind, ppi=PNG_PPI))


def as_pdf(cards: Sequence[Printed], title: str, paper: str) -> bytes:
    if (known := find(paper, PAPERS)) is None:
        raise BadInput(unknown("paper", paper, PAPERS))
    return _set(cards, "pdf", title=title, paper=PAPERS[known], warnings=unprintable(cards))


def as_png(printed: Printed) -> bytes:
    return _set([printed], "png", title=printed.card.name, paper=None)


def card_named(cards: Sequence[Printed], unit: str) -> Printed:
    named = {printed.card.name: printed for printed in cards}
    if (name := find(unit, named)) is None:
        raise BadInput(unknown("unit", unit, named))
    return named[name]


def unprintable(cards: Sequence[Printed]) -> list[str]:
    """A warning if no font on this computer has some letter, since Typst would print a box and say nothing."""
    text = json.dumps([asdict(card) for card in cards], ensure_ascii=False)
    letters = {letter for letter in text if letter >= FIRST_UNBUNDLED and category(letter) in ("Lo", "Lu", "Ll", "So")}
    if letters:
        from matplotlib.ft2font import FT2Font

        for path in {font.path for font in _fonts().fonts() if font.path}:
            has = FT2Font(path).get_char_index
            if not (letters := {letter for letter in letters if not has(ord(letter))}):
                break
    if not letters:
        return []
    return [
        f"No font on this computer has the letters {listed(sorted(letters)[:8])}, so they print as boxes. "
        "Install a font for that script, such as one of the Noto fonts, and start Wartable again."
    ]
