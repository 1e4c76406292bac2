"""The Guard and Charge actions, and moving tick by tick."""

from math import dist, hypot, sqrt

from wartable.kit import Fate, Moves
from wartable.rulesets.exalted2e.model.orders import Charge, Guard
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.combat.engagement import kept_apart, meet
from wartable.rulesets.exalted2e.rules.field import CONTACT, TOUCHING
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.command import command_roll
from wartable.rulesets.exalted2e.rules.units.exhaustion import tire
from wartable.rulesets.exalted2e.rules.units.slots import leave_the_field
from wartable.rulesets.exalted2e.rules.units.traits import traits


def pace(state: Battlefield, unit: Unit, *, charging: bool = False) -> int:
    """Yards a tick."""
    now = traits(state, unit)
    return (now.troops.move + (now.numbers.charge_move if charging else 0)) * now.formation.pace


def guard(state: Battlefield, turn: Turn, unit: Unit, order: Guard, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Guard", 3, 0)
    if isinstance(unit.heading, str):
        fate.tell("{} made for {}.", unit.name, unit.heading)
    else:
        fate.tell("{} moved to new ground." if unit.heading else "{} stood on guard.", unit.name)


def why_not_charge(state: Battlefield, turn: Turn, unit: Unit, order: Charge) -> str | None:
    if reason := why_not_act(state, turn, unit, order):
        return reason
    return None if order.place else "A charge needs a unit or a point to make for."


def charge(state: Battlefield, turn: Turn, unit: Unit, order: Charge, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Charge", 3, 2)
    unit.charging = command_roll(state, unit, fate)
    if not unit.charging:
        fate.tell("{} failed to charge, and kept to a march.", unit.name)
    elif isinstance(unit.heading, str):
        fate.tell("{} charged at {}.", unit.name, unit.heading)
    else:
        fate.tell("{} charged.", unit.name)
    tire(state, unit, fate, charging=True)


def _is_halted_by_the_story(state: Battlefield, unit: Unit, to: tuple[float, float], fate: Fate) -> bool:
    """The story has its say as the unit comes into each place. It stops there if that brings enemies."""

    def enemies() -> set[tuple[str, float, float]]:
        return {(enemy.name, enemy.x, enemy.y) for enemy in state.enemies(unit)}

    start, goal = (unit.x, unit.y), unit.heading
    entrances = filter(None, (place.entered_at(start, to) for place in state.places))
    for entrance in sorted(entrances, key=lambda spot: dist(start, spot)):
        enemies_before = enemies()
        unit.x, unit.y = entrance
        fate.signal(Moves(unit.name, entrance))
        if fate.decided() or unit.heading != goal or (unit.x, unit.y) != entrance:
            return True
        if enemies() - enemies_before:
            fate.tell("{} halted.", unit.name)
            unit.heading = None
            meet(state, unit, fate)
            return True
    return False


def march(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """One tick's move, which stops at the first enemy that it comes within contact of."""
    goal = unit.heading
    if goal is None:
        return
    x, y = unit.x, unit.y
    if isinstance(goal, str):
        other = state.units[goal]
        to_x, to_y, short = other.x, other.y, CONTACT
    else:
        (to_x, to_y), short = goal, 0
    apart = hypot(to_x - x, to_y - y)
    yards = min(pace(state, unit, charging=unit.charging), apart - short)
    if yards <= 0:
        return
    east, south, near = (to_x - x) / apart, (to_y - y) / apart, False
    for enemy in state.units.values():
        if enemy.side != unit.side:
            aside = abs((enemy.x - x) * south - (enemy.y - y) * east)
            if aside <= CONTACT and not kept_apart(unit, enemy):
                ahead, half = (enemy.x - x) * east + (enemy.y - y) * south, sqrt(CONTACT**2 - aside**2)
                if ahead + half >= 0 and ahead - half <= yards + (TOUCHING - CONTACT):
                    yards, near = max(0.0, ahead - half), True
    to = (to_x, to_y) if yards == apart else (x + east * yards, y + south * yards)
    if state.story and _is_halted_by_the_story(state, unit, to, fate):
        return
    unit.x, unit.y = to
    if yards == apart:
        unit.heading = None
    if yards:
        fate.signal(Moves(unit.name, (unit.x, unit.y)))
    if not state.edges.hold(unit.x, unit.y, TOUCHING - CONTACT):
        leave_the_field(state, unit, fate)
    elif near:
        meet(state, unit, fate)
