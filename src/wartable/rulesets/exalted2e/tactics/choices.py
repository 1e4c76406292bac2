"""How the tactics answer the choices in the middle of an order."""

from wartable.core.fate import Choice
from wartable.rulesets.exalted2e.rules.characters import close_rating
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.tactics.weighing import SURE_TO_WIN, duel_edge, is_ward, rout_risk

LEVELS_A_MOTE = 0.35  # what a defence must save to be worth its cost


def _charm(state: Battlefield, choice: Choice) -> int:
    name, subject, stake, *costs = choice.about
    person, levels, motes = state.people[str(name)], int(stake) / 10, [int(cost) for cost in costs]
    cheapest = motes.index(min(motes))
    if choice.topic == "boost":
        defences = [charm.motes for charm in person.charms if charm.kind.startswith("perfect")]
        spare = person.motes - motes[cheapest] >= 2 * min(defences, default=0)
        return cheapest if spare and levels >= 0.25 else len(motes)
    victim = state.people.get(str(subject))
    mortal = victim is not None and levels * 2 >= victim.health - victim.wounds
    return cheapest if mortal or levels >= LEVELS_A_MOTE * motes[cheapest] else len(motes)


def answer(state: Battlefield, choice: Choice) -> int:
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
    return _charm(state, choice)
