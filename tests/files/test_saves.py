import sqlite3
from contextlib import closing

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.files import save_format
from wartable.files.save_format import SaveTrouble, Unreadable
from wartable.files.saves import NoSuchBattle, Saves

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
    with pytest.raises(Unreadable, match=r"format 7.*format 1"):
        whole(saves, battle)


def test_a_migration_backs_up_first_and_is_all_or_nothing(saves, battle, monkeypatch):
    before = whole(saves, battle)
    statements = ["DELETE FROM steps", "no such statement"]
    monkeypatch.setattr(save_format, "FORMAT", 2)
    monkeypatch.setitem(save_format.MIGRATIONS, 1, lambda save: [save.execute(line) for line in statements])
    with pytest.raises(SaveTrouble):
        whole(saves, battle)
    statements[:] = ["UPDATE battle SET name = 'Migrated'"]
    assert whole(saves, battle) == before
    assert saves.listing(battle).name == "Migrated"
    with closing(sqlite3.connect(saves.folder / f"{battle}.format-1.backup")) as backup:
        assert backup.execute("SELECT name, user_version FROM battle, pragma_user_version").fetchone() == ("Mirror", 1)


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
