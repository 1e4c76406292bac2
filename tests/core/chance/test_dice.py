import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartable.core.chance.dice import Dice, at_least


@pytest.mark.parametrize(
    ("written", "sides", "bonus"),
    [
        ("d6", (6,), 0),
        ("2D6 + 3", (6, 6), 3),
        ("1d8−1", (8,), -1),
        ("2d6+1d8+4-1", (6, 6, 8), 3),
        (7, (), 7),
        ("3+d4", (4,), 3),
    ],
)
def test_notation(written, sides, bonus):
    assert Dice.parse(written) == Dice(sides, bonus)


@pytest.mark.parametrize("written", ["", "d", "d0", "2d6+", "1d6 2", "1d6-1d4", "fire", "1d6*2"])
def test_what_is_no_roll(written):
    with pytest.raises(ValueError, match="not a roll"):
        Dice.parse(written)


@pytest.mark.parametrize("written", ["201d6", "100d6+101d8", "999999999d6"])
def test_the_limit_on_dice(written):
    with pytest.raises(ValueError, match="at most 200 dice"):
        Dice.parse(written)


@given(st.lists(st.sampled_from([4, 6, 8, 20]), max_size=8), st.integers(-50, 50))
def test_dice_are_read_as_they_are_written(sides, bonus):
    dice = Dice(tuple(sorted(sides)), bonus)
    assert Dice.parse(str(dice)) == dice


def test_average_and_maximum():
    assert (Dice.parse("2d6+3").average, Dice.parse("2d6+3").maximum) == (10, 15)


def test_a_floor_shows_in_the_working():
    assert at_least(1, [("Drill", 2), ("Magnitude", -4)])[-1] == ("to reach the minimum", 3)
    assert at_least(1, [("Drill", 2)]) == [("Drill", 2)]
