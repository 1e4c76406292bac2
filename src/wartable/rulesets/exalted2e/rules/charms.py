"""Paying for a Charm, and the reach of one that is aimed at the enemy."""

from wartable.core.fate import Fate
from wartable.core.words import counted
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.rules.charm_limits import why_not_order
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.kinds import HOSTILE, Charm
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit

CASTING_TICKS = 5


@remembered
def price(charm: Charm) -> str:
    motes = counted(charm.motes, "mote") + (" each" if charm.any_size else "")
    return f"{motes}, {charm.willpower} Willpower" if charm.willpower else motes


def can_pay(state: Battlefield, person: Person, charm: Charm) -> bool:
    return charm.motes <= person.motes and charm.willpower <= person.willpower and state.clock >= person.casting_until


def pay(person: Person, charm: Charm, fate: Fate) -> None:
    person.motes -= charm.motes
    person.willpower -= charm.willpower
    fate.tell("{} casts {}." if charm.circle else "{} uses {}.", person.name, charm.name)
    fate.tell_numbers(person.side, "That costs {}.", price(charm))


def charm_reach(state: Battlefield, charm: Charm) -> int:
    return charm.range * (state.numbers.reach if charm.kind == "damage" else 1)


def hostile_charms(state: Battlefield, unit: Unit, person: Person) -> list[Charm]:
    return [
        charm
        for charm in person.charms
        if charm.kind in HOSTILE and can_pay(state, person, charm) and not why_not_order(state, unit, person, charm)
    ]


def struck_by(state: Battlefield, unit: Unit, charm: Charm, target: Unit) -> list[Unit]:
    """The target, and then every other unit in the area. Its user's own comes last, since that may fell them."""
    if not charm.area:
        return [target]
    caught = [other for other in state.units.values() if distance(other, target) <= charm.area]
    return sorted(caught, key=lambda other: (other is not target, other is unit))
