"""What a ruleset gives the rest of Wartable. The first two parts are required, and the rest have defaults."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple

from pydantic import Field, TypeAdapter

from wartable.core.chance.dice import Award
from wartable.core.chance.fate import Choice, Fate
from wartable.core.contract import defaults
from wartable.core.contract.campaigning import Campaigning
from wartable.core.contract.defaults import DERIVED
from wartable.core.contract.dials import Dial
from wartable.core.contract.muster import Muster, PlainMuster
from wartable.core.contract.scene import Scene, plain_scene
from wartable.core.contract.tactics import Tactic
from wartable.core.faults import BadInput, Fault
from wartable.core.scenario.spec import SpecT, UnitT
from wartable.core.scenario.story import Place
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing, strengths_of
from wartable.core.state.state import Order, OrderT, Outcome, StateT
from wartable.core.words import find, unknown

CARELESS_BLUNDERS = 0.15


class Blow(NamedTuple):
    hit: bool
    damage: int
    does_more: bool = False  # than damage, such as laying a siege or pushing its target


class WhatIf(NamedTuple):
    """One way to make a big choice: the orders to give now, one after the other."""

    words: str
    orders: Sequence[Order]


@dataclass(kw_only=True, eq=False)
class Ruleset(Generic[SpecT, UnitT, StateT, OrderT]):
    # What it is
    name: str  # that of its entry point
    title: str
    spec_type: type[SpecT]
    unit_type: type[UnitT]
    state_type: type[StateT]
    order_type: Any  # its one class of order, or the union of several

    # The game
    deploy: Callable[[SpecT], StateT]
    """The field before any die is rolled."""
    orders: Callable[[StateT], Sequence[OrderT]]
    """What may be done now: never empty, and such that any run of them ends the battle."""
    check: Callable[[StateT, OrderT], None]
    """Raises Forbidden with the rule. Players read it, so it gives away no reserve and no enemy number."""
    apply: Callable[[StateT, OrderT, Fate], None]
    """Carries out an allowed order, in place."""
    standings: Callable[[StateT], list[Standing]]

    # Its words and files
    clock: str = "round"  # or "tick"
    round_length: int = 1  # how much of the clock "hand over for a round" covers
    harm: str = "hits"  # what damage is counted in, as a plural
    character_falls: str = "Falls"  # heads the chance that a character is lost, in a forecast
    package: str | None = None
    """Where its own files are, if it has any: `view/board.html`, `prepare/layout.yaml`, `prepare/examples/`."""
    listed_at: int = 100  # the lowest comes first on a page

    # Time
    begin: Callable[[StateT, Fate], None] = defaults.nothing
    """What happens once, before the first round, such as initiative."""
    defeat: Callable[[StateT], Outcome | None] = DERIVED
    """The result, if a side is beaten. It is asked after every order, and whenever a rule asks `fate.decided()`.

    By default, a side is beaten when it has no unit left."""
    run_on: Callable[[StateT, Fate], None] = defaults.one_long_round
    """Goes on to the next decision, or to the end. If a decision is already due, it does nothing."""

    # Showing. Each view is built from what the seat may see, never by deleting from the whole.
    units: Callable[[StateT, Seat], list[dict[str, Any]]] = DERIVED
    """JSON for `check` and the API."""
    board: Callable[[StateT, Seat, Mapping[str, str]], Any] = defaults.nothing
    """All that `view/board.html` is given. The mapping is what the viewer has picked: untrusted, maybe stale."""
    scene: Callable[[StateT, Seat], Scene] = DERIVED
    """What stands on the stage. By default, the standings in two lines."""
    actor_of: Callable[[StateT, OrderT], str | None] = defaults.nothing
    """The character whose own decision an order is, or else the unit that it is for. That says which seat gives it.

    A side's name marks an order that only the side's own seat gives, and None one that any of its players can.
    """
    out_of_turn: Callable[[StateT], Sequence[type]] = defaults.none_at_all
    """The classes of order that their actor's seat may give now, whichever side's turn it is."""
    orders_of: Callable[[StateT, str], Sequence[OrderT]] = DERIVED
    """The orders of one unit and of the characters in it, or of one character."""

    # The GM's last word. Each may come before the battle has begun.
    dials: Callable[[StateT, str], Sequence[Dial]] = defaults.none_at_all
    """For any name among the standings."""
    bring_in: Callable[[StateT, SpecT, int, UnitT, Fate], None] = defaults.refuse
    """Adds a unit, whose name is free, to a side; or raises Forbidden."""
    bring_in_hero: Callable[[StateT, SpecT, int, Any, Fate], None] = defaults.refuse
    """Likewise for a character from one of the lists that the ruleset adds to a side."""
    remove: Callable[[StateT, str, Fate], None] = defaults.refuse
    settle: Callable[[StateT, Fate], None] = defaults.nothing
    """Puts the state in order after one of those, such as taking a unit with no strength off the field."""

    habits_in: Callable[[OrderT], dict[str, Any]] = lambda order: {}
    """The `options` that an order sets, and that this table's later battles should start with."""

    award: Award | None = None
    """The extra dice that the GM can give to a `Pool` that takes them."""

    # The story
    arrive: Callable[[StateT, str, Fate], None] = defaults.refuse
    """Brings a reserve on now."""
    withdraw: Callable[[StateT, str, Fate], None] = defaults.refuse
    """Takes a unit off the field, or out of reserve, with its passengers. It stays `alive`, and has `left`."""
    place_faults: Callable[[StateT, Sequence[Place]], Iterable[Fault]] = defaults.none_at_all
    """For places that are added in mid-battle, and do not lie on the field."""
    bit_parts: Callable[[StateT], Sequence[Standing]] = defaults.none_at_all
    """Those whom a story can name, and who are not among the standings."""
    ignored: Callable[[StateT], Sequence[str]] = defaults.none_at_all
    """A sentence for each thing in the battle that a forecast cannot take into account."""
    assumptions: Callable[[StateT, int], Sequence[Dial]] = defaults.none_at_all
    """What the GM can have a forecast assume of a side: small whole numbers, which change nothing at the table."""

    # Odds
    plain_attack: Callable[[StateT, str, str, str | None], OrderT] = defaults.refuse
    """The order for an attacker, a target and "charge", "ranged" or None, whoever's turn it is; or Forbidden."""
    attack_alone: Callable[[StateT, OrderT, Fate], Blow | None] = defaults.nothing
    """Resolves just an order's attack, and leaves the state as it was. None for an order that makes none."""
    other_attacks: Callable[[StateT, str, str], Sequence[OrderT]] = defaults.none_at_all
    """Besides its plain attacks, the orders by which a unit could ever harm a target."""
    top_speed: Callable[[StateT, str], float | None] = defaults.nothing
    """The farthest that a unit or a character could go in one round or tick, in a game with a field."""

    # Tactics. They see what a player of the side sees of reserves, and no dice.
    steady: Callable[[StateT], OrderT] = DERIVED
    """By default, the first order listed."""
    steady_among: Callable[[StateT, Collection[str]], OrderT] = DERIVED
    """The steady order for one of these units or characters, of whom at least one can act."""
    answer: Callable[[StateT, Choice], int] = defaults.first_option
    what_ifs: Callable[[StateT], Sequence[WhatIf]] = defaults.none_at_all
    strengths: Callable[[StateT], Sequence[int]] = DERIVED
    """What each side's units have left, as in the standings. A forecast asks often, to see who leads."""
    cunning: Tactic[StateT, OrderT] | None = None
    """A better opponent than `steady`."""

    # Preparing
    faults: Callable[[SpecT], Iterable[Fault]] = defaults.none_at_all
    """Errors and warnings that the models cannot see. It must bear any scenario that has the right shape."""
    muster: Muster[SpecT, UnitT] = field(default_factory=Muster)
    campaigning: Campaigning[SpecT, UnitT, StateT] = field(default_factory=Campaigning)

    def __post_init__(self) -> None:
        if self.units is DERIVED:
            self.units = lambda state, seat: defaults.plain_units(state, self.standings(state), seat)
        if self.scene is DERIVED:
            self.scene = lambda state, seat: plain_scene(self.standings(state), seat)
        if self.defeat is DERIVED:
            self.defeat = lambda state: defaults.last_side_standing(state, self.standings(state))
        if self.strengths is DERIVED:
            self.strengths = lambda state: strengths_of(self.standings(state))
        if self.steady is DERIVED:
            self.steady = lambda state: self.orders(state)[0]
        self.muster = PlainMuster(self.muster, self.unit_type).muster
        if self.orders_of is DERIVED:
            self.orders_of = self._orders_of
        if self.steady_among is DERIVED:
            self.steady_among = self._first_among

    def _orders_of(self, state: StateT, name: str) -> list[OrderT]:
        standings = self.standings(state)
        commander = next((unit.commander for unit in standings if unit.name == name and not unit.character), None)
        own = {name, *(each.name for each in standings if commander and commander in (each.name, each.commander))}
        return [order for order in self.orders(state) if self.actor_of(state, order) in own]

    def _first_among(self, state: StateT, names: Collection[str]) -> OrderT:
        return next(
            order for order in (self.steady(state), *self.orders(state)) if self.actor_of(state, order) in names
        )

    @cached_property
    def tactics(self) -> dict[str, Tactic[StateT, OrderT]]:
        steady: Tactic[StateT, OrderT] = Tactic(
            order=lambda state, _: self.steady(state), among=lambda state, names, _: self.steady_among(state, names)
        )
        return {
            "steady": steady,
            **({"cunning": self.cunning} if self.cunning else {}),
            "careless": replace(steady, blunders=CARELESS_BLUNDERS),
            "random": replace(steady, blunders=1),
        }

    @cached_property
    def offered_tactics(self) -> list[str]:
        return [name for name, tactic in self.tactics.items() if tactic.on_the_pages]

    def tactics_named(self, typed: str) -> str:
        """The name as it is spelt in `tactics`, or BadInput."""
        if name := find(typed, self.tactics):
            return name
        if find(typed, ["cunning"]):
            raise BadInput(f"{self.title} has no cunning opponent. Its best is steady.")
        raise BadInput(unknown("tactics", typed, self.tactics))

    def file(self, path: str) -> Path | None:
        """One of its own files or folders, if it has it."""
        found = Path(str(files(self.package))) / path if self.package else None
        return found if found and found.exists() else None

    @cached_property
    def examples(self) -> dict[str, Path]:
        folder = self.file("prepare/examples")
        return {path.stem: path for path in sorted(folder.glob("*.yaml"))} if folder else {}

    @cached_property
    def state_json(self) -> TypeAdapter[StateT]:
        return TypeAdapter(self.state_type)

    @cached_property
    def order_json(self) -> TypeAdapter[OrderT]:
        shape: Any = Annotated[self.order_type, Field(discriminator="do")]
        return TypeAdapter(shape)

    def written(self, order: OrderT) -> dict[str, Any]:
        """An order as it is listed, posted and saved."""
        plain: dict[str, Any] = self.order_json.dump_python(order, mode="json")
        return {"do": plain.pop("do"), **{key: value for key, value in plain.items() if value is not None}}


AnyRuleset = Ruleset[Any, Any, Any, Any]
