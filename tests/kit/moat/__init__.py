"""A stranger's game on a map of squares, written with the kit alone. Bands walk round the water, and strike."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Literal

from wartable import kit

STRIDE = 3  # squares a move
SQUARE = 100  # on the stage


class Band(kit.UnitSpec):
    heads: kit.Count = 6
    at: tuple[kit.Count, kit.Count] = (0, 0)


class Spec(kit.ScenarioSpec[kit.SideSpec[Band]]):
    map: list[str] = kit.Field(["........"] * 5)
    picture_box: kit.PictureBox | None = None


@dataclass(kw_only=True)
class Field(kit.State):
    grid: kit.Grid
    bands: dict[str, kit.Standing]

    def square_of(self, band):
        return self.grid.square((int(band.at[0]), int(band.at[1])))

    def standing(self, side):
        return [band for band in self.bands.values() if band.alive and band.side == side]


@dataclass(kw_only=True)
class Walk(kit.Order):
    do: Literal["walk"] = "walk"
    band: str
    to: tuple[int, int]

    def __str__(self):
        return f"{self.band} walks to {self.to[0]}, {self.to[1]}"


@dataclass(kw_only=True)
class Strike(kit.Order):
    do: Literal["strike"] = "strike"
    band: str
    target: str

    def __str__(self):
        return f"{self.band} strikes {self.target}"


def deploy(spec):
    bands = {
        band.name: kit.Standing(band.name, number, strength=band.heads, full=band.heads, at=band.at)
        for number, side in enumerate(spec.sides)
        for band in side.units
    }
    return Field(sides=(spec.sides[0].name, spec.sides[1].name), turn=0, grid=kit.grid_of(spec.map), bands=bands)


def orders(state):
    """Strikes come first, and then the walks that end nearest an enemy, which is all the tactics that it has."""
    grid, enemies = state.grid, {each.name: state.square_of(each) for each in state.standing(1 - state.turn)}
    taken = kit.area_from(state.square_of(each) for each in state.bands.values() if each.alive)
    strikes, walks = [], []
    for band in state.standing(state.turn):
        here = state.square_of(band)
        strikes += [Strike(band=band.name, target=name) for name in enemies if enemies[name] in grid.neighbours(here)]
        for square in kit.squares_of(kit.Paths(grid, grid.goings["land"], here, 0, taken, []).stops(STRIDE)):
            far = min(grid.crow_flies(square, enemy) for enemy in enemies.values())
            walks.append((far, Walk(band=band.name, to=grid.point(square))))
    return strikes + [walk for _, walk in sorted(walks, key=lambda walk: walk[0])]


def check(state, order):
    if order not in orders(state):
        raise kit.Forbidden("A band walks three squares on land, or strikes an enemy beside it.")


def apply(state, order, fate):
    band = state.bands[order.band]
    fate.tell("{}.", str(order))
    if isinstance(order, Walk):
        state.bands[band.name] = band._replace(at=order.to)
        fate.signal(kit.Moves(band.name, order.to))
    else:
        target = state.bands[order.target]
        left = max(0, target.strength - fate.total(kit.Total("Strike"), band, kit.Dice((6,))))
        state.bands[target.name] = target._replace(strength=left, alive=left > 0)
        if not left:
            fate.signal(kit.Falls(target.name))
    state.turn = 1 - state.turn


def board(state, seat, picked):
    grid = state.grid
    return SimpleNamespace(
        width=grid.width,
        height=grid.height,
        terrain=kit.terrain_of(grid),
        picture=None,
        bands=[(band.name, band.side, *band.at) for band in state.standing(0) + state.standing(1)],
        orders=orders(state) if state.begun and not state.outcome and seat.commands(state.turn) else [],
    )


def scene(state, seat):
    pieces = []
    for band in state.standing(0) + state.standing(1):
        status = kit.health_in_words(band.strength, band.full)
        pieces.append(
            kit.Piece(
                name=band.name,
                side=band.side,
                emblem="infantry",
                share=kit.ROUGHLY[status],
                left=None,
                status=status,
                label=kit.name_lines(band.name),
                at=(SQUARE * (band.at[0] + 0.5), SQUARE * (band.at[1] + 0.5)),
                zoom=0.7,
            )
        )
    size = (SQUARE * state.grid.width, SQUARE * state.grid.height)
    return kit.Scene(pieces=pieces, size=size, ground=board(state, seat, {}))


MAP = kit.SquareMap(
    terrain={kit.OPEN: kit.Terrain("bank", "plain"), kit.WATER: kit.Terrain("moat", "waves")},
    rows_key="map",
    picture_key="picture",
    picture_box_key="picture_box",
    spot_key="at",
)

RULESET = kit.Ruleset(
    name="moat",
    title="Moat",
    package=__package__,
    spec_type=Spec,
    unit_type=Band,
    state_type=Field,
    order_type=Walk | Strike,
    deploy=deploy,
    orders=orders,
    check=check,
    apply=apply,
    standings=lambda state: list(state.bands.values()),
    board=board,
    scene=scene,
    muster=kit.Muster(ground=MAP),
)
