"""The edge of each kind of terrain as an SVG path, so that neighbouring squares join up. A square is one unit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import sin

from wartable.core.grid.squares import BLOCKING, BRIDGE, OPEN, ROAD, TERRAIN, WATER, Grid, Point

WANDER = 0.09  # of a square: how far a natural edge strays from the grid


def _squares(grid: Grid, marks: str) -> set[Point]:
    """What touches the map's edge goes on beyond it, so that a river runs off the map."""
    rows = [row[0] + row + row[-1] for row in (grid.rows[0], *grid.rows, grid.rows[-1])]
    return {(x, y) for y, row in enumerate(rows, -1) for x, square in enumerate(row, -1) if square in marks}


def _loops(squares: set[Point]) -> Iterator[list[Point]]:
    """The corners passed on a walk round each patch, and round each hole in one."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for x, y in sorted(squares):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for place, neighbour in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if neighbour not in squares:
                onward[corners[place]].append(corners[place + 1])
    for corner in list(onward):
        loop = []
        while onward[corner]:
            loop.append(corner)
            corner = onward[corner].pop()
        if loop:
            yield loop


def _built(loop: list[Point]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in loop) + "z"


def _natural(loop: list[Point]) -> str:
    """A curve through the middle of each side. A corner always strays the same way, so that neighbours still meet."""
    corners = [(x + WANDER * sin(5 * x + 8 * y), y + WANDER * sin(11 * x + 3 * y)) for x, y in loop]
    following = [*corners[1:], corners[0]]
    middles = [f"{(x + u) / 2:.2f} {(y + v) / 2:.2f}" for (x, y), (u, v) in zip(corners, following, strict=True)]
    curves = (f"Q{x:.2f} {y:.2f} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}z"


def _edge(grid: Grid, mark: str) -> str:
    """The water runs on under a bridge."""
    draw = _built if mark in (BLOCKING, BRIDGE) else _natural
    return "".join(map(draw, _loops(_squares(grid, WATER + BRIDGE if mark == WATER else mark))))


def _ways(grid: Grid) -> str:
    """A road is a line from the middle of each of its squares to the next, and on to a bridge."""
    roads, ways = _squares(grid, ROAD), _squares(grid, ROAD + BRIDGE)
    lines = []
    for x, y in sorted(roads):
        lines.append(f"M{x + 0.5} {y + 0.5}h0")
        for across, down in product((-1, 0, 1), repeat=2):
            cuts_a_bend = across and down and {(x + across, y), (x, y + down)} & ways
            if (x + across, y + down) in ways and not cuts_a_bend:
                lines.append(f"M{x + 0.5} {y + 0.5}l{across / 2} {down / 2}")
    return "".join(lines)


def _parapets(grid: Grid) -> str:
    """Along each side of a bridge that has water beside it."""
    water, lines = _squares(grid, WATER), []
    for x, y in sorted(_squares(grid, BRIDGE)):
        lines += [f"M{x} {y + max(0, down)}h1" for down in (-1, 1) if (x, y + down) in water]
        lines += [f"M{x + max(0, across)} {y}v1" for across in (-1, 1) if (x + across, y) in water]
    return "".join(lines)


@lru_cache(8)
def terrain_of(grid: Grid) -> dict[str, str]:
    edges = {name: _edge(grid, mark) for mark, name in TERRAIN.items() if mark not in (OPEN, ROAD)}
    return edges | {"road": _ways(grid), "parapets": _parapets(grid)}
