import json
from copy import deepcopy
from io import BytesIO

import pytest
from PIL import Image

from tests.campaign.waging import next_scenario
from tests.web.building import Built, Page
from tests.web.playing import Played, written
from wartable.drafts import collection

FIRST = "sides.0.units.0"
GRIM = {"name": "Grim", "morale": 2}
MOORFOLK = {"name": "Moorfolk", "traits": ["Grim"]}
MOOR = {
    "ruleset": "foray5e",
    "name": "The Moor",
    "ancestries": [MOORFOLK],
    "traits": [GRIM, {"name": "Unused"}],
    "orders": [{"name": "Grim", "text": "An order that only shares a name."}],
    "sides": [
        {
            "name": "Clans",
            "units": [
                {
                    "name": "Moors",
                    "id": "a1",
                    "type": "Levies",
                    "size": "d6",
                    "ancestry": "Moorfolk",
                    "behind": "Broch",
                },
                {"name": "Broch", "type": "Fortification", "kind": "Tower", "level": 1},
            ],
            "heroes": [{"name": "Quenby", "level": 3, "leads": {"unit": "Moors", "effect": "bolster"}}],
        },
        {"name": "Crown", "units": [{"name": "Miners", "type": "Levies", "size": "d6", "ancestry": "Dwarf"}]},
    ],
}


def moor(**changes):
    return deepcopy(MOOR | changes)


def items(client):
    return collection.stored(client.app.state.site.library)


def save(built, at, part=None):
    """Gives the id of the new item. A unit's characters are saved beside it."""
    before = items(built.client)
    assert "is saved" in Page(built.post("save", at=at, part=part or at)).text("saved")
    (item,) = [id for id, item in items(built.client).items() if id not in before and not item.character]
    return item


def save_commander(built):
    assert "The commander" in Page(built.post("save", at=FIRST, part=FIRST)).text("saved")
    (item,) = [id for id, item in items(built.client).items() if "commander" in item.character]
    return item


def add(built, item, home="sides.0", **answers):
    return Page(built.post("collection", item=item, home=home, **answers))


def answers(page):
    return {name: value for name, value in page.fields.items() if name.startswith(("choice.", "name."))}


def sequel(gm, battle):
    with gm.app.state.site.saves.read(battle.now["id"]) as saved:
        return next_scenario(saved.referee, wounds=False)


@pytest.fixture
def clans(gm):
    return Built(gm, moor())


def test_a_unit_takes_the_homebrew_it_needs_and_leaves_its_battle_behind(gm, clans):
    assert "from-collection" not in gm.get(clans.path).text
    unit = save(clans, FIRST)
    item = items(gm)[unit]
    assert item.army == {"units": [{"name": "Moors", "type": "Levies", "size": "d6", "ancestry": "Moorfolk"}]}
    assert item.homebrew == {"ancestries": [MOORFOLK], "traits": [GRIM]}
    other = Built(gm, written("mirror-foray5e"))
    before = other[""]
    assert "collection" in other.page().text("from-collection")
    assert "Moorfolk" in add(other, unit, "sides.1").text("card")
    assert other.scenario().spec.sides[1].units[-1].name == "Moors"
    other.post("undo")
    assert other[""] == before


def test_homebrew_that_replaces_a_trait_of_the_games_own_comes_too_and_is_asked_about(gm):
    stalwart = {"name": "Stalwart", "morale": 4}
    unit = save(Built(gm, moor(traits=[GRIM, stalwart])), "sides.1.units.0")
    assert items(gm)[unit].homebrew == {"traits": [stalwart]}
    other = Built(gm, written("mirror-foray5e"))
    other.type(FIRST, traits__0="Stalwart")
    assert "Stalwart differs" in add(other, unit).text("clash-traits.0")


def test_a_fault_is_mended_first_and_nothing_is_saved_over(gm, clans):
    save(clans, FIRST)
    assert "already" in Page(clans.post("save", at=FIRST, part=FIRST)).text("saved")
    clans.type("traits.0", morale="lots")
    assert "Mend this before you save Moors" in clans.refused("save", at=FIRST, part=FIRST)
    clans.type("traits.0", morale="3")
    save(clans, FIRST)
    assert [item.name for item in items(gm).values()] == ["Moors", "Moors 2"]


def test_names_are_asked_about_and_followed_but_the_same_homebrew_is_not(gm, clans):
    army, before = save(clans, "sides.0"), clans[""]
    asked = answers(add(clans, army, "sides.1"))
    assert clans[""] == before
    assert sorted(asked.values()) == ["Broch 2", "Moors 2", "Quenby 2", "rename", "rename", "rename"]
    refused = add(clans, army, "sides.1", **asked | {"name.sides.0.units.1": "miners"})
    assert "taken too" in refused.text("refusal") and clans[""] == before
    add(clans, army, "sides.1", **asked)
    assert (clans["sides.1.units.1.behind"], clans["sides.1.heroes.0.leads.unit"]) == ("Broch 2", "Moors 2")
    assert clans["traits"] == MOOR["traits"] and not clans.scenario().warnings


@pytest.mark.parametrize(
    ("choice", "morale", "ancestry"),
    [
        ("rename", {"Grim": 5, "Grim 2": 2}, {"name": "Moorfolk 2", "traits": ["Grim 2"]}),
        ("leave out", {"Grim": 5}, MOORFOLK),
        ("replace", {"Grim": 2}, MOORFOLK),
    ],
)
def test_different_homebrew_is_asked_about(gm, clans, choice, morale, ancestry):
    unit, other = save(clans, FIRST), Built(gm, moor(traits=[GRIM | {"morale": 5}]))
    add(other, unit, **answers(add(other, unit)) | {"choice.traits.0": choice, "choice.ancestries.0": choice})
    assert {trait["name"]: trait["morale"] for trait in other["traits"]} == morale
    assert other["ancestries"][-1] == ancestry and other["sides.0.units.2.ancestry"] == ancestry["name"]


def test_a_party_replaces_its_older_self(gm, clans):
    clans.type("sides.0.heroes.0", level="9")
    party, older = save(clans, "sides.0", "sides.0.heroes"), Built(gm, moor())
    add(older, party, **{"choice.sides.0.heroes.0": "replace"})
    assert older["sides.0.heroes"] == [{"name": "Quenby", "level": 9}]


@pytest.mark.parametrize("name", ["harrow-ford", "barrow-gate", "greywatch", "hollow-moor", "hama-terraces"])
def test_an_army_joins_its_own_scenario_and_its_running_battle(gm, name):
    built, battle = Built(gm, written(name)), Played(gm, name)
    army, count = save(built, "sides.0"), len(built["sides.0.units"])
    add(built, army, **answers(add(built, army)))
    assert len(built.scenario().spec.sides[0].units) == 2 * count
    before, form = battle.now["units"], {"item": army, "home": "sides.0"}
    asked = Page(gm.post(battle.page + "collection", data=form))
    assert gm.post(battle.page + "collection", data=form | answers(asked)).url.path == battle.page
    assert len(sequel(gm, battle)["sides"][0]["units"]) == 2 * count
    battle.now = gm.get(battle.path).json()
    assert battle.post("undo").json()["units"] == before


def test_an_army_brings_its_homebrew_to_a_battle_and_out_of_it(gm, clans):
    army, battle = save(clans, "sides.0"), Played(gm, "mirror-foray5e")
    assert gm.post(battle.page + "collection", data={"item": army, "home": "sides.1"}).url.path == battle.page
    after = sequel(gm, battle)
    assert (after["traits"], after["ancestries"]) == ([GRIM], [MOORFOLK])
    assert after["sides"][1]["units"][-1]["behind"] == "Broch" and after["sides"][1]["heroes"][-1]["name"] == "Quenby"


def test_a_saved_commander_leads_a_unit_that_is_brought_in(gm):
    data, battle = written("salt-road"), Played(gm, "salt-road")
    data["charms"] = [*data.get("charms", []), {"name": "Salt Wind", "kind": "add dice", "amount": 3}]
    data["sides"][0]["units"][0]["commander"]["charms"] = ["Salt Wind"]
    commander, address = save_commander(Built(gm, data)), battle.page + "bring-in"
    page = Page(gm.get(address))
    new_name = f"name.{FIRST}.commander"
    assert "not in the unit yet" in gm.post(address, data=page.fields | {"character": commander, "do": "confirm"}).text
    for more in ({"character": commander}, {"do": "post commander", new_name: "Oru"}):
        page = Page(gm.post(address, data=page.fields | more))
    assert "Salt Wind" in page.text("card") and "Salt Wind" not in str(sequel(gm, battle))
    assert gm.post(address, data=page.fields | {"do": "confirm"}).url.path == battle.page
    after = sequel(gm, battle)
    assert after["sides"][0]["units"][-1]["commander"]["name"] == "Oru" and after["charms"][-1]["name"] == "Salt Wind"


def test_a_commander_brings_a_power_to_another_company(gm):
    data = written("mirror-warfare4e") | {"powers": [{"name": "Hew", "role": "striker", "hit": {"damage": "basic"}}]}
    ulla = {"name": "Ulla", "role": "striker", "source": "martial", "powers": ["Hew"]}
    data["sides"][0]["units"][0]["commander"] = ulla
    commander, other = save_commander(Built(gm, data)), Built(gm, written("mirror-warfare4e"))
    assert "As commander" in gm.get(other.path + "collection", params={"unit": "sides.1.units.0"}).text
    assert "Hew" in add(other, commander, "sides.1.units.0.commander").text("card")
    assert other.scenario().spec.sides[1].units[0].commander.name == "Ulla"


def upload(client, content):
    return client.post("/collection", files={"file": ("friend.json", content)})


def test_a_file_opens_on_another_table(gm, clans):
    trait = save(clans, "ancestries.0")
    save(clans, "sides.0")
    kept, file = list(items(gm).values()), gm.get("/collection/export").content
    assert [item["name"] for item in gm.get(f"/collection/{trait}/export").json()["items"]] == ["Moorfolk"]
    for item in items(gm):
        gm.post(f"/collection/{item}/delete")
    assert not items(gm)
    for _ in range(2):
        upload(gm, b"\xef\xbb\xbf" + file)
    assert list(items(gm).values()) == kept
    assert "Your collection" in gm.post("/library/import", files={"file": ("friend.json", file)}).text


def file_of(*more):
    good = {"ruleset": "foray5e", "kind": "trait", "name": "Grim", "homebrew": {"traits": [GRIM]}}
    return json.dumps({"collection": 1, "items": [good, *(good | changes for changes in more)]})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (json.dumps(MOOR), "not a file from a Wartable collection"),
        (b"\x89PNG\xff", "not a file from a Wartable collection"),
        (file_of()[:-9], "cut short"),
        ('{"collection": 2}', "format 2"),
        (file_of({"homebrew": {"ancestries": [MOORFOLK]}}), "Unknown trait"),
        (file_of({"homebrew": {"sides": [GRIM]}}), "Unknown key"),
        (file_of({"homebrew": {}}), "nothing in it"),
        (file_of({"army": {"units": [{"type": "Levies"}]}}), "is missing"),
    ],
)
def test_a_bad_file_is_refused_whole(gm, content, reason):
    reply = upload(gm, content)
    assert reply.status_code == 422 and reason in reply.text and not items(gm)


def test_what_is_of_a_missing_ruleset_is_named_and_left_out(gm):
    assert "'chess' is not installed" in Page(upload(gm, file_of({"ruleset": "chess"}))).text("said")
    assert len(items(gm)) == 1


def test_homebrew_takes_what_it_needs_and_what_that_needs_in_turn(gm):
    feud = GRIM | {"rules": [{"stat": "Power", "amount": 2, "against": "Fenfolk"}]}
    built = Built(gm, moor(traits=[feud], ancestries=[MOORFOLK, {"name": "Hillfolk"}, {"name": "Fenfolk"}]))
    ancestry = save(built, "ancestries.0")
    assert items(gm)[ancestry].homebrew == {"ancestries": [MOORFOLK, {"name": "Fenfolk"}], "traits": [feud]}


def test_a_picture_goes_with_its_unit_to_a_friend_and_into_a_battle(gm, clans, tmp_path):
    Image.new("RGB", (40, 40), "red").save(drawn := BytesIO(), "PNG")
    clans.post("picture", files={"file": ("moors.png", drawn.getvalue())}, at=FIRST, of=FIRST)
    unit, picture = save(clans, FIRST), tmp_path / "pictures" / clans[f"{FIRST}.picture"]
    file, content = gm.get("/collection/export").content, picture.read_bytes()
    picture.unlink()
    upload(gm, file)
    assert picture.read_bytes() == content
    battle = Played(gm, "mirror-foray5e")
    assert picture.name in gm.post(battle.page + "collection", data={"item": unit, "home": "sides.0"}).text
    assert sequel(gm, battle)["sides"][0]["units"][-1]["picture"] == picture.name
    exported = gm.get(battle.page + "export").content
    assert gm.app.state.site.saves.adopt(exported)[1] == [content]


def test_one_save_keeps_a_unit_and_each_of_its_characters(gm):
    built = Built(gm, written("salt-road"))
    built.post("save", at=FIRST, part=FIRST)
    assert {item.name for item in items(gm).values()} == {"Salt Levy", "Ondine", "Tarn", "Veil"}
