import json
from pathlib import Path

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

import wartable
from tests.exchange.samples import CSV, ROSTER, picture, universal_vtt, xlsx
from wartable.cli.app import app

ONE_ARMY = "Name,Ancestry,Type,Size,Colour\nRabble,Orc,Levies,d6,red\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_bytes(CSV.encode())
    Path("roster.xlsx").write_bytes(xlsx(ROSTER))
    Path("army.csv").write_bytes(ONE_ARMY.encode())
    Path("wrong.csv").write_bytes(CSV.replace("Elf", "Elph").replace("d12", "d13").encode())
    Path("ford.dd2vtt").write_bytes(universal_vtt(30, 20, picture()))


def done(command):
    result = CliRunner().invoke(app, [*command.split(), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("file", ["roster.csv", "roster.xlsx"])
def test_a_spreadsheet_is_checked_and_imported(file):
    checked = done(f"check {file}")
    assert [(unit["side"], unit["name"]) for unit in checked["units"]] == [(row[0], row[1]) for row in ROSTER[1:]]
    assert (checked["units"][2]["attack"], checked["units"][2]["size"], checked["warnings"]) == (-1, 12, [])
    done(f"import {file} -o war.yaml")
    assert done("check war.yaml") == checked


def test_one_army_is_shown_alone_and_added_to_a_scenario():
    checked = done("check army.csv")
    assert [unit["name"] for unit in checked["units"]] == ["Rabble"]
    assert checked["warnings"] == ["army.csv, line 1: Cell E1: Unknown column 'Colour'. It is left out."]
    done("import roster.csv -o war.yaml")
    done("import army.csv --into war.yaml --side horde -o war.yaml --force")
    assert [unit.name for unit in wartable.load("war.yaml").spec.sides[1].units] == ["Mob", "Rabble"]


def test_a_map_becomes_a_scenario_with_its_picture_beside_it():
    reply = done("import ford.dd2vtt -o ford.yaml")
    spec = wartable.load("ford.yaml").spec
    assert spec.map == ["." * 30] * 20
    assert Path("ford.yaml").read_text().count(f"  - '{'.' * 30}'\n") == 20
    assert Path(spec.picture).read_bytes() == picture()
    assert "lights are not used" in reply["warnings"][0] and "A side cannot be empty" in reply["warnings"][1]


def test_an_example_is_written_out_to_be_changed():
    done("import harrow-ford -o mine.yaml")
    assert wartable.load("mine.yaml").spec == wartable.load("harrow-ford").spec


def test_cards():
    assert done("cards army.csv -o army.pdf --paper letter")["cards"] == 1
    (page,) = PdfReader("army.pdf").pages
    assert "Rabble" in page.extract_text() and page.mediabox.height == 792
    done("cards roster.csv --unit mob -o mob.png")
    assert Path("mob.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "causes"),
    [
        ("check wrong.csv", ["wrong.csv, line 3, Ash Bows: Cell C3", "wrong.csv, line 4, Mob: Cell G4"]),
        ("import wrong.csv -o out.yaml", ["Did you mean 'Elf'?", "d13"]),
        ("check roster.csv --ruleset foray", ["Did you mean 'foray5e'?"]),
        ("check harrow-ford --ruleset exalted2e", ["a scenario of foray5e"]),
        ("check ford.dd2vtt", ["This is a map"]),
        ("import absent.csv -o out.yaml", ["cannot be read"]),
        ("import roster.csv -o army.csv", ["already there"]),
        ("import army.csv --into harrow-ford -o out.yaml", ["--side"]),
        ("import army.csv --into harrow-ford --side Marcher -o out.yaml", ["Did you mean 'Marchers'?"]),
        ("import ford.dd2vtt --into harrow-ford -o out.yaml", ["not fought on a grid"]),
        ("cards roster.csv -o out.png", ["--unit"]),
        ("cards roster.csv -o roster.csv", ["left as it is"]),
        ("cards roster.csv -o absent/out.pdf", ["cannot be written"]),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(command, causes):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert [cause for cause in causes if cause not in result.stderr] == [], result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_creatures_come_from_the_bestiary_or_a_file():
    trolls = json.loads(CliRunner().invoke(app, ["creatures", "--name", "troll", "--cr", "5-9", "--json"]).stdout)
    assert [(each["name"], each["hp"]) for each in trolls["creatures"]] == [("Troll", 84), ("Troll", 94)]
    revised = CliRunner().invoke(app, ["creatures", "--name", "troll", "--cr", "5", "--edition", "5.2", "--json"])
    assert [each["hp"] for each in json.loads(revised.stdout)["creatures"]] == [94]
    Path("two.txt").write_text("Brute\nAC 12\nHP 30\nCR 2\n\nShade\nAC 12\nHP lots", encoding="utf-8")
    reply = json.loads(CliRunner().invoke(app, ["creatures", "two.txt", "--json"]).stdout)
    assert "No attack was read" in " ".join(reply["creatures"][0]["left_out"])
    assert reply["skipped"] == [{"name": "Shade", "why": "It gives no number for its Hit Points."}]
    assert "Skipped Shade" in CliRunner().invoke(app, ["creatures", "two.txt"]).stdout


def test_quick_writes_a_scenario_and_names_what_it_does_not_know():
    def run(theirs, *more):
        party = ["--party", "Odo fighter 7, Lark wizard 7", "--minutes", "45"]
        return CliRunner().invoke(app, ["quick", "300 militia", theirs, *party, "-o", "q.yaml", *more])

    refused = run("900 orcs, 40 spermin")
    assert (refused.exit_code, Path("q.yaml").exists()) == (2, False)
    assert "Enemies: Wartable does not know 'spermin'" in refused.stderr
    reply = json.loads(run("900 orcs and a dragon", "--json").stdout)
    assert reply["written"] == ["q.yaml"] and "Young Red Dragon" in reply["warnings"][0]
    assert sum(unit["troops"] for unit in done("check q.yaml")["units"]) == 1201
    assert "already there" in run("9 orcs").stderr


def test_a_class_gives_its_stat_block():
    (wizard,) = done("creatures --class wizard --level 7")["creatures"]
    assert (wizard["level"], wizard["slots"]) == (7, [4, 3, 3, 1])
    assert "together" in CliRunner().invoke(app, ["creatures", "--class", "wizard"]).stderr
