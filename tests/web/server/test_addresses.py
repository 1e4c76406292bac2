"""Who can reach the table, where, and what they are told."""

import html
import re
from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import pytest
import segno
from fastapi.testclient import TestClient

from tests.server import KEY
from tests.web.playing import Played
from wartable.web.app import create_app

PUBLIC = "https://table.example"
HOME = "http://127.0.0.1:8765"


def gm_of(app, at=HOME):
    return TestClient(app, base_url=at, headers={"Authorization": f"Bearer {KEY}"})


def origin_of_links(battle):
    return battle.seat()["url"].partition("/battles/")[0]


@pytest.fixture
def adapters(monkeypatch):
    """This computer's addresses, by the name of their adapter."""
    addresses = {"lo": "127.0.0.1", "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Wi-Fi": "10.0.0.7"}

    def get_adapters():
        return [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return addresses


@pytest.fixture
def online(tmp_path):
    return create_app(tmp_path, KEY, public_url=PUBLIC)


def test_a_code_holds_the_likeliest_address_as_it_is_now(tmp_path, adapters):
    app = create_app(tmp_path, KEY, lan=True)
    battle = Played(gm := gm_of(app))
    link = battle.seat(side="East")["url"]
    assert link.startswith("http://10.0.0.7:8765/")
    assert segno.make(link).svg_data_uri(border=3, light="white") in html.unescape(gm.get(f"{battle.page}seating").text)
    assert "East" in TestClient(app).get(link).text
    adapters["Wi-Fi"] = "192.168.1.20"
    assert origin_of_links(battle) == "http://192.168.1.20:8765"
    assert gm.get("http://192.168.1.20:8765/").status_code == 200
    assert gm.get("http://192.168.1.21:8765/").status_code == 403


def test_the_gms_choice_of_address_lasts_while_the_computer_has_it(tmp_path, adapters):
    battle = Played(gm := gm_of(create_app(tmp_path, KEY, lan=True)))
    assert gm.post(f"{battle.page}inviting", data={"chosen": "192.168.9.9"}).status_code == 422
    gm.post(f"{battle.page}inviting", data={"chosen": "192.168.56.1"})
    battle = Played(gm_of(create_app(tmp_path, KEY, lan=True)))
    assert origin_of_links(battle) == "http://192.168.56.1:8765"
    del adapters["VirtualBox Host-Only Ethernet Adapter"]
    assert origin_of_links(battle) == "http://10.0.0.7:8765"


def test_the_public_address_is_set_on_the_page_and_remembered(tmp_path):
    battle = Played(gm := gm_of(create_app(tmp_path, KEY)))
    assert gm.get(PUBLIC).status_code == 403
    for slip in ("http://table.example", f"{PUBLIC}/table", "https://gm@table.example", f"{PUBLIC}:99999", "a b"):
        assert gm.post(f"{battle.page}inviting", data={"public": slip}).status_code == 422
    gm.post(f"{battle.page}inviting", data={"public": " Table.example:443/ "})
    assert (
        origin_of_links(Played(gm_of(create_app(tmp_path, KEY, public_url="https://b.example")))) == "https://b.example"
    )
    battle = Played(gm := gm_of(create_app(tmp_path, KEY)))
    assert (origin_of_links(battle), gm.get(PUBLIC).status_code) == (PUBLIC, 200)
    gm.post(f"{battle.page}inviting", data={"way": "offline"})
    assert (origin_of_links(battle), gm.get(PUBLIC).status_code) == (HOME, 403)


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("table.example", PUBLIC, 201),
        ("127.0.0.1:8765", PUBLIC, 201),
        ("127.0.0.1:8765", HOME, 201),
        ("table.example", "http://table.example", 403),
        ("table.example", f"{PUBLIC}:8443", 403),
        ("table.example", HOME, 403),
        ("table.example", "", 403),
        ("table.example.other.example", PUBLIC, 403),
    ],
)
def test_other_names_and_origins_are_refused_online(online, host, origin, status):
    battle = Played(gm := gm_of(online))
    headers = {"Host": host, "Origin": origin, "X-Forwarded-Host": "table.example"}
    assert gm.post(f"{battle.path}/seats", json={}, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("headers", "secure"), [({"Host": "table.example"}, True), ({"X-Forwarded-Proto": "https"}, True), ({}, False)]
)
def test_cookies_are_secure_at_the_public_address(online, headers, secure):
    for key in (KEY, Played(gm_of(online)).seat()["key"]):
        reply = TestClient(online).get(f"{HOME}/?key={key}", headers=headers, follow_redirects=False)
        assert ("; Secure" in reply.headers["set-cookie"]) == secure


@pytest.mark.parametrize("at", [PUBLIC, HOME])
def test_online_a_visitor_with_no_key_gets_one_page_whatever_they_ask(online, at):
    battle = Played(gm := gm_of(online))
    battle.seat()
    known = ["/schema/foray5e.json", "/static/boards/foray5e.js", "/static/table.js", battle.page]
    seats = [f"{page}seats/{number}/" for page in (battle.page, "/battles/none/") for number in (1, 2)]
    guesses = [f"/?key={name}.guess" for name in (battle.now["id"], "none")]
    stranger = TestClient(online, base_url=at, follow_redirects=False)
    replies = [
        stranger.get(path) for path in ("/", "/nothing", "/library/", f"{battle.page}next", *known, *seats, *guesses)
    ]
    replies.append(stranger.post("/battles", files={"file": b"unread"}))
    assert {(reply.status_code, reply.text) for reply in replies} == {(401, replies[0].text)}
    assert [gm.get(path).status_code for path in known] == [200] * 4
    loaded = re.findall(r'"(/static/.*?)"', replies[0].text)
    assert {stranger.get(path).status_code for path in loaded} == {200}


def test_a_revoked_seat_and_a_deleted_battle_are_told_to_their_holders_alone(app, gm, tmp_path):
    battle = Played(gm)
    link = battle.seat()["url"]
    player = battle.player(app, side="East")
    gm.post(f"{battle.page}seating", data={"revoke": 1})
    gm.post(f"{battle.page}delete")
    assert "The GM has deleted this battle" in player.get(player.home).text
    restarted = TestClient(create_app(tmp_path, KEY))
    assert "The GM has revoked this seat" in restarted.get(link).text
    assert "needs a key" in restarted.get(f"{link}x").text


def test_a_player_at_the_bare_address_is_shown_the_way_to_their_seat(app, gm):
    player = Played(gm).player(app, side="East")
    assert f'href="{player.home}">Go to your seat' in player.get("/").text


def test_two_tables_on_one_computer_keep_their_gm_signed_in(tmp_path):
    tables = {key: TestClient(create_app(tmp_path / key, key), base_url=HOME) for key in ("first", "second")}
    cookies = {}
    for key, table in tables.items():
        cookies |= table.get(f"/?key={key}", follow_redirects=False).cookies
    for table in tables.values():
        table.cookies = cookies
        assert table.get("/library").status_code == 200


def test_a_page_is_drawn_once_for_screens_that_ask_one_after_another(app, gm, monkeypatch):
    battle, live = Played(gm), app.state.site.live
    monkeypatch.setattr(live, "draw", Mock(wraps=live.draw))
    for revision in (0, 1):
        for _ in range(3):
            assert f'data-revision="{revision}"' in gm.get(f"{battle.page}next").text
        battle.give()
    assert live.draw.call_count == 2


def test_a_poll_gets_the_next_page_or_nothing_and_shows_who_is_connected(app, gm):
    battle = Played(gm)
    _, player = battle.seat(), battle.player(app, side="East")
    headers = {"Authorization": f"Bearer {next(iter(player.cookies.values()))}"}
    connected = app.state.site.polls.connected
    assert connected() == []
    battle.give()
    page = gm.get(f"{battle.page}next?revision=0", headers=headers).text
    assert ('data-revision="1"' in page, "Undo" in page) == (True, False)
    assert [ticket.number for ticket in connected()] == [2]
    assert gm.get(f"{battle.page}next?revision=1&wait=0", headers=headers).status_code == 204
    assert connected() == []
    gm.post(f"{battle.page}delete")
    assert gm.get(f"{battle.page}next?revision=1").status_code == 410
