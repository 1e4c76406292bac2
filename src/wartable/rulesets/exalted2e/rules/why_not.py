"""Why an order is not allowed, in the words of the rule."""

from collections.abc import Callable
from math import hypot
from typing import Any

from wartable.core.faults import Forbidden
from wartable.core.words import unknown
from wartable.rulesets.exalted2e.rules import orders as o
from wartable.rulesets.exalted2e.rules.actions import charm_named, takes_the_action
from wartable.rulesets.exalted2e.rules.charms import BOOSTS, HOSTILE, ORDERED, can_pay, may_aid_unit, price
from wartable.rulesets.exalted2e.rules.duel import duellists
from wartable.rulesets.exalted2e.rules.formations import ranks_of
from wartable.rulesets.exalted2e.rules.ground import CONTACT, MARGIN, TOUCHING, distance
from wartable.rulesets.exalted2e.rules.ranks import room
from wartable.rulesets.exalted2e.rules.specials import bow_reach, charm_reach, furthest_reach, may_order
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

HERO_CHARMS = (
    "A hero's Charms strengthen only their own attack or their own close rating. "
    "A hero cannot defend or otherwise aid the unit with them."
)
ENGAGED = "An engaged unit can neither move nor shoot. It must disengage first."


def _need(allowed: object, rule: str) -> None:
    if not allowed:
        raise Forbidden(rule)


def _enemy(state: Battlefield, unit: Unit, name: str | None) -> Unit:
    target = state.units.get(name or "")
    if target is None or target.side == unit.side:
        raise Forbidden(unknown("enemy unit", name or "", [enemy.name for enemy in state.enemies(unit)]))
    return target


def _member(state: Battlefield, unit: Unit, name: str) -> Person:
    if name != unit.commander and name not in unit.specials:
        raise Forbidden(unknown(f"character of {unit.name}", name, [unit.commander, *unit.specials]))
    return state.people[name]


def _foe(state: Battlefield, unit: Unit, name: str) -> tuple[Person, Unit]:
    """An enemy character who can be picked out, and their unit."""
    person = state.people.get(name)
    theirs = state.units.get(person.unit) if person and person.side != unit.side else None
    if person is None or theirs is None or name not in (theirs.commander, *theirs.specials):
        raise Forbidden(f"No enemy character on the field is called '{name[:80]}'.")
    return person, theirs


def _action(state: Battlefield, turn: Turn, unit: Unit, order: o.Action) -> None:
    _need(not turn.acted, f"{unit.name} has taken its action.")
    if order.toward is None and order.x is None and order.y is None:
        return
    _need(not unit.engaged, ENGAGED)
    _need(not unit.hesitating, f"{unit.name} is hesitating, and cannot move until its next action.")
    if order.toward is None:
        _need(order.point, "A point needs both x and y.")
        _need(state.edges.hold(order.x or 0, order.y or 0, MARGIN), f"That is over {MARGIN} yards off the field.")
    else:
        _need(order.x is None and order.y is None, "A unit makes for a unit or a point, not both.")
        if order.toward not in state.units or order.toward == unit.name:
            raise Forbidden(
                unknown("unit to make for", order.toward, [name for name in state.units if name != unit.name])
            )


def _free(state: Battlefield, turn: Turn, unit: Unit, person: Person) -> None:
    """For a special character's own attack, or what takes its place."""
    _need(person.name != unit.commander, "A commander wears the unit, and acts through it.")
    _need(person.role != "relay", "A relay passes on orders, and has no attack or action of their own.")
    _need(state.clock >= person.casting_until, f"{person.name} is casting, and does nothing more for 5 ticks.")
    _need(person.name not in turn.spent, f"{person.name} acts once for each action of the unit.")


def _stays(order: o.Action) -> None:
    _need(not order.place, "Only the unit's own action can name somewhere to make for.")


def _follows_the_unit(turn: Turn, target: Unit) -> None:
    _need(turn.target, "A hero strikes only after the unit attacks, and at the same target.")
    _need(turn.target == target.name, "A hero attacks only the unit's target. For another, they must break away.")


def _in_reach(unit: Unit, target: Unit, reach: int) -> None:
    _need(distance(unit, target) <= reach, f"{target.name} is out of reach.")


def _attack(state: Battlefield, turn: Turn, unit: Unit, order: o.Attack) -> None:
    target = _enemy(state, unit, order.target)
    _action(state, turn, unit, order)
    if order.ranged:
        _need(traits(state, unit).ranged, f"{unit.name} has no ranged weapons.")
        _need(not unit.engaged, ENGAGED)
        _in_reach(unit, target, traits(state, unit).reach)
    else:
        _need(target.name in unit.engaged, f"Close combat is only with an engaged enemy, within {CONTACT} yards.")


def _aim(state: Battlefield, turn: Turn, unit: Unit, order: o.Aim) -> None:
    _enemy(state, unit, order.target)
    _action(state, turn, unit, order)
    _need(unit.aim != order.target, f"{unit.name} has already aimed at {order.target}.")


def _charge(state: Battlefield, turn: Turn, unit: Unit, order: o.Charge) -> None:
    _action(state, turn, unit, order)
    _need(order.place, "A charge needs a unit or a point to make for.")


def _change_formation(state: Battlefield, turn: Turn, unit: Unit, order: o.ChangeFormation) -> None:
    _action(state, turn, unit, order)
    _need(not unit.alone, "A character alone has no formation.")
    _need(order.formation != unit.formation, f"{unit.name} is already in that formation.")
    if order.formation not in traits(state, unit).formations:
        least = ranks_of(order.formation, state.numbers).least_drill
        raise Forbidden(f"{order.formation.capitalize()} formation needs an effective Drill of {least}.")


def _rally(state: Battlefield, turn: Turn, unit: Unit, order: o.Rally) -> None:
    _action(state, turn, unit, order)
    _need(not unit.alone, "A character alone has no troops to rally.")
    if order.what == "relay":
        _need(room(state, unit) > 0, "A new relay needs a free slot: a unit has two for each dot of Magnitude.")
    elif order.what == "troops":
        _need(unit.scattered, "A Rally restores only a dot that a rout check scattered.")
    else:
        _need(unit.endurance < unit.troops.endurance, f"{unit.name} has lost no Endurance.")


def _reform(state: Battlefield, turn: Turn, unit: Unit, order: o.Reform) -> None:
    _action(state, turn, unit, order)
    troops = state.away.get(order.troops)
    if troops is None or troops.side != unit.side or troops.status != "scattered":
        raise Forbidden("Only a unit of this side that lies scattered can be reformed, and only once.")
    _need(unit.commander in troops.reformers, "Only a unit's own sorcerers, or its commander, can reform it.")
    _need(unit.alone, "Troops are reformed by a character who has no other unit to lead.")


def _merge(state: Battlefield, turn: Turn, unit: Unit, order: o.Merge) -> None:
    _action(state, turn, unit, order)
    other = state.units.get(order.other)
    if other is None or other is unit or other.side != unit.side:
        raise Forbidden(unknown("friendly unit", order.other, [friend.name for friend in state.friends(unit)]))
    _need(distance(unit, other) <= TOUCHING, f"Units merge only within {CONTACT} yards of each other.")
    _need(order.commander in (unit.commander, other.commander), "One of the two commanders leads the merged unit.")


def _split(state: Battlefield, turn: Turn, unit: Unit, order: o.Split) -> None:
    person = _member(state, unit, order.character)
    _need(person.name != unit.commander, "A commander stays with the unit. A hero leads the part that splits off.")
    _need(person.role != "sorcerer", "A sorcerer cannot split the unit. They can leave it alone, and merge later.")
    _need(person.role == "hero", "Only a hero can split a unit.")
    _action(state, turn, unit, order)
    _need(1 <= order.members <= unit.members // 2, "A hero takes up to half of the members, and counts as one.")
    most = min(traits(state, unit).relays, order.members - 1)
    _need(0 <= order.relays <= most, "The relays that a hero takes must be the unit's, and count among the members.")
    _need(unit.members - order.members >= len(unit.specials) - order.relays, "Too few members would stay behind.")


def _usurp(state: Battlefield, turn: Turn, unit: Unit, order: o.Usurp) -> None:
    person = _member(state, unit, order.character)
    _need(person.name != unit.commander, f"{person.name} is already in command.")
    _need(person.role == "hero", "Only a hero can take command in battle.")
    _action(state, turn, unit, order)


def _snipe(state: Battlefield, turn: Turn, unit: Unit, order: o.Snipe) -> None:
    person = _member(state, unit, order.character)
    if person.name == unit.commander:
        _action(state, turn, unit, order)
        _need(not unit.engaged, ENGAGED)
    else:
        _need(person.role != "hero", "A hero never snipes, even with a ranged weapon. A hero can duel another hero.")
        _free(state, turn, unit, person)
        _stays(order)
    _need(person.card.bow, f"A snipe needs a ranged weapon, and {person.name} has none.")
    _, theirs = _foe(state, unit, order.victim)
    _need(not theirs.alone, "A snipe picks a character out of a unit. One who is alone is simply attacked.")
    _in_reach(unit, theirs, bow_reach(state, unit, person))


def _may_use(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> None:
    if charm.kind not in ORDERED:
        shields = charm.kind not in BOOSTS or charm.aids_unit
        _need(person.role != "hero" or not shields or may_aid_unit(state, unit, person), HERO_CHARMS)
        raise Forbidden(f"{charm.name} is not ordered: it is offered at the step where it applies.")
    if not may_order(state, unit, person, charm):
        _need(person.role != "relay", "A relay uses no Charms for the unit.")
        _need(person.role != "sorcerer", "In this battle a sorcerer's Charms cannot aid the unit.")
        raise Forbidden("A hero is in the thick of it, and casts no sorcery." if charm.circle else HERO_CHARMS)
    _need(state.clock >= person.casting_until, f"{person.name} is casting, and does nothing more for 5 ticks.")
    _need(can_pay(state, person, charm), f"{person.name} cannot pay for {charm.name}: {price(charm)}.")


def _use(state: Battlefield, turn: Turn, unit: Unit, order: o.Use) -> None:
    person = _member(state, unit, order.character)
    if (charm := charm_named(person, order.charm)) is None:
        raise Forbidden(unknown(f"Charm or spell of {person.name}", order.charm, [one.name for one in person.charms]))
    _may_use(state, unit, person, charm)
    moves, action = charm.kind == "move unit", takes_the_action(unit, person, charm)
    if action:
        _action(state, turn, unit, o.Guard(unit=unit.name) if moves else order)
    else:
        if charm.circle or charm.kind != "raise rating":
            _free(state, turn, unit, person)
        if not moves:
            _stays(order)
    if charm.kind in HOSTILE:
        target = _enemy(state, unit, order.target)
        if person.role == "hero" and not action:
            _follows_the_unit(turn, target)
        _in_reach(unit, target, charm_reach(state, charm))
        return
    _need(order.target is None, f"{charm.name} takes no target.")
    if moves:
        x, y = order.x or 0, order.y or 0
        _need(order.point and not order.toward and state.edges.hold(x, y), f"{charm.name} needs a point on the field.")
        _need(hypot(x - unit.x, y - unit.y) <= charm.range, f"{charm.name} carries {charm.range:,} yards at most.")
    else:
        _need(not person.raised, f"{person.name}'s rating is already raised.")


def _disengage(state: Battlefield, turn: Turn, unit: Unit, order: o.Disengage) -> None:
    _need(unit.engaged, f"{unit.name} is not engaged.")
    _need(not turn.acted and not turn.tried_disengaging, "A unit tries to disengage once, before its action.")


def _own_attack(state: Battlefield, turn: Turn, unit: Unit, order: o.OwnAttack) -> None:
    person, target = _member(state, unit, order.character), _enemy(state, unit, order.target)
    _free(state, turn, unit, person)
    if person.role == "hero":
        _follows_the_unit(turn, target)
        if target.name in unit.engaged:
            return
        _need(person.card.bow, f"{person.name} has no ranged weapon.")
    _need(person.card.bow, f"A sorcerer attacks only at range, and {person.name} has no ranged weapon.")
    _in_reach(unit, target, bow_reach(state, unit, person))


def _challenge(state: Battlefield, turn: Turn, unit: Unit, order: o.Challenge) -> None:
    person = _member(state, unit, order.character)
    rival, theirs = _foe(state, unit, order.rival)
    _free(state, turn, unit, person)
    _need(person.role == rival.role == "hero" and rival.name != theirs.commander, "Only a hero duels, and only a hero.")
    _follows_the_unit(turn, theirs)
    _need(rival.name not in person.challenged, "Two heroes have one challenge between them.")
    if theirs.name not in unit.engaged:
        _in_reach(unit, theirs, furthest_reach(state, unit, person))


def _change_role(state: Battlefield, turn: Turn, unit: Unit, order: o.ChangeRole) -> None:
    _free(state, turn, unit, _member(state, unit, order.character))


def _leave(state: Battlefield, turn: Turn, unit: Unit, order: o.Leave) -> None:
    person = _member(state, unit, order.character)
    _free(state, turn, unit, person)
    _need(person.role == "sorcerer", "A hero breaks away by the Split action.")


def _done(state: Battlefield, turn: Turn, unit: Unit, order: o.Done) -> None:
    _need(turn.acted, f"{unit.name} must take an action. To wait, it can guard.")


_RULES: dict[str, Callable[[Battlefield, Turn, Unit, Any], None]] = {
    "attack": _attack,
    "guard": _action,
    "aim": _aim,
    "charge": _charge,
    "change formation": _change_formation,
    "rally": _rally,
    "reform": _reform,
    "merge": _merge,
    "split": _split,
    "usurp": _usurp,
    "snipe": _snipe,
    "use": _use,
    "disengage": _disengage,
    "own attack": _own_attack,
    "challenge": _challenge,
    "change role": _change_role,
    "leave": _leave,
    "done": _done,
}


def check(state: Battlefield, order: o.AnyOrder) -> None:
    if isinstance(order, o.Commit):
        _need(order.unit in [unit.name for unit in state.reserves()], "Only a unit in reserve can be committed.")
    elif isinstance(order, o.Strike | o.Yield):
        _need(state.duel, "There is no duel.")
        _need(order.character == duellists(state)[0].name, f"The next blow is {duellists(state)[0].name}'s.")
    else:
        _need(not state.duel, "The duel is fought out before the battle goes on.")
        if state.acting is None:
            raise Forbidden("No unit is acting.")
        _need(order.unit == state.acting.unit, f"It is {state.acting.unit} that acts now.")
        _RULES[order.do](state, state.acting, state.units[order.unit], order)


def refusal(state: Battlefield, order: o.AnyOrder) -> str | None:
    try:
        check(state, order)
    except Forbidden as rule:
        return str(rule)
    return None
