"""Adds a roster's units to a draft: whose side they join, the names that they get, and which cell is at fault."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from wartable.core.faults import BadInput, Fault, Path
from wartable.core.validation import examine
from wartable.core.words import fold, unused
from wartable.files.spreadsheets import Roster, Row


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


def _make_names_free(roster: Roster, draft: dict[str, Any]) -> Iterator[Fault]:
    """A name that the sheet itself uses twice stays a fault."""
    spec, _ = examine(roster.ruleset, draft)
    present = [part for side in draft["sides"] for part in (side, *side["units"]) if isinstance(part, dict)]
    taken = [str(part.get("name")) for part in present] + ([name for _, name in spec.names()] if spec else [])
    clashes, renamed = set(map(fold, taken)), {}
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
    first_rows = {path[:2]: row for path, row in reversed(rows.items())}
    for fault in examine(roster.ruleset, draft)[1]:
        if row := rows.get(fault.path[:4]):
            yield roster.placed(row, fault.path[4:], fault)
        elif fault.path[2:] == ("name",) and (row := first_rows.get(fault.path[:2])) and row.army:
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
            yield Fault((), f"{name} is now named {army}, as in the sheet.", warning=True)


def enlist(roster: Roster, draft: dict[str, Any], side: int | None) -> list[Fault]:
    """Gives the warnings, and what the rules have against the new units, which the builder can mend.

    A cell that cannot be read raises BadInput with every fault. The draft is then half changed, and is to be dropped.
    """
    sides = draft["sides"]
    for each in sides:
        each["units"] = each["units"] if isinstance(each.get("units"), list) else []
    joins = _sides_for(roster, sides, side)
    faults = [*roster.faults, *_name_sides(sides, joins), *_make_names_free(roster, draft)]
    rows: dict[Path, Row] = {}
    for row in roster.rows:
        units = sides[joins[row.army]]["units"]
        rows["sides", joins[row.army], "units", len(units)] = row
        units.append(row.unit)
    faults = sorted([*faults, *_faults(roster, draft, rows)], key=lambda fault: fault.line or 0)
    refusal = BadInput(fault for fault in faults if not fault.warning)
    if not all(fault.warning for fault in roster.faults):
        raise refusal
    try:
        for row in roster.rows:  # `+3` becomes 3, and `light infantry` becomes Light Infantry
            row.unit |= roster.ruleset.unit_type.model_validate(row.unit).written()
    except ValidationError:
        raise refusal from None
    return faults
