"""From a war to a battle and back."""

import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.campaign.waging import Fought, Waged, with_side
from tests.server import KEY
from tests.web.building import Built, Page
from tests.web.playing import Played, written
from wartable.exchange.scenarios import example, examples, from_data
from wartable.web.app import create_app

SAVES = Path(__file__).parents[1] / "saves"


def units_of(scenario, side=0):
    return {unit["name"]: unit for unit in scenario["sides"][side]["units"]}


@pytest.mark.parametrize("name", examples())
@pytest.mark.slow
def test_the_first_battle_is_the_scenario_and_the_dead_stay_dead(gm, name):
    scenario = example(name)
    war = Waged(gm, scenario.spec.written())
    battle = war.battle()
    assert battle.now["units"] == Played(gm, scenario.spec.written(), seed=3).now["units"]
    assert war.post("record", battle=battle.id).status_code == 422
    battle.do("hand over", span="battle")
    before = war.now
    war.record(battle)
    assert war.post("record", battle=battle.id).status_code == 422

    with war.site.saves.read(battle.id) as saved:
        standings = scenario.ruleset.standings(saved.referee.state)
    dead = {unit.name for unit in standings if not (unit.alive or unit.character or unit.left)}
    living = {unit["name"] for army in war.now["armies"] for unit in army["units"] if not unit["lost"]}
    assert living and not dead & living
    assert war.now["battles"][0]["winner"] == battle.now["winner"]
    war.do("pass time", weeks=13)
    for address in ("", "history", "march", "rulings", *(f"army?army={army.id}" for army in war.war.armies)):
        Page(gm.get(war.page + address))
    errors = Built(gm, war.site.library.get(war.march())).page().text("fault-list")
    assert "To mend" not in errors or "at least one unit" in errors or "cannot hold the field" in errors

    for _ in range(3):
        war.post("undo")
    assert war.now | {"revision": 0} == before | {"revision": 0}


def test_a_stale_revision_changes_nothing_and_players_are_kept_out(gm, app):
    war = Waged(gm, "mirror")
    stale, battle = war.now["revision"], war.battle()
    for what in ("battles", "undo"):
        assert gm.post(f"{war.path}/{what}", json={"revision": stale}).status_code == 409
    assert len(war.now["battles"]) == 1
    player = battle.player(app, side="East")
    assert [player.get(address).status_code for address in (war.path, war.page, "/wars")] == [403] * 3
    stranger = Played(gm)
    stranger.give({"do": "call"})
    assert "not one of this war's" in war.post("record", battle=stranger.now["id"]).text


def test_a_record_has_battles_foes_broken_and_leaders(gm):
    blue = {"name": "Raiders", "role": "Light Infantry", "at": [5, 5], "attack": 30, "initiative": 30}
    blue["commander"] = {"name": "Mara", "role": "Leader", "source": "Martial"}
    red = {"name": "Watch", "role": "Light Infantry", "at": [6, 5], "remaining": 1, "level": 2}
    red["commander"] = {"name": "Odo", "role": "Leader", "source": "Martial"}
    home = {"name": "Reserve", "role": "Light Infantry", "at": [15, 5]}
    sides = [{"name": "Blue", "purse": 0, "units": [blue]}, {"name": "Red", "purse": 300, "units": [red, home]}]
    war = Waged(gm, {"ruleset": "warfare4e", "name": "Raid", "sides": sides})
    battle = war.battle()
    battle.give(next(order for order in battle.now["decision"]["orders"] if order["do"] == "attack"))
    battle.do("choose", option="Taken prisoner")
    war.record(battle)
    service = war["Raiders"].service
    assert (service.battles, service.broken, service.led_by, service.earned) == (1, ["Watch"], ["Mara"], 2)

    war.do("give command", army=1, who="Odo", to=war["Reserve"].id)
    war.do("ransom", "Watch", army=1)  # half of a level 2 company's 520 gp, and it has half of 40 HP
    assert [army.purse for army in war.war.armies] == [260, 40]
    assert (war["Watch"].unit["remaining"], war["Watch"].unit.get("commander")) == (20, None)
    assert war["Reserve"].unit["commander"]["name"] == "Odo"


def test_what_is_changed_for_one_battle_and_who_stays_at_home_are_untouched(gm):
    war = Waged(gm, "harrow-ford")
    war.fight()
    pikes, home = (veteran.name for veteran in war.army().units[:2])
    at_home, draft = war[home], war.march(at_home=[home])
    assert home not in units_of(war.site.library.get(draft))
    typed = {"name": "Big Pikes", "size": "d12", "experience": "Elite"}
    gm.post(f"/library/{draft}/type", data={"layout": 0} | {f"f.sides.0.units.0.{key}": typed[key] for key in typed})
    battle = war.take_the_field(draft)
    battle.do("set", unit="Big Pikes", values={"remaining": 6})
    war.record(battle)
    assert [war[pikes].unit[key] for key in ("size", "experience", "remaining")] == ["d8", "Regular", 4]
    assert (war[pikes].service.battles, war[home]) == (2, at_home)


@pytest.mark.parametrize(("doubles", "names"), [([], ["Pikes"]), (["Pikes"], ["Pikes", "Pikes 2"])])
def test_veterans_march_into_a_prepared_scenario(gm, doubles, names):
    levy = {"ancestry": "Human", "type": "Levies", "size": "d4"}
    war = Waged(gm, with_side("mirror", purse=0, units=[{"name": "Pikes", **levy, "size": "d10"}]))
    sides = [
        {"name": "Town", "units": [{"name": "Pikes", **levy}]},
        {"name": "Orcs", "units": [{"name": "Mob", **levy}]},
    ]
    objective = {"name": "Hold", "side": "Town", "when": {"cue": True}, "reward": 70}
    prepared = {"ruleset": "foray5e", "name": "Siege", "sides": sides, "objectives": [objective]}
    into = war.site.library.add(prepared)
    assert "Pikes The veteran takes this part" in Page(gm.get(war.page + "march", params={"into": into})).text(
        "namesakes"
    )
    draft = war.march(into=into, second="own", doubles=doubles)
    units = units_of(war.site.library.get(draft))
    assert (list(units), units[names[-1]]["size"], war.site.library.get(into)) == (names, "d10", prepared)

    battle = war.take_the_field(draft)
    battle.do("cue", name="Hold")
    war.record(battle)
    east, west, orcs = war.now["armies"]
    assert (east["purse"], [unit["name"] for unit in orcs["units"]]) == (70, ["Mob"])
    assert not any(unit["battles"] for unit in west["units"])
    assert war.battle(armies=["Orcs", "West"]).now["sides"] == ["Orcs", "West"]


def test_a_new_battle_inherits_neither_notes_nor_a_round_limit(gm):
    data = written("mirror") | {"notes": "At dawn.", "options": {"round_limit": 3, "morale_chain": True}}
    war = Waged(gm, data)
    war.fight()
    scenario = from_data(war.site.library.get(war.march())).spec
    assert (scenario.notes, scenario.options.round_limit, scenario.options.morale_chain) == ("", 100, True)


def test_a_battle_that_is_drawn_up_is_brought_up_to_date(gm):
    war = Waged(gm, "barrow-gate")
    draft = war.march()
    war.do("hire", "Free Lances", waived="yes")
    assert "Bring it up to date" in gm.get(war.page).text
    assert war.march(into=draft) == draft and "Free Lances" in units_of(war.site.library.get(draft))
    assert len(war.war.battles) == 1 and "Bring it up to date" not in gm.get(war.page).text


def test_the_aftermath_records_once_and_deleting_the_battle_leaves_the_war_whole(gm):
    war = Waged(gm, "mirror")
    draft = war.march()
    battle = war.take_the_field(draft)
    assert gm.post(battle.page + "aftermath").status_code == 422
    battle.do("surrender", side="West")
    (next_draft,) = {gm.post(battle.page + "aftermath").url.path for _ in range(2)}
    assert next_draft.startswith("/library/") and [each["recorded"] for each in war.now["battles"]] == [True, False]
    for address in (battle.page, f"/library/{draft}/"):
        assert "part of the war Mirror" in Page(gm.get(address + "delete")).text("in-use")
        gm.post(address + "delete")
    assert "Victory for East" in Page(gm.get(war.page)).text("battles")
    assert "Victory for East" in gm.get(war.page + "report", params={"battle": war.war.battles[0].id}).text


def test_whatever_the_release_saved_can_begin_a_war(tmp_path):
    shutil.copytree(SAVES / "format-1", tmp_path / "data")
    app = create_app(tmp_path / "data", KEY)
    with TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"}) as gm:
        sources = [source for source in Page(gm.get("/wars")).options["source"] if not source.startswith("example")]
        begun = {source: gm.post("/wars", data={"source": source}) for source in sources}
        assert [source for source, reply in begun.items() if reply.status_code != 200] == []
        assert {source.split()[0] for source in sources} == {"battle", "draft"}
        for name in ("harrow-ford", "greywatch", "salt-road"):
            battle = Fought(gm, name)
            battle.do("roll the rest")
            while not battle.now["over"]:
                battle.give({"do": "call"} if battle.now["decision"]["kind"] == "order" else None)
            war = gm.post(battle.page + "aftermath", data={"then": "war"})
            assert war.url == begun[f"battle {name}"].url and "1 battle fought" in war.text


@pytest.mark.parametrize(("name", "lost"), [("barrow-gate", 7), ("hollow-moor", 8), ("salt-road", 3)])
def test_a_war_of_the_first_format_opens_whole(gm, tmp_path, name, lost):
    """The files in `war-format-1` are never written again."""
    shutil.copytree(SAVES / "war-format-1", tmp_path / "wars")
    war = gm.get(f"/api/wars/{name}").json()
    assert (war["week"], sum(unit["lost"] for army in war["armies"] for unit in army["units"])) == (14, lost)
    report = re.search(r'href="(report[^"]+)"', gm.get(f"/wars/{name}/").text)[1]
    assert f"Victory for {war['armies'][0]['name']}" in gm.get(f"/wars/{name}/{report}").text
    assert gm.post(f"/api/wars/{name}/undo", json={"revision": war["revision"]}).json()["week"] == 1


def test_a_sequel_with_an_empty_side_keeps_its_purse_and_its_list_for_hire(gm):
    data = written("hollow-moor")
    data["sides"][1]["units"] = []
    gm.post("/wars", data={"source": f"draft {Built(gm, data).id}"})
    army, side = gm.app.state.site.wars.listings()[0].war.armies[0], data["sides"][0]
    assert (army.purse, [each.name for each in army.for_hire]) == (
        int(side["purse"]),
        [u["name"] for u in side["for_hire"]],
    )


@pytest.mark.parametrize(
    ("harm", "words"), [("UPDATE steps SET war = x'00'", "is damaged"), ("PRAGMA user_version = 9", "format 9")]
)
def test_a_war_that_cannot_be_read_says_why_and_is_left_alone(gm, harm, words):
    war = Waged(gm, "mirror")
    path = war.site.wars.folder / f"{war.id}.war"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(harm)
    harmed = path.read_bytes()
    assert all(words in gm.get(address).text for address in ("/wars", war.page, war.path))
    assert path.read_bytes() == harmed


def test_a_prepared_scenario_is_told_from_the_copy_that_a_war_made_of_it(gm):
    war = Waged(gm, "mirror")
    prepared = war.site.library.add(written("mirror") | {"name": "Siege"})
    copy = war.march(into=prepared)
    for address in (war.page + "march", war.page + "rulings", "/wars"):
        page = unescape(gm.get(address).text)
        assert re.search(f"{prepared}[^<]*Siege</option>", page)
        assert re.search(rf"{copy}[^<]*Siege \(a war's copy\)</option>", page)
