"""What a steady player would order."""

from collections.abc import Collection

from wartable.kit import aims_of
from wartable.rulesets.foray5e.model.orders import AnyOrder, Attack, Custom, Feed, Hold, NextSide, Sap, UnitOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.custom_orders import custom_order
from wartable.rulesets.foray5e.rules.fortifications import standing_behind
from wartable.rulesets.foray5e.rules.targets import targets
from wartable.rulesets.foray5e.rules.traits import can_burn
from wartable.rulesets.foray5e.rules.unit_orders import is_fresh, special_orders
from wartable.rulesets.foray5e.tactics import hero_tactics
from wartable.rulesets.foray5e.tactics.foray_tactics import foray_turn
from wartable.rulesets.foray5e.tactics.likely_harm import Outlook, best_target, stake, threat_removed
from wartable.rulesets.foray5e.tactics.objectives import bounties_of

# How a good player orders an army.


_PLAIN_OUTLOOK = Outlook(threat_removed, {}, {})


def steady_outlook(state: Battlefield, side: int) -> Outlook:
    """A casualty is worth more or less for the story's sake, or the foray's."""
    aims = aims_of(state, side) if state.story else None
    bounties = bounties_of(state, side, aims) if aims else {}
    urgency = {name: 1 + bounty / stake(state, state.units[name]) for name, bounty in bounties.items()}
    if state.foray:
        raided = state.units[state.foray.unit]
        # Just above half, a casualty makes the commander's death disband it. Any other is the party's to inflict.
        just_above_half = raided.remaining - raided.card.size // 2 == 1
        urgency[raided.name] = urgency.get(raided.name, 1.0) * (2.0 if just_above_half else 0.4)
    return Outlook(threat_removed, bounties, urgency)


def _special_gain(state: Battlefield, unit: Unit, order: UnitOrder, outlook: Outlook) -> float:
    if isinstance(order, Custom):
        if order.target is None:
            return 0.0  # only the GM knows what it does
        target, custom = state.units[order.target], custom_order(unit, order.order)
        burns = custom.battle_magic and can_burn(target) and not target.burned
        caught = min(custom.targets, len(targets(state, unit, custom)))
        return best_target(state, unit, [target], False, custom, outlook)[0] * caught * (2.0 if burns else 1.0)
    if isinstance(order, Feed):
        return 0.6 * unit.card.threat / (unit.remaining + 0.5) if unit.diminished else 0.001
    if isinstance(order, Sap):
        walls = state.units[order.target]
        engines = any(ally.card.type == "Siege Engine" for ally in state.army(unit.side))
        return (walls.card.threat + outlook.bounties.get(walls.name, 0.0)) / walls.remaining if engines else 0.0
    return 0.004  # disengaging pays only where fighting on is all but hopeless


def best_order(state: Battlefield, unit: Unit, outlook: Outlook) -> tuple[float, UnitOrder | None]:
    best: UnitOrder | None = None
    may_charge = unit.card.type == "Cavalry" and not unit.engaged and not standing_behind(state, unit)
    most, victim = best_target(state, unit, targets(state, unit), may_charge, None, outlook)
    if victim:
        charges = may_charge and not why_not_charge(state, unit, victim)
        best = Attack(unit.name, victim.name, "charge" if charges else "attack")
    if unit.card.rules.gives_orders or unit.charged:  # most have no other order to weigh
        for order in special_orders(state, unit):
            if (gain := _special_gain(state, unit, order, outlook)) > most:
                most, best = gain, order
    return most, best


def army_order(state: Battlefield, side: int, troops: list[Unit]) -> UnitOrder | Hold:
    """The hardest hitter goes first, to strike before it is hurt; or in a story, whoever does most for the cause."""
    outlook = steady_outlook(state, side) if state.story or state.foray else _PLAIN_OUTLOOK
    most, best = -1.0, None
    for unit in troops:
        if unit.exhausted or not is_fresh(state, unit):  # most are exhausted, which is quicker to ask
            continue
        gain, order = best_order(state, unit, outlook)
        if order and not outlook.bounties:
            return order
        if gain > most:
            most, best = gain, order
    return best or Hold()


# The opponent's next order.


def steady(state: Battlefield) -> AnyOrder:
    side = state.turn
    if state.phase == "foray" and state.foray:
        return foray_turn(state, state.foray)
    if side is None:
        first, second = state.first, 1 - state.first
        return NextSide(state.sides[second if state.orders_left[second] > state.orders_left[first] else first])
    if state.phase == "orders":
        return army_order(state, side, state.lines.troops[side])
    if state.phase == "declarations":
        return hero_tactics.declaration(state, side)
    return hero_tactics.victory_rush(state.heroes[state.rushing[0]])


def steady_among(state: Battlefield, names: Collection[str]) -> AnyOrder:
    """Only in the armies' orders does a side pick who acts."""
    if state.phase != "orders" or state.turn is None:
        return steady(state)
    return army_order(state, state.turn, [unit for unit in state.troops(state.turn) if unit.name in names])
