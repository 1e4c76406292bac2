"""Attacks and effects that run out: so many uses, a recharge roll, or a short rest."""

from wartable.core.dice import Dice, Total
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.foray.stat_blocks import Move
from wartable.rulesets.foray5e.rules.state import Fighter, Hero

RECHARGE = Total("Recharge")


def is_limited(fighter: Fighter, move: Move) -> bool:
    return bool(move.uses or move.recharge) or (isinstance(fighter, Hero) and move.name in fighter.short_rest)


def uses_left(fighter: Fighter, move: Move) -> int | None:
    """None where there is no limit."""
    if isinstance(fighter, Hero) and move.name in fighter.spent:
        return 0
    return None if move.uses is None else max(0, move.uses - fighter.uses_spent.get(move.name, 0))


def why_spent(fighter: Fighter, move: Move) -> str | None:
    if move.name in fighter.recharging:
        return f"{move.name} has not recharged."
    return f"{fighter.name} has no use of {move.name} left." if uses_left(fighter, move) == 0 else None


def use_up(fighter: Fighter, move: Move, fate: Fate) -> None:
    if move.recharge:
        fighter.recharging.append(move.name)
    if move.uses:
        fighter.uses_spent[move.name] = fighter.uses_spent.get(move.name, 0) + 1
        fate.tell_numbers(fighter.side, "Uses left: {}.", uses_left(fighter, move) or 0)
    if isinstance(fighter, Hero) and move.name in fighter.short_rest and not uses_left(fighter, move):
        # A rest or a Victory Rush brings all its uses back together.
        fighter.spent.append(move.name)
        fighter.uses_spent.pop(move.name, None)


def roll_to_recharge(fighter: Fighter, fate: Fate) -> None:
    for move in fighter.block.moves:
        if move.recharge and move.name in fighter.recharging:
            if recharged := fate.total(RECHARGE, fighter, Dice((6,))) >= move.recharge:
                fighter.recharging.remove(move.name)
            fate.tell_numbers(fighter.side, "{} recharges." if recharged else "{} does not recharge.", move.name)
