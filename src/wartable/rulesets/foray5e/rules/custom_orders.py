"""A scenario's own orders, such as battle magic."""

from wartable.kit import named
from wartable.rulesets.foray5e.model.orders import Custom
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import why_not_attack


def custom_order(unit: Unit, name: str) -> CustomOrder:
    return named("custom order", name, {order.name: order for order in unit.card.orders})


def uses_left(unit: Unit, custom: CustomOrder) -> int | None:
    return None if custom.uses is None else custom.uses - unit.orders_used.count(custom.name)


def why_not_custom(state: Battlefield, unit: Unit, order: Custom) -> str | None:
    custom = custom_order(unit, order.order)
    if uses_left(unit, custom) == 0:
        return f"{unit.name} has used up {custom.name}."
    if custom.attacks:
        return why_not_attack(state, unit, state.unit(order.target), custom)
    return f"{custom.name} takes no target: the GM applies it." if order.target else None


def attack_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.attack if custom is None or custom.attack is None else custom.attack


def power_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.power if custom is None or custom.power is None else custom.power
