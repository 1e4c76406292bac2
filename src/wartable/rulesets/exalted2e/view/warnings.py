"""What an order would cost the unit's own side, said before it is given."""

from dataclasses import replace

from wartable.rulesets.exalted2e.rules import orders
from wartable.rulesets.exalted2e.rules.formations import can_hold
from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.merging import blended, host_and_guest
from wartable.rulesets.exalted2e.rules.rallying import restored_members
from wartable.rulesets.exalted2e.rules.relays import effective_drill
from wartable.rulesets.exalted2e.rules.rout import can_rout
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


def _falls_into_disorder(state: Battlefield, unit: Unit, members: int, relays: int) -> bool:
    drill = effective_drill(unit.troops.drill, magnitude_of(members, state.numbers), relays)
    return members > 1 and not can_hold(unit.formation, drill, state.numbers)


def _merger_falls_into_disorder(state: Battlefield, unit: Unit, other: Unit) -> bool:
    host, guest = host_and_guest(unit, other)
    merged = replace(host, troops=host.troops if guest.alone else blended(host, guest))
    relays = traits(state, host).relays + traits(state, guest).relays
    return _falls_into_disorder(state, merged, host.members + guest.members, relays)


def warning(state: Battlefield, unit: Unit, order: orders.AnyOrder) -> str:
    relays = traits(state, unit).relays
    match order:
        case orders.Rally(what="troops") if _falls_into_disorder(state, unit, restored_members(state, unit), relays):
            return "Too few relays: it would be unordered."
        case orders.Split() if _falls_into_disorder(state, unit, order.members, order.relays):
            return f"Too few relays: those who go with {order.character} would be unordered."
        case orders.Split() if _falls_into_disorder(state, unit, unit.members - order.members, relays - order.relays):
            return "Too few relays: those who stay would be unordered."
        case orders.Merge() if _merger_falls_into_disorder(state, unit, state.units[order.other]):
            return "Too little Drill: the merged unit would be unordered."
        case orders.Disengage() if can_rout(unit):
            return "Getting away may cost a rout check."
    return ""
