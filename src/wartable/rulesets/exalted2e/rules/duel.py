"""Duels between heroes: personal combat, a blow at a time, while the battle waits."""

from wartable.core.fate import Choice, Fate
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.rules.attack import Assault, on_person, resolve
from wartable.rulesets.exalted2e.rules.characters import NO_CAP, own_dv, own_strike
from wartable.rulesets.exalted2e.rules.rout import rout_check
from wartable.rulesets.exalted2e.rules.state import Battlefield, Duel, Person
from wartable.rulesets.exalted2e.rules.wounds import lose

MOST_BLOWS = 10


def challenge(war: Battlefield, hero: Person, rival: Person, fate: Fate) -> None:
    hero.challenged += (rival.name,)
    rival.challenged += (hero.name,)
    fate.tell("{} challenges {} to a duel.", hero.name, rival.name)
    prompt = f"{hero.name} challenges {rival.name}. A refusal costs {rival.unit} a rout check."
    options = ("Accept the duel", "Refuse")
    if fate.choose(Choice("duel", rival.side, prompt, options, (rival.name, hero.name), character=rival.name)):
        fate.tell("{} refuses.", rival.name)
        rout_check(war, war.units[rival.unit], ("duel refused", war.numbers.rout_duel_refused), fate)
    else:
        fate.tell("{} accepts.", rival.name)
        war.duel = Duel((hero.name, rival.name))


def duellists(war: Battlefield) -> tuple[Person, Person]:
    """The one whose blow is next, and the other. Each strikes every Speed ticks, the challenger first in a tie."""
    assert war.duel
    first, second = (war.people[name] for name in war.duel.heroes)
    given, returned = war.duel.blows
    sooner = (given + 1) * first.card.weapon.speed <= (returned + 1) * second.card.weapon.speed
    return (first, second) if returned == MOST_BLOWS or (sooner and given < MOST_BLOWS) else (second, first)


def blow_between(war: Battlefield, hero: Person, rival: Person, *, rival_has_struck: bool) -> Assault:
    dv = [*own_dv(rival.card, NO_CAP), ("Attack", -rival_has_struck)]
    return on_person(war, hero, rival, own_strike(hero.card, NO_CAP), dv)


def next_blow(war: Battlefield) -> Assault:
    assert war.duel
    hero, rival = duellists(war)
    return blow_between(war, hero, rival, rival_has_struck=war.duel.blows[war.duel.heroes.index(rival.name)] > 0)


def strike(war: Battlefield, fate: Fate) -> None:
    duel, assault = war.duel, next_blow(war)
    hero, rival = duellists(war)
    assert duel
    duel.blows[duel.heroes.index(hero.name)] += 1
    fate.tell("{} strikes at {}.", hero.name, rival.name)
    resolve(war, assault, fate)
    if rival.out:
        hero.deeds = (*hero.deeds[:-1], Deed("felled", rival.name, "in a duel"))
    elif min(duel.blows) == MOST_BLOWS:
        fate.tell("Neither gives way, and the battle parts them.")
        war.duel = None


def give_in(war: Battlefield, fate: Fate) -> None:
    hero, rival = duellists(war)
    fate.tell("{} yields to {}, and is out of the battle.", hero.name, rival.name)
    rival.deeds += (Deed("made", hero.name, "yield in a duel"),)
    lose(war, hero, "yielded", fate)
