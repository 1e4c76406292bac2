import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.core.chance.answers import boosted
from wartable.storage.battles import BATTLE, NoSuchBattle, Saves
from wartable.storage.database import SaveTrouble, Unreadable
from wartable.storage.disk import clear_leftovers
from wartable.storage.steps import STEP, unpacked

MIRROR = wartable.load(SCENARIOS / "mirror.yaml")


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path)


@pytest.fixture
def battle(saves):
    battle = saves.create(MIRROR, begin=True, seed=1)
    with saves.change(battle) as saved:
        saved.referee.give({"do": "hand over", "span": "round"})
        saved.referee.give({"do": "auto"})
        saved.referee.undo()
        saved.tickets.add(0, None)
    return battle


def whole(saves, battle):
    with saves.read(battle) as saved:
        head, history = saved.referee.head, saved.referee.history
        return head, history.steps(0, head.last), [history.state(n) for n in range(head.last + 1)], saved.scenario.spec


def run_sql(saves, battle, statement):
    with closing(sqlite3.connect(saves.folder / f"{battle}.wartable")) as connection, connection:
        connection.execute(statement)


def test_an_export_opens_elsewhere_with_its_history_and_without_its_keys(saves, battle, tmp_path):
    with saves.read(battle) as saved:
        secret = saved.tickets.all()[0].secret
    exported = saves.export(battle, {"map": b"picture"})
    elsewhere = Saves(tmp_path / "elsewhere")
    adopted, pictures = elsewhere.adopt(exported)
    assert whole(elsewhere, adopted) == whole(saves, battle)
    assert pictures == [b"picture"]
    assert secret.encode() not in exported


@pytest.mark.parametrize("damage", [lambda raw: raw[: len(raw) // 2], lambda raw: b"", lambda raw: raw[::-1]])
def test_a_damaged_export_adds_nothing(saves, battle, damage):
    with pytest.raises(Unreadable, match="damaged"):
        saves.adopt(damage(saves.export(battle, {})))
    assert len(list(saves.folder.iterdir())) == 1


def test_a_damaged_save_is_left_alone_and_spoils_no_other(saves, battle):
    broken = saves.folder / "broken.wartable"
    broken.write_bytes(b"not a database" * 100)
    assert {listing.id: listing.readable for listing in saves.listings()} == {battle: True, "broken": False}
    assert broken.read_bytes() == b"not a database" * 100


def test_a_damaged_step_is_noticed(saves, battle):
    run_sql(saves, battle, "UPDATE steps SET state = substr(state, 1, length(state) - 1) WHERE number = 3")
    with pytest.raises(Unreadable, match="damaged"), saves.change(battle) as saved:
        saved.referee.go_to(3)


def test_a_newer_format_is_refused_naming_both(saves, battle):
    run_sql(saves, battle, "PRAGMA user_version = 7")
    with pytest.raises(Unreadable, match=r"format 7.*format 2"):
        whole(saves, battle)


def test_a_migration_backs_up_first_and_is_all_or_nothing(saves, battle, monkeypatch):
    before = whole(saves, battle)
    monkeypatch.setattr(BATTLE, "format", 3)
    monkeypatch.setitem(BATTLE.migrations, 2, ("DELETE FROM steps", "no such statement"))
    with pytest.raises(SaveTrouble), saves.change(battle):
        pass
    monkeypatch.setitem(BATTLE.migrations, 2, ("UPDATE battle SET name = 'Migrated'",))
    with saves.change(battle):
        pass
    assert whole(saves, battle) == before
    assert saves.listing(battle).name == "Migrated"
    with closing(sqlite3.connect(saves.folder / f"{battle}.format-2.backup")) as backup:
        assert backup.execute("SELECT name, user_version FROM battle, pragma_user_version").fetchone() == ("Mirror", 2)


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "cannot write")]
)
def test_a_disk_that_fails_loses_nothing(saves, battle, pragma, message):
    before = whole(saves, battle)
    with pytest.raises(SaveTrouble, match=message), saves.change(battle) as saved:
        saved.connection.execute(f"PRAGMA {pragma}")
        saved.referee.give({"do": "hand over"})
    assert whole(saves, battle) == before


def test_opening_reads_one_state_however_long_the_battle(saves, battle):
    before = whole(saves, battle)
    run_sql(saves, battle, f"UPDATE steps SET state = NULL, step = NULL WHERE number != {before[0].at}")
    with saves.read(battle) as saved:
        assert saved.referee.state == before[2][before[0].at]


@pytest.mark.parametrize("name", ["missing", "../battles/x", ""])
def test_no_such_battle(saves, name):
    with pytest.raises(NoSuchBattle):
        whole(saves, name)


def test_a_save_copied_in_under_any_name_is_listed(saves, battle):
    (saves.folder / "My copy (1).wartable").write_bytes((saves.folder / f"{battle}.wartable").read_bytes())
    first, second = saves.listings()
    assert whole(saves, first.id) == whole(saves, second.id)


def test_the_whole_steps_of_a_damaged_save_are_recovered(gm, saves, battle):
    head, steps, states, _ = whole(saves, battle)
    run_sql(saves, battle, f"UPDATE steps SET state = x'00' WHERE number IN (2, {head.at})")
    assert f'action="/battles/{battle}/recover"' in gm.get(f"/battles/{battle}/").text
    recovered = gm.post(f"/battles/{battle}/recover").url.path.split("/")[2]
    found, found_steps, found_states, _ = whole(saves, recovered)
    assert found_steps == [step for number, step in enumerate(steps) if number not in (2, head.at)]
    assert found_states[found.at] == states[head.at - 1]


@pytest.fixture
def long_battle(saves):
    battle = saves.create(wartable.load(SCENARIOS / "greywatch.yaml"), begin=True, seed=1)
    for _ in range(7):
        with saves.change(battle) as saved:
            for _ in range(10):
                saved.referee.give({"do": "auto"})
    return battle


def test_most_states_are_stored_as_small_differences(saves, long_battle):
    with saves.read(long_battle) as saved:
        sizes = [size for (size,) in saved.connection.execute("SELECT length(state) FROM steps ORDER BY number")]
    assert sum(sizes) < len(sizes) * sizes[32] / 3


def test_a_new_order_after_going_back_past_a_whole_state_is_read_back(saves, long_battle):
    with saves.change(long_battle) as saved:
        saved.referee.go_to(40)
        saved.referee.go_to(30)
        saved.referee.head.rerolls += 1
        for _ in range(5):
            saved.referee.give({"do": "auto"})
    assert whole(saves, long_battle)[2][-1] == saved.referee.state


@pytest.mark.parametrize(("table", "lost"), [("steps", 1), ("spare_states", 0)])
def test_a_spoilt_whole_state_takes_no_other_step_with_it(saves, long_battle, table, lost):
    states = whole(saves, long_battle)[2]
    run_sql(saves, long_battle, f"UPDATE {table} SET state = x'00' WHERE number = 32")
    assert whole(saves, saves.recover(long_battle))[2] == states[:32] + states[32 + lost :]


@pytest.mark.parametrize("cut", [4096, 10_000])
def test_a_save_that_is_cut_short_is_recovered_and_left_alone(saves, long_battle, cut):
    states, path = whole(saves, long_battle)[2], saves.folder / f"{long_battle}.wartable"
    path.write_bytes(short := path.read_bytes()[:-cut])
    head, _, found, _ = whole(saves, saves.recover(long_battle))
    assert len(found) > len(states) - cut / 400
    assert all(state in states for state in found)
    assert head.at == head.last
    assert path.read_bytes() == short


def test_a_battle_whose_own_row_is_lost_is_recovered_at_its_last_step(saves, long_battle):
    head, *rest = whole(saves, long_battle)
    run_sql(saves, long_battle, "DELETE FROM battle")
    found_head, *found_rest = whole(saves, saves.recover(long_battle))
    assert (found_head.seed, found_head.at, found_rest) == (head.seed, head.at, rest)


def test_format_1_is_read_as_it_is_and_migrated_without_rewriting_a_step(saves):
    original = SCENARIOS.parent / "saves/format-1/battles/greywatch.wartable"
    path = shutil.copyfile(original, saves.folder / original.name)
    before = whole(saves, "greywatch")
    with saves.read("greywatch") as saved:
        rows = saved.connection.execute("SELECT * FROM steps").fetchall()
    assert path.read_bytes() == original.read_bytes()
    with saves.change("greywatch") as saved:
        assert saved.connection.execute("PRAGMA user_version").fetchone() == (2,)
        assert saved.connection.execute("SELECT * FROM steps").fetchall() == rows
        saved.referee.give({"do": "roll for me"})
    at = before[0].at
    assert whole(saves, "greywatch")[2][: at + 2] == [*before[2][: at + 1], saved.referee.state]
    assert (saves.folder / "greywatch.format-1.backup").exists()


def test_a_view_is_refused_before_it_can_run(saves, battle):
    endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"
    run_sql(saves, battle, f"CREATE VIEW pragma_application_id AS {endless}")
    with pytest.raises(Unreadable, match="damaged"):
        saves.adopt((saves.folder / f"{battle}.wartable").read_bytes())


def test_a_change_is_flushed_so_as_to_outlast_a_power_cut(saves, battle):
    with saves.change(battle) as saved:
        settings = [saved.connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert settings == [3, 1]  # EXTRA, and on


def test_what_a_kill_left_half_made_is_cleared_away(saves, battle, tmp_path):
    (saves.folder / "tmpab12").mkdir()
    (saves.folder / "tmpab12/half").touch()
    (saves.folder / f"{battle}.wartable").rename(saves.folder / "tmp-copy.wartable")
    clear_leftovers(tmp_path)
    assert [path.name for path in saves.folder.iterdir()] == ["tmp-copy.wartable"]


def test_a_stunt_on_a_waiting_roll_is_saved_under_the_keys_that_format_2_has(saves):
    battle = saves.create(wartable.load("reed-ford"), begin=False, seed=1)
    with saves.change(battle) as saved:
        saved.referee.head.real_dice = [0, 1]
        for order in ({"do": "begin"}, {"do": "stunt this roll"}, {"do": "stunt this roll", "dice": 2}):
            saved.referee.give(order)
    with saves.read(battle) as saved:
        asked, given = (
            json.loads(unpacked(step))
            for (step,) in saved.connection.execute("SELECT step FROM steps WHERE number > 1")
        )
        assert (asked["question"]["takes_stunt"], asked["stunt_asked"], given["boost"]["stunt"]) == (True, True, 2)
        assert saved.referee.question.dice[-1] == ("stunt", 2)
    del given["boost"]["award"]  # as the first releases saved it
    step = STEP.validate_json(json.dumps(given))
    assert boosted(step.question, step.boost).dice[-1] == ("stunt", 2)
