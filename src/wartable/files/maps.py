"""Battle maps: a Universal VTT file or a plain picture, laid under a scenario's grid."""

import re
from base64 import b64decode
from codecs import BOM_UTF8
from dataclasses import dataclass
from math import isqrt
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from wartable.core.faults import BadInput
from wartable.core.ground import SquareMap
from wartable.core.validation import child
from wartable.core.words import counted
from wartable.files.pictures import MOST_BYTES, TOO_LARGE, Picture, read_picture

MOST_MAP_BYTES = MOST_BYTES * 14 // 10  # the picture is inside it as base64
MOST_VALUES = 1_000_000  # each takes memory, though only two and the picture are used
LONG_SIDE = 24  # of the grid laid over a picture that tells nothing of its squares
LEAST_FIELD = (20, 12)
ELBOW_ROOM = 4  # squares beyond the farthest unit
SQUARES_A_UNIT = 6
NO_WALLS = "The map's walls, doors and lights are not used. Paint blocking squares and other terrain in the builder."


class _Size(BaseModel):
    x: float = Field(ge=1, allow_inf_nan=False)
    y: float = Field(ge=1, allow_inf_nan=False)


class _Resolution(BaseModel):
    map_size: _Size


class _UniversalVtt(BaseModel):
    resolution: _Resolution
    image: str | None = None


@dataclass(frozen=True)
class BattleMap:
    squares: tuple[int, int]  # across and down
    picture: Picture | None
    warnings: tuple[str, ...] = ()
    guessed: bool = False  # the file did not give its squares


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
    size = file.resolution.map_size
    squares = round(size.x), round(size.y)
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
    return BattleMap(squares, read_picture(content), (NO_WALLS,))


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
    """Cuts the map or adds open ground, at the right and the bottom."""
    rows = [*terrain(grid, scenario), *[""] * down][:down]
    scenario[grid.rows_key] = [row[:across].ljust(across, grid.open_mark) for row in rows]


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


def lay(grid: SquareMap, battle_map: BattleMap, scenario: dict[str, Any]) -> list[str]:
    """Puts the map into a draft, and says all that the GM should know of it, above all what it replaced."""
    warnings = list(battle_map.warnings)
    picture, before = battle_map.picture, squares_of(grid, scenario)
    was, now = (f"{across} × {down}" for across, down in (before, battle_map.squares))
    if picture and battle_map.guessed and all(before):
        if not _same_shape(before, picture):
            warnings.append(f"The grid stays {was}, and the picture has another shape. A grid of {now} would fit it.")
    elif before != battle_map.squares:
        resize(grid, scenario, *battle_map.squares)
        if battle_map.guessed:
            warnings.append(f"A picture does not tell its squares, so the grid is {now}. Change it in the builder.")
        elif all(before):
            warnings.append(f"The grid was {was}, and is now {now}. Terrain is kept where it still fits.")
        if strays := recall_strays(grid, scenario):
            warnings.append(f"That left {counted(strays, 'unit')} off the map. Each now lines up with its side.")
    if picture:
        if scenario.get(grid.picture_key) not in (None, "", picture.name):
            warnings.append("This picture takes the place of the one that the scenario had.")
        scenario[grid.picture_key] = picture.name
    return warnings


def make_room(grid: SquareMap, scenario: dict[str, Any], units: list[dict[str, Any]]) -> None:
    """Widens the field of a new scenario to hold a spreadsheet's units, and the squares that it gives them."""
    spots = [spot for unit in units if (spot := _square(grid, unit))]
    if (crowd := isqrt(SQUARES_A_UNIT * len(units))) > min(LEAST_FIELD):
        spots.append((crowd, crowd))
    if spots:
        needed = [min(max(axis) + ELBOW_ROOM, grid.most_squares) for axis in zip(*spots, strict=True)]
        resize(grid, scenario, *map(max, needed, LEAST_FIELD))
