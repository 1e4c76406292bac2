"""What an order would cost the unit's own side, said before it is given."""

from dataclasses import replace

from wartable.core.words import listed
from wartable.rulesets.exalted2e.rules import orders
from wartable.rulesets.exalted2e.rules.charms import struck_by
from wartable.rulesets.exalted2e.rules.formations import can_hold
from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.merging import blended, host_and_guest
from wartable.rulesets.exalted2e.rules.names import charm_named
from wartable.rulesets.exalted2e.rules.rallying import restored_members
from wartable.rulesets.exalted2e.rules.relays import effective_drill
from wartable.rulesets.exalted2e.rules.rout import can_rout
from wartable.rulesets.exalted2e.rules.state import Battlefield, Troops, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


def _falls_into_disorder(state: Battlefield, unit: Unit, members: int, relays: int) -> bool:
    drill = effective_drill(unit.troops.drill, magnitude_of(members, state.numbers), relays)
    return members > 1 and not can_hold(unit.formation, drill, state.numbers)


def _with_drill_of_charms(state: Battlefield, unit: Unit, troops: Troops) -> Unit:
    return replace(unit, troops=replace(troops, drill=troops.drill + traits(state, unit).added_drill))


def _merger_falls_into_disorder(state: Battlefield, unit: Unit, other: Unit) -> bool:
    host, guest = host_and_guest(unit, other)
    merged = _with_drill_of_charms(state, host, host.troops if guest.alone else blended(host, guest))
    relays = traits(state, host).relays + traits(state, guest).relays
    return _falls_into_disorder(state, merged, host.members + guest.members, relays)


def _friends_struck(state: Battlefield, unit: Unit, order: orders.Use) -> list[str]:
    if not order.target:
        return []
    charm = charm_named(state.people[order.character], order.charm)
    return [one.name for one in struck_by(state, unit, charm, state.units[order.target]) if one.side == unit.side]


def warning(state: Battlefield, unit: Unit, order: orders.AnyOrder) -> str:
    relays, stays = traits(state, unit).relays, _with_drill_of_charms(state, unit, unit.troops)
    match order:
        case orders.Rally(what="troops") if _falls_into_disorder(state, stays, restored_members(state, unit), relays):
            return "Too few relays: it would be unordered."
        case orders.Split() if _falls_into_disorder(state, unit, order.members, order.relays):
            return f"Too few relays: those who go with {order.character} would be unordered."
        case orders.Split() if _falls_into_disorder(state, stays, unit.members - order.members, relays - order.relays):
            return "Too few relays: those who stay would be unordered."
        case orders.Merge() if _merger_falls_into_disorder(state, unit, state.units[order.other]):
            return "Too little Drill: the merged unit would be unordered."
        case orders.Use() if friends := _friends_struck(state, unit, order):
            return f"It strikes your own {listed(friends)} too."
        case orders.Disengage() if can_rout(unit):
            return "Getting away may cost a rout check."
    return ""
