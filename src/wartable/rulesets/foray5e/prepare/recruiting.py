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
from wartable.rulesets.foray5e.rules.commanders import commander_cr, written_cr
from wartable.rulesets.foray5e.rules.targets import can_reach

_MIX: tuple[Branch, ...] = ("foot", "bows", "foot", "horse", "rabble", "foot", "bows", "horse")
TOUGHNESS_STEP, TOUGHNESSES = 2, range(10, 41)
CR_STEP, CRS = 2, range(1, 21)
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


Step = tuple[str, str, UnitCardSpec]  # what it was, what it is now, and the unit that it becomes


def _resized(unit: UnitCardSpec, size: Size) -> Step:
    """A headcount follows the die, and so does its weight of numbers."""
    resized = unit.changed(size=size, remaining=unit.remaining and min(unit.remaining, sides_of(size)))
    if not (unit.size and unit.troops and unit.troops > 1):
        return f"a {unit.size}", f"a {size}", resized
    old, new = sides_of(unit.size), sides_of(size)
    troops = min(MOST_TROOPS, max(2, round(unit.troops * new / old)))
    weight = unit.weight + levy.weight_for(new / 6, new) - levy.weight_for(old / 6, old)
    resized = resized.changed(troops=troops, weight=weight or None)
    return f"{unit.troops:,} troops (a {unit.size})", f"{troops:,} (a {size})", resized


def _steps(unit: UnitCardSpec, up: bool) -> Iterator[Step]:
    if unit.type == "Fortification" and unit.kind:
        if level := _neighbour(range(1, 6), unit.level or 1, up):
            yield f"level {unit.level or 1}", str(level), unit.changed(level=level, remaining=None)
        return
    # A d20 is too long a step from a d12 to be a natural one upwards.
    if size := _neighbour(get_args(Size)[:-1] if up else get_args(Size), unit.size, up):
        yield _resized(unit, size)
    if unit.type == "Levies":
        return
    if unit.morale is None and (experience := _neighbour(get_args(Experience), unit.experience, up)):
        yield str(unit.experience), experience, unit.changed(experience=experience)
    if None in (unit.power, unit.defense) and (equipment := _neighbour(get_args(Equipment), unit.equipment, up)):
        yield str(unit.equipment), f"{equipment} equipment", unit.changed(equipment=equipment)


def _walls_step(spec: Spec, walls: UnitCardSpec, enemies: list[UnitCardSpec], up: bool) -> Iterator[Step]:
    """Walls that the enemy can hardly scratch come down at once to what its best engine hurts half the time."""
    was = card_of(spec, walls).toughness
    powers = [card.power for enemy in enemies if can_reach(card := card_of(spec, enemy), "Fortification")]
    even = max(powers, default=was) + 11
    now = was + TOUGHNESS_STEP if up else even if was > even + 2 * TOUGHNESS_STEP else was - TOUGHNESS_STEP
    if powers and now in TOUGHNESSES:
        yield f"Toughness {was}", str(now), walls.changed(toughness=now)


def _commander_step(spec: Spec, unit: UnitCardSpec, up: bool) -> Iterator[Step]:
    """Only for one whose figures follow from their CR."""
    written = unit.commander.written() if unit.commander else {}
    was = commander_cr(card_of(spec, unit))
    now = int(was) + (CR_STEP if up else -CR_STEP)
    if not unit.creature and not written.keys() & {"hp", "attacks"} and now in CRS:
        yield f"a CR {written_cr(was)} commander", f"CR {now}", unit.changed(commander=written | {"cr": now})


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[UnitCardSpec]]:
    units = spec.sides[side].units
    leads = [hero.leads for each in spec.sides for hero in each.heroes if hero.leads]
    spoken_for = [name for lead in leads for name in (lead.unit, lead.target) if name]
    spoken_for += [unit.behind for unit in (*units, *spec.sides[side].for_hire) if unit.behind]
    for place, unit in enumerate(units):
        steps = list(_steps(unit, stronger))
        if unit.type == "Fortification":
            steps += _walls_step(spec, unit, spec.sides[1 - side].units, stronger)
        elif spec.sides[1 - side].heroes:
            steps += _commander_step(spec, unit, stronger)
        yield from (Change.step(place, *step) for step in steps)
        others = any(other is not unit and other.type != "Fortification" for other in units)
        if not stronger and others and not find(unit.name, spoken_for):
            yield Change.staying_at_home(unit, place)
    if stronger and spec.room_for_units > 0:
        for branch in dict.fromkeys(_MIX):
            unit = _plain(spec, side, branch, spec.names_in_use())
            yield Change(f"Add {unit.name}: {with_headcount(card_of(spec, unit).kind, unit.troops)}, d6", None, unit)


def _improve(spec: Spec, army: list[UnitCardSpec], purse: int) -> int:
    """Spends what it can on size, experience and equipment by turns, evenly over the army, and gives what is left."""
    before, turn = None, 0
    while purse != before:
        before, turn = purse, turn + 1
        for place, unit in enumerate(army):
            price = cost(spec, unit)
            dearer = [(cost(spec, better) - price, better) for _, _, better in _steps(unit, True)]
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
