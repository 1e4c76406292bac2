"""A roster, a unit a row: read from a spreadsheet, and written as CSV."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from wartable.core.contract.registry import rulesets
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.paths import child
from wartable.core.scenario.spec import MOST_UNITS, TOO_MANY_UNITS
from wartable.core.words import find, fold, listed, signed, unknown
from wartable.exchange.scenarios import refuse_by_keys
from wartable.exchange.sheets.cells import Sheet, cell_name, read_sheets
from wartable.exchange.sheets.columns import NAME, NOTES, SIDE, Column, column_headed, columns_of, read_unit
from wartable.exchange.sheets.workbooks import MOST_ROWS

# Finds a roster's row of column names, and from it the ruleset.


MOST_TITLE_ROWS = 50
MOST_COLUMNS = 300
NO_HEADER = (
    "No row of column names was found. A roster has one, with Name and the other fields of a unit, and a unit in "
    "each row below it. In a text file, commas, semicolons, tabs, bars or colons separate the cells, or two spaces."
)


class Header(NamedTuple):
    sheet: Sheet
    row: int
    ruleset: AnyRuleset
    columns: dict[int, Column]  # by place

    @property
    def headings(self) -> list[str]:
        return self.sheet.rows[self.row]

    @property
    def has_name(self) -> bool:
        return any(column.path == NAME.path for column in self.columns.values())


def _best_header(sheet: Sheet, ruleset: AnyRuleset) -> Header:
    """Of the first rows, the one that names the most columns."""
    best = Header(sheet, 0, ruleset, {})
    for number, row in islice(sheet.rows.items(), MOST_TITLE_ROWS):
        headed = ((place, column_headed(cell, ruleset)) for place, cell in enumerate(row[:MOST_COLUMNS]) if cell)
        columns = {place: column for place, column in headed if column}
        if len(set(columns.values())) > len(set(best.columns.values())):
            best = Header(sheet, number, ruleset, columns)
    return best


def find_header(found: list[Sheet], ruleset: AnyRuleset | None) -> Header:
    headers = [_best_header(sheet, each) for sheet in found for each in ([ruleset] if ruleset else rulesets())]
    best = max(headers, key=lambda header: (header.has_name, len(header.columns)), default=None)
    if best is None or len(best.columns) < 2:
        raise BadInput(NO_HEADER)
    if any(best.headings[MOST_COLUMNS:]):
        raise BadInput(f"A roster has at most {MOST_COLUMNS} columns.")
    refuse_by_keys(heading for place, heading in enumerate(best.headings) if place not in best.columns)
    if not best.has_name:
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


HEADING_LIKENESS = 0.7  # a sheet has columns of its own, so only a near miss gets a suggestion
ROW_LEFT_OUT = "The row is left out."


@dataclass
class Row:
    number: int  # from 0
    army: str | None
    unit: dict[str, Any]
    slips: list[Path]  # the fields whose cells could not be read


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

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.warning]

    def place_of(self, path: Path) -> int | None:
        return next((place for place, column in self.columns.items() if column.path == path), None)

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


def _check_headings(header: Header, roster: Roster) -> None:
    known = [column.heading for column in columns_of(header.ruleset)]
    first: dict[Column, int] = {}
    for place, heading in enumerate(header.headings):
        if (column := header.columns.get(place)) is None:
            if heading:
                message = unknown("column", heading, known, most_to_list=0, likeness=HEADING_LIKENESS)
                roster.blame(header.row, place, f"{message} It is left out.", warning=True)
        elif first.setdefault(column, place) != place and column.path != NOTES.path:
            other = cell_name(header.row, first[column])
            roster.blame(header.row, place, f"This and {other} both mean {column.heading}. Remove or rename one.")


def _read_row(roster: Roster, number: int, cells: list[str]) -> None:
    typed: dict[Column, str] = {}
    for place, column in roster.columns.items():
        if place < len(cells) and cells[place]:  # several columns of notes make one note
            typed[column] = f"{typed[column]}\n{cells[place]}" if column in typed else cells[place]
    unit, slips = read_unit(typed)
    for place, column in roster.columns.items():
        if column in slips:
            roster.blame(number, place, slips[column])
    army = " ".join(unit.pop("side", "").split())
    if unit or army:
        roster.rows.append(Row(number, army or None, unit, [column.path for column in slips]))


def _carry_sides_down(roster: Roster, place: int) -> None:
    """A side that is typed once, beside its first unit or in a row of its own, holds for the rows below."""
    typed = [fold(row.army) for row in roster.rows if row.army]
    typed_once = len(typed) == len(set(typed))
    above = None
    for row in roster.rows:
        if row.army:
            above = row.army
        elif above:
            row.army = above
            if not typed_once:
                roster.blame(row.number, place, f"The side is empty, and is taken as {above}, as above.", warning=True)
        else:
            roster.blame(row.number, place, f"The side is missing, and no row above gives one. {ROW_LEFT_OUT}")
    with_units = {fold(row.army) for row in roster.rows if row.army and row.unit}
    for row in roster.rows:
        if row.army and fold(row.army) not in with_units:
            roster.blame(row.number, place, f"'{row.army[:80]}' has no units. {ROW_LEFT_OUT}", warning=True)
    roster.rows = [row for row in roster.rows if row.army and row.unit]


def _keep_two_sides(roster: Roster, place: int) -> None:
    """The two with the most units, each as it is first spelt. A full stop after a name makes no difference."""
    spellings: dict[str, str] = {}
    for row in roster.rows:
        row.army = spellings.setdefault(fold(str(row.army)).rstrip(".:"), str(row.army))
    sides = [army for army, _ in Counter(row.army for row in roster.rows).most_common(2)]
    both = listed(f"'{army}'" for army in sides)
    for row in roster.rows:
        if row.army not in sides:
            roster.blame(row.number, place, f"'{row.army!s:.80}' would be a third side, beside {both}. {ROW_LEFT_OUT}")
    roster.rows = [row for row in roster.rows if row.army in sides]


def _add_up_bonuses(roster: Roster, key: str, base: int) -> None:
    """A column with a sign in it holds bonuses. A spreadsheet program may have taken the plus off the others."""
    bonuses, any_signed = [], False
    for row in roster.rows:
        if number := re.fullmatch(r"([+\-−–]?) ?(\d\d?)", str(row.unit.get(key))):
            sign, amount = number[1], int(number[2])
            any_signed = any_signed or bool(sign)
            if sign or amount < base:
                bonuses.append((row, amount if sign in ("", "+") else -amount))
    if not any_signed or (place := roster.place_of((key,))) is None:
        return
    for row, bonus in bonuses:
        row.unit[key] = str(base + bonus)
    row, bonus = bonuses[0]
    heading = roster.columns[place].heading
    message = f"{heading} is written as a bonus in this column, so {base} is added: {signed(bonus)} is {base + bonus}."
    roster.blame(row.number, place, message, warning=True)


def _read_rows(header: Header, roster: Roster) -> None:
    headings = header.headings
    unheaded: set[int] = set()
    last = max(place for place, column in header.columns.items() if column.path != NOTES.path)
    for number, cells in header.sheet.rows.items():
        if number <= header.row or cells == headings:
            continue
        filled = [place for place, cell in enumerate(cells) if cell]
        if number in header.sheet.misquoted:
            place = next((place for place in filled if cells[place].count('"') % 2), filled[0])
            roster.blame(number, place, "A quotation mark is opened here, and not closed at the end of the cell.")
        elif filled[-1] >= len(headings):
            message = f"This is past the last column. Put quotes round text with a separator. {ROW_LEFT_OUT}"
            roster.blame(number, filled[-1], message)
        elif find(cells[filled[0]].rstrip(":"), ("total", "totals", "sum")) and not _has_words(cells, filled[1:]):
            roster.blame(number, filled[0], "This row of totals is left out.", warning=True)
        else:
            for place in sorted({place for place in filled if not headings[place]} - unheaded):
                roster.blame(number, place, "This column has no name, and is left out.", warning=True)
                unheaded.add(place)
            if 1 < len(cells) <= last:
                message = "The row ends before this. If a separator is missing, its cells are in the wrong columns."
                roster.blame(number, len(cells), message, warning=True)
            _read_row(roster, number, cells)


def _has_words(cells: list[str], places: list[int]) -> bool:
    return any(cells[place][0].isalpha() for place in places)


def read_roster(raw: bytes, ruleset: AnyRuleset | None) -> Roster:
    """The rows as they were typed. Whether they make good units is for the scenario that they join to say."""
    found = read_sheets(raw)
    header = find_header(found, ruleset)
    roster = Roster(header.ruleset, header.columns)
    roster.faults += [Fault((), warning, warning=True) for warning in header.sheet.warnings]
    if others := [sheet.name for sheet in found if sheet.name and sheet is not header.sheet and sheet.rows]:
        roster.faults.append(Fault((), f"Only the sheet '{header.sheet.name}' is read, not {listed(others)}.", True))
    _check_headings(header, roster)
    if roster.errors:
        raise BadInput(roster.errors)
    _read_rows(header, roster)
    if any(number > header.row for number in header.sheet.misquoted):  # the quotation may have swallowed whole rows
        raise BadInput(roster.errors)
    if (place := roster.place_of(SIDE.path)) is not None:
        _carry_sides_down(roster, place)
        _keep_two_sides(roster, place)
    for key, base in wording_of(roster.ruleset).bonus_bases.items():
        _add_up_bonuses(roster, key, base)
    if len(roster.rows) > MOST_UNITS or len(header.sheet.rows) >= MOST_ROWS:
        raise BadInput(TOO_MANY_UNITS)
    if not roster.rows:
        raise BadInput(roster.errors or [Fault((), "There is no unit below the column names.", line=header.row + 1)])
    return roster


def as_csv(ruleset: AnyRuleset, scenario: dict[str, Any]) -> bytes:
    """A draft's units, in the columns that any of them uses. The byte-order mark tells Excel that it is UTF-8."""
    columns = columns_of(ruleset)
    rows = [
        [column.write(child(side, "name")) if column is SIDE else column.cell_of(unit) for column in columns]
        for side in child(scenario, "sides")
        for unit in child(side, "units") or ()
    ]
    # With no units, it is a form to fill in.
    used = [
        place
        for place, column in enumerate(columns)
        if (any(row[place] for row in rows) if rows else not column.record and len(column.path) <= 2)
    ]
    text = StringIO()
    csv.writer(text).writerows([row[place] for place in used] for row in [[each.heading for each in columns], *rows])
    return text.getvalue().encode("utf-8-sig")
