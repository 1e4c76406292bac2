"""Battle maps: a Universal VTT file or a plain picture, laid under a scenario's grid."""

import re
from base64 import b64decode
from codecs import BOM_UTF8
from dataclasses import dataclass
from math import ceil, isqrt
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from wartable.core.faults import BadInput
from wartable.core.scenario.ground import PictureBox, SquareMap
from wartable.core.scenario.paths import child
from wartable.core.words import counted
from wartable.storage.pictures import MOST_BYTES, TOO_LARGE, Picture, read_picture

MOST_MAP_BYTES = MOST_BYTES * 14 // 10  # the picture is inside it as base64
MOST_VALUES = 1_000_000  # each takes memory, though only two and the picture are used
LONG_SIDE = 24  # of the grid laid over a picture that tells nothing of its squares
LEAST_FIELD = (20, 12)
ELBOW_ROOM = 4  # squares beyond the farthest unit
SQUARES_A_UNIT = 6
LINE_IT_UP = "If it has squares drawn on it, use Line up the picture, on The field in the builder."
NO_WALLS = "The map's walls, doors and lights are not used. Paint blocking squares and other terrain in the builder."


class _Size(BaseModel):
    x: float = Field(ge=1, allow_inf_nan=False)
    y: float = Field(ge=1, allow_inf_nan=False)


class _Origin(BaseModel):
    x: float = Field(0, allow_inf_nan=False)
    y: float = Field(0, allow_inf_nan=False)


class _Resolution(BaseModel):
    map_size: _Size
    map_origin: _Origin = Field(default_factory=lambda: _Origin(x=0, y=0))


class _UniversalVtt(BaseModel):
    resolution: _Resolution
    image: str | None = None


@dataclass(frozen=True)
class BattleMap:
    squares: tuple[int, int]  # across and down
    picture: Picture | None
    warnings: tuple[str, ...] = ()
    guessed: bool = False  # the file did not give its squares
    box: PictureBox | None = None  # None if the picture fills the squares


def read_universal_vtt(grid: SquareMap, raw: bytes) -> BattleMap:
    if len(raw) > MOST_MAP_BYTES:
        raise BadInput(TOO_LARGE)
    if sum(map(raw.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise BadInput(f"A map file holds at most {MOST_VALUES:,} values. Export it without its walls and lights.")
    try:
        file = _UniversalVtt.model_validate_json(raw.removeprefix(BOM_UTF8))
    except ValidationError as refusal:
        error = refusal.errors(include_input=False)[0]
        cause = f"'{'.'.join(map(str, error['loc']))}' is missing or wrong" if error["loc"] else error["msg"]
        raise BadInput(f"This is damaged, or is not a Universal VTT map in UTF-8 ({cause}).") from None
    size, origin = file.resolution.map_size, file.resolution.map_origin
    left, top = round(origin.x, 2) % 1, round(origin.y, 2) % 1  # a map may be cut out in the middle of a square
    squares = ceil(round(left + size.x, 1)), ceil(round(top + size.y, 1))
    if max(squares) > (most := grid.most_squares):
        raise BadInput(f"A map has at most {most} × {most} squares, and this is {size.x:g} × {size.y:g}.")
    if not file.image:
        return BattleMap(squares, None, ("This map holds no picture, so it gives only the grid.", NO_WALLS))
    if len(file.image) * 3 // 4 > MOST_BYTES + 100:
        raise BadInput(TOO_LARGE)
    try:
        content = b64decode(file.image.rpartition(",")[2])
    except ValueError:
        raise BadInput("The picture inside this map is damaged.") from None
    box = PictureBox(left=left, top=top, width=size.x, height=size.y)
    return BattleMap(squares, read_picture(content), (NO_WALLS,), box=box)


def _same_shape(squares: tuple[int, int], picture: Picture) -> bool:
    return abs(squares[0] * picture.height / picture.width - squares[1]) <= 0.5


def read_plain_picture(grid: SquareMap, raw: bytes, file: str) -> BattleMap:
    """Map makers put the squares in the file's name, as in `ford 30x20.png`."""
    picture = read_picture(raw)
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", file.lower()):
        if max(squares := (int(across), int(down))) <= grid.most_squares and _same_shape(squares, picture):
            return BattleMap(squares, picture)
    square = max(picture.width, picture.height) / LONG_SIDE
    squares = max(1, round(picture.width / square)), max(1, round(picture.height / square))
    return BattleMap(squares, picture, guessed=True)


def terrain(grid: SquareMap, scenario: dict[str, Any]) -> list[str]:
    rows = scenario.get(grid.rows_key)
    return [str(row or "") for row in rows] if isinstance(rows, list) else str(rows or "").split()


def resize(grid: SquareMap, scenario: dict[str, Any], across: int, down: int) -> None:
    """Cuts the map or adds open ground, at the right and the bottom. A picture stays on the squares that it had."""
    if not (1 <= across <= grid.most_squares and 1 <= down <= grid.most_squares):
        raise BadInput(f"A map has 1 to {grid.most_squares} squares each way.")
    width, height = squares_shown(grid, scenario)
    box = picture_box(grid, scenario) or PictureBox(width=width, height=height)
    rows = [*terrain(grid, scenario), *[""] * down][:down]
    scenario[grid.rows_key] = [row[:across].ljust(across, grid.open_mark) for row in rows]
    if scenario.get(grid.picture_key):
        put_picture(grid, scenario, box)


def picture_box(grid: SquareMap, scenario: dict[str, Any]) -> PictureBox | None:
    """None if the picture fills the grid, or the draft's box has faults."""
    try:
        return PictureBox.model_validate(scenario.get(grid.picture_box_key or ""))
    except ValidationError:
        return None


def put_picture(grid: SquareMap, scenario: dict[str, Any], box: PictureBox | None) -> None:
    """The box is written only if the picture does not simply fill the grid."""
    if not grid.picture_box_key:
        return
    if box and (box.left, box.top, box.width, box.height) != (0, 0, *squares_of(grid, scenario)):
        scenario[grid.picture_box_key] = box.written()
    else:
        scenario.pop(grid.picture_box_key, None)


def remove_picture(grid: SquareMap, scenario: dict[str, Any]) -> None:
    scenario.pop(grid.picture_key, None)
    put_picture(grid, scenario, None)


def _square(grid: SquareMap, unit: Any) -> tuple[int, ...] | None:
    at = child(unit, grid.spot_key)
    typed = " ".join(str(each).strip() for each in at) if isinstance(at, list) else ""
    return tuple(map(int, typed.split())) if re.fullmatch(r"\d{1,3} \d{1,3}", typed) else None


def recall_strays(grid: SquareMap, scenario: dict[str, Any]) -> int:
    """Units whose squares the map no longer has go back to line up with their sides. Gives their number."""
    across, down = squares_of(grid, scenario)
    units = [unit for side in scenario["sides"] if isinstance(side.get("units"), list) for unit in side["units"]]
    strays = [unit for unit in units if (at := _square(grid, unit)) and (at[0] >= across or at[1] >= down)]
    for unit in strays:
        del unit[grid.spot_key]
    return len(strays)


def squares_of(grid: SquareMap, scenario: dict[str, Any]) -> tuple[int, int]:
    rows = terrain(grid, scenario)
    return max(map(len, rows), default=0), len(rows)


def squares_shown(grid: SquareMap, scenario: dict[str, Any]) -> tuple[int, int]:
    """A scenario with no map has an open field."""
    squares = squares_of(grid, scenario)
    return squares if all(squares) else LEAST_FIELD


def _by(squares: tuple[int, int]) -> str:
    return f"{squares[0]} × {squares[1]}"


def change_grid(grid: SquareMap, scenario: dict[str, Any], squares: tuple[int, int]) -> list[str]:
    """Resizes the map, and says what that did."""
    before, warnings = squares_of(grid, scenario), []
    if before == squares:
        return []
    resize(grid, scenario, *squares)
    if all(before):
        warnings.append(f"The grid was {_by(before)}, and is now {_by(squares)}. Terrain is kept where it still fits.")
    if strays := recall_strays(grid, scenario):
        warnings.append(f"That left {counted(strays, 'unit')} off the map. Each now lines up with its side.")
    return warnings


def _fitted(picture: Picture, squares: tuple[int, int]) -> PictureBox:
    """As large as the grid allows, without stretching."""
    scale = min(squares[0] / picture.width, squares[1] / picture.height)
    return PictureBox(width=max(1, round(picture.width * scale, 3)), height=max(1, round(picture.height * scale, 3)))


def lay(grid: SquareMap, battle_map: BattleMap, scenario: dict[str, Any]) -> list[str]:
    """Puts the map into a draft, and says all that the GM should know of it, above all what it replaced."""
    picture, box, before = battle_map.picture, battle_map.box, squares_of(grid, scenario)
    if picture and picture.name == scenario.get(grid.picture_key) and picture_box(grid, scenario):
        return []  # the scenario came without its picture, and already says where that lies
    warnings = list(battle_map.warnings)
    if picture and battle_map.guessed and all(before):
        if not _same_shape(before, picture):
            box = _fitted(picture, before)
            warnings.append(f"The grid stays {_by(before)}, and the picture has another shape. {LINE_IT_UP}")
    else:
        if battle_map.guessed:
            guess = _by(battle_map.squares)
            warnings.append(f"A picture does not tell its squares, so the grid is {guess}. {LINE_IT_UP}")
        warnings += change_grid(grid, scenario, battle_map.squares)
    if picture:
        if scenario.get(grid.picture_key) not in (None, "", picture.name):
            warnings.append("This picture takes the place of the one that the scenario had.")
        scenario[grid.picture_key] = picture.name
        put_picture(grid, scenario, box)
    return warnings


def make_room(grid: SquareMap, scenario: dict[str, Any], units: list[dict[str, Any]]) -> None:
    """Widens the field of a new scenario to hold a spreadsheet's units, and the squares that it gives them."""
    spots = [spot for unit in units if (spot := _square(grid, unit))]
    if (crowd := isqrt(SQUARES_A_UNIT * len(units))) > min(LEAST_FIELD):
        spots.append((crowd, crowd))
    if spots:
        needed = [min(max(axis) + ELBOW_ROOM, grid.most_squares) for axis in zip(*spots, strict=True)]
        resize(grid, scenario, *map(max, needed, LEAST_FIELD))


# Lines a map's picture up with the grid, from two opposite corners of the squares that are drawn on it.


LEAST_APART = 5  # percent of the picture


class Corners(NamedTuple):
    """In percent of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


def corners_of(grid: SquareMap, scenario: dict[str, Any]) -> Corners:
    """Where the grid's corners now fall on the picture."""
    across, down = squares_shown(grid, scenario)
    box = picture_box(grid, scenario) or PictureBox(width=across, height=down)
    left, right = (100 * (x - box.left) / box.width for x in (0, across))
    top, bottom = (100 * (y - box.top) / box.height for y in (0, down))
    return Corners(left, top, right, bottom)


def _start_and_length(edges: tuple[float, float], squares: int) -> tuple[float, float]:
    """Of the whole picture along one axis, in squares. The corners may have been clicked in either order."""
    near, far = sorted(edges)
    if far - near < LEAST_APART:
        raise BadInput("Those corners are too close together. Click two opposite corners of the whole grid.")
    squares_a_percent = squares / (far - near)
    return round(-near * squares_a_percent, 3), round(100 * squares_a_percent, 3)


def line_up(grid: SquareMap, scenario: dict[str, Any], corners: Corners, squares: tuple[int, int]) -> list[str]:
    """Makes the grid the squares between the corners, and says what else that changed."""
    if not all(-1000 <= edge <= 1000 for edge in corners):
        raise BadInput("Those corners are far off the picture.")
    left, width = _start_and_length((corners.left, corners.right), squares[0])
    top, height = _start_and_length((corners.top, corners.bottom), squares[1])
    warnings = change_grid(grid, scenario, squares)
    put_picture(grid, scenario, PictureBox(left=left, top=top, width=width, height=height))
    return warnings
