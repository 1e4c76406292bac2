"""Hiring, upkeep, promotions, mercenaries, and bringing a unit into a battle."""

import pytest

from tests.web.building import Built, Page
from tests.web.playing import Played, written

PIKES = "sides.0.units.0"  # Human Regular Medium Infantry, d8: 14 points × 1.33 × 10 + 80 = 266 gp


def with_purse(gm, name, purse, *for_hire):
    data = written(name)
    data["sides"][0] |= {"purse": purse, "for_hire": list(for_hire)}
    return Built(gm, data)


def send(client, address, page, do="", **typed):
    """Posts a whole form, as its page does."""
    return client.post(address, data={**page.fields, **typed, "do": do})


def test_companies_are_bought_once_and_from_the_purse(gm):
    riders, guards = {"name": "Riders", "role": "Light Cavalry", "level": 3}, {"name": "Guards", "role": "Siege"}
    built = with_purse(gm, "greywatch", 1000, riders, guards)
    built.do("hire sides.0.for_hire.0")
    side = built.scenario().spec.sides[0]
    assert (side.purse, side.units[-1].name, [unit.name for unit in side.for_hire]) == (320, "Riders", ["Guards"])
    assert "costs 360 gp" in built.refused("edit", do="hire sides.0.for_hire.0")


def test_a_mercenary_moves_to_another_company_with_a_fifth_of_its_price(gm):
    built = with_purse(gm, "greywatch", 0)
    runners, lances = "sides.0.units.1", "sides.0.units.3"
    assert "sides.0.units.6" not in built.page(runners).options["to"]  # a barge
    page = built.do(f"move {runners}.mercenaries.0", to=lances)
    assert (page.text(f"go-{runners}"), page.text(f"go-{lances}")) == ("Reed Runners 840", "Red Lances 1,200")
    built.refused("edit", do=f"move {lances}.mercenaries.0", to="sides.1.units.3")


def test_upkeep_is_a_tenth_of_each_cost_and_can_be_paid(gm):
    built = with_purse(gm, "harrow-ford", 200)
    assert built.page("sides.0").text("ledger").count("In all 1,449 145") == 1  # 27 + 36 + 10 + 34 + 38
    assert "Purse 55" in built.do("upkeep sides.0").text("army-0")
    assert "costs 145 gp" in built.refused("edit", do="upkeep sides.0")


@pytest.mark.parametrize(
    ("change", "purse"),
    [({"experience": "Seasoned"}, 73), ({"equipment": "Heavy"}, 47), ({"equipment": "Light"}, 100)],
)
def test_a_promotion_costs_the_difference_and_counts_only_once_confirmed(gm, change, purse):
    built = with_purse(gm, "harrow-ford", 100)
    before, address = built[PIKES], f"{built.path}promote?at={PIKES}"
    page = Page(send(gm, address, Page(gm.get(address)), **{f"f.{PIKES}.{key}": new for key, new in change.items()}))
    assert f"To pay {100 - purse} gp" in page.text("bill") and built[PIKES] == before
    send(gm, address, page, "confirm")
    assert (built[PIKES], built["sides.0.purse"]) == (before | change, purse)


def test_a_promotion_that_the_purse_cannot_bear_keeps_the_form(gm):
    built = with_purse(gm, "harrow-ford", 26)
    before, address = built[""], f"{built.path}promote?at={PIKES}"
    typed = {f"f.{PIKES}.experience": "Seasoned", f"f.{PIKES}.name": "Old Pikes"}
    page = Page(send(gm, address, Page(gm.get(address)), "confirm", **typed))
    assert "costs 27 gp" in page.text("refusal") and built[""] == before and typed.items() <= page.fields.items()


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_a_unit_is_brought_into_a_battle_on_the_side_chosen(gm, name):
    battle, units = Played(gm, name), written(name)["sides"][1]["units"]
    address = battle.page + "bring-in"
    page = Page(send(gm, address, Page(gm.get(address)), side="1"))
    page = Page(send(gm, address, page, "confirm", **{"f.sides.1.for_hire.0.name": units[0]["name"]}))
    assert "is taken" in page.text("refusal")
    for _ in range(2):  # the second comes with names and a place of its own
        assert send(gm, address, Page(gm.get(address + "?side=1")), "confirm").url.path == battle.page
    sides = [unit["side"] for unit in gm.get(battle.path).json()["units"]]
    assert sides.count(written(name)["sides"][1]["name"]) == len(units) + 2
