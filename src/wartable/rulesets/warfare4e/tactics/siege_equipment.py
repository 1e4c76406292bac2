"""When a company gives itself up to crew a wreck."""

from wartable.rulesets.warfare4e.rules.orders import Occupy
from wartable.rulesets.warfare4e.rules.siege_equipment import wrecks_at_hand
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def worth_taking(company: Unit, engine: Unit) -> bool:
    """Whether the equipment, whole, would do more than what is left of the company."""
    return engine.card.hp * engine.card.damage.average > 1.3 * company.hp * company.card.damage.average


def salvage(state: Battlefield, unit: Unit) -> Occupy | None:
    for wreck in wrecks_at_hand(state, unit):
        if worth_taking(unit, wreck):
            return Occupy("take control", unit.name, wreck.name)
    return None
