"""Each hero and sorcerer makes one attack of their own for each action of the unit, under their `war_cap`."""

from wartable.kit import Fate, named
from wartable.rulesets.exalted2e.model.orders import OwnAttack
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.characters.heroes import why_not_follow_up
from wartable.rulesets.exalted2e.rules.charms.using import charm_reach, hostile_charms
from wartable.rulesets.exalted2e.rules.combat.attacks import Assault, attack_unit, by_character
from wartable.rulesets.exalted2e.rules.field import distance, enemy_named, member_named, why_not_reach
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart
from wartable.rulesets.exalted2e.rules.units.traits import traits


def bow_reach(state: Battlefield, unit: Unit, person: Person) -> int:
    return traits(state, unit).fighters[person.name].reach


def furthest_reach(state: Battlefield, unit: Unit, person: Person) -> int:
    reach = bow_reach(state, unit, person)
    for charm in hostile_charms(state, unit, person):
        reach = max(reach, charm_reach(state, charm))
    return reach


def has_attack_left(state: Battlefield, turn: Turn, person: Person) -> bool:
    return person.name not in turn.spent and state.clock >= person.casting_until


def can_strike(state: Battlefield, unit: Unit, turn: Turn, person: Person) -> bool:
    """Whether a hero or a sorcerer has their own attack left, and a target for it."""
    if not has_attack_left(state, turn, person):
        return False
    if person.role == "hero":
        target = state.units.get(turn.target or "")
        return target is not None and (target.name in unit.engaged or _reaches(state, unit, person, target))
    for enemy in state.enemies(unit):
        if _reaches(state, unit, person, enemy):
            return True
    return False


def _reaches(state: Battlefield, unit: Unit, person: Person, target: Unit) -> bool:
    """With a bow, or with a Charm."""
    yards = distance(unit, target)
    if yards <= bow_reach(state, unit, person):
        return True
    return any(yards <= charm_reach(state, charm) for charm in hostile_charms(state, unit, person))


def why_not_own_attack(state: Battlefield, turn: Turn, unit: Unit, order: OwnAttack) -> str | None:
    person, target = member_named(state, unit, order.character), enemy_named(state, unit, order.target)
    if reason := why_not_act_apart(state, turn, unit, person):
        return reason
    if person.role == "hero":
        if reason := why_not_follow_up(turn, target):
            return reason
        if target.name in unit.engaged:
            return None
        if not person.card.bow:
            return f"{person.name} has no ranged weapon."
    elif not person.card.bow:
        return f"A sorcerer attacks only at range, and {person.name} has no ranged weapon."
    return why_not_reach(unit, target, bow_reach(state, unit, person))


def own_attack(state: Battlefield, turn: Turn, unit: Unit, order: OwnAttack, fate: Fate) -> None:
    person, target = named("character", order.character, state.people), named("unit", order.target, state.units)
    turn.spent += (person.name,)
    attack_unit(state, Assault(unit, person, target, None, by_character(state, unit, person, target)), fate)
