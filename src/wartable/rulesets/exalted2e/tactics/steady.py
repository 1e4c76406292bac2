"""What a steady player would order."""

from wartable.core.story.aims import aims_of
from wartable.rulesets.exalted2e.rules.duels import duellists
from wartable.rulesets.exalted2e.rules.orders import AnyOrder, Attack, Done, Guard, Strike, Yield
from wartable.rulesets.exalted2e.rules.own_attacks import can_strike
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.rules.wearing import traits
from wartable.rulesets.exalted2e.tactics.characters import carrying, follow_up, raising
from wartable.rulesets.exalted2e.tactics.fighting import at_a_distance, hand_to_hand
from wartable.rulesets.exalted2e.tactics.motes import keeping_up
from wartable.rulesets.exalted2e.tactics.objectives import for_the_objectives, has_ground_to_take
from wartable.rulesets.exalted2e.tactics.regrouping import find_a_unit
from wartable.rulesets.exalted2e.tactics.weighing import duel_edge, is_ward, targets_of


def steady(state: Battlefield) -> AnyOrder:
    if state.duel:
        hero, rival = duellists(state)
        beaten = hero.wounds and hero.health - hero.wounds <= 2 and duel_edge(state, hero, rival) < 0.4
        return Yield(character=hero.name) if beaten and not is_ward(state, hero) else Strike(character=hero.name)
    turn = state.acting
    assert turn
    unit = state.units[turn.unit]
    now = traits(state, unit)
    order: AnyOrder | None
    if turn.acted:
        for name in now.heroes_and_sorcerers:
            if name in turn.spent:
                continue
            person = state.people[name]
            if can_strike(state, unit, turn, person) and (order := follow_up(state, unit, now, turn, person)):
                return order
        return Done(unit=unit.name)
    aims = aims_of(state, unit.side) if state.story else None
    on_an_errand = aims and unit.name in aims.errands
    if unit.name == unit.commander and not on_an_errand and (order := find_a_unit(state, unit, turn)):
        return order
    free_to_roam = not (aims and has_ground_to_take(aims))
    if "move unit" in now.charm_kinds and free_to_roam and (order := carrying(state, unit, turn)):
        return order
    if aims:
        order = for_the_objectives(state, unit, turn, aims)
    elif unit.engaged:
        order = hand_to_hand(state, unit)
    else:
        targets = targets_of(state, unit)
        order = at_a_distance(state, unit, targets) if targets else Guard(unit=unit.name)
    if now.knows_lasting and (lasting := keeping_up(state, unit, order)):
        return lasting
    if "raise rating" in now.charm_kinds and isinstance(order, Attack):
        return raising(state, unit, ranged=order.ranged) or order
    return order
