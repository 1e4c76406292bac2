"""Bringing a unit into a battle."""

import pytest

from tests.web.building import Page
from tests.web.playing import Played, written


def send(client, address, page, do="", **typed):
    """Posts a whole form, as its page does."""
    return client.post(address, data={**page.fields, **typed, "do": do})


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
