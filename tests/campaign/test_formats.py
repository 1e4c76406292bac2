"""Wars of each format open whole, and their open battles can be recorded. The files are never written again."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.campaign.waging import Fought, Waged
from tests.server import KEY
from wartable.campaign.camp import Camp
from wartable.campaign.namesakes import everyone_known
from wartable.web.app import create_app

SAVES = Path(__file__).parents[1] / "saves"


@contextmanager
def table_with(folder):
    headers = {"Authorization": f"Bearer {KEY}"}
    with TestClient(create_app(folder, KEY), base_url="http://127.0.0.1", headers=headers) as gm:
        yield gm


@pytest.fixture(params=["in the data folder", "exported and opened"])
def old_war(request, tmp_path):
    """Opens one of the wars that Wartable 1.0 left in the middle of things."""
    shutil.copytree(SAVES / "war-format-1-open-battles", tmp_path / "data")
    with table_with(tmp_path / "data") as gm:

        def opened(name):
            if request.param == "in the data folder":
                return Waged.at(gm, gm.get(f"/wars/{name}/"))
            return Waged.at(
                gm, gm.post("/battles", files={"file": ("old.war", gm.get(f"/wars/{name}/export").content)})
            )

        yield opened


def names(veterans):
    return [veteran.name for veteran in veterans]


def test_a_war_that_began_with_a_running_battle_knows_who_was_renamed(old_war):
    """In the battle, a1 is at 3 and Ann at 9 hit points. In the war, they are now Old Guard and Anna."""
    war = old_war("running")
    war.record(Fought(war.client, war.war.battles[0].save))
    assert (names(war.army().units), war.strength("Old Guard")) == (["Old Guard", "a2"], (3, 8))
    assert [(hero["name"], hero.get("remaining")) for hero in war.army().heroes] == [("Anna", 9), ("Bo", None)]
    assert war.post("undo").status_code == 200 and war.strength("Old Guard") == (8, 8)


def test_a_battle_with_a_split_is_recorded(old_war):
    """Heron has taken 40 of a1's 140, and Crane has 2 wounds."""
    war = old_war("split")
    war.record(Fought(war.client, war.war.battles[0].save))
    parent, company = war["a1"].unit, war["Heron's Company"].unit
    assert (parent["members"], company["members"], company["commander"]["name"]) == (100, 40, "Heron")
    assert [(hero["name"], hero["wounds"]) for hero in parent["heroes"]] == [("Crane", 2)]


@pytest.mark.parametrize("brought_up_to_date", [False, True])
def test_a_scenario_that_was_drawn_up_is_fought_and_recorded(old_war, brought_up_to_date):
    """Bows stayed at home, and The Mill has Millers and Torches of its own."""
    war = old_war("drawn-up")
    assert [battle["differs"] for battle in war.now["battles"]] == [False, False]
    draft = war.war.waiting[0].draft
    if brought_up_to_date:
        assert war.march_as_ticked(into=draft) == draft
    battle = war.take_the_field(draft)
    battle.destroy("Pikes")
    war.record(battle)
    assert [names(army.units) for army in war.war.armies] == [["Bows", "Millers"], ["Axes", "Torches"]]
    assert [character["name"] for character in war.army().idle] == ["Wren"] and war["Bows"].service.battles == 1


def test_a_war_that_has_not_fought_keeps_its_surprise_and_its_renamed_hero(old_war):
    war = old_war("unfought")
    assert (names(war.army().units), names(war.army().unrevealed)) == (["a1", "a2"], ["Gold Dragon"])
    side = war.site.library.get(war.march_as_ticked())["sides"][0]
    assert [each["name"] for each in side["units"] + side["heroes"]] == ["a1", "a2", "Gold Dragon", "Anna", "Bo"]


def test_it_is_read_as_it_is_and_backed_up_before_its_first_change_and_its_seats_last(tmp_path):
    shutil.copytree(SAVES / "war-format-1-open-battles", tmp_path / "data")
    path = tmp_path / "data/wars/running.war"
    stored = path.read_bytes()
    with table_with(tmp_path / "data") as gm:
        war = Waged.at(gm, gm.get("/wars/running/"))
        assert path.read_bytes() == stored
        war.edit({"name": "Boris"}, shelf="heroes", who=war.id_of("Bo"))
        assert "Boris, " in war.shown("seat-1", "seating")
    for file, version in ((path, 2), (path.with_suffix(".format-1.backup"), 1)):
        with closing(sqlite3.connect(file)) as connection:
            assert connection.execute("PRAGMA user_version").fetchone() == (version,)


@pytest.mark.parametrize("name", ["barrow-gate", "hollow-moor", "salt-road"])
def test_a_longer_war_of_the_first_format_fights_on(gm, tmp_path, name):
    shutil.copytree(SAVES / "war-format-1", tmp_path / "wars")
    war = Waged.at(gm, gm.get(f"/wars/{name}/"))
    for number, army in enumerate(war.war.armies):
        for fallen in (fallen for fallen in army.fallen if fallen.fate != "taken"):
            war.do("restore", fallen.name, army=number)
    war.fight()
    known = [each.name for each in everyone_known(Camp(war.war)) if each.name]
    assert len(war.war.recorded) == 2 and len(known) == len(set(known))


def test_wars_of_the_second_format_open_whole_and_fight_on(tmp_path):
    shutil.copytree(SAVES / "war-format-2", tmp_path / "data")
    with table_with(tmp_path / "data") as gm:
        town, watch, west = (Waged.at(gm, gm.get(f"/wars/{game}/")) for game in ("foray5e", "warfare4e", "exalted2e"))
        assert not [battle for war in (town, watch, west) for battle in war.now["battles"] if battle["differs"]]

        town.record(Fought(gm, town.war.waiting[0].save))
        army = town.army()
        assert (names(army.dead), names(army.unrevealed), army.income) == (["Ann"], ["Gold Dragon"], 60)
        assert town.strength("Pikes") == (3, 8)

        watch.record(watch.take_the_field(watch.war.waiting[0].draft))
        assert (names(watch.army().units), watch.army().idle[0]["name"]) == (["Bows", "Millers"], "Wren")

        assert [line["text"] for line in west.now["ledger"]].count("Salt: A draw.") == 1  # of two, one is taken back
        assert "Back from the ranks of Fang: Ula" in west.do("deal", "Fang", label="Replace 294 members")
