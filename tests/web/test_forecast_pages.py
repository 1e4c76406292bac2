import multiprocessing
import time

from tests.web.playing import Played
from wartable.web import forecast_pages


def panel_with(gm, battle, words):
    for _ in range(1200):
        if words in (panel := gm.get(f"{battle.page}forecast").text):
            return panel
        time.sleep(0.05)
    raise AssertionError(panel)


def test_a_worker_that_dies_is_an_error_that_leaves_the_table_running(gm, monkeypatch):
    battle, others = Played(gm, "harrow-ford"), set(multiprocessing.active_children())
    monkeypatch.setattr(forecast_pages, "BATTLES", 10**7)
    gm.post(f"{battle.page}forecast")
    panel_with(gm, battle, "played steady")
    (set(multiprocessing.active_children()) - others).pop().kill()
    panel_with(gm, battle, "A worker stopped")

    monkeypatch.setattr(forecast_pages, "BATTLES_AN_OPTION", 2)
    gm.post(f"{battle.page}forecast", data={"kind": "what if"})
    assert "within the noise" in panel_with(gm, battle, "in 2 battles each")
    assert battle.give().status_code == 200
    assert "On the same dice" not in gm.get(f"{battle.page}forecast").text


def test_unknown_tactics(gm):
    battle = Played(gm)
    gm.post(f"{battle.page}forecast", data={"tactics-0": "carless"})
    assert "Did you mean &#39;careless&#39;" in panel_with(gm, battle, "Unknown tactics")
