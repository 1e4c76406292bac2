"""The orders that a unit can be given, and exhaustion and refreshing."""

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.attack import attack
from wartable.rulesets.foray5e.rules.field import part
from wartable.rulesets.foray5e.rules.morale import passes_morale, regain
from wartable.rulesets.foray5e.rules.orders import Attack, Custom, Disengage, Feed, Sap, UnitOrder
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import targets, why_not_attack, why_not_charge

BREAK_OFF = Check("Morale to disengage")


def is_fresh(state: Battlefield, unit: Unit) -> bool:
    return not unit.exhausted and unit.ordered_in != state.clock


def why_not_ordered(state: Battlefield, unit: Unit) -> str | None:
    if state.phase != "orders":
        return f"The armies take no orders during the {state.phase}."
    if state.turn not in (None, unit.side):
        return f"The next order goes to {state.sides[1 - unit.side]}."
    if not state.orders_left[unit.side]:
        return f"{state.sides[unit.side]} has no order left this round."
    if unit.card.type == "Fortification":
        return "A fortification takes no orders."
    if unit.ordered_in == state.clock:
        return "A unit takes only one order a round."
    if unit.exhausted:
        return f"{unit.name} is exhausted until its side refreshes, which is when no fresh unit can act."
    return None


def custom_order(unit: Unit, name: str) -> CustomOrder:
    return named("custom order", name, {order.name: order for order in unit.card.orders})


def uses_left(unit: Unit, custom: CustomOrder) -> int | None:
    return None if custom.uses is None else custom.uses - unit.orders_used.count(custom.name)


def why_not_feed(state: Battlefield, unit: Unit) -> str | None:
    if "Ravenous" not in unit.card.traits:
        return "Only a Ravenous unit can feed."
    if unit.remaining == unit.card.size:
        return "No unit regains past its size."
    return None if any(enemy.diminished for enemy in state.army(1 - unit.side)) else "No enemy is Diminished."


def why_not_sap(unit: Unit, target: Unit) -> str | None:
    if "Twisting Roots" not in unit.card.traits:
        return "Only a unit with Twisting Roots can sap."
    if target.card.type != "Fortification" or target.side == unit.side:
        return "Only an enemy fortification can be sapped."
    return f"{target.name} is already sapped." if target.sapped else None


def special_orders(state: Battlefield, unit: Unit) -> list[UnitOrder]:
    """All that a fresh unit can do besides its own attack."""
    orders: list[UnitOrder] = []
    for custom in unit.card.orders:
        if uses_left(unit, custom) != 0:
            names = [target.name for target in targets(state, unit, custom)] if custom.attacks else [None]
            orders += [Custom(unit.name, custom.name, name) for name in names]
    if "Twisting Roots" in unit.card.traits:
        orders += [Sap(unit.name, walls.name) for walls in state.army(1 - unit.side) if not why_not_sap(unit, walls)]
    if "Ravenous" in unit.card.traits and not why_not_feed(state, unit):
        orders.append(Feed(unit.name))
    if unit.charged:
        orders.append(Disengage(unit.name))
    return orders


def orders_for(state: Battlefield, unit: Unit) -> list[UnitOrder]:
    enemies = targets(state, unit)
    charges = [Attack(unit.name, enemy.name, "charge") for enemy in enemies if not why_not_charge(unit, enemy)]
    return [*charges, *(Attack(unit.name, enemy.name) for enemy in enemies), *special_orders(state, unit)]


def _has_fresh_unit(state: Battlefield, side: int) -> bool:
    for unit in reversed(state.lines.troops[side]):  # the weakest are mostly the last to be ordered
        if is_fresh(state, unit) and (targets(state, unit) or special_orders(state, unit)):
            return True
    return False


def _refresh(state: Battlefield, side: int, fate: Fate) -> None:
    state.refreshed[side] = True
    army = state.army(side)
    if any(unit.exhausted for unit in army):
        fate.tell("The army of {} refreshes.", state.sides[side])
    for unit in army:
        unit.exhausted = False
        if "Regenerate" in unit.card.traits and not unit.burned:
            regain(unit, "{} regenerates.", fate)


def can_order(state: Battlefield, side: int, fate: Fate) -> bool:
    """Whether a side has an order to give and a unit to take it, once it has refreshed if it must and may."""
    if not state.orders_left[side]:
        return False
    if _has_fresh_unit(state, side):
        return True
    if state.refreshed[side]:
        return False
    _refresh(state, side, fate)
    return _has_fresh_unit(state, side)


def _why_not_custom(state: Battlefield, unit: Unit, order: Custom) -> str | None:
    custom = custom_order(unit, order.order)
    if uses_left(unit, custom) == 0:
        return f"{unit.name} has used up {custom.name}."
    if custom.attacks:
        return why_not_attack(state, unit, state.unit(order.target), custom)
    return f"{custom.name} takes no target: the GM applies it." if order.target else None


def why_not(state: Battlefield, order: UnitOrder) -> str | None:
    unit = state.unit(order.unit)
    if reason := why_not_ordered(state, unit):
        return reason
    match order:
        case Attack():
            target = state.unit(order.target)
            charge = why_not_charge(unit, target) if order.do == "charge" else None
            return why_not_attack(state, unit, target) or charge
        case Custom():
            return _why_not_custom(state, unit, order)
        case Sap():
            return why_not_sap(unit, state.unit(order.target))
        case Feed():
            return why_not_feed(state, unit)
        case Disengage():
            return None if unit.charged else "Only cavalry that is engaged by its own charge can disengage."


def check(state: Battlefield, order: UnitOrder) -> None:
    if reason := why_not(state, order):
        raise Forbidden(reason)


def _use(state: Battlefield, unit: Unit, order: Custom, fate: Fate) -> None:
    custom = custom_order(unit, order.order)
    if custom.uses:
        unit.orders_used.append(custom.name)
    if custom.attacks:
        target = state.unit(order.target)
        fate.tell("{} uses {} on {}.", unit.name, custom.name, target.name)
        attack(state, unit, target, False, custom, fate)
    else:
        fate.tell("{} uses {}.", unit.name, custom.name)
        fate.tell_numbers(unit.side, "{}", custom.text)


def _disengage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    enemy = state.unit(unit.charged)
    if passes_morale(state, unit, BREAK_OFF, 13, fate):
        part(unit, enemy)
        fate.tell("{} breaks away from {}.", unit.name, enemy.name)
    else:
        fate.tell("{} cannot break away from {}.", unit.name, enemy.name)


def give(state: Battlefield, order: UnitOrder, fate: Fate) -> None:
    unit = state.unit(order.unit)
    unit.exhausted, unit.ordered_in = True, state.clock
    state.orders_left[unit.side] -= 1
    state.turn = None if state.options.turn_order == "free" else 1 - unit.side
    if isinstance(order, Attack):
        target = state.unit(order.target)
        fate.tell("{} {}s {}.", unit.name, order.do, target.name)
        attack(state, unit, target, order.do == "charge", None, fate)
    elif isinstance(order, Custom):
        _use(state, unit, order, fate)
    elif isinstance(order, Sap):
        walls = state.unit(order.target)
        walls.sapped = True
        fate.tell("{} saps the walls of {}.", unit.name, walls.name)
    elif isinstance(order, Feed):
        regain(unit, "{} feeds on the fallen.", fate)
    else:
        _disengage(state, unit, fate)
