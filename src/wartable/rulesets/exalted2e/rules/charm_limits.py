"""The source's limits on whom a hero's, a sorcerer's or a relay's Charms may serve, for every kind alike."""

from wartable.rulesets.exalted2e.rules.kinds import ONLY_FOR_THE_UNIT, Charm
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit

HERO_CHARMS = (
    "A hero's Charms strengthen only their own attack or their own close rating. "
    "A hero cannot defend or otherwise aid the unit with them."
)


def why_not_in_this_role(state: Battlefield, unit: Unit, person: Person, charm: Charm, *, for_unit: bool) -> str | None:
    if person.name == unit.commander:
        return None
    if person.role == "relay":
        return "A relay uses no Charms for the unit." if for_unit or charm.ordered else None
    if person.role == "sorcerer":
        if for_unit and not charm.circle and not state.options.sorcerer_charms_aid_unit:
            return "In this battle a sorcerer's Charms cannot aid the unit."
        return None
    if charm.area:
        return "A hero strikes only at the unit's target, and so never at an area."
    if for_unit and state.options.hero_charms_aid_unit:
        return None
    if charm.circle:
        return "A hero is in the thick of it, and casts no sorcery."
    return HERO_CHARMS if for_unit else None


def why_not_order(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> str | None:
    """One that lasts is allowed for its user's own sake, even where it cannot cover the unit."""
    for_unit = charm.kind in ONLY_FOR_THE_UNIT or (charm.kind == "text" and charm.aids_unit)
    return why_not_in_this_role(state, unit, person, charm, for_unit=for_unit)


def covers_unit(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """A commander wears the unit, so any Charm of theirs does."""
    if person.name == unit.commander:
        return True
    return charm.aids_unit and not why_not_in_this_role(state, unit, person, charm, for_unit=True)
