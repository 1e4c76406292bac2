"""Fits a battle to the time that there is, and changes the other side until a side wins as often as was asked."""

from collections import defaultdict
from collections.abc import Collection, Generator, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import inf
from statistics import NormalDist, fmean, pstdev
from typing import Any, TypeVar

from wartable.analysis.breaking_points import breaking_at, breaks_changed
from wartable.analysis.estimate import Estimate, Fought, fair_leads
from wartable.analysis.forecast import side_number
from wartable.analysis.trials import Tally, Trial, fewest_battles, run_trials
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.battle import Scenario
from wartable.core.contract.muster import Change
from wartable.core.faults import BadInput
from wartable.core.state.state import State
from wartable.core.validation import validate

# The changes that balancing can make to an army, and what each kind of change has been found to be worth.


Kind = Hashable  # changes of one kind are alike, so that trying one tells of the rest


@dataclass(frozen=True)
class Adjustment:
    kind: Kind
    words: str
    scenario: Scenario  # once it is made


@dataclass
class Worth:
    """How far a kind of change moves the final lead in the direction that it is meant to."""

    battles: int = 0
    total: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.battles

    def add(self, mean: float, battles: int) -> None:
        self.battles += battles
        self.total += mean * battles


def _kind(scenario: Scenario, side: int, change: Change[Any]) -> Kind:
    """Changes to the same fields are alike, whatever the unit. So are units of one price that come or go."""
    old = None if change.place is None else scenario.spec.sides[side].units[change.place]
    if old is None or change.becomes is None:
        return scenario.ruleset.muster.cost(scenario.spec, old or change.becomes)
    before, after = old.written(), change.becomes.written()
    return frozenset(key for key in before | after if before.get(key) != after.get(key))


def _made(scenario: Scenario, side: int, change: Change[Any]) -> Scenario | None:
    """None for one that gives a faulty scenario, as dropping a unit that the story names would."""
    data = scenario.spec.written()
    units = data["sides"][side]["units"]
    place = len(units) if change.place is None else change.place
    units[place : place + 1] = [change.becomes.written()] if change.becomes else []
    try:
        spec, warnings = validate(scenario.ruleset, data)
    except BadInput:
        return None
    return replace(scenario, spec=spec, warnings=tuple(warnings))


def one_of_each_kind(scenario: Scenario, side: int, stronger: bool, tried: Collection[str]) -> Iterator[Adjustment]:
    """Each is made to the dearest unit that can take it, where it counts most. `tried` holds scenarios as JSON."""
    spec, muster = scenario.spec, scenario.ruleset.muster
    costs = [muster.cost(spec, unit) for unit in spec.sides[side].units]
    changes = list(muster.changes(spec, side, stronger))
    changes.sort(key=lambda change: 0 if change.place is None else costs[change.place], reverse=True)
    found: set[Kind] = set()
    for change in changes:
        kind = _kind(scenario, side, change)
        made = None if kind in found else _made(scenario, side, change)
        if made and made.spec.model_dump_json() not in tried:
            found.add(kind)
            yield Adjustment(kind, change.words, made)


BREAKING_POINTS = range(10, 100, 5)  # percent, at which a battle may be cut short


# The search.
# Changes are chosen by how far they move the final lead, which takes far fewer battles to measure than a chance does.


TOLERANCE = 0.05
MOST_CHANGES = 25
FAR_OFF = 0.15  # from the wanted chance, for several changes to be made at once
MOST_AT_ONCE = 4  # changes, before the chance is measured again
BATTLES_A_KIND = 20  # for a first idea of what a kind of change is worth
FINALISTS = 3
BATTLES_A_FINALIST = 40
PATIENCE = 4  # steps that get no nearer, before giving up
OVERRUN = 1.1  # a battle fits if it is no more than a tenth too long
BATTLES_TO_TIME = 60
MOST_FITTINGS = 3  # balancing changes the length, so it may need fitting again

MEASURINGS = (120, 240, 400, 650, 1000, 1500)  # the counts of battles at which it looks at whether it knows enough
CLOSE_ENOUGH = 0.025  # once a chance is known to this margin, more battles are not worth the wait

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


Progress = tuple[str, Balance | None]  # what is being done, and the nearest so far
Work = Generator[Progress, None, T]


@dataclass
class _Candidate:
    scenario: Scenario
    changes: list[str]  # to the units
    tally: Tally = field(default_factory=Tally)
    # These are known once it has been checked.
    chance: Estimate = field(init=False)
    lead: float = field(init=False)  # of the side that is to win so often, at the end of an average battle
    shortfall: float = field(init=False)  # how much more lead than that would give the wanted chance

    @property
    def direction(self) -> int:
        """1 if the lead needs to rise, and -1 if it needs to fall."""
        return 1 if self.shortfall > 0 else -1

    @cached_property
    def state(self) -> State:
        return self.scenario.drawn_up()


class _Search:
    def __init__(
        self, scenario: Scenario, side: int, wanted: float, minutes: float, seed: int, pool: AnyWorkers
    ) -> None:
        self.original, self.side, self.wanted, self.minutes, self.pool = scenario, side, wanted, minutes, pool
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

    def _leads(self, battles: list[Fought]) -> list[float]:
        return [-lead if self.side else lead for lead in fair_leads(battles)]

    def _gap(self, candidate: _Candidate) -> float:
        return candidate.chance.win - self.wanted

    def _shortfall(self, candidate: _Candidate, spread: float) -> float:
        """Takes the final lead to fall on a bell curve with that spread, and a win to need enough of it."""
        bell, chance = NormalDist(0, spread or 1), candidate.chance
        if chance.win in (0, 1):  # which says only that it is far off, and the lead may say how far
            at_least = bell.inv_cdf(chance.low if chance.win else chance.high)
            now = max(at_least, candidate.lead) if chance.win else min(at_least, candidate.lead)
        else:
            now = bell.inv_cdf(chance.win)
        return bell.inv_cdf(self.wanted) - now

    def _check(self, candidate: _Candidate) -> Work[bool]:
        """Measures on fresh seeds, until the chance is surely within the tolerance, or probably outside it."""
        self.tried.add(candidate.scenario.spec.model_dump_json())
        candidate.tally, fought = Tally(), []
        doing = f"Checking change {len(candidate.changes)}" if candidate.changes else "Trying the armies as they are"
        for battles in MEASURINGS:
            fought += yield from self._fight([candidate], battles - candidate.tally.battles, doing)
            candidate.chance = candidate.tally.sample().estimate(self.side)
            margin, outside_by = candidate.chance.margin, abs(self._gap(candidate)) - TOLERANCE
            # To pass over a good change costs more than a second look, so the first look must be sure.
            probably_outside = outside_by > margin / 2 and battles > MEASURINGS[0]
            if margin <= CLOSE_ENOUGH or abs(outside_by) > margin or probably_outside:
                break
        candidate.lead = fmean(self._leads(fought))
        candidate.shortfall = self._shortfall(candidate, pstdev(battle.lead for battle in fought))
        found = self._balance_of(candidate)
        if self.nearest is None or abs(self._gap(candidate)) < abs(self.nearest.win - self.wanted):
            self.nearest, self.nearest_candidate = found, candidate
        return found.reached

    def _balance_of(self, candidate: _Candidate) -> Balance:
        spec, tally = candidate.scenario.spec, candidate.tally
        return Balance(
            scenario=candidate.scenario,
            side=spec.sides[self.side].name,
            changes=[*breaks_changed(self.original.spec, spec), *candidate.changes],
            win=candidate.chance.win,
            low=candidate.chance.low,
            high=candidate.chance.high,
            battles=tally.battles,
            reached=abs(self._gap(candidate)) <= TOLERANCE,
            minutes=tally.minutes,
            fits=tally.minutes <= self.minutes * OVERRUN,
        )

    def _adjustments(self, scenario: Scenario, parent: _Candidate) -> Work[list[Adjustment]]:
        """Those that go the way that the parent needs to."""
        adjustments = []
        for adjustment in one_of_each_kind(scenario, 1 - self.side, parent.direction < 0, self.tried):
            yield f"Choosing change {len(parent.changes) + 1}", self.nearest
            adjustments.append(adjustment)
        return adjustments

    def _weigh(self, parent: _Candidate, adjustments: list[Adjustment], battles: int) -> Work[None]:
        if not adjustments:
            return
        doing = f"Choosing change {len(parent.changes) + 1} from {len(adjustments)}"
        candidates = [_Candidate(adjustment.scenario, []) for adjustment in adjustments]
        leads = self._leads((yield from self._fight(candidates, battles, doing)))
        for place, adjustment in enumerate(adjustments):
            gain = fmean(leads[place * battles : (place + 1) * battles]) - parent.lead
            self.worths[adjustment.kind].add(gain * parent.direction, battles)

    def _best_first(self, adjustments: list[Adjustment], needed: float) -> list[Adjustment]:
        known = [adjustment for adjustment in adjustments if adjustment.kind in self.worths]
        return sorted(known, key=lambda adjustment: abs(needed - self.worths[adjustment.kind].mean))

    def _plan(self, parent: _Candidate) -> Work[list[Adjustment]]:
        """The change that should come nearest to making up the shortfall, and more while plenty of it is left."""
        needed = abs(parent.shortfall)
        adjustments = yield from self._adjustments(parent.scenario, parent)
        yield from self._weigh(parent, [each for each in adjustments if each.kind not in self.worths], BATTLES_A_KIND)
        finalists = self._best_first(adjustments, needed)[:FINALISTS]
        little_known = [each for each in finalists if self.worths[each.kind].battles <= BATTLES_A_KIND]
        yield from self._weigh(parent, little_known, BATTLES_A_FINALIST)
        plan = self._best_first(finalists, needed)[:1]
        most = min(MOST_AT_ONCE, MOST_CHANGES - len(parent.changes)) if abs(self._gap(parent)) > FAR_OFF else 1
        while 0 < len(plan) < most:
            last_worth = self.worths[plan[-1].kind].mean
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
        expected = [self.worths[adjustment.kind].mean for adjustment in plan]
        surprise = (parent.shortfall - result.shortfall) * parent.direction - sum(expected)
        for adjustment, worth in zip(plan, expected, strict=True):
            self.worths[adjustment.kind].add(worth + surprise / len(plan), result.tally.battles)

    def _balance(self, best: _Candidate) -> Work[None]:
        self.nearest = None
        if (yield from self._check(best)):
            return
        stalled = 0
        while len(best.changes) < MOST_CHANGES and stalled < PATIENCE and (plan := (yield from self._plan(best))):
            candidate = _Candidate(plan[-1].scenario, [*best.changes, *(adjustment.words for adjustment in plan)])
            if (yield from self._check(candidate)):
                return
            self._learn(plan, best, candidate)
            is_nearer = abs(candidate.shortfall) < abs(best.shortfall)
            too_many = len(plan) > 1 and candidate.direction != best.direction  # fewer are better than undoing some
            best, stalled = (candidate, 0) if is_nearer and not too_many else (best, stalled + 1)

    def _fit(self, whole: _Candidate) -> Work[_Candidate]:
        """The armies fight on for as long as the time allows. If nothing fits, they break as soon as they can."""
        if not whole.tally.battles:
            yield from self._fight([whole], BATTLES_TO_TIME, "Timing the battle")
        if whole.tally.minutes <= self.minutes:
            return whole
        points, latest_to_fit, shortest = list(BREAKING_POINTS), None, whole
        while points:
            middle = len(points) // 2
            broken = _Candidate(breaking_at(whole.scenario, points[middle]), whole.changes)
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
    scenario: Scenario, side: str, win: float, minutes: float | None, seed: int, pool: AnyWorkers
) -> Iterator[Progress]:
    """`win` is in percent. The last thing given holds the result."""
    if not 1 <= win <= 99:
        raise BadInput(f"The chance to win must be from 1 to 99 percent, not {win:g}.")
    if minutes is not None and not minutes > 0:
        raise BadInput("The minutes to fit the battle to must be more than 0.")
    number = side_number(tuple(side.name for side in scenario.spec.sides), side)
    search = _Search(scenario, number, win / 100, minutes or inf, seed, pool)
    yield from search.run()
    yield "Done", search.nearest
