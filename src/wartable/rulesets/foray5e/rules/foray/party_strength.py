"""The GM's word that a party is stronger or weaker than its entries. It counts only in automatic play."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Hero


def at_strength(state: Battlefield, fighter: Fighter, rolled: int, automatic: bool | None, fate: Fate) -> int:
    """The damage or healing that has just been rolled, as it counts."""
    percent = state.options.party_strength
    if rolled < 0:
        return 0
    if percent == 100 or not isinstance(fighter, Hero):
        return rolled
    if not (automatic or fate.unattended) or fate.last_roll_was_typed:
        return rolled
    counts_as = round(rolled * percent / 100)
    fate.tell_numbers(fighter.side, "At {}% strength, the {} counts as {}.", percent, rolled, counts_as)
    return counts_as
