"""From a scenario to the field: the map, where each unit starts, and what is wrong with either."""

from collections.abc import Iterator, Sequence
from math import isqrt

from wartable.kit import (
    BLOCKING,
    MOST_SQUARES,
    OPEN,
    TERRAIN,
    WALLS,
    Fault,
    Path,
    Place,
    counted,
    find,
    fold,
    grid_of,
    unknown_name,
)
from wartable.rulesets.warfare4e.model.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.model.state import Battlefield, Commander, Stronghold, Unit
from wartable.rulesets.warfare4e.rules.companies import card_of, powers_named
from wartable.rulesets.warfare4e.rules.squares import why_not_on_map

OPEN_FIELD = (20, 12)
_GROUND = {"land": "land", "water": "water", "air": "land or water"}


def _frontage(count: int) -> int:
    """How many stand abreast in an army that is drawn up for the GM."""
    return max(8, 2 * isqrt(count) + 2)


def _vanguard(spec: Spec, side: int) -> list[CompanySpec]:
    """Those on the field from the start. They alone shape it and its ranks, which would else betray the reserves."""
    units = spec.sides[side].units
    late = {fold(unit.name) for unit in units if (unit.arrives or 0) > 1}
    return [unit for unit in units if fold(unit.name) not in late and fold(unit.inside or "") not in late]


def _open_field(spec: Spec) -> list[str]:
    first, second = _vanguard(spec, 0), _vanguard(spec, 1)
    most = max(len(first), len(second))
    width, height = max(OPEN_FIELD[0], 12 + 4 * (most // _frontage(most))), max(OPEN_FIELD[1], _frontage(most) + 4)
    for unit in first + second:
        (x, y), (across, down) = unit.at or (0, 0), unit.size or (1, 1)
        width, height = max(width, x + across, 3 * across), max(height, y + down)
    return [OPEN * min(width, MOST_SQUARES)] * min(height, MOST_SQUARES)


def _rows(spec: Spec) -> list[str]:
    """A rectangle of known terrain, whatever was typed."""
    rows = [row.strip().upper() for row in spec.map[:MOST_SQUARES]]
    if not (width := min(max(map(len, rows), default=0), MOST_SQUARES)):
        return _open_field(spec)
    return ["".join(mark if mark in TERRAIN else OPEN for mark in row[:width]).ljust(width, OPEN) for row in rows]


def enlist(state: Battlefield, spec: Spec, side: int, written: CompanySpec) -> Unit:
    """Adds a unit and its commander, with no square as yet."""
    card, waits = card_of(spec, written), (written.arrives or 0) > max(state.clock, 1)
    unit = state.units[written.name] = Unit(
        name=written.name,
        side=side,
        first_side=side,
        card=card,
        hp=min(written.remaining or card.hp, card.hp),
        status="reserve" if waits else "fighting",
        arrives=written.arrives if waits else None,
        notes=written.notes,
        force=written.force,
    )
    if pc := written.commander:
        unit.commander = pc.name
        powers = powers_named(spec, pc.powers)
        state.commanders[pc.name] = Commander(
            name=pc.name, side=side, role=pc.role, source=pc.source, powers=powers, company=unit.name
        )
    return unit


class Deployment:
    """Gives units their squares. Each way of placing one gives what is wrong, or None."""

    def __init__(self, state: Battlefield) -> None:
        self.state = state
        self.taken = 0
        self.standing: list[Unit] = []

    def count_in(self, unit: Unit) -> None:
        if unit.status != "reserve":
            self.taken |= self.state.within(unit, 0)
            self.standing.append(unit)

    def stand_at(self, unit: Unit, x: int, y: int) -> str | None:
        state, grid, (across, down) = self.state, self.state.grid, unit.card.size
        if reason := why_not_on_map(state, (x + across - 1, y + down - 1)):
            return reason
        unit.at = grid.square((x, y))
        area = state.within(unit, 0)
        if area & self.taken and unit.status != "reserve":
            other = next(other for other in self.standing if state.within(other, 0) & area)
            return f"The square {x}, {y} is taken by {other.name}."
        self.count_in(unit)
        if wrong := area & ~state.going_for(unit).stands:
            x, y = grid.point(wrong.bit_length() - 1)
            ground = "blocked" if grid.rows[y][x] in BLOCKING + WALLS else TERRAIN[grid.rows[y][x]]
            return f"The square {x}, {y} is {ground}, and {unit.name} must stand on {_GROUND[unit.card.travels]}."
        return None

    def draw_up(self, unit: Unit, among: int) -> str | None:
        """The first side forms on the left and the second on the right, with those who shoot in the rear."""
        grid, card = self.state.grid, unit.card
        if not (free := grid.fitting(card.size, self.state.going_for(unit).stands & ~self.taken)):
            return f"There is no room on the map for {unit.name}: that takes free {_GROUND[card.travels]}."
        front = 0 if unit.status == "reserve" else max(0, grid.width // 2 - 5)
        front = max(0, front - (2 + card.size[0] if card.kind == "fortification" else card.artillery))
        middle, half = (grid.height - card.size[1]) // 2, _frontage(among) // 2
        for depth in [*range(front, -1, -1), front]:
            x = grid.width - card.size[0] - depth if unit.side else depth
            if rank := free & grid.rectangle(x, middle - half + 1, x, middle + half):
                break
        unit.at = grid.nearest(rank or free, grid.square((x, middle)))
        self.count_in(unit)
        return None

    def put_inside(self, unit: Unit, host: Unit) -> str | None:
        if host.side != unit.side:
            return f"The other side holds {host.name}."
        unit.at, unit.inside = host.at, host.name
        if host.arrives and (unit.arrives or 0) < host.arrives:
            unit.status, unit.arrives = "reserve", host.arrives
        inside = [other for other in self.state.units.values() if other.inside == host.name]
        together = [other for other in inside if other.arrives == host.arrives]
        if unit.arrives == host.arrives and len(together) > host.card.capacity:
            return (
                f"Too many are in {host.name}: there is room for {counted(host.card.capacity, 'company', 'companies')}."
            )
        return None

    def place(self, path: Path, unit: Unit, written: CompanySpec, among: int) -> Fault | None:
        if not written.inside:
            wrong = self.stand_at(unit, *written.at) if written.at else self.draw_up(unit, among)
            return Fault((*path, "at"), wrong) if wrong else None
        path = (*path, "inside")
        if not unit.card.fights:
            return Fault(path, "Only a company or siege equipment goes inside something.")
        hosts = [
            host.name
            for host in self.state.units.values()
            if host.card.capacity and host.status in ("fighting", "reserve")
        ]
        if (known := find(written.inside, hosts)) is None:
            return unknown_name(path, "fortification or transport", written.inside, hosts)
        wrong = self.put_inside(unit, self.state.units[known])
        return Fault(path, wrong) if wrong else None


def _precedence(written: CompanySpec, unit: Unit) -> tuple[bool, ...]:
    """Typed squares come first, walls before troops and the front rank before artillery, and last those inside."""
    if written.inside:
        return (True,)
    return False, not written.at, unit.card.kind != "fortification", unit.card.artillery and not written.at


def _build_walls(state: Battlefield, fortifications: list[Unit]) -> None:
    """All at once, since painting makes a whole new map."""
    walls = 0
    for unit in fortifications:
        unit.built_on = state.grid.letters(state.within(unit, 0))
        walls |= state.within(unit, 0)
    state.grid = state.grid.painted(walls, WALLS)


def place_faults(state: Battlefield, places: Sequence[Place]) -> Iterator[Fault]:
    for number, place in enumerate(places):
        for key, (x, y) in (("from", place.corner), ("to", place.opposite)):
            if x != int(x) or y != int(y):
                yield Fault(("places", number, key), f"The corners of {place.name} are squares: use whole numbers.")
            elif reason := why_not_on_map(state, (int(x), int(y))):
                yield Fault(("places", number, key), f"A corner of {place.name} is at {x:g}, {y:g}. {reason}")


def _draw_up(spec: Spec) -> tuple[Battlefield, list[Fault]]:
    state = Battlefield(
        sides=(spec.sides[0].name, spec.sides[1].name),
        grid=grid_of(_rows(spec)),
        picture=spec.picture,
        picture_box=spec.picture_box,
        charge_minimum=spec.options.charge_minimum,
        round_limit=spec.options.round_limit,
    )
    army: list[tuple[Path, CompanySpec, Unit]] = [
        (path, written, enlist(state, spec, side, written)) for path, side, written in spec.placed()
    ]
    deployment, faults, among = Deployment(state), [], [len(_vanguard(spec, side)) for side in (0, 1)]
    army.sort(key=lambda each: _precedence(*each[1:]))
    for path, written, unit in army:
        if written.at and unit.status == "reserve" and not spec.map:  # from beyond an open field, it comes to the edge
            (x, y), (across, down) = written.at, unit.card.size
            at = [max(0, min(x, state.grid.width - across)), max(0, min(y, state.grid.height - down))]
            written = written.model_copy(update={"at": at})
        if fault := deployment.place(path, unit, written, among[unit.side]):
            faults.append(fault)
    _build_walls(state, [unit for unit in deployment.standing if unit.card.kind == "fortification"])
    with_companies = {unit.side for *_, unit in army if unit.card.kind == "company" and not unit.on_cue}
    state.engines_only = (0 not in with_companies, 1 not in with_companies)
    for *_, unit in army:
        if spec.hold and fold(spec.hold.fortification) == fold(unit.name):
            state.hold = Stronghold(unit.name, unit.side, spec.hold.until)
    return state, faults


def deploy(spec: Spec) -> Battlefield:
    return _draw_up(spec)[0]


def misplaced(spec: Spec) -> list[Fault]:
    state, faults = _draw_up(spec)
    return [*faults, *place_faults(state, spec.places)]
