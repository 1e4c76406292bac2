"""How a good player orders an army."""

from functools import cache

from wartable.rulesets.foray5e.army import custom_order, is_fresh, special_orders
from wartable.rulesets.foray5e.attack import attack_of, dreads, hurls_rocks, power_of, shoots_at_riders, worth
from wartable.rulesets.foray5e.cards import Card
from wartable.rulesets.foray5e.orders import Attack, Custom, Feed, Hold, Sap, UnitOrder
from wartable.rulesets.foray5e.scenario import CustomOrder
from wartable.rulesets.foray5e.state import Battle, Unit
from wartable.rulesets.foray5e.targets import targets

# How much more than its stats say a unit is to be feared: for its reach, its charge or its traits.
_MENACE = {"Levies": 0.9, "Archers": 1.2, "Cavalry": 1.5, "Flying": 1.3}
_DOUBLING = {"Brutal": 2.0, "Hurl Rocks": 3.0, "Martial": 1.5, "Horrify": 1.3}


def chance(bonus: int, number: int) -> float:
    faces = 21 + bonus - number
    return 1.0 if faces > 20 else faces / 20 if faces > 0 else 0.0


@cache
def _threat(attack: int, power: int, unit_type: str, traits: tuple[str, ...], has_orders: bool) -> float:
    plain = (chance(attack, 13) + 0.05) * (chance(power, 13) + 0.05)
    doubling = max([_DOUBLING.get(trait, 1.0) for trait in traits], default=1.0)
    return plain * _MENACE.get(unit_type, 1.0) * doubling * (1.5 if has_orders else 1.0)


def threat(card: Card) -> float:
    """Roughly the casualties that a unit is worth to its side each round."""
    if card.type == "Fortification":
        return 0.04 * max(card.morale, 0) + 0.001
    return _threat(card.attack, card.power, card.type, card.traits, bool(card.orders))


def _expected(unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None) -> float:
    """A quick guess at the casualties of an attack."""
    card = target.card
    harms = 1.0 if hurls_rocks(unit, custom) else chance(power_of(unit, custom), card.toughness)
    if card.type == "Fortification":
        return (1 - (1 - harms) ** 2 if target.sapped else harms) * min(3.5, target.remaining)
    hits = chance(attack_of(unit, custom), card.defense) or 0.05
    if charge:
        hits = 1 - (1 - hits) ** 2
    elif shoots_at_riders(unit, target, custom):
        hits *= hits
    casualties = 2 if hurls_rocks(unit, custom) else worth(unit, target, charge, custom)
    return hits * harms * min(casualties, target.remaining) * (0.6 if dreads(unit, target) else 1.0)


def _value(state: Battle, target: Unit) -> float:
    """What one casualty is worth: the target's threat, over the blows that it still takes to be rid of it."""
    card, left = target.card, target.remaining
    value = threat(card) / (left + (0.0 if target.rallied else 0.5))
    if (foray := state.foray) and foray.unit == target.name:
        # Just above half, a casualty makes the commander's death disband it. Any other is the party's to inflict.
        return value * (2.0 if 0 < left - card.size // 2 <= 1 else 0.4)
    return value * 1.3 if target.diminished and "Mindless" not in card.traits else value


def _special_gain(state: Battle, unit: Unit, order: UnitOrder) -> float:
    if isinstance(order, Custom):
        if order.target is None:
            return 0.0  # only the GM knows what it does
        target, custom = state.units[order.target], custom_order(unit, order.order)
        burns = custom.battle_magic and "Regenerate" in target.card.traits and not target.burned
        return _expected(unit, target, False, custom) * _value(state, target) * (2.0 if burns else 1.0)
    if isinstance(order, Feed):
        return _value(state, unit) * 0.5 if unit.diminished else 0.001
    if isinstance(order, Sap):
        engines = any(ally.card.type == "Siege Engine" for ally in state.army(unit.side))
        return _value(state, state.units[order.target]) if engines else 0.0
    return 0.004  # disengaging pays only where fighting on is all but hopeless


def _best_order(state: Battle, unit: Unit) -> UnitOrder | None:
    best: UnitOrder | None = None
    most, victim = -1.0, None
    charge = unit.card.type == "Cavalry" and not unit.engaged
    enemies = targets(state, unit)
    for target in enemies:
        gain = _expected(unit, target, charge, None) * _value(state, target)
        if gain > most:
            most, victim = gain, target
    if victim:
        best = Attack(unit.name, victim.name, "charge" if charge and victim.card.type != "Fortification" else "attack")
    for order in special_orders(state, unit):
        if (gain := _special_gain(state, unit, order)) > most:
            most, best = gain, order
    return best


def army_order(state: Battle, side: int) -> UnitOrder | Hold:
    """The hardest hitters go first, and among equals the one that may not live to be ordered later."""
    fresh = [unit for unit in state.army(side) if is_fresh(state, unit)]
    fresh.sort(key=lambda unit: unit.remaining / 100 - threat(unit.card))
    for unit in fresh:
        if order := _best_order(state, unit):
            return order
    return Hold()
