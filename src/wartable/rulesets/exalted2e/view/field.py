"""The field as it is drawn."""

from dataclasses import dataclass, field
from math import cos, hypot, sin, sqrt, tau
from statistics import fmean

from wartable.kit import ANYONE, Place, Seat, known_objectives, known_places, mentions, name_lines
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.prepare.printed import emblem
from wartable.rulesets.exalted2e.rules.characters.own_attacks import furthest_reach
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.view.standings import condition, share_left, size_word

# What the story puts on the field: a force's pennant, and a star on those whom an objective names.


def pennant(unit: Unit) -> str:
    return "".join(word[0] for word in (unit.force or "").split()[:3]).upper()


def named_by_objectives(state: Battlefield, seat: Seat) -> set[str]:
    """The units on the field that an objective still to be met names, or that hold a character whom it names."""
    if (story := state.story) is None:
        return set()
    open_objectives = [each for each in known_objectives(story, seat) if each.name not in story.happened]
    names = {story.bearer(name) for each in open_objectives for _, kind, name in mentions(each) if kind == ANYONE}
    return {unit.name for unit in state.units.values() if names & {unit.name, unit.commander, *unit.specials}}


# Units in contact are ten yards apart, so each is set down near its place, with a tether.


Point = tuple[float, float]
Box = tuple[float, float, float, float]  # the middle's x and y, the width and the height

CLOSEST = 2.4  # the largest scale: any closer, and no ground is left to march to
MOST_ZOOM = 1.2
SPACING = {"close": 5.0, "relaxed": 7.0, "skirmish": 9.5, "unordered": 7.5}  # between the marks for its troops
BETWEEN_LINES = 22
SMALLEST_PLACE = 6
RINGS = 14  # of spots to try round a place that is taken
LETTER, LINE, CAPTION, LABEL_LETTERS = 6.9, 13, 24, 18
_AROUND = [(ring * cos(tau * turn / 12), ring * sin(tau * turn / 12)) for ring in range(1, RINGS) for turn in range(12)]


@dataclass
class Token:
    name: str
    side: int
    label: list[str]  # the lines of its name
    words: str
    emblem: str
    troops: list[Point]  # where each knot of them stands; none for a character alone
    width: float
    height: float
    health: float
    stands: Point
    engaged: bool
    pennant: str  # its force's initials
    starred: bool = False  # an objective names it
    at: Point = (0, 0)

    @property
    def headroom(self) -> int:
        return LINE if self.pennant else 0

    @property
    def room(self) -> Point:
        """What it takes up, with its name."""
        across = max(self.width, LETTER * max(map(len, self.label))) + 10
        return across, self.height + CAPTION + LINE * (len(self.label) - 1) + self.headroom + 6

    @property
    def marks(self) -> str:
        return "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in self.troops)

    @property
    def adrift(self) -> bool:
        east, south = abs(self.at[0] - self.stands[0]), abs(self.at[1] - self.stands[1])
        return not self.engaged and (east > self.width / 2 or south > self.height / 2)


@dataclass
class Ring:
    kind: str
    middle: Point
    radius: float
    words: str
    words_at: Point | None  # None where there is no room for them


@dataclass
class Drawing:
    width: int
    height: int
    scale: float  # of a yard
    left: float  # the yards at the top left corner
    top: float
    grid: int = 100  # yards between the survey marks
    lines: str = ""  # each is a row of them
    ground: Box = (0, 0, 0, 0)  # here x and y are the corner's
    places: list[tuple[str, Box]] = field(default_factory=list)  # and here
    zoom: float = 1  # of the tokens, which shrink in a crowd
    tokens: list[Token] = field(default_factory=list)
    fights: list[tuple[Point, Point]] = field(default_factory=list)
    marches: list[tuple[int, Point, Point]] = field(default_factory=list)
    rings: list[Ring] = field(default_factory=list)
    goal: Point | None = None

    def point(self, x: float, y: float) -> Point:
        return round((x - self.left) * self.scale, 1), round((y - self.top) * self.scale, 1)


def _frame(state: Battlefield, spots: list[Point], whole: bool, width: int, height: int) -> Drawing:
    edges = state.edges
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    if whole or not spots:
        xs, ys = [edges.left, edges.right], [edges.top, edges.bottom]
    margin = 14 if whole else width / 8
    across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    scale = min(CLOSEST, (width - 2 * margin) / across, (height - 2 * min(margin, 75)) / down)
    left, top = (max(xs) + min(xs) - width / scale) / 2, (max(ys) + min(ys) - height / scale) / 2
    drawing = Drawing(width, height, scale, left, top)
    drawing.grid = grid = next(
        step * 10**tens for tens in range(1, 9) for step in (1, 2, 5) if step * 10**tens * scale > 36
    )
    x, y = drawing.point(left // grid * grid, top // grid * grid)
    steps = [place * grid * scale for place in range(int(max(width, height) / grid / scale) + 2)]
    drawing.lines = "".join(f"M{x:.1f} {y + step:.1f}H{width}" for step in steps)
    size = round((edges.right - edges.left) * scale, 1), round((edges.bottom - edges.top) * scale, 1)
    drawing.ground = *drawing.point(edges.left, edges.top), *size
    return drawing


def _lay_out(drawing: Drawing, place: Place, taken: list[Box]) -> None:
    """Its name goes above it, and units are kept off that."""
    left, top, right, bottom = place.bounds
    x, y = drawing.point(left, top)
    width, height = (max(SMALLEST_PLACE, round(yards * drawing.scale, 1)) for yards in (right - left, bottom - top))
    drawing.places.append((place.name, (x, y, width, height)))
    taken.append((x + width / 2, y - 9, len(place.name) * LETTER, 12))


def _troops(magnitude: int, formation: str) -> tuple[list[Point], float, float]:
    """More marks for more Magnitude: in ranks, staggered for skirmishers, and anyhow when unordered."""
    files, ranks, gap = min(magnitude, 7) + 2, min(magnitude, 8) // 2 + 2, SPACING[formation]
    marks = []
    for rank in range(ranks):
        for file in range(files - (formation == "skirmish" and rank % 2)):
            x, y = file - (files - 1) / 2, rank - (ranks - 1) / 2
            if formation == "skirmish":
                x, y = x + rank % 2 / 2, y * 0.8
            elif formation == "unordered":
                x, y = x + sin(7 * file + 3 * rank) / 3, y + sin(5 * file + 11 * rank) / 3
            marks.append((x * gap + 10, y * gap))
    return marks, files * gap + 30, max(26, ranks * gap + 8)


def _token(state: Battlefield, unit: Unit, seat: Seat, drawing: Drawing) -> Token:
    magnitude, faring = traits(state, unit).magnitude, condition(state, unit)
    marks, width, height = _troops(magnitude, unit.formation) if magnitude else ([], 28, 28)
    words = ", ".join([size_word(magnitude), *([unit.formation] if magnitude else []), faring])
    stands = drawing.point(unit.x, unit.y)
    return Token(
        unit.name,
        unit.side,
        name_lines(unit.name, LABEL_LETTERS),
        words,
        emblem(state, unit),
        marks,
        width,
        height,
        share_left(state, unit, seat),
        stands,
        bool(unit.engaged),
        pennant(unit),
    )


def _free(spot: Box, taken: list[Box]) -> bool:
    x, y, width, height = spot
    return not any(2 * abs(x - bx) < width + bw and 2 * abs(y - by) < height + bh for bx, by, bw, bh in taken)


def _melees(state: Battlefield, names: list[str]) -> list[list[str]]:
    """The units in knots that fight each other, the largest knot first. One that is not engaged is a knot of one."""
    knots, left = [], dict.fromkeys(names)
    while left:
        knot = [left.popitem()[0]]
        for name in knot:
            for enemy in state.units[name].engaged:
                if enemy in left:
                    knot.append(enemy)
                    del left[enemy]
        knots.append(knot)
    return sorted(knots, key=lambda knot: (-len(knot), state.units[knot[0]].alone))


def _lines(state: Battlefield, knot: list[Token]) -> list[list[Token]]:
    """A melee is drawn as two lines, the western one first, with each unit near those that it fights."""
    first, second = (
        sorted((one for one in knot if one.side == side), key=lambda one: one.stands[1]) for side in (0, 1)
    )
    place = {token.name: number for number, token in enumerate(first)}
    second.sort(key=lambda one: fmean([place.get(name, 0) for name in state.units[one.name].engaged] or [0]))
    return sorted(filter(None, (first, second)), key=lambda line: fmean(state.units[one.name].x for one in line))


def _set_down(drawing: Drawing, lines: list[list[Token]], taken: list[Box]) -> None:
    """At the nearest free spot."""
    zoom, knot = drawing.zoom, [token for line in lines for token in line]
    widths = [max(one.room[0] for one in line) * zoom for line in lines]
    heights = [sum(one.room[1] for one in line) * zoom for line in lines]
    width, height = sum(widths) + BETWEEN_LINES * zoom * (len(lines) - 1), max(heights)
    x, y = fmean(one.stands[0] for one in knot), fmean(one.stands[1] for one in knot) + CAPTION / 2 * zoom
    step = 22 * zoom
    near = [box for box in taken if hypot(box[0] - x, box[1] - y) < RINGS * step + width + height + box[2] + box[3]]
    for east, south in [(0.0, 0.0), *_AROUND, (0.0, 0.0)]:
        to_x = min(max(x + east * step, width / 2), drawing.width - width / 2)
        to_y = min(max(y + south * step, height / 2), drawing.height - height / 2)
        if _free((to_x, to_y, width, height), near):
            break
    for line, across, down, way in zip(lines, widths, heights, (-1, 1), strict=False):
        middle, top = to_x + way * (width - across) / 2, to_y - down / 2
        taken.append((middle, to_y, across, down))
        for token in line:
            token.at = round(middle, 1), round(top + (token.height / 2 + token.headroom + 5) * zoom, 1)
            top += token.room[1] * zoom
    if len(lines) > 1:
        taken.append((to_x, to_y, width - sum(widths), min(heights)))


def _ring(drawing: Drawing, kind: str, words: str, middle: Point, radius: float, taken: list[Box]) -> Ring:
    """Its words go at the first clear spot on it."""
    width = len(words) * LETTER
    for turn in range(72):
        x, y = middle[0] + radius * sin(tau * turn / 72), middle[1] - radius * cos(tau * turn / 72)
        within = width / 2 < x < drawing.width - width / 2 and 16 < y < drawing.height - CAPTION
        if within and _free((x, y, width, 16), taken):
            taken.append((x, y, width, 16))
            return Ring(kind, middle, radius, words, (round(x), round(y + 4)))
    return Ring(kind, middle, radius, words, None)


def _rings(state: Battlefield, unit: Unit, drawing: Drawing, taken: list[Box]) -> None:
    now, rings = traits(state, unit), []
    if now.ranged and not unit.engaged:
        rings += [("range", "range", now.ranged.range), ("range", "twice range", 2 * now.ranged.range)]
        rings.append(("reach", "reach", now.reach))
    for sorcerer in state.specials(unit, "sorcerer"):
        rings.append(("reach", f"{sorcerer.name}'s reach", max(0, furthest_reach(state, unit, sorcerer))))
    if not unit.engaged:
        rings += [("march", "march", 3 * pace(state, unit)), ("march", "charge", 3 * pace(state, unit, charging=True))]
    middle = drawing.point(unit.x, unit.y)
    for kind, words, yards in rings:
        if yards:
            drawing.rings.append(
                _ring(drawing, kind, f"{words} {yards:,}", middle, round(yards * drawing.scale, 1), taken)
            )


def drawing_of(
    state: Battlefield,
    seat: Seat,
    spots: list[Point],
    ringed: Unit | None,
    goal: Point | None,
    whole: bool,
    size: tuple[int, int],
) -> Drawing:
    """The view takes in the `spots`, and shows whatever stands there."""
    drawing = _frame(state, spots, whole, *size)
    tokens = {name: _token(state, unit, seat, drawing) for name, unit in state.units.items()}
    drawing.tokens = [one for one in tokens.values() if 0 <= one.stands[0] <= size[0] and 0 <= one.stands[1] <= size[1]]
    drawing.zoom = round(
        min(MOST_ZOOM if size[0] > 500 else 1, sqrt(size[0] * size[1] / (22_000 * len(drawing.tokens) or 1))), 2
    )
    taken: list[Box] = []
    for place in known_places(state, seat):
        _lay_out(drawing, place, taken)
    starred = named_by_objectives(state, seat)
    for token in tokens.values():
        token.at, token.starred = token.stands, token.name in starred
    for knot in _melees(state, [token.name for token in drawing.tokens]):
        _set_down(drawing, _lines(state, [tokens[name] for name in knot]), taken)
    for name, unit in state.units.items():
        drawing.fights += [(tokens[name].at, tokens[enemy].at) for enemy in unit.engaged if not unit.side]
        if isinstance(unit.heading, str):
            drawing.marches.append((unit.side, tokens[name].at, tokens[unit.heading].at))
        elif unit.heading and seat.commands(unit.side):
            drawing.marches.append((unit.side, tokens[name].at, drawing.point(*unit.heading)))
    if ringed and seat.knows_numbers(ringed.side):
        _rings(state, ringed, drawing, taken)
    drawing.goal = drawing.point(*goal) if goal else None
    return drawing
