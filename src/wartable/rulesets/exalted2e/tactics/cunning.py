"""The cunning opponent starts from the steady order, and chooses better whom to fight, where, and in what units."""

from wartable.core.fate import Choice
from wartable.core.story.aims import aims_of
from wartable.core.tactics import Tactic, Weights, cunning_weights
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.magnitude import band, magnitude_of
from wartable.rulesets.exalted2e.rules.orders import Action, AnyOrder, Attack, Split, Use
from wartable.rulesets.exalted2e.rules.relays import RELAYS_FROM
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits
from wartable.rulesets.exalted2e.tactics.choices import answer
from wartable.rulesets.exalted2e.tactics.manoeuvring import advancing, best_mark, standing_off
from wartable.rulesets.exalted2e.tactics.motes import Prices
from wartable.rulesets.exalted2e.tactics.objectives import has_ground_to_take
from wartable.rulesets.exalted2e.tactics.steady import steady
from wartable.rulesets.exalted2e.tactics.weighing import is_ward, prefers_to_shoot, stake_in, targets_of


def _splitting(state: Battlefield, unit: Unit, weights: Weights) -> Split | None:
    """A hero leads away the members that the unit can spare without losing a dot, but too few to need relays."""
    now = traits(state, unit)
    heroes = [hero for hero in state.specials(unit, "hero") if not is_ward(state, hero)]
    if not heroes or unit.engaged or prefers_to_shoot(now):
        return None
    hero = max(heroes, key=lambda one: one.card.war)
    spare = unit.members - band(now.magnitude, state.numbers)[0]
    members = min(spare, band(RELAYS_FROM - 1, state.numbers)[1])
    rating, own = now.close_rating, unit.troops.close
    lent = max(0, rating.counts - (own.rating if own else 0)) if rating and rating.lender == hero.name else 0
    if members < 2 or magnitude_of(members, state.numbers) - weights["lending"] * lent < weights["splitting"]:
        return None
    order = Split(unit=unit.name, character=hero.name, members=members)
    return None if why_not(state, order) else order


def _has_a_part_in_the_story(state: Battlefield, unit: Unit) -> bool:
    aims = aims_of(state, unit.side)
    return aims is not None and (has_ground_to_take(aims) or aims.stalls or stake_in(unit, aims.wards) > 0)


def cunning(state: Battlefield, weights: Weights) -> AnyOrder:
    order, turn = steady(state), state.acting
    if state.duel or turn is None or turn.acted or not isinstance(order, Action) or isinstance(order, Use):
        return order
    unit = state.units[turn.unit]
    if isinstance(order, Attack):
        order.target = best_mark(state, unit, order, weights).name
    if unit.alone or unit.engaged or unit.hesitating or _has_a_part_in_the_story(state, unit):
        return order
    if not (targets := targets_of(state, unit)):
        return order
    if prefers_to_shoot(traits(state, unit)):
        return standing_off(state, unit, targets, order, weights)
    return _splitting(state, unit, weights) or advancing(state, unit, targets, order, weights)


def _answer(state: Battlefield, choice: Choice, weights: Weights) -> int:
    return answer(state, choice, Prices(weights["defence_a_mote"], weights["gain_a_mote"]))


CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(cunning, cunning_weights(__package__), answer=_answer)
