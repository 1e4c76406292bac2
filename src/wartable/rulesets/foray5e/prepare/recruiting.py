"""New units, and the single steps by which a unit is made stronger or weaker."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any, get_args

from wartable.kit import (
    MOST_TROOPS,
    Branch,
    Change,
    People,
    find,
    next_for_hire,
    troop_catalogue,
    unused,
    with_headcount,
)
from wartable.rulesets.foray5e.model.figures import Size, sides_of
from wartable.rulesets.foray5e.model.scenario import Equipment, Experience, Spec, UnitCardSpec
from wartable.rulesets.foray5e.model.tables import TABLES, names
from wartable.rulesets.foray5e.prepare import levy
from wartable.rulesets.foray5e.rules.cards import card_of

_MIX: tuple[Branch, ...] = ("foot", "bows", "foot", "horse", "rabble", "foot", "bows", "horse")
_LARGE_ARMY = 12  # past so many units, money goes first on better ones


def cost(spec: Spec, unit: UnitCardSpec) -> int:
    return card_of(spec, unit).cost or 0


def _plain(spec: Spec, side: int, branch: Branch, taken: list[str]) -> UnitCardSpec:
    """A new unit is of the ancestry that its side has most of, which may be one that the catalogue lacks."""
    ancestries = [unit.ancestry for unit in spec.sides[side].units if unit.ancestry]
    usual = max(ancestries, key=ancestries.count, default="Human")
    ancestry = find(usual, names(TABLES.ancestries, spec.ancestries)) or "Human"
    people = troop_catalogue().people(ancestry) or People(name=ancestry[:50])
    detachment = next_for_hire(branch, people, spec.scale, taken)
    return UnitCardSpec.model_validate(levy.unit(spec, detachment) | {"ancestry": ancestry})


def recruit(spec: Spec, side: int) -> UnitCardSpec:
    return _plain(spec, side, "foot", spec.names_in_use())


def _neighbour(ladder: Sequence[Any], rung: object, up: bool) -> Any:
    place = ladder.index(rung) + (1 if up else -1) if rung in ladder else -1
    return ladder[place] if 0 <= place < len(ladder) else None


def _steps(unit: UnitCardSpec, up: bool) -> Iterator[tuple[str, UnitCardSpec]]:
    if unit.type == "Fortification" and unit.kind:
        if level := _neighbour(range(1, 6), unit.level or 1, up):
            yield f"goes from level {unit.level or 1} to {level}", unit.changed(level=level, remaining=None)
        return
    # A d20 is too long a step from a d12 to be a natural one upwards.
    if size := _neighbour(get_args(Size)[:-1] if up else get_args(Size), unit.size, up):
        remaining = unit.remaining and min(unit.remaining, sides_of(size))
        resized, words = unit.changed(size=size, remaining=remaining), f"goes from a {unit.size} to a {size}"
        if unit.size and unit.troops and unit.troops > 1:
            troops = min(MOST_TROOPS, max(2, round(unit.troops * sides_of(size) / sides_of(unit.size))))
            resized, words = resized.changed(troops=troops), f"{words} ({unit.troops:,} troops to {troops:,})"
        yield words, resized
    if unit.type == "Levies":
        return
    if unit.morale is None and (experience := _neighbour(get_args(Experience), unit.experience, up)):
        yield f"goes from {unit.experience} to {experience}", unit.changed(experience=experience)
    if None in (unit.power, unit.defense) and (equipment := _neighbour(get_args(Equipment), unit.equipment, up)):
        yield f"goes from {unit.equipment} to {equipment} equipment", unit.changed(equipment=equipment)


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[UnitCardSpec]]:
    units = spec.sides[side].units
    leads = [hero.leads for each in spec.sides for hero in each.heroes if hero.leads]
    spoken_for = [name for lead in leads for name in (lead.unit, lead.target) if name]
    spoken_for += [unit.behind for unit in (*units, *spec.sides[side].for_hire) if unit.behind]
    for place, unit in enumerate(units):
        for words, becomes in _steps(unit, stronger):
            yield Change(f"{unit.name} {words}", place, becomes)
        others = any(other is not unit and other.type != "Fortification" for other in units)
        if not stronger and others and not find(unit.name, spoken_for):
            yield Change.staying_at_home(unit, place)
    if stronger and spec.room_for_units > 0:
        for branch in dict.fromkeys(_MIX):
            unit = _plain(spec, side, branch, spec.names_in_use())
            yield Change(f"{unit.name} joins: {with_headcount(card_of(spec, unit).kind, unit.troops)}, d6", None, unit)


def _improve(spec: Spec, army: list[UnitCardSpec], purse: int) -> int:
    """Spends what it can on size, experience and equipment by turns, evenly over the army, and gives what is left."""
    before, turn = None, 0
    while purse != before:
        before, turn = purse, turn + 1
        for place, unit in enumerate(army):
            price = cost(spec, unit)
            dearer = [(cost(spec, better) - price, better) for _, better in _steps(unit, True)]
            if affordable := [step for step in dearer if 0 < step[0] <= purse]:
                extra, army[place] = affordable[(turn + place) % len(affordable)]
                purse -= extra
    return purse


def raise_army(spec: Spec, side: int, budget: int) -> list[UnitCardSpec]:
    room = spec.room_for_units
    cheapest = {branch: _plain(spec, side, branch, []) for branch in _MIX}  # the first of each branch
    least = min(cost(spec, unit) for unit in cheapest.values())
    army: list[UnitCardSpec] = []
    purse, mix, taken = budget, cycle(_MIX), spec.names_in_use()
    while len(army) < room and purse >= least:
        unit = _plain(spec, side, branch := next(mix), taken)
        if cost(spec, unit) > purse:
            unit = cheapest[branch].changed(name=unused(cheapest[branch].name, taken))
        if cost(spec, unit) <= purse:
            army.append(unit)
            taken.append(unit.name)
            purse -= cost(spec, unit)
            if len(army) % _LARGE_ARMY == 0:
                dozen = army[-_LARGE_ARMY:]
                purse = _improve(spec, dozen, purse)
                army[-_LARGE_ARMY:] = dozen
    _improve(spec, army, purse)
    return army
