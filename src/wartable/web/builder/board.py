"""The field in the builder: a map of squares to paint, or open ground in yards, and where the units stand on it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from wartable.core.faults import BadInput, Path
from wartable.files import maps
from wartable.files.paths import ARMY, dotted, items_at, name_at, value_at
from wartable.rulesets.warfare4e.grid import MOST_SQUARES, OPEN, TERRAIN
from wartable.web.builder.review import Review

YARDS_ROUND = 300  # how much ground is shown round the units
YARDS_STEP = 10

Point = tuple[int, int]


def point(written: Any) -> Point | None:
    try:
        x, y = written
        return round(float(x)), round(float(y))
    except (TypeError, ValueError, OverflowError):
        return None


def _rows(data: dict[str, Any]) -> list[str]:
    """The map as a rectangle or, with none, an open field that holds the units."""
    if not any(rows := maps.terrain(data)):
        units = [unit for side in (0, 1) for unit in items_at(data, ("sides", side, ARMY)) if isinstance(unit, dict)]
        open_field: dict[str, Any] = {}
        maps.resize(open_field, *maps.LEAST_FIELD)
        maps.make_room(open_field, units)
        rows = maps.terrain(open_field)
    width = min(max(map(len, rows)), MOST_SQUARES)
    return [row[:width].upper().ljust(width, OPEN) for row in rows[:MOST_SQUARES]]


def paint(data: dict[str, Any], terrain: str, squares: list[Point]) -> None:
    if terrain not in TERRAIN:
        raise BadInput("There is no such terrain.")
    rows = [list(row) for row in _rows(data)]
    for x, y in squares:
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            rows[y][x] = terrain
    data["map"] = ["".join(row) for row in rows]


def resize(data: dict[str, Any], width: int, height: int) -> None:
    if not (1 <= width <= MOST_SQUARES and 1 <= height <= MOST_SQUARES):
        raise BadInput(f"A map has 1 to {MOST_SQUARES} squares each way.")
    maps.resize(data, width, height)
    maps.recall_strays(data)


def place(unit: dict[str, Any], spot: Point) -> None:
    unit.pop("inside", None)
    unit["at"] = list(spot)


def _size(unit: Any) -> Point:
    size = value_at(unit, ("size",))
    return (point(size) if isinstance(size, list) else None) or (1, 1)


def turn_about(data: dict[str, Any], units: list[Any], facing: dict[str, Any]) -> None:
    """Moves units to the far side: of the map, or of the ground between the first of them and the unit facing it."""
    placed = [(unit, spot) for unit in units if (spot := point(value_at(unit, ("at",))))]
    far = point(facing.get("at"))
    for unit, (x, y) in placed:
        if "map" in data or far is None:
            rows = _rows(data)
            unit["at"] = [len(rows[0]) - _size(unit)[0] - x, y]
        else:
            first = placed[0][1]
            unit["at"] = [first[0] + far[0] - x, first[1] + far[1] - y]


@dataclass(frozen=True)
class Token:
    path: str
    name: str
    side: int
    emblem: str
    box: tuple[float, float, float, float] | None  # x, y, width, height; None while it has no place
    inside: str


@dataclass(frozen=True)
class Board:
    squares: bool
    view: tuple[int, int, int, int]  # x, y, width, height
    step: int  # what a place is rounded to
    lines: int  # how far apart the grid's lines are
    terrain: dict[str, str]  # an SVG path for each kind
    picture: str
    tokens: list[Token]


def has_board(review: Review) -> bool:
    return "at" in review.shape.at(("sides", 0, "units", 0)).fields


def _outlines(rows: list[str]) -> dict[str, str]:
    outlines = dict.fromkeys(TERRAIN.values(), "")
    for y, row in enumerate(rows):
        x = 0
        for letter, run in groupby(row):
            length = len(list(run))
            if letter in TERRAIN and letter != OPEN:
                outlines[TERRAIN[letter]] += f"M{x} {y}h{length}v1h-{length}z"
            x += length
    return outlines


def _ground(spots: list[Point]) -> tuple[int, int, int, int]:
    """A view of whole hundreds of yards round the units."""
    low = [(min(axis) - YARDS_ROUND) // 100 * 100 for axis in zip(*spots or [(0, 0)], strict=True)]
    high = [(max(axis) + YARDS_ROUND + 99) // 100 * 100 for axis in zip(*spots or [(0, 0)], strict=True)]
    width = max(high[0] - low[0], high[1] - low[1], 1500)
    height = max(high[1] - low[1], width // 200 * 100)
    return low[0], low[1], width, height


def board_of(review: Review) -> Board:
    data, squares = review.data, "map" in review.shape.fields
    spots: dict[Path, Point | None] = {
        path: point(value_at(data, (*path, "at"))) for path in review.army(0) + review.army(1)
    }
    rows = _rows(data) if squares else []
    view = (0, 0, len(rows[0]), len(rows)) if squares else _ground([spot for spot in spots.values() if spot])
    tokens, across = [], view[2] / 22
    for path, spot in spots.items():
        unit, appraisal, box = value_at(data, path), review.appraisal(path), None
        if spot:
            box = (*spot, *_size(unit)) if squares else (spot[0] - across / 2, spot[1] - across / 2, across, across)
        emblem, inside = appraisal.card.emblem if appraisal else "leader", str(value_at(unit, ("inside",)) or "")
        tokens.append(Token(dotted(path), name_at(data, path), int(path[1]), emblem, box, inside))
    step, lines = (1, 1) if squares else (YARDS_STEP, 100 * (1 + view[2] // 4000))
    return Board(squares, view, step, lines, _outlines(rows), str(data.get("picture") or ""), tokens)
