"""Changes the other side, a natural step at a time, until a side wins as often as was asked."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Any, TypeVar

from wartable.analysis.forecast import interval, side_number
from wartable.analysis.trials import Tally, Trial, run_trials
from wartable.core.battle import Scenario
from wartable.core.faults import BadInput
from wartable.core.muster import Change
from wartable.core.validation import validate

TOLERANCE = 0.05
MOST_CHANGES = 25
MOST_CANDIDATES = 48
FINALISTS = 3
PATIENCE = 4  # steps that get no nearer, before giving up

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


Progress = tuple[str, Balance | None]  # what is being done, and the nearest so far
Work = Generator[Progress, None, T]


@dataclass
class _Candidate:
    scenario: Scenario
    changes: list[str]
    tally: Tally = field(default_factory=Tally)


class _Search:
    def __init__(self, side: int, wanted: float, seed: int, executor: Executor | None) -> None:
        self.side, self.wanted, self.executor = side, wanted, executor
        self.seeds = (f"{seed}/balance/{number}" for number in count())
        self.seen: set[str] = set()
        self.nearest: Balance | None = None

    def _fight(self, candidates: list[_Candidate], battles: int, doing: str) -> Work[None]:
        ruleset = candidates[0].scenario.ruleset
        trials = [Trial(candidate.scenario.drawn_up()) for candidate in candidates]
        for tallies in run_trials(ruleset, trials, battles, next(self.seeds), self.executor):
            yield f"{doing}: {tallies[0].battles / battles:.0%}", self.nearest
        for candidate, tally in zip(candidates, tallies, strict=True):
            candidate.tally += tally

    def _gap(self, candidate: _Candidate) -> float:
        return candidate.tally.winners[self.side] / candidate.tally.battles - self.wanted

    def _distance(self, candidate: _Candidate) -> float:
        """Far off, every candidate may win all its battles or none; what each side loses still tells them apart."""
        gap, scenario = self._gap(candidate), candidate.scenario
        if abs(gap) < 0.15:
            return abs(gap)
        strength, lost = [0, 0], [0.0, 0.0]
        for unit in scenario.ruleset.standings(scenario.drawn_up()):
            if not unit.character:
                strength[unit.side] += unit.strength
                lost[unit.side] += candidate.tally.lost[unit.name] / candidate.tally.battles
        own, other = (lost[side] / (strength[side] or 1) for side in (self.side, 1 - self.side))
        return abs(gap) + max(0.0, (other - own) * (1 if gap > 0 else -1))

    def _confirm(self, candidate: _Candidate) -> Work[bool]:
        """Measures on fresh seeds, for as long as it is unclear which side of the tolerance the chance is on."""
        candidate.tally = Tally()
        for battles, clearly_out, clearly_in in ((300, 0.11, -1), (900, 0.075, 0.025), (1800, 0, 0)):
            yield from self._fight([candidate], battles, "Measuring" if not candidate.changes else "Confirming")
            if not clearly_in < abs(self._gap(candidate)) < clearly_out:
                break
        wins, battles = candidate.tally.winners[self.side], candidate.tally.battles
        reached = abs(self._gap(candidate)) <= TOLERANCE
        if self.nearest is None or abs(self._gap(candidate)) < abs(self.nearest.win - self.wanted):
            low, high = interval(wins, battles)
            scenario, name = candidate.scenario, candidate.scenario.spec.sides[self.side].name
            self.nearest = Balance(scenario, name, candidate.changes, wins / battles, low, high, battles, reached)
        return reached

    def _changed(self, parent: _Candidate, change: Change[Any]) -> _Candidate | None:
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
        candidates = [candidate for change in changes if (candidate := self._changed(parent, change))]
        battles = 16
        while candidates:
            doing = f"Choosing change {len(parent.changes) + 1} from {len(candidates)}"
            yield from self._fight(candidates, battles, doing)
            candidates.sort(key=self._distance)
            if len(candidates) <= FINALISTS:
                break
            candidates, battles = candidates[: max(FINALISTS, len(candidates) * 2 // 5)], battles * 2
        return candidates

    def run(self, scenario: Scenario) -> Work[None]:
        best = _Candidate(scenario, [])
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


def balancing(scenario: Scenario, side: str, win: float, seed: int, executor: Executor | None) -> Iterator[Progress]:
    """`win` is in percent. The last thing given holds the result."""
    if not 1 <= win <= 99:
        raise BadInput(f"The chance to win must be from 1 to 99 percent, not {win:g}.")
    search = _Search(side_number(tuple(side.name for side in scenario.spec.sides), side), win / 100, seed, executor)
    yield from search.run(scenario)
    yield "Done", search.nearest
