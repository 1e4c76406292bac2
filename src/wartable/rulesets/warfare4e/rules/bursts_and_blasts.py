"""Where an area can be aimed, and who is caught in it."""

from wartable.rulesets.warfare4e.grid import BLOCKING, covers, squares_of
from wartable.rulesets.warfare4e.rules.attacks import range_of
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.line_of_sight import in_sight, sees_square
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.targets import why_not_target


def area_of(state: Battlefield, unit: Unit, power: Power, aim: int) -> int:
    """A blast is aimed by its middle square or, where it has four, by the top left of them."""
    if power.blast:
        x, y = state.grid.point(aim)
        before, after = (power.blast - 1) // 2, power.blast // 2
        return state.grid.rectangle(x - before, y - before, x + after, y + after)
    if power.close:
        return state.within(unit, power.burst) ^ state.within(unit, 0)
    return state.grid.around(aim, power.burst)


def aim_range(state: Battlefield, unit: Unit, power: Power) -> int:
    return state.within(unit, power.blast // 2 + 1 if power.blast else range_of(unit.card, power))


def why_not_aim(state: Battlefield, unit: Unit, power: Power, aim: int) -> str | None:
    if power.blast:
        area = area_of(state, unit, power, aim)
        if area & state.within(unit, 1) and not area & state.within(unit, 0):
            return None
        return "A blast lies next to the company, and not over it."
    x, y = state.grid.point(aim)
    solid = state.grid.rows[y][x] == BLOCKING
    if covers(aim_range(state, unit, power), aim) and not solid and sees_square(state, unit, aim):
        return None
    return "That square is out of range, or out of sight."


def aims(state: Battlefield, unit: Unit, power: Power) -> list[int]:
    return [aim for aim in squares_of(aim_range(state, unit, power)) if not why_not_aim(state, unit, power, aim)]


def _affects(unit: Unit, power: Power, other: Unit) -> bool:
    """An attack strikes allies too, but only that of siege equipment strikes a fortification."""
    if power.hit:
        return unit.card.kind == "siege" or other.card.kind != "fortification"
    return not why_not_target(unit, power, other)


def caught(state: Battlefield, unit: Unit, power: Power, aim: int) -> list[Unit]:
    """Those in an area with a line to its origin."""
    area = area_of(state, unit, power, aim)
    return [
        other
        for other in state.units.values()
        if other.status == "fighting"
        and area & state.within(other, 0)
        and _affects(unit, power, other)
        and (in_sight(state, unit, other) if power.close else sees_square(state, other, aim))
    ]
