"""A unit card: its stats added up from the tables, and its cost."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, InstanceOf

from wartable.rulesets.foray5e.prepare.figures import sides_of
from wartable.rulesets.foray5e.prepare.scenario import (
    STATS,
    CustomOrder,
    Equipment,
    Experience,
    Spec,
    Trait,
    UnitCardSpec,
    UnitType,
)
from wartable.rulesets.foray5e.prepare.stat_block import CommanderSpec
from wartable.rulesets.foray5e.rulebook import Rulebook
from wartable.rulesets.foray5e.rules.tables import BUILT_IN, TABLES, TRAITS, row
from wartable.rulesets.foray5e.threat import threat_of, threat_of_walls

LEAST_COST = 30


def seasoning_of(unit_type: UnitType, experience: Experience | None) -> Experience:
    return "Green" if unit_type == "Levies" else experience or "Regular"


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    type: UnitType
    size: int
    attack: int = 0
    power: int = 0
    defense: int = 0
    toughness: int
    morale: int = 0  # on a fortification, the bonus that it gives its side
    cost: int | None
    kind: str  # "Human Regular Medium Infantry"
    ancestry: str | None = None
    experience: Experience | None = None
    equipment: Equipment | None = None
    traits: tuple[str, ...] = ()
    own_traits: tuple[Trait, ...] = ()  # those of them that the scenario defines
    orders: tuple[CustomOrder, ...] = ()
    commander: CommanderSpec | None = None
    notes: str = ""

    # These follow from the rest, so they are not saved.
    rules: Annotated[InstanceOf[Rulebook], Field(exclude=True)] = field(init=False, compare=False, repr=False)
    diminished_at: Annotated[int, Field(exclude=True)] = field(init=False)
    threat: Annotated[float, Field(exclude=True)] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self._rules())
        object.__setattr__(self, "diminished_at", self._diminished_at())
        object.__setattr__(self, "threat", self._threat())

    def _rules(self) -> Rulebook:
        known = BUILT_IN | {trait.name: trait for trait in self.own_traits}
        traits = [known[name] for name in self.traits if name in known]
        keywords = [word for word in (self.type, self.ancestry, self.experience) if word]
        return Rulebook(traits, self.orders, [*keywords, *self.traits])

    def _diminished_at(self) -> int:
        """It is Diminished while its die shows this or less."""
        if self.type == "Fortification" or "never Diminished" in self.rules.at:
            return -1
        return self.size if self.type == "Levies" else self.size // 2

    def _threat(self) -> float:
        if self.type == "Fortification":
            return threat_of_walls(self.morale)
        return threat_of(self.attack, self.power, self.type, self.rules.all, bool(self.orders))

    @property
    def seasoning(self) -> Experience:
        """Its experience, as forays and the undead count it."""
        return seasoning_of(self.type, self.experience)

    @property
    def is_raw(self) -> bool:
        return self.type != "Fortification" and self.seasoning in ("Green", "Regular")

    @property
    def upkeep(self) -> int | None:
        return None if self.cost is None else (self.cost + 5) // 10

    @property
    def emblem(self) -> str:
        if self.type in ("Infantry", "Cavalry") and self.equipment in ("Heavy", "Super-Heavy"):
            return f"heavy-{self.type.lower()}"
        return self.type.lower().removesuffix(" engine")


def _cost(stats: dict[str, int], unit_type: UnitType, size: int, extras: int) -> int:
    points = stats["attack"] + stats["power"] + stats["defense"] - 10 + stats["toughness"] - 10 + 2 * stats["morale"]
    # Whole numbers throughout, so that a half always rounds up.
    scaled = (points * TABLES.type_costs[unit_type] * TABLES.size_costs[size] * 10 + 5000) // 10000
    return max(LEAST_COST, scaled + extras + 30)


def _fortification(unit: UnitCardSpec) -> Card:
    kind, level = unit.kind or "Tower", unit.level or 1
    size, toughness, morale = TABLES.fortifications[kind][level - 1]
    usual_morale = morale if unit.kind else 0
    return Card(
        type="Fortification",
        kind=f"Level {level} {kind}" if unit.kind else "Fortification",
        size=sides_of(unit.size) if unit.size else size,
        toughness=toughness if unit.toughness is None else unit.toughness,
        morale=usual_morale if unit.morale is None else unit.morale,
        cost=unit.cost,
        notes=unit.notes,
    )


def card_of(spec: Spec, unit: UnitCardSpec) -> Card:
    if unit.type == "Fortification":
        return _fortification(unit)
    experience, equipment = (None, None) if unit.type == "Levies" else (unit.experience, unit.equipment)
    ancestry = row(unit.ancestry, TABLES.ancestries, spec.ancestries)
    named = [row(name, TRAITS, spec.traits) for name in [*(ancestry.traits if ancestry else ()), *unit.traits]]
    traits = {trait.name: trait for trait in named if trait}
    orders = {order.name: order for name in unit.orders if (order := spec.custom_order(name))}
    keywords = [
        ancestry,
        row(experience, TABLES.experience),
        row(equipment, TABLES.equipment),
        row(unit.type, TABLES.types),
    ]
    rows = [adds for adds in keywords if adds]

    stats = {}
    for stat in STATS:
        start = 10 if stat in ("defense", "toughness") else 0
        from_tables = start + sum(getattr(adds, stat) for adds in [*rows, *traits.values()])
        typed = getattr(unit, stat)
        stats[stat] = from_tables if typed is None else typed
    size = sides_of(unit.size or "d6")
    extras = sum(trait.cost for trait in traits.values()) + sum(order.cost for order in orders.values())
    return Card(
        type=unit.type,
        size=size,
        attack=stats["attack"],
        power=stats["power"],
        defense=stats["defense"],
        toughness=stats["toughness"],
        morale=stats["morale"],
        cost=_cost(stats, unit.type, size, extras) if unit.cost is None else unit.cost,
        kind=" ".join(adds.name for adds in rows),
        ancestry=ancestry.name if ancestry else None,
        experience=experience,
        equipment=equipment,
        traits=tuple(traits),
        own_traits=tuple(trait for name, trait in traits.items() if trait is not BUILT_IN.get(name)),
        orders=tuple(orders.values()),
        commander=unit.commander,
        notes=unit.notes,
    )
