"""The attack whose odds are asked for, apart from the rest of its order."""

from wartable.kit import Blow, Fate, Forbidden, added
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Attack, Charge, UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import ATTACKS
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.charge import charge_route
from wartable.rulesets.warfare4e.rules.movement import BY_ROAD, DOUBLE_TIME, Mover
from wartable.rulesets.warfare4e.rules.powers import targets_for
from wartable.rulesets.warfare4e.rules.targets import why_not_armed, why_not_target


def plain_attack(state: Battlefield, attacker: str, target: str, how: str | None) -> AnyOrder:
    """From where the attacker stands, however far that is."""
    if attacker not in state.units or target not in state.units:
        raise Forbidden("A commander attacks, and is attacked, as their company.")
    unit, other = state.units[attacker], state.units[target]
    order: Attack | Charge
    if how == "charge":
        order = Charge(attacker, target, state.grid.point(unit.at))
    elif other.card.kind == "fortification" and unit.card.kind == "company" and not how:
        order = Attack("escalade", attacker, target)
    else:
        order = Attack("shoot" if how == "ranged" or unit.card.artillery else "attack", attacker, target)
    if reason := why_not_armed(state, unit, ATTACKS[order.do]) or why_not_target(unit, ATTACKS[order.do], other):
        raise Forbidden(reason)
    return order


def other_attacks(state: Battlefield, attacker: str, target: str) -> list[AnyOrder]:
    return [
        UsePower(attacker, power.name, target)
        for power in state.powers(state.units[attacker])
        if power.target == "enemy"
    ]


def top_speed(state: Battlefield, name: str) -> float:
    """Double-timing twice, by itself or aboard a transport."""
    unit = state.units[state.commanders[name].company if name in state.commanders else name]
    carriers = [each for each in state.units.values() if each.side == unit.side and each.card.kind == "transport"]
    speed = max(each.card.speed for each in (unit, *carriers))
    return 2 * (speed + DOUBLE_TIME + BY_ROAD * bool(state.grid.roads)) if speed else 0


def _unit(state: Battlefield, name: str) -> Unit:
    """The odds may be asked of a reserve too."""
    return state.units.get(name) or state.unit_named(name)


def _landing(state: Battlefield, unit: Unit, order: Charge) -> int:
    if order.to:
        return state.grid.square(order.to)
    steps = charge_route(Mover(state, unit), order)
    return steps[-1] if steps else unit.at


def attack_alone(state: Battlefield, order: AnyOrder, fate: Fate) -> Blow | None:
    """For an area, it is the attack on the order's `target`, or else on the first enemy caught."""
    if not isinstance(order, Attack | Charge | UsePower):
        return None
    unit = _unit(state, order.unit)
    target = _unit(state, order.target) if order.target else None
    others = []
    if isinstance(order, UsePower):
        power = state.power_named(unit, order.power)
        others = targets_for(state, unit, power, order) if power.area else []
        target = target or next((other for other in others if other.side != unit.side), None)
    else:
        power = ATTACKS[order.do]
    if target is None or power.hit is None:
        return None
    charged_to = _landing(state, unit, order) if isinstance(order, Charge) else None
    (stroke,) = strike(state, unit, power, (target,), fate, charged_to, others)
    does_more = order.do == "escalade" or not power.hit.only_damage or power.effect is not None
    return Blow(stroke.hit, added(stroke.damage), does_more)
