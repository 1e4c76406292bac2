"""When to rally, change formation or change commander, and where a character alone goes."""

from wartable.kit import added, remembered
from wartable.rulesets.exalted2e.model.orders import (
    AnyOrder,
    ChangeFormation,
    Disengage,
    Guard,
    Merge,
    RalliedFor,
    Rally,
    Reform,
    Usurp,
)
from wartable.rulesets.exalted2e.model.scenario import Formation
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.character_stats import close_rating, own_strike
from wartable.rulesets.exalted2e.rules.combat.engagement import disengage_attempt
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.dice import chance_of
from wartable.rulesets.exalted2e.rules.field import CONTACT, TOUCHING, by_distance, distance
from wartable.rulesets.exalted2e.rules.units.changing_formation import FORMATION_TICKS, formation_difficulty
from wartable.rulesets.exalted2e.rules.units.command import own_difficulty
from wartable.rulesets.exalted2e.rules.units.rallying import reform_difficulty
from wartable.rulesets.exalted2e.rules.units.relays import effective_drill
from wartable.rulesets.exalted2e.rules.units.slots import room
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits
from wartable.rulesets.exalted2e.tactics.weighing import Plan, better, command_chance, prefers_to_shoot


def _closing(state: Battlefield, unit: Unit, enemy: Unit) -> bool:
    """Whether it could charge into reach while the unit was changing formation, and so cost it a volley."""
    return distance(unit, enemy) - FORMATION_TICKS * pace(state, enemy, charging=True) <= traits(state, unit).reach


def _wanted_formation(state: Battlefield, unit: Unit, now: Traits, enemy: Unit) -> Formation:
    """Close ranks for a fight hand to hand, and loose ones to shoot. Skirmishers draw in if they have the time."""
    if "close" in now.formations and (unit.engaged or not prefers_to_shoot(now)):
        return "close"
    if (
        now.ranks == "skirmish"
        and not unit.engaged
        and (prefers_to_shoot(traits(state, enemy)) or _closing(state, unit, enemy))
    ):
        return "skirmish"
    return "relaxed" if "relaxed" in now.formations else now.ranks


def _rallies(state: Battlefield, unit: Unit, now: Traits) -> list[tuple[float, RalliedFor]]:
    """Each with its worth, if the command roll is passed."""
    rallies: list[tuple[float, RalliedFor]] = []
    if unit.scattered:
        drill, larger, least = now.troops.drill + now.added_drill, now.magnitude + 1, now.formation.least_drill
        new_relays = min(2, max(0, room(state, unit)))
        if effective_drill(drill, larger, now.relays) >= least:
            rallies.append((now.track * 0.8, "troops"))
        elif effective_drill(drill, larger, now.relays + new_relays) >= least:  # the relays come first
            rallies.append((now.track * 0.4, "relay"))
        elif not unit.engaged:  # more troops than it can keep in order
            rallies.append((now.track * 0.3, "troops"))
    if 0 < now.relays_short <= 2 and room(state, unit) > 0:
        rallies.append((3.0 if now.troops.drill else 0.0, "relay"))
    if not unit.endurance and now.troops.endurance:
        rallies.append((0.5 * max(1, now.drill), "endurance"))
    return rallies


@remembered
def _is_at_its_best(now: Traits, engaged: bool) -> bool:
    """In its formation, its relays and its commander, whoever the enemy is."""
    best = "close" if "close" in now.formations and (engaged or not prefers_to_shoot(now)) else "relaxed"
    return now.ranks == best and not now.relays_short and not now.better_at_war


def with_regrouping(state: Battlefield, unit: Unit, now: Traits, enemy: Unit, plan: Plan) -> Plan:
    """A rally, a better formation or a better commander, where that is worth more than the plan."""
    if unit.endurance and not unit.scattered and _is_at_its_best(now, bool(unit.engaged)):
        return plan
    name = unit.name
    for gain, what in _rallies(state, unit, now):
        if gain <= plan[0]:
            continue
        if (value := gain * command_chance(state, unit, own_difficulty(state, unit))) > plan[0]:
            plan = value, Rally(unit=name, what=what)
    if (wanted := _wanted_formation(state, unit, now, enemy)) != now.ranks:
        gain = 2.0 if now.ranks == "relaxed" else 3.0
        if wanted == "close" and now.close_rating:
            gain += now.close_rating.counts
        value = gain * command_chance(state, unit, formation_difficulty(state, unit))
        plan = better(plan, (value, ChangeFormation(unit=name, formation=wanted)))
    for hero in now.better_at_war:
        gain = _as_leader(state, unit, state.people[hero]) - _as_leader(state, unit, state.people[unit.commander])
        if gain >= 2:
            plan = better(plan, (gain, Usurp(unit=name, character=hero)))
    return plan


def _as_leader(state: Battlefield, unit: Unit, leader: Person) -> float:
    """The successes that the unit would average in close combat under them, with the others as its heroes."""
    people = (state.people[unit.commander], *state.specials(unit, "hero"))
    others = [person for person in people if person is not leader or person.champion]
    rating = max(unit.troops.close.rating if unit.troops.close else 0, *(close_rating(one.card) for one in others))
    return min(rating, leader.card.war) + added(own_strike(leader.card, leader.card.war).dice) / 2


def _can_join(state: Battlefield, unit: Unit, host: Unit) -> bool:
    """It has room, and the way to it does not run through the enemies that it is fighting."""
    if room(state, host) <= 0:
        return False
    yards = distance(unit, host)
    return yards <= TOUCHING or all(distance(unit, state.units[name]) > yards + CONTACT / 2 for name in host.engaged)


def find_a_unit(state: Battlefield, unit: Unit, turn: Turn) -> AnyOrder | None:
    """A character whose unit has gone reforms it, or else looks for another to join."""
    for troops in state.away.values():
        if unit.commander in troops.reformers and command_chance(state, unit, reform_difficulty(state, troops)) > 0.05:
            return Reform(unit=unit.name, troops=troops.name)
    if unit.hesitating:
        return None
    hosts = [friend for friend in state.friends(unit) if friend.members > 1]
    for host in by_distance(unit, hosts):
        if _can_join(state, unit, host):
            return _joining(state, unit, turn, host)
    return None


def _joining(state: Battlefield, unit: Unit, turn: Turn, host: Unit) -> AnyOrder | None:
    if distance(unit, host) <= TOUCHING:
        own, theirs = state.people[unit.commander], state.people[host.commander]
        return Merge(
            unit=unit.name, other=host.name, commander=(own if own.card.war > theirs.card.war else theirs).name
        )
    if not unit.engaged:
        return Guard(unit=unit.name, toward=host.name)
    attempt = disengage_attempt(state, unit)
    hopeful = chance_of(added(attempt.dice), added(attempt.against)) > 0.1
    return Disengage(unit=unit.name) if hopeful and not turn.tried_disengaging else None
