"""The scenario that a battle leaves for the next one."""

from collections.abc import Collection
from typing import Any

from wartable.core.words import find
from wartable.rulesets.foray5e.prepare.scenario import STATS, HeroSpec, Spec, UnitCardSpec
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.foray.stat_blocks import hero_block
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit


def _written_up(spec: Spec, unit: Unit) -> UnitCardSpec:
    """In an older save, a unit that the GM brought in has only its card to go by."""
    own = unit.card
    keywords = UnitCardSpec(name=unit.name, type=own.type).changed(
        size=f"d{own.size}",
        ancestry=own.ancestry,
        experience=own.experience,
        equipment=own.equipment,
        orders=[order.name for order in own.orders] or None,
        commander=own.commander and own.commander.written(),
        notes=own.notes or None,
        force=unit.force,
    )
    born_with = card_of(spec, keywords).traits
    keywords = keywords.changed(traits=[trait for trait in own.traits if trait not in born_with] or None)
    from_tables = own.ancestry and (own.type == "Levies" or (own.experience and own.equipment))
    usual = card_of(spec, keywords)
    stats = ("toughness", "morale") if own.type == "Fortification" else STATS
    typed = {stat: getattr(own, stat) for stat in stats}
    typed = {stat: value for stat, value in typed.items() if not from_tables or value != getattr(usual, stat)}
    written = keywords.changed(**typed)
    return written if card_of(spec, written).cost == own.cost else written.changed(cost=own.cost)


def _veteran(spec: Spec, written: UnitCardSpec, unit: Unit, wounds: bool, alive: Collection[str]) -> dict[str, Any]:
    """The ground is left behind, and a slain commander is succeeded by a plain one."""
    hurt = wounds and unit.remaining < min(unit.card.size, card_of(spec, written).size)
    fields: dict[str, Any] = {"commander": None} if unit.commander_slain else {}
    fields["modifiers"] = [modifier.written() for modifier in written.modifiers if not modifier.terrain] or None
    fields["behind"] = unit.behind if unit.behind in alive else None
    return written.changed(arrives=None, remaining=unit.remaining if hurt else None, **fields).written()


def _hero(written: HeroSpec, hero: Hero, wounds: bool, alive: list[str]) -> dict[str, Any]:
    gone = ("remaining", "hit_dice", "spent", "leads")
    fields = {key: value for key, value in written.written().items() if key not in gone}
    if (lead := written.leads) and all(find(name, alive) for name in (lead.unit, lead.target) if name):
        fields["leads"] = lead.written()
    if wounds:
        if hero.hp < min(hero.block.hp, hero_block(written).hp):
            fields["remaining"] = hero.hp
        if hero.hit_dice < (written.level or 1):
            fields["hit_dice"] = hero.hit_dice
        if hero.spent:
            fields["spent"] = list(hero.spent)
    return fields


def survivors(spec: Spec, state: Battlefield, wounds: bool) -> Spec:
    written = {unit.name: unit for side in spec.sides for unit in side.units}
    alive = {name: unit for name, unit in state.units.items() if unit.remaining}
    sides = []
    for number, side in enumerate(spec.sides):
        fields = side.written()
        fields["units"] = [
            _veteran(spec, written.get(name) or _written_up(spec, unit), unit, wounds, alive)
            for name, unit in alive.items()
            if unit.side == number
        ]
        if side.heroes:
            staying = [hero for hero in side.heroes if not state.heroes[hero.name].removed]
            fields["heroes"] = [_hero(hero, state.heroes[hero.name], wounds, list(alive)) for hero in staying]
        if side.for_hire:
            fields["for_hire"] = [
                (unit if find(unit.behind or "", alive) else unit.changed(behind=None)).written()
                for unit in side.for_hire
            ]
        sides.append(fields)
    return Spec.model_validate({**spec.written(), "sides": sides})
