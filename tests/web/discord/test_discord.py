"""Nothing here leaves this computer: the webhook is a stand-in on loopback, or else the sender is replaced."""

import json
import logging
import re
import signal
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fastapi.testclient import TestClient

from tests.helpers import sends_ctrl_c
from tests.server import KEY, Server
from tests.web.building import Page
from tests.web.playing import Played, written
from wartable.core.battle.log import entries
from wartable.core.faults import BadInput
from wartable.core.state.seats import Seat
from wartable.web.app import create_app
from wartable.web.discord import channels, webhook
from wartable.web.server import autoplay

TOKEN = "s3cret-T0ken_x"
DISCORDS = f"https://discord.com/api/v10/webhooks/12/{TOKEN}"
HANG = "hang"


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Answering(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = stand_in.replies.pop(0) if stand_in.replies else (200, {}, {})
        stand_in.posts.append({**body, "path": self.path, "agent": self.headers["User-Agent"], "at": time.monotonic()})
        if reply == HANG:
            stand_in.released.wait()
            return
        status, headers, answer = reply
        if status == 200:
            stand_in.text += body["content"] + "\n"
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """It gives its `replies` in turn, and then takes every message into `text`."""

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), Answering)
        self.replies, self.posts, self.text, self.released = [], [], "", threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/12/{TOKEN}?thread_id=5"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(channels, "PAUSE_SECONDS", 0.01)


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def app(tmp_path, stand_in):
    return create_app(tmp_path, KEY, webhook=stand_in.address)


def trouble(battle):
    return Page(battle.client.get("/notices/now", params={"battle": battle.now["id"]})).text("notices")


def unescaped(text):
    return re.sub(r"\\(.)|[*_]", lambda found: found[1] or "", text)


def open_log(app, battle):
    with app.state.site.saves.read(battle.now["id"]) as saved:
        return [entry.text for entry in entries(saved.referee.history.steps(0, saved.referee.head.at), 0, Seat())]


@pytest.mark.slow
def test_a_whole_battle_played_in_the_background_is_posted_once_and_in_order(app, gm, stand_in, monkeypatch):
    monkeypatch.setattr(autoplay, "SLICE_SECONDS", 0)
    monkeypatch.setattr(channels, "STEPS_AT_ONCE", 7)
    battle = Played(gm)
    until(lambda: "Your move" in stand_in.text)
    assert stand_in.text.endswith(f"**Your move, {battle.now['decision']['side']}.**\n")
    handing_over = {"revision": battle.now["revision"], "order": '{"do": "hand over", "span": "battle"}'}
    gm.post(f"{battle.page}orders", data=handing_over)
    until(lambda: gm.get(battle.path).json()["over"])
    log = open_log(app, battle)
    until(lambda: unescaped(stand_in.text).endswith(log[-1] + "\n"))
    assert [line for line in unescaped(stand_in.text).splitlines()[1:] if "Your move" not in line] == log
    for post in stand_in.posts:
        assert post["allowed_mentions"] == {"parse": []}
        assert post["path"].endswith("?thread_id=5&wait=true")
        assert post["agent"].startswith("DiscordBot (")


def test_a_reserve_and_the_notes_stay_secret(gm, stand_in):
    scenario = written("mirror") | {"notes": "Treachery"}
    units = scenario["sides"][0]["units"]
    units.append(units[0] | {"name": "Ambushers", "arrives": 9})
    battle = Played(gm, scenario)
    assert battle.give({"do": "set", "unit": "Ambushers", "values": {"remaining": 1}}).status_code == 200
    assert "Ambushers" in str(battle.now["log"])
    battle.give({"do": "call"})
    until(lambda: "draw" in stand_in.text)
    assert not re.search("Ambushers|Treachery", stand_in.text)


def test_the_player_who_is_due_is_named(gm, stand_in):
    battle = Played(gm)
    order, side = battle.now["decision"]["orders"][0], battle.now["decision"]["side"]
    battle.seat(unit=order["unit"])
    battle.switch("real dice", battle.now["sides"].index(side))
    battle.give(order)
    until(lambda: f"Your move, {order['unit']} ({side})." in stand_in.text)


@pytest.mark.parametrize("move", ["undo", "reroll"])
def test_an_undone_step_is_owned_up_to(app, gm, stand_in, move):
    battle = Played(gm)
    before = open_log(app, battle)[-1]
    battle.give()
    until(lambda: open_log(app, battle)[-1] in unescaped(stand_in.text))
    assert "Undone" not in stand_in.text
    gm.post(f"{battle.page}history", data={"revision": battle.now["revision"], "move": move})
    until(lambda: "Undone" in stand_in.text)
    since = unescaped(stand_in.text).partition("Undone by the GM. The battle is back to just after this: ")[2]
    assert since.startswith(before)
    assert open_log(app, battle)[-1] in since


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**Orcs** _of_ ||Doom||", r"\*\*Orcs\*\* \_of\_ \|\|Doom\|\|"),
        ("@everyone <@1>", r"\@everyone \<\@1\>"),
        ("[a](https://b) :x: c: d", r"\[a\](https\://b) \:x: c: d"),
        ("- a\n# b `c` \\", r"\- a \# b \`c\` \\"),
        ("1. Legion", r"1\. Legion"),
    ],
)
def test_names_stay_text(typed, sent):
    assert webhook.as_text(typed) == [sent]


@pytest.mark.parametrize("letter", ["*", "🐉", "a"])
def test_a_long_speech_is_split_and_nothing_of_it_is_lost(letter):
    messages = webhook.messages(webhook.as_text(letter * 5000))
    assert max(len(message.encode("utf-16-le")) for message in messages) <= 2 * 2000
    assert "".join(messages).count(letter) == 5000


@pytest.mark.parametrize(
    "limit",
    [(429, {}, {"retry_after": 0.4}), (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.4"}, {})],
)
@pytest.mark.slow
def test_a_limit_is_waited_out_and_loses_nothing(gm, stand_in, limit):
    stand_in.replies = [limit]
    battle = Played(gm)
    until(lambda: stand_in.posts)
    battle.give({"do": "call"})
    until(lambda: "draw" in stand_in.text)
    assert stand_in.posts[1]["at"] - stand_in.posts[0]["at"] >= 0.4
    assert stand_in.text.count("Round 1") == 1


def test_a_channel_that_is_far_behind_skips_and_says_so(gm, stand_in, monkeypatch):
    monkeypatch.setattr(channels, "MOST_STEPS_BEHIND", 2)
    monkeypatch.setattr(channels, "STEPS_AT_ONCE", 1)
    stand_in.replies = [HANG]
    battle = Played(gm)
    until(lambda: stand_in.posts)
    for order in (None, None, {"do": "call"}):
        assert battle.give(order).status_code == 200
    assert len(stand_in.posts) == 1  # the orders went through while the post hung
    stand_in.released.set()
    until(lambda: "draw" in stand_in.text)
    assert "2 steps left out" in stand_in.text


def test_a_deleted_webhook_is_left_alone_and_only_the_gm_is_told(app, gm, stand_in, caplog):
    caplog.set_level(logging.DEBUG)
    stand_in.replies = [(404, {}, {"code": 10015})]
    battle = Played(gm)
    until(lambda: "deleted" in trouble(battle))
    battle.give()
    player = battle.player(app, side="East")
    gms_pages = trouble(battle), gm.get(f"{battle.page}seating").text
    assert all("was deleted" in page and TOKEN not in page for page in gms_pages)
    assert "discord" not in player.get(player.home).text.lower()
    assert TOKEN not in caplog.text
    assert len(stand_in.posts) == 1


@pytest.mark.parametrize("status", [400, 307])
def test_a_refusal_or_a_redirect_drops_one_message(gm, stand_in, status):
    stand_in.replies = [(status, {"Location": "/elsewhere"}, {})]
    battle = Played(gm)
    until(lambda: "refused" in trouble(battle))
    assert len(stand_in.posts) == 1
    battle.give()
    until(lambda: not trouble(battle))


def test_a_webhook_that_vanishes_is_caught_up_when_it_is_back(tmp_path):
    with StandIn() as gone:
        app = create_app(tmp_path, KEY, webhook=gone.address)
    with TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"}) as gm:
        battle = Played(gm)
        until(lambda: "not answering" in trouble(battle))
        with StandIn(gone.server_port) as back:
            until(lambda: "Round 1" in back.text and not trouble(battle))


@pytest.mark.slow
@sends_ctrl_c
def test_the_table_closes_while_a_post_hangs(tmp_path, stand_in):
    stand_in.replies = [HANG]
    with Server(tmp_path, "--webhook", stand_in.address) as server:
        Played(server.api)
        until(lambda: stand_in.posts)
        server.process.send_signal(signal.SIGINT)
        server.process.wait(webhook.PATIENCE_SECONDS - 2)
        assert TOKEN not in server.process.stdout.read()


@pytest.mark.parametrize(
    ("pasted", "ending"),
    [
        (f" https://ptb.discordapp.com/api/v10/webhooks/12/{TOKEN}/\n", ""),
        (f"https://canary.discord.com/api/webhooks/12/{TOKEN}?wait=true&thread_id=5", "?thread_id=5"),
    ],
)
def test_discords_addresses_are_taken_as_people_paste_them(pasted, ending):
    assert webhook.discord_address(pasted) == DISCORDS + ending


@pytest.mark.parametrize(
    ("ours", "other"),
    [("https", "http"), (".com", ".com.example"), (".com", ".com@other.example"), (".com", ".com:8"), ("12", "12/..")],
)
def test_no_other_address_is(ours, other):
    with pytest.raises(BadInput, match="not a Discord webhook"):
        webhook.discord_address(DISCORDS.replace(ours, other))


@pytest.mark.parametrize("typed", ["", TOKEN, f"ftp://a/{TOKEN}", f"http://a:b/{TOKEN}"])
def test_the_flag_needs_a_whole_address(typed):
    with pytest.raises(BadInput, match="whole address"):
        webhook.any_address(typed)


def test_a_pasted_webhook_is_one_battles_and_is_kept_but_never_shown(tmp_path, monkeypatch):
    sent = []
    monkeypatch.setattr(webhook, "post", lambda *post: sent.append(post) or webhook.Reply("posted"))

    def table():
        app = create_app(tmp_path, KEY)
        return TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"})

    with table() as gm:
        battle, other = Played(gm), Played(gm, written("mirror") | {"name": "A rehearsal"})
        refused = gm.post(f"{battle.page}discord", data={"webhook": f"https://other.example/{TOKEN}"})
        assert refused.status_code == 422
        taken = gm.post(f"{battle.page}discord", data={"webhook": DISCORDS})
        assert "Stop posting" in taken.text
        other.give()
        until(lambda: sent)
        for reply in (refused, taken, gm.get(f"{battle.page}export")):
            assert TOKEN.encode() not in reply.content
    (tmp_path / "webhooks" / battle.now["id"]).write_text(DISCORDS.replace("/v10", ""))  # as 1.0 kept it
    with table() as battle.client:
        battle.give({"do": "call"})
        until(lambda: "draw" in sent[-1][1])
        battle.client.post(f"{battle.page}discord", data={"stop": "true"})
    assert {address for address, _ in sent} == {DISCORDS}
    assert "rehearsal" not in str(sent)
    assert list(tmp_path.glob("webhooks/*")) == []
