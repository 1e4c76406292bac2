"""After the unit's action, its turn waits for each hero and sorcerer who has an attack worth making."""

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.chances import chance_to_hit
from wartable.rulesets.exalted2e.rules.attacks import by_character
from wartable.rulesets.exalted2e.rules.charms import charm_reach, hostile_charms
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.names import member_named
from wartable.rulesets.exalted2e.rules.orders import Done
from wartable.rulesets.exalted2e.rules.own_attacks import bow_reach, can_strike, has_attack_left
from wartable.rulesets.exalted2e.rules.rout import can_rout
from wartable.rulesets.exalted2e.rules.sniping import by_sniper
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart
from wartable.rulesets.exalted2e.rules.wearing import traits

LONG_SHOT = 0.01  # the least chance to hit that is worth waiting for


def _worth_a_shot(state: Battlefield, unit: Unit, sorcerer: Person, enemy: Unit) -> bool:
    """Even a miss brings the rout check for first missiles. A snipe counts if the commander has no successor."""
    if can_rout(enemy) and ("missiles", unit.origin) not in enemy.shocks:
        return True
    if chance_to_hit(by_character(state, unit, sorcerer, enemy)) >= LONG_SHOT:
        return True
    if enemy.alone or traits(state, enemy).heroes:
        return False
    return chance_to_hit(by_sniper(state, unit, sorcerer, state.people[enemy.commander]).working) >= LONG_SHOT


def _has_a_mark(state: Battlefield, unit: Unit, sorcerer: Person) -> bool:
    bow = bow_reach(state, unit, sorcerer)
    for enemy in state.units.values():
        if enemy.side != unit.side and distance(unit, enemy) <= bow and _worth_a_shot(state, unit, sorcerer, enemy):
            return True
    for charm in hostile_charms(state, unit, sorcerer):
        if any(distance(unit, enemy) <= charm_reach(state, charm) for enemy in state.enemies(unit)):
            return True
    return False


def _is_awaited(state: Battlefield, unit: Unit, turn: Turn, person: Person) -> bool:
    if person.role == "hero":
        return can_strike(state, unit, turn, person)
    return has_attack_left(state, turn, person) and _has_a_mark(state, unit, person)


def turn_waits(state: Battlefield, unit: Unit, turn: Turn) -> bool:
    for name in traits(state, unit).heroes_and_sorcerers:
        if name not in turn.spent and _is_awaited(state, unit, turn, state.people[name]):
            return True
    return False


def _awaited(state: Battlefield, unit: Unit, turn: Turn) -> list[str]:
    names = traits(state, unit).heroes_and_sorcerers
    return [name for name in names if _is_awaited(state, unit, turn, state.people[name])]


def why_not_end_turn(state: Battlefield, turn: Turn, unit: Unit, order: Done) -> str | None:
    if not turn.acted:
        return f"{unit.name} must take an action. To wait, it can guard."
    return why_not_act_apart(state, turn, unit, member_named(state, unit, order.character)) if order.character else None


def end_turn(state: Battlefield, turn: Turn, unit: Unit, order: Done, fate: Fate) -> None:
    if order.character:
        person = member_named(state, unit, order.character)
        turn.spent += (person.name,)
        fate.tell("{} holds back.", person.name)
    else:
        state.acting = None


def endings(state: Battlefield, unit: Unit, turn: Turn) -> list[Done]:
    """Where the turn waits for several, each can give up their own attack alone."""
    names = _awaited(state, unit, turn)
    own = [Done(unit=unit.name, character=name) for name in names] if len(names) > 1 else []
    return [*own, Done(unit=unit.name)]


def who_ends_turn(state: Battlefield, unit: Unit, turn: Turn) -> str:
    """The one character whose attack would be lost. Where there are more, it is for their side to say."""
    names = _awaited(state, unit, turn)
    return names[0] if len(names) == 1 else state.sides[unit.side]
