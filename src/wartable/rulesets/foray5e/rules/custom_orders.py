"""A scenario's own orders, such as battle magic."""

from wartable.kit import Choice, Dice, Fate, Total, named
from wartable.rulesets.foray5e.model.orders import Custom
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import targets, why_not_attack

RECHARGE = Total("Recharge")


def custom_order(unit: Unit, name: str) -> CustomOrder:
    return named("custom order", name, {order.name: order for order in unit.card.orders})


def uses_left(unit: Unit, custom: CustomOrder) -> int | None:
    return None if custom.uses is None else custom.uses - unit.orders_used.count(custom.name)


def is_ready(unit: Unit, custom: CustomOrder) -> bool:
    return uses_left(unit, custom) != 0 and custom.name not in unit.recharging


def why_not_custom(state: Battlefield, unit: Unit, order: Custom) -> str | None:
    custom = custom_order(unit, order.order)
    if uses_left(unit, custom) == 0:
        return f"{unit.name} already used up {custom.name}."
    if custom.name in unit.recharging:
        return f"{custom.name} has not recharged."
    if custom.attacks:
        return why_not_attack(state, unit, state.unit(order.target), custom)
    return f"{custom.name} takes no target: the GM applies it." if order.target else None


def caught_by(state: Battlefield, unit: Unit, custom: CustomOrder, first: Unit, fate: Fate) -> list[Unit]:
    """The first target, and as many more in reach as the order takes. The most dangerous are offered first."""
    caught = [first]
    others = [enemy for enemy in targets(state, unit, custom) if enemy is not first] if custom.targets > 1 else []
    others.sort(key=lambda enemy: -enemy.card.threat)
    while others and len(caught) < custom.targets:
        picked = 0
        if len(caught) + len(others) > custom.targets:
            names = tuple(enemy.name for enemy in others)
            prompt = f"Whom else does {custom.name} catch?"
            picked = fate.choose(Choice("also caught", unit.side, prompt, names, unit=unit.name))
        caught.append(others.pop(picked))
    return caught


def roll_to_recharge(unit: Unit, fate: Fate) -> None:
    for custom in unit.card.orders:
        if custom.recharge and custom.name in unit.recharging:
            if recharged := fate.total(RECHARGE, unit, Dice((6,))) >= custom.recharge:
                unit.recharging = tuple(name for name in unit.recharging if name != custom.name)
            fate.tell_numbers(unit.side, "{} recharged." if recharged else "{} did not recharge.", custom.name)


def attack_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.attack if custom is None or custom.attack is None else custom.attack


def power_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.power if custom is None or custom.power is None else custom.power
