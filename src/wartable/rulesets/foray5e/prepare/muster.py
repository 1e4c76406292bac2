"""Between battles: printed cards and the builder's offers."""

from collections.abc import Sequence
from typing import Any

from wartable.core import muster
from wartable.core.faults import Path
from wartable.core.muster import Glossary, Muster
from wartable.rulesets.foray5e.prepare import printed, recruiting
from wartable.rulesets.foray5e.prepare.creatures.importers import IMPORTERS
from wartable.rulesets.foray5e.prepare.creatures.writer import foray_as_text
from wartable.rulesets.foray5e.prepare.deploy import opens_the_battle
from wartable.rulesets.foray5e.prepare.scenario import Side, Spec, UnitCardSpec
from wartable.rulesets.foray5e.prepare.survivors import survivors
from wartable.rulesets.foray5e.prepare.trait_faults import enemies
from wartable.rulesets.foray5e.prepare.trait_words import trait_words
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.state import Battlefield
from wartable.rulesets.foray5e.rules.tables import TABLES, TRAITS, names, row


def card(spec: Spec, unit: UnitCardSpec) -> muster.PrintedCard:
    own = card_of(spec, unit)
    blocks = [printed.front("", own, spec.traits), *printed.foray_blocks(own, own.size)]
    return muster.PrintedCard(unit.name, own.kind, own.emblem, printed.price(own), blocks)


def _leadable(spec: Spec, side: Side) -> list[str]:
    return [unit.name for unit in side.units if unit.type != "Fortification" and opens_the_battle(spec, unit)]


def offers(spec: Spec, path: Path) -> Sequence[str]:
    match [part for part in path if isinstance(part, str)], path:
        case [*_, "ancestry"], _:
            return sorted(names(TABLES.ancestries, spec.ancestries))
        case [*_, "rules", "against"], _:
            return enemies(spec)
        case [_, *_, "traits"], _:
            return sorted(names(TRAITS, spec.traits))
        case [_, *_, "orders"], _:
            return [order.name for order in spec.orders]
        case [*_, "leads", "unit" | "target" as key], ("sides", int(side), *_):
            return _leadable(spec, spec.sides[side if key == "unit" else 1 - side])
        case [*_, "behind"], ("sides", int(side), *_):
            return spec.sides[side].fortifications
        case [*_, "spent"], ("sides", int(side), "heroes", int(place), *_) if place < len(spec.sides[side].heroes):
            return spec.sides[side].heroes[place].short_rest
    return []


def glossary(spec: Spec, unit: UnitCardSpec, path: Path) -> Glossary:
    if path == ("traits",):
        return {
            name: (trait.name, trait_words(trait))
            for name in names(TRAITS, spec.traits)
            if (trait := row(name, TRAITS, spec.traits))
        }
    if path == ("orders",):
        return {order.name: (order.name, printed.order_words(order)) for order in spec.orders}
    return {}


def samples(path: Path) -> dict[str, dict[str, Any]]:
    return {trait.name: trait.written() for trait in TRAITS} if path == ("traits",) else {}


MUSTER: Muster[Spec, UnitCardSpec, Battlefield] = Muster(
    currency="gp",
    card=card,
    cost=recruiting.cost,
    offers=offers,
    blank=dict,
    recruit=recruiting.recruit,
    raise_army=recruiting.raise_army,
    changes=recruiting.changes,
    survivors=survivors,
    upkeep=lambda spec, unit: card_of(spec, unit).upkeep or 0,
    glossary=glossary,
    samples=samples,
    importers=IMPORTERS,
    as_text=lambda spec, unit: foray_as_text(card_of(spec, unit)),
)
