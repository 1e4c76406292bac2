"""Puts a roster into a draft: the side that each unit joins, the unit that it updates, and which cell is at fault."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.paths import child, inside_unit, side_of, unit_of
from wartable.core.validation import examine
from wartable.core.words import counted, fold, listed, unused
from wartable.exchange.sheets.cells import tidy
from wartable.exchange.sheets.columns import Column, columns_of, read_unit
from wartable.exchange.sheets.headcounts import fill_from_headcounts
from wartable.exchange.sheets.rosters import Roster, Row

# Lays a spreadsheet's row over the unit of its name, and says what that changed.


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


class Namesake(NamedTuple):
    """The unit of the scenario that a row updates."""

    side: int
    unit: dict[str, Any]


def _sides_for(roster: Roster, sides: list[dict[str, Any]], side: int | None) -> dict[str | None, int]:
    """An army joins the side that was asked for, or the side of its own name, or else one that is left."""
    armies = roster.armies
    if side is not None and len(armies) == 1:
        return {armies[0]: side}
    named = {fold(str(each.get("name"))): number for number, each in enumerate(sides)}
    joins = {army: named[fold(army)] for army in armies if army and fold(army) in named}
    left = [number for number in (0, 1) if number not in joins.values() and (armies[1:] or not sides[number]["units"])]
    if len(joins) + len(left) < len(armies):
        raise BadInput(
            "This sheet is one army. Say which side it joins: import it on that side's page, or give --side."
        )
    return joins | dict(zip([army for army in armies if army not in joins], left, strict=False))


def _named_parts(part: Any) -> Iterator[dict[str, Any]]:
    if isinstance(part, dict) and isinstance(part.get("name"), str):
        yield part
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        yield from _named_parts(inner)


def _use_keywords(roster: Roster, draft: dict[str, Any]) -> None:
    """Players' words become the game's own, unless the scenario has homebrew of that very name."""
    words = wording_of(roster.ruleset)
    homebrew = {name_of(part) for key, parts in draft.items() if key != "sides" for part in _named_parts(parts)}
    for row in roster.rows:
        for key, typed in row.unit.items():
            if isinstance(typed, str) and fold(typed) not in homebrew:
                row.unit[key] = words.keyword(key, typed)


def _namesakes(roster: Roster, sides: list[dict[str, Any]], joins: dict[str | None, int]) -> dict[int, Namesake]:
    """By row. Only a sheet that names both of the scenario's sides can move a unit from one to the other."""
    present = defaultdict(list)  # a draft may still have one name twice
    for side in (0, 1):
        for unit in sides[side]["units"]:
            if child(unit, "name"):
                present[side, name_of(unit)].append(unit)
    names_both = {fold(army or "") for army in roster.armies} == set(map(name_of, sides))
    found = {}
    for across in (False, True) if names_both else (False,):
        for row in roster.rows:
            side = 1 - joins[row.army] if across else joins[row.army]
            if "name" in row.unit and row.number not in found and (units := present[side, name_of(row.unit)]):
                found[row.number] = Namesake(side, units.pop(0))
    return found


def _make_names_free(roster: Roster, draft: dict[str, Any], updated: list[dict[str, Any]]) -> Iterator[Fault]:
    """A name that the sheet itself uses twice stays a fault."""
    spec, _ = examine(roster.ruleset, draft)
    present = [part for side in draft["sides"] for part in (side, *side["units"]) if isinstance(part, dict)]
    taken = [str(part.get("name")) for part in present] + ([name for _, name in spec.names()] if spec else [])
    clashes = set(map(fold, taken)) - set(map(name_of, _named_parts(updated)))
    renamed: dict[str, str] = {}
    parts = [(row, part) for row in roster.rows for part in _named_parts(row.unit)]
    taken += [part["name"] for _, part in parts]
    for row, part in parts:
        if (old := fold(part["name"])) in clashes:
            if old not in renamed:
                renamed[old] = unused(part["name"], taken)
                taken.append(renamed[old])
            message = f"The scenario already has the name '{part['name']}', so this one is '{renamed[old]}'."
            yield Fault((), message, warning=True, line=row.number + 1)
            part["name"] = renamed[old]
    if (ground := roster.ruleset.muster.ground) and ground.shelter_key:
        for row in roster.rows:
            if (shelter := fold(ground.shelter_of(row.unit))) in renamed:
                row.unit[ground.shelter_key] = renamed[shelter]


def _faults(roster: Roster, draft: dict[str, Any], rows: dict[Path, Row]) -> Iterator[Fault]:
    first_rows = {side_of(path): row for path, row in reversed(rows.items())}
    for fault in examine(roster.ruleset, draft)[1]:
        if row := rows.get(unit_of(fault.path)):
            within = inside_unit(fault.path)
            if not any(within[: len(slip)] == slip for slip in row.slips):  # the roster has blamed that cell already
                yield roster.placed(row, within, fault)
        elif fault.path[2:] == ("name",) and (row := first_rows.get(side_of(fault.path))) and row.army:
            yield roster.placed(row, ("side",), fault)


def _name_sides(sides: list[dict[str, Any]], joins: dict[str | None, int]) -> Iterator[Fault]:
    """A side that has no units yet takes the name of the army that joins it."""
    for army, number in joins.items():
        name, other = str(sides[number].get("name")), str(sides[1 - number].get("name"))
        if not army or fold(army) == fold(name):
            continue
        if sides[number]["units"] or fold(army) == fold(other):
            yield Fault((), f"The units of {army} have joined {name}.", warning=True)
        else:
            sides[number]["name"] = army
            yield Fault((), f"The name of {name} is now {army}, as in the sheet.", warning=True)


def _update(roster: Roster, row: Row, namesake: Namesake, sides: list[dict[str, Any]], side: int) -> Iterator[str]:
    unit = namesake.unit
    changes = update(roster.ruleset, unit, row.unit, roster.columns.values())
    if side != namesake.side:
        sides[namesake.side]["units"].remove(unit)
        sides[side]["units"].append(unit)
        changes.insert(0, f"moved to {sides[side].get('name')}")
    if changes:
        yield f"{unit['name']}: {'; '.join(changes)}."


def _names(units: list[Any]) -> str:
    return listed(str(child(unit, "name") or "a unit with no name") for unit in units)


def enlist(roster: Roster, draft: dict[str, Any], side: int | None) -> tuple[list[Fault], list[str]]:
    """Gives the warnings and errors, which the builder can mend. If it updates any unit, it also says all it did."""
    sides = draft["sides"]
    for each in sides:
        each["units"] = each["units"] if isinstance(each.get("units"), list) else []
    joins = _sides_for(roster, sides, side)
    namesakes = _namesakes(roster, sides, joins)
    _use_keywords(roster, draft)
    fill_from_headcounts(roster, draft, [row for row in roster.rows if row.number not in namesakes])
    updated = [namesake.unit for namesake in namesakes.values()]
    faults = [*roster.faults, *_name_sides(sides, joins), *_make_names_free(roster, draft, updated)]

    changes: list[str] = []
    added = []
    row_of: dict[int, Row] = {}  # by the id of its unit
    for row in roster.rows:
        if namesake := namesakes.get(row.number):
            changes += _update(roster, row, namesake, sides, joins[row.army])
            row_of[id(namesake.unit)] = row
        else:
            added.append(unit := well_spelt(roster.ruleset, row.unit))
            sides[joins[row.army]]["units"].append(unit)
            row_of[id(unit)] = row

    units: dict[Path, Any] = {
        ("sides", number, "units", place): unit
        for number in joins.values()
        for place, unit in enumerate(sides[number]["units"])
    }
    rows = {path: row_of[id(unit)] for path, unit in units.items() if id(unit) in row_of}
    faults = sorted([*faults, *_faults(roster, draft, rows)], key=lambda fault: fault.line or 0)
    kept = [unit for path, unit in units.items() if path not in rows]
    return faults, _summary(changes, len(updated), added, kept) if updated else []


def _summary(changes: list[str], updated: int, added: list[Any], kept: list[Any]) -> list[str]:
    unchanged = updated - len(changes)
    return [
        *changes,
        *([f"Added: {_names(added)}."] if added else []),
        *([f"Not in the sheet, and kept: {_names(kept)}."] if kept else []),
        *([f"No change to {counted(unchanged, 'unit')}."] if unchanged else []),
    ]
