"""When the tactics go into, and come out of, fortifications and transports."""

from wartable.kit import covers
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Move, Occupy
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import why_not_act
from wartable.rulesets.warfare4e.rules.garrisons import ways_out, why_not_enter
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.squares import distance
from wartable.rulesets.warfare4e.tactics.attacks import in_a_hurry, is_prize, usual_damage
from wartable.rulesets.warfare4e.tactics.marching import enemies_to_chase, head_for, near_any

NEAR_WALLS = 6  # a company any farther away does not go back to them


def _strength(units: list[Unit]) -> float:
    return sum(unit.hp for unit in units if unit.card.fights) * sum(map(usual_damage, units))


def is_weaker(state: Battlefield, side: int) -> bool:
    return _strength(state.fighting(side)) < _strength(state.fighting(1 - side))


def _keeps_to_walls(state: Battlefield, unit: Unit, walls: Unit, enemies: list[Unit]) -> bool:
    """It lets the enemy come, if they must or will. Somebody has to go out, and that is the stronger side."""
    if walls.first_side == unit.side and is_prize(state, unit.side, walls):
        return True
    if in_a_hurry(state, unit.side):
        return False
    afield = [enemy for enemy in enemies if state.place_of(enemy).card.kind != "fortification"]
    storming = any(not enemy.card.artillery for enemy in afield)
    if storming and unit.card.artillery:
        return True
    return is_weaker(state, unit.side) and (storming or not afield)


def stands_guard(state: Battlefield, unit: Unit, enemies: list[Unit]) -> bool:
    """While its garrison waits for the enemy, a company left outside does not go out to meet them alone."""
    for ally in state.fighting(unit.side):
        if ally.inside and (walls := state.units[ally.inside]).card.kind == "fortification":
            coming = any(not enemy.card.artillery and not enemy.inside for enemy in enemies)
            at_hand = covers(near_any(state, enemies, unit.card.speed + 1), unit.at) or state.besiegers(walls)
            return coming and not at_hand and _keeps_to_walls(state, unit, walls, enemies)
    return False


def cut_off(state: Battlefield, unit: Unit, square: int, enemies: list[Unit]) -> bool:
    region = state.going_for(unit).region(square)
    return not any(region & state.within(enemy, unit.card.range) for enemy in enemies)


def _landing_ground(state: Battlefield, transport: Unit, near: list[Unit], least: int) -> int:
    """As near to some units as a transport can get."""
    region = state.going_for(transport).region(transport.at)
    areas = (region & near_any(state, near, far) for far in range(least, max(state.grid.width, state.grid.height)))
    return next(filter(None, areas), 0)


def come_out(state: Battlefield, unit: Unit) -> Move | None:
    """For a unit that has no target from inside."""
    host, enemies = state.place_of(unit), enemies_to_chase(state, unit)
    if not enemies or not state.now.actions or state.now.crossed or why_not_act(state, unit, "disembark"):
        return None
    if host.card.kind == "fortification":
        if _keeps_to_walls(state, unit, host, enemies):
            return None
    elif host.card.speed:
        near_enough = _landing_ground(state, host, enemies, 3) | near_any(state, enemies, 3)
        if not covers(near_enough, host.at):
            return None
    if not (free := ways_out(state, unit)):
        return None
    square = state.grid.nearest(free, min(enemies, key=lambda enemy: distance(state, unit, enemy)).at)
    return None if cut_off(state, unit, square, enemies) else Move("disembark", unit.name, state.grid.point(square))


def _wanted(state: Battlefield, unit: Unit, host: Unit, enemies: list[Unit]) -> bool:
    if host.card.kind == "transport":
        return host.side == unit.side and host.card.speed > 0 and cut_off(state, unit, unit.at, enemies)
    if is_prize(state, unit.side, host):
        return host.side != unit.side or not state.occupants(host) or state.adjacent(unit, host)
    near = covers(state.within(host, NEAR_WALLS), unit.at)
    return near and host.card.cover != "none" and _keeps_to_walls(state, unit, host, enemies)


def go_in(state: Battlefield, unit: Unit, enemies: list[Unit]) -> AnyOrder | None:
    """Into, or toward, walls worth holding or a transport that it needs."""
    if unit.card.kind != "company" or state.now.crossed:
        return None
    for host in state.units.values():
        if not host.card.capacity or host.status != "fighting":
            continue
        if not why_not_enter(state, unit, host) and _wanted(state, unit, host, enemies):
            if state.adjacent(unit, host):
                return None if why_not_act(state, unit, "fortify") else Occupy("fortify", unit.name, host.name)
            if not why_not_act(state, unit, "march"):
                mover = Mover(state, unit)
                if move := head_for(mover, state.within(host, 1) & mover.free):
                    return move
    return None


def ferry(state: Battlefield, transport: Unit) -> Move | None:
    """A transport takes its passengers to the enemy, and fetches those who cannot get there on foot."""
    if why_not_act(state, transport, "march") or not (enemies := enemies_to_chase(state, transport)):
        return None
    if state.occupants(transport):
        goal = _landing_ground(state, transport, enemies, 3)
    else:
        afoot = [ally for ally in state.fighting(transport.side) if ally.card.kind == "company" and not ally.inside]
        stranded = [ally for ally in afoot if cut_off(state, ally, ally.at, enemies)]
        goal = _landing_ground(state, transport, stranded, 1) if stranded else 0
    return head_for(Mover(state, transport), goal) if goal else None
