"""Whatever is written reads back, and an exported sheet goes back into its scenario."""

from copy import deepcopy
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.exchange.samples import CSV, imported
from tests.web.playing import written
from wartable.exchange.imports import add_to
from wartable.exchange.scenarios import as_yaml, from_bytes, from_data
from wartable.exchange.sheets.rosters import as_csv
from wartable.exchange.yaml_text import Document, to_yaml

PIECES = [*"?:-#&*!|>'\"%@`,;[]{}=+~\\ é赤😀0aZ–", ": ", "? ", "- ", "---", "null", "n/a", "none", "true", "<<", "1/2"]
ODD = ["\n", "\t", "\r", "\x85", "\u2028", "\u00a0", "\ufeff", "\x1b", "\0", "  ", "word " * 12]
EXAMPLES = ["harrow-ford", "barrow-gate", "greywatch", "hollow-moor", "salt-road", "hama-terraces"]


def made_of(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=6).map("".join)


TEXTS = made_of(PIECES + ODD)
NAMES = made_of(PIECES).map(lambda name: normalize("NFC", " ".join(name.split()))).filter(bool)


def exported(draft):
    return as_csv(from_data(draft).ruleset, draft).decode("utf-8-sig")


def put_back(draft, sheet):
    return add_to(draft, sheet.encode(), "units.csv", 0)


def with_a_story(name, force, text):
    draft = imported(CSV).draft
    draft["sides"][1]["units"][0] |= {"name": name, "force": force, "notes": text, "commander": {"name": force}}
    draft["objectives"] = [{"name": force, "side": "Vale", "when": {"not": {"lost": "Ash Bows"}}, "optional": True}]
    draft["events"] = [{"name": "Dawn", "when": {"any": [{"at": 2}]}, "say": text, "then": [{"withdraw": "Ash Bows"}]}]
    return draft


@settings(max_examples=300)
@given(text=TEXTS, one_line=st.booleans())
@example(text="???", one_line=False)
@example(text=": a", one_line=True)
def test_any_text_reads_back_from_yaml(text, one_line):
    data = {"flat": {"a": text, text + ".": "b"}, "list": [text, text], "block": text}
    assert Document(to_yaml(data, one_line=one_line).encode()).data == data


@settings(max_examples=40)
@given(name=NAMES, force=NAMES, text=TEXTS)
def test_a_scenario_reads_back_from_yaml(name, force, text):
    scenario = from_data(with_a_story(name, force, text))
    assert from_bytes(as_yaml(scenario).encode()).spec == scenario.spec


@settings(max_examples=100)
@given(name=NAMES, force=NAMES, note=made_of([*PIECES, "\n", "\t"]).map(str.strip).filter(bool))
@example(name="n/a", force="n/a", note="n/a")
def test_units_read_back_from_csv(name, force, note):
    draft = with_a_story(name, force, note)
    assert imported(exported(draft)).draft["sides"] == draft["sides"]


@settings(max_examples=60)
@given(name=NAMES, force=NAMES, text=TEXTS)
def test_an_untouched_sheet_changes_nothing(name, force, text):
    draft = with_a_story(name, force, text)
    result = put_back(deepcopy(draft), exported(draft))
    assert (result.draft, result.changes, result.faults) == (draft, ["No change to 3 units."], [])


def test_a_note_of_question_marks():
    draft = imported((Path(__file__).parents[1] / "cases/15-question-mark.csv").read_bytes()).draft
    assert from_bytes(as_yaml(from_data(draft)).encode()).spec.sides[0].units[0].notes == "???"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_examples_sheet_goes_back_into_it(name):
    result = put_back(written(name), exported(written(name)))
    assert result.draft == written(name)
    assert len(result.changes) == 1 and result.changes[0].startswith("No change")


def test_a_changed_sheet_updates_by_name_and_keeps_the_rest():
    draft = imported(CSV).draft | {"events": [{"name": "Dawn", "when": {"at": 2}}]}
    draft["sides"][0]["heroes"] = [{"name": "Pell", "level": 5}]
    draft["sides"][0]["units"][0] |= {"id": "abc", "commander": {"name": "Issa", "cr": 2}}
    expected = deepcopy(draft)
    sheet = "Name,Ancestry,Type,Size,Attack,Commander CR\nGarde d’Été,Human,Infantry,d10,,\nRats,Orc,Levies,d6,,"
    result = put_back(draft, sheet)
    guard = expected["sides"][0]["units"][0]
    guard["size"] = "d10"
    del guard["attack"], guard["commander"]["cr"]
    expected["sides"][0]["units"].append({"name": "Rats", "ancestry": "Orc", "type": "Levies", "size": "d6"})
    assert draft == expected
    assert result.changes == [
        "Garde d’Été: Size from d8 to d10; Attack from 3 to nothing; Commander CR from 2 to nothing.",
        "Added: Rats.",
        "Not in the sheet, and kept: Ash Bows.",
    ]


def test_a_unit_changes_sides():
    draft = imported(CSV).draft
    result = put_back(draft, CSV.replace("Vale,Ash", "Horde,Ash"))
    assert [[unit["name"] for unit in side["units"]] for side in draft["sides"]] == [
        ["Garde d’Été"],
        ["Mob", "Ash Bows"],
    ]
    assert result.changes == ["Ash Bows: moved to Horde.", "No change to 2 units."]


def test_a_character_who_is_only_named_keeps_their_numbers():
    draft = imported('Name,Members,Commander,Commander War,Heroes\nA,90,Issa,3,"[{name: Tarn, melee: 5}]"').draft
    put_back(draft, "Name,Members,Commander,Heroes\nA,80,Issa,Tarn; Veil")
    heroes = [{"name": "Tarn", "melee": 5}, {"name": "Veil"}]
    unit = {"name": "A", "members": 80, "commander": {"name": "Issa", "war": 3}, "heroes": heroes}
    assert draft["sides"][0]["units"] == [unit]
