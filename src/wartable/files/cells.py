"""A spreadsheet file as rows of text, whatever program saved it."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import StringIO

from charset_normalizer import from_bytes

from wartable.core.faults import BadInput
from wartable.core.words import counted, listed
from wartable.files import pasted, workbooks
from wartable.files.subprocesses import run_with_limits
from wartable.files.yaml_text import MOST_BYTES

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
    drawn = [_drawn(lines, warnings)] if pasted.is_drawn(lines) else []
    aligned = [_sheet(None, pasted.aligned_rows(lines), warnings)] if "  " in text else []
    return [*drawn, *separated, *aligned]


def _drawn(lines: list[str], warnings: list[str]) -> Sheet:
    if beside := pasted.lines_beside(lines):
        numbers = listed(str(number + 1) for number in beside[:10])
        warnings = [*warnings, f"Left out, as no part of the table: {counted(len(beside), 'line')} ({numbers})."]
    return _sheet(None, pasted.drawn_rows(lines), warnings)


def _sheet(name: str | None, rows: Iterable[tuple[int, list[str]]], warnings: list[str]) -> Sheet:
    sheet = Sheet(name=name, warnings=warnings)
    for number, cells in rows:
        sheet.add(number, cells)
    return sheet


def _workbook(raw: bytes) -> list[Sheet]:
    failed, found = run_with_limits("workbooks.py", raw, MOST_MEGABYTES, MOST_SECONDS)
    if failed:
        raise BadInput(DAMAGED if failed == workbooks.DAMAGED else TOO_LARGE)
    book = json.loads(found)
    warnings = [f"{cell} holds a formula that gives no value, and is read as empty." for cell in book["unread"]]
    return [_sheet(name, rows, warnings) for name, rows in book["sheets"].items()]


def read_sheets(raw: bytes) -> list[Sheet]:
    if len(raw) > MOST_BYTES:
        raise BadInput("A spreadsheet is at most 5 MB.")
    return _workbook(raw) if raw.startswith(WORKBOOK_STARTS) else _splits(raw)
