from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from tests.web.playing import Played


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_a_battle_is_fought_by_posting_back_what_is_listed(gm, name):
    battle = Played(gm, name)
    for _ in range(12):
        assert battle.now["decision"]["kind"] in ("order", "choice")
        assert battle.give().status_code == 200
    battle.give({"do": "hand over", "span": "round"} if battle.now["decision"]["kind"] == "order" else None)
    assert gm.get(battle.path).json() == battle.now
    assert battle.now["log"]


def test_the_end(gm):
    battle = Played(gm)
    battle.give({"do": "hand over"})
    assert (battle.now["over"], battle.now["decision"]) == (True, None)
    assert battle.now["winner"] in ("East", "West")
    earlier = gm.get(f"{battle.path}/log?before={battle.now['log_starts']}").json()["log"]
    assert earlier[-1]["step"] == battle.now["log_starts"] - 1


def test_a_faulty_scenario(gm):
    reply = gm.post("/api/battles", content="ruleset: foray5e\nname: War\nsids: []")
    assert reply.status_code == 422
    assert {"line": 3, "message": "Unknown key 'sids'. Did you mean 'sides'?"}.items() <= reply.json()["faults"][
        1
    ].items()


def test_a_revision_is_never_used_twice(gm):
    battle = Played(gm)
    start = battle.now
    after = battle.give().json()
    undone, redone = battle.post("undo").json(), battle.post("redo").json()
    assert [seen["revision"] for seen in (start, after, undone, redone)] == [0, 1, 2, 3]
    assert (undone | {"revision": 0}, redone | {"revision": 1}) == (start, after)


def test_refusals_change_nothing(gm):
    battle = Played(gm)
    battle.switch("real dice", battle.now["sides"].index(battle.now["decision"]["side"]))
    battle.give()
    assert battle.now["decision"]["kind"] == "dice"
    assert [order["do"] for order in battle.now["decision"]["orders"]] == ["roll for me"]
    assert battle.post("orders", revision=0, order={"do": "roll for me"}).status_code == 409
    assert "cannot show 21" in battle.give({"do": "dice", "faces": [21]}).json()["error"]
    for body in (b"", b"[]", b"{}", b'{"revision": "soon", "order": {}}', b"[" * 50_000):
        assert gm.post(f"{battle.path}/orders", content=body).status_code == 422
    assert gm.get("/api/battles/nothing").status_code == 404
    assert gm.get(battle.path).json() == battle.now


def test_orders_given_at_once_make_one(gm):
    battle = Played(gm)
    body = {"revision": 0, "order": battle.now["decision"]["orders"][0]}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: gm.post(f"{battle.path}/orders", json=body), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5


def test_a_seat_acts_for_its_own_side_alone(app, gm):
    battle, other = Played(gm), Played(gm)
    due = battle.now["decision"]["side"]
    (waiting,) = set(battle.now["sides"]) - {due}
    ours, theirs, spectator = battle.player(app, side=due), battle.player(app, side=waiting), battle.player(app)
    for client in (theirs, spectator):
        assert client.get(battle.path).json()["decision"]["orders"] == []
        assert battle.give(client=client).status_code == 403
        assert battle.give({"do": "surrender", "side": due}, client).status_code == 403
    for override in ({"do": "call"}, {"do": "auto"}, {"do": "remove", "unit": "East 1"}, {"do": "hand over"}):
        assert battle.give(override, ours).status_code == 403
    assert ours.get(other.path).status_code == 403
    assert battle.give(client=ours).status_code == 200
    assert battle.give({"do": "surrender"}, ours).json()["winner"] == waiting


def test_a_player_rolls_but_adds_no_modifier(app, gm):
    battle = Played(gm)
    player = battle.player(app, side=battle.now["decision"]["side"])
    battle.switch("real dice", battle.now["sides"].index(battle.now["decision"]["side"]))
    battle.give(client=player)
    assert "against" not in player.get(battle.path).json()["decision"]["prompt"]
    assert battle.give({"do": "dice", "faces": [2], "modifier": 20}, player).status_code == 403
    assert battle.give({"do": "dice", "faces": [2]}, player).status_code == 200


def test_a_characters_seat_declares_for_that_character(app, gm):
    battle = Played(gm, "harrow-ford")
    pell = battle.player(app, character="pell")
    assert {order.get("hero") for order in pell.get(battle.path).json()["decision"]["orders"]} <= {"Pell", None}
    assert battle.give({"do": "stand aside", "hero": "Ysolde"}, pell).status_code == 403
    assert battle.give({"do": "stand aside", "hero": "Pell"}, pell).status_code == 200


def test_a_revoked_seat_is_no_seat(app, gm):
    battle = Played(gm)
    player = battle.player(app, side="East")
    gm.post(f"{battle.page}seating", data={"revoke": 1})
    assert player.get(battle.path).status_code == player.get(player.home).status_code == 401


def test_a_link_swaps_its_key_for_a_cookie(app, gm):
    battle = Played(gm)
    browser = TestClient(app, base_url="http://127.0.0.1", follow_redirects=False)
    seat = battle.seat(side="East")
    reply = browser.get(seat["url"])
    assert seat["key"] not in reply.headers["location"]
    assert "httponly" in reply.headers["set-cookie"].lower()
    assert "samesite=lax" in reply.headers["set-cookie"].lower()
    assert browser.get(battle.path).status_code == 200


def test_a_characters_turn_and_dice_are_not_anothers(app, gm):
    battle = Played(gm, "harrow-ford")
    seats = {name: battle.player(app, character=name) for name in ("Pell", "Mirabel")}
    battle.switch("real dice", 0)
    while not battle.now["decision"].get("prompt", "").startswith("Pell, Attack"):
        before = {name: "Your move" in seat.get(seat.home).text for name, seat in seats.items()}
        battle.give({"do": "auto"})
    assert before == {"Pell": True, "Mirabel": False}
    assert battle.give({"do": "dice", "total": 1}, seats["Mirabel"]).status_code == 403
    assert battle.give({"do": "dice", "total": 1}, seats["Pell"]).status_code == 200
