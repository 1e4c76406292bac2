"""How a good player orders an army."""

from wartable.core.story.aims import aims_of
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.custom_orders import custom_order
from wartable.rulesets.foray5e.rules.exhaustion import is_fresh
from wartable.rulesets.foray5e.rules.fortifications import standing_behind
from wartable.rulesets.foray5e.rules.orders import Attack, Custom, Feed, Hold, Sap, UnitOrder
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import targets
from wartable.rulesets.foray5e.rules.traits import can_burn
from wartable.rulesets.foray5e.rules.unit_orders import special_orders
from wartable.rulesets.foray5e.tactics.likely_harm import best_target
from wartable.rulesets.foray5e.tactics.objectives import Bounties, bounties_of


def _special_gain(state: Battlefield, unit: Unit, order: UnitOrder, bounties: Bounties) -> float:
    if isinstance(order, Custom):
        if order.target is None:
            return 0.0  # only the GM knows what it does
        target, custom = state.units[order.target], custom_order(unit, order.order)
        burns = custom.battle_magic and can_burn(target) and not target.burned
        return best_target(state, unit, [target], False, custom, bounties)[0] * (2.0 if burns else 1.0)
    if isinstance(order, Feed):
        return 0.6 * unit.card.threat / (unit.remaining + 0.5) if unit.diminished else 0.001
    if isinstance(order, Sap):
        walls = state.units[order.target]
        engines = any(ally.card.type == "Siege Engine" for ally in state.army(unit.side))
        return (walls.card.threat + bounties.get(walls.name, 0.0)) / walls.remaining if engines else 0.0
    return 0.004  # disengaging pays only where fighting on is all but hopeless


def _best_order(state: Battlefield, unit: Unit, bounties: Bounties) -> tuple[float, UnitOrder | None]:
    best: UnitOrder | None = None
    may_charge = unit.card.type == "Cavalry" and not unit.engaged and not standing_behind(state, unit)
    most, victim = best_target(state, unit, targets(state, unit), may_charge, None, bounties)
    if victim:
        charges = may_charge and not why_not_charge(state, unit, victim)
        best = Attack(unit.name, victim.name, "charge" if charges else "attack")
    if unit.card.orders or unit.card.rules.at or unit.charged:  # most have no other order to weigh
        for order in special_orders(state, unit):
            if (gain := _special_gain(state, unit, order, bounties)) > most:
                most, best = gain, order
    return most, best


def army_order(state: Battlefield, side: int, troops: list[Unit]) -> UnitOrder | Hold:
    """The hardest hitter goes first, to strike before it is hurt; or in a story, whoever does most for the cause."""
    aims = aims_of(state, side) if state.story else None
    bounties = bounties_of(state, side, aims) if aims else {}
    most, best = -1.0, None
    for unit in troops:
        if unit.exhausted or not is_fresh(state, unit):  # most are exhausted, which is quicker to ask
            continue
        gain, order = _best_order(state, unit, bounties)
        if order and not bounties:
            return order
        if gain > most:
            most, best = gain, order
    return best or Hold()
