import csv
import tracemalloc
from io import StringIO
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.exchange.samples import AWKWARD_NAMES, CSV, ROSTER, imported, ods, ods_row, refusal, xlsx, zipped
from tests.helpers import SCENARIOS
from wartable import BadInput
from wartable.exchange.imports import add_to
from wartable.exchange.scenarios import from_data
from wartable.exchange.sheets.rosters import as_csv

GUARD = {"name": "Garde d’Été", "ancestry": "Human", "experience": "Regular", "equipment": "Medium", "type": "Infantry"}
BOWS = {"name": "Ash Bows", "ancestry": "Elf", "experience": "Seasoned", "equipment": "Light", "type": "Archers"}
MOB = {"name": "Mob", "ancestry": "Goblin", "type": "Levies", "size": "d12", "attack": -1, "notes": "Flees"}
HALF_AS_A_DATE = ("2026-01-02", "01/02/26", "2-Jan", "01. Feb")
SIDES = [
    {
        "name": "Vale",
        "units": [GUARD | {"size": "d8", "attack": 3, "notes": 'Paid, they say; "late"'}, BOWS | {"size": "d6"}],
    },
    {"name": "Horde", "units": [MOB]},
]


def said(result):
    return "\n".join(map(str, result.faults))


def first_unit(text, ruleset=None):
    result = imported(text, ruleset=ruleset)
    result.refuse_errors()
    return result.draft["sides"][0]["units"][0]


@pytest.mark.parametrize("separator", ",;\t|:")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_altered_copies_of_a_roster_are_never_misread(separator, encoding):
    @settings(max_examples=12)
    @given(
        line_end=st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
        quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        case=st.sampled_from([str, str.upper, str.lower]),
        titles=st.sampled_from([[], [["The war, year 3; by type"]], [["Army", "Vale"], [], ["Name", "The Pass"]]]),
        gap=st.sampled_from([[], [[]], [[""] * 9]]),
        space=st.sampled_from(["", " ", "\u00a0 "]),
        order=st.permutations(range(9)),
    )
    def altered(line_end, quoting, case, titles, gap, space, order):
        rows = [list(map(case, ROSTER[0])), *([*row[:3], *map(case, row[3:7]), *row[7:]] for row in ROSTER[1:])]
        rows = [[f"{space}{row[place]}{space}" for place in order] for row in rows]
        writer = csv.writer(text := StringIO(), delimiter=separator, quoting=quoting, lineterminator=line_end)
        writer.writerows([*titles, *rows[:2], *gap, *rows[2:], *gap])
        assert imported(text.getvalue().encode(encoding)).draft["sides"] == SIDES

    altered()


@pytest.mark.parametrize(
    "raw",
    [
        CSV.replace("Attack", "Atk").replace(",3,", ",+3,").replace("-1", "−1").replace("d8", "1d8").replace("d6", "6"),
        CSV.replace("Goblin,,", "Goblin,–,n/a"),
        CSV.replace(',"Paid', ', "Paid').replace('"""', '"""').replace("Flees", '"Flees"  ').rstrip(),
        "sep=,\n" + CSV + CSV.splitlines()[0],
        normalize("NFD", CSV),
        CSV.replace("Vale,Ash", "Vale.,Ash"),
        xlsx(ROSTER),
        xlsx([["Muster roll"], [], *(["", *row] for row in ROSTER)]),
        xlsx([*ROSTER[:2], ["", *ROSTER[2][1:]], ROSTER[3]], after='<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'),
        ods(ROSTER, ods_row([""], down=1_048_000, across=16_384)),
    ],
    ids=[
        "short forms",
        "dashes",
        "spaces",
        "extra lines",
        "decomposed",
        "full stop",
        "xlsx",
        "titled",
        "merged",
        "ods",
    ],
)
def test_the_same_roster_in_another_form(raw):
    result = imported(raw)
    assert (result.draft["sides"], result.faults) == (SIDES, [])


@pytest.mark.parametrize("name", ["Meë Dütâ-Muçgäsé", "Sele 👨‍🎨 ✅", "−1", "ÀÉÎÕÜ×÷", "赤備え", *AWKWARD_NAMES])
def test_a_name_typed_in_utf_8_stays_as_it_is(name):
    assert first_unit(f"Name,Ancestry,Type,Size\n{name},Orc,Levies,d6\n")["name"] == name


def test_an_encoding_that_cannot_be_known_shows_how_it_was_read():
    assert "If 'Îðäà' is not what you typed" in said(imported("Name,Ancestry,Type\nОрда,Orc,Levies".encode("cp1251")))


def test_each_ruleset_is_told_from_its_columns():
    five = "Name,Type,Size,Atk,Pow,Defence,Tou,Mor,Cost (gp),Traits,Commander CR\n"
    assert first_unit(five + 'A,Infantry,d6,+3,−1,14,12,0,"1,250 gp",Stalwart; Martial,"1,5"') == {
        "name": "A",
        "type": "Infantry",
        "attack": 3,
        "power": -1,
        "defense": 14,
        "toughness": 12,
        "morale": 0,
        "size": "d6",
        "cost": 1250,
        "traits": ["Stalwart", "Martial"],
        "commander": {"cr": 1.5},
    }
    four = first_unit('Name,Role,Lvl,HP,At\nA,light infantry,4,50,"30, 2"')
    assert four == {"name": "A", "role": "Light Infantry", "level": 4, "hp": 50, "at": [30, 2]}
    exalted = first_unit("Name,Members,Commander,Commander War,Heroes,Relays\nA,300,Issa,3,Tarn; Veil,4.0")
    assert exalted["commander"] == {"name": "Issa", "war": 3}
    assert (exalted["heroes"], exalted["relays"]) == ([{"name": "Tarn"}, {"name": "Veil"}], 4)
    assert "would do for foray5e and warfare4e" in refusal("Name,Level,Size\nA,1,2")


@pytest.mark.parametrize(
    ("raw", "warning"),
    [
        (CSV.replace("Notes", "Notse"), "Cell I1: Unknown column 'Notse'. Did you mean 'Notes'? It is left out."),
        (CSV.replace("Notes", ""), "Cell I2: This column has no name"),
        (CSV + "Total,,,,,,,2,\n", "Cell A5: This row of totals is left out"),
        (CSV.replace("d6,,", "d6"), "Cell H3: The row ends before this"),
        (xlsx([["Read me"]], ROSTER), "Only the sheet 'Sheet2' is read, not Sheet1"),
        (xlsx([*ROSTER[:3], [*ROSTER[3][:7], "<><f>1+2</f><v/>"]]), "Cell H4 holds a formula that gives no value"),
        (xlsx([*ROSTER[:3], [*ROSTER[3][:7], '< t="e"><v>#REF!</v>']]), "Cell H4 holds a formula that gives no value"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_left_out_is_a_warning(raw, warning):
    result = imported(raw)
    assert [len(side["units"]) for side in result.draft["sides"]] == [2, 1]
    assert [(fault.warning, warning in fault.message) for fault in result.faults] == [(True, True)], said(result)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (CSV.replace("Notes", "Atk"), "Cell I1: This and H1 both mean Attack"),
        (CSV.replace(",3,", ",3 or 4,"), "line 2, Garde d’Été: Cell H2: 'attack' must be a whole number"),
        (CSV.replace(",3,", ",1.000,"), "Cell H2: '1.000' could be 1 or 1000"),
        (CSV.replace("Elf", "Elph"), "Cell C3: Unknown ancestry 'Elph'"),
        (CSV.replace("Vale,Garde", ",Garde"), "Cell A2: The side is missing"),
        (CSV + "Sea,Raiders,Orc,,,Levies,d6,,", "Cell A5: 'Sea' would be a third side"),
        (CSV.replace("Mob", "Ash Bows"), "Cell B4: The name 'Ash Bows' is used twice"),
        (CSV.replace("Flees", "Flees, often"), "Cell J4: This is past the last column"),
        (CSV.replace("Flees", '"Flees'), "Cell I4: A quotation mark is opened"),
        (CSV.replace("d6,,", 'd6,,"Shy').replace("Flees", '"Flees"'), "Cell I3: A quotation mark is opened"),
        ("Name,Members,Commander,Heroes\nA,9,Issa,2", "Cell D2: This column takes names"),
        ("Name,Ancestry\nA,Orc", "The sheet has no column 'Type'"),
        (CSV.replace("Name", "Who"), "has no Name"),
        (CSV.splitlines()[0], "no unit below"),
        (CSV.replace(",", " "), "commas, semicolons, tabs, bars or colons separate the cells"),
        (CSV.encode("utf-16-le"), "an encoding that Wartable cannot tell"),
        *((f"Name,Type,Commander CR\nA,Levies,{half}", f"Cell C2: '{half}' is a date") for half in HALF_AS_A_DATE),
        ("", "No row of column names"),
        ("Dear GM, see you on Friday.", "No row of column names"),
        (b"%PDF-1.7\n\x00\x81\x8d", "not text"),
        (xlsx(ROSTER)[:-200], "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "of another kind"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_wrong_or_ambiguous_is_refused_by_its_cell(raw, cause):
    assert cause in refusal(raw)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: CSV + " " * 5 * 2**20, "at most 5 MB"),
        (lambda: CSV + "".join(f"Horde,Mob {n},Orc,,,Levies,d6,,\n" for n in range(998)), "at most 1,000 units"),
        (lambda: CSV + "\n" * 4 * 2**20, "too large"),
        (lambda: CSV + "a," * 2**19, "too large"),
        (lambda: xlsx(ROSTER, parts={"xl/styles.xml": " " * 51 * 2**20}), "50 MB unpacked"),
        (lambda: xlsx(ROSTER, last_row='<row><c r="CA1000000"><v>1</v></c></row>'), "far outside its table"),
        (lambda: xlsx(ROSTER, last_row='<row><c r="XFD1048576"><v>1</v></c></row>'), "far outside its table"),
        (lambda: ods(ROSTER, ods_row(["x" * 30_000], down=100_000, across=90)), "too large"),
    ],
    ids=["bytes", "units", "lines", "cells", "zip bomb", "far cell", "last cell", "repeats"],
)
def test_limits_are_refused_in_little_memory(make, limit):
    raw = make()
    imported(CSV)  # the rulesets are loaded outside the count
    tracemalloc.start()
    try:
        assert limit in refusal(raw)
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("raw", "file"), [("<html>\n\t<table>", "roster.html"), (b"%PDF-1.7\n\xe4", "roster.pdf")])
def test_a_file_of_another_kind_is_not_blamed_for_its_yaml(raw, file):
    assert "cannot read this kind of file" in refusal(raw, file)


def test_the_field_has_room_for_a_large_roster():
    rows = "".join(f"{'AB'[number % 2]},Pikes {number},Heavy Infantry\n" for number in range(300))
    assert imported(f"Side,Name,Role\n{rows}").faults == []


def test_the_manuals_roster():
    manual = (SCENARIOS.parents[1] / "docs/files.md").read_text("utf-8")
    result = imported(manual.split("```csv")[1].split("```")[0])
    assert [unit["attack"] for unit in from_data(result.draft).units[1:]] == [4, -1]


ONE_ARMY = "Name,Ancestry,Type\nMob,Orc,Levies\nRabble,Orc,Levies\n"


def test_one_army_is_added_to_a_side_and_overwrites_nothing_of_the_other():
    draft = imported(CSV).draft
    with pytest.raises(BadInput, match="Say which side"):
        add_to(draft, ONE_ARMY.encode(), "more.csv")
    result = add_to(draft, ONE_ARMY.encode(), "more.csv", 0)
    assert draft["sides"][1] == SIDES[1]
    assert draft["sides"][0]["units"][:2] == SIDES[0]["units"]
    assert [unit["name"] for unit in draft["sides"][0]["units"][2:]] == ["Mob 2", "Rabble"]
    assert "already has the name 'Mob', so this one is 'Mob 2'" in said(result)


def test_armies_join_the_sides_of_their_names():
    draft = imported(CSV).draft
    add_to(draft, b"Side,Name,Ancestry,Type\nHORDE,A,Orc,Levies\nSea,B,Orc,Levies", "more.csv")
    assert [(side["name"], side["units"][-1]["name"]) for side in draft["sides"]] == [("Vale", "B"), ("Horde", "A")]


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_exported_units_load_back_equal(name):
    scenario = wartable.load(SCENARIOS / f"{name}.yaml")
    draft = scenario.spec.written()
    exported = as_csv(scenario.ruleset, draft)
    for side in draft["sides"]:
        side["units"] = []
    add_to(draft, exported, "units.csv").refuse_errors()
    assert from_data(draft).spec == scenario.spec


@pytest.mark.parametrize("text", [*AWKWARD_NAMES, "+1", "-1", "'=2", "a;=1+1", "＝1", "-"])
def test_an_exported_cell_never_becomes_a_formula(text):
    result = imported(CSV)
    result.draft["sides"][1]["units"][0] |= {"name": text, "notes": f"{text}\n{text}"}
    exported = as_csv(result.ruleset, result.draft)
    for separator in ",;":
        cells = [cell for row in csv.reader(StringIO(exported.decode()), delimiter=separator) for cell in row]
        formulas = [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "＝")) and not cell.startswith("- ")]
        assert formulas == (["-1"] if separator == "," else [])  # the Attack, which is a number
    assert imported(exported).draft["sides"] == result.draft["sides"]
