"""Any file that a GM brings (a scenario, a spreadsheet, a map or a picture), as a new draft or added to one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Literal

from wartable.core.battle.battle import Scenario
from wartable.core.contract.registry import ruleset_named, rulesets
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Fault
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.paths import child
from wartable.core.scenario.spec import FORMAT
from wartable.core.validation import examine
from wartable.core.words import unused
from wartable.exchange import maps
from wartable.exchange.scenarios import from_bytes, from_data, refuse_other_file
from wartable.exchange.sheets.cells import WORKBOOK_STARTS
from wartable.exchange.sheets.enlisting import enlist
from wartable.exchange.sheets.rosters import Roster, read_roster
from wartable.exchange.yaml_text import Document
from wartable.storage.pictures import Picture

Kind = Literal["scenario", "spreadsheet", "map", "picture", "battle", "war", "unknown"]
_SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "spreadsheet": (".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods"),
    "map": (".dd2vtt", ".uvtt", ".df2vtt"),
    "picture": (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg", ".tif", ".tiff", ".avif", ".heic"),
    "battle": (".wartable",),
    "war": (".war",),
    "scenario": (".yaml", ".yml", ".json"),
}
_CONTENTS: dict[Kind, bytes] = {
    "war": rb"SQLite format.{55}Wars",  # its application id
    "battle": rb"SQLite format",
    "picture": rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP",
    "spreadsheet": b"|".join(map(re.escape, WORKBOOK_STARTS)),
    "map": rb'.{0,20}\{.*"(map_size|pixels_per_grid)"',
    "scenario": rb"(.*\n)?ruleset:",
}
OTHER_KIND = (
    "Wartable cannot read this kind of file. It takes a spreadsheet (CSV, TSV, xlsx, xls or ods), a Universal VTT map, "
    "a picture (PNG, JPEG or WEBP) or one of its own scenarios (.yaml)."
)
SIDES = ("First army", "Second army")


@dataclass
class Imported:
    draft: dict[str, Any]
    faults: list[Fault]  # the warnings, and the errors that are left for the builder
    picture: Picture | None = None
    changes: list[str] = field(default_factory=list)  # what a sheet did, if it updated any unit

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(str(child(self.draft, "ruleset")))

    def refuse_errors(self) -> None:
        if errors := [fault for fault in self.faults if not fault.warning]:
            raise BadInput(errors)


def kind_of(raw: bytes, file: str) -> Kind:
    """By how the file begins, and else by its name."""
    by_content = (kind for kind, start in _CONTENTS.items() if re.match(start, raw[:4096], re.DOTALL))
    by_name = (kind for kind, suffixes in _SUFFIXES.items() if file.lower().endswith(suffixes))
    return next(by_content, None) or next(by_name, "unknown")


def _kind_to_import(raw: bytes, file: str) -> Kind:
    kind = kind_of(raw, file)
    pasted_json = kind == "spreadsheet" and re.match(rb'\s*(\[\s*)?\{\s*"', raw)
    if kind in ("scenario", "unknown") or pasted_json:
        refuse_other_file(raw)
    return kind


@contextmanager
def _faults_of(file: str) -> Iterator[None]:
    try:
        yield
    except BadInput as refusal:
        raise BadInput(replace(fault, file=file) for fault in refusal.faults) from None


def _empty(ruleset: AnyRuleset, file: str, armies: list[str | None]) -> dict[str, Any]:
    sides = [army for army in armies if army]
    sides += [unused(name, sides) for name in SIDES[len(sides) :]]
    name = " ".join(re.findall(r"[^\W_]+", PurePath(file).stem))[:80].strip() or "imported"
    head = {"format": FORMAT, "ruleset": ruleset.name, "name": name[0].upper() + name[1:79]}
    return {**head, **ruleset.muster.blank(), "sides": [{"name": side, "units": []} for side in sides]}


def _first_with_a_map() -> AnyRuleset:
    for ruleset in rulesets():
        if isinstance(ruleset.muster.ground, SquareMap):
            return ruleset
    raise BadInput("This is a map, and no ruleset here is fought on a grid.")


def _lay_map(raw: bytes, file: str, draft: dict[str, Any]) -> Imported:
    ruleset = ruleset_named(draft["ruleset"])
    if not isinstance(grid := ruleset.muster.ground, SquareMap):
        raise BadInput(f"This is a map, and a battle of {ruleset.name} is not fought on a grid.")
    if kind_of(raw, file) == "map":
        battle_map = maps.read_universal_vtt(grid, raw)
    else:
        battle_map = maps.read_plain_picture(grid, raw, file)
    warnings = [Fault((), words, warning=True, file=file) for words in maps.lay(grid, battle_map, draft)]
    return Imported(draft, warnings, battle_map.picture)


def _enlisted(roster: Roster, file: str, draft: dict[str, Any], side: int | None) -> Imported:
    faults, changes = enlist(roster, draft, side)
    return Imported(draft, [replace(fault, file=file) for fault in faults], changes=changes)


def _scenario(raw: bytes, file: str) -> Imported:
    try:
        scenario = from_bytes(raw, file)
    except BadInput as refusal:
        document = Document(raw)
        sides = child(document.data, "sides")
        shaped = isinstance(sides, list) and len(sides) == 2 and all(isinstance(side, dict) for side in sides)
        if document.faults or not shaped or any(fault.path == ("ruleset",) for fault in refusal.faults):
            raise
        imported = Imported(document.data, refusal.faults)
        if examine(imported.ruleset, imported.draft)[0] is None:
            raise
        return imported
    return Imported({"format": scenario.spec.format, **scenario.spec.written()}, list(scenario.warnings))


def new_draft(raw: bytes, file: str, ruleset_name: str | None = None) -> Imported:
    ruleset = ruleset_named(ruleset_name) if ruleset_name else None
    with _faults_of(file):
        match _kind_to_import(raw, file):
            case "battle" | "war" as kind:
                raise BadInput(f"This is an exported {kind}. Open it under Battles.")
            case "scenario":
                return _scenario(raw, file)
            case "unknown":
                try:
                    return _scenario(raw, file)
                except BadInput:
                    raise BadInput(OTHER_KIND) from None
            case "spreadsheet":
                roster = read_roster(raw, ruleset)
                draft = _empty(roster.ruleset, file, roster.armies)
                if isinstance(grid := roster.ruleset.muster.ground, SquareMap):
                    maps.make_room(grid, draft, [row.unit for row in roster.rows])
                return _enlisted(roster, file, draft, None)
        ruleset = ruleset or _first_with_a_map()
        draft = _empty(ruleset, file, [])
        if isinstance(grid := ruleset.muster.ground, SquareMap):
            draft.pop(grid.rows_key, None)  # the file gives the map its size
        return _lay_map(raw, file, draft)


def add_to(draft: dict[str, Any], raw: bytes, file: str, side: int | None = None) -> Imported:
    """Changes a draft, whose keys are spelled as its ruleset spells them. After BadInput it is to be dropped."""
    with _faults_of(file):
        kind = _kind_to_import(raw, file)
        if kind in ("map", "picture"):
            return _lay_map(raw, file, draft)
        if kind != "spreadsheet":
            raise BadInput("Only a spreadsheet, a map or a picture can be added to a scenario.")
        roster = read_roster(raw, ruleset_named(draft["ruleset"]))
        return _enlisted(roster, file, draft, side)


def with_stand_ins(imported: Imported) -> tuple[Scenario, list[str]]:
    """The scenario, and the names of the plain units that it was given because a side cannot be empty."""
    imported.refuse_errors()
    ruleset, stand_ins = imported.ruleset, []
    for number, side in enumerate(imported.draft["sides"]):
        if not side["units"]:
            unit = ruleset.muster.recruit(examine(ruleset, imported.draft)[0], number)
            side["units"].append(unit.written())
            stand_ins.append(unit.name)
    return from_data(imported.draft), stand_ins
