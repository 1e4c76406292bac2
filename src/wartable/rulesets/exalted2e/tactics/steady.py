"""What a steady player would order, and answer."""

from wartable.kit import Choice, aims_of
from wartable.rulesets.exalted2e.model.orders import AnyOrder, Attack, Done, Guard, Strike, Yield
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.rules.character_stats import close_rating
from wartable.rulesets.exalted2e.rules.characters.duels import duellists
from wartable.rulesets.exalted2e.rules.characters.own_attacks import can_strike
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.tactics.characters import carrying, follow_up, raising
from wartable.rulesets.exalted2e.tactics.fighting import at_a_distance, hand_to_hand
from wartable.rulesets.exalted2e.tactics.motes import STEADY_PRICES, Prices, keeping_up, pick_charm, pick_reward
from wartable.rulesets.exalted2e.tactics.objectives import for_the_objectives, has_ground_to_take
from wartable.rulesets.exalted2e.tactics.regrouping import find_a_unit
from wartable.rulesets.exalted2e.tactics.weighing import SURE_TO_WIN, duel_edge, is_ward, rout_risk, targets_of

# How the tactics answer the choices in the middle of an order.


def answer(state: Battlefield, choice: Choice, prices: Prices = STEADY_PRICES) -> int:
    if choice.topic == "duel":
        hero, rival = (state.people[str(name)] for name in choice.about)
        if is_ward(state, hero):
            return int(duel_edge(state, hero, rival) < SURE_TO_WIN)
        risk = rout_risk(state, state.units[hero.unit], state.numbers.rout_duel_refused)
        return int(duel_edge(state, hero, rival) < (0.4 if risk > 2 else 0.6))
    if choice.topic in ("successor", "leaver"):
        people = [state.people[name] for name in choice.options if name in state.people]
        if choice.topic == "successor":
            return people.index(max(people, key=lambda hero: (hero.card.war, hero.card.dexterity + hero.card.melee)))
        return people.index(min(people, key=lambda one: close_rating(one.card) + len(one.charms)))
    if choice.topic == "stunt":  # only the GM has heard it
        return len(choice.options) - 1
    return pick_reward(state, choice) if choice.topic == "reward" else pick_charm(state, choice, prices)


# Orders.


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
