"""A war's chronicle, its export, and the bundled war."""

import sqlite3
import zlib
from contextlib import closing
from io import BytesIO

import pytest
from fastapi.testclient import TestClient
from PIL import Image
from pypdf import PdfReader

from tests.campaign.waging import Waged, with_secrets
from tests.server import KEY
from tests.web.building import Page
from tests.web.playing import written
from wartable.drafts import collection
from wartable.drafts.collection import Item
from wartable.storage.pictures import Pictures, read_picture
from wartable.web.app import create_app

GAMES = ["harrow-ford", "hollow-moor", "salt-road"]


@pytest.fixture
def elsewhere(tmp_path):
    headers = {"Authorization": f"Bearer {KEY}"}
    with TestClient(create_app(tmp_path / "other", KEY), base_url="http://127.0.0.1", headers=headers) as client:
        yield client


def open_file(client, content):
    return client.post("/battles", files={"file": ("north.war", content)})


def test_the_chronicle_keeps_users_text_as_text(gm):
    data, name = with_secrets(), '#panic("x") *a* <b>|'
    data["name"] = data["sides"][0]["units"][0]["name"] = name
    war = Waged(gm, data)
    battle = war.battle()
    battle.destroy("Bows")
    war.record(battle)
    markdown = gm.get(war.page + "chronicle.md").text
    assert markdown.startswith(r'# \#panic("x") \*a\* \<b\>\|') and "**Bows**" in markdown.partition("## The fallen")[2]
    pages = [page.extract_text() for page in PdfReader(BytesIO(gm.get(war.page + "chronicle.pdf").content)).pages]
    assert name in pages[1] and "The ledger" in pages[-1]
    assert "SECRET note" not in markdown + "".join(pages)


@pytest.mark.parametrize("name", GAMES)
def test_a_war_opens_whole_on_another_table(gm, elsewhere, name):
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")
    Pictures(gm.app.state.site.folder).add(picture := read_picture(png.getvalue()))
    data = written(name)
    data["sides"][0]["units"][0]["picture"] = picture.name
    war = Waged(gm, data)
    player, battle = war.player(), war.battle()
    player.get(player.home)
    war.record(battle)
    draft = war.march()

    exported = gm.get(war.page + "export").content
    assert not [key for key in player.cookies.values() if key.partition(".")[2].encode() in exported]
    moved = Waged.at(elsewhere, open_file(elsewhere, exported))
    assert (moved.war.armies, moved.now["ledger"]) == (war.war.armies, war.now["ledger"])
    assert elsewhere.get(moved.page + "chronicle.md").text == gm.get(war.page + "chronicle.md").text
    fought, prepared = moved.war.battles
    assert elsewhere.get(f"/api/battles/{fought.save}").json()["log"] == gm.get(battle.path).json()["log"]
    assert moved.site.library.get(prepared.draft) == war.site.library.get(draft)
    assert elsewhere.get(f"/pictures/{picture.name}").content == picture.content
    moved.post("undo"), moved.post("undo")
    assert moved.post("record", battle=fought.save).status_code == 200


def test_a_copy_on_the_same_table_keeps_its_battles_to_itself(gm):
    war = Waged(gm, "mirror")
    draft = war.march()
    copy = Waged.at(gm, open_file(gm, gm.get(war.page + "export").content))
    battle = war.take_the_field(draft)
    assert (war.war.battles[0].save, copy.war.battles[0].save) == (battle.id, None)
    assert Page(gm.get(war.page + "march")).options["into"] == [draft]


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE steps SET war = x'00' WHERE number = 0",
        'UPDATE steps SET war = swap(war, \'"role":"Heavy\', \'"role":"Odd\')',
        'UPDATE steps SET war = swap(war, \'"armies":["\', \'"armies":["x\')',
        "UPDATE ledger SET amount = 'much'",
        "DELETE FROM ledger",
        "DELETE FROM reports",
        "UPDATE battles SET save = NULL",
        "UPDATE scenarios SET data = json_set(data, '$.\"~aside\"', 5)",
        "CREATE VIEW seats AS SELECT 1",
        "DROP TABLE head",
    ],
)
def test_a_damaged_file_is_refused_and_adds_nothing(gm, elsewhere, tmp_path, harm):
    war = Waged(gm, with_secrets())
    war.fight()
    war.march()
    (path := tmp_path / "north.war").write_bytes(gm.get(war.page + "export").content)

    def swap(step, old, new):
        return zlib.compress(zlib.decompress(step).decode().replace(old, new).encode())

    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.create_function("swap", 3, swap)
        connection.execute(harm)
    reply, site = open_file(elsewhere, path.read_bytes()), elsewhere.app.state.site
    assert reply.status_code == 422 and "is no Wartable war" in reply.text
    assert site.wars.listings() == site.saves.listings() == site.library.drafts() == []


def test_a_backup_from_the_data_folder_opens_without_its_seats(gm, elsewhere):
    war = Waged(gm, "mirror")
    war.fight()
    war.player()
    moved = Waged.at(elsewhere, open_file(elsewhere, (war.site.wars.folder / f"{war.id}.war").read_bytes()))
    assert moved.war.armies == war.war.armies and moved.war.battles[0].save is None
    assert "Revoke" not in elsewhere.get(moved.page + "seating").text


def test_the_bundled_war_is_three_battles_with_all_that_comes_between(gm):
    war = Waged.at(gm, gm.post("/wars", data={"source": "war the-stolen-bell"}))
    war.fight()
    assert "upkeep" in war.do("pass time", weeks=4)
    assert "back from The Fen Reavers" in war.do("ransom", "Mill Bows")
    assert "level 3" in war.do("promote", "Bell Ringers", waived="yes")
    war.do("transfer", "Eel Catchers", name="Shepherd Slingers", to=war["Bell Ringers"].id)
    war.march()
    war.do("call off", battle=war.war.waiting[0].id)
    war.fight()
    war.fight()
    assert [(battle["name"], battle["armies"][1]) for battle in war.now["battles"]] == [
        ("The Bell Road", "The Margrave"),
        ("The Drowned Causeway", "The Fen Reavers"),
        ("The Foundry Yard", "The Margrave"),
    ]
    assert war.war.next_plan is None


# For each game: a unit that needs homebrew, and that homebrew.
NEWCOMERS = {
    "harrow-ford": (
        {"type": "Infantry", "ancestry": "Moorfolk", "experience": "Regular", "equipment": "Light", "size": "d6"},
        {"ancestries": [{"name": "Moorfolk"}]},
    ),
    "hollow-moor": (
        {"role": "Light Infantry", "mercenaries": ["Sappers"]},
        {"mercenaries": [{"name": "Sappers", "hp": 5}]},
    ),
}


@pytest.mark.parametrize("name", NEWCOMERS)
def test_those_brought_into_a_battle_are_recorded_living_or_dead(gm, name):
    (unit, homebrew), war = NEWCOMERS[name], Waged(gm, name)
    battle, units = war.battle(), [unit | {"name": each} for each in ("Moors", "Doomed")]
    battle.do("bring in", side=war.army().name, army={"units": units}, homebrew=homebrew)
    battle.destroy("Doomed")
    war.record(battle)
    recorded = {unit["name"]: (unit["lost"], unit["battles"]) for unit in war.now["armies"][0]["units"]}
    assert (recorded["Moors"], recorded["Doomed"]) == ((False, 1), (True, 1))
    assert "Moors" in [unit["name"] for unit in war.battle().now["units"]]


def test_a_unit_brought_in_where_another_once_stood_is_recorded(gm):
    war = Waged(gm, with_secrets())
    battle = war.battle()
    battle.destroy("Pikes")
    battle.do("bring in", side="Watch", unit={"name": "Moors", "role": "Light Infantry", "at": [1, 1]})
    war.record(battle)
    assert war["Moors"] in war.army().units


def test_the_collection_adds_to_an_army_and_asks_about_a_name_that_is_taken(gm):
    (unit, homebrew), war = NEWCOMERS["hollow-moor"], Waged(gm, with_secrets())
    item = Item(
        ruleset="warfare4e", kind="unit", name="Axes", army={"units": [unit | {"name": "Axes"}]}, homebrew=homebrew
    )
    collection.store(war.site.library, [item])
    path = f"{war.page}armies/{war.army().id}/collection"
    assert "Add to Watch" in gm.get(path).text
    form = {"item": next(iter(collection.stored(war.site.library))), "home": "sides.0"}
    assert "has a name that is taken" in gm.post(path, data=form).text
    reply = gm.post(path, data=form | {"choice.sides.0.units.0": "rename", "name.sides.0.units.0": "Diggers"})
    assert "Diggers" in reply.text and war["Diggers"] in war.army().units
    assert war.war.shared["mercenaries"] == homebrew["mercenaries"]


@pytest.mark.parametrize("name", GAMES)
def test_the_api_of_wars(gm, name):
    war = Waged(gm, name)
    begun = war.now
    assert {"id", "name", "revision", "battles", "ledger", "armies"} <= begun.keys()
    for army, side in zip(begun["armies"], written(name)["sides"], strict=True):
        assert (army["name"], army["purse"]) == (side["name"], int(side["purse"]) if "purse" in side else None)
        assert [(unit["name"], unit["lost"], unit["battles"]) for unit in army["units"]] == [
            (unit["name"], False, 0) for unit in side["units"]
        ]
    battle = war.battle()
    assert war.post("record", battle=battle.id).status_code == 422
    before = war.now
    war.record(battle)
    assert war.now["armies"][0]["units"][0]["battles"] == 1
    assert war.post("record", battle=battle.id).status_code == 422
    assert gm.post(f"{war.path}/undo", json={"revision": before["revision"]}).status_code == 409
    assert war.post("undo").json() == before | {"revision": before["revision"] + 2}


def test_a_war_that_is_too_large_is_refused_with_its_own_limit(gm, monkeypatch):
    monkeypatch.setattr("wartable.web.server.guard.MOST_UPLOAD", 1000)
    assert "An exported war or battle is at most 140 MB" in open_file(gm, bytes(2000)).text
