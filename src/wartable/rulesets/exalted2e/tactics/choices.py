"""How the tactics answer the choices in the middle of an order."""

from wartable.core.fate import Choice
from wartable.rulesets.exalted2e.rules.characters import close_rating
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.tactics.motes import STEADY_PRICES, Prices, pick_charm, pick_reward
from wartable.rulesets.exalted2e.tactics.weighing import SURE_TO_WIN, duel_edge, is_ward, rout_risk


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
