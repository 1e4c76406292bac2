"""The orders worth offering. These only propose: `why_not` says which are allowed."""

from collections.abc import Iterator
from math import hypot

from wartable.rulesets.exalted2e.model.charms import HOSTILE
from wartable.rulesets.exalted2e.model.orders import (
    Aim,
    AnyOrder,
    Attack,
    Challenge,
    ChangeFormation,
    ChangeRole,
    Charge,
    Disengage,
    Guard,
    Leave,
    Merge,
    OwnAttack,
    Rally,
    Reform,
    Snipe,
    Split,
    Strike,
    Use,
    Usurp,
    Yield,
)
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.characters.duels import duellists
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.field import by_distance, distance, point_from
from wartable.rulesets.exalted2e.rules.time.ticks import endings
from wartable.rulesets.exalted2e.rules.units.formations import FORMATIONS
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed
from wartable.rulesets.exalted2e.rules.units.traits import traits

NEAREST = 6  # orders about units further down the line are accepted, but not listed


def _people(state: Battlefield, unit: Unit) -> list[Person]:
    """Those who can act, or be singled out: one ordinary relay stands for them all."""
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    ordinary = sorted((person for person in people if person.ordinary), key=lambda person: -person.wounds)
    return [person for person in people if not person.ordinary] + ordinary[:1]


def against(state: Battlefield, unit: Unit, enemy: Unit) -> Iterator[AnyOrder]:
    name, target = unit.name, enemy.name
    shoots = traits(state, unit).ranged is not None and not unit.engaged
    yield Attack(unit=name, target=target, ranged=shoots)
    if shoots:
        yield Attack(unit=name, target=target, ranged=True, toward=target)
    if target not in unit.engaged:
        yield Guard(unit=name, toward=target)
        yield Charge(unit=name, toward=target)
    yield Aim(unit=name, target=target)
    for person in _people(state, unit):
        who, commands = person.name, person.name == unit.commander
        if person.role == "relay":
            continue
        for charm in person.charms:
            if charm.kind in HOSTILE:
                yield Use(unit=name, character=who, charm=charm.name, target=target)
        if not commands:
            yield OwnAttack(unit=name, character=who, target=target)
            for rival in state.specials(enemy, "hero") if person.role == "hero" else ():
                yield Challenge(unit=name, character=who, rival=rival.name)
        for victim in _people(state, enemy) if person.card.bow and not enemy.alone else ():
            yield Snipe(unit=name, character=who, victim=victim.name)


def with_friend(unit: Unit, friend: Unit) -> Iterator[AnyOrder]:
    yield Guard(unit=unit.name, toward=friend.name)
    for commander in (friend.commander, unit.commander):
        yield Merge(unit=unit.name, other=friend.name, commander=commander)


def to_point(state: Battlefield, unit: Unit, x: float, y: float) -> Iterator[AnyOrder]:
    yield Guard(unit=unit.name, x=x, y=y)
    yield Charge(unit=unit.name, x=x, y=y)
    for person in _people(state, unit):
        for charm in person.charms:
            if charm.kind == "move unit":
                yield Use(unit=unit.name, character=person.name, charm=charm.name, x=x, y=y)


def half_split(state: Battlefield, unit: Unit, hero: Person) -> Split:
    half = unit.members // 2
    spare = traits(state, unit).relays - relays_needed(magnitude_of(unit.members - half, state.numbers))
    return Split(unit=unit.name, character=hero.name, members=half, relays=max(0, min(spare, half - 1)))


def of_its_own(state: Battlefield, unit: Unit) -> Iterator[AnyOrder]:
    name = unit.name
    for troops in state.away.values():
        if troops.status == "scattered" and unit.commander in troops.reformers:
            yield Reform(unit=name, troops=troops.name)
    if unit.engaged:
        yield Disengage(unit=name)
    if not unit.alone:
        yield from (ChangeFormation(unit=name, formation=one) for one in FORMATIONS[::-1] if one != unit.formation)
        yield from (Rally(unit=name, what=what) for what in ("troops", "endurance", "relay"))
    for person in _people(state, unit):
        who = person.name
        for charm in person.charms:
            if charm.ordered and charm.kind not in (*HOSTILE, "move unit"):
                yield Use(unit=name, character=who, charm=charm.name)
        if who == unit.commander or person.role == "relay":
            continue
        yield ChangeRole(unit=name, character=who)
        if person.role == "sorcerer":
            yield Leave(unit=name, character=who)
        else:
            yield Usurp(unit=name, character=who)
            yield Split(unit=name, character=who)
            if unit.members >= 4:
                yield half_split(state, unit, person)
    yield Guard(unit=name)


def _retreats(state: Battlefield, unit: Unit, enemy: Unit) -> Iterator[AnyOrder]:
    """Straight back from the nearest enemy: by a Guard's march, and as far as each moving Charm carries."""
    carried = [one.range - 1 for person in _people(state, unit) for one in person.charms if one.kind == "move unit"]
    for yards in dict.fromkeys([3 * pace(state, unit), *carried]):
        x, y = point_from(state, unit, enemy, distance(unit, enemy) + yards)
        if hypot(x - unit.x, y - unit.y) >= 1:
            yield from to_point(state, unit, x, y)


def orders(state: Battlefield) -> list[AnyOrder]:
    if state.duel:
        hero = duellists(state)[0].name
        return [Strike(character=hero), Yield(character=hero)]
    assert state.acting
    unit = state.units[state.acting.unit]
    enemies = by_distance(unit, state.enemies(unit))
    proposed: list[AnyOrder] = []
    for place, enemy in enumerate(enemies):
        if place < NEAREST or enemy.name == state.acting.target or enemy.name in unit.engaged:
            proposed += against(state, unit, enemy)
    for friend in by_distance(unit, state.friends(unit))[:2]:
        proposed += with_friend(unit, friend)
    for enemy in enemies[:1]:
        proposed += _retreats(state, unit, enemy)
    proposed += [*of_its_own(state, unit), *endings(state, unit, state.acting)]
    return [order for order in proposed if why_not(state, order) is None]
