"""The orders worth offering. These only propose: `forbidden.py` says which are allowed."""

from collections.abc import Iterator
from math import hypot

from wartable.rulesets.exalted2e.rules import orders as o
from wartable.rulesets.exalted2e.rules.charms import HOSTILE
from wartable.rulesets.exalted2e.rules.duel import duellists
from wartable.rulesets.exalted2e.rules.formations import FORMATIONS
from wartable.rulesets.exalted2e.rules.ground import by_distance, distance, point_from
from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of, relays_needed
from wartable.rulesets.exalted2e.rules.movement import pace
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.traits import traits
from wartable.rulesets.exalted2e.rules.why_not import refusal

NEAREST = 6  # orders about units further down the line are accepted, but not listed


def _people(war: Battlefield, unit: Unit) -> list[Person]:
    """Those who can act, or be singled out: one ordinary relay stands for them all."""
    people = [war.people[name] for name in (unit.commander, *unit.specials)]
    ordinary = sorted((person for person in people if person.ordinary), key=lambda person: -person.wounds)
    return [person for person in people if not person.ordinary] + ordinary[:1]


def against(war: Battlefield, unit: Unit, enemy: Unit) -> Iterator[o.AnyOrder]:
    name, target = unit.name, enemy.name
    shoots = traits(war, unit).ranged is not None and not unit.engaged
    yield o.Attack(unit=name, target=target, ranged=shoots)
    if shoots:
        yield o.Attack(unit=name, target=target, ranged=True, toward=target)
    if target not in unit.engaged:
        yield o.Guard(unit=name, toward=target)
        yield o.Charge(unit=name, toward=target)
    yield o.Aim(unit=name, target=target)
    for person in _people(war, unit):
        who, commands = person.name, person.name == unit.commander
        if person.role == "relay":
            continue
        for charm in person.charms:
            if charm.kind in HOSTILE:
                yield o.Use(unit=name, character=who, charm=charm.name, target=target)
        if not commands:
            yield o.OwnAttack(unit=name, character=who, target=target)
            for rival in war.specials(enemy, "hero") if person.role == "hero" else ():
                yield o.Challenge(unit=name, character=who, rival=rival.name)
        for victim in _people(war, enemy) if person.card.bow and not enemy.alone else ():
            yield o.Snipe(unit=name, character=who, victim=victim.name)


def with_friend(unit: Unit, friend: Unit) -> Iterator[o.AnyOrder]:
    yield o.Guard(unit=unit.name, toward=friend.name)
    for commander in (friend.commander, unit.commander):
        yield o.Merge(unit=unit.name, other=friend.name, commander=commander)


def to_point(war: Battlefield, unit: Unit, x: float, y: float) -> Iterator[o.AnyOrder]:
    yield o.Guard(unit=unit.name, x=x, y=y)
    yield o.Charge(unit=unit.name, x=x, y=y)
    for person in _people(war, unit):
        for charm in person.charms:
            if charm.kind == "move unit":
                yield o.Use(unit=unit.name, character=person.name, charm=charm.name, x=x, y=y)


def half_split(war: Battlefield, unit: Unit, hero: Person) -> o.Split:
    half = unit.members // 2
    spare = traits(war, unit).relays - relays_needed(magnitude_of(unit.members - half, war.numbers))
    return o.Split(unit=unit.name, character=hero.name, members=half, relays=max(0, min(spare, half - 1)))


def of_its_own(war: Battlefield, unit: Unit) -> Iterator[o.AnyOrder]:
    name = unit.name
    for troops in war.away.values():
        if troops.status == "scattered" and unit.commander in troops.reformers:
            yield o.Reform(unit=name, troops=troops.name)
    if unit.engaged:
        yield o.Disengage(unit=name)
    if not unit.alone:
        yield from (o.ChangeFormation(unit=name, formation=one) for one in FORMATIONS[::-1] if one != unit.formation)
        yield from (o.Rally(unit=name, what=what) for what in ("troops", "endurance", "relay"))
    for person in _people(war, unit):
        who = person.name
        for charm in person.charms:
            if charm.kind == "raise rating":
                yield o.Use(unit=name, character=who, charm=charm.name)
        if who == unit.commander or person.role == "relay":
            continue
        yield o.ChangeRole(unit=name, character=who)
        if person.role == "sorcerer":
            yield o.Leave(unit=name, character=who)
        else:
            yield o.Usurp(unit=name, character=who)
            yield o.Split(unit=name, character=who)
            if unit.members >= 4:
                yield half_split(war, unit, person)
    yield o.Guard(unit=name)


def _retreats(war: Battlefield, unit: Unit, enemy: Unit) -> Iterator[o.AnyOrder]:
    """Straight back from the nearest enemy: by a Guard's march, and as far as each moving Charm carries."""
    carried = [one.range - 1 for person in _people(war, unit) for one in person.charms if one.kind == "move unit"]
    for yards in dict.fromkeys([3 * pace(war, unit), *carried]):
        x, y = point_from(war, unit, enemy, distance(unit, enemy) + yards)
        if hypot(x - unit.x, y - unit.y) >= 1:
            yield from to_point(war, unit, x, y)


def orders(war: Battlefield) -> list[o.AnyOrder]:
    if war.duel:
        hero = duellists(war)[0].name
        return [o.Strike(character=hero), o.Yield(character=hero)]
    assert war.acting
    unit = war.units[war.acting.unit]
    enemies = by_distance(unit, war.enemies(unit))
    proposed: list[o.AnyOrder] = []
    for place, enemy in enumerate(enemies):
        if place < NEAREST or enemy.name == war.acting.target or enemy.name in unit.engaged:
            proposed += against(war, unit, enemy)
    for friend in by_distance(unit, war.friends(unit))[:2]:
        proposed += with_friend(unit, friend)
    for enemy in enemies[:1]:
        proposed += _retreats(war, unit, enemy)
    proposed += [*of_its_own(war, unit), o.Done(unit=unit.name)]
    return [order for order in proposed if refusal(war, order) is None]
