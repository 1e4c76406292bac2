"""The GM's last word: dials, standing modifiers, and units brought in or taken away."""

from wartable.core.dials import Dial, dial
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.signals import Arrives, Falls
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
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, take_off
from wartable.rulesets.foray5e.rules.charge import release
from wartable.rulesets.foray5e.rules.foray.commanders import commander_cr, written_cr
from wartable.rulesets.foray5e.rules.foray.hit_points import fall
from wartable.rulesets.foray5e.rules.orders import Commit, Lift, Modify, Override
from wartable.rulesets.foray5e.rules.reserves import arrive, take_the_field
from wartable.rulesets.foray5e.rules.standing_modifiers import described, why_not_modifier
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit
from wartable.rulesets.foray5e.rules.tables import TABLES
from wartable.rulesets.foray5e.rules.targets import resting

MOST_MODIFIERS = 20
_CRS = {written_cr(cr): cr for cr in TABLES.monsters}
_SPENT_BY_TRAIT = {"Courageous": "courage_spent", "Savage": "savagery_spent", "Regenerate": "burned"}


def _stat_dial(state: Battlefield, unit: Unit, stat: str, name: str | None = None) -> Dial:
    def set_stat(value: int) -> None:
        state.change_card(unit, **{stat: value})

    lowest = 0 if stat in ("defense", "toughness") else -99
    return Dial(name or stat, getattr(unit.card, stat), set_stat, lowest, 99)


def _commander_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_cr(cr: str) -> None:
        name = unit.card.commander.name if unit.card.commander else None
        state.change_card(unit, commander=CommanderSpec(name=name, cr=_CRS[cr]))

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
        state.change_card(unit, size=sides_of(size))

    sizes = tuple(f"d{size}" for size in TABLES.size_costs)
    dials = [dial(unit, "remaining", 0, 20), Dial("size", f"d{unit.card.size}", set_size, choices=sizes)]
    if unit.arrives is not None:
        dials.append(dial(unit, "arrives", 0, 9999))
    if unit.card.type == "Fortification":
        bonus = _stat_dial(state, unit, "morale", "morale bonus")
        return [*dials, _stat_dial(state, unit, "toughness"), bonus, dial(unit, "sapped")]
    dials += [_stat_dial(state, unit, stat) for stat in STATS]
    dials += [dial(unit, spent) for trait, spent in _SPENT_BY_TRAIT.items() if trait in unit.card.traits]
    return [*dials, dial(unit, "rallied"), *_turn_dials(state, unit), *_commander_dials(state, unit)]


def _hero_dials(hero: Hero) -> list[Dial]:
    def spent(ability: str) -> Dial:
        def set_spent(is_spent: bool) -> None:
            (hero.spent.append if is_spent else hero.spent.remove)(ability)

        return Dial(f"{ability} spent", ability in hero.spent, set_spent)

    def set_hp(hp: int) -> None:
        hero.hp, hero.felled_by_gm = hp, not hp

    dials = [Dial("HP", hero.hp, set_hp, 0, 9999), dial(hero, "block.hp", 1, 9999, name="HP maximum")]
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
        take_the_field(state, newcomer, fate)


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    if name in state.heroes:
        state.heroes[name].hp = 0
    else:
        take_off(state, state.units[name])


def _settle_unit(state: Battlefield, unit: Unit, fate: Fate) -> None:
    unit.remaining = min(unit.remaining, unit.card.size)
    if unit.on_field and not unit.remaining:
        destroy(state, unit, how_destroyed(unit), None, fate)
    elif unit.remaining and not unit.on_field:
        if unit.arrives is None:  # it was lost, and the GM has revived it
            unit.disbanded = False
            state.place(unit, True)
            fate.signal(Arrives(unit.name))
        elif unit.arrives <= max(state.clock, 1):
            arrive(state, unit, fate)


def settle(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        _settle_unit(state, unit, fate)
    for hero in state.heroes.values():
        hero.hp = min(hero.hp, hero.block.hp)
        if not hero.hp:
            fall(state, hero)
        if hero.felled_by_gm:
            hero.felled_by_gm = False
            fate.signal(Falls(hero.name))
    if state.foray:
        state.foray.commander.hp = min(state.foray.commander.hp, state.foray.commander.block.hp)


def _modifier(order: Modify) -> StandingModifier:
    return StandingModifier(
        label=order.label, stat=order.stat, amount=order.amount, edge=order.edge, terrain=order.terrain
    )


def why_not(state: Battlefield, order: Override) -> str | None:
    unit = named("unit", order.unit, state.units)
    if not unit.remaining:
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
