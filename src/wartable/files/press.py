"""Has Typst set a template. What users have typed goes in as data, never as markup."""

import json
import re
import threading
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import category

import typst

from wartable.core.faults import BadInput
from wartable.core.words import find, listed, unknown
from wartable.files.subprocesses import run_with_limits
from wartable.files.typesetter import FAULTY

EMBLEMS = Path(__file__).parent / "templates" / "emblems.svg"  # the pages draw them too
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
        failed, said = run_with_limits("typesetter.py", job, MOST_MEGABYTES, MOST_SECONDS)
    if failed:
        raise RuntimeError(said.decode()) if failed == FAULTY else BadInput(no_room)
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
