import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from math import comb
from multiprocessing import get_all_start_methods, get_context

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable import BadInput
from wartable.analysis import trials
from wartable.analysis.advice import comparing
from wartable.analysis.estimate import interval
from wartable.analysis.workers import WorkerDied
from wartable.core.contract.ruleset import WhatIf
from wartable.exchange.scenarios import from_data
from wartable.rulesets.foray5e.model.orders import Commit


def unit(name, attack, **more):
    stats = {"attack": attack, "power": 30, "defense": 11, "toughness": 10, "morale": -30}
    return {"name": name, "type": "Infantry", "size": "d4", "remaining": 1, **stats, **more}


def skirmish(east, west):
    sides = [{"name": "East", "units": east}, {"name": "West", "units": west}]
    return from_data({"ruleset": "foray5e", "name": "Skirmish", "sides": sides})


# Any hit destroys, and no rally passes. East hits half the time and West a quarter, and a fair roll says who starts.
DUEL = skirmish([unit("Pikes", 0)], [unit("Mob", -5)])
EAST_IF_FIRST = 0.5 / (1 - 0.5 * 0.75)
EAST_WINS = (EAST_IF_FIRST + 0.75 * EAST_IF_FIRST) / 2


@cache
def harrow_ford():
    return wartable.load(SCENARIOS / "harrow-ford.yaml")


def test_a_small_battle_agrees_with_its_exact_value():
    found = wartable.forecast(DUEL, 6000, seed=1)
    east, west = found.sides
    assert east.win == pytest.approx(EAST_WINS, abs=0.02)
    assert east.win + west.win + found.draw == pytest.approx(1)
    assert found.length == pytest.approx(1 / (1 - 0.5 * 0.75), abs=0.05)
    pikes = found.units[0]
    assert (pikes.survives, pikes.losses, pikes.damage) == (east.win, west.win, east.win)


def test_the_interval_covers_the_exact_value_about_95_times_in_100():
    easts = [wartable.forecast(DUEL, 50, seed=seed).sides[0] for seed in range(200)]
    assert 0.90 <= sum(east.low <= EAST_WINS <= east.high for east in easts) / 200 <= 0.99


@pytest.mark.parametrize("chance", [0.03, 0.3, 0.5, 0.9])
def test_the_intervals_exact_coverage(chance):
    covering = [wins for wins in range(401) if interval(wins, 400)[0] <= chance <= interval(wins, 400)[1]]
    coverage = sum(comb(400, wins) * chance**wins * (1 - chance) ** (400 - wins) for wins in covering)
    assert coverage == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")  # the test runner's own threads
def test_one_seed_gives_one_result_on_any_executor(name):
    scenario = wartable.load(SCENARIOS / f"{name}.yaml")
    alone = replace(wartable.forecast(scenario, 8, seed=3), seconds=0)
    methods = [method for method in ("fork", "spawn") if method in get_all_start_methods()]
    for executor in [*(ProcessPoolExecutor(2, get_context(method)) for method in methods), ThreadPoolExecutor(3)]:
        with executor:
            assert replace(wartable.forecast(scenario, 8, seed=3, executor=executor), seconds=0) == alone


def test_a_forecast_touches_neither_the_battle_nor_its_dice():
    watched, alone = harrow_ford().start(seed=2), harrow_ford().start(seed=2)
    wartable.forecast(watched, 3)
    for battle in (watched, alone):
        battle.give({"do": "hand over", "span": "round"})
    assert (watched.log, watched.units) == (alone.log, alone.units)


def test_it_starts_from_the_battle_as_it_stands():
    battle = DUEL.start(seed=1)
    battle.give({"do": "surrender", "side": "East"})
    assert [side.win for side in wartable.forecast(battle, 5).sides] == [0, 1]


def test_a_battle_that_cannot_end_is_a_draw(monkeypatch):
    monkeypatch.setattr(trials, "MOST_ORDERS", 5)
    assert wartable.forecast(harrow_ford(), 2).draw == 1


def test_a_worker_that_dies_is_an_error():
    with ProcessPoolExecutor(1, initializer=os._exit, initargs=(1,)) as executor, pytest.raises(WorkerDied):
        wartable.forecast(DUEL, 10, executor=executor)


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"battles": 0}, "at least 1"),
        ({"tactics": {"Easr": "random"}}, "Did you mean 'East'"),
        ({"tactics": {"East": "stedy"}}, "Did you mean 'steady'"),
    ],
)
def test_bad_input(asked, reason):
    with pytest.raises(BadInput, match=reason):
        wartable.forecast(DUEL, **asked)


def test_what_if_tells_a_real_difference_from_noise():
    scenario = skirmish([unit("Pikes", -5), unit("Giants", 30, arrives=9)], [unit("Mob", 0, arrives=None)])
    state = scenario.start(seed=1)._referee.state
    state.turn, state.units["Giants"].arrives = 0, 9
    state.options = state.options.model_copy(update={"round_limit": 3})
    options = [WhatIf("nothing new", []), WhatIf("commit", [Commit("Giants")])]
    *_, (_, found) = comparing(replace(scenario.ruleset, what_ifs=lambda _: options), state, 200, 1, None)
    same, commit = found.options
    assert (same.win, same.gain, same.within_noise) == (found.steady, 0, True)
    assert commit.gain > 0.2
    assert not commit.within_noise
