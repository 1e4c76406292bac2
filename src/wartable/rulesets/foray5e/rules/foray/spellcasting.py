"""In a turn with a bonus-action spell, the only other spell allowed is a cantrip that takes one action."""

from functools import lru_cache

from wartable.rulesets.foray5e.prepare.creatures.spells import spell_named
from wartable.rulesets.foray5e.rules.foray.stat_blocks import Move
from wartable.rulesets.foray5e.rules.state import Casting, Foray

ONLY_A_CANTRIP = "In a turn with a bonus-action spell, the only other spell allowed is a cantrip."


@lru_cache(1024)
def _level_by_name(name: str) -> int | None:
    """A spell may be named in brackets, as in "Divine Aid (Healing Word)", or before them."""
    outside, _, inside = name.removesuffix(")").partition(" (")
    spell = spell_named(outside, revised=False) or spell_named(inside, revised=False)
    return spell.level if spell else None


def casting_of(move: Move) -> Casting | None:
    """None for what is no spell."""
    level = _level_by_name(move.name) if move.spell_level is None else move.spell_level
    return None if level is None else Casting(move.name, level, move.action == "bonus action")


def is_one_spell_too_many(foray: Foray, move: Move) -> bool:
    """For the fighter whose turn it is. More rays of the same spell are no second spell."""
    others = [earlier for earlier in foray.spells_cast if earlier.name != move.name]
    if not others or (casting := casting_of(move)) is None:
        return False
    spells = [*others, casting]
    not_action_cantrips = [spell for spell in spells if spell.level or spell.bonus_action]
    return any(spell.bonus_action for spell in spells) and len(not_action_cantrips) > 1
