"""The steady order: what a good player would do with the unit whose turn it is."""

from collections.abc import Collection
from operator import itemgetter

from wartable.kit import aims_of, covers
from wartable.rulesets.warfare4e.model.catalogue import RANGED
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Attack, EndTurn, Move, Occupy
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import can_pay, why_not_act, why_not_afford
from wartable.rulesets.warfare4e.rules.basic_attacks import basic_attacks
from wartable.rulesets.warfare4e.rules.combat_advantage import flanking_squares
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.opportunity_attacks import would_react
from wartable.rulesets.warfare4e.rules.powers import why_not_use
from wartable.rulesets.warfare4e.rules.targets import targets_among
from wartable.rulesets.warfare4e.tactics.attacks import attack_worth, cost_of_provoking, escalade_worth, usual_damage
from wartable.rulesets.warfare4e.tactics.choices import salvage
from wartable.rulesets.warfare4e.tactics.garrisons import come_out, ferry, go_in, stands_guard
from wartable.rulesets.warfare4e.tactics.marching import close_in, enemies_to_chase, find_a_shot, step_back
from wartable.rulesets.warfare4e.tactics.objectives import NO_DUTY, duty_of
from wartable.rulesets.warfare4e.tactics.powers import power_uses

Candidates = list[tuple[float, AnyOrder]]


def best_of(options: Candidates, least: float = 0) -> AnyOrder | None:
    if not options:
        return None
    worth, order = max(options, key=itemgetter(0))
    return order if worth > least else None


def _powers(state: Battlefield, unit: Unit, actions: Collection[str]) -> Candidates:
    usable = [power for power in state.powers(unit) if power.action in actions]
    return [use for power in usable if not why_not_use(state, unit, power) for use in power_uses(state, unit, power)]


def attacks_from_here(state: Battlefield, unit: Unit) -> Candidates:
    """The uses of the standard action from where it stands."""
    options: Candidates = []
    in_range = state.fighting_in(state.within(unit, unit.card.range), 1 - unit.side)
    for power in basic_attacks(state, unit) if in_range else ():
        if targets := targets_among(state, unit, power, in_range):
            risk = cost_of_provoking(state, unit, power)
            for target in targets:
                order = Attack("shoot" if power is RANGED else "attack", unit.name, target.name)
                options.append((attack_worth(state, unit, power, target) - risk, order))
    if unit.card.kind == "company" and not unit.inside and state.within(unit, 1) & state.grid.blocking:
        for walls in in_range:
            if walls.card.kind == "fortification" and state.adjacent(unit, walls):
                options.append((escalade_worth(state, unit, walls), Attack("escalade", unit.name, walls.name)))
    # Powers come first, and so win a tie with a basic attack.
    return _powers(state, unit, ("standard",)) + options if unit.commander or unit.card.powers else options


def _sidestep(state: Battlefield, unit: Unit, attack: AnyOrder | None) -> Move | None:
    """Artillery shifts out of melee, and any other company into a flank."""
    if unit.inside or unit.besieging or unit.hindered("one action") or not can_pay(state, "move", "standard"):
        return None
    if unit.card.artillery:
        return step_back(Mover(state, unit)) if would_react(state, unit) else None
    name = getattr(attack, "target", None)
    flanks = flanking_squares(state, unit, state.units[name]) if name else 0
    if not flanks or covers(flanks, unit.at) or not flanks & state.within(unit, 1):
        return None
    if flanks := flanks & Mover(state, unit).reach("shift"):
        return Move("shift", unit.name, state.grid.point(state.grid.nearest(flanks, unit.at)))
    return None


def _take_shelter(state: Battlefield, unit: Unit) -> Occupy | None:
    """Artillery that is next to walls goes in before it shoots, if that provokes nobody."""
    if unit.inside or not state.within(unit, 1) & state.grid.blocking:
        return None
    if not can_pay(state, "minor", "standard") or would_react(state, unit):
        return None
    order = go_in(state, unit, enemies_to_chase(state, unit))
    return order if isinstance(order, Occupy) else None


def _manoeuvre(state: Battlefield, unit: Unit) -> AnyOrder | None:
    """With its standard action unspent, and no target."""
    if unit.inside:
        return come_out(state, unit)
    enemies = enemies_to_chase(state, unit)
    if order := go_in(state, unit, enemies):
        return order
    if not enemies or why_not_act(state, unit, "march"):
        return None
    if unit.card.artillery:
        return find_a_shot(Mover(state, unit), enemies)
    return None if stands_guard(state, unit, enemies) else close_in(Mover(state, unit), enemies)


def _fight(state: Battlefield, unit: Unit, stays: bool) -> AnyOrder | None:
    armed = "standard" in state.now.actions and not why_not_afford(state, unit, "standard")
    if (unit.commander or unit.card.powers) and not (armed and unit.hindered("one action")):
        # Until it has attacked, it trades no action down.
        spare = [action for action in ("move", "minor") if action in state.now.actions or not armed]
        if order := best_of(_powers(state, unit, [*spare, "free"]), 0.2 * usual_damage(unit)):
            return order
    if not armed:
        return salvage(state, unit)
    options = attacks_from_here(state, unit)
    attack = best_of(options)
    if stays:
        return attack
    if order := _sidestep(state, unit, attack):
        return order
    if unit.card.artillery and (order := _take_shelter(state, unit)):
        return order
    if attack:
        return attack
    if not unit.inside and would_react(state, unit) and (order := best_of(options, -1e9)):
        return order  # it is cornered, and may as well shoot
    return salvage(state, unit) or _manoeuvre(state, unit)


def steady(state: Battlefield) -> AnyOrder:
    unit = state.units[state.now.unit]
    aims = aims_of(state, unit.side) if state.story else None
    order, stays = duty_of(state, unit, aims) if aims else NO_DUTY
    if order is None and unit.card.fights:
        order = _fight(state, unit, stays)
    elif order is None and not stays:
        order = ferry(state, unit)
    return order or EndTurn(unit.name)
