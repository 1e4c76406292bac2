"""Push, pull, slide, and the shifts that powers grant. None of them provokes."""

from itertools import islice

from wartable.core.fate import Choice, Fate
from wartable.rulesets.warfare4e.grid import Grid, Lanes, only, squares_of
from wartable.rulesets.warfare4e.rules.line_of_sight import distance, lanes
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

_DONE = {"push": "{} is pushed to {}, {}.", "pull": "{} is pulled to {}, {}.", "slide": "{} is slid to {}, {}."}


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
    prompt = f"Where does {chooser.name} {how}{'' if chooser is unit else ' ' + unit.name}?"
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
    ground = state.grid.grounds["any land" if target.card.travels == "land" else target.card.travels]
    area = sum(islice(ground.flood(only(target.at), ~free_squares(state, target), 0, along), 1, most + 1))
    if (square := _pick(state, how, user, target, area, fate)) is not None:
        fate.tell(_DONE[how], target.name, *state.grid.point(square))
        move_at_once(state, target, square, fate)


def grant_shift(state: Battlefield, unit: Unit, most: int, fate: Fate) -> None:
    if unit.inside or not allowance(unit, "shift") or unit.has("stunned"):
        return
    if (square := _pick(state, "shift", unit, unit, Mover(state, unit).stops(most), fate)) is not None:
        fate.tell("{} shifts to {}, {}.", unit.name, *state.grid.point(square))
        move_at_once(state, unit, square, fate)
