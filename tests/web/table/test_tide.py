import time

import pytest
from fastapi.testclient import TestClient

from tests.analysis.test_tide import DUEL, EAST_FIRST, HOLD
from tests.server import KEY
from tests.web.playing import Played
from wartable.analysis import tide as measuring
from wartable.web.app import create_app
from wartable.web.server import tides


def tide_of(app, battle):
    with app.state.site.saves.read(battle) as saved:
        return saved.tide.so_far()


def finished(app, battle):
    for _ in range(2400):
        if not (tide := tide_of(app, battle)).unfinished:
            return tide
        time.sleep(0.05)
    raise AssertionError(tide)


@pytest.fixture
def battle(gm, monkeypatch):
    monkeypatch.setattr(measuring, "BATTLES_A_READING", 60)
    monkeypatch.setattr(measuring, "BATTLES_A_SWING", 150)
    return Played(gm, DUEL, EAST_FIRST)


def test_it_is_off_until_asked_for(app, gm, battle):
    battle.give(HOLD)
    assert app.state.site.jobs.all() == []
    assert 'id="tide"' not in gm.get(battle.page).text
    assert "The tide of battle" not in gm.get(f"{battle.page}aftermath.md").text


def test_it_fills_in_the_past_follows_undo_and_travels_in_an_export(app, gm, battle):
    name, saves = battle.now["id"], app.state.site.saves
    battle.give(HOLD)
    battle.switch("tide")
    assert [reading.step for reading in finished(app, name).readings] == [0, 1, 2]
    for page in ("aftermath", "aftermath.md"):
        assert "A costly choice by East" in gm.get(battle.page + page).text
    player = battle.player(app, side="East")
    assert "tide" not in player.get(player.home).text
    assert "polyline" in gm.get(battle.page).text
    assert tide_of(app, saves.adopt(saves.export(name, {}))[0]) == tide_of(app, name)

    battle.post("undo")
    assert "costly" not in gm.get(f"{battle.page}aftermath").text
    battle.give({"do": "call", "winner": "East"})
    assert finished(app, name).readings[2].wins == (1, 0)
    assert "The GM’s override" in gm.get(f"{battle.page}aftermath").text


def test_a_reading_of_a_step_that_was_written_over_meanwhile_is_not_kept(app, battle):
    site, name = app.state.site, battle.now["id"]
    with site.saves.change(name) as saved:
        saved.referee.head.charts_tide = True
        saved.referee.give(HOLD)
        task = tides._next_task(saved, None)
        saved.referee.undo()
        saved.referee.give({"do": "call"})
    list(tides._measure_and_keep(site, name, task))
    assert tide_of(app, name).readings == []


def test_it_goes_on_after_a_restart(app, tmp_path, battle):
    with app.state.site.saves.change(battle.now["id"]) as saved:
        saved.referee.head.charts_tide = True
    again = create_app(tmp_path, KEY)
    with TestClient(again, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"}) as gm:
        assert 'data-poll-slowly="tide"' in gm.get(battle.page).text
        gm.get(f"{battle.page}tide")
        assert len(finished(again, battle.now["id"]).readings) == 2
        assert "data-poll-slowly" not in gm.get(battle.page).text
