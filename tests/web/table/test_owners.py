"""A roll or a decision belongs to one seat, through the real routes."""

import re

import pytest

from tests.web.building import Page
from tests.web.playing import Played, written


def play_until(played, found):
    for _ in range(300):
        if found(played.now["decision"]):
            return
        played.give({"do": "auto"})
    pytest.fail("It never came to that.")


def orders(played, player):
    return player.get(played.path).json()["decision"]["orders"]


@pytest.mark.parametrize(
    ("scenario", "owner", "other"), [("hollow-moor", "Quill", "Berrin"), ("salt-road", "Ondine", "Veil")]
)
def test_a_commanders_roll_is_asked_of_that_player_alone(app, gm, scenario, owner, other):
    played = Played(gm, scenario)
    own, others = (played.player(app, character=name) for name in (owner, other))
    played.switch("real dice", 0)
    play_until(played, lambda decision: decision["kind"] == "dice" and decision["player"] == owner)
    page = Page(others.get(others.home))
    assert f"{owner} to answer" in page.text("turn") and "order.faces" not in page.fields
    assert "order.faces" in Page(own.get(own.home)).fields
    assert played.give({"do": "roll for me"}, others).status_code == 403
    assert played.give({"do": "roll for me"}, own).status_code == 200


def test_one_hero_cannot_throw_away_anothers_attack(app, gm):
    played = Played(gm, "salt-road")
    tarn, veil = (played.player(app, character=name) for name in ("Tarn", "Veil"))
    play_until(played, lambda decision: any("Tarn" in order["text"] for order in orders(played, tarn)))
    for order in played.now["decision"]["orders"]:
        if "Tarn" in order["text"] or order["text"] == "End the turn":
            assert played.give(order, veil).status_code in (403, 422), order


def allied(gm):
    data = written("mirror")
    for side in data["sides"]:
        side["units"][0]["force"] = f"{side['name']} Allies"
    played = Played(gm, data)
    return played, played.now["decision"]["side"]


def test_an_ally_and_a_one_unit_player_have_just_their_own_and_what_they_are_given(app, gm):
    played, side = allied(gm)
    ally, single = played.player(app, force=f"{side} Allies"), played.player(app, unit=f"{side} 2")
    gm.post(f"{played.page}given", data={"unit": f"{side} 3", "player": f"{side} 2"})
    played.now = gm.get(played.path).json()
    assert {order["unit"] for order in orders(played, ally)} == {f"{side} 1"}
    assert {order["unit"] for order in orders(played, single)} == {f"{side} 2", f"{side} 3"}
    assert played.give(orders(played, single)[-1], ally).status_code == 403
    assert played.give(orders(played, single)[-1], single).status_code == 200


@pytest.mark.parametrize(
    "wanted",
    [{"force": "Nobody"}, {"force": "East Allies", "side": "West"}, {"force": "East Allies", "unit": "East 2"}],
)
def test_a_seat_that_makes_no_sense_is_refused(gm, wanted):
    played, _ = allied(gm)
    assert gm.post(f"{played.path}/seats", json=wanted).status_code == 422


def test_an_enemys_unit_cannot_be_given(gm):
    played = Played(gm)
    played.seat(unit="East 1")
    assert gm.post(f"{played.page}given", data={"unit": "West 1", "player": "East 1"}).status_code == 422


def test_a_force_is_handed_over_alone_and_passed_the_order(gm):
    played, side = allied(gm)
    assert f"Hand {side} Allies over" in Page(gm.get(played.page)).text("tools")
    played.give({"do": "hand over", "force": f"{side} Allies"})
    assert f"Pass the order to {side} Allies" in Page(gm.get(played.page)).text("turn")
    played.give({"do": "pass to", "force": f"{side} Allies"})
    assert played.now["log"][-1]["rolls"][0]["who"] == f"{side} 1"


def test_screens_are_redrawn_when_a_roll_changes_hands_with_a_seat(app, gm):
    played = Played(gm, "hollow-moor")
    berrin = played.player(app, character="Berrin")
    played.seat(character="Quill")
    played.switch("real dice", 0)
    play_until(played, lambda decision: decision["kind"] == "dice" and decision["player"] == "Quill")

    def update_of(page):
        seating = re.search(r'data-seating="(\d+)"', page.text)[1]
        return berrin.get(f"{berrin.home}next", params={"revision": played.now["revision"], "seating": seating})

    seated = berrin.get(berrin.home)
    gm.post(f"{played.page}seating", data={"revoke": 2})
    revoked = update_of(seated)
    assert "order.faces" in Page(revoked).fields
    played.seat(character="Quill")
    assert "Quill to answer" in Page(update_of(revoked)).text("turn")
    assert played.give({"do": "roll for me"}).status_code == 200  # at the revision from before


@pytest.mark.parametrize("commander_has_a_seat", [True, False])
def test_a_companys_orders_and_its_rolls_go_to_the_same_seats(app, gm, commander_has_a_seat):
    played = Played(gm, "hollow-moor")
    other = played.player(app, character="Berrin")
    if commander_has_a_seat:
        played.seat(character="Quill")
    company = next(unit["name"] for unit in played.now["units"] if unit.get("commander") == "Quill")
    play_until(
        played,
        lambda due: any(order["do"] in ("shoot", "attack") and order["unit"] == company for order in due["orders"]),
    )
    assert bool(orders(played, other)) != commander_has_a_seat
    played.switch("real dice", played.now["sides"].index(played.now["decision"]["side"]))
    played.give(next(order for order in played.now["decision"]["orders"] if order["do"] in ("shoot", "attack")))
    play_until(played, lambda due: due["kind"] == "dice")
    assert bool(orders(played, other)) != commander_has_a_seat
