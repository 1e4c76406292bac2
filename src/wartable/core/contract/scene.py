"""What stands on the stage at one moment. A ruleset builds it from what the seat may see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing, health_in_words

StagePoint = tuple[float, float]
WIDTH, HEIGHT = 1520, 900  # of the field, on a screen of 1920 x 1080
MARGIN, LINE_DEPTH = 20, 400
ROOM_ACROSS, ROOM_DOWN = 220, 200  # what a piece in a line takes up, with its name
ROOM_FOR_TROOPS = 80  # more, above it
NAME_DEPTH = 80  # of that room
NAME_LETTERS = 15  # to a line
MOST_ZOOM = 1.35
WALL_DEPTH, WALL_ZOOM = 100, 0.7
FILES, RANKS = 6, 3  # of soldiers, behind a piece that is whole
ROUGHLY = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.35, "down": 0.0}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(kw_only=True)
class Piece:
    """A unit or a character. Its shield is 100 across, and all else about it is measured from that shield's middle."""

    name: str
    side: int
    emblem: str
    share: float  # of its strength: exact only if the seat knows its numbers
    left: int | None  # its strength, if the seat knows it
    status: str  # how it fares, in a word
    label: list[str] = field(default_factory=list)  # the lines of its name
    label_at: StagePoint = (0, 84)
    note: str = ""  # under its name
    at: StagePoint = (0, 0)
    zoom: float = 1
    troops: list[StagePoint] = field(default_factory=list)  # a soldier stands on each, the rearmost first
    is_one: bool = False  # one great creature, which is drawn large behind its shield
    walls: Box | None = None
    in_place: bool = False  # it is on a field, where nothing may be drawn on its neighbours' ground
    rampart: float = 0  # the length of a wall that stands before other pieces, in place of its own yard
    leaders: list[str] = field(default_factory=list)
    acting: bool = False


@dataclass(frozen=True)
class CloseUp:
    """A fight between characters, which is shown in front of the field."""

    title: str
    detail: str
    pieces: list[Piece]


@dataclass(kw_only=True)
class Scene:
    pieces: list[Piece]  # in the order of drawing
    size: tuple[float, float] = (WIDTH, HEIGHT)
    lettering: int = 27  # the size of a piece's name
    fights: list[tuple[StagePoint, StagePoint]] = field(default_factory=list)
    places: list[tuple[str, Box]] = field(default_factory=list)
    close_up: CloseUp | None = None
    ground: Any = None  # for the ruleset's own `view/stage.html`, which is drawn under the pieces


def name_lines(name: str, letters: int = NAME_LETTERS, most: int = 3) -> list[str]:
    """The whole name, in lines of so many letters, or in longer ones if it would take too many. No word is broken."""
    while len(lines := wrap(name, letters, break_long_words=False)) > most:
        letters += 1
    return lines


def in_ranks(share: float, troops: int | None = None) -> list[StagePoint]:
    """The soldiers behind a shield, and never more than it has. The rear rank is the first to thin, from its ends."""
    files = sorted(range(FILES), key=lambda file: abs(file - (FILES - 1) / 2))
    spots = [(30.0 * file - 82 + 14 * (rank % 2), -34.0 - 21 * rank) for rank in range(RANKS) for file in files]
    return spots[: ceil(share * min(len(spots), troops or len(spots)))][::-1]


def line_up(pieces: list[Piece], box: Box, most_zoom: float = MOST_ZOOM) -> None:
    """Sets them out in a box, in as many rows as makes them largest."""

    above = ROOM_FOR_TROOPS if any(piece.troops or piece.walls or piece.is_one for piece in pieces) else 0
    depth = ROOM_DOWN + above

    def zoom_in(rows: int) -> float:
        return min(most_zoom, box.width / ceil(len(pieces) / rows) / ROOM_ACROSS, box.height / rows / depth)

    if not pieces:
        return
    rows = max(range(1, len(pieces) + 1), key=zoom_in)
    zoom, in_a_row = zoom_in(rows), ceil(len(pieces) / rows)
    gap = min(box.width / in_a_row, 1.5 * ROOM_ACROSS * zoom)
    for place, piece in enumerate(pieces):
        row, file = divmod(place, in_a_row)
        abreast = min(in_a_row, len(pieces) - row * in_a_row)
        x = box.x + box.width / 2 + (file - (abreast - 1) / 2) * gap
        y = box.y + box.height / 2 + (row - (rows - 1) / 2) * depth * zoom
        piece.at, piece.zoom = (round(x), round(y + (above / 2 - NAME_DEPTH / 2) * zoom)), round(zoom, 2)


def _man_the_walls(walls: Piece, garrison: list[Piece], box: Box, faces_up: bool) -> None:
    """The wall runs along the edge of the box that is toward the enemy."""
    line_up(garrison, box._replace(y=box.y + WALL_DEPTH * faces_up, height=box.height - WALL_DEPTH))
    across = [piece.at[0] for piece in garrison]
    walls.zoom, walls.walls = WALL_ZOOM, None
    walls.rampart = (max(across) - min(across) + ROOM_ACROSS * garrison[0].zoom - MARGIN) / WALL_ZOOM
    walls.at = (max(across) + min(across)) / 2, box.y + (0 if faces_up else box.height - WALL_DEPTH) + WALL_DEPTH / 3


def draw_up_lines(
    pieces: list[Piece],
    near: int,
    left: float = MARGIN,
    right: float = WIDTH - MARGIN,
    behind: Mapping[str, str] | None = None,
) -> None:
    """Two lines of battle, with the `near` side's at the bottom. `behind` names the walls of each who has any."""
    for side, top in ((1 - near, MARGIN), (near, HEIGHT - MARGIN - LINE_DEPTH)):
        own = {piece.name: piece for piece in pieces if piece.side == side}
        groups: dict[str | None, list[Piece]] = {}
        for name, piece in own.items():
            if name not in (behind or {}).values():
                groups.setdefault((behind or {}).get(name), []).append(piece)
        x, in_line = left, sum(map(len, groups.values()))
        for walls, group in groups.items():
            box = Box(x, top, (right - left) * len(group) / in_line, LINE_DEPTH)
            x += box.width
            if walls:
                _man_the_walls(own[walls], group, box, faces_up=side == near)
            else:
                line_up(group, box)


def face_to_face(title: str, detail: str, fighters: list[Piece]) -> CloseUp:
    """The first side's are on the left."""
    for side, left in enumerate((70, 810)):
        line_up([each for each in fighters if each.side == side], Box(left, 200, 640, 680), most_zoom=2.2)
    return CloseUp(title, detail, fighters)


def _plain_piece(unit: Standing, seat: Seat) -> Piece:
    known = seat.knows_numbers(unit.side)
    status = health_in_words(unit.strength, unit.full)
    share = unit.strength / max(1, unit.full) if known else ROUGHLY[status]
    return Piece(
        name=unit.name,
        side=unit.side,
        emblem="hero" if unit.character else "fortification" if unit.structure else "infantry",
        share=share,
        left=unit.strength if known else None,
        status=status,
        label=name_lines(unit.name),
        note=unit.status,
        troops=in_ranks(share) if unit.troops else [],
    )


def plain_scene(standings: list[Standing], seat: Seat) -> Scene:
    pieces = [_plain_piece(unit, seat) for unit in standings if unit.alive and not unit.reserve and not unit.left]
    draw_up_lines(pieces, seat.side or 0)
    return Scene(pieces=pieces)
