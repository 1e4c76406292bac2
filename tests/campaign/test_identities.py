"""The id of a unit or a character is kept, is never shown, and is dropped from a copy."""

import pytest

from tests.campaign.waging import next_scenario
from tests.rulesets.warfare4e.drill import scenario, unit
from tests.web.building import Built
from tests.web.playing import written
from wartable.core.scenario.paths import texts
from wartable.drafts import collection

PIKES = "sides.0.units.0"


@pytest.fixture
def built(gm):
    data = written("harrow-ford")
    data["sides"][0]["units"][0] |= {"id": "old-guard", "commander": {"name": "Grak", "id": "old-grak"}}
    data["sides"][0]["heroes"][0]["id"] = "old-hero"
    return Built(gm, data)


def ids(built):
    return sorted(text for path, text in texts(built["sides"]) if path[-1] == "id")


def test_an_id_survives_a_renaming_and_a_tidying(built):
    built.type(PIKES, name="New Guard")
    built.do(f"tidy {PIKES}")
    assert (built[f"{PIKES}.name"], built[f"{PIKES}.id"]) == ("New Guard", "old-guard")


def test_an_id_is_never_shown_and_cannot_be_typed(gm, built):
    assert f"tidy {PIKES}" not in built.page(PIKES).buttons
    assert "old-guard" not in gm.get(built.path, params={"at": PIKES}).text
    assert "old-guard" not in gm.get(f"{built.path}units.csv").text
    built.refused("type", **{f"f.{PIKES}.id": "other"})


@pytest.mark.parametrize("edit", [f"copy {PIKES}", "copy sides.0.heroes.0", "mirror sides.0"])
def test_a_copy_is_a_new_unit(built, edit):
    built.do(edit)
    assert ids(built) == ["old-grak", "old-guard", "old-hero"]


def test_the_collection_keeps_no_ids(gm, built):
    built.post("save", at="sides.0", part="sides.0")
    (item,) = collection.stored(gm.app.state.site.library).values()
    assert "Grak" in repr(item) and "old-" not in repr(item)


def test_a_captured_unit_takes_its_id_into_the_sequel():
    blue = [unit("Raiders", 5, 5, attack=30, initiative=30)]
    red = [unit("Engine", 6, 5, "Siege", remaining=1, id="old-engine"), unit("Guards", 15, 5)]
    battle = scenario(blue, red).start(seed=3)
    attacks = [order for order in battle.legal_orders if order["do"] == "attack" and order["target"] == "Engine"]
    battle.give(attacks[0])
    battle.give(next(order for order in battle.legal_orders if "Take control" in str(order)))
    raiders, engine = next_scenario(battle._referee, wounds=False)["sides"][0]["units"]
    assert (engine["name"], engine["id"]) == ("Engine", "old-engine")
    assert raiders["id"] not in ("", None, "old-engine")
