"""A spreadsheet's columns, made from a ruleset's unit model, and how a field's value is written in a cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.contract.wording import Wording, wording_of
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import value_at
from wartable.core.scenario.shapes import Shape, shape_of
from wartable.core.words import fold
from wartable.exchange.yaml_text import Document, to_yaml

NOTHING = {"-", "–", "—", "−", "n/a"}  # what people put in a cell that does not apply
# Where a formula could begin: also after a semicolon, tab or line break, at which some programs split any CSV.
_CELL_START = r"(?:^|(?<=[;\t\n])(?!'*- ))"
_DATE = r"\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?(-|\. ?)[A-Z][a-z]{2}"  # 2026-01-02, 1/2/26 or 2-Jan
_FORMULA = r"(?='*[=+\-@＝＋－＠])"


TEXT = Shape("text")


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]
    heading: str
    shape: Shape = TEXT
    measure: str = ""  # what may follow its number

    @property
    def record(self) -> Shape | None:
        """What it holds, if that has fields of its own."""
        return full if (full := self.shape.holding({})).kind == "record" else None

    @property
    def item(self) -> Shape | None:
        """What its list holds, if it is one."""
        return full.parts[0] if (full := self.shape.holding([])).kind in ("list", "pair") else None

    @property
    def number(self) -> Shape | None:
        return plain if (plain := self.shape.holding(None)).kind == "number" else None

    def _means_nothing(self, text: str) -> bool:
        """A name or a note is always taken at its word."""
        return text.lower() in NOTHING and self.path not in (NAME.path, NOTES.path)

    def read(self, cell: str) -> Any:
        """The value as a scenario file would give it, or None. Raises BadInput."""
        if not cell or self._means_nothing(cell):
            return None
        if self._means_nothing(cell.lstrip("'")):
            return cell[1:]
        cell = re.sub(f"{_CELL_START}'{_FORMULA}", "", cell)
        has_numbers = self.item is not None and self.item.kind == "number"
        if (self.number or has_numbers) and re.fullmatch(_DATE, cell):
            raise BadInput(
                f"'{cell}' is a date. A spreadsheet program makes one of a fraction such as 1/2: type 0.5 instead."
            )
        if self.measure:
            return re.sub(rf"(?i)(?<=\d) ?{re.escape(self.measure)}$", "", cell)
        if self.number and not self.number.whole:
            return cell.replace(",", ".")
        if (self.item or self.record) and cell[0] in "[{":
            if (document := Document(cell.encode())).faults:
                raise BadInput(document.faults)
            return document.data
        if (self.item or self.record) and cell.lower() == "none":
            return None
        if self.item and self.number and not _has_letters(cell):  # a count in place of a list
            return cell
        if not self.item:
            return _named(cell, self.record)
        if has_numbers:
            return re.split(r"\s*[,;x×]\s*|\s+", cell.strip("() "))
        return [_named(item.strip(), self.item) for item in re.split(r"[,;\n]", cell) if item.strip()]

    def write(self, value: Any) -> str:
        """Text that reads back as the value, and that no spreadsheet program takes for a formula."""
        if isinstance(value, list | dict):
            simple = isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
            words = [str(item) for item in value]
            plain = simple and words and words[0][:1] not in "[{" and self.read(", ".join(words)) == words
            text = ", ".join(words) if plain else to_yaml(value, one_line=True).strip()
        else:
            text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).strip()
        if self.number and self.number.whole and re.fullmatch(r"[-+]\d+", text):
            return text.removeprefix("+")
        if self._means_nothing(text.lstrip("'")):
            return f"'{text}"
        return re.sub(_CELL_START + _FORMULA, "'", re.sub(r"\r\n?", "\n", text).replace("\0", ""))

    def cell_of(self, unit: Any) -> str:
        value = value_at(unit, self.path)
        in_parts = self.record and isinstance(value, dict) and value  # its fields have columns of their own
        return "" if in_parts or value == [] else self.write(value)


SIDE = Column(("side",), "Side")
NAME = Column(("name",), "Name")
NOTES = Column(("notes",), "Notes")


def _put(unit: dict[str, Any], path: tuple[str, ...], value: Any) -> bool:
    """False if the field has a value already."""
    key, *rest = path
    if not rest:
        return unit.setdefault(key, value) is value
    holder = unit.setdefault(key, {})
    return isinstance(holder, dict) and _put(holder, tuple(rest), value)


def read_unit(cells: dict[Column, str]) -> tuple[dict[str, Any], dict[Column, str]]:
    """A row's unit, and what is wrong with each cell that cannot be read. Such a cell is kept as text, for mending."""
    unit: dict[str, Any] = {}
    slips = {}
    for column in sorted(cells, key=lambda column: len(column.path)):
        try:
            value = column.read(cells[column])
        except BadInput as refusal:
            value, slips[column] = cells[column], refusal.faults[0].message
        if value is not None and not _put(unit, column.path, value):
            slips[column] = "Another cell of this row gives this too, so this one is left out."
    return unit, slips


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _named(text: str, shape: Shape | None) -> Any:
    """A character may be given by name alone."""
    if not shape or "name" not in shape.fields:
        return text
    if not _has_letters(text):
        raise BadInput(f"This column takes names, and '{text[:40]}' is not one.")
    return {"name": text}


def _fields(record: Shape, above: tuple[str, ...], words: Wording) -> Iterator[Column]:
    for key, shape in record.fields.items():
        path = (*above, key)
        column = Column(path, words.heading(path), shape, words.measures.get(key, ""))
        yield column
        if column.record:
            yield from _fields(column.record, path, words)


def columns_of(ruleset: AnyRuleset) -> tuple[Column, ...]:
    """The side, each field, and each field of a field, such as "Commander Name". The GM's notes come last."""
    columns = _fields(shape_of(ruleset.unit_type), (), wording_of(ruleset))
    return SIDE, *sorted(columns, key=lambda column: column.path == NOTES.path)


@cache
def _headings(ruleset: AnyRuleset) -> dict[str, Column]:
    columns = columns_of(ruleset)
    short = {
        fold("".join(column.path[:-1]) + form): column
        for column in columns
        for form in wording_of(ruleset).other_headings(column.path[-1])
    }
    return short | {fold(column.heading): column for column in columns}


def column_headed(heading: str, ruleset: AnyRuleset) -> Column | None:
    """The column that a heading means. Its measure in brackets, such as "(yards)", makes no difference."""
    bare = re.sub(r"['’]s\b|[.:*]", "", heading[:100].lower())
    for measure in wording_of(ruleset).heading_measures:
        bare = bare.replace(f"({measure})", "")
    return _headings(ruleset).get(fold(bare))
