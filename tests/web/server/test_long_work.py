import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.armies import mirror_of
from tests.web.playing import Played, written
from wartable.exchange.scenarios import from_data
from wartable.storage.pace import Pace
from wartable.web.forecast import report
from wartable.web.server import autoplay

pytestmark = pytest.mark.slow

HAND_OVER = '{"do": "hand over"}'


def until(is_so):
    for _ in range(3000):
        if is_so():
            return
        time.sleep(0.02)
    raise AssertionError("It never came about.")


@pytest.fixture
def site(app):
    return app.state.site


@pytest.fixture
def no_moment(monkeypatch):
    """The opponent plays nothing while the request lasts. The workers keep their own slices."""
    monkeypatch.setattr(autoplay, "SLICE_SECONDS", 0)


@pytest.fixture
def playing_itself(gm, site, no_moment):
    """A long battle that has been handed over, and has got beyond the page at revision 1."""
    battle = Played(gm, mirror_of("warfare4e", 40).spec.written())
    assert "The opponent is playing" in gm.post(f"{battle.page}orders", data={"revision": 0, "order": HAND_OVER}).text
    battle.job = autoplay.autoplay_of(site, battle.now["id"])
    until(lambda: battle.job.stage)
    return battle


def test_autoplay_is_listed_holds_up_no_other_battle_and_stops_and_goes_on(gm, playing_itself):
    battle = playing_itself
    assert Played(gm).give().status_code == 200
    assert "The opponent’s play: running" in gm.get("/").text
    assert "orders so far" in gm.get(f"{battle.page}autoplay").text
    assert "Play on" in gm.post(f"{battle.page}autoplay").text
    stopped = gm.get(battle.path).json()
    assert battle.job.ended.wait(30)
    assert gm.get(battle.path).json() == stopped
    assert not stopped["over"]
    gm.post(f"{battle.page}history", data={"revision": stopped["revision"], "move": "play on"})
    until(lambda: gm.get(battle.path).json()["revision"] > stopped["revision"])


def test_undo_counts_once_however_far_the_opponent_has_got(gm, playing_itself):
    battle, undo = playing_itself, {"revision": 1, "move": "undo"}
    assert gm.post(f"{battle.page}orders", data={"revision": 1, "order": '{"do": "auto"}'}).status_code == 409
    assert gm.post(f"{battle.page}history", data=undo).status_code == 200
    assert gm.post(f"{battle.page}history", data=undo).status_code == 409
    assert battle.job.ended.wait(30)
    assert gm.get(battle.path).json()["log"] == battle.now["log"]


def test_the_sides_are_taken_back_meanwhile(gm, playing_itself):
    battle, take_back = playing_itself, {"revision": 1, "order": '{"do": "hand over", "span": "no longer"}'}
    page = gm.post(f"{battle.page}orders", data=take_back)
    assert page.status_code == 200
    assert "The opponent is playing" not in page.text
    assert battle.job.ended.wait(30)
    assert not gm.get(battle.path).json()["over"]


def test_deleting_a_battle_stops_all_work_on_it(gm, site, playing_itself):
    battle = playing_itself
    study = gm.post("/studies", data={"battle": battle.now["id"]}).url.path
    gm.post(f"{study}balance", data={"side": battle.now["sides"][0], "win": 90})
    jobs = site.jobs.all()
    assert [job.running for job in jobs] == [True, True, True]
    gm.post(f"{battle.page}delete")
    assert all(job.ended.wait(30) and not job.error for job in jobs)
    assert list(site.saves.folder.iterdir()) == []
    gone = gm.get(study)
    assert gone.status_code == 404
    assert '<div id="study">' in gone.text  # which takes the place of the part that polls


def test_the_api_answers_once_the_opponent_has_played_what_it_would_have_at_one_go(gm, no_moment):
    battle, at_one_go = Played(gm), from_data(written("mirror")).start(seed=1)
    battle.give({"do": "hand over"})
    at_one_go.give({"do": "hand over"})
    assert battle.now["over"]
    assert battle.now["units"] == at_one_go.units


def test_the_home_page_does_not_wait_for_a_battle_that_is_busy(gm, site):
    battle, got = Played(gm), threading.Event()
    with ThreadPoolExecutor(1) as other, site.saves.change(battle.now["id"]):
        other.submit(lambda: gm.get("/").raise_for_status() and got.set())
        assert got.wait(30)


def test_a_balance_keeps_its_aim_says_that_it_was_stopped_and_can_still_be_fought(gm, site, monkeypatch):
    monkeypatch.setattr(report, "WITHIN", 50)
    study = gm.post("/studies", data={"battle": Played(gm).now["id"]}).url.path
    gm.post(f"{study}balance", data={"side": "West", "win": 99})
    job = site.jobs.all()[0]
    until(lambda: job.result)
    assert "%" not in job.stage
    page = gm.post(f"{study}balance", data={"stop": "yes"}).text
    assert "It was stopped, and this is as far as it got." in page
    assert "<option selected>West</option>" in page
    assert 'name="win" value="99"' in page
    assert "Balance:" not in gm.get("/").text
    for _ in range(2):
        gm.post(f"{study}use", data={"balanced": "yes"})
    assert {listing.name for listing in site.saves.listings()} == {"Mirror", "Mirror (balanced)", "Mirror (balanced) 2"}
    assert study not in gm.post(f"{study}discard").text


def test_the_pace_is_measured_from_the_decisions_that_people_post(gm, site, monkeypatch):
    battle, decided = Played(gm), []
    monkeypatch.setattr(site.pace, "decided", lambda battle, now: decided.append(battle))
    gm.post(f"{battle.page}orders", data={"revision": 0, "order": '{"do": "auto"}'})
    battle.now = gm.get(battle.path).json()
    battle.give()
    assert decided == []
    order = {f"order.{key}": value for key, value in battle.now["decision"]["orders"][0].items()}
    gm.post(f"{battle.page}orders", data={"revision": 2, **order}).raise_for_status()
    assert decided == [battle.now["id"]]


def test_the_pace_is_the_usual_one_until_the_gm_sets_another(gm, site, monkeypatch):
    monkeypatch.setattr(report, "WITHIN", 50)
    battle = Played(gm)
    for decision in range(21):
        site.pace.decided("another", 40 * decision)
    gm.post(f"{battle.page}forecast")
    (job,) = site.jobs.all()
    assert job.ended.wait(60)

    def shows(slowness, words):
        panel = gm.get(f"{battle.page}forecast").text
        return f"<b>{round(slowness * job.result.minutes)} minutes</b>" in panel and words in panel

    assert shows(1, "the usual 20 seconds")
    assert "Use 40 seconds" in gm.get("/pace").text
    assert gm.post("/pace", data={"seconds": "20", "timed": "40", "back": battle.page}).url.path == battle.page
    assert shows(2, "your group’s own pace of 40 seconds")
    assert gm.post("/pace", data={"seconds": "0"}).status_code == 422
    assert gm.post("/pace", data={"seconds": "60", "back": "//elsewhere/"}).url.path == "/"
    assert shows(3, "60 seconds") and Pace(site.folder).chosen == 60
    gm.post("/pace", data={"reset": "yes"})
    assert shows(1, "the usual 20 seconds") and "Use 40" not in gm.get("/pace").text
