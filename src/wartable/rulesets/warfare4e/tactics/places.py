"""Which unit the objectives send to which place, and how it gets there."""

from math import ceil

from wartable.core.story.aims import Aims
from wartable.core.story.spec import Place
from wartable.rulesets.warfare4e.grid import covers
from wartable.rulesets.warfare4e.rules.action_types import why_not_act
from wartable.rulesets.warfare4e.rules.garrisons import ways_out, why_not_enter
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.orders import AnyOrder, Move, Occupy
from wartable.rulesets.warfare4e.rules.squares import squares_in
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.tactics.marching import head_for, move_to, quarry_of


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


def post_of(state: Battlefield, unit: Unit, aims: Aims) -> int:
    """The area that it is to stand in. The companies are shared out among the places, and any quarry."""
    areas = [squares_in(state, place) for place in aims.to_hold]
    denied = [squares_in(state, place) for place in aims.to_deny if place not in aims.to_hold]
    areas += [area for area in denied if _is_contested(state, unit.side, area)]
    if not areas:
        return 0
    troops = [ally for ally in state.fighting(unit.side) if ally.card.fights]
    free = [ally for ally in troops if not ally.card.artillery] or troops
    share = ceil(len(free) / (len(areas) + bool(quarry_of(state, unit))))
    for area in areas:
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
    carried = host.card.speed and state.ground_for(host).region(host.at) & area
    if not state.ground_for(unit).region(square) & area or (carried and not exits & area):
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
    if arrived := mover.stops(allowance(unit, "march")) & area:
        return move_to(mover, arrived)
    return head_for(mover, goal & mover.free or goal)
