"""Where to aim a power, and when to keep it for later."""

from collections.abc import Iterator

from wartable.kit import squares_of
from wartable.rulesets.warfare4e.model.catalogue import Power
from wartable.rulesets.warfare4e.model.orders import UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import range_of
from wartable.rulesets.warfare4e.rules.powers import allies_near
from wartable.rulesets.warfare4e.rules.targets import aim_range, area_of, caught, targets_of, why_not_aim
from wartable.rulesets.warfare4e.tactics.attacks import attack_worth, cost_of_provoking, help_worth, usual_damage


def _too_soon(state: Battlefield, unit: Unit, power: Power, struck: list[Unit]) -> bool:
    """An encounter area is not spent on one enemy while there is an army to catch, and time to wait for it."""
    if power.usage != "encounter" or not power.hit or unit.bloodied:
        return False
    army = sum(enemy.card.fights for enemy in state.fighting(1 - unit.side))
    return sum(other.side != unit.side for other in struck) < 2 < army


def _best_aim(state: Battlefield, unit: Unit, power: Power) -> Iterator[tuple[float, UsePower]]:
    spread = power.burst or power.blast // 2
    reach = state.within(unit, power.blast or range_of(unit.card, power) + spread)
    near = [other for side in (0, 1) for other in state.fighting_in(reach, side)]
    wanted, candidates = unit.side if power.target == "ally" else 1 - unit.side, 0
    for other in near:
        if other.side == wanted and other.card.fights:
            candidates |= state.within(other, spread)
    if not (candidates := candidates & aim_range(state, unit, power)):
        return
    stakes = [
        (state.within(other, 0), attack_worth(state, unit, power, other))
        for other in near
        if other.card.fights and (power.hit or other.side == wanted)
    ]
    ranked = []
    for aim in squares_of(candidates):
        area = area_of(state, unit, power, aim)
        ranked.append((sum([worth for squares, worth in stakes if squares & area]), aim))
    for worth, aim in sorted(ranked, reverse=True):
        if worth > 0 and not why_not_aim(state, unit, power, aim) and (struck := caught(state, unit, power, aim)):
            if _too_soon(state, unit, power, struck):
                return
            worth = sum(attack_worth(state, unit, power, other) for other in struck)
            yield worth, UsePower(unit.name, power.name, at=state.grid.point(aim))
            return


def _on_targets(state: Battlefield, unit: Unit, power: Power) -> Iterator[tuple[float, UsePower]]:
    if power.aimed == "square":
        yield from _best_aim(state, unit, power)
    elif power.aimed == "unit":
        for target in targets_of(state, unit, power):
            yield attack_worth(state, unit, power, target), UsePower(unit.name, power.name, target.name)
    elif (struck := caught(state, unit, power, unit.at) if power.area else []) or power.itself or power.allies:
        yield sum(attack_worth(state, unit, power, other) for other in struck), UsePower(unit.name, power.name)


def power_uses(state: Battlefield, unit: Unit, power: Power) -> list[tuple[float, UsePower]]:
    """The ways to use a power from here. An encounter power is kept until it does clearly more than another would."""
    if not (uses := list(_on_targets(state, unit, power))):
        return []
    besides = -cost_of_provoking(state, unit, power) - (0.3 * usual_damage(unit) if power.usage == "encounter" else 0)
    if power.itself:
        besides += help_worth(state, unit, power.itself, unit)
    if power.allies:
        besides += sum(help_worth(state, unit, power.allies, ally) for ally in allies_near(state, unit, power))
    return [(worth + besides, order) for worth, order in uses]
