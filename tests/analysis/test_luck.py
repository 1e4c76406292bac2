"""Taking the luck out, tried on a game whose true chances can be worked out by hand."""

from math import comb
from random import Random
from statistics import fmean

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.analysis.estimate import Fought, LuckFate, Sample, Spell, counted
from wartable.analysis.trials import Fight, LuckFight
from wartable.analysis.workers import Workers
from wartable.core.chance.dice import Check, Dice, Pool, Total
from wartable.core.state.standing import Standing

TOSSES, A_SPELL = 12, 4


def tossed(number, needed, coin):
    """The first side wins with so many heads in twelve tosses."""
    heads, spells = 0, []
    for done in range(0, TOSSES, A_SPELL):
        more = coin.getrandbits(A_SPELL).bit_count()
        spells.append(
            Spell((2 * heads - done) / TOSSES, {("Toss", 0): more - A_SPELL / 2, ("Idle", 1): coin.random() - 0.5})
        )
        heads += more
    return Fought(number, int(heads < needed), spells)


@pytest.mark.parametrize("needed", [7, 9, 11, 2])  # 39%, 7%, 0.3% and 99.7%
@pytest.mark.slow
def test_the_interval_covers_the_truth_95_times_in_100(needed):
    truth = sum(comb(TOSSES, heads) for heads in range(needed, TOSSES + 1)) / 2**TOSSES
    coin, estimates = Random(needed), []
    for _ in range(250):
        sample = Sample()
        sample.add([tossed(number, needed, coin) for number in range(400 if needed == 9 else 150)])
        estimates.append(sample.estimate(0))
    assert 0.915 <= fmean(each.low <= truth <= each.high for each in estimates) <= 0.995
    assert fmean(each.win for each in estimates) == pytest.approx(truth, abs=0.004)
    if needed == 7:
        assert fmean(each.margin for each in estimates) < 0.7 * counted(58, 150).margin


def test_every_kind_of_luck_has_a_mean_of_nothing():
    fate, who = LuckFate(Random(1), None), Standing("Ann", 0)
    worth, times = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2), 4000
    for _ in range(times):
        fate.check(Check("Plain"), who, [("", 3)], [("", 15)])
        fate.check(Check("Edge"), who, [("", 3)], [("", 15)], (), ["dark"])
        fate.pool(Pool("Against", worth, must_beat=True), who, [("", 4)], [("", 1)], [("", 3)])
        fate.pool(Pool("Open", worth), who, [("", 4)], [("", 2)])
        fate.total(Total("Sum"), who, Dice((4,), 3), [("", 5)])
    assert len(fate.luck) == 6
    assert {roll: luck / times for roll, luck in fate.luck.items()} == pytest.approx(
        dict.fromkeys(fate.luck, 0), abs=0.06
    )


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_noting_the_luck_changes_no_battle(name):
    scenario = wartable.load(SCENARIOS / f"{name}.yaml")
    fights = [kind(scenario.ruleset, scenario.drawn_up(), "1", ("steady", "careless")) for kind in (Fight, LuckFight)]
    assert fights[0].to_the_end() == fights[1].to_the_end()
    assert fights[0].state == fights[1].state


@pytest.mark.slow
def test_it_fights_until_it_is_within_the_points_whatever_the_workers():
    mirror = wartable.load(SCENARIOS / "mirror.yaml")
    alone = wartable.forecast(mirror, within=4, seed=3)
    with Workers(2) as workers:
        shared = wartable.forecast(mirror, within=4, seed=3, executor=workers)
    assert (alone.battles, alone.sides) == (shared.battles, shared.sides)
    assert all(side.win - 0.04 <= side.low < 0.5 < side.high <= side.win + 0.04 for side in alone.sides)
    assert alone.battles < 500  # counting wins takes 600
    assert wartable.forecast(mirror, 50, within=1, seed=3).battles == 50
    with pytest.raises(wartable.BadInput, match="points"):
        wartable.forecast(mirror, within=0)
