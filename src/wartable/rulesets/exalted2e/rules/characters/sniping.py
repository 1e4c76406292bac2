"""A commander or a sorcerer singles out an enemy character."""

from wartable.kit import Fate, named
from wartable.rulesets.exalted2e.model.orders import Snipe
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.character_stats import own_dv
from wartable.rulesets.exalted2e.rules.characters.own_attacks import bow_reach
from wartable.rulesets.exalted2e.rules.combat.attacks import Assault, aim_bonus, on_person, range_penalty, resolve
from wartable.rulesets.exalted2e.rules.dice import SNIPE
from wartable.rulesets.exalted2e.rules.field import foe_named, member_named, why_not_reach
from wartable.rulesets.exalted2e.rules.turns import (
    ENGAGED,
    take_action,
    why_not_act,
    why_not_act_apart,
    why_not_move_apart,
)
from wartable.rulesets.exalted2e.rules.units.traits import traits, war_cap


def why_not_snipe(state: Battlefield, turn: Turn, unit: Unit, order: Snipe) -> str | None:
    person = member_named(state, unit, order.character)
    if person.name == unit.commander:
        reason = why_not_act(state, turn, unit, order) or (ENGAGED if unit.engaged else None)
    elif person.role == "hero":
        reason = "A hero never snipes, even with a ranged weapon. A hero can duel another hero."
    else:
        reason = why_not_act_apart(state, turn, unit, person) or why_not_move_apart(order)
    if reason:
        return reason
    if not person.card.bow:
        return f"A snipe needs a ranged weapon, and {person.name} has none."
    _, theirs = foe_named(state, unit, order.victim)
    if theirs.alone:
        return "A snipe picks a character out of a unit. One who is alone is simply attacked."
    return why_not_reach(unit, theirs, bow_reach(state, unit, person))


def by_sniper(state: Battlefield, unit: Unit, person: Person, victim: Person) -> Assault:
    target = state.units[victim.unit]
    strike, theirs = traits(state, unit).fighters[person.name].ranged, traits(state, target)
    assert strike is not None
    screen = (min if target.formation == "unordered" else max)(theirs.drill, theirs.magnitude)
    bonus = (
        ("screened by the unit", -(screen // state.numbers.snipe_divisor)),
        range_penalty(state, strike, unit, target),
    )
    dv = list(own_dv(victim.card, war_cap(state, target, victim)))
    aim = (aim_bonus(unit.aim == target.name),) if person.name == unit.commander else ()
    return Assault(unit, person, target, victim, on_person(person, victim, strike, bonus, dv, aim, SNIPE))


def snipe(state: Battlefield, turn: Turn, unit: Unit, order: Snipe, fate: Fate) -> None:
    person = named("character", order.character, state.people)
    assault = by_sniper(state, unit, person, state.people[order.victim])
    turn.spent += (person.name,)
    if person.name == unit.commander:
        take_action(state, turn, unit, order, "Attack", assault.working.strike.speed, 1)
        if unit.aim == assault.target.name:
            unit.aim = None
    fate.tell("{} sniped at {}.", person.name, order.victim)
    resolve(state, assault, fate)
