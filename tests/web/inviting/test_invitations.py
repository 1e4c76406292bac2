"""One invitation for everyone: what it shows, who gets which seat, and what it costs."""

import html
import re
import shutil
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from tests.server import KEY
from tests.web.playing import Played, written
from tests.web.server.test_addresses import PUBLIC, gm_of
from tests.web.stage.test_stage import open_stage
from wartable.web.app import create_app
from wartable.web.server import knocks


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path, KEY, public_url=PUBLIC)


@pytest.fixture
def gm(app):
    return gm_of(app)


def invite(gm, page):
    return re.search(r'value="(https://\S+/join/\S+)"', gm.post(f"{page}inviting", data={"invitation": "make"}).text)[1]


class Guest(TestClient):
    def __init__(self, app, link):
        super().__init__(app, base_url=PUBLIC)
        self.link = link

    def seats(self):
        found = re.findall(r'name="seat" value="(.*?)">(.*?)<', self.get(self.link).text)
        return {html.unescape(label): html.unescape(key) for key, label in found}

    def knock(self, name, seat):
        self.waiting = self.post(self.link, data={"name": name, "seat": self.seats()[seat]}).url
        return self

    def admitted_by(self, gm):
        assert gm.post("/notices", data={"admit": self.waiting.path.split("/")[-2]}).status_code == 204
        return self.get(self.waiting)


def test_until_they_are_admitted_a_guest_sees_only_the_names_that_are_on_offer(app, gm):
    data = written("harrow-ford")
    data["sides"][1]["heroes"] = [{"name": "Xebec", "retainer": True}]
    battle = Played(gm, data)
    guest = Guest(app, invite(gm, battle.page))
    assert list(guest.seats()) == ["Ysolde", "Brannoch", "Pell", "Mirabel", "All of Marchers", "Just watch"]
    pages = guest.get(guest.link).text + guest.get(guest.knock("Ann", "Pell").waiting).text
    assert not [secret for secret in ("Harrow", "Ashfang", "Xebec", battle.now["id"]) if secret in pages]
    assert {guest.get(path).status_code for path in re.findall(r'"(/static/.*?)"', pages)} == {200}
    assert {guest.get(path).status_code for path in (battle.page, "/", "/notices", "/static/table.js")} == {401}
    assert guest.post(guest.link, data={"name": "Ann", "seat": "1/"}).status_code == 422

    gm.post(f"{battle.page}inviting", data={"offering": "true", "offer": ["1/"]})
    assert list(guest.seats()) == ["All of Ashfang Horde"]
    assert "not on offer" in gm.post("/notices", data={"admit": guest.waiting.path.split("/")[-2]}).text


def test_what_is_on_offer_does_not_grow_unasked(app, gm):
    battle = Played(gm)
    battle.give({"do": "hand over", "side": "West"})
    guest = Guest(app, invite(gm, battle.page))
    assert battle.give({"do": "hand over", "side": "West", "span": "no longer"}).status_code == 200
    assert list(guest.seats()) == ["All of East", "Just watch"]


def test_a_player_who_returns_gets_their_old_seat_and_a_stranger_does_not(app, gm, tmp_path):
    battle = Played(gm, "harrow-ford")
    link = invite(gm, battle.page)
    seat = Guest(app, link).knock("Ann", "Pell").admitted_by(gm)
    assert "Pell" in seat.text and "/seats/1/" in seat.url.path

    restarted = create_app(tmp_path, KEY, public_url="https://new.example")
    gm, link = gm_of(restarted), link.replace(PUBLIC, "https://new.example")
    ann, bo = Guest(restarted, link).knock(" ann ", "Pell"), Guest(restarted, link).knock("<b>Bo", "Pell")
    assert "Pell" in ann.get(link).text.partition("Back again?")[2]
    notices = gm.get("/notices/now").text
    assert "ann is back: Pell." in notices and "&lt;b&gt;Bo asks to share a seat with Ann: Pell." in notices
    assert ann.admitted_by(gm).url.path == seat.url.path
    Guest(restarted, link).knock("Ann", "Ysolde")
    assert "Ann asks for a seat: Ysolde. They have a seat already: Pell." in gm.get("/notices/now").text
    assert "Waiting for the GM" in bo.get(bo.waiting).text
    gm.post("/notices", data={"turn_away": bo.waiting.path.split("/")[-2]})
    assert "did not admit you" in bo.admitted_by(gm).text and not bo.cookies


def test_a_revoked_player_is_a_newcomer(app, gm):
    battle = Played(gm)
    link = invite(gm, battle.page)
    ann = Guest(app, link).knock("Ann", "All of East")
    ann.admitted_by(gm)
    gm.post(f"{battle.page}seating", data={"revoke": 1})
    assert ann.get(ann.waiting).status_code == 401
    assert "/seats/2/" in Guest(app, link).knock("Ann", "All of East").admitted_by(gm).url.path


@pytest.mark.parametrize(("action", "fields"), [("inviting", {"invitation": "withdraw"}), ("delete", {})])
def test_a_guessed_or_withdrawn_invitation_is_like_any_other_address(app, gm, action, fields):
    battle = Played(gm)
    guest = Guest(app, invite(gm, battle.page)).knock("Ann", "All of East")
    assert len(guest.link.split("/")[-2]) >= 22
    guessed = guest.get("/join/guess/")
    gm.post(battle.page + action, data=fields)
    replies = [guessed, guest.get("/nothing"), guest.get(guest.link), guest.get(guest.waiting), guest.get("/join//")]
    replies.append(guest.post(guest.link, data={"name": "Ann", "seat": "0/"}))
    assert {(reply.status_code, reply.text) for reply in replies} == {(401, guessed.text)}
    assert "Ann" not in gm.get("/notices/now").text


def test_a_new_invitation_has_a_new_link_and_those_who_are_seated_stay(app, gm):
    battle = Played(gm)
    link = invite(gm, battle.page)
    seat = (ann := Guest(app, link)).knock("Ann", "All of East").admitted_by(gm).url
    assert invite(gm, battle.page) == link
    gm.post(f"{battle.page}inviting", data={"invitation": "withdraw"})
    assert invite(gm, battle.page) != link and ann.get(seat).status_code == 200


def test_knocks_are_few_and_small_and_lapse(app, gm, monkeypatch):
    guest = Guest(app, invite(gm, Played(gm).page))
    for name in ("", "x" * 41, "A\x07"):
        assert guest.post(guest.link, data={"name": name, "seat": "0/"}).status_code == 422
    assert guest.post(guest.link, files={"file": b"x" * 3000}).status_code == 413
    statuses = [guest.post(guest.link, data={"name": f"Bot {n}", "seat": "0/"}).status_code for n in range(22)]
    assert statuses == [200] * 20 + [429] * 2
    monkeypatch.setattr(knocks, "LASTS", -1)
    assert "Bot" not in gm.get("/notices/now").text
    assert "did not answer in time" in guest.post(guest.link, data={"name": "Ann", "seat": "0/"}).text


def test_those_who_were_admitted_leave_room_for_more_knocks(app, gm, monkeypatch):
    monkeypatch.setattr(knocks, "MOST_KNOCKS", 1)
    link = invite(gm, Played(gm).page)
    Guest(app, link).knock("Ann", "All of East").admitted_by(gm)
    assert "/seats/2/" in Guest(app, link).knock("Bo", "All of West").admitted_by(gm).url.path


def test_a_seat_is_collected_only_by_the_invitation_that_it_was_asked_by(app, gm):
    link, other_link = invite(gm, Played(gm).page), invite(gm, Played(gm).page)
    ann = Guest(app, link).knock("Ann", "All of East")
    ann.admitted_by(gm)
    assert "Ask again" in Guest(app, other_link).get(str(ann.waiting).replace(link, other_link)).text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_of_the_computer_cannot_read_an_invitation(gm, tmp_path):
    battle = Played(gm)
    invite(gm, battle.page)
    assert (tmp_path / "invitations" / battle.now["id"]).stat().st_mode & 0o777 == 0o600


def test_only_the_stage_shows_the_code_and_only_while_it_is_put_up(app, gm):
    battle = Played(gm)
    watcher = Guest(app, invite(gm, battle.page))
    watching = watcher.knock("Ann", "Just watch").admitted_by(gm).url
    stage = open_stage(app, gm, battle)
    assert 'id="invitation"' not in stage.get(stage.home).text
    gm.post(f"{battle.page}inviting", data={"stage": "show"})
    assert 'id="invitation"' in stage.get(stage.home).text and 'id="invitation"' not in watcher.get(watching).text
    gm.post(f"{battle.page}inviting", data={"invitation": "withdraw"})
    invite(gm, battle.page)
    assert 'id="invitation"' not in stage.get(stage.home).text


def test_a_war_takes_over_its_first_battles_invitation_and_players_and_no_export_has_either(app, gm):
    battle = Played(gm, "harrow-ford")
    link = invite(gm, battle.page)
    seat = (ann := Guest(app, link)).knock("Annwyn", "Pell").admitted_by(gm).url
    assert "Your army" not in ann.get(seat).text
    battle.now = gm.get(battle.path).json()
    battle.give({"do": "call", "winner": "Marchers"})
    war = gm.post(f"{battle.page}aftermath", data={"then": "war"}).url.path
    onward = html.unescape(re.search(r'href="(\S+)">Your army', ann.get(seat).text)[1])
    army = ann.get(onward)
    assert army.url.path == f"{war}seats/1/army" and "Pell" in army.text
    assert invite(gm, war) == invite(gm, battle.page) == link
    assert "Ashfang" not in ann.get(link).text
    assert Guest(app, link).knock("Annwyn", "Pell").admitted_by(gm).url.path == army.url.path
    for export in (gm.get(f"{battle.page}export"), gm.get(f"{war}export")):
        assert export.status_code == 200 and not re.search(f"{link.split('/')[-2]}|Annwyn".encode(), export.content)
    gm.post(f"{war}inviting", data={"revoke": 1})
    assert ann.get(seat).status_code == 401


def test_after_a_restart_the_gm_is_told_that_the_players_are_shut_out(app, gm, tmp_path):
    battle, uninvited = Played(gm), Played(gm)
    Guest(app, invite(gm, battle.page)).knock("Ann", "All of East").admitted_by(gm)
    gm = gm_of(create_app(tmp_path, KEY))

    def is_told(battle):
        return "cannot reach the table" in gm.get("/notices/now", params={"battle": battle.now["id"]}).text

    assert is_told(battle) and not is_told(uninvited)
    for way in ("room", "closed"):
        gm.post("/notices", data={"way": way})
        assert not is_told(battle)


def test_an_invitation_of_format_1_still_admits(tmp_path):
    battle = Played(gm_of(create_app(tmp_path, KEY)))
    battle.seat(side="East")
    (tmp_path / "invitations").mkdir()
    shutil.copy(Path(__file__).parents[2] / "saves/invitation-1.json", tmp_path / "invitations" / battle.now["id"])
    app = create_app(tmp_path, KEY, public_url=PUBLIC)
    ann = Guest(app, f"{PUBLIC}/join/the-invitation/")
    assert list(ann.seats()) == ["Just watch", "All of East"]
    assert "/seats/1/" in ann.knock("Ann", "All of East").admitted_by(gm_of(app)).url.path


def test_notices_wait_for_news(app, gm):
    guest = Guest(app, invite(gm, Played(gm).page))
    mark = gm.get("/notices").text
    assert gm.get("/notices", params={"mark": mark, "wait": 1}).status_code == 204
    guest.knock("Ann", "All of East")
    assert gm.get("/notices", params={"mark": mark}).text not in ("", mark)
