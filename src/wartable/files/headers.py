"""Finds a roster's row of column names, and from it the ruleset."""

from itertools import islice
from typing import NamedTuple

from wartable.core.faults import BadInput, Fault
from wartable.core.registry import rulesets
from wartable.core.ruleset import AnyRuleset
from wartable.core.words import listed
from wartable.files.cells import Sheet
from wartable.files.columns import NAME, Column, column_headed
from wartable.files.other_files import refuse_by_keys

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
