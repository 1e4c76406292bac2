"""Whom an attack or a power can be aimed at."""

from wartable.rulesets.warfare4e.rules.attacks import is_melee, range_of
from wartable.rulesets.warfare4e.rules.catalogue import ESCALADE, RANGED, Power
from wartable.rulesets.warfare4e.rules.line_of_sight import in_sight
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.transports import why_not_from_aboard


def why_not_armed(state: Battlefield, unit: Unit, power: Power) -> str | None:
    card = unit.card
    if not card.fights:
        return f"A {card.kind} has no attack."
    if power is RANGED and card.range == 1:
        return f"{unit.name} has no ranged attack."
    if power.hit and is_melee(unit.card, power) and card.kind == "siege":
        return "Siege equipment has no melee attack."
    if power.hit and unit.inside:
        if power is ESCALADE:
            return "A company must disembark before it can escalade."
        return why_not_from_aboard(state, unit, power)
    return None


def why_not_target(unit: Unit, power: Power, target: Unit) -> str | None:
    """Wherever the two are."""
    walled = target.card.kind == "fortification"
    if power.target == "ally":
        if target.side != unit.side or not target.card.fights:
            return f"{power.name} is for an allied company."
        if target is unit and power.effect and power.effect.basic_attack:
            return f"{power.name} is for another company."
    elif target.side == unit.side:
        return f"{target.name} is not an enemy."
    elif power is ESCALADE:
        return None if walled else "Only a fortification can be escaladed."
    elif walled and (unit.card.kind != "siege" or not power.hit):
        return "Only siege equipment damages a fortification. A company can escalade it, or attack those inside."
    return None


def why_not_aim_at(state: Battlefield, unit: Unit, power: Power, target: Unit) -> str | None:
    if reason := why_not_target(unit, power, target):
        return reason
    reach = range_of(unit.card, power)
    if not state.within(unit, reach) & state.within(target, 0):
        return f"{target.name} is {'not adjacent' if reach == 1 else 'out of range'}."
    if reach > 1 and not in_sight(state, unit, target):
        return f"Something blocks the line to {target.name}."
    return None


def targets_among(state: Battlefield, unit: Unit, power: Power, units: list[Unit]) -> list[Unit]:
    return [target for target in units if not why_not_aim_at(state, unit, power, target)]


def targets_of(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    """For a power with one target."""
    area = state.within(unit, range_of(unit.card, power))
    side = unit.side if power.target == "ally" else 1 - unit.side
    return targets_among(state, unit, power, state.fighting_in(area, side))
