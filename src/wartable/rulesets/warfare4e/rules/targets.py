"""Whom an attack or a power can be aimed at, and who is caught in an area."""

from wartable.kit import BLOCKING, covers, squares_of
from wartable.rulesets.warfare4e.model.catalogue import ESCALADE, RANGED, Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import is_melee, range_of
from wartable.rulesets.warfare4e.rules.garrisons import why_not_from_aboard
from wartable.rulesets.warfare4e.rules.squares import in_sight, sees_square


def why_not_armed(state: Battlefield, unit: Unit, power: Power) -> str | None:
    card = unit.card
    if not card.fights:
        return f"A {card.kind} has no attack."
    if power is RANGED and card.range == 1:
        return f"The card of {unit.name} has no ranged attack."
    if power.hit and is_melee(unit.card, power) and card.kind == "siege":
        return "Siege equipment has no melee attack."
    if power.hit and unit.inside:
        if power is ESCALADE:
            return "A company must disembark before it can escalade."
        return why_not_from_aboard(state, unit, power)
    return None


def why_not_target(unit: Unit, power: Power, target: Unit) -> str | None:
    """Wherever the two are."""
    walled = target.card.kind == "fortification"
    if power.target == "ally":
        if target.side != unit.side or not target.card.fights:
            return f"{power.name} is for an allied company."
        if target is unit and power.effect and power.effect.basic_attack:
            return f"{power.name} is for another company."
    elif target.side == unit.side:
        return f"An attack is made on an enemy, and not on {target.name}."
    elif power is ESCALADE:
        return None if walled else "Only a fortification can be escaladed."
    elif walled and (unit.card.kind != "siege" or not power.hit):
        return "Only siege equipment damages a fortification. A company can escalade it, or attack those inside."
    return None


def why_not_aim_at(state: Battlefield, unit: Unit, power: Power, target: Unit) -> str | None:
    if reason := why_not_target(unit, power, target):
        return reason
    reach = range_of(unit.card, power)
    if not state.within(unit, reach) & state.within(target, 0):
        return f"{unit.name} cannot reach {target.name}: {'not adjacent' if reach == 1 else 'out of range'}."
    if reach > 1 and not in_sight(state, unit, target):
        return f"Something blocks the line to {target.name}."
    return None


def targets_among(state: Battlefield, unit: Unit, power: Power, units: list[Unit]) -> list[Unit]:
    return [target for target in units if not why_not_aim_at(state, unit, power, target)]


def targets_of(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    """For a power with one target."""
    area = state.within(unit, range_of(unit.card, power))
    side = unit.side if power.target == "ally" else 1 - unit.side
    return targets_among(state, unit, power, state.fighting_in(area, side))


# Bursts and blasts.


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
