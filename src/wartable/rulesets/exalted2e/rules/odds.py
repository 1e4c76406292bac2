"""One attack on its own, for the odds."""

from dataclasses import replace

from wartable.kit import Blow, Fate, Forbidden, named
from wartable.rulesets.exalted2e.model.orders import AnyOrder, Attack, OwnAttack, Snipe, Strike, Use
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.rules.characters.duels import next_blow
from wartable.rulesets.exalted2e.rules.characters.sniping import by_sniper
from wartable.rulesets.exalted2e.rules.combat.attacks import (
    Assault,
    as_it_stands,
    bare_blow,
    by_character,
    by_charm,
    by_unit,
)
from wartable.rulesets.exalted2e.rules.field import charm_named
from wartable.rulesets.exalted2e.rules.units.formations import FORMATIONS, effects_of
from wartable.rulesets.exalted2e.rules.units.traits import traits


def _assault(state: Battlefield, order: AnyOrder) -> Assault | None:
    if isinstance(order, Attack):
        everyone = state.units | state.away  # a reserve has odds too
        unit, target = everyone[order.unit], named("unit", order.target, everyone)
        return Assault(unit, None, target, None, by_unit(state, unit, target, ranged=order.ranged))
    if isinstance(order, Strike):
        return next_blow(state)
    if not isinstance(order, OwnAttack | Snipe | Use):
        return None
    unit, person = state.units[order.unit], named("character", order.character, state.people)
    if isinstance(order, OwnAttack):
        target = named("unit", order.target, state.units)
        return Assault(unit, person, target, None, by_character(state, unit, person, target))
    if isinstance(order, Snipe):
        return by_sniper(state, unit, person, state.people[order.victim])
    charm = charm_named(person, order.charm)
    if charm.kind == "damage":
        target = named("unit", order.target, state.units)
        return Assault(unit, person, target, None, by_charm(state, unit, person, charm, target))
    return None


def assault_of(state: Battlefield, order: AnyOrder) -> Assault | None:
    """The attack that an order makes, if it makes one. For an area, it is that on the unit aimed at."""
    assault = _assault(state, order)
    return replace(assault, working=as_it_stands(state, assault)) if assault else None


def attack_alone(state: Battlefield, order: AnyOrder, fate: Fate) -> Blow | None:
    assault = assault_of(state, order)
    return bare_blow(state, assault, fate) if assault else None


def plain_attack(state: Battlefield, attacker: str, target: str, how: str | None) -> Attack:
    """A charge only brings a unit up faster, so its odds are those of close combat."""
    for name in (attacker, target):
        if name not in state.units and name not in state.away:
            raise Forbidden(f"{name} is a character, and odds are between units. Name {state.people[name].unit}.")
    unit = state.unit(attacker)
    if unit.side == state.unit(target).side:
        raise Forbidden(f"{attacker} and {target} are on the same side.")
    ranged = how == "ranged" or (how is None and unit.troops.ranged is not None and unit.troops.close is None)
    if ranged and traits(state, unit).ranged is None:
        raise Forbidden(f"There are no ranged weapons in {attacker}.")
    return Attack(unit=attacker, target=target, ranged=ranged)


def top_speed(state: Battlefield, name: str) -> float:
    """Charging, in the quickest formation."""
    unit = state.unit(name if name in state.units or name in state.away else state.people[name].unit)
    quickest = max(effects_of(formation, state.numbers).pace for formation in FORMATIONS)
    return (traits(state, unit).troops.move + state.numbers.charge_move) * quickest
