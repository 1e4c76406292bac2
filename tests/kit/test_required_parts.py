"""A ruleset that gives only the required parts works everywhere."""

import json
from importlib.metadata import EntryPoint
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

import wartable
from tests.campaign.waging import Waged
from tests.web.building import Built, Page
from tests.web.playing import Played
from tests.web.stage.test_stage import open_stage
from wartable.cli.app import app as commands
from wartable.core.contract import registry
from wartable.exchange.yaml_text import Document

FILE = Path(__file__).with_name("brawl.yaml")


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    entries = dict(registry._entry_points())
    for name, module in (("brawl", "tests.kit.brawl"), ("ruin", "tests.kit.no_such_module")):
        entries[name] = EntryPoint(name, f"{module}:RULESET", registry.GROUP)
    monkeypatch.setattr(registry, "_entry_points", lambda: entries)


@pytest.fixture
def written():
    return Document(FILE.read_bytes()).data


def run(*arguments):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def names(side):
    return [unit["name"] for unit in side["units"]]


def test_it_is_listed_and_a_broken_one_is_named():
    listed = json.loads(run("rulesets", "--json"))
    assert {"name": "brawl", "title": "Brawl", "examples": []} in listed["rulesets"]
    assert [why.split(",")[0] for why in listed["broken"]] == ["The ruleset 'ruin' is installed"]
    assert "harrow-ford" in run("rulesets") and "'ruin' is installed, but does not load" in run("rulesets")


def test_the_commands(tmp_path):
    assert "Heads 8" in run("check", FILE)
    assert "Round 1" in run("play", FILE, "--seed", 1) and "Victory for Regulars" in run("play", FILE, "--seed", 1)
    report = tmp_path / "report.html"
    forecast = json.loads(run("forecast", FILE, "--battles", 100, "--jobs", 1, "--report", report, "--json"))
    assert forecast["sides"][0]["win"] > 0.8 and "Dockers" in report.read_text("utf-8")
    run("cards", FILE, "-o", tmp_path / "cards.pdf")
    printed = PdfReader(BytesIO((tmp_path / "cards.pdf").read_bytes())).pages[0].extract_text()
    assert "Drovers" in printed and "10 points" in printed
    refusal = CliRunner().invoke(commands, ["odds", str(FILE), "Dockers", "Sailors"])
    assert refusal.exit_code == 2 and "cannot do that" in refusal.stderr


@pytest.mark.parametrize(("side", "change"), [("Regulars", "Add "), ("Strangers", "Drop ")])
def test_balance_adds_or_drops_a_unit(side, change):
    found = json.loads(run("balance", FILE, "--side", side, "--win", 50, "--seed", 1, "--jobs", 1, "--json"))
    assert found["changes"][0].startswith(change)
    assert 0.25 < found["win"] < 0.75


def test_its_units_go_out_as_csv_and_come_in_again(gm, written, tmp_path):
    (tmp_path / "units.csv").write_bytes(gm.get(Built(gm, written).path + "units.csv").content)
    run("import", tmp_path / "units.csv", "-o", tmp_path / "again.yaml", "--ruleset", "brawl")
    assert wartable.load(tmp_path / "again.yaml").spec.sides == wartable.load(FILE).spec.sides


def test_the_builder_asks_for_what_a_recruit_lacks_and_raises_more_of_it(gm):
    draft = Built(gm, "brawl")
    assert "f.sides.0.units.0.heads" in draft.do("add sides.0.units").fields
    draft.type("sides.0.units.0", name="Porters", heads="7")
    draft.do("raise sides.0", budget="35")
    draft.do("add sides.1.units")
    assert names(draft["sides.0"]) == ["Porters", "Porters 2", "Porters 3"]
    assert [unit["strength"] for unit in draft.scenario().units] == [7, 7, 7, 7]


def test_the_builder_writes_it_a_story(gm, written):
    draft = Built(gm, written)
    draft.do("story objective.0.0")
    draft.type("objectives.0", when__after="3")
    assert "holds" not in draft.page("story").options["f.objectives.0.when.kind"]
    assert draft.scenario().spec.objectives[0].when.after == 3


def test_the_plain_board_shows_a_seat_what_it_may_know(app, gm, written):
    battle = Played(gm, written)
    assert "Sailors 9 of 9 hits" in Page(gm.get(battle.page)).text("army-1")
    player = battle.player(app, side="Regulars")
    screen = Page(player.get(player.home))
    assert screen.text("army-1") == "Strangers Sailors Drovers"
    assert "Dockers 9 of 9 hits" in screen.text("army-0")
    assert screen.text("plain-orders") == "Punch Sailors Punch Drovers"
    battle.give()
    assert Page(player.get(player.home)).text("plain-orders") == ""


def test_the_plain_stage_shows_what_its_side_may_know(app, gm, written):
    stage = open_stage(app, gm, battle := Played(gm, written))
    gm.post(f"{battle.page}stage-seat", data={"shows": "first"})
    screen = Page(stage.get(stage.home))
    assert (screen.text("field-Dockers"), screen.text("field-Sailors")) == ("9 Dockers", "Sailors")


def test_the_survivors_fight_on_and_their_wounds_are_noted(gm, written):
    written["sides"][1]["units"] = [{"name": "Sailors", "heads": 7}]
    battle = Played(gm, written)
    for side in (0, 1):
        battle.switch("real dice", side)
    for face in (6, 4, 1):
        battle.give()
        battle.give({"do": "dice", "total": face})
    assert battle.now["winner"] == "Regulars"
    assert "Victory for" in gm.get(battle.page + "aftermath").text
    draft = gm.post(battle.page + "aftermath", data={"wounds": "carry over"}).url.path
    sequel = Document(gm.get(draft + "scenario.yaml").content).data
    assert [names(side) for side in sequel["sides"]] == [["Dockers", "Carters", "Tanners"], []]
    assert sequel["notes"] == "Dockers ended Closing Time at 5 of 9: set that by hand."


def test_a_unit_is_saved_to_the_collection_and_added_again(gm, written):
    draft, first = Built(gm, written), "sides.0.units.0"
    draft.post("save", at=first, part=first)
    item = Page(gm.get(draft.path + "collection")).fields["item"]
    draft.post("collection", item=item, home="sides.1", **{f"choice.{first}": "rename", f"name.{first}": "Porters"})
    assert draft.scenario().spec.sides[1].units[-1] == draft.scenario().spec.sides[0].units[0].changed(name="Porters")


def test_in_a_war_its_wounds_are_left_to_the_gm_and_no_player_reads_of_that(gm, written):
    war = Waged(gm, written)
    player, battle = war.player(), war.battle()
    battle.do("hand over", span="battle")
    war.record(battle)
    hurt = [unit for unit in battle.now["units"] if 0 < unit["strength"] < unit["full"]]
    reminders = [
        f"{unit['name']} ended Closing Time at {unit['strength']} of {unit['full']}: set that by hand." for unit in hurt
    ]
    assert hurt and war.site.library.get(war.march())["notes"].splitlines() == reminders
    assert "by hand" not in player.get(player.home).text + gm.get(war.page + "chronicle.md").text
