"""The kinds of roll, what each face of a d10 is worth, and what a roll is likely to come to."""

from dataclasses import replace
from functools import cache, lru_cache

from wartable.kit import MOST_DICE, Pool, Total

SUCCESSES = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
LEVELS = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)

ATTACK = Pool(
    "Attack", SUCCESSES, "DV", ("misses", "hits"), must_beat=True, botches=True, opposed=True, takes_award=True
)
SNIPE = replace(ATTACK, name="Snipe", revealing=True)
DAMAGE = Pool("Damage", LEVELS, revealing=True)
JOIN_WAR = Pool("Join War", SUCCESSES, takes_award=True)
TIE = Total("Join War tie")
COMMAND = Pool("Command", SUCCESSES, botches=True, takes_award=True)
DISENGAGE = Pool("Disengage", SUCCESSES, botches=True, opposed=True, takes_award=True)
EXHAUSTION = Pool("Exhaustion", SUCCESSES, outcomes=("tires", "passes"), botches=True)
ROUT = Pool("Rout check", SUCCESSES, outcomes=("breaks", "holds"), botches=True, takes_award=True)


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


def mean_of(damage_dice: int) -> float:
    return damage_dice * sum(LEVELS) / len(LEVELS)


@lru_cache(65_536)
def mean_levels(dice: int, lead: int, raw: int, soak: int, hardness: int, least: int) -> float:
    """`lead` is the bonus less the DV, and `raw` the damage before the margin."""
    return sum(
        chance * mean_of(max(raw + margin - soak, least))
        for margin, chance in enumerate(_spread(min(dice, MOST_DICE)), lead)
        if margin > 0 and raw + margin > hardness
    )
