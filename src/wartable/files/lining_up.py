"""Lines a map's picture up with the grid, from two opposite corners of the squares that are drawn on it."""

from typing import Any, NamedTuple

from wartable.core.faults import BadInput
from wartable.core.ground import PictureBox, SquareMap
from wartable.files import maps

LEAST_APART = 5  # percent of the picture


class Corners(NamedTuple):
    """In percent of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


def corners_of(grid: SquareMap, scenario: dict[str, Any]) -> Corners:
    """Where the grid's corners now fall on the picture."""
    across, down = maps.squares_shown(grid, scenario)
    box = maps.picture_box(grid, scenario) or PictureBox(width=across, height=down)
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
    warnings = maps.change_grid(grid, scenario, squares)
    maps.put_picture(grid, scenario, PictureBox(left=left, top=top, width=width, height=height))
    return warnings
