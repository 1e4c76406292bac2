"""Between battles: printed cards, the builder's offers, new armies, steps for balancing, and the survivors."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from wartable.core import muster
from wartable.core.faults import Path
from wartable.core.muster import Change, Muster
from wartable.core.scenario import MOST_UNITS
from wartable.core.words import find, fold, listed, unused
from wartable.rulesets.warfare4e.prepare import printed
from wartable.rulesets.warfare4e.prepare.deploy import OPEN_FIELD, deploy
from wartable.rulesets.warfare4e.prepare.faults import holdable, may_pick
from wartable.rulesets.warfare4e.prepare.scenario import MOST_LEVEL, CompanySpec, Role, Spec
from wartable.rulesets.warfare4e.rules.companies import ROLES, card_of, powers_named, price
from wartable.rulesets.warfare4e.rules.grid import OPEN
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

_MIX: tuple[Role, ...] = (
    "Heavy Infantry", "Light Artillery", "Light Cavalry", "Light Infantry", "Heavy Cavalry", "Heavy Artillery",
)  # fmt: skip


def card(spec: Spec, unit: CompanySpec) -> muster.PrintedCard:
    own, pc = card_of(spec, unit), unit.commander
    led = (f"{pc.name}, {pc.source} {pc.role}", powers_named(spec, pc.powers)) if pc else ("", ())
    return muster.PrintedCard(unit.name, printed.kind(own), own.emblem, f"{own.cost:,} gp", printed.blocks(own, *led))


def offers(spec: Spec, path: Path) -> Sequence[str]:
    match path:
        case ("sides", int(side), "units" | "for_hire" as key, int(place), "commander", "powers", *_):
            units = getattr(spec.sides[side], key)
            pc = units[place].commander if place < len(units) else None
            return [power.name for power in spec.all_powers().values() if pc and may_pick(pc, power)]
        case ("sides", _, _, _, "mercenaries", *_):
            return [mercenary.name for mercenary in spec.all_mercenaries().values()]
        case ("sides", int(side), _, _, "inside"):
            return [unit.name for unit in spec.sides[side].units if unit.role in ("Fortification", "Transport")]
        case ("mercenaries", _, "powers", *_):
            return [power.name for power in spec.all_powers().values()]
        case ("hold", "fortification"):
            return holdable(spec)
    return []


def _changed(unit: CompanySpec, **fields: Any) -> CompanySpec:
    """A field set to None is left out."""
    written = {**unit.written(), **fields}
    return CompanySpec.model_validate({key: value for key, value in written.items() if value is not None})


def _taken(spec: Spec) -> list[str]:
    return [name for _, name in spec.names()] + [unit.name for side in spec.sides for unit in side.for_hire]


def _usual_level(spec: Spec, side: int) -> int:
    levels = sorted(unit.level for unit in spec.sides[side].units or spec.sides[1 - side].units)
    return levels[len(levels) // 2] if levels else 1


def _with_places(spec: Spec, side: int, recruits: list[CompanySpec]) -> list[CompanySpec]:
    """Each on the square where it would be drawn up, so that the builder shows it there."""
    sides = list(spec.sides)
    sides[side] = sides[side].model_copy(update={"units": [*sides[side].units, *recruits]})
    state = deploy(spec.model_copy(update={"sides": sides}))
    return [_changed(unit, at=list(state.grid.point(state.units[unit.name].at))) for unit in recruits]


def recruit(spec: Spec, side: int) -> CompanySpec:
    unit = CompanySpec(
        name=unused("Light Infantry", _taken(spec)), role="Light Infantry", level=_usual_level(spec, side)
    )
    return _with_places(spec, side, [unit])[0]


def _levels(count: int, budget: int) -> list[int]:
    """Of like level, since one company far above the others would fight the battle alone."""
    level = max(level for level in range(MOST_LEVEL + 1) if price(level) * count <= budget)
    higher = (budget - price(level) * count) // (price(level + 1) - price(level)) if level < MOST_LEVEL else 0
    return [level + 1] * higher + [level] * (count - higher)


def raise_army(spec: Spec, side: int, budget: int) -> list[CompanySpec]:
    """Of the armies that spend nine tenths of the budget, the most like the side's own, or else the largest."""
    room = MOST_UNITS - sum(len(each.units) for each in spec.sides)
    most = min(room, budget // price(0), max(len(_MIX), min(2 * len(_MIX), budget // price(MOST_LEVEL) + 1)))

    def merit(levels: list[int]) -> tuple[float, int, int]:
        unlike = abs(levels[0] - _usual_level(spec, side)) if spec.sides[side].units else 0
        return min(sum(map(price, levels)), 0.9 * budget), -unlike, len(levels)

    levels = max((_levels(count, budget) for count in range(1, most + 1)), key=merit, default=[])
    taken, army = _taken(spec), []
    for role, each in zip(islice(cycle(_MIX), len(levels)), levels, strict=True):
        army.append(CompanySpec(name=unused(role, taken), role=role, level=each))
        taken.append(army[-1].name)
    return _with_places(spec, side, army)


def changes(spec: Spec, side: int, stronger: bool) -> Iterator[Change[CompanySpec]]:
    units = spec.sides[side].units
    for place, unit in enumerate(units):
        kind, level = ROLES[unit.role].kind, unit.level + (1 if stronger else -1)
        if kind != "transport" and 0 <= level <= MOST_LEVEL:
            becomes = _changed(unit, level=level)
            becomes = _changed(becomes, remaining=unit.remaining and min(unit.remaining, card_of(spec, becomes).hp))
            yield Change(f"{unit.name} goes from level {unit.level} to {level}", place, becomes)
        if not stronger and kind in ("company", "siege") and not unit.commander and len(units) > 1:
            yield Change(f"{unit.name} stays at home", place, None)
    if stronger and sum(len(each.units) for each in spec.sides) < MOST_UNITS:
        for role in _MIX[:3]:
            unit = CompanySpec(name=unused(role, _taken(spec)), role=role, level=_usual_level(spec, side))
            yield Change(f"{unit.name} joins at level {unit.level}", None, unit)


def _veteran(spec: Spec, state: Battlefield, written: CompanySpec, unit: Unit, wounds: bool) -> CompanySpec:
    """It starts where it did before, unless that place may no longer be its own."""
    hosts = [host.name for host in state.units.values() if host.alive and host.side == host.first_side == unit.side]
    came_late = (written.arrives or 0) > 1 or written in state.brought_in
    stays = not came_late and (unit.side == unit.first_side or unit.card.kind == "fortification")
    inside = find(written.inside, hosts) if written.inside and stays else None
    hurt = wounds and unit.hp < min(unit.card.hp, card_of(spec, written).hp)
    at = written.at if stays and not written.inside else None
    return _changed(written, at=at, inside=inside, arrives=None, remaining=unit.hp if hurt else None)


def survivors(spec: Spec, state: Battlefield, wounds: bool) -> Spec:
    """Captured siege equipment stays with its captors, whose company and commander come back to the ranks."""
    written = {unit.name: unit for unit in [*(unit for *_, unit in spec.placed()), *state.brought_in]}
    pcs = {unit.commander.name: unit.commander.written() for unit in written.values() if unit.commander}
    alive = [unit for unit in state.units.values() if unit.alive]
    leaders = {unit.crew or unit.name: unit.commander for unit in alive if unit.commander}
    fields = spec.written()
    for number, side in enumerate(fields["sides"]):
        side["units"] = [
            _changed(
                _veteran(spec, state, written[unit.name], unit, wounds), commander=pcs.get(leaders.get(unit.name, ""))
            ).written()
            for unit in alive
            if unit.side == number
        ]
    if spec.hold and not any(fold(unit.name) == fold(spec.hold.fortification) for unit in alive):
        del fields["hold"]
    if idle := [
        f"{pc['name']} ({pc['source']} {pc['role']}{''.join(f', {power}' for power in pc.get('powers', []))})"
        for name, pc in pcs.items()
        if name not in leaders.values()
    ]:
        fields["notes"] = f"{spec.notes}\nLeft without a company: {listed(idle)}.".strip()
    return Spec.model_validate(fields)


MUSTER: Muster[Spec, CompanySpec, Battlefield] = Muster(
    currency="gp",
    card=card,
    cost=lambda spec, unit: card_of(spec, unit).cost,
    offers=offers,
    blank=lambda: {"map": [OPEN * OPEN_FIELD[0]] * OPEN_FIELD[1]},
    recruit=recruit,
    raise_army=raise_army,
    changes=changes,
    survivors=survivors,
)
