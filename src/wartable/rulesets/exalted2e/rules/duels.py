"""Duels between heroes: personal combat, a blow at a time, while the battle waits."""

from wartable.core.fate import Choice, Fate
from wartable.core.faults import named
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.rules.attacks import Assault, on_person
from wartable.rulesets.exalted2e.rules.characters import NO_CAP, own_dv, own_strike, role_of
from wartable.rulesets.exalted2e.rules.damage import resolve
from wartable.rulesets.exalted2e.rules.ground import why_not_reach
from wartable.rulesets.exalted2e.rules.heroes import why_not_follow_up
from wartable.rulesets.exalted2e.rules.names import foe_named, member_named
from wartable.rulesets.exalted2e.rules.orders import Challenge
from wartable.rulesets.exalted2e.rules.own_attacks import furthest_reach
from wartable.rulesets.exalted2e.rules.rout import rout_check
from wartable.rulesets.exalted2e.rules.state import Battlefield, Duel, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.succession import lose
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart

MOST_BLOWS = 10


def why_not_challenge(state: Battlefield, turn: Turn, unit: Unit, order: Challenge) -> str | None:
    hero = member_named(state, unit, order.character)
    rival, theirs = foe_named(state, unit, order.rival)
    if reason := why_not_act_apart(state, turn, unit, hero):
        return reason
    if hero.role != "hero" or role_of(theirs, rival) != "hero":
        return "Only a hero duels, and only a hero."
    if reason := why_not_follow_up(turn, theirs):
        return reason
    if rival.name in hero.challenged:
        return "Two heroes have one challenge between them."
    return None if theirs.name in unit.engaged else why_not_reach(unit, theirs, furthest_reach(state, unit, hero))


def challenge(state: Battlefield, turn: Turn, unit: Unit, order: Challenge, fate: Fate) -> None:
    hero, rival = named("character", order.character, state.people), state.people[order.rival]
    turn.spent += (hero.name,)
    hero.challenged += (rival.name,)
    rival.challenged += (hero.name,)
    fate.tell("{} challenges {} to a duel.", hero.name, rival.name)
    prompt = f"{hero.name} challenges {rival.name}. A refusal costs {rival.unit} a rout check."
    options = ("Accept the duel", "Refuse")
    if fate.choose(Choice("duel", rival.side, prompt, options, (rival.name, hero.name), character=rival.name)):
        fate.tell("{} refuses.", rival.name)
        rout_check(state, state.units[rival.unit], ("duel refused", state.numbers.rout_duel_refused), fate, hero.name)
    else:
        fate.tell("{} accepts.", rival.name)
        state.duel = Duel((hero.name, rival.name))


def duellists(state: Battlefield) -> tuple[Person, Person]:
    """The one whose blow is next, and the other. Each strikes every Speed ticks, the challenger first in a tie."""
    assert state.duel
    first, second = (state.people[name] for name in state.duel.heroes)
    given, returned = state.duel.blows
    sooner = (given + 1) * first.card.weapon.speed <= (returned + 1) * second.card.weapon.speed
    return (first, second) if returned == MOST_BLOWS or (sooner and given < MOST_BLOWS) else (second, first)


def why_not_duel(state: Battlefield, character: str) -> str | None:
    if state.duel is None:
        return "There is no duel."
    hero, _ = duellists(state)
    return None if character == hero.name else f"The next blow is {hero.name}'s."


def blow_between(state: Battlefield, hero: Person, rival: Person, *, rival_has_struck: bool) -> Assault:
    dv = [*own_dv(rival.card, NO_CAP), ("Attack", -rival_has_struck)]
    return on_person(state, hero, rival, own_strike(hero.card, NO_CAP), dv)


def next_blow(state: Battlefield) -> Assault:
    assert state.duel
    hero, rival = duellists(state)
    return blow_between(state, hero, rival, rival_has_struck=state.duel.blows[state.duel.heroes.index(rival.name)] > 0)


def strike(state: Battlefield, fate: Fate) -> None:
    duel, assault = state.duel, next_blow(state)
    hero, rival = duellists(state)
    assert duel
    duel.blows[duel.heroes.index(hero.name)] += 1
    fate.tell("{} strikes at {}.", hero.name, rival.name)
    resolve(state, assault, fate)
    if rival.out:
        hero.deeds = (*hero.deeds[:-1], Deed("felled", rival.name, "in a duel"))
    elif min(duel.blows) == MOST_BLOWS:
        fate.tell("Neither gives way, and the battle parts them.")
        state.duel = None


def give_in(state: Battlefield, fate: Fate) -> None:
    hero, rival = duellists(state)
    fate.tell("{} yields to {}, and is out of the battle.", hero.name, rival.name)
    rival.deeds += (Deed("made", hero.name, "yield in a duel"),)
    lose(state, hero, "yielded", fate, rival.name)
