"""Magnitude, and the room that it gives for special characters."""

from bisect import bisect_left

from wartable.kit import remembered
from wartable.rulesets.exalted2e.model.numbers import Numbers

MOST_OF_EACH_DOT = (1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000)


@remembered
def _bands(growth: int) -> tuple[int, ...]:
    return MOST_OF_EACH_DOT + tuple(MOST_OF_EACH_DOT[-1] * growth**step for step in range(1, 25))


def magnitude_of(members: int, numbers: Numbers) -> int:
    bands = MOST_OF_EACH_DOT if members <= MOST_OF_EACH_DOT[-1] else _bands(numbers.magnitude_growth)
    return bisect_left(bands, members)


def band(magnitude: int, numbers: Numbers) -> tuple[int, int]:
    """The fewest and the most members of a Magnitude."""
    bands = _bands(numbers.magnitude_growth)
    return bands[magnitude - 1] + 1 if magnitude else 1, bands[magnitude]


def middle(magnitude: int, numbers: Numbers) -> int:
    return sum(band(magnitude, numbers)) // 2


def slots(magnitude: int) -> int:
    return 2 * magnitude


def slots_of(members: int, numbers: Numbers) -> int:
    """Special characters count as members, and so does the commander."""
    return min(slots(magnitude_of(members, numbers)), members - 1)
