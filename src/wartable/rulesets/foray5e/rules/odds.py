"""An attack on its own, for working out its odds."""

from wartable.kit import Blow, Fate, Forbidden, copied, named
from wartable.rulesets.foray5e.model.orders import AnyOrder, Attack, Custom, Sap
from wartable.rulesets.foray5e.model.state import Battlefield, Clash
from wartable.rulesets.foray5e.rules.attack import blow
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.custom_orders import custom_order
from wartable.rulesets.foray5e.rules.foray.attacks import attack_outcome
from wartable.rulesets.foray5e.rules.fortifications import why_not_sap
from wartable.rulesets.foray5e.rules.targets import why_not_reach


def plain_attack(state: Battlefield, attacker: str, target: str, attack: str | None) -> AnyOrder:
    """The odds look past screens, which only say when an attack can be made."""
    if attacker in state.heroes or target in state.heroes:
        raise Forbidden("Odds are for one unit against another. Heroes fight in forays.")
    unit, enemy = state.units[attacker], state.units[target]
    if unit.side == enemy.side:
        raise Forbidden(f"An attack is made on an enemy, and not on {enemy.name}.")
    if enemy.name not in unit.engaged and (reason := why_not_reach(unit, enemy, [])):
        raise Forbidden(reason)
    if attack == "charge" and (reason := why_not_charge(state, unit, enemy)):
        raise Forbidden(reason)
    return Attack(unit.name, enemy.name, "charge" if attack == "charge" else "attack")


def other_attacks(state: Battlefield, attacker: str, target: str) -> list[AnyOrder]:
    """Whoever cavalry charges can strike back at it."""
    unit, enemy = state.units[attacker], state.units[target]
    customs = [each for each in unit.card.orders if each.attacks and not why_not_reach(unit, enemy, [], each)]
    orders: list[AnyOrder] = [Custom(attacker, each.name, target) for each in customs]
    if enemy.card.type == "Cavalry" and unit.card.type != "Fortification":
        orders.append(Attack(attacker, target))
    return orders if why_not_sap(unit, enemy) else [*orders, Sap(attacker, target)]


def attack_alone(state: Battlefield, order: AnyOrder, fate: Fate) -> Blow | None:
    if not isinstance(order, Attack | Custom) or order.target is None:
        return None
    unit, target = (copied(named("unit", name, state.units)) for name in (order.unit, order.target))
    target.rallied = True  # the odds are of the casualties before any rally
    custom = custom_order(unit, order.order) if isinstance(order, Custom) else None
    lost = blow(state, Clash(unit, target, order.do == "charge", custom), fate)
    return Blow(lost is not None, lost or 0)


def hit_chance(bonus: int, ac: int) -> float:
    """Of an attack roll in the foray."""
    return sum(bool(attack_outcome(face, face + bonus, ac)) for face in range(1, 21)) / 20
