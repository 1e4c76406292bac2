"""Spells: the slots that they share, casting from a higher one, and how many go in a turn."""

from collections.abc import Sequence
from typing import TypeVar

from wartable.kit import Dice, Fate, remembered
from wartable.rulesets.foray5e.model.fighters import Move
from wartable.rulesets.foray5e.model.figures import added_up
from wartable.rulesets.foray5e.model.foray_orders import Slot
from wartable.rulesets.foray5e.model.spells import Spell, versions_of
from wartable.rulesets.foray5e.model.stat_block import SaveEffect, Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Casting, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.foray.fighters import fighter_named

MoveT = TypeVar("MoveT", Weapon, SaveEffect)
PACT_MAGIC = "Pact Magic"  # a warlock's slots, as the one ability that a Victory Rush recharges


@remembered
def _srd_spells(name: str) -> tuple[Spell, ...]:
    """A spell may be named in brackets, as in "Divine Aid (Healing Word)", or before them."""
    outside, _, inside = name.removesuffix(")").partition(" (")
    return tuple(versions_of(outside) or versions_of(inside))


def spell_level(move: Move) -> int | None:
    """0 for a cantrip, and None for what is no spell."""
    if move.spell_level is not None:
        return move.spell_level
    return next((spell.level for spell in _srd_spells(move.name)), None)


# Slots


def needs_a_slot(slots: Sequence[int], move: Move) -> bool:
    """A spell with a limit of its own keeps to that, and leaves the slots alone."""
    return any(slots) and not (move.uses or move.recharge or move.at_will) and bool(spell_level(move))


def slots_left(fighter: Fighter) -> dict[int, int]:
    """By level, for each level of which it has any when rested."""
    slots = enumerate(fighter.block.slots, 1)
    return {level: count - fighter.slots_spent.count(level) for level, count in slots if count}


def set_slots_left(fighter: Fighter, level: int, left: int) -> None:
    others = [each for each in fighter.slots_spent if each != level]
    fighter.slots_spent = (*others, *[level] * (fighter.block.slots[level - 1] - left))


def slots_for(fighter: Fighter, move: Move) -> list[int]:
    """The levels of slot that it can be cast from now, lowest first."""
    if not needs_a_slot(fighter.block.slots, move):
        return []
    return [level for level, left in slots_left(fighter).items() if left > 0 and level >= (spell_level(move) or 0)]


def casts_left(fighter: Fighter, move: Move) -> int:
    """How many of its slots would do for a spell."""
    left = slots_left(fighter)
    return sum(left[level] for level in slots_for(fighter, move))


def why_not_from_slot(fighter: Fighter, move: Move, slot: int | None) -> str | None:
    if slot is None or slot in slots_for(fighter, move):
        return None
    if not needs_a_slot(fighter.block.slots, move):
        return f"{move.name} spends no spell slot."
    if slot < (level := spell_level(move) or 0):
        return f"{move.name} needs a slot of level {level} or higher."
    return _none_left(fighter, slot)


def _none_left(fighter: Fighter, level: int) -> str:
    return f"{fighter.name} has no level {level} slot left."


def change_slots(fighter: Fighter, level: int, by: int, fate: Fate) -> None:
    set_slots_left(fighter, level, slots_left(fighter)[level] + by)
    fate.tell_numbers(fighter.side, "Level {} slots left: {}.", level, slots_left(fighter)[level])


def _what_grows(move: Move) -> tuple[str, Dice] | None:
    rolls = ((key, getattr(move, key, None)) for key in ("damage", "healing", "temporary_hp"))
    return next(((key, dice) for key, dice in rolls if dice), None)


def _gain_per_level(move: Move) -> Dice | None:
    """A spell that was typed with an SRD's name and dice grows as that one does."""
    if move.per_level or (grows := _what_grows(move)) is None:
        return move.per_level
    key, dice = grows
    same = (spell for spell in _srd_spells(move.name) if (own := getattr(spell, key)) and own.sides == dice.sides)
    return next((spell.per_level for spell in same), None)


def gain_from(move: Move, slot: int) -> Dice | None:
    """What a slot above its own level adds to a spell."""
    levels_higher = slot - (spell_level(move) or 0)
    if not levels_higher or (gain := _gain_per_level(move)) is None:
        return None
    return added_up([gain] * levels_higher)


def cast_from(move: MoveT, slot: int) -> MoveT:
    if (gain := gain_from(move, slot)) is None or (grows := _what_grows(move)) is None:
        return move
    key, dice = grows
    return move.model_copy(update={key: added_up([dice, gain])})


def as_next_cast(fighter: Fighter, move: MoveT) -> MoveT:
    """From the lowest slot that will do."""
    slots = slots_for(fighter, move) if fighter.block.slots else None
    return cast_from(move, slots[0]) if slots else move


def has_spent_pact_magic(hero: Hero) -> bool:
    return hero.pact_magic and bool(hero.slots_spent)


def why_not_mark_slot(state: Battlefield, order: Slot) -> str | None:
    fighter = fighter_named(state, order.target)
    if order.do == "regain slot":
        return None if order.level in fighter.slots_spent else f"{fighter.name} has spent no level {order.level} slot."
    return None if slots_left(fighter).get(order.level) else _none_left(fighter, order.level)


def mark_slot(state: Battlefield, order: Slot, fate: Fate) -> None:
    fighter, spends = fighter_named(state, order.target), order.do == "spend slot"
    fate.tell("{} spent a spell slot." if spends else "{} regained a spell slot.", fighter.name)
    change_slots(fighter, order.level, -1 if spends else 1, fate)


# In a turn with a bonus-action spell, the only other spell allowed is a cantrip that takes one action.


ONLY_A_CANTRIP = "In a turn with a bonus-action spell, the only other spell allowed is a cantrip."


def casting_of(move: Move) -> Casting | None:
    """None for what is no spell."""
    level = spell_level(move)
    return None if level is None else Casting(move.name, level, move.action == "bonus action")


def is_one_spell_too_many(foray: Foray, move: Move) -> bool:
    """For the fighter whose turn it is. More rays of the same spell are no second spell."""
    others = [earlier for earlier in foray.spells_cast if earlier.name != move.name]
    if not others or (casting := casting_of(move)) is None:
        return False
    spells = [*others, casting]
    not_action_cantrips = [spell for spell in spells if spell.level or spell.bonus_action]
    return any(spell.bonus_action for spell in spells) and len(not_action_cantrips) > 1
