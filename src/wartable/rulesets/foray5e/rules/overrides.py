"""The GM's last word: dials, standing modifiers, and units brought in or taken away."""

from dataclasses import replace

from wartable.core.dials import Dial, dial
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.words import find, fold
from wartable.rulesets.foray5e.prepare.deploy import unit_of
from wartable.rulesets.foray5e.prepare.faults import unit_faults
from wartable.rulesets.foray5e.prepare.scenario import (
    STATS,
    CommanderSpec,
    Spec,
    StandingModifier,
    UnitCardSpec,
    sides_of,
)
from wartable.rulesets.foray5e.rules.field import arrive, release, take_off
from wartable.rulesets.foray5e.rules.modifiers import described, flaw
from wartable.rulesets.foray5e.rules.orders import Commit, Lift, Modify, Ruling
from wartable.rulesets.foray5e.rules.stat_blocks import commander_cr, written_cr
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit
from wartable.rulesets.foray5e.rules.tables import TABLES
from wartable.rulesets.foray5e.rules.targets import resting
from wartable.rulesets.foray5e.rules.wounds import fall

MOST_MODIFIERS = 20
_CRS = {written_cr(cr): cr for cr in TABLES.monsters}
_SPENT_BY_TRAIT = {"Courageous": "courage_spent", "Savage": "savagery_spent", "Regenerate": "burned"}


def _commander_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_cr(cr: str) -> None:
        name = unit.card.commander.name if unit.card.commander else None
        unit.card = replace(unit.card, commander=CommanderSpec(name=name, cr=_CRS[cr]))

    if (foray := state.foray) and foray.unit == unit.name:
        return [
            dial(foray.commander, "hp", 0, 9999, name="commander HP"),
            dial(foray.commander, "block.hp", 1, 9999, name="commander HP maximum"),
            dial(foray.commander, "block.ac", 0, 99, name="commander AC"),
            dial(foray.minions, "hp", 0, 20, name="minions"),
        ]
    cr = written_cr(commander_cr(unit.card))
    choices = tuple(dict.fromkeys([*_CRS, cr]))  # a scenario's own may be past the table
    return [Dial("commander CR", cr, set_cr, choices=choices), dial(unit, "forayed")]


def _turn_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_ordered(ordered: bool) -> None:
        unit.ordered_in = state.clock if ordered else -1

    def set_resting(rests: bool) -> None:
        unit.attacked_in = state.clock - 1 if rests else -1

    def set_orders_left(count: int) -> None:
        state.orders_left[unit.side] = count

    dials = [dial(unit, "exhausted"), Dial("ordered this round", unit.ordered_in == state.clock, set_ordered)]
    if unit.engaged:
        dials.append(Dial("engaged", True, lambda _: release(state, unit)))
    elif unit.card.type == "Cavalry":
        dials.append(Dial("resting", resting(state, unit), set_resting))
    if state.phase == "orders":
        dials.append(Dial("orders left for its side", state.orders_left[unit.side], set_orders_left, 0, 1000))
    return dials


def _unit_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_size(size: str) -> None:
        unit.card = replace(unit.card, size=sides_of(size))

    sizes = tuple(f"d{size}" for size in TABLES.size_costs)
    dials = [dial(unit, "remaining", 0, 20), Dial("size", f"d{unit.card.size}", set_size, choices=sizes)]
    if unit.arrives is not None:
        dials.append(dial(unit, "arrives", 0, 9999))
    if unit.card.type == "Fortification":
        bonus = dial(unit, "card.morale", -99, 99, name="morale bonus")
        return [*dials, dial(unit, "card.toughness", 0, 99), bonus, dial(unit, "sapped")]
    dials += [dial(unit, f"card.{stat}", 0 if stat in ("defense", "toughness") else -99, 99) for stat in STATS]
    dials += [dial(unit, spent) for trait, spent in _SPENT_BY_TRAIT.items() if trait in unit.card.traits]
    return [*dials, dial(unit, "rallied"), *_turn_dials(state, unit), *_commander_dials(state, unit)]


def _hero_dials(hero: Hero) -> list[Dial]:
    def spent(ability: str) -> Dial:
        def set_spent(is_spent: bool) -> None:
            (hero.spent.append if is_spent else hero.spent.remove)(ability)

        return Dial(f"{ability} spent", ability in hero.spent, set_spent)

    dials = [dial(hero, "hp", 0, 9999, name="HP"), dial(hero, "block.hp", 1, 9999, name="HP maximum")]
    if not hero.retainer:
        dials += [dial(hero, "block.ac", 0, 99, name="AC"), dial(hero, "level", 1, 20), dial(hero, "hit_dice", 0, 20)]
    return [*dials, *map(spent, hero.short_rest)]


def dials(state: Battlefield, name: str) -> list[Dial]:
    return _hero_dials(state.heroes[name]) if name in state.heroes else _unit_dials(state, state.units[name])


def bring_in(state: Battlefield, spec: Spec, side: int, unit: UnitCardSpec, fate: Fate) -> None:
    if errors := [fault.message for fault in unit_faults(spec, (), unit) if not fault.warning]:
        raise Forbidden(" ".join(errors))
    newcomer = state.units[unit.name] = unit_of(spec, side, unit, state.clock)
    if newcomer.on_field:
        arrive(state, newcomer, Fate())  # the override announces it


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    if name in state.heroes:
        state.heroes[name].hp = 0
    else:
        state.units[name].remaining = 0


def settle(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        unit.remaining = min(unit.remaining, unit.card.size)
        if not unit.remaining:
            take_off(state, unit)
        elif unit.arrives is None:
            unit.disbanded = False
            state.place(unit, True)  # even if it was there, as its card may have changed
        elif unit.arrives <= max(state.clock, 1):
            arrive(state, unit, fate)
    for hero in state.heroes.values():
        hero.hp = min(hero.hp, hero.block.hp)
        if not hero.hp:
            fall(state, hero)
    if state.foray:
        state.foray.commander.hp = min(state.foray.commander.hp, state.foray.commander.block.hp)


def _modifier(order: Modify) -> StandingModifier:
    return StandingModifier(
        label=order.label, stat=order.stat, amount=order.amount, edge=order.edge, terrain=order.terrain
    )


def check(state: Battlefield, order: Ruling) -> None:
    unit = named("unit", order.unit, state.units)
    match order:
        case _ if not unit.remaining:
            raise Forbidden(f"{unit.name} is out of the battle.")
        case Commit() if unit.on_field:
            raise Forbidden(f"{unit.name} is already on the field.")
        case Modify() if reason := flaw(_modifier(order)):
            raise Forbidden(reason)
        case Modify() if len(unit.modifiers) >= MOST_MODIFIERS:
            raise Forbidden(f"A unit has at most {MOST_MODIFIERS} standing modifiers.")
        case Lift() if not find(order.label, [modifier.label for modifier in unit.modifiers]):
            raise Forbidden(f"{unit.name} has no standing modifier of that name.")


def rule(state: Battlefield, order: Ruling, fate: Fate) -> None:
    unit = named("unit", order.unit, state.units)
    if isinstance(order, Commit):
        arrive(state, unit, fate)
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
        fate.tell_secret(unit.side, "The GM rules on {}. {}", unit.name, change)
