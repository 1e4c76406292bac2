"""Quick expectations of a roll, for the board, the tactics, and what is at stake when a Charm is offered."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from wartable.core.dice import MOST_DICE, added
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.rules.dice import LEVELS, SUCCESSES

if TYPE_CHECKING:
    from wartable.rulesets.exalted2e.rules.attacks import Working


@cache
def _spread(dice: int) -> tuple[float, ...]:
    """The chance of each number of successes."""
    if dice <= 0:
        return (1.0,)
    chances = [0.0] * (2 * dice + 1)
    for successes, chance in enumerate(_spread(dice - 1)):
        for worth in SUCCESSES:
            chances[successes + worth] += chance / len(SUCCESSES)
    return tuple(chances)


@lru_cache(4096)
def chance_of(dice: int, difficulty: int) -> float:
    return sum(_spread(min(dice, MOST_DICE))[max(0, difficulty) :])


@remembered
def chance_to_hit(attack: "Working") -> float:
    return chance_of(added(attack.dice), attack.total_dv - added(attack.bonus) + 1)


def mean_of(damage_dice: int) -> float:
    return damage_dice * sum(LEVELS) / len(LEVELS)


@lru_cache(65_536)
def _mean_levels(dice: int, lead: int, raw: int, soak: int, hardness: int, least: int) -> float:
    """`lead` is the bonus less the DV, and `raw` the damage before the margin."""
    return sum(
        chance * mean_of(max(raw + margin - soak, least))
        for margin, chance in enumerate(_spread(min(dice, MOST_DICE)), lead)
        if margin > 0 and raw + margin > hardness
    )


def likely_levels(attack: "Working", dice: int = 0, lead: int = 0) -> float:
    """With so many more dice, and so many more successes over the DV."""
    dice += added(attack.dice)
    lead += added(attack.bonus) - attack.total_dv
    strike = attack.strike
    return _mean_levels(dice, lead, added(strike.harm), -added(attack.soak), attack.hardness, strike.least)
