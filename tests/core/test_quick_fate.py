from collections import Counter
from itertools import product
from random import Random

import pytest

from wartable.core.chances import of_pool
from wartable.core.dice import Pool
from wartable.core.quick_fate import QuickFate

WORTH = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)


@pytest.mark.parametrize("dice", [-2, 0, 1, 3])
def test_a_pool_in_one_draw_is_the_same_as_every_face_of_every_die(dice):
    ways = Counter(map(sum, product(WORTH, repeat=max(0, dice))))
    exact = {successes: count / ways.total() for successes, count in ways.items()}
    assert dict(of_pool(WORTH, dice)) == pytest.approx(exact)
    fate = QuickFate(Random(1), None)
    rolled = Counter(
        fate.pool(Pool("Attack", WORTH), None, [("dice", dice)], [("bonus", 2)]) - 2 for _ in range(20_000)
    )
    assert {successes: count / 20_000 for successes, count in rolled.items()} == pytest.approx(exact, abs=0.012)


def test_a_pool_has_at_most_200_dice():
    fate = QuickFate(Random(1), None)
    assert fate.pool(Pool("Attack", (1, 1)), None, [("dice", 500)]) == 200
