from itertools import accumulate

from wartable.storage.pace import Pace


def play(pace, gaps, battle="ford"):
    for now in accumulate([0, *gaps]):
        pace.decided(battle, now)


def test_breaks_and_double_clicks_do_not_count_and_the_pace_is_kept(tmp_path):
    play(Pace(tmp_path), [10, 0.3, 50, 900] * 10)
    assert Pace(tmp_path).timed == 30


def test_there_is_none_until_the_group_has_played(tmp_path):
    play(pace := Pace(tmp_path), [10] * 19)
    pace.decided("another battle", 200)
    assert pace.timed is None


def test_a_spoilt_file_is_measured_afresh(tmp_path):
    (tmp_path / "pace.json").write_text("[12, ")
    play(pace := Pace(tmp_path), [10] * 20)
    assert pace.timed == 10
