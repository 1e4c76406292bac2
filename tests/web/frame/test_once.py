"""Every button acts once, however often its form is sent."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.campaign.waging import Waged, with_side
from tests.web.building import Built
from tests.web.playing import Played, written
from wartable.web.app import ROUTERS
from wartable.web.frame.forms import ONCE


def token(gm, address):
    return re.search(r'name="once" value="(\w+)"', gm.get(address).text)[1]


def test_a_unit_is_removed_once_and_a_new_page_removes_another(gm):
    built = Built(gm, written("mirror"))
    press = {"do": "remove sides.0.units.0", "once": token(gm, built.path), "layout": built.page().fields["layout"]}
    assert [built.post("edit", **press).status_code for _ in range(3)] == [200] * 3
    assert len(built["sides.0.units"]) == 5
    built.do(press["do"], once=token(gm, built.path))
    assert len(built["sides.0.units"]) == 4


def test_upkeep_is_paid_once(gm):
    war = Waged(gm, with_side("harrow-ford", purse=1000))
    press = {"do": "pass time", "weeks": 13, "revision": war.now["revision"], "once": token(gm, war.page)}
    assert [gm.post(war.page + "change", data=press).status_code for _ in range(2)] == [200] * 2
    assert war.army().purse == 1000 - 145


def test_presses_that_arrive_together_add_one_seat_and_another_button_adds_its_own(gm):
    seating = f"{Played(gm).page}seating"
    once = token(gm, seating)
    with ThreadPoolExecutor(4) as presses:
        replies = list(presses.map(lambda _: gm.post(seating, data={"once": once, "side": "East"}), range(4)))
    assert [reply.text.count("Revoke") for reply in replies] == [1] * 4
    assert gm.post(seating, data={"once": once, "side": "West"}).text.count("Revoke") == 2


def test_a_plain_form_sent_twice_leads_to_the_same_place(gm):
    file = {"file": ("mirror.json", str(written("mirror")))}
    press = {"once": token(gm, "/")}
    first, second = (gm.post("/battles", data=press, files=file).url.path for _ in range(2))
    assert first == second and len(gm.app.state.site.saves.listings()) == 1
    press = {"once": token(gm, f"{first}delete")}
    assert [gm.post(f"{first}delete", data=press).url.path for _ in range(2)] == ["/", "/"]


def test_a_refused_press_can_be_tried_again(gm):
    played = Played(gm)
    press = {"once": token(gm, f"{played.page}seating"), "unit": "East 1", "player": "East 2"}
    assert gm.post(f"{played.page}given", data=press).status_code == 422
    played.seat(unit="East 2")
    assert "Take it back" in gm.post(f"{played.page}given", data=press).text


def test_every_button_has_its_token_read():
    buttons = [route for router in ROUTERS for route in router.routes if "POST" in route.methods]
    unread = [
        route.path
        for route in buttons
        if ONCE[0].dependency not in [each.call for each in route.dependant.dependencies]
    ]
    assert [path for path in unread if not path.startswith("/api/")] == []


def test_a_form_that_a_live_update_drew_has_a_token_of_its_own(gm):
    update = f"{Played(gm).page}next"
    assert token(gm, update) != token(gm, update)
