"""The GM's last word: standing modifiers, units brought in or taken away, and what follows from an edit."""

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.signals import Falls
from wartable.core.words import counted, find, fold
from wartable.rulesets.foray5e.prepare.deploy import hero_of, unit_of
from wartable.rulesets.foray5e.prepare.faults import hero_faults, unit_faults
from wartable.rulesets.foray5e.prepare.scenario import (
    HeroSpec,
    Spec,
    StandingModifier,
    UnitCardSpec,
)
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, take_off
from wartable.rulesets.foray5e.rules.foray.death_saves import forget_death_saves
from wartable.rulesets.foray5e.rules.foray.ending import review
from wartable.rulesets.foray5e.rules.foray.fighters import fighters
from wartable.rulesets.foray5e.rules.foray.hit_points import fall
from wartable.rulesets.foray5e.rules.foray.opening import leave
from wartable.rulesets.foray5e.rules.orders import Commit, Lift, Modify, Override
from wartable.rulesets.foray5e.rules.reserves import arrive, tell_of
from wartable.rulesets.foray5e.rules.standing_modifiers import described, why_not_modifier
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Hero, Unit
from wartable.rulesets.foray5e.rules.unit_orders import orders_a_round

MOST_MODIFIERS = 20


def bring_in(state: Battlefield, spec: Spec, side: int, unit: UnitCardSpec, fate: Fate) -> None:
    walls = [each.name for each in state.lines.walls[side]]
    if errors := [fault.message for fault in unit_faults(spec, (), unit, walls) if not fault.warning]:
        raise Forbidden(" ".join(errors))
    state.homebrew_traits = tuple(spec.traits)
    newcomer = state.units[unit.name] = unit_of(spec, side, unit, walls, state.clock)
    if newcomer.on_field:
        arrive(state, unit.name, fate)


def bring_in_hero(state: Battlefield, spec: Spec, side: int, hero: HeroSpec, fate: Fate) -> None:
    if errors := [fault.message for fault in hero_faults((), hero) if not fault.warning]:
        raise Forbidden(" ".join(errors))
    state.heroes[hero.name] = hero_of(side, hero.changed(leads=None), [])
    if hero.leads:
        fate.tell("{} leads no unit until the next declarations.", hero.name)


def _remove_hero(state: Battlefield, hero: Hero, fate: Fate) -> None:
    if state.foray and hero.name in fighters(state, state.foray):
        leave(state, state.foray, hero, fate)
    if hero.name in state.rushing:
        state.rushing.remove(hero.name)
    hero.hp, hero.removed = 0, True


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    if name in state.heroes:
        _remove_hero(state, state.heroes[name], fate)
    else:
        unit = state.units[name]
        unit.remaining, unit.left = 0, "removed"
        take_off(state, unit, fate)


def _settle_unit(state: Battlefield, unit: Unit, fate: Fate) -> None:
    if (excess := unit.remaining - unit.card.size) > 0:
        tell_of(unit, fate, "{} loses {}, as a d{} shows no more.", unit.name, excess, unit.card.size)
        unit.remaining = unit.card.size
    if unit.remaining and unit.left == "removed":  # the GM has given it a die again
        unit.left = None
    if unit.on_field and not unit.remaining:
        destroy(state, unit, how_destroyed(unit), None, fate)
    elif unit.remaining and not unit.on_field and not unit.left and (unit.arrives or 0) <= max(state.clock, 1):
        unit.disbanded = False
        arrive(state, unit.name, fate)


def _settle_hero(state: Battlefield, hero: Hero, fate: Fate) -> None:
    _keep_to_maximum(hero, fate)
    if hero.removed and hero.hp:
        hero.removed = False
        fate.tell("{} is back in the battle.", hero.name)
    if hero.felled_by_gm:
        hero.felled_by_gm = False
        fate.tell("{} falls.", hero.name)
        fate.signal(Falls(hero.name))
    if hero.hp:
        forget_death_saves(hero)
    else:
        fall(state, hero, fate)


def _keep_to_maximum(fighter: Fighter, fate: Fate) -> None:
    if fighter.hp > fighter.block.hp:
        fighter.hp = fighter.block.hp
        fate.tell_numbers(fighter.side, "{} drops to {} hit points, the maximum.", fighter.name, fighter.hp)


def _count_orders(state: Battlefield, fate: Fate) -> None:
    """A PC who is removed takes an order with them, and one who comes back brings it."""
    before, now = state.orders_a_round, orders_a_round(state.options, state.heroes.values())
    if now == before:
        return
    state.orders_a_round = now
    fate.tell("Each side now has {} a round.", counted(now, "order") if now else "an order for each unit")
    if state.phase == "orders" and now and before:
        state.orders_left = [max(0, left + now - before) for left in state.orders_left]


def settle(state: Battlefield, fate: Fate) -> None:
    state.derive()  # a leader's level may have changed
    for unit in state.units.values():
        _settle_unit(state, unit, fate)
    for hero in state.heroes.values():
        _settle_hero(state, hero, fate)
    _count_orders(state, fate)
    if state.foray:
        _keep_to_maximum(state.foray.commander, fate)
    review(state, fate)


def _modifier(order: Modify) -> StandingModifier:
    return StandingModifier(
        label=order.label, stat=order.stat, amount=order.amount, edge=order.edge, terrain=order.terrain
    )


def why_not(state: Battlefield, order: Override) -> str | None:
    unit = named("unit", order.unit, state.units)
    if not unit.remaining or unit.left:
        return f"{unit.name} is out of the battle."
    match order:
        case Commit() if unit.on_field:
            return f"{unit.name} is already on the field."
        case Modify() if reason := why_not_modifier(_modifier(order)):
            return reason
        case Modify() if len(unit.modifiers) >= MOST_MODIFIERS:
            return f"A unit has at most {MOST_MODIFIERS} standing modifiers."
        case Lift() if not find(order.label, [modifier.label for modifier in unit.modifiers]):
            return f"{unit.name} has no standing modifier of that name."
    return None


def override(state: Battlefield, order: Override, fate: Fate) -> None:
    unit = named("unit", order.unit, state.units)
    if isinstance(order, Commit):
        arrive(state, unit.name, fate)
        return
    if isinstance(order, Modify):
        unit.modifiers.append(_modifier(order))
        change = f"{order.label}: {described(unit.modifiers[-1])}."
    else:
        unit.modifiers = [modifier for modifier in unit.modifiers if fold(modifier.label) != fold(order.label)]
        change = f"{order.label} no longer applies."
    if unit.on_field:
        fate.tell("The GM rules on {}.", unit.name)
        fate.tell_numbers(unit.side, "{}", change)
    else:
        tell_of(unit, fate, "The GM rules on {}. {}", unit.name, change)
