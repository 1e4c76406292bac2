"""Carrying out an allowed order."""

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.core.ruleset import Blow
from wartable.core.standing import Deed
from wartable.rulesets.warfare4e.rules.attacks import strike
from wartable.rulesets.warfare4e.rules.capture import record_deed, take_control
from wartable.rulesets.warfare4e.rules.effects import lay
from wartable.rulesets.warfare4e.rules.movement import Mover, walk
from wartable.rulesets.warfare4e.rules.opportunity import basic_attack, provoke
from wartable.rulesets.warfare4e.rules.orders import AnyOrder, Arrive, Attack, Charge, EndTurn, Move, Occupy, UsePower
from wartable.rulesets.warfare4e.rules.positions import enter, put
from wartable.rulesets.warfare4e.rules.powers import ESCALADE, MELEE
from wartable.rulesets.warfare4e.rules.state import Battlefield, Effect, Unit
from wartable.rulesets.warfare4e.rules.targets import why_not_armed, why_not_target
from wartable.rulesets.warfare4e.rules.turns import ACTIONS, arrive, end_turn, spend
from wartable.rulesets.warfare4e.rules.using_powers import make_basic_attack, use_power
from wartable.rulesets.warfare4e.rules.why_not import (
    ATTACKS,
    COSTS,
    power_named,
    route,
    targets_for,
    unit_named,
)

_MOVES = {
    "march": "{} marches to {}, {}.",
    "double-time": "{} double-times to {}, {}.",
    "shift": "{} shifts to {}, {}.",
}


def _move(state: Battlefield, unit: Unit, order: Move, fate: Fate) -> None:
    if order.do == "disembark":
        fate.tell("{} leaves {}.", unit.name, unit.inside or "")
        state.now.crossed = True
    else:
        fate.tell(_MOVES[order.do], unit.name, *order.to)
    if order.do in ("disembark", "shift"):
        put(state, unit, state.grid.square(order.to), fate)
        return
    steps = route(Mover(state, unit), order)
    if order.do == "double-time":
        lay(unit, Effect("exposed", "start", unit.name, by=unit.name, power="Double-Time"))
    walk(state, unit, steps, fate)


def _charge(state: Battlefield, unit: Unit, order: Charge, fate: Fate) -> None:
    target, steps = unit_named(state, order.target), route(Mover(state, unit), order)
    state.now.actions = ()
    fate.tell("{} charges {}.", unit.name, target.name)
    reactions = state.now.reacted
    if walk(state, unit, steps, fate):
        if state.now.reacted != reactions:
            fate.tell("The charge goes on.")
        basic_attack(state, unit, MELEE, target, fate, charged_to=unit.at)


def _escalade(state: Battlefield, unit: Unit, walls: Unit, fate: Fate) -> None:
    fate.tell("{} escalades {}.", unit.name, walls.name)
    if not strike(state, unit, ESCALADE, (walls,), fate)[0].hit:
        fate.tell("It is thrown back.")
        return
    fate.tell("{} is besieged.", walls.name)
    if walls.name not in unit.besieging:
        unit.besieging += (walls.name,)
        record_deed(state, unit, Deed("escaladed", walls.name))


def _fortify(state: Battlefield, unit: Unit, host: Unit, fate: Fate) -> None:
    state.now.crossed = True
    if provoke(state, unit, fate):
        fate.tell("{} enters {}.", unit.name, host.name)
        enter(state, unit, host, fate)


def _act(state: Battlefield, unit: Unit, order: Move | Attack | Charge | Occupy, fate: Fate) -> None:
    spend(state, COSTS[order.do])
    if isinstance(order, Move):
        _move(state, unit, order, fate)
    elif isinstance(order, Charge):
        _charge(state, unit, order, fate)
    elif order.do == "take control":
        take_control(state, unit, unit_named(state, order.target, "wreck"), fate)
    elif order.do == "fortify":
        _fortify(state, unit, unit_named(state, order.target), fate)
    elif order.do == "escalade":
        _escalade(state, unit, unit_named(state, order.target), fate)
    else:
        make_basic_attack(state, unit, ATTACKS[order.do], unit_named(state, order.target), fate)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    unit = state.units[state.now.unit]
    if isinstance(order, EndTurn):
        if state.now.actions == ACTIONS and not state.now.crossed and not state.now.free_powers:
            fate.tell("{} waits.", unit.name)
        end_turn(state, fate)
        return
    if isinstance(order, (Move, Attack, Charge, Occupy)):
        _act(state, unit, order, fate)
    elif isinstance(order, UsePower):
        power = power_named(state, unit, order.power)
        spend(state, power.action)
        if power.action == "free":
            state.now.free_powers += (power.name,)
        use_power(state, unit, power, targets_for(state, unit, power, order), fate)
    elif isinstance(order, Arrive):
        arrive(state, unit_named(state, order.unit, "reserve"), fate)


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


def attack_alone(state: Battlefield, order: AnyOrder, fate: Fate) -> Blow | None:
    """For an area, it is the attack on the order's `target`, or else on the first enemy caught."""
    if not isinstance(order, Attack | Charge | UsePower):
        return None
    unit = state.units.get(order.unit) or unit_named(state, order.unit)
    target = state.units.get(order.target) or unit_named(state, order.target) if order.target else None
    charged_to, others = None, []
    if isinstance(order, UsePower):
        power = power_named(state, unit, order.power)
        others = targets_for(state, unit, power, order) if power.area else []
        target = target or next((other for other in others if other.side != unit.side), None)
    else:
        power = ATTACKS[order.do]
    if target is None or power.hit is None:
        return None
    if isinstance(order, Charge):
        charged_to = state.grid.square(order.to) if order.to else [unit.at, *route(Mover(state, unit), order)][-1]
    return strike(state, unit, power, (target,), fate, charged_to, others)[0]


def character_of(state: Battlefield, order: AnyOrder) -> str | None:
    return state.units[state.now.unit].commander if state.now.unit and not order.gm_only else None
