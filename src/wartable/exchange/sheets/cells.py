"""A spreadsheet as rows of text, whatever program saved it, or pasted from a note."""

import csv
import json
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import pairwise

from charset_normalizer import from_bytes

from wartable.core.faults import BadInput
from wartable.core.words import counted, listed
from wartable.exchange.sheets import workbooks
from wartable.exchange.subprocesses import run_with_limits
from wartable.exchange.yaml_text import MOST_BYTES

# Tables as a notes app or a chat writes them: drawn with bars and rules, or lined up with spaces.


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


# Files.


WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_MEGABYTES = 400
MOST_SECONDS = 20
MOST_LINES = 200_000
MOST_CELLS = 500_000
MOST_PASTED = 300_000  # letters; a longer text was saved by a program, with a separator
SEPARATORS = ",;\t|:"
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
NOT_TEXT = (
    "This is not text, or is in an encoding that Wartable cannot tell. "
    "If it is a spreadsheet, save it as CSV UTF-8 or xlsx."
)
DAMAGED = (
    "This spreadsheet is damaged, has a password or cells far outside its table, or is a file of another kind. "
    "Copy the table alone to a new file."
)
TOO_LARGE = (
    "This spreadsheet is too large: one is at most 5 MB, and 50 MB unpacked, with no cells far outside its table. "
    "Copy the table alone to a new file."
)


@dataclass
class Sheet:
    """One sheet of a workbook, or one way to split a text."""

    rows: dict[int, list[str]] = field(default_factory=dict)  # those that are filled, by number from 0
    name: str | None = None  # a text has none
    warnings: list[str] = field(default_factory=list)
    misquoted: list[int] = field(default_factory=list)  # rows whose quotation marks do not pair up
    size: int = 0

    def add(self, number: int, cells: list[str]) -> None:
        self.size += len(cells)
        if self.size > MOST_CELLS:
            raise BadInput(TOO_LARGE)
        if any(tidied := [cell and tidy(cell) for cell in cells]):
            self.rows[number] = tidied


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet program shows it. Both count from 0."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\ufeff", "").replace("\u200b", "")).strip()


def _split(text: str, separator: str, warnings: list[str]) -> Sheet:
    lines = list(StringIO(re.sub(rf'(?<!")" +(?=[{separator}\n])', '"', text)))  # a space after a closing quote
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    sheet = Sheet(warnings=warnings)
    for number in range(len(lines)):
        first = reader.line_num
        if first == len(lines) or len(sheet.rows) >= workbooks.MOST_ROWS:
            break
        try:
            cells = next(reader)
        except csv.Error:
            cells = lines[first].split(separator)  # as in "Mad" Dogs, where the quotes are part of the name
            if reader.line_num > first + 1 or any(cell.count('"') % 2 for cell in cells):
                sheet.misquoted.append(number)
        if any(cells):
            sheet.add(number, cells)
    return sheet


def _splits(raw: bytes) -> list[Sheet]:
    # With no sample to judge, the first encoding that fits is taken. A roster is too short for a guess to be safe.
    decoded = from_bytes(raw, steps=1, chunk_size=1, threshold=9, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in (text := str(decoded).rstrip("\x1a")):
        raise BadInput(NOT_TEXT)
    warnings = []
    if decoded.encoding == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        warnings = [
            "The file is not in UTF-8, and was read as Western European text. "
            f"If '{word[0]}' is not what you typed, save it as CSV UTF-8 and import it again."
        ]
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") + "\n"
    if text.count("\n") > MOST_LINES:
        raise BadInput(TOO_LARGE)
    separated = [_split(text, separator, warnings) for separator in SEPARATORS if separator in text]
    if len(text) > MOST_PASTED:
        return separated
    # Of two ways that find the same columns, the first is taken.
    lines = text.split("\n")
    drawn = [_drawn(lines, warnings)] if is_drawn(lines) else []
    aligned = [_sheet(None, aligned_rows(lines), warnings)] if "  " in text else []
    return [*drawn, *separated, *aligned]


def _drawn(lines: list[str], warnings: list[str]) -> Sheet:
    if beside := lines_beside(lines):
        numbers = listed(str(number + 1) for number in beside[:10])
        warnings = [*warnings, f"Left out, as no part of the table: {counted(len(beside), 'line')} ({numbers})."]
    return _sheet(None, drawn_rows(lines), warnings)


def _sheet(name: str | None, rows: Iterable[tuple[int, list[str]]], warnings: list[str]) -> Sheet:
    sheet = Sheet(name=name, warnings=warnings)
    for number, cells in rows:
        sheet.add(number, cells)
    return sheet


def _workbook(raw: bytes) -> list[Sheet]:
    failed, found = run_with_limits(workbooks.__file__, raw, MOST_MEGABYTES, MOST_SECONDS)
    if failed:
        raise BadInput(DAMAGED if failed == workbooks.DAMAGED else TOO_LARGE)
    book = json.loads(found)
    warnings = [f"{cell} holds a formula that gives no value, and is read as empty." for cell in book["unread"]]
    return [_sheet(name, rows, warnings) for name, rows in book["sheets"].items()]


def read_sheets(raw: bytes) -> list[Sheet]:
    if len(raw) > MOST_BYTES:
        raise BadInput("A spreadsheet is at most 5 MB.")
    return _workbook(raw) if raw.startswith(WORKBOOK_STARTS) else _splits(raw)
