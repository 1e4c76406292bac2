"""What a commander is credited with."""

from wartable.core.standing import Deed
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def record_deed(state: Battlefield, unit: Unit, deed: Deed) -> None:
    if unit.commander:
        state.commanders[unit.commander].deeds += (deed,)


def credit_damage(state: Battlefield, unit: Unit, target: Unit, lost: int) -> None:
    """For the hit points that an enemy has just lost to a unit."""
    unit.dealt += lost
    if unit.commander:
        state.commanders[unit.commander].dealt += lost
        if lost and not target.hp:
            record_deed(state, unit, Deed("brought down", target.name))
