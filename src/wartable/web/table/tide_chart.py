"""Lays out the tide of battle for its chart, in hundredths of the chart's width and height."""

from itertools import pairwise
from typing import NamedTuple

from wartable.analysis.aftermath import TurningPoint, turning_points
from wartable.core.battle.referee import Referee
from wartable.core.battle.tide import Reading, Tide
from wartable.storage.battles import SavedBattle
from wartable.web.server.jobs import TIDE, Job, Jobs

MOST_POINTS = 200
LEAST_BETWEEN_LABELS = 9


class Spot(NamedTuple):
    x: float
    y: float


class TideChart:
    def __init__(self, referee: Referee, tide: Tide, job: Job | None) -> None:
        self._referee = referee
        self.tide = tide
        self.sides, self.clock = referee.state.sides, referee.ruleset.clock
        self.error = job.error if job else ""
        self.measuring = tide.unfinished and not self.error

    def spot(self, reading: Reading, side: int) -> Spot:
        return Spot(round(100 * reading.step / (self.tide.newest or 1), 1), round(100 - 100 * reading.wins[side], 1))

    def line(self, side: int) -> list[Spot]:
        """A long battle is thinned, but keeps its end and both ends of each swing."""
        readings = self.tide.readings
        kept = {*range(0, len(readings), 1 + len(readings) // MOST_POINTS), len(readings) - 1}
        kept |= {end for place, reading in enumerate(readings) if reading.swing for end in (max(0, place - 1), place)}
        return [self.spot(readings[place], side) for place in sorted(kept)]

    def rounds(self) -> dict[int, float]:
        """Where each round or tick begins, for as many as there is room to label."""
        begins: dict[int, float] = {}
        free_from = 0.0
        for earlier, reading in pairwise(self.tide.readings):
            x = self.spot(reading, 0).x
            if reading.clock != earlier.clock and x >= free_from:
                begins[reading.clock], free_from = x, x + LEAST_BETWEEN_LABELS
        return begins

    def turning_points(self) -> list[tuple[TurningPoint, Spot]]:
        spots = [self.spot(reading, swing.side) for reading, swing in self.tide.turning_points()]
        return list(zip(turning_points(self._referee, self.tide), spots, strict=True))


def tide_chart(saved: SavedBattle, jobs: Jobs) -> TideChart | None:
    tide = saved.tide.so_far()
    return TideChart(saved.referee, tide, jobs.of(saved.id).get(TIDE)) if tide else None
