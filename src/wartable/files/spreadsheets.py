"""A roster, a unit a row: read from a spreadsheet, and written as CSV."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from wartable.core.faults import BadInput, Fault, Path
from wartable.core.registry import rulesets
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import MOST_UNITS, TOO_MANY_UNITS
from wartable.core.validation import child
from wartable.core.words import find, listed, unknown
from wartable.files.cells import Sheet, cell_name, read_sheets
from wartable.files.columns import NAME, SIDE, Column, column_headed, columns_of
from wartable.files.wording import wording_of
from wartable.files.workbooks import MOST_ROWS

MOST_TITLE_ROWS = 50
MOST_COLUMNS = 300
NO_HEADER = (
    "No row of column names was found. A roster has one, with Name and fields such as Type, Role or Members, "
    "and a unit in each row below it. In a text file, commas, semicolons, tabs, bars or colons separate the cells."
)


class _Header(NamedTuple):
    sheet: Sheet
    row: int
    ruleset: AnyRuleset
    columns: dict[int, Column]  # by place


@dataclass
class Row:
    number: int  # from 0
    army: str | None
    unit: dict[str, Any]


@dataclass
class Roster:
    ruleset: AnyRuleset
    columns: dict[int, Column]
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # and warnings

    @property
    def armies(self) -> list[str | None]:
        """Their names, in order. A sheet without a Side column is one army with none."""
        return list(dict.fromkeys(row.army for row in self.rows))

    def blame(self, row: int, place: int, message: str, *, warning: bool = False) -> None:
        self.faults.append(Fault((), f"Cell {cell_name(row, place)}: {message}", warning, line=row + 1))

    def placed(self, row: Row, path: Path, fault: Fault) -> Fault:
        """A fault at a path inside a row's unit, with the cell that it comes from."""
        holding = [place for place, column in self.columns.items() if path[: len(column.path)] == column.path]
        within = [place for place, column in self.columns.items() if path and column.path[: len(path)] == path]
        if holding or within:
            place = max(holding, key=lambda place: len(self.columns[place].path)) if holding else within[0]
            message = f"Cell {cell_name(row.number, place)}: {fault.message}"
        elif path:
            heading = wording_of(self.ruleset).heading(tuple(map(str, path)))
            message = f"{fault.message} The sheet has no column '{heading}'."
        else:
            message = fault.message
        return Fault((), message, fault.warning, line=row.number + 1, unit=fault.unit)


def _best_header(sheet: Sheet, ruleset: AnyRuleset) -> _Header:
    """Of the first rows, the one that names the most columns."""
    best = _Header(sheet, 0, ruleset, {})
    for number, row in islice(sheet.rows.items(), MOST_TITLE_ROWS):
        headed = ((place, column_headed(cell, ruleset)) for place, cell in enumerate(row[:MOST_COLUMNS]) if cell)
        columns = {place: column for place, column in headed if column}
        if len(set(columns.values())) > len(set(best.columns.values())):
            best = _Header(sheet, number, ruleset, columns)
    return best


def _header(found: list[Sheet], ruleset: AnyRuleset | None) -> _Header:
    headers = [_best_header(sheet, each) for sheet in found for each in ([ruleset] if ruleset else rulesets())]
    best = max(headers, key=lambda header: (NAME.path in _paths(header), len(header.columns)), default=None)
    if best is None or len(best.columns) < 2:
        raise BadInput(NO_HEADER)
    if NAME.path not in _paths(best):
        raise BadInput([Fault((), "The row of column names has no Name.", line=best.row + 1)])
    own = set(best.columns)
    rivals = [
        other.ruleset.name
        for other in headers
        if other.sheet is best.sheet and len(own - set(other.columns)) <= 2 * len(set(other.columns) - own)
    ]
    if len(rivals) > 1:
        raise BadInput(
            f"These columns would do for {listed(rivals)}. Say which ruleset the sheet is for: "
            "beside the file under Scenarios, or with --ruleset."
        )
    return best


def _paths(header: _Header) -> set[tuple[str, ...]]:
    return {column.path for column in header.columns.values()}


def _check_headings(header: _Header, roster: Roster) -> None:
    known = [column.heading for column in columns_of(header.ruleset)]
    first: dict[Column, int] = {}
    if any(header.sheet.rows[header.row][MOST_COLUMNS:]):
        raise BadInput(f"A roster has at most {MOST_COLUMNS} columns.")
    for place, heading in enumerate(header.sheet.rows[header.row]):
        if (column := header.columns.get(place)) is None:
            if heading:
                message = unknown("column", heading, known, most_to_list=0)
                roster.blame(header.row, place, f"{message} It is left out.", warning=True)
        elif first.setdefault(column, place) != place:
            other = cell_name(header.row, first[column])
            roster.blame(header.row, place, f"This and {other} both mean {column.heading}. Remove or rename one.")


def _put(unit: dict[str, Any], path: tuple[str, ...], value: Any) -> None:
    holder = unit.setdefault(path[0], {} if path[1:] else value)
    if holder is not value and not (path[1:] and isinstance(holder, dict)):
        raise BadInput("Another cell of this row gives this too. Empty one of them.")
    if path[1:]:
        _put(holder, path[1:], value)


def _read_row(roster: Roster, number: int, cells: list[str]) -> None:
    unit: dict[str, Any] = {}
    for place, column in sorted(roster.columns.items(), key=lambda item: len(item[1].path)):
        try:
            if (value := column.read(cells[place] if place < len(cells) else "")) is not None:
                _put(unit, column.path, value)
        except BadInput as refusal:
            roster.blame(number, place, refusal.faults[0].message)
    army = unit.pop("side", None)
    if not unit and not army:
        return None
    for place in (place for place, column in roster.columns.items() if column is SIDE):
        armies = [name for name in roster.armies if name]
        if army is None:
            return roster.blame(number, place, "The side is missing. With a Side column, every row needs one.")
        if not find(army, armies) and len(armies) == 2:
            firsts = (next(row for row in roster.rows if row.army == name) for name in armies)
            others = listed(f"'{row.army}' in {cell_name(row.number, place)}" for row in firsts)
            return roster.blame(number, place, f"'{army[:80]}' would be a third side, after {others}.")
        army = find(army, armies) or " ".join(army.split())
    roster.rows.append(Row(number, army, unit))
    return None


def _read_rows(header: _Header, roster: Roster) -> None:
    headings = header.sheet.rows[header.row]
    unheaded: set[int] = set()
    last = max(place for place, column in header.columns.items() if column.path != ("notes",))
    for number, cells in header.sheet.rows.items():
        if number <= header.row or cells == headings:
            continue
        filled = [place for place, cell in enumerate(cells) if cell]
        if number in header.sheet.misquoted:
            place = next((place for place in filled if cells[place].count('"') % 2), filled[0])
            roster.blame(number, place, "A quotation mark is opened here, and not closed at the end of the cell.")
        elif filled[-1] >= len(headings):
            roster.blame(number, filled[-1], "This is past the last column. Put quotes round text with a separator.")
        elif find(cells[filled[0]].rstrip(":"), ("total", "totals", "sum")) and not _has_words(cells, filled[1:]):
            roster.blame(number, filled[0], "This row of totals is left out.", warning=True)
        else:
            for place in sorted({place for place in filled if not headings[place]} - unheaded):
                roster.blame(number, place, "This column has no name, and is left out.", warning=True)
                unheaded.add(place)
            if len(cells) <= last:
                message = "The row ends before this. If a separator is missing, its cells are in the wrong columns."
                roster.blame(number, len(cells), message, warning=True)
            _read_row(roster, number, cells)


def _has_words(cells: list[str], places: list[int]) -> bool:
    return any(cells[place][0].isalpha() for place in places)


def read_roster(raw: bytes, ruleset: AnyRuleset | None) -> Roster:
    """The rows as they were typed. Whether they make good units is for the scenario that they join to say."""
    found = read_sheets(raw)
    header = _header(found, ruleset)
    roster = Roster(header.ruleset, header.columns)
    roster.faults += [Fault((), warning, warning=True) for warning in header.sheet.warnings]
    if others := [sheet.name for sheet in found if sheet.name and sheet is not header.sheet and sheet.rows]:
        roster.faults.append(Fault((), f"Only the sheet '{header.sheet.name}' is read, not {listed(others)}.", True))
    _check_headings(header, roster)
    if errors := [fault for fault in roster.faults if not fault.warning]:
        raise BadInput(errors)
    _read_rows(header, roster)
    if len(roster.rows) > MOST_UNITS or len(header.sheet.rows) >= MOST_ROWS:
        raise BadInput(TOO_MANY_UNITS)
    if not roster.rows:
        errors = [fault for fault in roster.faults if not fault.warning]
        raise BadInput(errors or [Fault((), "There is no unit below the column names.", line=header.row + 1)])
    return roster


def _cells(army: Any, unit: Any, columns: tuple[Column, ...]) -> Iterator[str]:
    for column in columns:
        value = army if column is SIDE else unit
        for part in () if column is SIDE else column.path:
            value = child(value, part)
        in_parts = column.model and isinstance(value, dict) and value  # its fields have columns of their own
        yield "" if in_parts or value == [] else column.write(value)


def as_csv(ruleset: AnyRuleset, scenario: dict[str, Any]) -> bytes:
    """A draft's units, in the columns that any of them uses. The byte-order mark tells Excel that it is UTF-8."""
    columns = columns_of(ruleset)
    rows = [
        list(_cells(child(side, "name"), unit, columns))
        for side in child(scenario, "sides")
        for unit in child(side, "units") or ()
    ]
    # With no units, it is a form to fill in.
    used = [
        place
        for place, column in enumerate(columns)
        if (any(row[place] for row in rows) if rows else not column.model and len(column.path) <= 2)
    ]
    text = StringIO()
    csv.writer(text).writerows([row[place] for place in used] for row in [[each.heading for each in columns], *rows])
    return text.getvalue().encode("utf-8-sig")
