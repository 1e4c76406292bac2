import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.analysis import workers
from wartable.analysis.fight import Fight
from wartable.analysis.workers import Halted, Workers

MIRROR = wartable.load(SCENARIOS / "mirror.yaml")


def test_a_battle_is_halted_at_its_next_order(monkeypatch):
    monkeypatch.setattr(workers, "_halted", flag := workers.c_bool(False))
    fight = Fight(MIRROR.ruleset, MIRROR.drawn_up(), "1", ("steady", "steady"))
    fight.engine.fate.listener = lambda signal: setattr(flag, "value", fight.state.clock == 2)
    with pytest.raises(Halted):
        fight.to_the_end()
    assert fight.state.clock == 2


def test_halted_workers_fight_nothing_until_they_are_cleared():
    with Workers(1, beside_table=True) as pool:
        pool.halt()
        with pytest.raises(Halted):
            wartable.forecast(MIRROR, 3, executor=pool)
        pool.clear()
        assert wartable.forecast(MIRROR, 3, executor=pool).battles == 3
