"""A unit's commander: their challenge rating and stat block, and what their death does to the unit."""

from wartable.rulesets.foray5e.cache import kept_for_each
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.fighters import StatBlock, as_typed, six_saves
from wartable.rulesets.foray5e.model.stat_block import CreatureSpec, Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.model.tables import TABLES

LEVIES_HOLD = "Levies disband with their commander only at half strength or less."


def cr_band(card: Card) -> tuple[int, int]:
    suggested = TABLES.commander_crs[card.seasoning]
    return suggested[0], suggested[-1]


def commander_cr(card: Card) -> float:
    if card.leader and (cr := card.leader.cr) is not None:
        return int(cr) if cr == int(cr) else cr
    return TABLES.commander_crs[card.seasoning][min(card.size, 12) // 2 - 2]


def commander_name(card: Card) -> str:
    return (card.leader and card.leader.name) or "Commander"


def commander_title(unit: Unit) -> str:
    """For use outside the foray, where "Commander" could be any unit's."""
    if unit.card.is_lone:
        return unit.name
    return f"{unit.commander} of {unit.name}" if unit.commander else f"the commander of {unit.name}"


def written_cr(cr: float) -> str:
    return {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}.get(cr, f"{cr:g}")


def plain_monster(cr: float) -> StatBlock:
    ac, hp, bonus, count, damage = TABLES.monsters[max(1, min(20, int(cr)))]
    return StatBlock(ac, hp, 2, six_saves(bonus, bonus // 2), (Weapon(bonus=bonus, damage=damage, count=count),))


def creature_block(creature: CreatureSpec) -> StatBlock:
    return as_typed(plain_monster(creature.cr), creature)


@kept_for_each
def commander_block(card: Card) -> StatBlock:
    return as_typed(plain_monster(commander_cr(card)), card.leader)


def left_leaderless(state: Battlefield, unit: Unit) -> int:
    """What a unit's die will show once its commander is dead."""
    if unit.card.is_lone:
        return 0
    half = unit.card.size // 2
    disbands = unit.diminished and (unit.remaining <= half or state.options.levies_disband_at_once)
    return 0 if disbands else min(unit.remaining, half)
