"""Playing to win the scenario."""

from math import ceil
from typing import NamedTuple

from wartable.kit import Aims, Place, covers
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Move, Occupy
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import can_pay, why_not_act
from wartable.rulesets.warfare4e.rules.basic_attacks import granted_attacks
from wartable.rulesets.warfare4e.rules.garrisons import ways_out, why_not_enter
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.opportunity_attacks import would_react
from wartable.rulesets.warfare4e.rules.squares import squares_in
from wartable.rulesets.warfare4e.tactics.attacks import DECISIVE, weight_among
from wartable.rulesets.warfare4e.tactics.garrisons import is_weaker
from wartable.rulesets.warfare4e.tactics.marching import advance, fall_back, head_for, move_to, quarry_of

# Which unit the objectives send to which place, and how it gets there.


def _soonest(state: Battlefield, units: list[Unit], area: int, count: int) -> list[Unit]:
    """So many of the units, by how soon each could be in an area."""

    def time(unit: Unit) -> float:
        far: float = state.grid.crow_flies(unit.at, state.grid.nearest(area, unit.at)) ** 0.5
        return far / (1 + allowance(unit, "double-time"))

    return sorted(units, key=time)[: max(0, count)] if area else []


def _yet_to_leave(state: Battlefield, side: int, way_out: Place, needed: int) -> list[Unit]:
    """The quickest of those who have not been there, as many as it still takes."""
    through = state.story.presence.get(way_out.name) if state.story else None
    visitors = through[side].visitors if through else []
    able = [unit for unit in state.fighting(side) if unit.card.speed and unit.name not in visitors]
    return _soonest(state, able, squares_in(state, way_out), needed - len(visitors))


def errand_of(state: Battlefield, unit: Unit, aims: Aims) -> int:
    """The area that it must get to, for its own sake or a passenger's. It runs there, and fights only if it cannot."""
    for traveller in (unit, *state.occupants(unit)):
        for name in (traveller.name, traveller.commander, traveller.crew):
            if name in aims.errands:
                return squares_in(state, aims.errands[name])
        for way_out, needed in aims.exits:
            if traveller in _yet_to_leave(state, unit.side, way_out, needed):
                return squares_in(state, way_out)
    return 0


def _is_contested(state: Battlefield, side: int, area: int) -> bool:
    """Against nothing but archers who are not in it, a guard would only stand and be shot."""
    enemies = [enemy for enemy in state.fighting(1 - side) if enemy.card.speed]
    return any(not enemy.card.artillery or covers(area, enemy.at) for enemy in enemies)


def reach_of(state: Battlefield, unit: Unit, beyond: int = 0) -> int:
    """Where it could attack on its next turn."""
    card = unit.card
    return state.within(unit, card.speed + (card.range if card.artillery else card.speed + 1) + beyond)


def _can_catch(state: Battlefield, unit: Unit, quarry: Unit) -> bool:
    """It is within reach now, or there is a way to it and it is the slower."""
    if reach_of(state, unit) & state.within(quarry, 0):
        return True
    has_a_way = state.going_for(unit).region(unit.at) & state.within(quarry, 1)
    return bool(has_a_way) and unit.card.speed > state.place_of(quarry).card.speed > 0


def post_of(state: Battlefield, unit: Unit, aims: Aims) -> int:
    """The area that it is to stand in. The companies are shared out among the places, and any quarry."""
    held = [squares_in(state, place) for place in aims.to_hold]
    denied = [squares_in(state, place) for place in aims.to_deny if place not in aims.to_hold]
    areas = held + [area for area in denied if _is_contested(state, unit.side, area)]
    if not areas:
        return 0
    troops = [ally for ally in state.fighting(unit.side) if ally.card.fights]
    free = [ally for ally in troops if not ally.card.artillery] or troops
    quarries = quarry_of(state, unit)
    share = ceil(len(free) / (len(areas) + bool(quarries)))
    for area in areas:
        if area not in held:  # whoever can catch a quarry does not wait for it at its goal
            free = [ally for ally in free if not any(_can_catch(state, ally, quarry) for quarry in quarries)]
        posted = _soonest(state, free, area, min(share, area.bit_count()))
        if unit in posted:
            return area
        free = [ally for ally in free if ally not in posted]
    return 0


def _step_out(state: Battlefield, unit: Unit, area: int) -> Move | None:
    """A passenger stays aboard a transport that can take it there."""
    host, exits = state.place_of(unit), ways_out(state, unit)
    if why_not_act(state, unit, "disembark") or not exits:
        return None
    square = state.grid.nearest(exits, state.grid.nearest(area, unit.at))
    carried = host.card.speed and state.going_for(host).region(host.at) & area
    if not state.going_for(unit).region(square) & area or (carried and not exits & area):
        return None
    return Move("disembark", unit.name, state.grid.point(square))


def make_for(state: Battlefield, unit: Unit, area: int) -> AnyOrder | None:
    """The next step toward an area that it is not in, or into a fortification that stands there."""
    if unit.inside:
        return _step_out(state, unit, area)
    goal = area
    for walls in state.units.values():
        there = walls.card.kind == "fortification" and walls.status == "fighting" and covers(area, walls.at)
        if there and not why_not_enter(state, unit, walls):
            if state.adjacent(unit, walls) and not why_not_act(state, unit, "fortify"):
                return Occupy("fortify", unit.name, walls.name)
            goal |= state.within(walls, 1)
    if why_not_act(state, unit, "march"):
        return None
    mover = Mover(state, unit)
    if arrived := mover.reach("march") & area:
        return move_to(mover, arrived)
    return head_for(mover, goal & mover.free or goal)


# What a side's aims make of the unit whose turn it is.


NEAR_A_WARD = 3  # how far, in squares, its guards let an enemy come beyond that enemy's reach


class Duty(NamedTuple):
    """With neither of these, the unit fights as it would in a plain battle."""

    order: AnyOrder | None = None  # to give before anything else
    stays: bool = False  # it attacks whoever is in reach, and goes after nobody


NO_DUTY = Duty()


def _threats(state: Battlefield, unit: Unit, beyond: int = 0) -> list[Unit]:
    enemies = state.fighting(1 - unit.side)
    return [enemy for enemy in enemies if enemy.card.fights and reach_of(state, enemy, beyond) & state.within(unit, 0)]


def _has_better_to_do(state: Battlefield, unit: Unit) -> bool:
    """Whether moving would cost it an attack, or give the enemy one."""
    last_action = not can_pay(state, "move", "standard") or unit.hindered("one action")
    return bool(would_react(state, unit) or (last_action and granted_attacks(state, unit)))


def _may_march(state: Battlefield, unit: Unit) -> bool:
    return not why_not_act(state, unit, "march") and not _has_better_to_do(state, unit)


def _run(state: Battlefield, unit: Unit, area: int) -> Duty:
    if covers(area, unit.at):
        return Duty(stays=True)
    return Duty(make_for(state, unit, area), stays=bool(unit.inside))


def _take_post(state: Battlefield, unit: Unit, area: int) -> Duty:
    if covers(area, unit.at):
        return Duty(stays=True)
    if intruders := state.fighting_in(area, 1 - unit.side):
        return _go_after(state, unit, [enemy for enemy in intruders if enemy.card.kind != "fortification"])
    engaged = _has_better_to_do(state, unit) and state.fighting_in(area, unit.side)
    return Duty() if engaged else Duty(make_for(state, unit, area))


def _go_after(state: Battlefield, unit: Unit, enemies: list[Unit]) -> Duty:
    """It passes other targets by, unless it is already at blows with them."""
    in_reach = any(target in enemies for _, target in granted_attacks(state, unit))
    if not enemies or in_reach or would_react(state, unit) or why_not_act(state, unit, "march"):
        return Duty()
    order = advance(Mover(state, unit), enemies)
    if order and order.do != "charge" and _has_better_to_do(state, unit):
        return Duty()
    return Duty(order)


def _keep_away(state: Battlefield, unit: Unit) -> Duty:
    """It shoots first, if it can."""
    threats = _threats(state, unit)
    shoots = granted_attacks(state, unit) and "standard" in state.now.actions
    if threats and not shoots and _may_march(state, unit):
        return Duty(fall_back(Mover(state, unit), threats), stays=True)
    return Duty(stays=True)


def _guard(state: Battlefield, unit: Unit, aims: Aims, wards: list[Unit]) -> Duty:
    """Those who come near what must not be lost are met first. With time on its side, it waits for the rest."""
    if raiders := [enemy for ward in wards for enemy in _threats(state, ward, NEAR_A_WARD)]:
        return _go_after(state, unit, raiders)
    if not aims.stalls:
        return Duty()
    if not wards and is_weaker(state, unit.side):
        return _keep_away(state, unit)
    return Duty(stays=not _threats(state, unit))


def duty_of(state: Battlefield, unit: Unit, aims: Aims) -> Duty:
    if area := errand_of(state, unit, aims):
        return _run(state, unit, area)
    allies = state.fighting(unit.side)
    wards = [ally for ally in allies if weight_among(aims.wards, ally) >= DECISIVE]
    has_guards = any(ally.card.fights and ally not in wards for ally in allies)
    if unit in wards and (has_guards or aims.stalls or not unit.card.fights):
        return _keep_away(state, unit)
    if not unit.card.fights:
        return Duty()
    if state.place_of(unit) in wards and unit.inside:
        return Duty(stays=True)
    if area := post_of(state, unit, aims):
        return _take_post(state, unit, area)
    if quarry := quarry_of(state, unit):
        return _go_after(state, unit, quarry)
    return _guard(state, unit, aims, wards)
