"""All that the board's template is given, cut to what the seat may see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from wartable.kit import (
    ROUGHLY,
    Block,
    PictureBox,
    Point,
    Seat,
    heads_left,
    initials,
    known_places,
    name_lines,
    squares_of,
    terrain_of,
)
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS, label_of
from wartable.rulesets.warfare4e.model.orders import Arrive, EndTurn
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.prepare import printed
from wartable.rulesets.warfare4e.rules.action_types import ACTIONS, why_not_afford
from wartable.rulesets.warfare4e.rules.squares import squares_in
from wartable.rulesets.warfare4e.tactics.attacks import is_prize
from wartable.rulesets.warfare4e.view.offers import Offers
from wartable.rulesets.warfare4e.view.standings import conditions, status, visible

# What the story puts on the map: places, allied forces' pennants, and the units that objectives name.


@dataclass
class PlaceMark:
    name: str
    x: int
    y: int
    width: int
    height: int


def place_marks(state: Battlefield, seat: Seat) -> list[PlaceMark]:
    marks = []
    for place in known_places(state, seat):
        if squares := list(squares_of(squares_in(state, place))):
            (left, top), (right, bottom) = state.grid.point(min(squares)), state.grid.point(max(squares))
            marks.append(PlaceMark(place.name, left, top, right - left + 1, bottom - top + 1))
    return marks


def is_at_stake(state: Battlefield, unit: Unit, seat: Seat) -> bool:
    """As far as the seat's own side knows."""
    return any(is_prize(state, side, unit) for side in (0, 1) if seat.commands(side))


LABEL_LETTERS = 9
_BADGES = {name: condition.badge for name, condition in CONDITIONS.items()} | {"ongoing": "O"}
_KEY = [(condition.badge, label_of(name)) for name, condition in CONDITIONS.items()] + [
    ("E", "besieging"),
    ("O", "ongoing damage"),
]


@dataclass
class Token:
    id: str
    name: str
    label: list[str]  # the lines of its name
    shoots: bool  # which its emblem does not show
    side: int
    kind: str
    emblem: str
    role: str
    box: tuple[float, float, float, float] | None  # x, y, width, height; None off the field
    squares: list[Point]  # those on which a click means this unit
    share: float  # of its hit points
    health: str
    hp: int | None
    bloodied: bool
    conditions: list[str]
    badges: list[str]
    commander: str | None
    force: str | None
    pennant: str  # its force's initials
    at_stake: bool  # an objective names it
    inside: str | None
    initiative: int | None
    acting: bool
    besieged: bool
    movable: bool


@dataclass
class Sheet:
    """The stat block of the unit that is looked at."""

    token: Token
    blocks: Sequence[Block]
    spent: tuple[str, ...]
    notes: str


@dataclass
class Board:
    width: int
    height: int
    stride: int
    picture: str | None
    picture_box: PictureBox | None
    terrain: dict[str, str]
    places: list[PlaceMark]
    tokens: list[Token]  # in the order of drawing
    initiative: list[Token]
    reserves: list[tuple[Token, str, Arrive]]  # each with when it comes
    fallen: list[Token]
    objective: str
    acting: Token | None
    actions_left: list[tuple[str, bool]]
    spent: bool  # nothing is left but free actions
    end_turn: EndTurn | None
    sheet: Sheet | None
    placing: Token | None
    work_out_offers: Callable[[], Offers] | None = field(repr=False, compare=False)

    @property
    def badge_key(self) -> str:
        in_order = sorted(_KEY, key=lambda entry: (entry[0].lower(), entry[0]))
        return ", ".join(f"{badge} {meaning}" for badge, meaning in in_order)

    @property
    def lines(self) -> str:
        """Those between the squares, as an SVG path."""
        down = "".join(f"M{x} 0v{self.height}" for x in range(self.width + 1))
        return down + "".join(f"M0 {y}h{self.width}" for y in range(self.height + 1))

    @cached_property
    def offers(self) -> Offers | None:
        """Asked for only by a seat that may give the orders, and so never in the middle of one."""
        return self.work_out_offers() if self.work_out_offers else None


def _box(state: Battlefield, unit: Unit) -> tuple[tuple[float, float, float, float], list[Point]]:
    """A garrison fills its fortification's squares in turn, and passengers crowd along a transport's top edge."""
    (x, y), host = state.grid.point(unit.at), state.place_of(unit)
    width, height = host.card.size
    if host is unit:
        return (x, y, width, height), [(x + across, y + down) for down in range(height) for across in range(width)]
    aboard = [other for other in state.units.values() if other.inside == host.name and other.status != "reserve"]
    place = sorted(aboard, key=lambda other: other.status == "wreck").index(unit)
    if host.card.kind == "transport":
        return (x + place * 0.55 / max(1, len(aboard) - 1), y - 0.08, 0.45, 0.45), []
    x, y = x + place % width, y + place // width % height
    return (x + 0.09, y + 0.09, 0.82, 0.82), [(x, y)]


def _kind_and_heads(unit: Unit) -> str:
    kind, troops = printed.kind(unit.card), unit.card.troops or 1
    return f"{kind}, {heads_left(troops, unit.hp, unit.card.hp):,} of {troops:,} left" if troops > 1 else kind


def _token(state: Battlefield, unit: Unit, number: int, seat: Seat) -> Token:
    known, standing = seat.knows_numbers(unit.side), unit.status == "fighting"
    box, squares = _box(state, unit) if unit.on_field else (None, [])
    numbers = f"{unit.hp} of {unit.card.hp} HP" + (f", and {unit.temporary_hp} temporary" if unit.temporary_hp else "")
    badges = [
        _BADGES.get(effect.what, "−" if effect.amount < 0 or effect.what == "vulnerable" else "+")
        for effect in unit.effects
    ]
    return Token(
        id=f"token-{number}",
        name=unit.name,
        label=name_lines(unit.name, LABEL_LETTERS),
        shoots=standing and unit.card.range > 1 and unit.card.look is not None,
        side=unit.side,
        kind="wreck" if unit.status == "wreck" else unit.card.kind,
        emblem="wreck" if unit.status == "wreck" else unit.card.emblem,
        role=_kind_and_heads(unit) if known else unit.card.role,
        box=box,
        squares=squares,
        share=round(unit.hp / unit.card.hp, 3) if known else ROUGHLY.get(status(unit), 0),
        health=numbers if known and standing else status(unit),
        hp=unit.hp if known else None,
        bloodied=standing and unit.bloodied,
        conditions=conditions(state, unit, seat),
        badges=list(dict.fromkeys(badges + ["E"] * bool(unit.besieging)))[:4],
        commander=unit.commander,
        force=unit.force,
        pennant=initials(unit.force or ""),
        at_stake=standing and is_at_stake(state, unit, seat),
        inside=unit.inside,
        initiative=unit.initiative if known else None,
        acting=state.now.unit == unit.name and not state.outcome,
        besieged=standing and bool(unit.card.capacity and state.besiegers(unit)),
        movable=seat.gm and standing and not state.outcome,
    )


def _sheet(state: Battlefield, token: Token, seat: Seat) -> Sheet:
    unit = state.units[token.name]
    if not seat.knows_numbers(unit.side):
        return Sheet(token, (), (), "")
    pc = state.commanders[unit.commander] if unit.commander else None
    blocks = (
        printed.blocks(unit.card, f"{pc.name}, {pc.source} {pc.role}", pc.powers) if pc else printed.blocks(unit.card)
    )
    return Sheet(token, blocks, unit.spent, unit.notes if seat.gm else "")


def board(state: Battlefield, seat: Seat, picked: Mapping[str, str]) -> Board:
    grid, seen, hold = state.grid, visible(state, seat), state.hold
    tokens = {unit.name: _token(state, unit, number, seat) for number, unit in enumerate(seen)}
    unit = state.units[state.now.unit] if state.now.unit and not state.outcome else None
    placing = tokens.get(picked.get("place", ""))
    placing = placing if placing and placing.movable else None
    mine = unit if unit and seat.commands(unit.side) and not placing else None
    looked_at = placing or tokens.get(picked.get("unit") or picked.get("edit") or state.now.unit)
    return Board(
        width=grid.width,
        height=grid.height,
        stride=grid.stride,
        picture=state.picture,
        picture_box=state.picture_box,
        terrain=terrain_of(grid),
        places=place_marks(state, seat),
        tokens=sorted((token for token in tokens.values() if token.box), key=lambda token: bool(token.inside)),
        initiative=[tokens[name] for name in state.order if state.units[name].status == "fighting"],
        reserves=[
            (tokens[each.name], "by an event" if each.on_cue else f"round {each.arrives}", Arrive(each.name))
            for each in seen
            if each.status == "reserve"
        ],
        fallen=[tokens[each.name] for each in seen if each.status not in ("fighting", "reserve")],
        objective=f"{state.sides[hold.side]} must hold {hold.fortification} through round {hold.until}."
        if hold
        else "",
        acting=tokens[unit.name] if unit else None,
        actions_left=[(action, action in state.now.actions) for action in ACTIONS],
        spent=bool(unit and why_not_afford(state, unit, "move")),
        end_turn=EndTurn(mine.name) if mine else None,
        sheet=_sheet(state, looked_at, seat) if looked_at else None,
        placing=placing,
        work_out_offers=partial(Offers, state, mine, picked.get("action", ""), picked.get("via", "")) if mine else None,
    )
