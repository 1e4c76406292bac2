"""From a scenario to the field."""

from wartable.kit import find
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.fighters import hero_block
from wartable.rulesets.foray5e.model.scenario import HeroSpec, Lead, Spec, UnitCardSpec
from wartable.rulesets.foray5e.model.state import Battlefield, Hero, Leading, Unit
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import KNOWN_ABILITIES
from wartable.rulesets.foray5e.rules.unit_orders import orders_a_round


def is_reserve(unit: UnitCardSpec, now: int = 1) -> bool:
    return (unit.arrives or 0) > max(now, 1)


def opens_the_battle(spec: Spec, unit: UnitCardSpec) -> bool:
    """Whether it is on the field from the start."""
    if unit.arrives is not None:
        return not is_reserve(unit)
    return not find(unit.name, [then.arrive for event in spec.events for then in event.then if then.arrive])


def unit_of(spec: Spec, side: int, unit: UnitCardSpec, walls: list[str], now: int = 1) -> Unit:
    """`walls` names the fortifications of its side."""
    card, waits = card_of(spec, unit), is_reserve(unit, now)
    return Unit(
        name=unit.name,
        side=side,
        card=card,
        remaining=unit.remaining or card.size,
        on_field=not waits,
        arrives=unit.arrives if waits else None,
        modifiers=list(unit.modifiers),
        force=unit.force,
        behind=find(unit.behind, walls) if unit.behind else None,
    )


def _lead(lead: Lead, units: list[str]) -> Leading:
    target = find(lead.target, units) if lead.target else None
    return Leading(find(lead.unit, units) or lead.unit, lead.effect, target)


def hero_of(side: int, hero: HeroSpec, units: list[str]) -> Hero:
    hero = as_played(hero)
    block, level = hero_block(hero), hero.level or 1
    hp = block.hp if hero.remaining is None else hero.remaining
    known = [*(move.name for move in block.moves), *KNOWN_ABILITIES]
    abilities = tuple(dict.fromkeys(find(name, known) or name for name in hero.short_rest))
    slots = enumerate(zip(hero.slots, hero.slots_left, strict=False), 1)
    return Hero(
        name=hero.name,
        side=side,
        block=block,
        hp=hp,
        level=level,
        retainer=hero.retainer,
        hit_die=hero.hit_die_sides,
        hit_dice=level if hero.hit_dice is None else hero.hit_dice,
        constitution=hero.constitution_modifier,
        short_rest=abilities,
        spent=[ability for ability in abilities if find(ability, hero.spent)],
        pact_magic=hero.is_warlock,
        slots_spent=tuple(level for level, (most, left) in slots for _ in range(most - left)),
        leads=_lead(hero.leads, units) if hero.leads and hp else None,
        notes=hero.notes,
    )


def deploy(spec: Spec) -> Battlefield:
    sides = list(enumerate(spec.sides))
    units: dict[str, Unit] = {}
    for number, side in sides:
        walls = side.fortifications
        units |= {unit.name: unit_of(spec, number, unit, walls) for unit in side.units}
    heroes = {hero.name: hero_of(number, hero, list(units)) for number, side in sides for hero in side.heroes}
    return Battlefield(
        sides=(spec.sides[0].name, spec.sides[1].name),
        options=spec.options,
        way_is_chosen="foray_way" in spec.options.model_fields_set,
        units=units,
        heroes=heroes,
        homebrew_traits=tuple(spec.traits),
        orders_a_round=orders_a_round(spec.options, heroes.values()),
    )
