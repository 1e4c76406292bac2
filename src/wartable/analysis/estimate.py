"""A side's chance to win, with the luck taken out."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from wartable.core.chance.dice import MOST_DICE, Check, Dice, Modifiers, Pool, Total, added, of_check, of_pool
from wartable.core.chance.fate import Choice, Roller
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.state.standing import Standing, strengths_of

# Notes how lucky each side was in a battle: how far each kind of roll fell from its known mean.


Luck = dict[tuple[str, int], float]  # by the kind of roll and the side. Each sum has a mean of 0.


class Spell(NamedTuple):
    """A round or two of one battle."""

    lead: float  # of the first side as it began: 1 if only that side had strength left, and -1 if only the other
    luck: Luck


def lead_of(strengths: Sequence[int]) -> float:
    first, second = strengths
    return (first - second) / (first + second or 1)


def final_lead(before: Sequence[Standing], after: Sequence[Standing]) -> float:
    """The share of its strength that the first side has kept, less the share that the other has."""
    first, second = (left / (had or 1) for had, left in zip(strengths_of(before), strengths_of(after), strict=True))
    return first - second


@lru_cache(8192)
def _mean_of_check(judge: Callable[[int, int, int], int], bonus: int, number: int, better: int) -> float:
    return sum(outcome * chance for outcome, chance in of_check(Check("", judge=judge), bonus, number, better))


@lru_cache(8192)
def _means_of_pool(worth: tuple[int, ...], dice: int, needed: int) -> tuple[float, float, float]:
    """The chance of so many successes, and the mean successes when it fails and when it passes."""
    chances, sums = [0.0, 0.0], [0.0, 0.0]
    for successes, chance in of_pool(worth, min(dice, MOST_DICE)):
        chances[successes >= needed] += chance
        sums[successes >= needed] += successes * chance
    return chances[1], sums[0] / (chances[0] or 1), sums[1] / (chances[1] or 1)


class LuckFate(QuickFate):
    """Rolls just as a QuickFate does."""

    def __init__(self, generator: Random, decide: Callable[[Choice], int]) -> None:
        super().__init__(generator, decide)
        self.on_check = self._note_check
        self.spells: list[Spell] = []
        self.luck: Luck = defaultdict(float)

    def begin_spell(self, lead: float) -> None:
        self.luck = defaultdict(float)
        self.spells.append(Spell(lead, self.luck))

    def _note_check(self, kind: Check, who: Roller, bonus: int, number: int, better: int, outcome: int) -> None:
        self.luck[kind.name, who.side] += outcome - _mean_of_check(kind.judge, bonus, number, better)

    def pool(
        self,
        kind: Pool,
        who: Roller,
        dice: Modifiers,
        bonus: Modifiers = (),
        against: Modifiers = (),
        target: Roller | None = None,
    ) -> int:
        """Passing is one piece of luck, and the margin another."""
        successes = QuickFate.pool(self, kind, who, dice)
        extra = added(bonus) if bonus else 0
        needed = added(against) + kind.must_beat - extra if against else 0
        chance, when_failing, when_passing = _means_of_pool(kind.worth, added(dice), needed)
        passes = successes >= needed
        self.luck[kind.name, who.side] += successes - (when_passing if passes else when_failing)
        if against:
            self.luck[f"{kind.name} passes", who.side] += passes - chance
        return successes + extra

    def total(self, kind: Total, who: Roller, dice: Dice, bonus: Modifiers = (), target: Roller | None = None) -> int:
        rolled = QuickFate.total(self, kind, who, dice)
        self.luck[kind.name, who.side] += rolled - dice.average
        return rolled + added(bonus) if bonus else rolled


# A battle's luck has a mean of 0, so taking any share of it off the result leaves the mean as it was. The share that
# removes the most noise is found from the other battles. Luck counts for most while a battle is close.


Z = 1.959964  # standard errors in a 95% interval
FIRST_BATTLES = 120  # those that show which lead makes a battle close
FEWEST_UPSETS = 25  # with fewer wins or losses than this, too little is known of what wins, and wins are just counted
_RAREST = {1: 0.0513, 2: 0.3554, 3: 0.8177}  # the mean at which so many or more come 5% of the time


class Fought(NamedTuple):
    number: int
    winner: int | None
    spells: list[Spell]
    lead: float = 0.0  # of the first side, at the end


@dataclass(frozen=True)
class Estimate:
    win: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer half of the interval."""
        return max(self.win - self.low, self.high - self.win)


def interval(wins: float, battles: float) -> tuple[float, float]:
    """Wilson's 95% interval, which holds near 0 and 1 as well."""
    middle = (wins + Z * Z / 2) / (battles + Z * Z)
    half = Z * sqrt(wins * (battles - wins) / battles + Z * Z / 4) / (battles + Z * Z)
    return (middle - half if wins else 0.0), (middle + half if wins < battles else 1.0)


def counted(wins: int, battles: int) -> Estimate:
    return Estimate(wins / battles, *interval(wins, battles))


def _counted_with_care(wins: int, battles: int) -> Estimate:
    """After only one to three upsets, Wilson's interval is too sure that there are any, and Poisson's is used."""
    plain = counted(wins, battles)
    low = min(plain.low, _RAREST.get(wins, battles) / battles)
    return Estimate(plain.win, low, max(plain.high, 1 - _RAREST.get(battles - wins, battles) / battles))


def variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fmean([(value - mean) ** 2 for value in values])


class _Curve(NamedTuple):
    """The first side's chance at each lead, as a logistic curve."""

    level: float
    slope: float

    def chance(self, lead: float) -> float:
        return 1 / (1 + exp(-max(-30.0, min(30.0, self.level + self.slope * lead))))

    def closeness(self, lead: float) -> float:
        chance = self.chance(lead)
        return chance * (1 - chance)


def _fitted_curve(battles: Sequence[Fought]) -> _Curve:
    """By Newton's method, held back a little so that a few one-sided battles give no cliff."""
    points = [(spell.lead, battle.winner == 0) for battle in battles for spell in battle.spells]
    curve = _Curve(0.0, 0.0)
    for _ in range(6):
        level_error, slope_error = -curve.level, -0.05 * curve.slope
        level_weight, shared, slope_weight = 1.0, 0.0, 0.05
        for lead, won in points:
            chance = curve.chance(lead)
            weight = chance * (1 - chance)
            level_error += won - chance
            slope_error += (won - chance) * lead
            level_weight += weight
            shared += weight * lead
            slope_weight += weight * lead * lead
        scale = level_weight * slope_weight - shared * shared
        curve = _Curve(
            curve.level + (slope_weight * level_error - shared * slope_error) / scale,
            curve.slope + (level_weight * slope_error - shared * level_error) / scale,
        )
    return curve


def _weighed(spells: Sequence[Spell], curve: _Curve) -> Luck:
    luck: Luck = defaultdict(float)
    for spell in spells:
        closeness = curve.closeness(spell.lead)
        for roll, amount in spell.luck.items():
            luck[roll] += closeness * amount
    return luck


def _less_luck(values: Sequence[float], lucks: Sequence[Luck]) -> list[float]:
    """What each battle came to, less what the other battles show that its luck was worth."""
    mean = fmean(values)
    # Different rolls' luck is unrelated, so each has a regression to itself.
    products, squares, noise = (defaultdict[tuple[str, int], float](float) for _ in range(3))
    for value, luck in zip(values, lucks, strict=True):
        for roll, amount in luck.items():
            products[roll] += (product := amount * (value - mean))
            squares[roll] += amount * amount
            noise[roll] += product * product
    results = []
    for value, luck in zip(values, lucks, strict=True):
        result = value
        for roll, amount in luck.items():
            own = amount * (value - mean)
            evidence, doubt = products[roll] - own, noise[roll] - own * own
            if evidence * evidence > doubt + 1e-12:  # or else it may be chance that this roll seems to matter
                result -= amount * (evidence - doubt / evidence) / (squares[roll] - amount * amount)
        results.append(result)
    return results


def fair_leads(battles: Sequence[Fought]) -> list[float]:
    """Each battle's final lead, less its luck. Luck moves the lead as much when it is close as when it is not."""
    level = _Curve(0.0, 0.0)
    return _less_luck([battle.lead for battle in battles], [_weighed(battle.spells, level) for battle in battles])


class Gain(NamedTuple):
    mean: float
    within_noise: bool


def gain_of(results: Sequence[float], over: Sequence[float]) -> Gain:
    """For two trials that were fought on the same dice, and so are compared battle by battle."""
    gains = [result - other for result, other in zip(results, over, strict=True)]
    mean = fmean(gains)
    return Gain(mean, abs(mean) <= Z * sqrt(variance(gains) / len(gains)))


def chance_of(results: Sequence[float]) -> float:
    return max(0.0, min(1.0, fmean(results)))


class Sample:
    """The battles of one trial, in the order of their numbers."""

    def __init__(self) -> None:
        self.winners: list[int | None] = []
        self._lucks: list[Luck] = []
        self._curves: tuple[_Curve, _Curve] | None = None

    def add(self, battles: Sequence[Fought]) -> None:
        battles = sorted(battles)
        if self._curves is None:  # the even battles are weighed by the odd ones' curve, and the odd by the even
            self._curves = _fitted_curve(battles[1:FIRST_BATTLES:2]), _fitted_curve(battles[:FIRST_BATTLES:2])
        for place, battle in enumerate(battles):
            self.winners.append(battle.winner)
            self._lucks.append(_weighed(battle.spells, self._curves[place % 2]))

    def results(self, side: int) -> list[float]:
        """For each battle, 1 for a win or else 0, less what its luck was worth."""
        wins = [float(winner == side) for winner in self.winners]
        if min(sum(wins), len(wins) - sum(wins)) < FEWEST_UPSETS:
            return wins
        return _less_luck(wins, self._lucks)

    def estimate(self, side: int) -> Estimate:
        results = self.results(side)
        win, noise = fmean(results), variance(results)
        plain = _counted_with_care(self.winners.count(side), len(results))
        if not 0 < win < 1 or noise >= plain.win * (1 - plain.win) - 1e-12:
            return plain
        worth = len(results) * win * (1 - win) / noise  # in battles whose wins are just counted
        return Estimate(win, *interval(win * worth, worth))
