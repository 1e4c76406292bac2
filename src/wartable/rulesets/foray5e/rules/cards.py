"""A unit card: its stats added up from the tables, and its cost."""

from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.figures import sides_of
from wartable.rulesets.foray5e.model.scenario import STATS, Spec, UnitCardSpec, UnitType
from wartable.rulesets.foray5e.model.tables import BUILT_IN, TABLES, TRAITS, row

LEAST_COST = 30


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
