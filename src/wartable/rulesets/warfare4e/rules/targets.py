"""Who and where a power can reach. Each `why_not` gives the rule that forbids something, or None."""

from wartable.rulesets.warfare4e.rules.attacks import is_melee, range_of
from wartable.rulesets.warfare4e.rules.grid import WALLS, squares_of
from wartable.rulesets.warfare4e.rules.positions import in_sight, sees_square
from wartable.rulesets.warfare4e.rules.powers import ESCALADE, MELEE, RANGED, Power
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def why_not_armed(state: Battlefield, unit: Unit, power: Power) -> str | None:
    card = unit.card
    if not card.fights:
        return f"A {card.kind} has no attack."
    if power is RANGED and card.range == 1:
        return f"{unit.name} has no ranged attack."
    if power.hit and is_melee(unit.card, power) and card.kind == "siege":
        return "Siege equipment has no melee attack."
    if power.hit and unit.inside:
        if power is ESCALADE:
            return "A company must disembark before it can escalade."
        if state.units[unit.inside].card.kind == "transport" and (power.close or is_melee(unit.card, power)):
            return "Passengers make only ranged attacks."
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
        return f"{target.name} is not an enemy."
    elif power is ESCALADE:
        return None if walled else "Only a fortification can be escaladed."
    elif walled and (unit.card.kind != "siege" or not power.hit):
        return "Only siege equipment damages a fortification. A company can escalade it, or attack those inside."
    return None


def why_not_reach(state: Battlefield, unit: Unit, power: Power, target: Unit) -> str | None:
    reach = range_of(unit.card, power)
    if not state.within(unit, reach) & state.within(target, 0):
        return f"{target.name} is {'not adjacent' if reach == 1 else 'out of range'}."
    if reach > 1 and not in_sight(state, unit, target):
        return f"Something blocks the line to {target.name}."
    return None


def targets_of(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    """For a power with one target."""
    area, side = state.within(unit, range_of(unit.card, power)), unit.side if power.target == "ally" else 1 - unit.side
    return [
        target
        for target in state.fighting(side)
        if area & state.within(target, 0)
        and not why_not_target(unit, power, target)
        and not why_not_reach(state, unit, power, target)
    ]


def basic_attacks(state: Battlefield, unit: Unit) -> list[Power]:
    """Its main one first."""
    both = (RANGED, MELEE) if unit.card.artillery else (MELEE, RANGED)
    return [power for power in both if not why_not_armed(state, unit, power)]


def area_of(state: Battlefield, unit: Unit, power: Power, aim: int) -> int:
    """A blast is aimed by its middle square or, where it has four, by the top left of them."""
    if power.blast:
        x, y = state.grid.point(aim)
        before, after = (power.blast - 1) // 2, power.blast // 2
        return state.grid.rectangle(x - before, y - before, x + after, y + after)
    if power.close:
        return state.within(unit, power.burst) ^ state.within(unit, 0)
    return state.grid.around(aim, power.burst)


def can_aim(state: Battlefield, unit: Unit, power: Power, aim: int) -> bool:
    if power.blast:
        area = area_of(state, unit, power, aim)
        return bool(area & state.within(unit, 1)) and not area & state.within(unit, 0)
    x, y = state.grid.point(aim)
    solid = state.grid.blocking >> aim & 1 and state.grid.rows[y][x] != WALLS
    return (
        bool(state.within(unit, range_of(unit.card, power)) >> aim & 1) and not solid and sees_square(state, unit, aim)
    )


def aim_range(state: Battlefield, unit: Unit, power: Power) -> int:
    return state.within(unit, power.blast // 2 + 1 if power.blast else range_of(unit.card, power))


def aims(state: Battlefield, unit: Unit, power: Power) -> list[int]:
    return [aim for aim in squares_of(aim_range(state, unit, power)) if can_aim(state, unit, power, aim)]


def caught(state: Battlefield, unit: Unit, power: Power, aim: int) -> list[Unit]:
    """Those in an area with a line to its origin. An attack strikes allies too."""
    area = area_of(state, unit, power, aim)
    return [
        other
        for other in state.units.values()
        if other.status == "fighting"
        and area & state.within(other, 0)
        and (
            (unit.card.kind == "siege" or other.card.kind != "fortification")
            if power.hit
            else not why_not_target(unit, power, other)
        )
        and (in_sight(state, unit, other) if power.close else sees_square(state, other, aim))
    ]
