"""The battle page's dice, history and log. In the mirror, Attack and Power are +3, and Defense and Toughness 13."""

import json
import re

import pytest

from tests.web.building import Page
from tests.web.playing import Played, written


def press(played, where="orders", client=None, **form):
    """Posts a page's form. `order_called=…` is the field `order.called`."""
    fields = {name.replace("order_", "order."): value for name, value in form.items()}
    home = client.home if client else played.page
    reply = (client or played.client).post(home + where, data={"revision": played.now["revision"], **fields})
    played.now = played.client.get(played.path).json()
    return Page(reply)


@pytest.fixture
def attacking(gm):
    played = Played(gm)
    played.switch("real dice", 0)
    played.switch("real dice", 1)
    played.before = played.now["units"]
    played.give()
    return played


def totals(played):
    return [roll["brief"] for roll in played.now["log"][-1]["rolls"]]


def test_the_prompt_and_the_decision_say_what_can_be_called(attacking):
    decision, page = attacking.now["decision"], Page(attacking.client.get(attacking.page))
    assert (decision["called"], decision["then"]) == ({"least": 4, "most": 23}, "Power")
    assert f"Attack against {decision['target']}" in page.text("dice")
    assert {"order.called", "order.then", "order.faces"} <= page.fields.keys()


def test_a_total_that_the_dice_cannot_give_is_confirmed_on_the_page_alone(attacking):
    revision = attacking.now["revision"]
    page = press(attacking, order_do="dice", order_called="27", order_then="5")
    assert "gives 4 to 23. Is 27 right?" in page.text("confirm-call") and attacking.now["revision"] == revision
    press(attacking, order_do="dice", order_called="27", order_then="5", confirmed="yes")
    assert totals(attacking) == ["Attack 27 against 13", "Power 5 against 13"]


def test_the_api_takes_any_total_as_called(attacking):
    attacking.give({"do": "dice", "called": 27, "then": 5})
    assert totals(attacking) == ["Attack 27 against 13", "Power 5 against 13"]


def test_a_player_cannot_find_out_whether_a_total_hits_without_rolling_it(app, attacking):
    player = attacking.player(app, side=attacking.now["decision"]["side"])
    page = press(attacking, client=player, order_do="dice", order_called="15", order_then="99")
    assert "Is 99 right?" in page.text("confirm-call")
    assert totals(attacking) == ["Attack 15 against 13"]


def test_a_boost_changes_every_prompt_and_is_gone_for_the_next_roll(app, attacking):
    player = attacking.player(app, side=attacking.now["decision"]["side"])
    press(attacking, order_do="boost", order_edge="advantage", order_modifier="2")
    assert "d20 with advantage (GM) + 3 Attack + 2 GM" in Page(player.get(player.home)).text("dice")
    page = press(attacking, order_do="dice", order_faces="3 12")
    assert totals(attacking) == ["Attack 17 against 13"]
    assert (page.fields["order.edge"], page.fields["order.modifier"], attacking.now["decision"]["dice"]) == (
        "",
        "",
        [20],
    )


def test_undo_takes_back_a_whole_order_and_retype_just_its_last_roll(attacking):
    press(attacking, order_do="dice", order_called="15")
    assert "Retype the last roll" in press(attacking, order_do="dice", order_called="15").text("turn")
    assert attacking.now["units"] != attacking.before
    assert "Power" in press(attacking, "history", move="retype").text("dice")
    press(attacking, order_do="dice", order_called="16")
    press(attacking, "history", move="undo")
    assert (attacking.now["decision"]["kind"], attacking.now["units"]) == ("order", attacking.before)
    press(attacking, "history", move="redo")
    assert totals(attacking) == ["Attack 15 against 13", "Power 16 against 13"]


def test_each_entry_is_under_its_own_round_even_when_that_began_long_ago(gm):
    played = Played(gm, "hollow-moor")
    while played.now["clock"] < 2:
        played.give({"do": "auto"})
    last_of_first = [entry for entry in played.now["log"] if not entry["heading"]][-1]
    for _ in range(2):
        played.give({"do": "auto"})
    newest = played.now["log"][-1]["text"]
    log = Page(gm.get(played.page)).text("log")
    assert "Initiative" not in log
    assert log.index("Round 2") < log.index(newest) < log.index("Round 1") < log.rindex(last_of_first["text"])


def test_what_happened_on_tick_0_stays_under_that_heading(gm, monkeypatch):
    monkeypatch.setattr("wartable.web.table.recent.STEPS_SHOWN", 1)
    played = Played(gm, "mirror-exalted2e")
    unit = played.now["units"][0]["name"]
    for endurance in (0, 1):
        played.give({"do": "set", "unit": unit, "values": {"endurance": endurance}})
    log = Page(gm.get(played.page)).text("log")
    assert played.now["clock"] == 0
    assert "Tick 0" in log and "The start" not in log


def test_an_edit_shows_what_would_follow_and_does_nothing(gm):
    played = Played(gm)
    order = json.dumps({"do": "set", "unit": "East 1", "values": {}})

    def preview(remaining):
        fields = {"order": order, "order.values.remaining": remaining}
        return gm.get(f"{played.page}preview", params=fields, headers={"X-Requested-With": "fetch"}).json()

    assert "remaining from 6 to 2" in preview(2)["words"] and "diminished" in preview(2)["words"].lower()
    assert "6" in preview(10)["error"]
    assert gm.get(played.path).json() == played.now


def test_after_going_back_the_opponent_says_why_it_waits_and_plays_on(gm):
    played = Played(gm)
    side = played.now["decision"]["side"]
    press(played, order_do="hand over", order_side=side)
    assert "Play on" in press(played, "history", step=2).text("paused")
    assert played.now["decision"]["side"] == side
    assert "Play on" not in press(played, "history", move="play on").text("prompt")
    assert played.now["decision"]["side"] != side


def test_a_client_asks_for_one_units_orders_or_none(gm):
    played = Played(gm)
    unit = f"{played.now['decision']['side']} 2"

    def orders(**query):
        return gm.get(played.path, params=query).json()["decision"]["orders"]

    own = [order for order in orders() if order.get("unit") == unit]
    assert own and orders(unit=unit.lower()) == own
    assert orders(orders="none") == orders(unit="Nobody") == []
    assert gm.get(played.path, params={"orders": "some"}).status_code == 422
    assert played.post("orders?orders=none", order=own[0]).json()["decision"]["orders"] == []


@pytest.mark.parametrize(
    ("scenario", "name", "maximum"), [("harrow-ford", "Ysolde", "HP maximum"), ("hollow-moor", "Toll Pikes", "full HP")]
)
def test_hit_points_and_their_maximum_rise_together(gm, scenario, name, maximum):
    played = Played(gm, scenario)
    edit = gm.get(played.page, params={"edit": name}).text
    assert re.search(r'<input type="number" name="order.values.HP" value="\d+">', edit), "it has a limit of its own"
    fields = {"order.values.HP": "300", f"order.values.{maximum}": "300"}
    press(played, order=json.dumps({"do": "set", "unit": name, "values": {}}), **fields)
    assert played.now["log"][-1]["text"].count(" to 300") >= 2


def _with_a_rule_that_is_only_text():
    scenario = written("mirror")
    scenario["traits"] = [{"name": "Marsh Lights", "text": "Roll a d6.", "when": "Attack"}]
    for side in scenario["sides"]:
        side["units"][0]["traits"] = ["Marsh Lights"]
    return scenario


def test_a_reminder_stands_beside_the_gms_board_until_the_next_order(app, gm):
    battle = Played(gm, _with_a_rule_that_is_only_text())
    player = battle.player(app, side="East")
    assert 'id="reminders"' not in gm.get(battle.page).text
    for _ in range(2):
        attacker = battle.now["decision"]["orders"][0]["unit"]
        battle.give()
        panel = gm.get(battle.page).text.split('id="reminders"')[1].split("</section>")[0]
        assert re.findall("<p>(.*?)</p>", panel) == [f"Reminder for {attacker}: Marsh Lights. Roll a d6."]
    assert "Reminder" not in player.get(player.home).text


def test_an_order_that_ends_a_round_is_still_what_just_happened(gm):
    scenario = written("mirror")
    scenario["options"] = {"orders_per_round": 1}
    scenario["sides"][0]["units"][-1] |= {"name": "Latecomers", "arrives": 2}
    battle = Played(gm, scenario)
    battle.give()
    last = battle.now["decision"]["orders"][0]
    battle.give(last)
    latest = gm.get(battle.page).text.split('id="latest"')[1].split("</section>")[0]
    assert f"{last['unit']} attacked {last['target']}." in latest
    assert "Latecomers took the field" in latest
