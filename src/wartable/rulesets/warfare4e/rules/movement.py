"""Moving, and being moved. An area is a number with a bit for each square, as `core/grid/squares.py` explains."""

from collections.abc import Sequence
from itertools import islice

from wartable.kit import Choice, Fate, Grid, Lanes, Paths, covers, only, squares_of
from wartable.rulesets.warfare4e.model.orders import Move
from wartable.rulesets.warfare4e.model.state import Battlefield, Effect, Unit
from wartable.rulesets.warfare4e.rules.conditions import add_effect, speed_of
from wartable.rulesets.warfare4e.rules.hit_points import see_to_the_fallen
from wartable.rulesets.warfare4e.rules.opportunity_attacks import make_opportunity_attacks, may_react
from wartable.rulesets.warfare4e.rules.squares import (
    distance,
    free_squares,
    lanes,
    move_at_once,
    put,
    signal_move,
    why_not_on_map,
)

# Marching, double-timing and shifting.


DOUBLE_TIME = 2
BY_ROAD = 1  # more, for a march or a Double-Time that keeps to roads and bridges from start to end
_TOLD = {
    "march": "{} marched to {}, {}.",
    "double-time": "{} double-timed to {}, {}.",
    "shift": "{} shifted to {}, {}.",
}


def allowance(unit: Unit, action: str) -> int:
    """What a move may cost. A shift is 1, which is why it cannot enter difficult ground."""
    if not unit.card.speed or unit.hindered("cannot move"):
        return 0
    return 1 if action == "shift" else speed_of(unit) + (DOUBLE_TIME if action == "double-time" else 0)


class Mover(Paths):
    """The field as one unit finds it now. It can pass allies and wrecks, but not enemies."""

    def __init__(self, state: Battlefield, unit: Unit) -> None:
        self.state, self.unit = state, unit
        self.threats: list[Unit] = []  # the enemies that could make an opportunity attack on this move
        near = state.grid.around(unit.at, speed_of(unit) + DOUBLE_TIME + BY_ROAD + 1)
        passable = enemies = 0
        for other in state.units.values():
            if other.inside or other.card.kind == "fortification":
                continue
            if other.status == "fighting" and other.side != unit.side:
                square = only(other.at)
                enemies |= square
                if square & near and may_react(state, other):
                    self.threats.append(other)
            elif other.status in ("fighting", "wreck"):
                passable |= only(other.at)
        zones = [state.grid.around(enemy.at, 1) for enemy in self.threats]
        super().__init__(state.grid, state.going_for(unit), unit.at, enemies, passable, zones)

    def road_for(self, action: str) -> Lanes:
        """Empty unless it could go farther by keeping to the road."""
        roads = self.grid.roads
        by_land = self.unit.card.travels == "land" and action != "shift"
        return ((roads, roads),) if covers(roads, self.start) and by_land and allowance(self.unit, action) else ()

    def reach(self, action: str, halts: int = 0) -> int:
        """Where a march, a Double-Time or a shift can end."""
        most, road = allowance(self.unit, action), self.road_for(action)
        return self.stops(most, halts) | (self.stops(most + BY_ROAD, halts, road) if road else 0)

    def provoked_by(self, steps: Sequence[int]) -> list[Unit]:
        return [enemy for enemy, left in zip(self.threats, self.zones_left(steps), strict=True) if left]


def route(mover: Mover, order: Move) -> list[int] | None:
    """The steps that the board shows, and that the order then walks. None if it is too far."""
    squares = [mover.grid.square(point) for point in (*(order.via or ()), order.to)]
    most, road = allowance(mover.unit, order.do), mover.road_for(order.do)
    across_country, by_road = mover.path(squares, most), mover.path(squares, most + BY_ROAD, road) if road else None
    ways = [steps for steps in (across_country, by_road) if steps is not None]
    return min(ways, key=lambda steps: len(mover.provoked_by(steps))) if road and ways else across_country


def why_not_move(state: Battlefield, unit: Unit, order: Move) -> str | None:
    if reason := why_not_on_map(state, *(order.via or ()), order.to):
        return reason
    mover = Mover(state, unit)
    if not covers(mover.free, state.grid.square(order.to)):
        return "A move ends on a free square that the unit can stand on."
    if route(mover, order) is not None:
        return None
    if order.do == "shift":
        return "A shift is 1 square, and not into difficult ground or round a blocking corner."
    return f"That is farther than {unit.name} can go."


def _enters_a_place(state: Battlefield, start: int, to: int) -> bool:
    point = state.grid.point
    return any(place.contains(point(to)) and not place.contains(point(start)) for place in state.places)


def _goes_on_after_the_story(state: Battlefield, unit: Unit, steps_left: Sequence[int], fate: Fate) -> bool:
    """Lets the story have its say. The move is over if that brings enemies, or takes away the unit or its way."""

    def enemies() -> set[tuple[str, int]]:
        return {(enemy.name, enemy.at) for enemy in state.fighting(1 - unit.side)}

    square, enemies_before, walls_before = unit.at, enemies(), state.grid.blocking
    is_over = fate.decided()
    if unit.status != "fighting" or unit.at != square:
        return False
    if not steps_left:
        return not is_over
    free = free_squares(state, unit)
    way_is_open = covers(free, steps_left[-1]) and state.grid.blocking == walls_before and allowance(unit, "march")
    if way_is_open and enemies() <= enemies_before and not is_over:
        return True
    if not covers(free, square):  # it was passing through a friend
        move_at_once(state, unit, state.grid.nearest(free, square), fate)
    if not is_over:
        fate.tell("{} halted at {}, {}.", unit.name, *state.grid.point(unit.at))
    return False


def walk(state: Battlefield, unit: Unit, steps: Sequence[int], fate: Fate) -> bool:
    """Each opportunity attack comes before the step that provokes it. Gives whether the unit got there."""
    last_shown, victor = unit.at, None
    asked: list[str] = []
    for taken, square in enumerate(steps, 1):
        if victor := make_opportunity_attacks(state, unit, asked, fate):
            break
        start = unit.at
        put(state, unit, square, fate)
        if _enters_a_place(state, start, square):
            signal_move(state, unit, fate)
            last_shown = square
            if not _goes_on_after_the_story(state, unit, steps[taken:], fate):
                return False
    if unit.at != last_shown:
        signal_move(state, unit, fate)
    if victor:
        fate.tell("{} got no farther than {}, {}.", unit.name, *state.grid.point(unit.at))
        see_to_the_fallen(state, (unit,), victor, fate)
    return victor is None


def move(state: Battlefield, unit: Unit, order: Move, fate: Fate) -> None:
    fate.tell(_TOLD[order.do], unit.name, *order.to)
    if order.do == "shift":
        move_at_once(state, unit, state.grid.square(order.to), fate)
        return
    steps = route(Mover(state, unit), order) or []
    if order.do == "double-time":
        add_effect(unit, Effect("exposed", "start", unit.name, by=unit.name, power="Double-Time"))
        fate.tell("The haste granted combat advantage.")
    walk(state, unit, steps, fate)


# Push, pull, slide, and the shifts that powers grant. None of them provokes.


_DONE = {"push": "That pushed {} to {}, {}.", "pull": "That pulled {} to {}, {}.", "slide": "That slid {} to {}, {}."}


def _way(grid: Grid, start: int, to: int) -> str:
    (x, y), (to_x, to_y) = grid.point(start), grid.point(to)
    across = f"{abs(to_x - x)} {'right' if to_x > x else 'left'}" if to_x != x else ""
    down = f"{abs(to_y - y)} {'down' if to_y > y else 'up'}" if to_y != y else ""
    return f"{across}{' and ' if across and down else ''}{down}, to {to_x}, {to_y}"


def _pick(state: Battlefield, how: str, chooser: Unit, unit: Unit, area: int, fate: Fate) -> int | None:
    if not area:
        return None
    grid = state.grid
    squares = sorted(squares_of(area), key=lambda square: (-grid.crow_flies(unit.at, square), square))
    prompt = f"Where should {chooser.name} {how}{'' if chooser is unit else ' ' + unit.name}?"
    options = (*(_way(grid, unit.at, square) for square in squares), "Nowhere")
    about: tuple[str | int, ...] = (chooser.name, unit.name, *squares)
    picked = fate.choose(Choice(how, chooser.side, prompt, options, about, unit=chooser.name))
    return squares[picked] if picked < len(squares) else None


def force(state: Battlefield, how: str, user: Unit, target: Unit, most: int, fate: Fate) -> None:
    """Each step is to a free square, and difficult ground costs no more."""
    if target.inside or target.card.kind == "fortification" or (target is user and how != "slide"):
        return
    far = distance(state, user, target)
    along: Lanes = ()
    if how == "push":
        along = lanes(state, user, far, far + most, inward=False)
    elif how == "pull" and not (along := lanes(state, user, max(1, far - most), far, inward=True)):
        return
    ground = state.grid.goings["any land" if target.card.travels == "land" else target.card.travels]
    by_steps = ground.flood(only(target.at), ~free_squares(state, target), 0, along)
    area = sum(islice(by_steps, 1, most + 1))  # all the squares from one step away to the most
    if (square := _pick(state, how, user, target, area, fate)) is not None:
        fate.tell(_DONE[how], target.name, *state.grid.point(square))
        move_at_once(state, target, square, fate)


def grant_shift(state: Battlefield, unit: Unit, most: int, fate: Fate) -> None:
    if unit.inside or not allowance(unit, "shift") or unit.hindered("no actions"):
        return
    if (square := _pick(state, "shift", unit, unit, Mover(state, unit).stops(most), fate)) is not None:
        fate.tell("{} shifted to {}, {}.", unit.name, *state.grid.point(square))
        move_at_once(state, unit, square, fate)
