"""Fits a battle to the time that there is, and changes the other side until a side wins as often as was asked."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import inf
from random import Random
from typing import Any, TypeVar

from wartable.analysis.breaking import BREAKING_POINTS, breaking_at, breaks_changed
from wartable.analysis.estimate import Estimate
from wartable.analysis.forecast import side_number
from wartable.analysis.trials import Tally, Trial, run_trials
from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.muster import Change
from wartable.core.state import State
from wartable.core.validation import validate

TOLERANCE = 0.05
MOST_CHANGES = 25
MOST_CANDIDATES = 48
FINALISTS = 3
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
    chance: Estimate = field(init=False)  # once it has been fought

    @cached_property
    def state(self) -> State:
        return self.scenario.drawn_up()


class _Search:
    def __init__(
        self, scenario: Scenario, side: int, wanted: float, minutes: float, seed: int, executor: Executor | None
    ) -> None:
        self.original, self.side, self.wanted, self.minutes, self.executor = scenario, side, wanted, minutes, executor
        self.seeds = (f"{seed}/balance/{number}" for number in count())
        self.seen: set[str] = set()
        self.nearest: Balance | None = None
        self.nearest_candidate = _Candidate(scenario, [])

    def _fight(self, candidates: list[_Candidate], battles: int, doing: str) -> Work[None]:
        trials = []
        for candidate in candidates:
            yield doing, self.nearest
            trials.append(Trial(candidate.state, notes_luck=True))
        for tallies in run_trials(self.original.ruleset, trials, battles, next(self.seeds), self.executor):
            yield f"{doing}: {tallies[0].battles:,} of {battles:,} battles fought", self.nearest
        for candidate, tally in zip(candidates, tallies, strict=True):
            candidate.tally += tally
            candidate.chance = candidate.tally.sample().estimate(self.side)

    def _gap(self, candidate: _Candidate) -> float:
        return candidate.chance.win - self.wanted

    def _distance(self, candidate: _Candidate) -> float:
        """Far off, every candidate may win all its battles or none; what each side loses still tells them apart."""
        gap = self._gap(candidate)
        if abs(gap) < 0.15:
            return abs(gap)
        strength, lost = [0, 0], [0.0, 0.0]
        for unit in self.original.ruleset.standings(candidate.state):
            if not unit.character:
                strength[unit.side] += unit.strength
                lost[unit.side] += candidate.tally.lost[unit.name] / candidate.tally.battles
        own, other = (lost[side] / (strength[side] or 1) for side in (self.side, 1 - self.side))
        return abs(gap) + max(0.0, (other - own) * (1 if gap > 0 else -1))

    def _confirm(self, candidate: _Candidate) -> Work[bool]:
        """Measures on fresh seeds, for as long as it is unclear which side of the tolerance the chance is on."""
        candidate.tally = Tally()
        doing = f"Checking change {len(candidate.changes)}" if candidate.changes else "Trying the armies as they are"
        for battles in MEASURINGS:
            yield from self._fight([candidate], battles - candidate.tally.battles, doing)
            margin = candidate.chance.margin
            if margin <= CLOSE_ENOUGH or abs(abs(self._gap(candidate)) - TOLERANCE) > margin:
                break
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

    def _changed(self, parent: _Candidate, change: Change[Any]) -> _Candidate | None:
        """None for one that gives a faulty scenario, as dropping a unit that the story names would."""
        data = parent.scenario.spec.written()
        units = data["sides"][1 - self.side]["units"]
        place = len(units) if change.place is None else change.place
        units[place : place + 1] = [change.becomes.written()] if change.becomes else []
        try:
            spec, warnings = validate(parent.scenario.ruleset, data)
        except BadInput:
            return None
        if spec.model_dump_json() in self.seen:
            return None
        scenario = replace(parent.scenario, spec=spec, warnings=tuple(warnings))
        return _Candidate(scenario, [*parent.changes, change.words])

    def _finalists(self, parent: _Candidate) -> Work[list[_Candidate]]:
        """Tries every next step briefly, and the more promising ones for longer."""
        spec = parent.scenario.spec
        self.seen.add(spec.model_dump_json())
        changes = list(parent.scenario.ruleset.muster.changes(spec, 1 - self.side, self._gap(parent) > 0))
        changes = Random(next(self.seeds)).sample(changes, min(len(changes), MOST_CANDIDATES))
        candidates = []
        for change in changes:
            yield f"Choosing change {len(parent.changes) + 1}", self.nearest
            if candidate := self._changed(parent, change):
                candidates.append(candidate)
        battles = 16
        while candidates:
            doing = f"Choosing change {len(parent.changes) + 1} from {len(candidates)}"
            yield from self._fight(candidates, battles, doing)
            candidates.sort(key=self._distance)
            if len(candidates) <= FINALISTS:
                break
            candidates, battles = candidates[: max(FINALISTS, len(candidates) * 2 // 5)], battles * 2
        return candidates

    def _balance(self, best: _Candidate) -> Work[None]:
        self.nearest = None
        if (yield from self._confirm(best)):
            return
        record, stalled = self._distance(best), 0
        while len(best.changes) < MOST_CHANGES and stalled < PATIENCE:
            if not (finalists := (yield from self._finalists(best))):
                return
            hopeful = [finalist for finalist in finalists if abs(self._gap(finalist)) < 2 * TOLERANCE] or finalists[:1]
            for finalist in hopeful:
                if (yield from self._confirm(finalist)):
                    return
            best = min(hopeful, key=self._distance)
            record, stalled = (self._distance(best), 0) if self._distance(best) < record else (record, stalled + 1)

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
    scenario: Scenario, side: str, win: float, minutes: float | None, seed: int, executor: Executor | None
) -> Iterator[Progress]:
    """`win` is in percent. The last thing given holds the result."""
    if not 1 <= win <= 99:
        raise BadInput(f"The chance to win must be from 1 to 99 percent, not {win:g}.")
    if minutes is not None and not minutes > 0:
        raise BadInput("The minutes to fit the battle to must be more than 0.")
    number = side_number(tuple(side.name for side in scenario.spec.sides), side)
    search = _Search(scenario, number, win / 100, minutes or inf, seed, executor)
    yield from search.run()
    yield "Done", search.nearest
