"""Where a unit can go and by what path, for moves and charges."""

from collections.abc import Sequence
from itertools import islice

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.attacks import flanking_squares
from wartable.rulesets.warfare4e.rules.effects import speed_of
from wartable.rulesets.warfare4e.rules.grid import Lanes, squares_of
from wartable.rulesets.warfare4e.rules.opportunity import may_react, provoke
from wartable.rulesets.warfare4e.rules.positions import distance, lanes, nearest_square, put
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

DOUBLE_TIME = 2


def allowance(unit: Unit, action: str) -> int:
    """What a move may cost. A shift is 1, which is why it cannot enter difficult ground."""
    if not unit.card.speed or unit.has("immobilized"):
        return 0
    return 1 if action == "shift" else speed_of(unit) + (DOUBLE_TIME if action == "double-time" else 0)


class Mover:
    """The field as one unit finds it. It holds only until something moves."""

    def __init__(self, state: Battlefield, unit: Unit) -> None:
        self.state, self.unit, self.going = state, unit, state.going(unit)
        self.zones: list[tuple[Unit, int]] = []  # each enemy that could react, and the squares next to it
        friends = enemies = 0
        around, side = state.grid.around, unit.side
        for other in state.units.values():
            if other.status == "fighting":
                if other.inside or other.card.kind == "fortification":
                    continue
                if other.side == side:
                    friends |= 1 << other.at
                else:
                    enemies |= 1 << other.at
                    if may_react(state, other):
                        self.zones.append((other, around(other.at, 1)))
            elif other.status == "wreck" and not other.inside:
                friends |= 1 << other.at
        self.barred = enemies
        self.free = self.going.stands & ~(friends | enemies)
        self._floods: dict[tuple[int, int, int, Lanes], list[int]] = {}

    def _flood(self, start: int, most: int, halts: int, along: Lanes) -> list[int]:
        key = start, most, halts, along
        if (costs := self._floods.get(key)) is None:
            costs = self._floods[key] = list(islice(self.going.flood(1 << start, self.barred, halts, along), most + 1))
        return costs

    def _cost(self, start: int, to: int, most: int, halts: int, along: Lanes) -> int | None:
        goal = 1 << to
        for cost, area in enumerate(self._flood(start, most, halts, along)):
            if area & goal:
                return cost
        return None

    def danger(self) -> int:
        """The squares on leaving which it would provoke some enemy that it does not provoke by setting out."""
        area, start = 0, 1 << self.unit.at
        for _, zone in self.zones:
            if not zone & start:
                area |= zone
        return area

    def stops(self, most: int, halts: int = 0, along: Lanes = ()) -> int:
        """Where a move of that cost can end."""
        return sum(self._flood(self.unit.at, most, halts, along)) & self.free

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
        near = self.state.grid.around(start, most)
        zones = [zone for _, zone in self.zones if zone & near and not zone & left]
        halts = self._keep_clear_of(start, to, most, zones, along) if zones else 0
        if (cost := self._cost(start, to, most, halts, along)) is None:
            return None
        costs, back = self._flood(start, most, halts, along), tuple((there, here) for here, there in along)
        steps = []
        while cost:
            steps.append(to)
            cost -= 1 + (self.going.hard >> to & 1)
            before = self.going.step(1 << to, back) & costs[cost] & ~halts
            to = self.state.grid.nearest(before, to) if before & before - 1 else before.bit_length() - 1
        return steps[::-1]

    def path(self, points: Sequence[int], most: int, along: Lanes = ()) -> list[int] | None:
        """The steps through some waypoints to the last point, provoking as few enemies as they can; None if too far."""
        starts = [self.unit.at, *points]
        later = [self._cost(start, to, most, 0, along) for start, to in zip(starts[1:], points[1:], strict=False)]
        if None in later:
            return None
        steps: list[int] = []
        left = 1 << self.unit.at
        for number, to in enumerate(points):
            spare = most - self.cost(steps) - sum(filter(None, later[number:]))
            if spare < 0 or (leg := self._leg(starts[number], to, spare, left, along)) is None:
                return None
            steps += leg
            left |= sum(1 << square for square in leg)
        return steps

    def cost(self, steps: Sequence[int]) -> int:
        return len(steps) + sum(self.going.hard >> square & 1 for square in steps)

    def provoked_by(self, steps: Sequence[int]) -> list[Unit]:
        left = sum({1 << square for square in [self.unit.at, *steps][:-1]})
        return [enemy for enemy, zone in self.zones if zone & left]

    def charge_lanes(self, target: Unit) -> Lanes | None:
        """None if the target is too near or too far to charge."""
        far = distance(self.state, self.unit, target)
        if not self.state.charge_minimum <= far - 1 <= allowance(self.unit, "charge"):
            return None
        return lanes(self.state, target, 1, far, inward=True)

    def landings(self, target: Unit, halts: int = 0) -> int:
        """The squares where a charge on a target can end."""
        if (along := self.charge_lanes(target)) is None:
            return 0
        if not along:  # the house rule that lets a charge not move
            return 1 << self.unit.at
        return self.stops(allowance(self.unit, "charge"), halts, along) & self.state.within(target, 1)

    def best_landing(self, target: Unit) -> int | None:
        """One that provokes no more than it must, then one that flanks, then the nearest."""
        state, danger = self.state, self.danger()
        if not (area := self.landings(target, danger) or self.landings(target)):
            return None
        area = area & flanking_squares(state, self.unit, target) or area
        facing = nearest_square(state, target, self.unit.at)
        crow_flies, start = state.grid.crow_flies, self.unit.at
        return min(squares_of(area), key=lambda square: (crow_flies(start, square), crow_flies(facing, square)))


def walk(state: Battlefield, unit: Unit, steps: Sequence[int], fate: Fate) -> bool:
    """Each opportunity attack comes before the step that provokes it. Gives whether the unit got there."""
    asked: list[str] = []
    for square in steps:
        if not provoke(state, unit, fate, asked):
            return False
        put(state, unit, square, fate)
    return True
