"""The map and its geometry.

A square is a number, `y * stride + x`. An area is an integer with one bit for each of its squares, so a whole area
takes a step in a few shifts. Each row ends in a spare bit, which keeps a step from wrapping round the edge.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle, islice, pairwise
from typing import Any

from pydantic_core import core_schema

OPEN, DIFFICULT, WOODS, WATER, BLOCKING, BRIDGE, ROAD, HILL = ".,T~#=+^"
TERRAIN = {
    OPEN: "open", DIFFICULT: "difficult", WOODS: "woods", WATER: "water", BLOCKING: "blocking",
    BRIDGE: "bridge", ROAD: "road", HILL: "hill",
}  # fmt: skip
WALLS = "F"  # a standing fortification: in a battle's own map, never in a scenario's
MOST_SQUARES = 200

Point = tuple[int, int]
Lanes = tuple[tuple[int, int], ...]  # where a move must keep nearing or leaving something: from this area to that


def covers(area: int, square: int) -> bool:
    return area >> square & 1 == 1


def only(square: int) -> int:
    """The area that is just this square."""
    return 1 << square


def area_from(squares: Iterable[int]) -> int:
    area = 0
    for square in squares:
        area |= 1 << square
    return area


def squares_of(area: int) -> Iterator[int]:
    while area:
        square = area.bit_length() - 1
        yield square
        area ^= 1 << square


class Going:
    """The map as it is to one way of travelling."""

    def __init__(self, stride: int, easy: int, hard: int, stands: int, corners: int) -> None:
        self.stride = stride
        self.easy = easy
        self.hard = hard  # costs 2
        self.stands = stands  # where a move may end
        east, west, south, north = ~(corners >> 1), ~(corners << 1), ~(corners >> stride), ~(corners << stride)
        passable = easy | hard
        self._regions: list[int] = []
        self.costs = lru_cache(1024)(self._costs)
        self._diagonals = tuple(passable & one & other for one in (south, north) for other in (east, west))

    def step(self, area: int, lanes: Lanes = ()) -> int:
        """The squares one step from an area, passable or not, with no corner cut."""
        if lanes:
            ahead = 0
            for here, there in lanes:
                if area & here:
                    ahead |= self.step(area & here) & there
            return ahead
        row = self.stride
        south_east, south_west, north_east, north_west = self._diagonals
        down = area | (area & south_east) << 1 | (area & south_west) >> 1
        up = area | (area & north_east) << 1 | (area & north_west) >> 1
        return area << 1 | area >> 1 | down << row | up >> row

    def flood(self, start: int, barred: int = 0, halts: int = 0, lanes: Lanes = ()) -> Iterator[int]:
        """The squares first reached at each cost from 0 up. A way never enters `barred`, nor goes on from `halts`."""
        easy, hard, onward = self.easy & ~barred, self.hard & ~barred, ~halts
        front, slow, unseen = start, 0, ~start
        while front or slow:
            yield front
            ahead = self.step(front & onward, lanes) & unseen
            unseen ^= ahead
            front, slow = ahead & easy | slow, ahead & hard

    def _costs(self, start: int, most: int, barred: int, halts: int, lanes: Lanes) -> tuple[int, ...]:
        """A flood from one square, up to a cost."""
        return tuple(islice(self.flood(1 << start, barred, halts, lanes), most + 1))

    def region(self, square: int) -> int:
        """All that can be reached from a square, given time."""
        for region in self._regions:
            if region >> square & 1:
                return region
        region = sum(self.flood(1 << square))
        if (self.easy | self.hard) >> square & 1:
            self._regions.append(region)
        return region


class Grid:
    """It never changes, and there is one for each map: get it from `grid_of`."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self.stride = stride = self.width + 1
        self.woods, self.blocking = self.area_of(WOODS), self.area_of(BLOCKING + WALLS)
        self.roads, self.hills = self.area_of(ROAD + BRIDGE), self.area_of(HILL)
        clear = self.area_of(OPEN) | self.roads | self.hills
        rough, water = self.area_of(DIFFICULT + WOODS), self.area_of(WATER)
        self.land = land = clear | rough
        self.everywhere = land | water | self.blocking
        self.goings = {
            "land": Going(stride, clear, rough, land, self.blocking),
            "any land": Going(stride, land, 0, land, self.blocking),
            "water": Going(stride, water | self.area_of(BRIDGE), 0, water, self.blocking),
            "air": Going(stride, self.everywhere, 0, land | water, 0),
        }
        self.around = lru_cache(4096)(self._around)
        self.neighbours = lru_cache(4096)(self._neighbours)
        self.nearest = lru_cache(4096)(self._nearest)
        self.lanes = lru_cache(512)(self._lanes)
        self.in_the_way = lru_cache(8192)(self._in_the_way)

    def area_of(self, letters: str) -> int:
        return int("".join("1" if letter in letters else "0" for letter in reversed(" ".join(self.rows))), 2)

    def has(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def square(self, point: Point) -> int:
        return point[1] * self.stride + point[0]

    def point(self, square: int) -> Point:
        return square % self.stride, square // self.stride

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> int:
        """As much of it, edges included, as is on the map."""
        left, right = max(left, 0), min(right, self.width - 1)
        row = (1 << max(0, right - left + 1)) - 1 << left
        area = 0
        for y in range(max(top, 0), min(bottom + 1, self.height)):
            area |= row << y * self.stride
        return area

    def _around(self, square: int, distance: int, size: Point = (1, 1)) -> int:
        """All within a distance of a square, or of a rectangle whose top left it is."""
        x, y = self.point(square)
        return self.rectangle(x - distance, y - distance, x + size[0] - 1 + distance, y + size[1] - 1 + distance)

    def _neighbours(self, square: int) -> frozenset[int]:
        return frozenset(squares_of(self.around(square, 1))) - {square}

    def crow_flies(self, one: int, other: int) -> int:
        """The square of the straight distance. It only breaks ties, the same in every direction."""
        stride = self.stride
        return (one % stride - other % stride) ** 2 + (one // stride - other // stride) ** 2

    def _nearest(self, area: int, square: int) -> int:
        """The square of an area, which must have one, that is nearest to another."""
        if area.bit_count() > 8:
            area = next(near for far in range(MOST_SQUARES) if (near := area & self.around(square, far)))
        return min(squares_of(area), key=lambda other: self.crow_flies(square, other))

    def _lanes(self, square: int, size: Point, nearest: int, farthest: int, inward: bool) -> Lanes:
        """Between the rings round a rectangle, from one distance to another."""
        discs = [self.around(square, far, size) for far in range(nearest - 1, farthest + 1)]
        rings = [outer ^ inner for inner, outer in pairwise(discs)]
        return tuple(pairwise(reversed(rings) if inward else rings))

    def opposite(self, square: int, centre: int) -> int:
        """The area of the one square that lies across a centre from another."""
        return 1 << 2 * centre >> square

    def fitting(self, size: Point, area: int) -> int:
        """Where a rectangle's top left can be, with all of it inside an area."""
        for step, count in ((1, size[0]), (self.stride, size[1])):
            for _ in range(count - 1):
                area &= area >> step
        return area

    def _in_the_way(self, one: int, other: int) -> int:
        """The blocking squares on the line between two centres. It may touch a corner, but not pass between two."""
        (x, y), (to_x, to_y) = self.point(one), self.point(other)
        across, down = abs(to_x - x), abs(to_y - y)
        sideways, onward = 1 if to_x > x else -1, self.stride if to_y > y else -self.stride
        crossed, lead = 0, across - down
        while one != other:
            if lead == 0 and (pair := 1 << one + sideways | 1 << one + onward) & self.blocking == pair:
                crossed |= pair
            one += sideways * (lead >= 0) + onward * (lead <= 0)
            lead += 2 * across * (lead <= 0) - 2 * down * (lead >= 0)
            crossed |= 1 << one
        return crossed & self.blocking

    def letters(self, area: int) -> str:
        return "".join(self.rows[y][x] for x, y in map(self.point, squares_of(area)))

    def painted(self, area: int, letters: str) -> "Grid":
        """With one letter for the whole area, or one for each of its squares."""
        rows = [list(row) for row in self.rows]
        for (x, y), letter in zip(map(self.point, squares_of(area)), cycle(letters)):
            rows[y][x] = letter
        return grid_of("".join(row) for row in rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.rows,)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            grid_of,
            core_schema.list_schema(core_schema.str_schema()),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda grid: grid.rows),
        )


_known_grid = lru_cache(16)(Grid)


def grid_of(rows: Iterable[str]) -> Grid:
    return _known_grid(tuple(rows))
