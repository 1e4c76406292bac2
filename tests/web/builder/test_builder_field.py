"""Terrain, places, pictures, and what a 4e commander is offered."""

from io import BytesIO

import pytest
from PIL import Image

from tests.web.building import Built, Page
from tests.web.playing import written
from wartable.rulesets.warfare4e.model.catalogue import catalogue

SHIELDS = "sides.0.units.0"


@pytest.fixture
def siege(gm):
    return Built(gm, written("greywatch"))


def test_only_eligible_powers_are_offered(siege):
    siege.do(f"remove {SHIELDS}.commander")
    siege.do(f"add {SHIELDS}.commander")
    page = siege.type(SHIELDS, commander__role="striker", commander__source="primal")
    eligible = {power.name for power in catalogue().powers if power.role == "striker" or power.source == "primal"}
    assert set(page.options[f"f.{SHIELDS}.commander.powers.0"]) == eligible
    assert all(f"{name} (" in page.text(f"glossary-{SHIELDS}.commander.powers") for name in eligible)
    gifts = page.text(f"glossary-{SHIELDS}.mercenaries")
    assert "Hill Scouts. Initiative +4." in gifts and "Damage +2." in gifts and "Damage +25%." in gifts


def test_terrain_is_painted_and_the_map_resized(siege):
    siege.post("board", terrain="#", points="0,0 1,0 1,1 99,99")
    siege.post("board", width="22", height="13")
    rows = siege.scenario().spec.map
    assert (rows[0], rows[1][:3], rows[12]) == ("##........~~..........", "T#T", "." * 22)
    assert "1 to 200" in siege.refused("board", width="201", height="5")
    siege.refused("board", terrain="lava", points="0,0")


def test_units_that_a_smaller_map_leaves_out_line_up_again(siege):
    siege.post("board", width="18", height="12")  # the mangonel stood at 18, 8
    assert (siege["sides.1.units.5.at"], siege["sides.1.units.4.at"]) == (None, ["14", "2"])
    smaller = '{"resolution": {"map_size": {"x": 12, "y": 12}}}'
    assert "left 3 units off the map" in siege.post("import", {"file": ("yard.dd2vtt", smaller)}).text
    assert len(siege.scenario().units) == 13


def test_a_unit_is_placed_and_a_bad_square_is_a_fault(siege):
    siege.post("board", unit="sides.1.units.1", points="13,3")
    assert (siege["sides.1.units.1.at"], siege["sides.1.units.1.inside"]) == ([13, 3], None)
    page = Page(siege.post("board", unit=SHIELDS, points="3,8", at=SHIELDS))
    assert page.text(f"faults-{SHIELDS}.at") and "AC" in page.text("card")


def test_a_company_that_starts_inside_gives_up_its_square(siege):
    siege.type("sides.1.units.3", inside="The Keep")
    assert siege["sides.1.units.3.at"] is None and not siege.scenario().warnings


def test_painting_a_scenario_without_a_map_leaves_its_units_on_it(gm):
    data = written("greywatch")
    del data["map"], data["sides"][0]["units"][6]  # the barge needs water
    data["sides"][1]["units"][3]["at"] = [30, 20]
    built = Built(gm, data)
    built.post("board", terrain="T", points="30,21")
    assert built.scenario().spec.map[21][30] == "T"


def test_a_plain_picture_is_laid_under_the_grid_and_taken_away(gm, siege):
    Image.new("RGB", (200, 120), "green").save(picture := BytesIO(), "PNG")
    siege.post("import", {"file": ("field.png", picture.getvalue())})
    address = f"/pictures/{siege['picture']}"
    assert f'<image href="{address}"' in gm.get(siege.path + "?at=map").text
    assert gm.get(address).content == picture.getvalue() and siege["map"] == written("greywatch")["map"]
    siege.post("board", picture="remove")
    assert siege["picture"] is None


def test_a_game_without_squares_has_no_terrain(gm):
    road = Built(gm, written("salt-road"))
    road.post("board", unit=SHIELDS, points="-120,340")
    assert road.scenario().spec.sides[0].units[0].at == (-120, 340)
    assert "no map" in road.refused("board", terrain="T", points="0,0")
