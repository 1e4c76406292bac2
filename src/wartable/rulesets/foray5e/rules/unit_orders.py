"""The orders that a unit can be given, whose turn it is to give one, and exhaustion."""

from collections.abc import Iterable

from wartable.kit import Fate, find, side_named, unknown
from wartable.rulesets.foray5e.model.orders import Attack, Custom, Disengage, Feed, Hold, NextSide, Sap, UnitOrder
from wartable.rulesets.foray5e.model.scenario import Options
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Hero, Unit
from wartable.rulesets.foray5e.rules.attack import attack
from wartable.rulesets.foray5e.rules.charge import disengage, why_not_charge
from wartable.rulesets.foray5e.rules.custom_orders import caught_by, custom_order, is_ready, why_not_custom
from wartable.rulesets.foray5e.rules.foray.conditions import is_incapacitated
from wartable.rulesets.foray5e.rules.fortifications import sap, why_not_sap
from wartable.rulesets.foray5e.rules.targets import targets, why_not_attack
from wartable.rulesets.foray5e.rules.traits import between_blows, feed, why_not_feed


def orders_a_round(options: Options, heroes: Iterable[Hero]) -> int | None:
    """One for each PC of the larger party, fallen or not. None is one for each unit."""
    sides = [hero.side for hero in heroes if not hero.retainer and not hero.removed]
    return options.orders_per_round or max(sides.count(0), sides.count(1)) or None


def is_held(state: Battlefield, unit: Unit) -> bool:
    """A lone monster that cannot act in the foray cannot in the battle. On the table's own mat, the GM says."""
    if (foray := state.foray) is None or not foray.alone or foray.unit != unit.name:
        return False
    return state.options.foray_way != "own mat" and is_incapacitated(foray.commander)


def why_not_ordered(state: Battlefield, unit: Unit) -> str | None:
    if state.phase != "orders":
        return f"The armies take no orders during the {state.phase}."
    if state.turn not in (None, unit.side):
        return f"The next order goes to {state.sides[1 - unit.side]}."
    if not state.orders_left[unit.side]:
        return f"The army of {state.sides[unit.side]} has no order left this round."
    if unit.card.type == "Fortification":
        return "A fortification takes no orders."
    if unit.ordered_in == state.clock:
        return "A unit takes only one order a round."
    if unit.exhausted:
        return "An exhausted unit waits until its side refreshes, which is when no fresh unit can act."
    return f"{unit.name} cannot act." if is_held(state, unit) else None


def special_orders(state: Battlefield, unit: Unit) -> list[UnitOrder]:
    """All that a fresh unit can do besides its own attack."""
    orders: list[UnitOrder] = []
    for custom in unit.card.orders:
        if is_ready(unit, custom):
            names = [target.name for target in targets(state, unit, custom)] if custom.attacks else [None]
            orders += [Custom(unit.name, custom.name, name) for name in names]
    if "sap" in unit.card.rules.at:
        orders += [Sap(unit.name, walls.name) for walls in state.army(1 - unit.side) if not why_not_sap(unit, walls)]
    if "ordered" in unit.card.rules.at and not why_not_feed(state, unit):
        orders.append(Feed(unit.name))
    if unit.charged:
        orders.append(Disengage(unit.name))
    return orders


def why_not(state: Battlefield, order: UnitOrder) -> str | None:
    unit = state.unit(order.unit)
    if reason := why_not_ordered(state, unit):
        return reason
    match order:
        case Attack():
            target = state.unit(order.target)
            charge = why_not_charge(state, unit, target) if order.do == "charge" else None
            return why_not_attack(state, unit, target) or charge
        case Custom():
            return why_not_custom(state, unit, order)
        case Sap():
            return why_not_sap(unit, state.unit(order.target))
        case Feed():
            return why_not_feed(state, unit)
        case Disengage():
            return None if unit.charged else "Only cavalry that is engaged by its own charge can disengage."


def _use(state: Battlefield, unit: Unit, order: Custom, fate: Fate) -> None:
    custom = custom_order(unit, order.order)
    if custom.uses:
        unit.orders_used.append(custom.name)
    if custom.recharge:
        unit.recharging += (custom.name,)
    if custom.attacks:
        for number, target in enumerate(caught_by(state, unit, custom, state.unit(order.target), fate)):
            if unit.on_field and target.on_field:
                text = "{1} also caught {2}." if number else "{0} used {1} on {2}."
                fate.tell(text, unit.name, custom.name, target.name)
                attack(state, Clash(unit, target, custom=custom), fate)
    else:
        fate.tell("{} used {}.", unit.name, custom.name)
        fate.tell_numbers(unit.side, "{}", custom.text)


def give(state: Battlefield, order: UnitOrder, fate: Fate) -> None:
    unit = state.unit(order.unit)
    unit.exhausted, unit.ordered_in = True, state.clock
    state.orders_left[unit.side] -= 1
    state.turn = None if state.options.turn_order == "free" else 1 - unit.side
    if isinstance(order, Attack):
        target = state.unit(order.target)
        fate.tell("{} charged {}." if order.do == "charge" else "{} attacked {}.", unit.name, target.name)
        attack(state, Clash(unit, target, order.do == "charge"), fate)
    elif isinstance(order, Custom):
        _use(state, unit, order, fate)
    elif isinstance(order, Sap):
        sap(unit, state.unit(order.target), fate)
    elif isinstance(order, Feed):
        feed(state, unit, fate)
    else:
        disengage(state, unit, fate)


def why_not_pass(state: Battlefield, order: Hold | NextSide) -> str | None:
    if state.phase != "orders":
        return f"The armies take no orders during the {state.phase}."
    if isinstance(order, Hold):
        return "First say which side gives the next order." if state.turn is None else None
    if state.turn is not None:
        return f"The next order already goes to {state.sides[state.turn]}."
    return None if find(order.side, state.sides) else unknown("side", order.side, state.sides)


def pass_turn(state: Battlefield, order: Hold | NextSide, fate: Fate) -> None:
    if isinstance(order, NextSide):
        state.turn = side_named(state, order.side)
    elif state.turn is not None:
        state.orders_left[state.turn] = 0
        fate.tell("No more orders from {} this round.", state.sides[state.turn])


# A unit that has had an order is exhausted until its side refreshes.


def is_fresh(state: Battlefield, unit: Unit) -> bool:
    return not unit.exhausted and unit.ordered_in != state.clock and not is_held(state, unit)


def _has_fresh_unit(state: Battlefield, side: int) -> bool:
    for unit in reversed(state.troops(side)):
        if is_fresh(state, unit) and (targets(state, unit) or special_orders(state, unit)):
            return True
    return False


def _refresh(state: Battlefield, side: int, fate: Fate) -> None:
    state.refreshed[side] = True
    exhausted = [unit for unit in state.army(side) if unit.exhausted]
    if exhausted:
        fate.tell("The army of {} refreshed.", state.sides[side])
    for unit in exhausted:
        unit.exhausted = False
    between_blows(state, side, "refreshes", fate)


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
