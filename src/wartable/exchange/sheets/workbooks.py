"""Reads an xlsx, xls or ods workbook from standard input, and prints its cells as JSON.

This runs as a process of its own, and imports nothing of Wartable. A few bytes of a workbook can ask for gigabytes (a
cell in the far corner, a row repeated a million times), and the library then ends the process that it is in.
"""

import json
import re
import sys
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MOST_UNPACKED = 50 * 1024 * 1024
MOST_ROWS = 2100  # that are filled: enough to see that a roster has too many units
MOST_TEXT = 10 * 1024 * 1024
DAMAGED = 3  # the exit status; any other failure is for want of room
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NO_VALUE = re.compile(rb'<c r="(\w+)"[^<>]*(?: t="e"|><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>)')


Merge = tuple[int, int, int]  # the top row, the bottom row and the column


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _merges_of(table: ElementTree.Element) -> Iterator[Merge]:
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                yield top, top + span - 1, left
            left += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        top += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _ods_merges(raw: bytes) -> dict[str | None, list[Merge]]:
    """By sheet. The library gives only those of xlsx and xls."""
    with zipfile.ZipFile(BytesIO(raw)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table") if b"number-rows-spanned" in content else ()
    return {table.get(f"{_TABLE}name"): list(_merges_of(table)) for table in tables}


def _rows(sheet: CalamineSheet, ods_merges: list[Merge]) -> list[tuple[int, list[str]]]:
    cells = sheet.to_python(skip_empty_area=False)
    filled = ((number, list(map(_text, row))) for number, row in enumerate(cells) if row.count("") < len(row))
    rows = dict(islice(filled, MOST_ROWS))
    merges = [(top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]
    for top, bottom, left in merges + ods_merges:  # a side's name, beside all of its units
        for number in rows:
            if top < number <= bottom and top in rows:
                rows[number][left : left + 1] = rows[top][left : left + 1]
    return list(rows.items())


def _formulas_without_value(raw: bytes) -> Iterator[str]:
    """The library gives these as empty cells."""
    with zipfile.ZipFile(BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise MemoryError
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                yield from (f"Cell {cell[1].decode()}" for cell in _NO_VALUE.finditer(archive.read(name)))
            elif name == "content.xml" and b'value-type="error"' in archive.read(name):
                yield "A cell"


def _read(raw: bytes) -> dict[str, Any]:
    zipped = raw.startswith(b"PK")
    unread = list(islice(_formulas_without_value(raw), 10)) if zipped else []
    merges = _ods_merges(raw) if zipped else {}
    book = CalamineWorkbook.from_filelike(BytesIO(raw))
    shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = {name: _rows(book.get_sheet_by_name(name), merges.get(name, [])) for name in shown}
    return {"sheets": sheets, "unread": unread}


def main() -> None:
    try:
        found = json.dumps(_read(sys.stdin.buffer.read()))
    except MemoryError:
        raise
    except Exception:
        sys.exit(DAMAGED)
    if len(found) > MOST_TEXT:
        raise MemoryError
    print(found)


if __name__ == "__main__":
    main()
