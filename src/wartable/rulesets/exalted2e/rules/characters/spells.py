"""Spells, and the Charms that are ordered like them."""

from math import dist

from wartable.kit import Fate, Moves, named
from wartable.rulesets.exalted2e.model.charms import FOR_TROOPS, HOSTILE, SCENE, Charm
from wartable.rulesets.exalted2e.model.orders import Use
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.characters.heroes import why_not_follow_up
from wartable.rulesets.exalted2e.rules.charms.using import (
    CASTING_TICKS,
    can_pay,
    charm_reach,
    covers_unit,
    kept_up,
    pay,
    price,
    remind,
    struck_by,
    until_words,
    why_not_in_this_role,
    why_not_order,
)
from wartable.rulesets.exalted2e.rules.combat.attacks import Assault, by_charm, resolve
from wartable.rulesets.exalted2e.rules.combat.engagement import meet
from wartable.rulesets.exalted2e.rules.field import charm_named, enemy_named, member_named, release, why_not_reach
from wartable.rulesets.exalted2e.rules.turns import (
    take_action,
    why_not_act,
    why_not_act_again,
    why_not_act_apart,
    why_not_move_apart,
    why_not_while_casting,
)
from wartable.rulesets.exalted2e.rules.units.formations import can_hold
from wartable.rulesets.exalted2e.rules.units.rout import rout_check, shock
from wartable.rulesets.exalted2e.rules.units.slots import resize, tell_of_drill
from wartable.rulesets.exalted2e.rules.units.traits import traits

# A Charm with a duration begins, and ends.


def keep_up(state: Battlefield, unit: Unit, person: Person, charm: Charm, fate: Fate) -> None:
    until, drill = min(state.clock + charm.lasts, SCENE), traits(state, unit).drill
    person.lasting += ((charm.name, until),)
    state.next_lapse = min(state.next_lapse, until)
    covered = unit if covers_unit(state, unit, person, charm) else person
    fate.tell_numbers(person.side, "It covers {} {}, with its motes committed.", covered.name, until_words(until))
    tell_of_drill(state, unit, drill, fate)


def _lapse(state: Battlefield, person: Person, name: str, fate: Fate) -> None:
    person.lasting = tuple(each for each in person.lasting if each[0] != name)
    if person.out or (unit := state.units.get(person.unit)) is None:
        return
    state.mark_time(fate)
    fate.tell("{}'s {} ended.", person.name, name)
    if not can_hold(unit.formation, traits(state, unit).drill, state.numbers):
        resize(state, unit, unit.members, fate)


def end_lapsed(state: Battlefield, fate: Fate) -> None:
    for person in list(state.people.values()):
        for name, until in person.lasting:
            if until <= state.clock:
                _lapse(state, person, name, fate)
    state.next_lapse = min((until for one in state.people.values() for _, until in one.lasting), default=SCENE)


def _takes_an_action(charm: Charm) -> bool:
    """A commander's is the unit's action. Anyone else's takes the place of their own attack."""
    return charm.circle > 0 or charm.kind in (*HOSTILE, "move unit")


def _why_not_this_user(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> str | None:
    if not charm.ordered:
        reason = why_not_in_this_role(state, unit, person, charm, for_unit=charm.aids_unit)
        return reason or f"{charm.name} is not ordered: it is offered at the step where it applies."
    if reason := why_not_order(state, unit, person, charm):
        return reason
    if charm in kept_up(person):
        return f"{person.name} is already keeping up {charm.name}."
    if charm.kind in FOR_TROOPS and unit.alone:
        return f"{charm.name} is for troops, and {person.name} is alone."
    if reason := why_not_while_casting(state, person):
        return reason
    return None if can_pay(state, person, charm) else f"{person.name} cannot pay for {charm.name}: {price(charm)}."


def _why_not_now(state: Battlefield, turn: Turn, unit: Unit, person: Person, charm: Charm, order: Use) -> str | None:
    carries = charm.kind == "move unit"  # then the order's point is where it carries the unit, and no march
    if _takes_an_action(charm):
        if person.name == unit.commander:
            return why_not_act_again(turn, unit) if carries else why_not_act(state, turn, unit, order)
        if reason := why_not_act_apart(state, turn, unit, person):
            return reason
    return None if carries else why_not_move_apart(order)


def _why_not_carry(state: Battlefield, unit: Unit, charm: Charm, order: Use) -> str | None:
    if order.point is None or order.toward or not state.edges.hold(*order.point):
        return f"{charm.name} needs a point on the field."
    if dist(order.point, (unit.x, unit.y)) > charm.range:
        return f"{charm.name} carries {charm.range:,} yards at most."
    return None


def why_not_use(state: Battlefield, turn: Turn, unit: Unit, order: Use) -> str | None:
    person = member_named(state, unit, order.character)
    charm = charm_named(person, order.charm)
    if reason := _why_not_this_user(state, unit, person, charm) or _why_not_now(
        state, turn, unit, person, charm, order
    ):
        return reason
    if charm.kind in HOSTILE:
        target = enemy_named(state, unit, order.target or "")
        if person.role == "hero" and person.name != unit.commander and (reason := why_not_follow_up(turn, target)):
            return reason
        return why_not_reach(unit, target, charm_reach(state, charm))
    if order.target is not None:
        return f"{charm.name} takes no target."
    if charm.kind == "move unit":
        return _why_not_carry(state, unit, charm, order)
    if charm.kind == "raise rating" and person.raised:
        return f"{person.name}'s rating is already raised."
    return f"{charm.name} is used once in a turn." if (person.name, charm.name) in turn.used else None


def _strike(state: Battlefield, unit: Unit, person: Person, charm: Charm, target: Unit, fate: Fate) -> None:
    dread = state.numbers.rout_spell * charm.circle
    if charm.kind == "damage":
        resolve(state, Assault(unit, person, target, None, by_charm(state, unit, person, charm, target)), fate)
        trigger = ("a spell", dread) if charm.circle else ("missiles", state.numbers.rout_missiles)
        shock(state, target, unit, trigger, fate, person.name)
    else:
        rout_check(state, target, (charm.name, charm.amount + dread), fate, person.name)


def _cast_at(state: Battlefield, unit: Unit, person: Person, charm: Charm, target: Unit, fate: Fate) -> None:
    for struck in struck_by(state, unit, charm, target):
        fate.tell("It was aimed at {}." if struck is target else "It caught {} too.", struck.name)
        _strike(state, unit, person, charm, struck, fate)


def _carry(state: Battlefield, unit: Unit, to: tuple[float, float], fate: Fate) -> None:
    fate.tell("It carried {} across the field.", unit.name)
    release(state, unit)
    unit.x, unit.y, unit.heading = *to, None
    fate.signal(Moves(unit.name, to))
    meet(state, unit, fate)


def use(state: Battlefield, turn: Turn, unit: Unit, order: Use, fate: Fate) -> None:
    person = named("character", order.character, state.people)
    charm = charm_named(person, order.charm)
    remind(state, person, [charm], fate)
    if _takes_an_action(charm) and person.name == unit.commander:
        take_action(state, turn, unit, order, "Spell", CASTING_TICKS, 2)
    elif _takes_an_action(charm):
        turn.spent += (person.name,)
        if charm.circle:
            person.casting_until = state.clock + CASTING_TICKS
    turn.used += ((person.name, charm.name),)
    pay(person, charm, fate)
    if order.target:
        _cast_at(state, unit, person, charm, named("unit", order.target, state.units), fate)
    elif charm.kind == "move unit" and order.point:
        _carry(state, unit, order.point, fate)
    elif charm.lasts:
        keep_up(state, unit, person, charm, fate)
    elif charm.kind == "raise rating":
        person.raised = charm.amount
        fate.tell_numbers(person.side, "Their rating rose by {}, until the unit next acts.", charm.amount)
