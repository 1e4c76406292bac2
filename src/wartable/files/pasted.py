"""Tables as a notes app or a chat writes them: drawn with bars and rules, or lined up with spaces."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

Rows = Iterator[tuple[int, list[str]]]  # each with the number of its line, from 0
_BAR = re.compile(r"(?<!\\)[|│┃║]")
_RULE = re.compile(r"[\s|:+=\-─-╬]*")
_PHRASE = re.compile(r"\S+(?: \S+)*")  # two spaces end a cell


def is_ruling(line: str) -> bool:
    """A line that only draws the table, or fences it off."""
    drawn = _RULE.fullmatch(line) and re.search(r"[-=─━═]{3}|:-|-:|\|--?\|", line)
    return bool(drawn) or line.startswith("```")


def is_drawn(lines: list[str]) -> bool:
    return any(map(is_ruling, lines)) and any(map(_BAR.search, lines))


def _unmarked(cell: str) -> str:
    """Without Markdown's bold or italics round it."""
    text = cell.strip().replace("\\|", "|").replace("<br>", "\n")
    marked = re.fullmatch(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1", text)
    return marked[2] if marked else text


def drawn_rows(lines: list[str]) -> Rows:
    for number, line in enumerate(lines):
        if _BAR.search(line) and not is_ruling(line):
            cells = _BAR.split(line.strip())
            first = 0 if cells[0] else 1  # a bar at either end of the line is only the frame
            last = None if cells[-1] else -1
            yield number, [_unmarked(cell) for cell in cells[first:last]]


def lines_beside(lines: list[str]) -> list[int]:
    """The numbers of the lines of other text, below the top of a drawn table."""
    top = next(number for number, line in enumerate(lines) if _BAR.search(line))
    below = enumerate(lines[top:], top)
    return [number for number, line in below if line.strip() and not _BAR.search(line) and not is_ruling(line)]


def aligned_rows(lines: list[str]) -> Rows:
    """In a row with empty cells, each of the others goes to the column whose start is nearest in the fullest row."""
    rows = {number: list(_PHRASE.finditer(line)) for number, line in enumerate(lines) if not is_ruling(line)}
    starts = [phrase.start() for phrase in max(rows.values(), key=len, default=[])]
    borders = [(left + right) / 2 for left, right in pairwise(starts)]
    for number, phrases in rows.items():
        cells: list[str] = []
        for place, phrase in enumerate(phrases):
            last_with_room = len(starts) - len(phrases) + place
            column = min(bisect(borders, phrase.start()), last_with_room)
            cells += [""] * (column - len(cells)) + [phrase[0]]
        if cells:
            yield number, cells + [""] * (len(starts) - len(cells))
