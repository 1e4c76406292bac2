"""Rows that give a headcount in place of a die or a level, or nothing but a headcount and a kind of troops."""

from collections.abc import Iterator, Sequence
from statistics import median_high
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wartable.core.contract.levy import Written
from wartable.core.faults import BadInput, Fault
from wartable.core.scenario.spec import MOST_TROOPS, AnySpec, Headcount
from wartable.core.troops.catalogue import Troop, troop_catalogue
from wartable.core.troops.scale import SMALLEST_SCALE, Detachment
from wartable.core.validation import examine
from wartable.exchange.sheets.rosters import Roster, Row
from wartable.exchange.words.armies import levy_of, read_for, scale_in_words, scale_of

_HEADCOUNT: TypeAdapter[int] = TypeAdapter(Headcount)


def _headcount(row: Row) -> int | None:
    """None too for one that is no headcount, which the scenario's own check will blame."""
    try:
        return _HEADCOUNT.validate_python(row.unit.get("troops", row.unit.get("members")))
    except ValidationError:
        return None


def _is_only_named(row: Row) -> bool:
    return row.unit.keys() <= {"name", "notes", "troops", "members"}


def _troop(roster: Roster, spec: AnySpec, row: Row) -> Troop | None:
    """By its name. A row that has its own figures needs only a worth, so its type will do, or else foot soldiers."""
    words = [row.unit["name"]] if _is_only_named(row) else [row.unit.get(key) for key in ("creature", "type", "role")]
    readings = read_for(roster.ruleset, spec, [str(each).rstrip("0123456789 ") for each in words if each])
    troops = [reading.bodies[0].troop for reading in readings if len(reading.bodies) == 1 and not reading.faults]
    if not _is_only_named(row):
        return troops[0] if troops else Troop.of(troop_catalogue().soldiers)
    for words_read in (*readings[0].faults, *readings[0].notes):
        roster.faults.append(Fault((), words_read, warning=True, line=row.number + 1, unit=row.unit["name"]))
    return troops[0] if troops else None


def _fill(roster: Roster, spec: AnySpec, row: Row, detachment: Detachment) -> None:
    levy = levy_of(roster.ruleset)
    try:
        made: Written = levy.unit(spec, detachment)
    except BadInput as refusal:
        roster.faults.append(Fault((), str(refusal), line=row.number + 1))
        return
    row.unit = (
        made if _is_only_named(row) else {key: made[key] for key in levy.strength_keys if key in made}
    ) | row.unit


def _counted(roster: Roster, spec: AnySpec, rows: Sequence[Row]) -> Iterator[tuple[Row, Troop, int]]:
    strength = levy_of(roster.ruleset).strength_keys[:1]
    for row in rows:
        lacks_strength = _is_only_named(row) or any(key not in row.unit for key in strength)
        if "name" in row.unit and lacks_strength and (count := _headcount(row)):
            troop = _troop(roster, spec, row)
            if troop and troop.kind.fights:
                yield row, troop, count


def fill_from_headcounts(roster: Roster, draft: dict[str, Any], rows: Sequence[Row]) -> None:
    """Each row stays one unit. A scenario that has no troops yet takes its scale from the middle row."""
    if roster.ruleset.muster.levy is None or not any(map(_headcount, rows)):
        return
    if (spec := examine(roster.ruleset, draft)[0]) is None or not (counted := list(_counted(roster, spec, rows))):
        return
    if not spec.scale and not any(side.units for side in spec.sides):
        middle = round(median_high(count * troop.worth for _, troop, count in counted))
        draft["scale"] = min(MOST_TROOPS, max(SMALLEST_SCALE, middle))
        spec = spec.model_copy(update={"scale": draft["scale"]})
    scale = scale_of(spec)
    for row, troop, count in counted:
        _fill(roster, spec, row, Detachment(row.unit["name"], troop, count, count * troop.worth / scale))
    note = f"What the sheet leaves out follows from the headcounts. {scale_in_words(roster.ruleset, scale)}"
    roster.faults.append(Fault((), note, warning=True))
