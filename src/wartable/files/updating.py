"""Lays a spreadsheet's row over the unit of its name, and says what that changed."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from wartable.core.ruleset import AnyRuleset
from wartable.core.validation import child
from wartable.core.words import fold
from wartable.files.cells import tidy
from wartable.files.columns import Column, columns_of, read_unit

LONGEST_SHOWN = 40


def name_of(part: Any) -> str:
    """The form in which a name in a scenario and the same name in a cell are equal."""
    return fold(tidy(str(child(part, "name") or "")))


def well_spelt(ruleset: AnyRuleset, unit: dict[str, Any]) -> dict[str, Any]:
    """`+3` becomes 3, and a keyword gets its capitals. A unit with a slip stays as it was typed, for mending."""
    try:
        written: dict[str, Any] = ruleset.unit_type.model_validate(unit).written()
    except ValidationError:
        return unit
    return unit | written


def _merged(present: Any, exported: Any, typed: Any) -> Any:
    """Only what was typed differently from how it would be exported is changed."""
    if typed == exported:
        return present
    if isinstance(present, dict) and isinstance(typed, dict | None):
        keys = present | (typed or {})
        parts = {key: _merged(present.get(key), child(exported, key), child(typed, key)) for key in keys}
        return {key: part for key, part in parts.items() if part is not None} or None
    if isinstance(present, list) and isinstance(typed, list):  # a character who is only named keeps their numbers
        known = {name_of(item): item for item in present}
        only_named = [isinstance(item, dict) and item.keys() == {"name"} for item in typed]
        return [known.get(name_of(item), item) if bare else item for item, bare in zip(typed, only_named, strict=True)]
    return typed


def _change(heading: str, before: str, after: str) -> str:
    if max(len(before), len(after)) > LONGEST_SHOWN:
        return f"{heading} {'rewritten' if after else 'emptied'}"
    return f"{heading} from {before or 'nothing'} to {after or 'nothing'}"


def update(ruleset: AnyRuleset, unit: dict[str, Any], typed: dict[str, Any], columns: Iterable[Column]) -> list[str]:
    """Changes the unit, and gives each change in words. What has no column in the sheet is kept."""
    exported, _ = read_unit({column: tidy(column.cell_of(unit)) for column in columns})
    before = well_spelt(ruleset, unit)
    after = well_spelt(ruleset, _merged(unit, exported, typed))
    cells = [(column.heading, column.cell_of(before), column.cell_of(after)) for column in columns_of(ruleset)]
    changes = [_change(heading, old, new) for heading, old, new in cells if old != new]
    if changes:
        unit.clear()
        unit.update(after)
    return changes
