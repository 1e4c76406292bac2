"""New units, and the single steps by which a unit is made stronger or weaker."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wartable.kit import Branch, Change, next_for_hire, unused
from wartable.rulesets.exalted2e.model.scenario import MOST_DRILL, MOST_MEMBERS, Company, Spec
from wartable.rulesets.exalted2e.prepare import levy
from wartable.rulesets.exalted2e.prepare.deploy import Lines, starting_spots, troops_of
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of, middle, slots
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed

USUAL_ARMY = 6  # past so many units, a larger budget goes on larger ones
MOST_TRAIT = 5  # as far as balancing raises one

CAPTAIN = {"strength": 3, "dexterity": 3, "charisma": 3, "valor": 3, "melee": 3, "war": 3, "soak": 4}
_MIX: tuple[Branch, ...] = ("foot", "bows", "horse", "foot")


def _new_units(spec: Spec, side: int, wanted: list[tuple[Branch, int | None]]) -> list[Company]:
    """One for each branch and count of members, with free names and places. With no count, it is a usual unit."""
    taken = spec.names_in_use()
    taken += [card.name for army in spec.sides for unit in army.for_hire for _, card in unit.characters()]
    at = starting_spots(spec)
    lines = Lines(spec.edges)
    for number, army in enumerate(spec.sides):
        for unit in army.units:
            lines.take(number, at[unit.name])
    units = []
    for branch, members in wanted:
        hired = next_for_hire(branch, None, spec.scale, taken)
        written = levy.unit(spec, replace(hired, troops=members or hired.troops))
        written["commander"]["name"] = unused(written["commander"]["name"], taken)
        taken += [hired.name, written["commander"]["name"]]
        units.append(Company.model_validate(written | {"at": lines.take_next(side)}))
    return units


def recruit(spec: Spec, side: int) -> Company:
    return _new_units(spec, side, [("foot", None)])[0]


def raise_army(spec: Spec, side: int, budget: int) -> list[Company]:
    count = max(1, min(USUAL_ARMY, budget // 50), -(-budget // MOST_MEMBERS))
    count = min(count, spec.room_for_units, budget // 2)
    if count <= 0:
        return []
    each, spare = divmod(min(budget, count * MOST_MEMBERS), count)
    return _new_units(spec, side, [(_MIX[place % len(_MIX)], each + (place < spare)) for place in range(count)])


def _resized(spec: Spec, unit: Company, step: int) -> Iterator[tuple[str, str, Company]]:
    """By a dot, since only Magnitude counts. Ordinary relays follow the need for them."""
    now = magnitude_of(unit.members, spec.numbers)
    if now + step < 1 or band(now + step, spec.numbers)[0] > MOST_MEMBERS:
        return
    members = min(MOST_MEMBERS, middle(now + step, spec.numbers))
    fields: dict[str, Any] = {"members": members - members % 10 if members > 10 else members}
    room = slots(now + step) - len(unit.heroes) - len(unit.sorcerers)
    relays = unit.relay_count
    if isinstance(unit.relays, int):
        relays = max(0, min(room, relays + relays_needed(now + step) - relays_needed(now)))
        fields["relays"] = relays or None
    if relays <= room:
        yield f"{unit.members:,} members", f"{fields['members']:,}", unit.changed(**fields)


def _steps(spec: Spec, unit: Company, step: int) -> Iterator[tuple[str, str, Company]]:
    war = unit.commander.war
    if 1 <= war + step <= max(war, MOST_TRAIT):
        commander = unit.commander.written() | {"war": war + step}
        yield f"a commander of War {war}", f"War {war + step}", unit.changed(commander=commander)
    if unit.members == 1:
        return
    yield from _resized(spec, unit, step)
    troops = troops_of(unit, spec.numbers)
    for key, most in (("drill", MOST_DRILL), ("valor", MOST_TRAIT), ("armor", MOST_TRAIT), ("might", MOST_TRAIT)):
        if (key == "valor") <= (value := getattr(troops, key)) + step <= max(value, most):
            yield f"{key.capitalize()} {value}", str(value + step), unit.changed(**{key: value + step})
    for key, arms in (("close", troops.close), ("ranged", troops.ranged)):
        for trait in ("rating", "damage"):
            if arms and 1 <= (value := getattr(arms, trait)) + step <= max(value, MOST_TRAIT):
                written = {"rating": arms.rating, "damage": arms.damage} | ({"range": arms.range} if arms.range else {})
                becomes = unit.changed(**{key: written | {trait: value + step}})
                yield f"{key} {trait} {value}", str(value + step), becomes


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[Company]]:
    units = spec.sides[side].units
    for place, unit in enumerate(units):
        yield from (Change.step(place, *step) for step in _steps(spec, unit, 1 if stronger else -1))
        if not stronger and any(other is not unit and other.members > 1 for other in units):
            yield Change.staying_at_home(unit, place)
    for branch in dict.fromkeys(_MIX) if stronger and spec.room_for_units else ():
        (unit,) = _new_units(spec, side, [(branch, None)])
        yield Change(f"Add {unit.name}, with {unit.members:,} members", None, unit)
