"""Where each unit starts: where the scenario says, or else in its side's line."""

from itertools import count

from wartable.core.standing import ON_CUE
from wartable.rulesets.exalted2e.prepare.scenario import Company, Edges, Spec

Spot = tuple[int, int]
BETWEEN_THE_LINES = 1000
ALONG_THE_LINE = 150


class Lines:
    """The places that both sides have taken, as they draw up."""

    def __init__(self, edges: Edges | None) -> None:
        self.edges = edges
        self._first: dict[int, Spot] = {}  # each side's, from which its line runs
        self._tried = [0, 0]  # the places in each side's line that are known not to be free
        self._taken: set[Spot] = set()

    def take(self, side: int, at: Spot) -> Spot:
        self._first.setdefault(side, at)
        self._taken.add(_square_of(at))
        return at

    def _middle(self, side: int) -> Spot:
        edges = self.edges
        if side in self._first:
            return self._first[side]
        if edges:
            return edges.left + (edges.right - edges.left) * (3 if side else 1) // 4, (edges.top + edges.bottom) // 2
        if enemy := self._first.get(1 - side):
            return enemy[0] + (BETWEEN_THE_LINES if side else -BETWEEN_THE_LINES), enemy[1]
        return side * BETWEEN_THE_LINES, 0

    def take_next(self, side: int) -> Spot:
        """A free place in a side's line, from the middle outwards, with a rank behind once the first is full."""
        (x, y), edges, back = self._middle(side), self.edges, 1 if side else -1
        for number in count(self._tried[side]):
            self._tried[side] = number if side in self._first else 0
            rank, file = divmod(number, 15)
            at = x + back * rank * ALONG_THE_LINE, y + (file + 1) // 2 * ALONG_THE_LINE * (1 if file % 2 else -1)
            if edges and not edges.hold(at[0], y):
                break
            if (not edges or edges.hold(*at)) and _square_of(at) not in self._taken:
                return self.take(side, at)
        return self.take(side, (x, y))


def _square_of(at: Spot) -> Spot:
    return at[0] // ALONG_THE_LINE, at[1] // ALONG_THE_LINE


def _placing_order(unit: Company) -> tuple[bool, bool, bool]:
    """The best hidden are placed last, so that no gap in a line gives one away."""
    return unit.arrives == ON_CUE, bool(unit.arrives), unit.at is None


def starting_spots(spec: Spec) -> dict[str, Spot]:
    lines = Lines(spec.edges)
    found = {}
    units = [(number, unit) for number, side in enumerate(spec.sides) for unit in side.units]
    for side, unit in sorted(units, key=lambda pair: _placing_order(pair[1])):
        found[unit.name] = lines.take(side, unit.at) if unit.at else lines.take_next(side)
    return found
