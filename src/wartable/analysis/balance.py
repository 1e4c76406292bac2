"""Fits a battle to the time that there is, and changes the other side until a side wins as often as was asked."""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import inf
from statistics import NormalDist, fmean, pstdev
from typing import TypeVar

from wartable.analysis.adjustments import (
    HOPELESS,
    ROSTER,
    Adjustment,
    Edit,
    Kind,
    in_words,
    locks_named,
    longer_countdowns,
    one_of_each_kind,
    openings,
)
from wartable.analysis.breaking_points import breaking_at, breaks_changed
from wartable.analysis.estimate import Estimate, Fought, Z, fair_leads
from wartable.analysis.forecast import Forecast, side_number
from wartable.analysis.reasons import MOST_REASONS, Reasoning
from wartable.analysis.trials import Tally, Trial, fewest_battles, run_trials
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.state.state import State

# A battle's merit is how well it went for the side: its final lead, less its luck, and something for winning.
# Changes are chosen by their merit, which takes far fewer battles to measure than a chance does.


FOR_WINNING = 0.25  # only where an objective can give the battle to the side that is behind, since it adds noise
SMALLEST = 0.01
BELL = NormalDist()
FEWEST_UPSETS = 8  # wins or losses, for a chance to say more than that it is far off
# What the curve takes for granted, until battles say otherwise. Each counts as much as so many battles.
EVEN_AT_NO_MERIT, STEEP_AS_THE_SPREAD = 10, 10


@dataclass
class Worth:
    """How far a kind of change moves the merit in the direction that it is meant to."""

    battles: int = 0
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.battles

    def add(self, mean: float, battles: int) -> None:
        self.battles += battles
        self.total += mean * battles


class Curve:
    """The chance to win for each merit: one bell curve, fitted to every version of the battle that has been fought."""

    def __init__(self) -> None:
        self._points = [(0.0, 0.0, float(EVEN_AT_NO_MERIT))]  # a merit, its chance on the bell's scale, and a weight
        self._spreads: list[float] = []

    def add(self, merit: float, spread: float, wins: int, battles: int) -> None:
        self._spreads.append(spread)
        if 0 < wins < battles:
            chance = wins / battles
            place = BELL.inv_cdf(chance)
            self._points.append((merit, place, battles * BELL.pdf(place) ** 2 / (chance * (1 - chance))))

    def _middle(self) -> tuple[float, float]:
        merits, places, weights = zip(*self._points, strict=True)
        return fmean(merits, weights), fmean(places, weights)

    @property
    def spread(self) -> float:
        """Of the merit, from one battle to the next."""
        return max(fmean(self._spreads), 0.05)

    @property
    def slope(self) -> float:
        (merit, place), spread = self._middle(), self.spread
        together = sum(weight * (x - merit) * (y - place) for x, y, weight in self._points)
        apart = sum(weight * (x - merit) ** 2 for x, _, weight in self._points)
        fitted = (together + STEEP_AS_THE_SPREAD * spread) / (apart + STEEP_AS_THE_SPREAD * spread**2)
        return max(fitted, 0.25 / spread)  # more merit is never worse

    def merit_for(self, chance: float) -> float:
        merit, place = self._middle()
        return merit + (BELL.inv_cdf(chance) - place) / self.slope


BREAKING_POINTS = range(10, 100, 5)  # percent, at which a battle may be cut short


# The search


TOLERANCE = 0.05
MOST_CHANGES = 25
MOST_WAYS_OUT = 4
FAR_OFF = 0.15  # from the wanted chance, for several changes to be made at once
MOST_AT_ONCE = 4  # changes, before the chance is measured again
BATTLES_A_KIND = 20  # for a first idea of what a kind of change is worth
FINALISTS = 3
BATTLES_A_FINALIST = 40
WEIGHS_AGAIN_AFTER = 3  # steps that get no nearer
PATIENCE = 8  # steps that get no nearer, before giving up
OVERRUN = 1.1  # a battle fits if it is no more than a tenth too long
BATTLES_TO_TIME = 60
MOST_FITTINGS = 3  # balancing changes the length, so it may need fitting again

MEASURINGS = (120, 220, 330, 480, 700)  # the counts of battles at which it looks at whether it knows enough
LIKELY, UNLIKELY = 0.93, 0.12  # that the true chance is within the tolerance, for it to stop measuring

T = TypeVar("T")


@dataclass(frozen=True)
class Balance:
    scenario: Scenario
    side: str
    changes: list[str]
    win: float  # measured on seeds that played no part in choosing the changes
    low: float
    high: float
    battles: int
    reached: bool
    minutes: float  # at the table
    fits: bool  # the time that was asked for, if any was
    reasons: list[str]  # why the aim was not reached, if it was not


@dataclass(frozen=True)
class Aim:
    side: str
    win: float  # in percent
    minutes: float | None = None
    locked: Collection[str] = ()  # what must not change


Progress = tuple[str, Balance | None]  # what is being done, and the nearest so far
Work = Generator[Progress, None, T]


@dataclass
class _Candidate:
    scenario: Scenario
    edits: list[Edit]
    tally: Tally = field(default_factory=Tally)
    # These are known once it has been checked.
    chance: Estimate = field(init=False)
    merit: float = field(init=False)  # of an average battle
    shortfall: float = field(init=False)  # how much more merit than that would give the wanted chance

    @property
    def direction(self) -> int:
        """1 if the merit needs to rise, and -1 if it needs to fall."""
        return 1 if self.shortfall > 0 else -1

    @cached_property
    def state(self) -> State:
        return self.scenario.drawn_up()


class _Search:
    def __init__(self, scenario: Scenario, aim: Aim, seed: int, pool: AnyWorkers, odds: Forecast | None) -> None:
        self.original, self.pool, self.odds, self.curve = scenario, pool, odds, Curve()
        self.side = side_number(tuple(side.name for side in scenario.spec.sides), aim.side)
        self.wanted, self.minutes, self.locks = aim.win / 100, aim.minutes or inf, locks_named(scenario, aim.locked)
        decisive = [each for each in scenario.spec.objectives if not (each.optional or each.when.losses)]
        self.for_winning = FOR_WINNING if decisive else 0
        self.gave_up = ""  # why
        self.seeds = (f"{seed}/balance/{number}" for number in count())
        self.tried: set[str] = set()
        self.worths: dict[Kind, Worth] = defaultdict(Worth)
        self.nearest: Balance | None = None
        self.nearest_candidate = _Candidate(scenario, [])

    def _fight(self, candidates: list[_Candidate], battles: int, doing: str) -> Work[list[Fought]]:
        """All on the same new dice. Gives the battles of each candidate in turn."""
        trials = []
        for candidate in candidates:
            yield doing, self.nearest
            trials.append(Trial(candidate.state, notes_luck=True))
        for tallies in run_trials(self.original.ruleset, trials, battles, next(self.seeds), self.pool):
            yield f"{doing}: {fewest_battles(tallies):,} of {battles:,} battles fought", self.nearest
        for candidate, tally in zip(candidates, tallies, strict=True):
            candidate.tally += tally
        return [battle for tally in tallies for battle in sorted(tally.fought)]

    def _merit(self, battles: list[Fought]) -> list[float]:
        """Of each, with its luck still in it."""
        sign = -1 if self.side else 1
        return [sign * each.lead + self.for_winning * (1 if each.winner == self.side else -1) for each in battles]

    def _merits(self, battles: list[Fought], each: int) -> list[float]:
        """The mean of each candidate, which has fought so many in turn. The curve learns from all of them."""
        with_luck, means = self._merit(battles), []
        fair = fair_leads([battle._replace(lead=merit) for battle, merit in zip(battles, with_luck, strict=True)])
        for part in (slice(start, start + each) for start in range(0, len(battles), each)):
            means.append(fmean(fair[part]))
            wins = sum(battle.winner == self.side for battle in battles[part])
            self.curve.add(means[-1], pstdev(with_luck[part]), wins, each)
        return means

    def _gap(self, candidate: _Candidate) -> float:
        return candidate.chance.win - self.wanted

    def _shortfall(self, candidate: _Candidate) -> float:
        chance = candidate.chance
        way = 1 if chance.win < self.wanted else -1

        def by_chance(win: float) -> float:
            return way * (BELL.inv_cdf(self.wanted) - BELL.inv_cdf(win)) / self.curve.slope

        by_merit = way * (self.curve.merit_for(self.wanted) - candidate.merit)
        if min(chance.win, 1 - chance.win) * candidate.tally.battles >= FEWEST_UPSETS:
            return way * max(SMALLEST, (by_chance(chance.win) + by_merit) / 2)
        # Such a chance says only that it is far off, and the merit may say how far.
        return way * max(SMALLEST, by_merit, by_chance(chance.high if way > 0 else chance.low))

    def _is_known(self, chance: Estimate, battles: int) -> bool:
        """Whether it is likely enough to be within the tolerance, or outside it."""
        truth = NormalDist(chance.win, (chance.high - chance.low) / (2 * Z))
        within = truth.cdf(self.wanted + TOLERANCE) - truth.cdf(self.wanted - TOLERANCE)
        # Near the edge, one more change costs less than making sure.
        seems_outside = abs(chance.win - self.wanted) > TOLERANCE and battles >= MEASURINGS[2]
        return within >= LIKELY or within <= UNLIKELY or seems_outside

    def _check(self, candidate: _Candidate) -> Work[bool]:
        """Measures on fresh seeds. For the battle as it stands, odds that are known already save most of that."""
        self.tried.add(candidate.scenario.spec.model_dump_json())
        candidate.tally, fought = Tally(), []
        doing = f"Checking change {len(candidate.edits)}" if candidate.edits else "Trying the armies as they are"
        odds = self.odds if candidate.scenario is self.original else None
        for battles in MEASURINGS:
            fought += yield from self._fight([candidate], battles - candidate.tally.battles, doing)
            candidate.chance = candidate.tally.sample().estimate(self.side)
            if odds and odds.battles > battles:
                known = odds.sides[self.side]
                candidate.chance = Estimate(known.win, known.low, known.high)
            if self._is_known(candidate.chance, battles):
                break
        (candidate.merit,) = self._merits(fought, len(fought))
        candidate.shortfall = self._shortfall(candidate)
        found = self._balance_of(candidate, max(len(fought), odds.battles if odds else 0))
        if self.nearest is None or abs(self._gap(candidate)) < abs(self.nearest.win - self.wanted):
            self.nearest, self.nearest_candidate = found, candidate
        return found.reached

    def _balance_of(self, candidate: _Candidate, battles: int) -> Balance:
        spec, tally = candidate.scenario.spec, candidate.tally
        return Balance(
            scenario=candidate.scenario,
            side=spec.sides[self.side].name,
            changes=[*breaks_changed(self.original.spec, spec), *in_words(candidate.edits)],
            win=candidate.chance.win,
            low=candidate.chance.low,
            high=candidate.chance.high,
            battles=battles,
            reached=abs(self._gap(candidate)) <= TOLERANCE,
            minutes=tally.minutes,
            fits=tally.minutes <= self.minutes * OVERRUN,
            reasons=[],
        )

    def _adjustments(self, scenario: Scenario, parent: _Candidate) -> Work[list[Adjustment]]:
        """Those that go the way that the parent needs to."""
        adjustments = []
        # To drop one unit and add another would change, unsaid, all that differs between them.
        would_swap = any(edit.adds == parent.direction for edit in parent.edits)
        locks = {*self.locks, ROSTER} if would_swap else self.locks
        for adjustment in one_of_each_kind(scenario, 1 - self.side, parent.direction < 0, self.tried, locks):
            yield f"Choosing change {len(parent.edits) + 1}", self.nearest
            adjustments.append(adjustment)
        return adjustments

    def _weigh(self, parent: _Candidate, adjustments: list[Adjustment], battles: int) -> Work[None]:
        if not adjustments:
            return
        doing = f"Choosing change {len(parent.edits) + 1} from {len(adjustments)}"
        # The battle as it stands is fought on the same dice, so that a change that does nothing is worth just nothing.
        versions = [parent.scenario, *(adjustment.scenario for adjustment in adjustments)]
        candidates = [_Candidate(version, []) for version in versions]
        unchanged, *merits = self._merits((yield from self._fight(candidates, battles, doing)), battles)
        for adjustment, merit in zip(adjustments, merits, strict=True):
            self.worths[adjustment.edit.kind].add((merit - unchanged) * parent.direction, battles)

    def _best_first(self, adjustments: list[Adjustment], needed: float) -> list[Adjustment]:
        known = [each for each in adjustments if each.edit.kind in self.worths]
        return sorted(known, key=lambda each: abs(needed - self.worths[each.edit.kind].mean))

    def _plan(self, parent: _Candidate) -> Work[list[Adjustment]]:
        """The change that should come nearest to making up the shortfall, and more while plenty of it is left."""
        needed = abs(parent.shortfall)
        adjustments = yield from self._adjustments(parent.scenario, parent)
        yield from self._weigh(
            parent, [each for each in adjustments if each.edit.kind not in self.worths], BATTLES_A_KIND
        )
        finalists = self._best_first(adjustments, needed)[:FINALISTS]
        little_known = [each for each in finalists if self.worths[each.edit.kind].battles <= BATTLES_A_KIND]
        yield from self._weigh(parent, little_known, BATTLES_A_FINALIST)
        plan = self._best_first(finalists, needed)[:1]
        most = min(MOST_AT_ONCE, MOST_CHANGES - len(parent.edits)) if abs(self._gap(parent)) > FAR_OFF else 1
        while 0 < len(plan) < most:
            last_worth = self.worths[plan[-1].edit.kind].mean
            needed -= last_worth
            if not 0 < last_worth / 2 < needed:
                break
            further = self._best_first((yield from self._adjustments(plan[-1].scenario, parent)), needed)
            if not further:
                break
            plan.append(further[0])
        return plan

    def _learn(self, plan: list[Adjustment], parent: _Candidate, result: _Candidate) -> None:
        """What the plan did beyond what was expected is shared among its changes."""
        expected = [self.worths[adjustment.edit.kind].mean for adjustment in plan]
        surprise = (parent.shortfall - result.shortfall) * parent.direction - sum(expected)
        for adjustment, worth in zip(plan, expected, strict=True):
            self.worths[adjustment.edit.kind].add(worth + surprise / len(plan), result.tally.battles)

    def _ways_out(self, candidate: _Candidate) -> Iterator[Adjustment]:
        """These come first, since any other lever would leave the walls unhurt, or the time far too short."""
        yield from openings(candidate.scenario, self.side, self.locks)
        if candidate.chance.win < min(HOPELESS, self.wanted / 2):
            tally = candidate.tally
            met = {each.name: tally.happened[each.name] / tally.battles for each in candidate.scenario.spec.objectives}
            yield from longer_countdowns(candidate.scenario, self.side, met, self.locks)

    def _balance(self, best: _Candidate) -> Work[None]:
        self.nearest = None
        if (yield from self._check(best)):
            return
        for _ in range(MOST_WAYS_OUT):
            if best.direction < 0 or (way_out := next(self._ways_out(best), None)) is None:
                break
            best = _Candidate(way_out.scenario, [*best.edits, way_out.edit])
            if (yield from self._check(best)):
                return
        stalled = 0
        while len(best.edits) < MOST_CHANGES and stalled < PATIENCE and (plan := (yield from self._plan(best))):
            candidate = _Candidate(plan[-1].scenario, [*best.edits, *(adjustment.edit for adjustment in plan)])
            if (yield from self._check(candidate)):
                return
            self._learn(plan, best, candidate)
            is_nearer = abs(candidate.shortfall) < abs(best.shortfall)
            overshot = candidate.direction != best.direction  # fewer changes are better than undoing some
            if is_nearer and not (overshot and (plan[1:] or abs(candidate.shortfall) > abs(best.shortfall) / 2)):
                best, stalled = candidate, 0
            else:
                stalled += 1
                if stalled % WEIGHS_AGAIN_AFTER == 0:  # luck has made idle changes look the best
                    yield from self._weigh(
                        best, (yield from self._adjustments(best.scenario, best)), BATTLES_A_FINALIST
                    )
        self.gave_up = self._why_it_gave_up(best, stalled)

    def _why_it_gave_up(self, best: _Candidate, stalled: int) -> str:
        army, way = self.original.spec.sides[1 - self.side].name, "weaker" if best.direction > 0 else "stronger"
        if stalled:
            which = "the locks allow" if self.locks else "was tried"
            return f"Each further change that {which} did too little, or too much."
        if len(best.edits) >= MOST_CHANGES:
            return f"It would take more than {MOST_CHANGES} changes to make {army} so much {way}."
        return f"Nothing {'that is not locked ' if self.locks else ''}is left by which to make {army} {way}."

    def result(self) -> Balance | None:
        if self.nearest is None or self.nearest.reached:
            return self.nearest
        nearest, ruleset = self.nearest_candidate, self.original.ruleset
        reasoning = Reasoning(ruleset, nearest.state)
        shut = [each.edit.about for each in openings(self.original, self.side) if each.edit.about in self.locks]
        locked = [f"No unit of {self.nearest.side} can hurt {name}, which you have locked." for name in shut[:1]]
        obstacles = locked or reasoning.obstacles(nearest.tally)
        return replace(self.nearest, reasons=[*obstacles[: MOST_REASONS - 1], self.gave_up])

    def _fit(self, whole: _Candidate) -> Work[_Candidate]:
        """The armies fight on for as long as the time allows. If nothing fits, they break as soon as they can."""
        if not whole.tally.battles:
            yield from self._fight([whole], BATTLES_TO_TIME, "Timing the battle")
        if whole.tally.minutes <= self.minutes:
            return whole
        points, latest_to_fit, shortest = list(BREAKING_POINTS), None, whole
        while points:
            middle = len(points) // 2
            broken = _Candidate(breaking_at(whole.scenario, points[middle]), whole.edits)
            yield from self._fight([broken], BATTLES_TO_TIME, "Finding where the armies should break")
            if broken.tally.minutes <= self.minutes:
                points, latest_to_fit = points[middle + 1 :], broken
            else:
                points, shortest = points[:middle], broken
        is_much_shorter = shortest.tally.minutes * OVERRUN < whole.tally.minutes
        return latest_to_fit or (shortest if is_much_shorter else whole)

    def run(self) -> Work[None]:
        for _ in range(MOST_FITTINGS):
            start = self.nearest_candidate
            fitted = start if self.minutes == inf else (yield from self._fit(start))
            if self.nearest and fitted is start:
                return
            yield from self._balance(fitted)
            if self.nearest and self.nearest.fits:
                return


def balancing(
    scenario: Scenario, aim: Aim, seed: int, pool: AnyWorkers, odds: Forecast | None = None
) -> Iterator[Progress]:
    """The last thing given holds the result. `odds` are those of the scenario, with both sides steady."""
    if not 1 <= aim.win <= 99:
        raise BadInput(f"The chance to win must be from 1 to 99 percent, not {aim.win:g}.")
    if aim.minutes is not None and not aim.minutes > 0:
        raise BadInput("The minutes to fit the battle to must be more than 0.")
    search = _Search(scenario, aim, seed, pool, odds)
    yield from search.run()
    yield "Done", search.result()
