"""A spreadsheet file as rows of text, whatever program saved it."""

import csv
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO, StringIO

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from wartable.core.faults import BadInput
from wartable.files.yaml_text import MOST_BYTES

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_UNPACKED = 50 * 1024 * 1024
MOST_CELLS = 2_000_000
SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
DAMAGED = "This spreadsheet is damaged, has a password, or is a file of another kind."
_END = "\0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"([^<>]*)(?<!/)>')


@dataclass
class Grid:
    """One sheet of a workbook, or one way to split a text."""

    rows: list[list[str]]
    sheet: str | None = None
    warnings: list[str] = field(default_factory=list)
    unclosed: bool = False  # the last row opens a quote that never closes


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet program shows it. Both count from 0."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return re.sub("[\ufeff\u200b]", "", re.sub("\r\n?", "\n", str(cell))).strip()


def _splits(raw: bytes) -> Iterator[Grid]:
    decoded = from_bytes(raw, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if decoded is None or _END in (text := str(decoded).rstrip("\x1a")):
        raise BadInput("This is not text that Wartable can read. If it is a spreadsheet, save it as CSV UTF-8 or xlsx.")
    warnings = []
    if not decoded.encoding.startswith("utf") and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        warnings = [
            f"The file is not in UTF-8, and was read as {decoded.encoding}. "
            f"If '{word[0]}' is not what you typed, save it as CSV UTF-8 and import it again."
        ]
    for separator in SEPARATORS:
        lines = StringIO(f"{text}\n{_END}", newline="")
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:  # a cell of a length that only the wrong separator, or a file of another kind, gives
            continue
        closed = rows[-1] == [_END]
        yield Grid([list(map(_text, row)) for row in (rows[:-1] if closed else rows)], None, warnings, not closed)


def _survey(raw: bytes) -> list[str]:
    """Refuses what would fill the memory, and warns of formulas without a value, which the reader gives as empty."""
    warnings = []
    with zipfile.ZipFile(BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadInput("A spreadsheet is at most 5 MB, and 50 MB unpacked.")
        for name in archive.namelist():
            part = archive.read(name) if name.endswith(".xml") else b""
            cells = _FILLED_CELL.findall(part)
            width = max((int(letters, 36) - 9 for letters, _, _ in cells), default=0)  # near enough
            if width * max((int(row) for _, row, _ in cells), default=0) > MOST_CELLS:
                raise BadInput("This spreadsheet has cells far outside its table. Copy the table to a new file.")
            warnings += [
                f"Cell {(letters + row).decode()} holds a formula's error, and is read as empty."
                for letters, row, rest in cells
                if b't="e"' in rest
            ]
    return warnings[:10]


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():  # a side's name, beside all of its units
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _sheets(raw: bytes) -> list[Grid]:
    try:
        warnings = _survey(raw) if raw.startswith(b"PK") else []
        book = CalamineWorkbook.from_filelike(BytesIO(raw))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [Grid(_rows(book.get_sheet_by_name(name)), name, warnings) for name in shown]
    except BadInput:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        raise BadInput(DAMAGED) from None


def grids(raw: bytes) -> list[Grid]:
    if len(raw) > MOST_BYTES:
        raise BadInput("A spreadsheet is at most 5 MB.")
    return _sheets(raw) if raw.startswith(WORKBOOK_STARTS) else list(_splits(raw))
