"""The field in the builder: a map of squares to paint, or open ground in yards, and where the units stand on it."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from wartable.core.faults import BadInput, Path
from wartable.core.scenario.ground import Ground, PictureBox, SquareMap
from wartable.core.scenario.paths import ARMY, PLACES, dotted, items_at, name_at, number_of_side, parsed, value_at
from wartable.core.scenario.story import Place
from wartable.core.state.standing import Standing
from wartable.drafts.review import Review
from wartable.exchange import maps
from wartable.storage.pictures import picture_name

YARDS_ROUND = 300  # how much ground is shown round the units
YARDS_STEP = 10
TOKENS_ACROSS = 22  # on open ground, so many would fill the view
LETTERS_A_SQUARE = 8
CUTS_AWAY = "That cuts away squares, with their terrain and the places of any units on them. Go ahead?"

Point = tuple[int, int]
Box = tuple[float, float, float, float]  # x, y, width, height


def point(written: Any) -> Point | None:
    try:
        x, y = written
        return round(float(x)), round(float(y))
    except (TypeError, ValueError, OverflowError):
        return None


def _rows(grid: SquareMap, data: dict[str, Any]) -> list[str]:
    """The map as a rectangle or, with none, an open field that holds the units."""
    if not any(rows := maps.terrain(grid, data)):
        units = [unit for side in (0, 1) for unit in items_at(data, ("sides", side, ARMY)) if isinstance(unit, dict)]
        open_field: dict[str, Any] = {}
        maps.resize(grid, open_field, *maps.LEAST_FIELD)
        maps.make_room(grid, open_field, units)
        rows = maps.terrain(grid, open_field)
    width = min(max(map(len, rows)), grid.most_squares)
    return [row[:width].upper().ljust(width, grid.open_mark) for row in rows[: grid.most_squares]]


def paint(grid: SquareMap, data: dict[str, Any], mark: str, squares: list[Point]) -> None:
    if mark not in grid.terrain:
        raise BadInput("There is no such terrain.")
    rows = [list(row) for row in _rows(grid, data)]
    for x, y in squares:
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            rows[y][x] = mark
    data[grid.rows_key] = ["".join(row) for row in rows]


def would_be_cut(grid: SquareMap, data: dict[str, Any], width: int, height: int) -> bool:
    rows = _rows(grid, data)
    return width < len(rows[0]) or height < len(rows)


def resize(grid: SquareMap, data: dict[str, Any], width: int, height: int) -> None:
    maps.resize(grid, data, width, height)
    maps.recall_strays(grid, data)


def place(ground: Ground, unit: dict[str, Any], spot: Point) -> None:
    if ground.shelter_key:
        unit.pop(ground.shelter_key, None)
    unit[ground.spot_key] = list(spot)


def _spot(ground: Ground, unit: Any) -> Point | None:
    return point(value_at(unit, (ground.spot_key,)))


def _size(grid: SquareMap, unit: Any) -> Point:
    size = items_at(unit, (grid.size_key,)) if grid.size_key else None
    return point(size) or (1, 1)


def turn_about(ground: Ground, data: dict[str, Any], units: list[Any], facing: dict[str, Any]) -> None:
    """Moves units to the far side: of the map, or of the ground between the first of them and the unit facing it."""
    placed = [(unit, spot) for unit in units if (spot := _spot(ground, unit))]
    far = _spot(ground, facing)
    for unit, (x, y) in placed:
        if isinstance(ground, SquareMap) and (ground.rows_key in data or far is None):
            width = len(_rows(ground, data)[0])
            unit[ground.spot_key] = [width - _size(ground, unit)[0] - x, y]
        elif far:
            first = placed[0][1]
            unit[ground.spot_key] = [first[0] + far[0] - x, first[1] + far[1] - y]
        else:
            del unit[ground.spot_key]  # it lines up with its side


@dataclass(frozen=True)
class Token:
    path: str
    name: str
    side: int
    emblem: str
    box: Box | None  # None while it has no place
    shelter: str

    @property
    def short_name(self) -> list[str]:
        """In at most two lines that fit its squares."""
        across = int(self.box[2]) if self.box else 1
        room = LETTERS_A_SQUARE * max(across, 1)
        lines = textwrap.wrap(self.name, room, break_long_words=False)
        if len(lines) > 2 and (number := lines[-1]).isdigit():  # "Light 2" could be foot, horse or archers
            letters = max(1, room - len(f". {number}"))
            return [lines[0], f"{lines[-2].split()[-1][:letters]}. {number}"]
        return [*lines[:1], *lines[1:][-1:]]


@dataclass(frozen=True)
class Area:
    path: str  # empty for a place that cannot be moved
    name: str
    box: Box


@dataclass(frozen=True)
class Board:
    view: tuple[int, int, int, int]  # x, y, width, height
    tokens: list[Token]
    places: list[Area]
    step: int = 1  # what a place is rounded to
    lines: int = 1  # how far apart the grid's lines are
    grid: SquareMap | None = None  # None on open ground
    terrain: dict[str, str] = field(default_factory=dict)  # an SVG path for each pattern
    picture: str = ""
    picture_box: PictureBox | None = None

    @property
    def middle(self) -> str:
        """Opposite corners of a new place, which is two of the grid's squares across."""
        left, top, width, height = self.view
        x, y = left + width // 2, top + height // 2
        far = 0 if self.grid else self.lines  # a corner's square is included
        return f"{max(x - self.lines, left)},{max(y - self.lines, top)} {x + far},{y + far}"


def _outlines(grid: SquareMap, rows: list[str]) -> dict[str, str]:
    outlines: dict[str, str] = defaultdict(str)
    for y, row in enumerate(rows):
        x = 0
        for mark, run in groupby(row):
            length = len(list(run))
            if mark in grid.terrain and mark != grid.open_mark:
                outlines[grid.terrain[mark].pattern] += f"M{x} {y}h{length}v1h-{length}z"
            x += length
    return outlines


def _view_round(spots: list[Point]) -> tuple[int, int, int, int]:
    """A view of whole hundreds of yards round the units."""
    low = [(min(axis) - YARDS_ROUND) // 100 * 100 for axis in zip(*spots or [(0, 0)], strict=True)]
    high = [(max(axis) + YARDS_ROUND + 99) // 100 * 100 for axis in zip(*spots or [(0, 0)], strict=True)]
    width = max(high[0] - low[0], high[1] - low[1], 1500)
    height = max(high[1] - low[1], width // 200 * 100)
    return low[0], low[1], width, height


def _box(ground: Ground, spot: Point, unit: Any, yards_across: float) -> Box:
    if isinstance(ground, SquareMap):
        return *spot, *_size(ground, unit)
    return spot[0] - yards_across / 2, spot[1] - yards_across / 2, yards_across, yards_across


def _token(review: Review, ground: Ground, path: Path, yards_across: float) -> Token:
    unit, appraisal = value_at(review.data, path), review.appraisal(path)
    box = _box(ground, spot, unit, yards_across) if (spot := _spot(ground, unit)) else None
    emblem = appraisal.card.emblem if appraisal else "leader"
    shelter = ground.shelter_of(unit) if isinstance(unit, dict) else ""
    return Token(dotted(path), name_at(review.data, path), number_of_side(path), emblem, box, shelter)


def _area(ground: Ground, path: str, place: Any) -> Area | None:
    corner, opposite = point(value_at(place, ("from",))), point(value_at(place, ("to",)))
    if corner is None or opposite is None:
        return None
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    last = 1 if isinstance(ground, SquareMap) else 0  # a corner's square is included
    return Area(path, name_at(place, ()), (left, top, right - left + last, bottom - top + last))


def board_of(review: Review, ground: Ground, told: Iterable[Place] = (), also: Iterable[Point] = ()) -> Board:
    """With the places that a battle has already, and other spots that must be in view."""
    data, paths = review.data, review.army(0) + review.army(1)
    areas = [_area(ground, "", place.written()) for place in told]
    areas += [_area(ground, dotted((PLACES, number)), each) for number, each in enumerate(items_at(data, (PLACES,)))]
    places = [area for area in areas if area]
    if isinstance(ground, SquareMap):
        rows = _rows(ground, data)
        tokens = [_token(review, ground, path, 0) for path in paths]
        view = (0, 0, len(rows[0]), len(rows))
        picture, box, terrain = picture_name(data), maps.picture_box(ground, data), _outlines(ground, rows)
        return Board(view, tokens, places, grid=ground, terrain=terrain, picture=picture, picture_box=box)
    spots = [spot for path in paths if (spot := _spot(ground, value_at(data, path)))]
    for left, top, across, down in (place.box for place in places):
        spots += [(round(left), round(top)), (round(left + across), round(top + down))]
    view = _view_round([*spots, *also])
    width = view[2]
    tokens = [_token(review, ground, path, width / TOKENS_ACROSS) for path in paths]
    return Board(view, tokens, places, step=YARDS_STEP, lines=100 * (1 + width // 4000))


def board_in_battle(review: Review, ground: Ground, standings: Sequence[Standing], told: Iterable[Place]) -> Board:
    """The scenario's field, with the units where they now stand."""
    standing = [(each, spot) for each in standings if each.alive and not each.character and (spot := point(each.at))]
    board = board_of(review, ground, told, [spot for _, spot in standing])
    written = {token.name: token for token in board.tokens}
    tokens = []
    for number, (unit, spot) in enumerate(standing):
        token = written.get(unit.name) or Token("", unit.name, unit.side, "infantry", None, "")
        box = _box(ground, spot, value_at(review.data, parsed(token.path)), board.view[2] / TOKENS_ACROSS)
        tokens.append(replace(token, path=str(number), side=unit.side, box=box))
    return replace(board, tokens=tokens)
