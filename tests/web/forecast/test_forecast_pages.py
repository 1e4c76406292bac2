import multiprocessing
import time

import pytest

from tests.web.playing import Played
from wartable.core.faults import BadInput
from wartable.web.forecast import report
from wartable.web.table import forecast_pages


def panel_with(gm, battle, words):
    for _ in range(1200):
        if words in (panel := gm.get(f"{battle.page}forecast").text):
            return panel
        time.sleep(0.05)
    raise AssertionError(panel)


@pytest.mark.slow
def test_a_worker_that_dies_is_an_error_that_leaves_the_table_running(gm, monkeypatch):
    battle, others = Played(gm, "harrow-ford"), set(multiprocessing.active_children())
    monkeypatch.setattr(report, "WITHIN", 0.01)
    gm.post(f"{battle.page}forecast")
    panel_with(gm, battle, "played steady")
    (set(multiprocessing.active_children()) - others).pop().kill()
    panel_with(gm, battle, "A worker stopped")

    monkeypatch.setattr(forecast_pages, "BATTLES_AN_OPTION", 2)
    gm.post(f"{battle.page}forecast", data={"kind": "what if"})
    assert "within the noise" in panel_with(gm, battle, "in 2 battles each")
    battle.switch("shared")
    assert "On the same dice" in gm.get(f"{battle.page}forecast").text
    assert battle.give().status_code == 200
    assert "On the same dice" not in gm.get(f"{battle.page}forecast").text


def test_unknown_tactics(gm):
    battle = Played(gm)
    gm.post(f"{battle.page}forecast", data={"tactics-0": "carless"})
    assert "Did you mean &#39;careless&#39;" in panel_with(gm, battle, "Unknown tactics")


def test_one_undo_takes_back_a_whole_what_if(app, gm):
    battle = Played(gm, "harrow-ford")
    with app.state.site.saves.read(battle.now["id"]) as saved:
        what_if = max(saved.referee.ruleset.what_ifs(saved.referee.state), key=lambda option: len(option.orders))
    assert len(what_if.orders) > 1
    gm.post(f"{battle.page}what-if", data={"revision": 0, "option": what_if.words})
    assert gm.get(battle.path).json()["log"] != battle.now["log"]
    assert gm.post(f"{battle.path}/undo", json={"revision": 1}).json()["log"] == battle.now["log"]


def test_a_forecast_can_assume_a_usual_stunt_and_the_battle_keeps_its_own(app, gm, monkeypatch):
    assumed = []

    def forecasting(ruleset, state, *_, **__):
        assumed.append(state.usual_stunts)
        raise BadInput("Seen.")

    monkeypatch.setattr(report, "forecasting", forecasting)
    battle = Played(gm, "salt-road")
    gm.post(f"{battle.page}forecast", data={"usual stunt dice-1": "2"})
    assert 'name="usual stunt dice-1"' in panel_with(gm, battle, "Seen.")
    assert assumed == [(0, 2)]
    with app.state.site.saves.read(battle.now["id"]) as saved:
        assert saved.referee.state.usual_stunts == (0, 0)
    assert "from 0 to 3" in gm.post(f"{battle.page}forecast", data={"usual stunt dice-0": "4"}).text
