"""What the board shows. The viewer may pick a `target`, a goal (`toward`, or `x` and `y`) and a `view`.

The GM may pick a unit to `move` by hand, and then the point is where to put it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from wartable.kit import Seat, known_places
from wartable.rulesets.exalted2e.model.orders import SetAnswer, Strike, Yield
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.character_stats import people_of
from wartable.rulesets.exalted2e.rules.characters.duels import MOST_BLOWS, duellists
from wartable.rulesets.exalted2e.rules.charms.standing_answers import ANSWERS, is_offered, standing_answer
from wartable.rulesets.exalted2e.rules.field import by_distance
from wartable.rulesets.exalted2e.rules.time.join_war import LATEST_START
from wartable.rulesets.exalted2e.rules.time.ticks import in_order
from wartable.rulesets.exalted2e.view.desk import Desk, Goal, StuntOffer, desk_of, stunt_offer
from wartable.rulesets.exalted2e.view.field import Drawing, Point, drawing_of
from wartable.rulesets.exalted2e.view.sheets import Sheet, Track, fate_of, motes_held, sheet
from wartable.rulesets.exalted2e.view.standings import health_word, visible

DRAWING_SIZES = {"wide": (820, 470), "narrow": (360, 300)}
VIEWS = {"armies": "The armies", "near": "Close up", "whole": "The whole field"}
CROWD = 30  # with more units on the field, the view is a close-up unless another is asked for
NEIGHBOURS = 4  # in a close-up


@dataclass
class Tick:
    number: int
    onwards: bool  # it also holds every later tick
    units: list[tuple[str, int, bool]]  # the name, the side, and whether it is a reserve arriving


@dataclass
class Duellist:
    name: str
    side: int
    unit: str
    blows: int
    condition: str
    health: Track | None


@dataclass
class DuelView:
    heroes: list[Duellist]
    strike: Strike
    give_in: Yield
    stunt: StuntOffer
    at_range: bool
    most_blows: int = MOST_BLOWS


@dataclass
class SideSheets:
    side: int
    sheets: list[Sheet]
    gone: list[tuple[str, str]]


@dataclass
class CharmUser:
    name: str
    side: int
    motes: str  # what they have left
    answers: list[SetAnswer]  # as they stand, for each Charm that is offered


@dataclass
class Placing:
    """The GM is moving a unit by hand."""

    unit: str
    side: int
    order: dict[str, object] | None  # once a point on the field is picked


@dataclass
class Board:
    acting: str | None
    target: str | None
    picks: dict[str, str]  # those that still hold, for links to carry on
    view: str
    views: dict[str, str]
    ticks: list[Tick]
    charm_users: list[CharmUser]
    desk: Desk | None
    duel: DuelView | None
    placing: Placing | None
    draw_field: Callable[[tuple[int, int]], Drawing]
    list_armies: Callable[[], list[SideSheets]]

    answer_words = ANSWERS

    # A side's phones share these parts of the page, so only the first of them asks.

    @property
    def drawings(self) -> dict[str, Drawing]:
        return {name: self.draw_field(size) for name, size in DRAWING_SIZES.items()}

    @property
    def armies(self) -> list[SideSheets]:
        return self.list_armies()

    def __repr__(self) -> str:
        """With those parts too, since this is what is searched for secrets."""
        plain = {name: value for name, value in vars(self).items() if not callable(value)}
        return f"Board({plain}, {self.drawings}, {self.armies})"


def _ticks(state: Battlefield, seat: Seat) -> list[Tick]:
    if not state.begun or state.outcome:
        return []
    ticks = [Tick(state.clock + ahead, False, []) for ahead in range(LATEST_START + 1)]
    due = [(unit.next_tick, unit) for unit in sorted(state.units.values(), key=in_order)]
    for tick, unit in [
        *due,
        *((unit.arrives, unit) for unit in state.reserves() if unit.is_known_to(seat) and not unit.on_cue),
    ]:
        acting = state.acting is not None and state.acting.unit == unit.name
        column = ticks[0 if acting else min(max(0, tick - state.clock), LATEST_START)]
        column.units.insert(0 if acting else len(column.units), (unit.name, unit.side, unit.secret))
        column.onwards |= not acting and tick > column.number
    return ticks


def _charm_user(person: Person, seat: Seat) -> CharmUser:
    charms = filter(is_offered, person.charms) if seat.commands(person.side) else ()
    answers = [SetAnswer(character=person.name, charm=one.name, answer=standing_answer(person, one)) for one in charms]
    return CharmUser(person.name, person.side, motes_held(person), answers)


def _charm_users(state: Battlefield, seat: Seat) -> list[CharmUser]:
    """Those of the acting unit come first."""
    acting = state.acting.unit if state.acting else None
    units = sorted(state.units.values(), key=lambda unit: (unit.name != acting, unit.side))
    people = [one for unit in units if seat.knows_numbers(unit.side) for one in people_of(state, unit) if one.charms]
    return [_charm_user(one, seat) for one in people]


def _duel(state: Battlefield, seat: Seat) -> DuelView | None:
    if state.duel is None:
        return None
    heroes = []
    for name, blows in zip(state.duel.heroes, state.duel.blows, strict=True):
        hero = state.people[name]
        left = hero.health - hero.wounds
        health = Track(left, hero.health, hero.health) if seat.knows_numbers(hero.side) else None
        heroes.append(Duellist(name, hero.side, hero.unit, blows, health_word(left, hero.health), health))
    striker = duellists(state)[0]
    strike, give_in = Strike(character=striker.name), Yield(character=striker.name)
    return DuelView(heroes, strike, give_in, stunt_offer(striker), state.duel.at_range)


def _army(state: Battlefield, seat: Seat, side: int) -> SideSheets:
    units = [unit for unit in visible(state, seat) if unit.side == side]
    sheets = [sheet(state, unit, seat) for unit in units if unit.status in ("fighting", "in reserve")]
    gone = [(unit.name, fate_of(state, unit)) for unit in units if unit.status not in ("fighting", "in reserve")]
    for person in state.people.values():
        known = person.unit not in state.away or state.away[person.unit].is_known_to(seat)
        if person.side == side and person.out and not person.ordinary and known:
            gone.append((person.name, person.out))
    return SideSheets(side, sheets, gone)


def _point(picked: Mapping[str, str]) -> Point | None:
    try:
        return float(round(float(picked["x"]))), float(round(float(picked["y"])))
    except (KeyError, ValueError, OverflowError):
        return None


def _goal(state: Battlefield, unit: Unit, picked: Mapping[str, str]) -> Goal | None:
    if picked.get("toward") in state.units and picked["toward"] != unit.name:
        return picked["toward"]
    return _point(picked)


def _placing(state: Battlefield, seat: Seat, picked: Mapping[str, str]) -> Placing | None:
    movable = {unit.name: unit for unit in (*state.units.values(), *state.reserves())}
    if not seat.gm or state.outcome or (unit := movable.get(picked.get("move", ""))) is None:
        return None
    if (point := _point(picked)) is None or not state.edges.hold(*point):
        return Placing(unit.name, unit.side, None)
    x, y = map(round, point)
    return Placing(unit.name, unit.side, {"do": "set", "unit": unit.name, "values": {"x": x, "y": y}})


def spots_in_view(state: Battlefield, seat: Seat, close_up: Unit | None, target: Unit | None) -> list[Point]:
    units = list(state.units.values())
    if close_up:
        near = [*by_distance(close_up, units)[:NEIGHBOURS], *([target] if target else [])]
        return [(unit.x, unit.y) for unit in near]
    corners = [corner for place in known_places(state, seat) for corner in (place.corner, place.opposite)]
    return [(unit.x, unit.y) for unit in units] + corners


def _usual_target(state: Battlefield, unit: Unit) -> Unit | None:
    """The one that it has attacked or aimed at, or else the nearest, troops first."""
    assert state.acting
    if target := state.units.get(state.acting.target or ("" if unit.engaged else unit.aim) or ""):
        return target
    enemies = by_distance(unit, [state.units[name] for name in unit.engaged] or state.enemies(unit))
    return min(enemies, key=lambda enemy: enemy.alone, default=None)


def board(state: Battlefield, seat: Seat, picked: Mapping[str, str]) -> Board:
    unit = state.units.get(state.acting.unit) if state.acting and not state.outcome else None
    target = state.units.get(picked.get("target", ""))
    view = picked.get("view") or ("near" if unit and len(state.units) > CROWD else "armies")
    picks = {key: picked[key] for key in ("target", "toward", "x", "y", "view", "move") if picked.get(key)}
    goal: Goal | None = None
    desk, ringed = None, target or unit
    if placing := _placing(state, seat, picked):
        goal = _point(picked)
    elif unit and not state.duel and seat.commands(unit.side):
        goal, ringed = _goal(state, unit, picked), unit
        target = target if target and target.side != unit.side else _usual_target(state, unit)
        desk = desk_of(state, seat, unit, target, goal)
    spots = spots_in_view(state, seat, ringed if view == "near" else None, target)
    point = goal if isinstance(goal, tuple) else None
    return Board(
        acting=unit.name if unit else None,
        target=target.name if target else None,
        picks=picks,
        view=view,
        views={
            key: words for key, words in VIEWS.items() if key != "near" or (ringed and len(state.units) > NEIGHBOURS)
        },
        ticks=_ticks(state, seat),
        charm_users=_charm_users(state, seat),
        desk=desk,
        duel=_duel(state, seat),
        placing=placing,
        draw_field=partial(drawing_of, state, seat, spots, ringed, point, view == "whole"),
        list_armies=lambda: [_army(state, seat, side) for side in ((1, 0) if seat.side == 1 else (0, 1))],
    )
