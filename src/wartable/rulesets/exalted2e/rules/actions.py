"""Carries out an order, and sets the Speed and DV penalty of each action."""

from collections.abc import Callable
from typing import Any

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.core.ruleset import Blow
from wartable.rulesets.exalted2e.rules import attack, duel, regroup, specials
from wartable.rulesets.exalted2e.rules import orders as o
from wartable.rulesets.exalted2e.rules.clock import arrive
from wartable.rulesets.exalted2e.rules.movement import disengage
from wartable.rulesets.exalted2e.rules.rolls import command_roll, tire
from wartable.rulesets.exalted2e.rules.rout import shock
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.traits import traits


def charm_named(person: Person, name: str) -> Charm | None:
    return next((charm for charm in person.charms if charm.name == name), None)


def takes_the_action(unit: Unit, person: Person, charm: Charm) -> bool:
    """A commander's spell is the unit's action, and so is a Charm that does a spell's work."""
    return person.name == unit.commander and (charm.circle > 0 or charm.kind != "raise rating")


def _act(state: Battlefield, turn: Turn, unit: Unit, order: o.Action, name: str, speed: int, dv_penalty: int) -> None:
    turn.acted = True
    unit.action, unit.next_tick, unit.dv_penalty = name, state.clock + speed, dv_penalty
    unit.heading = order.toward or order.point


def _loose(state: Battlefield, assault: attack.Assault, fate: Fate) -> None:
    """An attack on a unit, with the rout check that an enemy's first missiles bring."""
    missile, who = assault.strike.range > 0, assault.striker or assault.unit
    fate.tell("{} shoots at {}." if missile else "{} attacks {}.", who.name, assault.target.name)
    attack.resolve(state, assault, fate)
    if missile:
        shock(state, assault.target, assault.unit, ("missiles", state.numbers.rout_missiles), fate)


def _attack(state: Battlefield, turn: Turn, unit: Unit, order: o.Attack, fate: Fate) -> None:
    assault = attack.by_unit(state, unit, state.units[order.target], ranged=order.ranged)
    _act(state, turn, unit, order, "Attack", assault.strike.speed, 1)
    turn.target = order.target
    if unit.aim == order.target:
        unit.aim = None
    _loose(state, assault, fate)
    tire(state, unit, fate)


def _guard(state: Battlefield, turn: Turn, unit: Unit, order: o.Guard, fate: Fate) -> None:
    _act(state, turn, unit, order, "Guard", 3, 0)
    if order.toward:
        fate.tell("{} makes for {}.", unit.name, order.toward)
    else:
        fate.tell("{} moves to new ground." if unit.heading else "{} stands on guard.", unit.name)


def _aim(state: Battlefield, turn: Turn, unit: Unit, order: o.Aim, fate: Fate) -> None:
    _act(state, turn, unit, order, "Aim", 3, 1)
    unit.aim = order.target
    fate.tell("{} aims at {}.", unit.name, order.target)


def _charge(state: Battlefield, turn: Turn, unit: Unit, order: o.Charge, fate: Fate) -> None:
    _act(state, turn, unit, order, "Charge", 3, 2)
    unit.charging = command_roll(state, unit, fate)
    if not unit.charging:
        fate.tell("{} is ordered to charge, but keeps its usual pace.", unit.name)
    else:
        fate.tell("{} charges at {}." if order.toward else "{} charges.", unit.name, order.toward or "")
    tire(state, unit, fate, charging=True)


def _change_formation(state: Battlefield, turn: Turn, unit: Unit, order: o.ChangeFormation, fate: Fate) -> None:
    _act(state, turn, unit, order, "Change formation", regroup.REGROUPING_TICKS, 1)
    regroup.change_formation(state, unit, order.formation, fate)


def _rally(state: Battlefield, turn: Turn, unit: Unit, order: o.Rally | o.Reform, fate: Fate) -> None:
    _act(state, turn, unit, order, "Rally", state.numbers.rally_speed, state.numbers.rally_dv)
    if isinstance(order, o.Rally):
        regroup.rally(state, unit, order.what, fate)
    else:
        heading, troops = unit.heading, state.away[order.troops]
        regroup.reform(state, unit, troops, fate)
        if troops.status == "fighting":
            troops.heading = heading


def _merge(state: Battlefield, turn: Turn, unit: Unit, order: o.Merge, fate: Fate) -> None:
    _act(state, turn, unit, order, "Merge", state.numbers.merge_speed, state.numbers.merge_dv)
    regroup.merge(state, unit, state.units[order.other], state.people[order.commander], fate)


def _split(state: Battlefield, turn: Turn, unit: Unit, order: o.Split, fate: Fate) -> None:
    _act(state, turn, unit, order, "Split", state.numbers.split_speed, state.numbers.split_dv)
    regroup.split(state, unit, state.people[order.character], order.members, order.relays, fate)


def _usurp(state: Battlefield, turn: Turn, unit: Unit, order: o.Usurp, fate: Fate) -> None:
    _act(state, turn, unit, order, "Usurp", 3, 1)
    specials.usurp(state, unit, state.people[order.character], fate)


def _snipe(state: Battlefield, turn: Turn, unit: Unit, order: o.Snipe, fate: Fate) -> None:
    assault = attack.by_sniper(state, unit, state.people[order.character], state.people[order.victim])
    turn.spent += (order.character,)
    if order.character == unit.commander:
        _act(state, turn, unit, order, "Attack", assault.strike.speed, 1)
        if unit.aim == assault.target.name:
            unit.aim = None
    fate.tell("{} snipes at {}.", order.character, order.victim)
    attack.resolve(state, assault, fate)


def _use(state: Battlefield, turn: Turn, unit: Unit, order: o.Use, fate: Fate) -> None:
    person = state.people[order.character]
    charm = charm_named(person, order.charm)
    assert charm
    if takes_the_action(unit, person, charm):
        _act(state, turn, unit, order, "Spell", specials.CASTING_TICKS, 2)
    elif charm.circle or charm.kind != "raise rating":
        turn.spent += (person.name,)
    at = state.units[order.target] if order.target else order.point if charm.kind == "move unit" else None
    specials.use(state, unit, person, charm, at, fate)


def _disengage(state: Battlefield, turn: Turn, unit: Unit, order: o.Disengage, fate: Fate) -> None:
    turn.tried_disengaging = True
    disengage(state, unit, fate)


def _apart(
    state: Battlefield, turn: Turn, unit: Unit, order: o.OwnAttack | o.Challenge | o.ChangeRole | o.Leave, fate: Fate
) -> None:
    """A special character's own attack, or what takes its place."""
    person = state.people[order.character]
    turn.spent += (person.name,)
    if isinstance(order, o.OwnAttack):
        _loose(state, attack.by_character(state, unit, person, state.units[order.target]), fate)
    elif isinstance(order, o.Challenge):
        duel.challenge(state, person, state.people[order.rival], fate)
    elif isinstance(order, o.ChangeRole):
        specials.change_role(unit, person, fate)
    else:
        specials.leave(state, unit, person, fate)


def _done(state: Battlefield, turn: Turn, unit: Unit, order: o.Done, fate: Fate) -> None:
    state.acting = None


_DEEDS: dict[str, Callable[[Battlefield, Turn, Unit, Any, Fate], None]] = {
    "attack": _attack,
    "guard": _guard,
    "aim": _aim,
    "charge": _charge,
    "change formation": _change_formation,
    "rally": _rally,
    "reform": _rally,
    "merge": _merge,
    "split": _split,
    "usurp": _usurp,
    "snipe": _snipe,
    "use": _use,
    "disengage": _disengage,
    "own attack": _apart,
    "challenge": _apart,
    "change role": _apart,
    "leave": _apart,
    "done": _done,
}


def apply(state: Battlefield, order: o.AnyOrder, fate: Fate) -> None:
    if isinstance(order, o.UnitOrder):
        turn, unit = state.acting, state.units[order.unit]
        assert turn
        _DEEDS[order.do](state, turn, unit, order, fate)
        if turn.acted:
            unit.attacked = False
    elif isinstance(order, o.Commit):
        arrive(state, state.away[order.unit], fate)
    elif isinstance(order, o.Strike):
        duel.strike(state, fate)
    else:
        duel.give_in(state, fate)


def assault_of(state: Battlefield, order: o.AnyOrder) -> attack.Assault | None:
    """The attack that an order makes, if it makes one."""
    if isinstance(order, o.Attack):
        return attack.by_unit(state, state.unit(order.unit), state.unit(order.target), ranged=order.ranged)
    if isinstance(order, o.Strike):
        return duel.next_blow(state)
    if not isinstance(order, o.OwnAttack | o.Snipe | o.Use):
        return None
    unit, person = state.units[order.unit], state.people[order.character]
    if isinstance(order, o.OwnAttack):
        return attack.by_character(state, unit, person, state.units[order.target])
    if isinstance(order, o.Snipe):
        return attack.by_sniper(state, unit, person, state.people[order.victim])
    charm = charm_named(person, order.charm)
    if charm and charm.kind == "damage" and order.target:
        return attack.by_charm(state, unit, person, charm, state.units[order.target])
    return None


def attack_alone(state: Battlefield, order: o.AnyOrder, fate: Fate) -> Blow | None:
    assault = assault_of(state, order)
    return attack.bare_blow(assault, fate) if assault else None


def plain_attack(state: Battlefield, attacker: str, target: str, how: str | None) -> o.Attack:
    """A charge only brings a unit up faster, so its odds are those of close combat."""
    for name in (attacker, target):
        if name not in state.units and name not in state.away:
            raise Forbidden(f"{name} is a character, and odds are between units. Name {state.people[name].unit}.")
    unit = state.unit(attacker)
    if unit.side == state.unit(target).side:
        raise Forbidden(f"{attacker} and {target} are on the same side.")
    ranged = how == "ranged" or (how is None and unit.troops.ranged is not None and unit.troops.close is None)
    if ranged and traits(state, unit).ranged is None:
        raise Forbidden(f"{attacker} has no ranged weapons.")
    return o.Attack(unit=attacker, target=target, ranged=ranged)


def character_of(state: Battlefield, order: o.AnyOrder) -> str | None:
    if (character := getattr(order, "character", None)) is not None:
        return str(character)
    unit = state.units.get(order.unit) if isinstance(order, o.UnitOrder) else None
    return unit.commander if unit and unit.alone else None
