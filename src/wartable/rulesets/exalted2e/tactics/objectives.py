"""Playing to win the scenario: which unit goes where, and at whom."""

from math import dist

from wartable.kit import SIDE_QUEST, Aims, Place
from wartable.rulesets.exalted2e.model.orders import Action, AnyOrder, Charge, Disengage, Guard
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.field import by_distance, distance, point_from
from wartable.rulesets.exalted2e.tactics.fighting import at_a_distance, hand_to_hand
from wartable.rulesets.exalted2e.tactics.weighing import stake_in, targets_of

Point = tuple[float, float]
TICKS_AN_ORDER = 3  # for a Guard or a Charge


def _middle(state: Battlefield, place: Place) -> Point:
    left, top, right, bottom = place.bounds
    return state.edges.nearest((left + right) / 2, (top + bottom) / 2)


def _is_in(unit: Unit, place: Place) -> bool:
    return place.contains((unit.x, unit.y))


def _by_nearness(state: Battlefield, units: list[Unit], place: Place) -> list[Unit]:
    middle = _middle(state, place)
    return sorted(units, key=lambda unit: dist((unit.x, unit.y), middle))


def has_ground_to_take(aims: Aims) -> bool:
    return bool(aims.errands or aims.exits or aims.to_hold or aims.to_deny)


def _destination(state: Battlefield, unit: Unit, aims: Aims) -> Place | None:
    """Its own errand, that of a character in it, or an exit to which it is among the nearest."""
    for name in (unit.name, unit.commander, *unit.specials):
        if name in aims.errands:
            return aims.errands[name]
    for place, needed in aims.exits:
        runners = [one for one in (unit, *state.friends(unit)) if one.name != one.commander]
        if any(runner is unit for runner in _by_nearness(state, runners, place)[:needed]):
            return place
    return None


def _can_catch(state: Battlefield, unit: Unit, quarry: Unit) -> bool:
    """It is within one charge now, or is the slower."""
    at_the_charge = pace(state, unit, charging=True)
    return distance(unit, quarry) <= TICKS_AN_ORDER * at_the_charge or pace(state, unit) > pace(state, quarry)


def _post(state: Battlefield, unit: Unit, aims: Aims, quarries: list[Unit]) -> Place | None:
    """Each place takes the nearest troops. The rest go to the nearest place, unless they have an enemy to hunt."""
    places = aims.to_hold + aims.to_deny
    if unit.alone or not places:
        return None
    free = [one for one in state.units.values() if one.side == unit.side and not one.alone]
    for place in places:
        if place not in aims.to_hold:  # whoever can catch a quarry does not wait for it at its goal
            free = [one for one in free if not any(_can_catch(state, one, quarry) for quarry in quarries)]
        if not free:
            break
        nearest, *free = _by_nearness(state, free, place)
        if nearest is unit:
            return place
    return None if quarries else min(places, key=lambda place: dist((unit.x, unit.y), _middle(state, place)))


def _intruders(state: Battlefield, unit: Unit, place: Place, aims: Aims) -> list[Unit]:
    """The enemy troops in a place. One who only denies it also goes out to stop those who are a march away."""
    enemies = [enemy for enemy in state.enemies(unit) if not enemy.alone]
    inside = [enemy for enemy in enemies if _is_in(enemy, place)]
    if inside or place in aims.to_hold:
        return inside
    middle = _middle(state, place)
    return [enemy for enemy in enemies if dist((enemy.x, enemy.y), middle) <= TICKS_AN_ORDER * pace(state, enemy)]


def _worth_a_charge(state: Battlefield, unit: Unit, yards: float) -> bool:
    """It is too far to march, and a charge cannot leave the unit exhausted."""
    return yards > TICKS_AN_ORDER * pace(state, unit) and (unit.alone or unit.endurance > 1)


def _hasten(state: Battlefield, unit: Unit, place: Place) -> AnyOrder:
    if unit.hesitating or _is_in(unit, place):
        return Guard(unit=unit.name)
    x, y = _middle(state, place)
    if _worth_a_charge(state, unit, dist((unit.x, unit.y), (x, y))):
        return Charge(unit=unit.name, x=x, y=y)
    return Guard(unit=unit.name, x=x, y=y)


def _standing_at(state: Battlefield, unit: Unit, spot: Point | None) -> AnyOrder:
    """Whatever it would do anyway, but going to that spot, or nowhere, and not at the enemy."""
    targets = targets_of(state, unit)
    order = at_a_distance(state, unit, targets) if targets else Guard(unit=unit.name)
    if isinstance(order, Charge):
        order = Guard(unit=unit.name)
    assert isinstance(order, Action)
    order.toward = None
    order.x, order.y = spot if spot and not unit.hesitating else (None, None)
    return order


def _way_back(state: Battlefield, unit: Unit) -> Point | None:
    """A march away from the nearest enemy, if that one could otherwise charge home."""
    for enemy in by_distance(unit, state.enemies(unit))[:1]:
        yards = distance(unit, enemy)
        if yards <= TICKS_AN_ORDER * pace(state, enemy, charging=True):
            spot = point_from(state, unit, enemy, yards + TICKS_AN_ORDER * pace(state, unit))
            return spot if dist(spot, (unit.x, unit.y)) >= 1 else None
    return None


def _threats(state: Battlefield, unit: Unit, aims: Aims) -> list[Unit]:
    """The enemies who are fighting, or making for, a friend that must not be lost."""
    wards = {friend.name for friend in state.friends(unit) if stake_in(friend, aims.wards)}
    return [enemy for enemy in state.enemies(unit) if enemy.heading in wards or wards.intersection(enemy.engaged)]


def _go_for(state: Battlefield, unit: Unit, enemies: list[Unit], aims: Aims) -> AnyOrder:
    order = at_a_distance(state, unit, by_distance(unit, enemies))
    goal = state.units[order.toward] if isinstance(order, Guard) and order.toward else None
    if goal and aims.hurries and _worth_a_charge(state, unit, distance(unit, goal)):
        return Charge(unit=unit.name, toward=goal.name)
    return order


def for_the_objectives(state: Battlefield, unit: Unit, turn: Turn, aims: Aims) -> AnyOrder:
    destination = _destination(state, unit, aims)
    if unit.engaged:
        held_up = destination is not None and not _is_in(unit, destination)
        return Disengage(unit=unit.name) if held_up and not turn.tried_disengaging else hand_to_hand(state, unit)
    if destination:
        return _hasten(state, unit, destination)
    quarry = [enemy for enemy in state.enemies(unit) if stake_in(enemy, aims.targets) > SIDE_QUEST]
    if post := _post(state, unit, aims, quarry):
        if intruders := _intruders(state, unit, post, aims):
            return _go_for(state, unit, intruders, aims)
        return _standing_at(state, unit, None) if _is_in(unit, post) else _hasten(state, unit, post)
    others_can_fight = any(not friend.alone and not stake_in(friend, aims.wards) for friend in state.friends(unit))
    if stake_in(unit, aims.wards) > SIDE_QUEST and (aims.stalls or others_can_fight):
        return _standing_at(state, unit, _way_back(state, unit))
    if enemies := _threats(state, unit, aims) or quarry:
        return _go_for(state, unit, enemies, aims)
    if aims.stalls and not aims.hurries:
        return _standing_at(state, unit, _way_back(state, unit))
    targets = targets_of(state, unit)
    return _go_for(state, unit, targets, aims) if targets else Guard(unit=unit.name)
