"""New companies, whole armies, and the steps by which a side is made stronger or weaker."""

from collections.abc import Iterator
from itertools import cycle, islice

from wartable.kit import Change, unused
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.scenario import MOST_LEVEL, CompanySpec, Role, Spec
from wartable.rulesets.warfare4e.prepare.deploy import deploy
from wartable.rulesets.warfare4e.rules.companies import card_of, price

_MIX: tuple[Role, ...] = (
    "Heavy Infantry", "Light Artillery", "Light Cavalry", "Light Infantry", "Heavy Cavalry", "Heavy Artillery",
)  # fmt: skip


def _usual_level(spec: Spec, side: int) -> int:
    levels = sorted(unit.level for unit in spec.sides[side].units or spec.sides[1 - side].units)
    return levels[len(levels) // 2] if levels else 1


def _with_places(spec: Spec, side: int, recruits: list[CompanySpec]) -> list[CompanySpec]:
    """Each on the square where it would be drawn up, so that the builder shows it there."""
    sides = list(spec.sides)
    sides[side] = sides[side].model_copy(update={"units": [*sides[side].units, *recruits]})
    state = deploy(spec.model_copy(update={"sides": sides}))
    return [unit.changed(at=list(state.grid.point(state.units[unit.name].at))) for unit in recruits]


def recruit(spec: Spec, side: int) -> CompanySpec:
    unit = CompanySpec(
        name=unused("Light Infantry", spec.names_in_use()), role="Light Infantry", level=_usual_level(spec, side)
    )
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
    for role, each in zip(islice(cycle(_MIX), len(levels)), levels, strict=True):
        army.append(CompanySpec(name=unused(role, taken), role=role, level=each))
        taken.append(army[-1].name)
    return _with_places(spec, side, army)


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[CompanySpec]]:
    units = spec.sides[side].units
    for place, unit in enumerate(units):
        kind, level = ROLES[unit.role].kind, unit.level + (1 if stronger else -1)
        if kind != "transport" and 0 <= level <= MOST_LEVEL:
            becomes = unit.changed(level=level)
            becomes = becomes.changed(remaining=unit.remaining and min(unit.remaining, card_of(spec, becomes).hp))
            yield Change(f"{unit.name} goes from level {unit.level} to {level}", place, becomes)
        if not stronger and kind in ("company", "siege") and not unit.commander and len(units) > 1:
            yield Change.staying_at_home(unit, place)
    if stronger and spec.room_for_units > 0:
        for role in _MIX[:3]:
            unit = CompanySpec(name=unused(role, spec.names_in_use()), role=role, level=_usual_level(spec, side))
            yield Change(f"{unit.name} joins at level {unit.level}", None, unit)
