"""A battle at one moment."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, InstanceOf, model_validator

from wartable.kit import Deed, Forbidden, MayBeReserve, PartOfUnit, State, copied, named
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.fighters import StatBlock
from wartable.rulesets.foray5e.model.scenario import CustomOrder, Effect, Options, StandingModifier, Trait
from wartable.rulesets.foray5e.model.stat_block import Ability, Ending, SaveEffect

LEADERS = "leaders"  # the key under which the lines keep who leads each unit
DEATH_SAVES = 3  # passed to be stable, or failed to die


@dataclass(slots=True, kw_only=True)
class Unit(MayBeReserve):
    name: str
    side: int
    card: Card
    remaining: int
    on_field: bool
    arrives: int | None = None  # while it is a reserve
    exhausted: bool = False
    ordered_in: int = -1  # the last round in which it took an order
    attacked_in: int = -1
    was_attacked_in: int = -1
    engaged: list[str] = field(default_factory=list)
    charged: str | None = None  # the one of those that it engaged by its own charge
    modifiers: list[StandingModifier] = field(default_factory=list)
    rallied: bool = False
    traits_used: tuple[tuple[str, int], ...] = ()  # for each use of a rule with a limit: what it spent, and the round
    burned: bool = False  # hurt by battle magic
    sapped: bool = False
    undead_faced: list[str] = field(default_factory=list)  # and any other enemies that repel it no more
    orders_used: list[str] = field(default_factory=list)  # once for each use of a custom order that has a limit
    recharging: tuple[str, ...] = ()  # custom orders
    forayed: bool = False
    commander_slain: bool = False
    disbanded: bool = False
    dealt: int = 0
    force: str | None = None
    behind: str | None = None  # a fortification of its side, which may have fallen
    left: Literal["withdrawn", "removed"] | None = None  # it is out of the battle, and is not lost
    commander_wounds: int = 0  # from a foray that is over

    @property
    def diminished(self) -> bool:
        return self.remaining <= self.card.diminished_at

    @property
    def in_reserve(self) -> bool:
        return self.arrives is not None and self.remaining > 0 and not self.left

    @property
    def still_fights(self) -> bool:
        """Whether it is on the field, or is sure to come."""
        return self.on_field or (self.in_reserve and not self.on_cue)

    @property
    def commander(self) -> str | None:
        """The name of its commander, if the scenario gives one."""
        return self.card.commander.name if self.card.commander else None


@dataclass(slots=True)
class Clash:
    """One unit set against another."""

    unit: Unit
    target: Unit
    charge: bool = False
    custom: CustomOrder | None = None

    def enemy_of(self, unit: Unit) -> Unit:
        return self.target if unit is self.unit else self.unit

    @property
    def battle_magic(self) -> bool:
        return self.custom is not None and self.custom.battle_magic


def _with_traits_used(saved: Any) -> Any:
    """An older save has a flag for each of the two traits that could be spent."""
    if not isinstance(saved, dict) or "traits_used" in saved:
        return saved
    return saved | {"traits_used": [(what, 0) for what in ("courage", "savagery") if saved.get(f"{what}_spent")]}


@dataclass(slots=True)
class Affliction:
    """A condition that someone has, and how it ends."""

    name: str
    ends: Ending = "never"
    source: str | None = None  # who gave it
    cause: str | None = None  # the attack or effect that gave it
    held: bool = False  # by its source's concentration
    save: Ability = "Wisdom"
    dc: int | None = None
    damage_ends: bool = False
    last_turn: bool = False  # the turn at whose end it ends has begun

    @model_validator(mode="before")
    @classmethod
    def _from_label(cls, saved: object) -> object:
        """The first release saved only its name."""
        return {"name": saved} if isinstance(saved, str) else saved


@dataclass(slots=True, kw_only=True)
class Fighter(PartOfUnit):
    """Someone in a foray. The minions are one fighter, with a hit point for each of them."""

    name: str
    side: int
    block: StatBlock
    hp: int
    conditions: list[Affliction] = field(default_factory=list)
    effects_used: list[str] = field(default_factory=list)  # in this foray
    dealt: int = 0
    unit: str | None = None  # that of a commander or of the minions
    temporary_hp: int = 0
    concentrating: str | None = None  # on what
    uses_spent: dict[str, int] = field(default_factory=dict)  # of each attack or effect that has a limit
    slots_spent: tuple[int, ...] = ()  # the level of each
    recharging: list[str] = field(default_factory=list)
    legendary_actions_spent: int = 0
    legendary_resistance_spent: int = 0
    regeneration_stopped: bool = False  # on its next turn
    turn_began_in: int = 0  # the last round of the foray in which its turn began


@dataclass(frozen=True, slots=True)
class Leading:
    unit: str
    effect: Effect
    target: str | None = None  # of a yell


@dataclass(slots=True, kw_only=True)
class Hero(Fighter):
    level: int
    retainer: bool
    hit_die: int
    hit_dice: int
    constitution: int
    short_rest: tuple[str, ...] = ()
    spent: list[str] = field(default_factory=list)
    pact_magic: bool = False
    leads: Leading | None = None
    forays: str | None = None  # the unit declared against
    declared: bool = False  # in this round
    deeds: list[Deed] = field(default_factory=list)
    notes: str = ""
    removed: bool = False  # by the GM, which also leaves them at 0 hit points
    keeps_own_hp: bool = False  # so `hp` is only our estimate, and the player says when they are down
    death_saves_passed: int = 0
    death_saves_failed: int = 0

    @property
    def dead(self) -> bool:
        return self.death_saves_failed >= DEATH_SAVES

    @property
    def dying(self) -> bool:
        return not (self.hp or self.dead or self.death_saves_passed >= DEATH_SAVES)


@dataclass(frozen=True, slots=True)
class InitiativeCount:
    """A place in the initiative order."""

    count: int
    who: str | None  # None is the commander's call for reinforcements


@dataclass(frozen=True, slots=True)
class Casting:
    name: str
    level: int  # 0 for a cantrip
    bonus_action: bool


@dataclass(slots=True)
class Zone:
    """An aura or a zone that lasts, and who is in it."""

    source: str
    effect: SaveEffect
    targets: list[str]
    minions: int


@dataclass(slots=True, kw_only=True)
class Foray:
    unit: str
    side: int  # the party's
    commander: Fighter
    minions: Fighter
    initiative: list[InitiativeCount]
    round: int = 0
    due: int = 0  # the place in the initiative order
    attacks_made: list[str] = field(default_factory=list)  # with this turn's action
    slayer: str | None = None  # who killed the commander
    extras_made: list[str] = field(default_factory=list)  # in this turn, as a bonus action or for free
    bonus_action: str | None = None  # what this turn's went on
    spells_cast: tuple[Casting, ...] = ()  # in this turn
    legendary_due: bool = False  # between two turns, the commander may take a legendary action
    initiative_rolled: bool = True  # it is not until the foray is tracked
    marked: list[Fighter] = field(default_factory=list)  # those of the minions who have a condition, one by one
    zones: list[Zone] = field(default_factory=list)
    summoned: int | None = None  # the last roll for reinforcements in this round, on the table's own mat
    alone: bool = False  # against a lone monster, which has no minions
    die_shows: int = 0  # that monster's die, when its hit points last followed it

    def __post_init__(self) -> None:
        """In the first release's saves, all the minions share their conditions."""
        if self.minions.conditions:
            self.marked = [replace(copied(self.minions), hp=1) for _ in range(self.minions.hp)]
            self.minions.conditions = []


class Lines:
    """Who is on the field. It follows from the units, so it is not saved, and is made anew whenever they change."""

    __slots__ = ("armies", "in_reach_of", "kept", "troops", "walls")

    def __init__(self, units: Iterable[Unit]) -> None:
        self.armies: tuple[list[Unit], list[Unit]] = ([], [])
        self.troops: tuple[list[Unit], list[Unit]] = ([], [])
        self.walls: tuple[list[Unit], list[Unit]] = ([], [])
        self.kept: dict[Hashable, Any] = {}  # what follows from these cards, for `cache.py` and the tactics
        self.in_reach_of: dict[str, list[Unit]] = {}  # likewise, by a unit's name
        for unit in units:
            if unit.on_field:
                self.armies[unit.side].append(unit)
                (self.walls if unit.card.type == "Fortification" else self.troops)[unit.side].append(unit)
        for troops in self.troops:
            troops.sort(key=attrgetter("card.threat"), reverse=True)


@dataclass(slots=True, kw_only=True)
class Battlefield(State):
    options: Options
    units: dict[str, Annotated[Unit, BeforeValidator(_with_traits_used)]]
    heroes: dict[str, Hero]
    homebrew_traits: tuple[Trait, ...] = ()
    phase: Literal["declarations", "orders", "foray", "victory rush"] = "declarations"
    first: int = 0  # the side that opens each round
    orders_a_round: int | None = None  # None is one for each unit
    orders_left: list[int] = field(default_factory=lambda: [0, 0])
    refreshed: list[bool] = field(default_factory=lambda: [False, False])  # in this round
    foray: Foray | None = None
    way_is_chosen: bool = False  # until it is, the GM is asked how forays are fought, and they are tracked
    rushing: list[str] = field(default_factory=list)  # the PCs who have a Victory Rush to take
    lines: Annotated[InstanceOf[Lines], Field(exclude=True)] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.derive()

    def derive(self) -> None:
        self.lines = Lines(self.units.values())

    def place(self, unit: Unit, on_field: bool) -> None:
        """The one way on to the field or off it."""
        unit.on_field = on_field
        self.derive()

    def change_card(self, unit: Unit, **fields: Any) -> None:
        """The one way to change a unit's card."""
        unit.card = replace(unit.card, **fields)
        self.derive()

    def post(self, hero: Hero, leading: Leading | None) -> None:
        """The one way to change what a hero leads."""
        hero.leads = leading
        self.lines.kept.pop(LEADERS, None)

    def army(self, side: int) -> list[Unit]:
        """A side's units on the field."""
        return self.lines.armies[side]

    def troops(self, side: int) -> list[Unit]:
        """Those of them that are not fortifications, the most dangerous first."""
        return self.lines.troops[side]

    def unit(self, name: str | None) -> Unit:
        """A unit that both sides can see on the field."""
        unit = self.units.get(name) if name else None
        if unit is None or not unit.on_field:
            unit = named("unit", name, {name: unit for name, unit in self.units.items() if unit.arrives is None})
            if not unit.on_field:
                raise Forbidden(f"{unit.name} already left the field.")
        return unit

    def hero(self, name: str | None) -> Hero:
        return named("hero", name, self.heroes)
