"""How the tactics weigh targets and duels, and answer the choices in the middle of an order."""

from wartable.core.dice import added
from wartable.core.fate import Choice
from wartable.rulesets.exalted2e.rules.characters import close_rating
from wartable.rulesets.exalted2e.rules.duel import blow_between
from wartable.rulesets.exalted2e.rules.rout import rout_roll
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.traits import traits
from wartable.rulesets.exalted2e.tactics.chances import chance_of

LEVELS_A_MOTE = 0.35  # what a defence must save to be worth its cost


def worth(state: Battlefield, enemy: Unit) -> float:
    """What a health level of this enemy is worth. A stray character matters only if they can reform troops."""
    if enemy.name != enemy.commander:
        return 1
    return 1.5 if any(enemy.commander in troops.reformers for troops in state.away.values()) else 0.4


def rout_risk(state: Battlefield, unit: Unit, modifier: int) -> float:
    """The health levels that a rout check is likely to cost, allowing for those that a Rally brings back."""
    now = traits(state, unit)
    if now.magnitude < 2 or unit.troops.fearless:
        return 0
    dice, difficulty = rout_roll(state, unit, ("", modifier))
    return (1 - chance_of(added(dice), added(difficulty))) * (now.track - unit.wounds) * 0.6


def duel_edge(state: Battlefield, hero: Person, rival: Person) -> float:
    """How many times as fast the hero would win as lose."""

    def rate(one: Person, other: Person) -> float:
        levels = blow_between(state, one, other, rival_has_struck=True).likely_levels
        return (levels + 0.01) / one.card.weapon.speed / (other.health - other.wounds)

    return rate(hero, rival) / rate(rival, hero)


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
        risk = rout_risk(state, state.units[hero.unit], state.numbers.rout_duel_refused)
        return int(duel_edge(state, hero, rival) < (0.4 if risk > 2 else 0.6))
    if choice.topic in ("successor", "leaver"):
        people = [state.people[name] for name in choice.options if name in state.people]
        if choice.topic == "successor":
            return people.index(max(people, key=lambda hero: (hero.card.war, hero.card.dexterity + hero.card.melee)))
        return people.index(min(people, key=lambda one: close_rating(one.card) + len(one.charms)))
    return _charm(state, choice)
