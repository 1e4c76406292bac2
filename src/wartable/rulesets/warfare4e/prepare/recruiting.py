"""New companies, whole armies, and the steps by which a side is made stronger or weaker."""

from collections.abc import Iterator
from itertools import cycle, islice

from wartable.kit import MOST_TROOPS, Branch, Change, next_for_hire
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.scenario import MOST_LEVEL, CompanySpec, Spec
from wartable.rulesets.warfare4e.prepare.deploy import deploy
from wartable.rulesets.warfare4e.prepare.levy import LEVELS_A_DOUBLING, role_of
from wartable.rulesets.warfare4e.rules.companies import card_of, price

_MIX: tuple[Branch, ...] = ("foot", "bows", "horse", "foot", "bows", "horse")
FEWEST_TO_RECOUNT = 10
WALLS_STEP, WALLS_HIT_POINTS = 4 / 3, range(10, 5000)


def _usual_level(spec: Spec, side: int) -> int:
    levels = sorted(unit.level for unit in spec.sides[side].units or spec.sides[1 - side].units)
    return levels[len(levels) // 2] if levels else 1


def _plain(spec: Spec, branch: Branch, level: int, taken: list[str]) -> CompanySpec:
    hired = next_for_hire(branch, None, spec.scale, taken)
    return CompanySpec(name=hired.name, role=role_of(hired.troop), level=level, troops=hired.troops)


def _with_places(spec: Spec, side: int, recruits: list[CompanySpec]) -> list[CompanySpec]:
    """Each on the square where it would be drawn up, so that the builder shows it there."""
    sides = list(spec.sides)
    sides[side] = sides[side].model_copy(update={"units": [*sides[side].units, *recruits]})
    state = deploy(spec.model_copy(update={"sides": sides}))
    return [unit.changed(at=list(state.grid.point(state.units[unit.name].at))) for unit in recruits]


def recruit(spec: Spec, side: int) -> CompanySpec:
    unit = _plain(spec, "foot", _usual_level(spec, side), spec.names_in_use())
    return _with_places(spec, side, [unit])[0]


def _levels(count: int, budget: int) -> list[int]:
    """Of like level, since one company far above the others would fight the battle alone."""
    level = max(level for level in range(MOST_LEVEL + 1) if price(level) * count <= budget)
    higher = (budget - price(level) * count) // (price(level + 1) - price(level)) if level < MOST_LEVEL else 0
    return [level + 1] * higher + [level] * (count - higher)


def raise_army(spec: Spec, side: int, budget: int) -> list[CompanySpec]:
    """Of the armies that spend nine tenths of the budget, the most like the side's own, or else the largest."""
    room = spec.room_for_units
    most = min(room, budget // price(0), max(len(_MIX), min(2 * len(_MIX), budget // price(MOST_LEVEL) + 1)))

    def merit(levels: list[int]) -> tuple[float, int, int]:
        unlike = abs(levels[0] - _usual_level(spec, side)) if spec.sides[side].units else 0
        return min(sum(map(price, levels)), 0.9 * budget), -unlike, len(levels)

    levels = max((_levels(count, budget) for count in range(1, most + 1)), key=merit, default=[])
    taken, army = spec.names_in_use(), []
    for branch, each in zip(islice(cycle(_MIX), len(levels)), levels, strict=True):
        army.append(_plain(spec, branch, each, taken))
        taken.append(army[-1].name)
    return _with_places(spec, side, army)


def _steps(spec: Spec, unit: CompanySpec, up: bool) -> Iterator[tuple[str, str, CompanySpec]]:
    """A company on a scale changes its level by its headcount."""
    kind, level = ROLES[unit.role].kind, unit.level + (1 if up else -1)
    if kind != "transport" and 0 <= level <= MOST_LEVEL:
        was, now, becomes = f"level {unit.level}", str(level), unit.changed(level=level)
        if spec.scale and unit.troops and unit.troops >= FEWEST_TO_RECOUNT:
            troops = min(MOST_TROOPS, round(unit.troops * 2 ** ((level - unit.level) / LEVELS_A_DOUBLING)))
            was, now = f"{unit.troops:,} troops ({was})", f"{troops:,} (level {level})"
            becomes = becomes.changed(troops=troops)
        yield was, now, becomes
    if kind == "fortification":
        whole = card_of(spec, unit).hp
        if (hp := round(whole * WALLS_STEP ** (1 if up else -1))) in WALLS_HIT_POINTS:
            yield f"{whole} hit points", str(hp), unit.changed(hp=hp)


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[CompanySpec]]:
    units = spec.sides[side].units
    for place, unit in enumerate(units):
        kind = ROLES[unit.role].kind
        for was, now, becomes in _steps(spec, unit, stronger):
            remaining = unit.remaining and min(unit.remaining, card_of(spec, becomes).hp)
            yield Change.step(place, was, now, becomes.changed(remaining=remaining))
        if not stronger and kind in ("company", "siege") and not unit.commander and len(units) > 1:
            yield Change.staying_at_home(unit, place)
    if stronger and spec.room_for_units > 0:
        for branch in _MIX[:3]:
            unit = _plain(spec, branch, _usual_level(spec, side), spec.names_in_use())
            yield Change(f"Add {unit.name}, at level {unit.level}, {unit.troops:,} strong", None, unit)
