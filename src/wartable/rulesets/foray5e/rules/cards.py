"""A unit card: its stats added up from the tables, and its cost."""

from collections.abc import Iterable

from wartable.rulesets.foray5e.model.bestiary import creature_named
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.figures import sides_of
from wartable.rulesets.foray5e.model.scenario import STATS, Adds, Ancestry, Spec, Trait, UnitCardSpec, UnitType
from wartable.rulesets.foray5e.model.stat_block import CreatureSpec
from wartable.rulesets.foray5e.model.tables import BUILT_IN, TABLES, TRAITS, row
from wartable.rulesets.foray5e.rules import monsters
from wartable.rulesets.foray5e.rules.commanders import written_cr

LEAST_COST = 30
_LESS_REGULAR = Adds(name="Regular", attack=-1, toughness=-1, morale=-1)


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
        troops=unit.troops,
    )


def _rows(spec: Spec, unit: UnitCardSpec, creature: CreatureSpec | None) -> list[Adds | None]:
    """Those that the card is added up from. A creature's own figures are those of Regular troops."""
    experience = None if unit.type == "Levies" else row(unit.experience, TABLES.experience)
    if creature:
        return [experience, monsters.stats_of(creature), _LESS_REGULAR if experience else None]
    equipment = None if unit.type == "Levies" else row(unit.equipment, TABLES.equipment)
    return [row(unit.ancestry, TABLES.ancestries, spec.ancestries), experience, equipment, row(unit.type, TABLES.types)]


def _traits_named(spec: Spec, names: Iterable[str]) -> dict[str, Trait]:
    return {trait.name: trait for name in names if (trait := row(name, TRAITS, spec.traits))}


def _stats(unit: UnitCardSpec, rows: list[Adds]) -> dict[str, int]:
    stats = {}
    for stat in STATS:
        start = (10 if stat in ("defense", "toughness") else 0) + (0 if stat == "morale" else unit.weight)
        typed = getattr(unit, stat)
        stats[stat] = start + sum(getattr(adds, stat) for adds in rows) if typed is None else typed
    return stats


def card_of(spec: Spec, unit: UnitCardSpec) -> Card:
    if unit.type == "Fortification":
        return _fortification(unit)
    creature = creature_named(spec, unit.creature)
    rows = [adds for adds in _rows(spec, unit, creature) if adds]
    ancestry = next((adds for adds in rows if isinstance(adds, Ancestry)), None)
    born_with = monsters.traits_of(creature) if creature else ancestry.traits if ancestry else []
    paid_for = _traits_named(spec, [*born_with, *unit.traits])
    traits = paid_for | _traits_named(spec, spec.traits_of_side(unit))
    orders = {order.name: order for order in (monsters.orders_of(creature, unit.weight) if creature else ())}
    orders |= {order.name: order for name in unit.orders if (order := spec.custom_order(name))}
    stats = _stats(unit, [*rows, *traits.values()])
    unit_type = unit.type or (monsters.type_of(creature) if creature else "Infantry")
    troops = unit.troops or (1 if creature else None)
    usual_die = monsters.usual_die(creature, troops or 1) if creature else 6
    size = sides_of(unit.size) if unit.size else usual_die
    extras = sum(trait.cost for trait in paid_for.values()) + sum(order.cost for order in orders.values())
    cost = _cost(_stats(unit, [*rows, *paid_for.values()]), unit_type, size, extras)
    kind = " ".join(adds.name for adds in rows if adds is not _LESS_REGULAR)
    return Card(
        type=unit_type,
        size=size,
        attack=stats["attack"],
        power=stats["power"],
        defense=stats["defense"],
        toughness=stats["toughness"],
        morale=stats["morale"],
        cost=cost if unit.cost is None else unit.cost,
        kind=f"{kind}, CR {written_cr(creature.cr)} {unit_type}" if creature else kind,
        ancestry=ancestry.name if ancestry else None,
        experience=None if unit.type == "Levies" else unit.experience,
        equipment=None if unit.type == "Levies" or creature else unit.equipment,
        traits=tuple(traits),
        own_traits=tuple(trait for name, trait in traits.items() if trait is not BUILT_IN.get(name)),
        orders=tuple(orders.values()),
        commander=unit.commander,
        notes=unit.notes,
        troops=troops,
        weight=unit.weight,
        creature=creature,
        look=unit.look,
    )
