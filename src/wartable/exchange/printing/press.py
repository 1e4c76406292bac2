"""Printed cards, and whatever else Typst sets. What users have typed goes in as data, never as markup."""

import json
import re
import shutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import category

import typst

from wartable.core.battle.battle import Scenario
from wartable.core.contract.muster import PrintedCard
from wartable.core.faults import BadInput
from wartable.core.words import find, listed, unknown
from wartable.exchange.printing import typesetter
from wartable.exchange.subprocesses import run_with_limits
from wartable.storage.pictures import Pictures

EMBLEMS = Path(__file__).with_name("emblems.svg")  # the pages draw them too
PAPERS = {"a4": "a4", "letter": "us-letter"}  # and Typst's name for each
MOST_MEGABYTES = 1000
MOST_SECONDS = 60
_PRESS = threading.Lock()  # one run at a time, however often the button is pressed
FIRST_UNBUNDLED = "\u0530"  # Typst brings its own Latin, Greek and Cyrillic


@cache
def emblems() -> dict[str, str]:
    """Each symbol of the sprite as a picture of its own."""
    sprite = EMBLEMS.read_text("utf-8")
    symbols = re.findall(r'<symbol id="([^"]+)"(.*?)</symbol>', sprite, re.DOTALL)
    return {name: f'<svg xmlns="http://www.w3.org/2000/svg"{drawing}</svg>' for name, drawing in symbols}


def typeset(template: str, out: Path, no_room: str, data: dict[str, Any]) -> int:
    """Gives the number of sheets. `no_room` is the refusal if it takes too much memory or time."""
    job = json.dumps({"template": template, "out": str(out), "deck": data}).encode()
    with _PRESS:
        failed, said = run_with_limits(typesetter.__file__, job, MOST_MEGABYTES, MOST_SECONDS)
    if failed:
        raise RuntimeError(said.decode()) if failed == typesetter.FAULTY else BadInput(no_room)
    return int(said)


def paper_named(paper: str) -> str:
    if (known := find(paper, PAPERS)) is None:
        raise BadInput(unknown("paper", paper, PAPERS))
    return PAPERS[known]


def _unprintable(letters: str, fonts: typst.Fonts) -> Iterator[str]:
    """Typst refuses to make an archival PDF with a letter that it has no font for. Halving finds which."""
    trial = b"#set document(date: datetime.today())\n#sys.inputs.letters"
    try:
        typst.compile(trial, font_paths=fonts, sys_inputs={"letters": " ".join(letters)}, pdf_standards="a-2b")
    except typst.TypstError:
        if half := len(letters) // 2:
            yield from _unprintable(letters[:half], fonts)
            yield from _unprintable(letters[half:], fonts)
        else:
            yield letters


def without_a_font(text: str) -> list[str]:
    """A warning if no font on this computer has some letter, since Typst would print a box and say nothing."""
    letters = {letter for letter in text if letter >= FIRST_UNBUNDLED and category(letter) in ("Lo", "Lu", "Ll", "So")}
    missing = list(islice(_unprintable("".join(sorted(letters)), typst.Fonts()), 8)) if letters else []
    if not missing:
        return []
    return [
        f"No font on this computer has the letters {listed(missing)}, so they print as boxes. "
        "Install a font for that script, such as one of the Noto fonts, and print them again."
    ]


# Printed cards.


RUN = 96  # cards set at once, at about 3 MB each. Pages of four, six or eight come out full.
NO_ROOM = (
    "The cards could not be set: there is too much text on them, or this computer is short of memory or disk. "
    "Shorten any very long homebrew, and try again."
)


@dataclass(frozen=True)
class Printed:
    card: PrintedCard
    side: int
    army: str
    pictures: Mapping[str, Path] = field(default_factory=dict)  # of the unit and its characters, by their names


def deck(scenario: Scenario, pictures: Pictures | None = None) -> list[Printed]:
    card = scenario.ruleset.muster.card
    return [
        Printed(card(scenario.spec, unit), number, side.name, pictures.files_of(unit.written()) if pictures else {})
        for number, side in enumerate(scenario.spec.sides)
        for unit in side.units
    ]


def _for_typst(printed: Printed, folder: Path) -> dict[str, Any]:
    """It reads files only from the folder that it works in."""
    for picture in printed.pictures.values():
        shutil.copyfile(picture, folder / picture.name)
    card = asdict(printed.card) | {"kind": printed.card.described}
    return asdict(printed) | {
        "card": card,
        "pictures": {who: picture.name for who, picture in printed.pictures.items()},
    }


def _set_cards(cards: Sequence[Printed], out: Path, **settings: Any) -> int:
    plain = [_for_typst(printed, out.parent) for printed in cards]
    return typeset("cards.typ", out, NO_ROOM, {"cards": plain, "emblems": emblems(), **settings})


def as_pdf(cards: Sequence[Printed], title: str, paper: str) -> bytes:
    settings = {"title": title, "paper": paper_named(paper), "warnings": unprintable(cards)}
    with TemporaryDirectory() as folder:
        runs = []
        for first in range(0, len(cards), RUN):
            out = Path(folder, f"{first}.pdf")
            runs.append((out.name, _set_cards(cards[first : first + RUN], out, **settings)))
        if len(runs) != 1:
            typeset("binding.typ", out := Path(folder, "bound.pdf"), NO_ROOM, {"runs": runs, **settings})
        return out.read_bytes()


def as_png(printed: Printed) -> bytes:
    with TemporaryDirectory() as folder:
        _set_cards([printed], out := Path(folder, "card.png"), title=printed.card.name, paper=None)
        return out.read_bytes()


def card_named(cards: Sequence[Printed], unit: str) -> Printed:
    named = {printed.card.name: printed for printed in cards}
    if (name := find(unit, named)) is None:
        raise BadInput(unknown("unit", unit, named))
    return named[name]


def unprintable(cards: Sequence[Printed]) -> list[str]:
    text = json.dumps([(printed.army, asdict(printed.card)) for printed in cards], ensure_ascii=False)
    return without_a_font(text)
