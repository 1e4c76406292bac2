"""Printed cards."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.muster import PrintedCard
from wartable.core.words import find, unknown
from wartable.files.pictures import Pictures
from wartable.files.press import emblems, paper_named, typeset, without_a_font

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
    return asdict(printed) | {"pictures": {who: picture.name for who, picture in printed.pictures.items()}}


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
