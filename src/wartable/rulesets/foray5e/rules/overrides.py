"""The GM's last word."""

from dataclasses import replace

from wartable.kit import Dial, Falls, Fate, counted, dial, find, fold, named
from wartable.rulesets.foray5e.model.cards import Rule
from wartable.rulesets.foray5e.model.figures import sides_of
from wartable.rulesets.foray5e.model.orders import Commit, Lift, Modify, Override
from wartable.rulesets.foray5e.model.scenario import STATS, StandingModifier
from wartable.rulesets.foray5e.model.stat_block import CommanderSpec
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Hero, Unit
from wartable.rulesets.foray5e.model.tables import TABLES
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, take_off
from wartable.rulesets.foray5e.rules.charge import release
from wartable.rulesets.foray5e.rules.commanders import commander_cr, written_cr
from wartable.rulesets.foray5e.rules.foray.ending import review
from wartable.rulesets.foray5e.rules.foray.fighters import fighters
from wartable.rulesets.foray5e.rules.foray.hit_points import fall, forget_death_saves
from wartable.rulesets.foray5e.rules.foray.opening import leave
from wartable.rulesets.foray5e.rules.foray.spellcasting import set_slots_left, slots_left
from wartable.rulesets.foray5e.rules.fortifications import standing_behind
from wartable.rulesets.foray5e.rules.reserves import arrive, tell_of
from wartable.rulesets.foray5e.rules.rolls import described, why_not_modifier
from wartable.rulesets.foray5e.rules.targets import resting
from wartable.rulesets.foray5e.rules.trait_rules import is_spent, spend
from wartable.rulesets.foray5e.rules.traits import can_burn
from wartable.rulesets.foray5e.rules.unit_orders import orders_a_round

# The numbers and conditions that the GM can change by hand.


_NO_WALLS = "nothing"
_CRS = {written_cr(cr): cr for cr in TABLES.monsters}


def _stat_dial(state: Battlefield, unit: Unit, stat: str, name: str | None = None) -> Dial:
    def set_stat(value: int) -> None:
        state.change_card(unit, **{stat: value})

    lowest = 0 if stat in ("defense", "toughness") else -99
    return Dial(name or stat, getattr(unit.card, stat), set_stat, lowest, 99)


def _limit_dials(fighter: Fighter) -> list[Dial]:
    def uses_spent(name: str, most: int) -> Dial:
        spent = fighter.uses_spent
        return Dial(f"{name} uses spent", spent.get(name, 0), lambda count: spent.update({name: count}), 0, most)

    def recharging(name: str) -> Dial:
        def set_recharging(waits: bool) -> None:
            (fighter.recharging.append if waits else fighter.recharging.remove)(name)

        return Dial(f"{name} recharging", name in fighter.recharging, set_recharging)

    def slots(level: int, left: int) -> Dial:
        most = fighter.block.slots[level - 1]
        return Dial(f"level {level} slots left", left, lambda count: set_slots_left(fighter, level, count), 0, most)

    block = fighter.block
    dials = [slots(level, left) for level, left in slots_left(fighter).items()]
    dials += [uses_spent(move.name, move.uses) for move in block.moves if move.uses]
    dials += [recharging(move.name) for move in block.moves if move.recharge]
    if block.legendary_actions:
        dials.append(dial(fighter, "legendary_actions_spent", 0, block.legendary_actions))
    if block.legendary_resistance:
        dials.append(dial(fighter, "legendary_resistance_spent", 0, block.legendary_resistance))
    if fighter.temporary_hp:
        dials.append(dial(fighter, "temporary_hp", 0, 9999, name="temporary HP"))
    return dials


def _commander_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_cr(cr: str) -> None:
        state.change_card(unit, commander=CommanderSpec(name=unit.commander, cr=_CRS[cr]))

    if (foray := state.foray) and foray.unit == unit.name:
        return [
            dial(foray.commander, "hp", 0, 9999, name="commander HP"),
            dial(foray.commander, "block.hp", 1, 9999, name="commander HP maximum"),
            dial(foray.commander, "block.ac", 0, 99, name="commander AC"),
            *([] if foray.alone else [dial(foray.minions, "hp", 0, 20, name="minions")]),
            *_limit_dials(foray.commander),
        ]
    if unit.card.is_lone:
        return [dial(unit, "forayed")]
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


def _cover_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_behind(name: str) -> None:
        unit.behind = name if name in walls else None

    walls = [each.name for each in state.lines.walls[unit.side]]
    choices = (_NO_WALLS, *walls)
    return [Dial("behind", standing_behind(state, unit) or _NO_WALLS, set_behind, choices=choices)] if walls else []


def _trait_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def spent(rule: Rule) -> Dial:
        def set_spent(used_up: bool) -> None:
            unit.traits_used = tuple(use for use in unit.traits_used if use[0] != rule.spends)
            while used_up and not is_spent(state, unit, rule):
                spend(state, unit, rule)

        return Dial(f"{rule.spends} spent", is_spent(state, unit, rule), set_spent)

    def recharging(name: str) -> Dial:
        def set_recharging(waits: bool) -> None:
            unit.recharging = (*unit.recharging, name) if waits else tuple(n for n in unit.recharging if n != name)

        return Dial(f"{name} recharging", name in unit.recharging, set_recharging)

    limited = {rule.spends: rule for rule in unit.card.rules.all if rule.uses}
    dials = [spent(rule) for rule in limited.values()]
    dials += [recharging(custom.name) for custom in unit.card.orders if custom.recharge]
    return [*dials, dial(unit, "burned")] if can_burn(unit) else dials


def _unit_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_size(size: str) -> None:
        state.change_card(unit, size=sides_of(size))

    sizes = tuple(f"d{size}" for size in TABLES.size_costs)
    dials = [dial(unit, "remaining", 0, 20), Dial("size", f"d{unit.card.size}", set_size, choices=sizes)]
    if unit.left == "withdrawn":
        dials.append(Dial("withdrawn", True, lambda _: setattr(unit, "left", None)))
    elif unit.arrives is not None and not unit.on_cue:
        dials.append(dial(unit, "arrives", 0, 9999))
    if unit.card.type == "Fortification":
        bonus = _stat_dial(state, unit, "morale", "morale bonus")
        return [*dials, _stat_dial(state, unit, "toughness"), bonus, dial(unit, "sapped")]
    dials += [_stat_dial(state, unit, stat) for stat in STATS]
    dials += _trait_dials(state, unit)
    dials += [dial(unit, "rallied"), *_cover_dials(state, unit)]
    return [*dials, *_turn_dials(state, unit), *_commander_dials(state, unit)]


def _hero_dials(hero: Hero) -> list[Dial]:
    def spent(ability: str) -> Dial:
        def set_spent(is_spent: bool) -> None:
            (hero.spent.append if is_spent else hero.spent.remove)(ability)

        return Dial(f"{ability} spent", ability in hero.spent, set_spent)

    def tell_of_fall(hp: int, fate: Fate) -> None:
        if not hp:
            fate.tell("{} fell.", hero.name)
            fate.signal(Falls(hero.name))

    dials = [
        replace(dial(hero, "hp", 0, 9999, name="HP"), then=tell_of_fall),
        dial(hero, "block.hp", 1, 9999, name="HP maximum"),
    ]
    if not hero.retainer:
        dials += [dial(hero, "block.ac", 0, 99, name="AC"), dial(hero, "level", 1, 20), dial(hero, "hit_dice", 0, 20)]
    return [*dials, *map(spent, hero.short_rest), *_limit_dials(hero)]


def dials(state: Battlefield, name: str) -> list[Dial]:
    return _hero_dials(state.heroes[name]) if name in state.heroes else _unit_dials(state, state.units[name])


# Standing modifiers, removals, and what follows from an edit.


MOST_MODIFIERS = 20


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
        tell_of(unit, fate, "{} lost {}, as a d{} shows no more.", unit.name, excess, unit.card.size)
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
        fate.tell("{} came back into the battle.", hero.name)
    if hero.hp:
        forget_death_saves(hero)
    else:
        fall(state, hero, fate)


def _keep_to_maximum(fighter: Fighter, fate: Fate) -> None:
    if fighter.hp > fighter.block.hp:
        fighter.hp = fighter.block.hp
        fate.tell_numbers(fighter.side, "{} dropped to {} hit points, the maximum.", fighter.name, fighter.hp)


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
        return f"The battle is over for {unit.name}."
    match order:
        case Commit() if unit.on_field:
            return f"{unit.name} already took the field."
        case Modify() if reason := why_not_modifier(_modifier(order)):
            return reason
        case Modify() if len(unit.modifiers) >= MOST_MODIFIERS:
            return f"A unit has at most {MOST_MODIFIERS} standing modifiers."
        case Lift() if not find(order.label, [modifier.label for modifier in unit.modifiers]):
            return f"There is no standing modifier of that name on {unit.name}."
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
        fate.tell("The GM ruled on {}.", unit.name)
        fate.tell_numbers(unit.side, "{}", change)
    else:
        tell_of(unit, fate, "The GM ruled on {}. {}", unit.name, change)
