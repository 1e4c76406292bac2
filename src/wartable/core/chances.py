"""The exact chance of each outcome of a roll."""

from collections.abc import Sequence
from functools import lru_cache

from icepool import Die, d

from wartable.core.dice import Check

Chances = Sequence[tuple[int, float]]


def _chances(die: Die[int]) -> Chances:
    return [(int(outcome), quantity / die.denominator()) for outcome, quantity in die.items()]


@lru_cache(4096)
def of_check(kind: Check, bonus: int, number: int, better: int) -> Chances:
    face = d(20).highest(2) if better > 0 else d(20).lowest(2) if better < 0 else d(20)
    return _chances(face.map(lambda shown: kind.judge(shown, shown + bonus, number)))


@lru_cache(1024)
def _successes(worth: tuple[int, ...], dice: int) -> Die[int]:
    if dice < 2:
        return Die(worth if dice == 1 else [0])
    return _successes(worth, dice // 2) + _successes(worth, dice - dice // 2)


@lru_cache(1024)
def of_pool(worth: tuple[int, ...], dice: int) -> Chances:
    return _chances(_successes(worth, dice))


@lru_cache(1024)
def of_total(sides: tuple[int, ...]) -> Chances:
    return _chances(sum((sides.count(side) @ d(side) for side in set(sides)), Die([0])))
