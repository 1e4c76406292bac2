"""Between battles: printed cards and the builder's offers."""

from collections.abc import Sequence
from typing import Any

from wartable.kit import Fate, Glossary, Muster, Path, PrintedCard, forbid_errors
from wartable.rulesets.foray5e.creatures.importers import IMPORTERS
from wartable.rulesets.foray5e.creatures.writer import foray_as_text
from wartable.rulesets.foray5e.model.bestiary import challenge_ratings
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.scenario import HeroSpec, Side, Spec, UnitCardSpec
from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.model.tables import TABLES, TRAITS, names, row
from wartable.rulesets.foray5e.prepare import printed, recruiting
from wartable.rulesets.foray5e.prepare.deploy import hero_of, opens_the_battle, unit_of
from wartable.rulesets.foray5e.prepare.faults import enemies, hero_faults, unit_faults
from wartable.rulesets.foray5e.prepare.levy import LEVY
from wartable.rulesets.foray5e.prepare.printed import trait_words
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.reserves import arrive


def card(spec: Spec, unit: UnitCardSpec) -> PrintedCard:
    own = card_of(spec, unit)
    blocks = [printed.front("", own, spec.traits), *printed.foray_blocks(own, own.size)]
    return PrintedCard(unit.name, own.kind, own.emblem, printed.price(own), blocks, own.troops)


def _leadable(spec: Spec, side: Side) -> list[str]:
    return [unit.name for unit in side.units if unit.type != "Fortification" and opens_the_battle(spec, unit)]


def offers(spec: Spec, path: Path) -> Sequence[str]:
    match [part for part in path if isinstance(part, str)], path:
        case [*_, "ancestry"], _:
            return sorted(names(TABLES.ancestries, spec.ancestries))
        case [*_, "creature"], _:
            return sorted(challenge_ratings(spec))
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
            return as_played(spec.sides[side].heroes[place]).short_rest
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


MUSTER: Muster[Spec, UnitCardSpec] = Muster(
    currency="gp",
    card=card,
    cost=recruiting.cost,
    offers=offers,
    blank=dict,
    recruit=recruiting.recruit,
    raise_army=recruiting.raise_army,
    changes=recruiting.changes,
    upkeep=lambda spec, unit: card_of(spec, unit).upkeep or 0,
    glossary=glossary,
    samples=samples,
    levy=LEVY,
    importers=IMPORTERS,
    as_text=lambda spec, unit: foray_as_text(card_of(spec, unit)),
)


# Joining a battle that is under way.


def bring_in(state: Battlefield, spec: Spec, side: int, unit: UnitCardSpec, fate: Fate) -> None:
    walls = [each.name for each in state.lines.walls[side]]
    forbid_errors(unit_faults(spec, (), unit, walls))
    state.homebrew_traits = tuple(spec.traits)
    newcomer = state.units[unit.name] = unit_of(spec, side, unit, walls, state.clock)
    if newcomer.on_field:
        arrive(state, unit.name, fate)


def bring_in_hero(state: Battlefield, spec: Spec, side: int, hero: HeroSpec, fate: Fate) -> None:
    forbid_errors(hero_faults((), hero))
    state.heroes[hero.name] = hero_of(side, hero.changed(leads=None), [])
    if hero.leads:
        fate.tell("{} leads no unit until the next declarations.", hero.name)
