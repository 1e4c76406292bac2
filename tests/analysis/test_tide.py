"""A duel in which each blow hits half the time and any hit destroys, so whoever strikes next wins 2 times in 3."""

import pytest

from tests.analysis.test_forecast import unit
from wartable.analysis.aftermath import turning_points
from wartable.analysis.tide import Moment, reading_of, swing_of
from wartable.core.battle.tide import Reading, Swing, Tide
from wartable.exchange.scenarios import from_data

DUEL = {
    "ruleset": "foray5e",
    "name": "Duel",
    "sides": [{"name": "East", "units": [unit("Pikes", 0)]}, {"name": "West", "units": [unit("Mob", 0)]}],
    "events": [{"name": "Fog", "when": {"cue": True}, "then": [{"set": {"unit": "Mob", "values": {"defense": 19}}}]}],
}
EAST_FIRST = 1  # a seed
ATTACK, HOLD = {"do": "attack", "unit": "Pikes", "target": "Mob"}, {"do": "hold"}
MISS, HIT = [{"do": "dice", "faces": [2]}], [{"do": "dice", "faces": [15]}, {"do": "roll the rest"}]


def measured(measuring):
    try:
        while True:
            next(measuring)
    except StopIteration as end:
        return end.value


def after(*posted, scenario=DUEL):
    referee = from_data(scenario).start(EAST_FIRST)._referee
    referee.head.real_dice = [0]
    for each in posted:
        referee.give(each)
    return referee, Moment.around(referee.history, referee.head.at)


def named(referee, moment):
    swing = measured(swing_of(referee.ruleset, moment, None))
    tide = Tide([Reading(moment.first, moment.last, 1, (0, 0), swing)], moment.last)
    return swing, [point.title for point in turning_points(referee, tide)]


@pytest.mark.parametrize(
    ("posted", "title", "chances"),
    [
        ([HOLD], "A costly choice by East", (1 / 3, 2 / 3, 2 / 3)),
        ([ATTACK, *MISS], "Lucky dice for West", (1 / 3, 1 / 3, 2 / 3)),
        ([ATTACK, *HIT], "Lucky dice for East", (2 / 3, 2 / 3, 1)),
        # Against Defense 19, East hits 1 time in 10, and wins 0.1 / (1 - 0.9 × 0.5) of the time.
        ([{"do": "set", "unit": "Mob", "values": {"defense": 19}}], "The GM’s override", (1 / 3, 1 / 3, 9 / 11)),
        ([{"do": "cue", "name": "Fog"}], "An event: Fog", (1 / 3, 1 / 3, 9 / 11)),
        ([{"do": "surrender", "side": "East"}], "A side gave up", (1 / 3, 1 / 3, 1)),
    ],
)
def test_a_swing_is_put_down_to_its_cause(posted, title, chances):
    swing, titles = named(*after(*posted))
    assert titles == [title]
    assert (swing.before, swing.given, swing.after) == pytest.approx(chances, abs=0.06)


def test_a_bad_choice_that_the_dice_save_is_not_called_a_good_one():
    """The Mob must be struck at once. East strikes at a harmless wall of shields, which it needs a 20 to hit."""
    west = [unit("Mob", 0), unit("Shields", -30, defense=20, power=-30)]
    scenario = DUEL | {"sides": [DUEL["sides"][0], {"name": "West", "units": west}]}
    scenario["objectives"] = [
        {"name": name + " fall", "side": "East", "when": {"lost": name}} for name in ("Mob", "Shields")
    ]
    twenty = [{"do": "dice", "faces": [20]}, {"do": "roll the rest"}]
    swing, titles = named(*after(ATTACK | {"target": "Shields"}, *twenty, scenario=scenario))
    assert titles == ["Lucky dice for East"]
    assert swing.given < swing.before - 0.2 < swing.after == 1


def test_an_order_that_changes_nothing_is_no_turning_point():
    _, titles = named(*after({"do": "set", "unit": "Mob", "values": {"power": 31}}))
    assert titles == []


def test_a_reading_covers_all_the_steps_of_its_order():
    referee, _ = after(ATTACK, *MISS)
    reading = measured(reading_of(referee.ruleset, Moment.around(referee.history, 2), None))
    assert (reading.first, reading.step) == (2, 3)
    assert reading.wins == pytest.approx((1 / 3, 2 / 3), abs=0.08)


def test_the_newest_step_is_read_first_and_then_the_gaps_and_then_the_swings():
    tide, order = Tide([], newest=8), []
    while (step := tide.step_to_read()) is not None:
        order.append(step)
        tide.readings.append(Reading(step, step, 1, (0.5, 0.5) if step < 6 else (0.8, 0.2)))
        tide.readings.sort(key=lambda reading: reading.step)
    assert order == [8, 0, 4, 2, 6, 1, 3, 5, 7]
    assert tide.swing_to_measure().step == 6
    tide.readings[6] = Reading(6, 6, 1, (0.8, 0.2), Swing(0, 0.6, 0.6, 0.62, None))
    assert not tide.unfinished
