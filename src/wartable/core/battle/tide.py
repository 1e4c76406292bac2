"""The tide of battle: each side's chance after each order, and why it turned where it did."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

Chance = Annotated[float, Field(ge=0, le=1)]
Side = Annotated[int, Field(ge=0, le=1)]
Cause = Literal["choice", "dice", "choice and dice", "choice or dice", "play", "override", "event", "giving up"]
LEAST_SWING = 0.08  # in a chance, for an order to count as a turning point
MOST_TURNING_POINTS = 6


@dataclass(frozen=True)
class Swing:
    """What one order did to a side's chance, measured with many battles."""

    side: Side
    before: Chance  # had the order been the steady one
    given: Chance  # with the order given, and its dice still to roll
    after: Chance
    cause: Cause | None  # None if the swing proved small, or within the noise
    giver: Side | None = None  # whose order it was
    events: tuple[str, ...] = ()  # of the story, that came with it


@dataclass(frozen=True)
class Reading:
    """The chances once an order is finished. One that waited for answers took all the steps from `first`."""

    first: int
    step: int
    clock: int
    wins: tuple[Chance, Chance]
    swing: Swing | None = None  # once it has been looked into


def _change(before: Reading, after: Reading) -> float:
    return max(abs(after.wins[side] - before.wins[side]) for side in (0, 1))


@dataclass(frozen=True)
class Tide:
    readings: list[Reading]  # in order, and perhaps with gaps
    newest: int  # the last step at which an order was finished

    def gaps(self) -> Iterator[range]:
        """Each run of steps that has no reading yet."""
        due = 0
        for reading in self.readings:
            if due < reading.first:
                yield range(due, reading.first)
            due = reading.step + 1
        if due <= self.newest:
            yield range(due, self.newest + 1)

    def step_to_read(self) -> int | None:
        """The newest comes first, then the start, and then the middle of the widest gap."""
        if not (gaps := list(self.gaps())):
            return None
        if self.newest in gaps[-1]:
            return self.newest
        widest = max(gaps, key=len)
        return 0 if 0 in gaps[0] else widest[len(widest) // 2]

    def swing_to_measure(self) -> Reading | None:
        """For a tide with no gaps. Twice as many are looked into as can be named, since some prove to be noise."""
        pairs = pairwise(self.readings)
        sizes = {after: _change(before, after) for before, after in pairs}
        biggest = sorted(sizes, key=sizes.__getitem__, reverse=True)[: 2 * MOST_TURNING_POINTS]
        return next((each for each in biggest if sizes[each] >= LEAST_SWING and each.swing is None), None)

    def by_round(self) -> list[Reading]:
        """The last reading in each round or tick."""
        return list({reading.clock: reading for reading in self.readings}.values())

    @property
    def unfinished(self) -> bool:
        return self.step_to_read() is not None or self.swing_to_measure() is not None

    def turning_points(self) -> list[tuple[Reading, Swing]]:
        """The biggest swings that are clear of the noise, in the order in which they came."""
        clear = [(each, each.swing) for each in self.readings if each.swing and each.swing.cause]
        clear.sort(key=lambda point: abs(point[1].after - point[1].before), reverse=True)
        return sorted(clear[:MOST_TURNING_POINTS], key=lambda point: point[0].step)
