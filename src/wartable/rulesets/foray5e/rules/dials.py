"""The numbers and conditions that the GM can change by hand."""

from wartable.core.dials import Dial, dial
from wartable.rulesets.foray5e.prepare.figures import sides_of
from wartable.rulesets.foray5e.prepare.scenario import STATS
from wartable.rulesets.foray5e.prepare.stat_block import CommanderSpec
from wartable.rulesets.foray5e.rulebook import Rule
from wartable.rulesets.foray5e.rules.charge import release
from wartable.rulesets.foray5e.rules.foray.commanders import commander_cr, written_cr
from wartable.rulesets.foray5e.rules.fortifications import standing_behind
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Hero, Unit
from wartable.rulesets.foray5e.rules.tables import TABLES
from wartable.rulesets.foray5e.rules.targets import resting
from wartable.rulesets.foray5e.rules.trait_rules import is_spent, spend
from wartable.rulesets.foray5e.rules.traits import can_burn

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

    block = fighter.block
    dials = [uses_spent(move.name, move.uses) for move in block.moves if move.uses]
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
            dial(foray.minions, "hp", 0, 20, name="minions"),
            *_limit_dials(foray.commander),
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

    limited = {rule.spends: rule for rule in unit.card.rules.all if rule.uses}
    dials = [spent(rule) for rule in limited.values()]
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

    def set_hp(hp: int) -> None:
        hero.hp, hero.felled_by_gm = hp, not hp

    dials = [Dial("HP", hero.hp, set_hp, 0, 9999), dial(hero, "block.hp", 1, 9999, name="HP maximum")]
    if not hero.retainer:
        dials += [dial(hero, "block.ac", 0, 99, name="AC"), dial(hero, "level", 1, 20), dial(hero, "hit_dice", 0, 20)]
    return [*dials, *map(spent, hero.short_rest), *_limit_dials(hero)]


def dials(state: Battlefield, name: str) -> list[Dial]:
    return _hero_dials(state.heroes[name]) if name in state.heroes else _unit_dials(state, state.units[name])
