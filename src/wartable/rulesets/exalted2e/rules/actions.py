"""Hands each order to its rule."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wartable.kit import Fate, Forbidden, find, named
from wartable.rulesets.exalted2e.model.orders import AnyOrder, Commit, Done, SetAnswer, Strike, Stunt, UnitOrder
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules import turns
from wartable.rulesets.exalted2e.rules.characters import duels, heroes, own_attacks, sniping, sorcerers, spells
from wartable.rulesets.exalted2e.rules.charms import standing_answers, stunts
from wartable.rulesets.exalted2e.rules.combat import attacks, engagement, movement
from wartable.rulesets.exalted2e.rules.field import member_named
from wartable.rulesets.exalted2e.rules.time import join_war, ticks
from wartable.rulesets.exalted2e.rules.units import changing_formation, merging_and_splitting, rallying


class Rule(NamedTuple):
    why_not: Callable[[Battlefield, Turn, Unit, Any], str | None]
    carry_out: Callable[[Battlefield, Turn, Unit, Any, Fate], None]


RULES = {
    "attack": Rule(attacks.why_not_attack, attacks.attack),
    "aim": Rule(attacks.why_not_aim, attacks.aim),
    "guard": Rule(turns.why_not_act, movement.guard),
    "charge": Rule(movement.why_not_charge, movement.charge),
    "disengage": Rule(engagement.why_not_disengage, engagement.disengage),
    "change formation": Rule(changing_formation.why_not_change_formation, changing_formation.change_formation),
    "rally": Rule(rallying.why_not_rally, rallying.rally),
    "reform": Rule(rallying.why_not_reform, rallying.reform),
    "merge": Rule(merging_and_splitting.why_not_merge, merging_and_splitting.merge),
    "split": Rule(merging_and_splitting.why_not_split, merging_and_splitting.split),
    "usurp": Rule(heroes.why_not_usurp, heroes.usurp),
    "own attack": Rule(own_attacks.why_not_own_attack, own_attacks.own_attack),
    "challenge": Rule(duels.why_not_challenge, duels.challenge),
    "snipe": Rule(sniping.why_not_snipe, sniping.snipe),
    "use": Rule(spells.why_not_use, spells.use),
    "change role": Rule(sorcerers.why_not_change_role, sorcerers.change_role),
    "leave": Rule(sorcerers.why_not_leave, sorcerers.leave),
    "done": Rule(ticks.why_not_end_turn, ticks.end_turn),
}


def _why_not_stunt(state: Battlefield, name: str) -> str | None:
    if state.duel:
        return duels.why_not_duel(state, name) or stunts.why_not_stunt(state.people[name])
    if state.acting is None:
        return "No unit is acting."
    try:
        return stunts.why_not_stunt(member_named(state, state.units[state.acting.unit], name))
    except Forbidden as unknown_name:
        return str(unknown_name)


def why_not(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, Commit):
        return join_war.why_not_commit(state, order.unit)
    if isinstance(order, Stunt):
        return _why_not_stunt(state, order.character)
    if isinstance(order, SetAnswer):
        return standing_answers.why_not_set(state, order)
    if not isinstance(order, UnitOrder):
        return duels.why_not_duel(state, order.character)
    if state.duel:
        return "The duel is fought out before the battle goes on."
    if state.acting is None:
        return "No unit is acting."
    if order.unit != state.acting.unit:
        return f"It is the turn of {state.acting.unit}."
    try:
        return RULES[order.do].why_not(state, state.acting, state.units[order.unit], order)
    except Forbidden as unknown_name:
        return str(unknown_name)


def check(state: Battlefield, order: AnyOrder) -> None:
    if reason := why_not(state, order):
        raise Forbidden(reason)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    if isinstance(order, UnitOrder):
        turn, unit = state.acting, state.units[order.unit]
        assert turn
        RULES[order.do].carry_out(state, turn, unit, order, fate)
        if turn.acted:
            unit.attacked = False
    elif isinstance(order, Commit):
        join_war.arrive(state, order.unit, fate)
    elif isinstance(order, Stunt):
        stunts.stunt(named("character", order.character, state.people), fate)
    elif isinstance(order, SetAnswer):
        standing_answers.set_answer(state, order, fate)
    elif isinstance(order, Strike):
        duels.strike(state, fate)
    else:
        duels.give_in(state, fate)


def actor_of(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, Stunt):
        person = named("character", order.character, state.people)
        return stunts.whose_stunt(state.unit(person.unit), person)
    if (character := getattr(order, "character", None)) is not None:
        return find(character, state.people) or str(character)
    unit = state.units.get(order.unit) if isinstance(order, UnitOrder) else None
    if unit is None:
        return None
    if isinstance(order, Done) and state.acting:
        return ticks.who_ends_turn(state, unit, state.acting)
    return unit.commander if unit.alone else unit.name
