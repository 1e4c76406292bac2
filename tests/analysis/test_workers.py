import subprocess
import sys
from concurrent.futures import Executor, Future
from functools import partial
from multiprocessing import get_all_start_methods

import pytest

import wartable
from tests.analysis.test_forecast import skirmish, unit
from tests.helpers import SCENARIOS, python
from wartable.analysis import workers
from wartable.analysis.trials import Fight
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


class Counting(Executor):
    """Does each batch at once, and counts those that were sent before any result was asked for."""

    def __init__(self):
        self.out = self.most_out = 0

    def submit(self, work, *args):
        self.out += 1
        self.most_out = max(self.most_out, self.out)
        future, done = Future(), work(*args)
        future.set_result(done)
        future.result = lambda: self._collect(done)
        return future

    def _collect(self, done):
        self.out -= 1
        return done


DUEL = skirmish([unit("Pikes", 0)], [unit("Mob", 0)])


@pytest.mark.parametrize("jobs", [1, 30])
@pytest.mark.parametrize(
    "work",
    [partial(wartable.forecast, DUEL, 200), partial(wartable.balance, DUEL, "East", 50)],
    ids=["forecast", "balance"],
)
def test_an_executor_is_given_two_batches_for_each_of_its_jobs(work, jobs):
    counting = Counting()
    found = work(seed=1, executor=counting, jobs=jobs)
    assert counting.most_out == 2 * jobs
    assert str(found) == str(work(seed=1))


def test_no_jobs_at_all_is_refused():
    with pytest.raises(wartable.BadInput, match="at least 1"):
        wartable.forecast(DUEL, executor=Counting(), jobs=0)


UNGUARDED = """
import multiprocessing, wartable
from concurrent.futures import ProcessPoolExecutor
multiprocessing.set_start_method({method!r}, force=True)
print("once")
print(wartable.forecast(wartable.load("toll-tower"), 4, seed=1, jobs=2, executor={executor}).battles)
"""
STARTED_AFRESH = [method for method in get_all_start_methods() if method != "fork"]


@pytest.mark.slow
@pytest.mark.parametrize("method", STARTED_AFRESH)
def test_a_script_needs_no_main_guard_for_jobs(method, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED.format(method=method, executor=None))
    assert python(script).split() == ["once", "4"]


@pytest.mark.slow
@pytest.mark.parametrize("method", STARTED_AFRESH)
def test_a_script_with_its_own_executor_is_told_of_the_guard(method, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED.format(method=method, executor="ProcessPoolExecutor(2)"))
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 1 and "A process of your executor stopped" in done.stderr
