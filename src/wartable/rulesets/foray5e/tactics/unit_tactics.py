"""How a good player orders an army."""

from wartable.core.dice import added
from wartable.core.story.aims import aims_of
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.attack import casualties_inflicted, skips_power
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.custom_orders import attack_of, custom_order, power_of
from wartable.rulesets.foray5e.rules.exhaustion import is_fresh
from wartable.rulesets.foray5e.rules.fortifications import cover, standing_behind, storms
from wartable.rulesets.foray5e.rules.orders import Attack, Custom, Feed, Hold, Sap, UnitOrder
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.stats import working
from wartable.rulesets.foray5e.rules.targets import attacks_as, targets
from wartable.rulesets.foray5e.rules.trait_rules import Clash
from wartable.rulesets.foray5e.rules.traits import can_burn, dreads
from wartable.rulesets.foray5e.rules.unit_orders import special_orders
from wartable.rulesets.foray5e.tactics.objectives import Bounties, bounties_of
from wartable.rulesets.foray5e.threat import chance

_DECISIVE = 2.0  # how much more infantry matters where the battle is lost with it


def stake(state: Battlefield, unit: Unit) -> float:
    """What it is worth to be rid of a unit."""
    decisive = unit.card.type == "Infantry" and state.options.victory == "infantry"
    return unit.card.threat * _DECISIVE if decisive else unit.card.threat


def _best_target(
    state: Battlefield,
    unit: Unit,
    enemies: list[Unit],
    may_charge: bool,
    custom: CustomOrder | None,
    bounties: Bounties,
) -> tuple[float, Unit | None]:
    """The most threat that an attack is likely to take off the field, and whose. It is a forecast's busiest loop."""
    attack, power = unit.card.attack, unit.card.power
    if custom:
        attack, power = attack_of(unit, custom), power_of(unit, custom)
    plain = not (may_charge or custom or unit.card.traits)
    raided = state.foray.unit if state.foray else None
    by_threat = state.options.victory == "units"
    most, victim = -1.0, None
    for target in enemies:
        card, left = target.card, target.remaining
        defense, toughness = card.defense, card.toughness
        if target.modifiers:
            defense = added(working(state, target, "Defense", defense))
            toughness = added(working(state, target, "Toughness", toughness))
        charge, hindered = may_charge, card.type == "Cavalry" and attacks_as(unit, custom) == "Archers"
        if target.behind:
            defense += added(cover(state, target, attacks_as(unit, custom)))
            charge = may_charge and not why_not_charge(state, unit, target)
            hindered = hindered or storms(state, target, attacks_as(unit, custom))
        clash = Clash(unit, target, charge, custom)
        rocks = skips_power(state, clash)
        harms = 1.0 if rocks else chance(toughness - power)
        if card.type == "Fortification":
            casualties = (harms * (2 - harms) if target.sapped else harms) * min(3.5, left)
        else:
            hits = chance(defense - attack) or 0.05
            if charge:
                hits *= 2 - hits
            elif hindered:
                hits *= hits
            casualties = hits * harms
            if not plain:
                casualties *= min(left, 2 if rocks else casualties_inflicted(state, clash)[0])
            if card.traits and dreads(state, clash):
                casualties *= 0.6
        prize = card.threat if by_threat else stake(state, target)
        if bounties:
            prize += bounties.get(target.name, 0.0)
        gain = casualties * prize / (left if target.rallied else left + 0.5)
        if raided and raided == target.name:
            # Just above half, a casualty makes the commander's death disband it. Any other is the party's to inflict.
            gain *= 2.0 if left - card.size // 2 == 1 else 0.4
        elif left <= card.diminished_at and not card.rules.always("pass Morale"):
            gain *= 1.3
        if gain > most:
            most, victim = gain, target
    return most, victim


def _special_gain(state: Battlefield, unit: Unit, order: UnitOrder, bounties: Bounties) -> float:
    if isinstance(order, Custom):
        if order.target is None:
            return 0.0  # only the GM knows what it does
        target, custom = state.units[order.target], custom_order(unit, order.order)
        burns = custom.battle_magic and can_burn(target) and not target.burned
        return _best_target(state, unit, [target], False, custom, bounties)[0] * (2.0 if burns else 1.0)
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
    most, victim = _best_target(state, unit, targets(state, unit), may_charge, None, bounties)
    if victim:
        charges = may_charge and not why_not_charge(state, unit, victim)
        best = Attack(unit.name, victim.name, "charge" if charges else "attack")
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
