"""Finding ways across the map. What is in the way, and why, is for a ruleset to say."""

from collections.abc import Sequence

from wartable.core.grid.squares import Going, Grid, Lanes, area_from


class Paths:
    """The ways from one square, with everything else standing where it was when this was made."""

    def __init__(self, grid: Grid, going: Going, start: int, barred: int, passable: int, zones: list[int]) -> None:
        self.grid, self.going, self.start = grid, going, start
        self.barred = barred  # never entered
        self.free = going.stands & ~(passable | barred)  # where a move may end
        self.zones = zones  # the squares next to each enemy that could react

    def _flood(self, start: int, most: int, halts: int, along: Lanes) -> tuple[int, ...]:
        near = self.grid.around(start, most)  # what is farther off makes no difference, so the answer is often known
        return self.going.costs(start, most, self.barred & near, halts & near, along)

    def _cost(self, start: int, to: int, most: int, halts: int, along: Lanes) -> int | None:
        goal = 1 << to
        for cost, area in enumerate(self._flood(start, most, halts, along)):
            if area & goal:
                return cost
        return None

    def danger(self) -> int:
        """The squares on leaving which it would provoke some enemy that it does not provoke by setting out."""
        area, start = 0, 1 << self.start
        for zone in self.zones:
            if not zone & start:
                area |= zone
        return area

    def stops(self, most: int, halts: int = 0, along: Lanes = ()) -> int:
        """Where a move of that cost can end."""
        return sum(self._flood(self.start, most, halts, along)) & self.free

    def _keep_clear_of(self, start: int, to: int, most: int, zones: list[int], along: Lanes) -> int:
        """The zones of as many enemies as a way can avoid: all, all but one, or else each that still leaves a way."""
        for spared in range(-1, len(zones)):
            halts = 0
            for place, zone in enumerate(zones):
                if place != spared:
                    halts |= zone
            if self._cost(start, to, most, halts, along) is not None:
                return halts
        halts = 0
        for zone in zones:
            if self._cost(start, to, most, halts | zone, along) is not None:
                halts |= zone
        return halts

    def _leg(self, start: int, to: int, most: int, left: int, along: Lanes) -> list[int] | None:
        """`left` are the squares left so far: their enemies are provoked already."""
        near = self.grid.around(start, most)
        zones = [zone for zone in self.zones if zone & near and not zone & left]
        halts = self._keep_clear_of(start, to, most, zones, along) if zones else 0
        if (cost := self._cost(start, to, most, halts, along)) is None:
            return None
        costs, back = self._flood(start, most, halts, along), tuple((there, here) for here, there in along)
        steps = []
        while cost:
            steps.append(to)
            cost -= 1 + (self.going.hard >> to & 1)
            before = self.going.step(1 << to, back) & costs[cost] & ~halts
            to = self.grid.nearest(before, to) if before & before - 1 else before.bit_length() - 1
        return steps[::-1]

    def path(self, points: Sequence[int], most: int, along: Lanes = ()) -> list[int] | None:
        """The steps through some waypoints to the last point, provoking as few enemies as they can; None if too far."""
        if len(points) == 1:
            return self._leg(self.start, points[0], most, 1 << self.start, along)
        starts = [self.start, *points]
        later = [self._cost(start, to, most, 0, along) for start, to in zip(starts[1:], points[1:], strict=False)]
        if None in later:
            return None
        steps: list[int] = []
        left = 1 << self.start
        for number, to in enumerate(points):
            spare = most - self.cost(steps) - sum(filter(None, later[number:]))
            if spare < 0 or (leg := self._leg(starts[number], to, spare, left, along)) is None:
                return None
            steps += leg
            left |= sum(1 << square for square in leg)
        return steps

    def cost(self, steps: Sequence[int]) -> int:
        return len(steps) + sum(self.going.hard >> square & 1 for square in steps)

    def zones_left(self, steps: Sequence[int]) -> list[bool]:
        """For each zone, whether some step starts in it."""
        left = area_from([self.start, *steps][:-1])
        return [bool(zone & left) for zone in self.zones]
