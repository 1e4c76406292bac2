"""How a battle will go."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from wartable.analysis.estimate import FIRST_BATTLES, Estimate, counted
from wartable.analysis.reasons import Reasoning
from wartable.analysis.trials import Tally, Trial, fewest_battles, run_trials
from wartable.analysis.workers import AnyWorkers
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.story import Objective
from wartable.core.state.state import State
from wartable.core.words import find, percent, unknown

BATTLES = 1000  # unless it is told otherwise
FEWEST_MORE = 30  # battles, before looking again at whether the interval is narrow enough
FEWEST_TO_TRUST = 20  # battles, before a chance means anything without its interval


@dataclass(frozen=True)
class SideForecast:
    name: str
    tactics: str
    win: float
    low: float
    high: float
    win_if_careless: float | None = None
    win_if_cunning: float | None = None


@dataclass(frozen=True)
class UnitForecast:
    name: str
    side: str
    character: bool
    survives: float
    losses: float
    damage: float


@dataclass(frozen=True)
class ObjectiveForecast:
    name: str
    side: str
    chance: float  # that it is met


@dataclass(frozen=True)
class Forecast:
    battles: int
    sides: list[SideForecast]
    draw: float
    length: float  # the mean round or tick at which it ends
    lengths: dict[int, float]  # each of those, and its chance
    units: list[UnitForecast]
    orders: int
    seconds: float
    seed: int
    objectives: list[ObjectiveForecast]
    minutes: float  # still to come at the table
    ignored: list[str]  # a sentence for each thing that it could not take into account
    reasons: list[str]  # why it goes as it does, the weightiest first

    def length_at(self, share: float) -> int:
        """The round or tick by which that share of the battles has ended."""
        ended = 0.0
        return next(length for length, chance in self.lengths.items() if (ended := ended + chance) >= share)

    def usual_length(self, clock: str) -> str:
        """Completes "It ends …"."""
        early, late = self.length_at(0.1), self.length_at(0.9)
        return f"8 times in 10 from {early} to {late}" if early < late else f"at least 8 times in 10 in {clock} {late}"

    def __str__(self) -> str:
        sides = [
            f"{side.name} ({side.tactics}) won {percent(side.win)} ({side.low:.0%} to {side.high:.0%})"
            for side in self.sides
        ]
        return f"In {self.battles:,} battles: {'; '.join(sides)}; draws {percent(self.draw)}."


def side_number(sides: tuple[str, ...], name: str) -> int:
    if (side := find(name, sides)) is None:
        raise BadInput(unknown("side", name, sides))
    return sides.index(side)


def _tactics(ruleset: AnyRuleset, state: State, asked: Mapping[str, str]) -> tuple[str, str]:
    tactics = ["steady", "steady"]
    for side, name in asked.items():
        tactics[side_number(state.sides, side)] = ruleset.tactics_named(name)
    return tactics[0], tactics[1]


def _ignored(ruleset: AnyRuleset, state: State) -> list[str]:
    story = state.story
    uncued = [each for each in story.to_come() if each.name not in story.cued] if story else []
    cues = [
        f"“{each.name}” waits for the GM's cue, which never comes in a forecast."
        for each in uncued
        if any(part.cue for _, part in each.when.parts())
    ]
    return [*cues, *ruleset.ignored(state)]


def _counted(tally: Tally) -> list[Estimate]:
    return [counted(tally.winners[side], tally.battles) for side in (0, 1)]


def _draw(tally: Tally, wins: Sequence[Estimate]) -> float:
    if not tally.winners[None] or wins == _counted(tally):
        return tally.winners[None] / tally.battles
    return max(0.0, 1 - wins[0].win - wins[1].win)


def _chance_met(objective: Objective, side: int, tally: Tally, wins: Sequence[Estimate]) -> float:
    """Where the luck has been taken out of a side's chance, an objective that wins keeps its share of that chance."""
    met, won = tally.happened[objective.name], tally.winners[side]
    if objective.optional or not won or wins == _counted(tally):
        return met / tally.battles
    return met / won * wins[side].win


def _summary(
    trial: Trial,
    reasoning: Reasoning,
    ignored: list[str],
    tally: Tally,
    wins: Sequence[Estimate],
    seconds: float,
    seed: int,
) -> Forecast:
    battles, names = tally.battles, trial.state.sides
    sides = [
        SideForecast(name, tactics, chance.win, chance.low, chance.high)
        for name, tactics, chance in zip(names, trial.tactics, wins, strict=True)
    ]
    sums = (tally.survived, tally.lost, tally.dealt)
    units = [
        UnitForecast(unit.name, names[unit.side], unit.character, *(count[unit.name] / battles for count in sums))
        for unit in reasoning.standings.values()
    ]
    objectives = [
        ObjectiveForecast(
            objective.name, objective.side, _chance_met(objective, names.index(objective.side), tally, wins)
        )
        for objective in (trial.state.story.plot.objectives if trial.state.story else ())
    ]
    return Forecast(
        battles=battles,
        sides=sides,
        draw=_draw(tally, wins),
        length=sum(length * count for length, count in tally.lengths.items()) / battles,
        lengths={length: count / battles for length, count in sorted(tally.lengths.items())},
        units=units,
        orders=tally.orders,
        seconds=seconds,
        seed=seed,
        objectives=objectives,
        minutes=tally.minutes,
        ignored=ignored,
        reasons=reasoning.reasons(tally),
    )


def _until_within(
    ruleset: AnyRuleset, trial: Trial, margin: float, most: int, seed: str, pool: AnyWorkers
) -> Iterator[tuple[float, Tally, list[Estimate]]]:
    """It stops only at counts of battles that follow from the results, so the workers make no difference."""
    tally, goal, needed = Tally(), FIRST_BATTLES, min(most, int(1 / margin**2))
    wins: list[Estimate] = []
    while True:
        for _ in run_trials(ruleset, [trial], min(goal, most), seed, pool, [tally]):
            yield min(0.99, tally.battles / needed), tally, wins or _counted(tally)
        wins = [tally.sample().estimate(side) for side in (0, 1)]
        widest = max(chance.margin for chance in wins)
        if widest <= margin or tally.battles >= most:
            yield 1.0, tally, wins
            return
        needed = min(most, int(tally.battles * (widest / margin) ** 2) + 1)
        # Each battle also teaches it more of what luck is worth, so it stops to look again before it gets there.
        goal = tally.battles + max(FEWEST_MORE, min(tally.battles, (needed - tally.battles) * 2 // 3))


def _counting(
    ruleset: AnyRuleset, trial: Trial, battles: int, seed: str, pool: AnyWorkers
) -> Iterator[tuple[float, Tally, list[Estimate]]]:
    for (tally,) in run_trials(ruleset, [trial], battles, seed, pool):
        yield tally.battles / battles, tally, _counted(tally)


def _if_played(
    tactics: str, forecast: Forecast, ruleset: AnyRuleset, trial: Trial, pool: AnyWorkers
) -> Iterator[tuple[float, Forecast]]:
    """Adds each side's chance if it alone changed to those tactics, on the same dice."""
    first, second = trial.tactics
    trials = [Trial(trial.state, (tactics, second)), Trial(trial.state, (first, tactics))]
    for tallies in run_trials(ruleset, trials, forecast.battles, str(forecast.seed), pool):
        if fewest_battles(tallies) < min(forecast.battles, FEWEST_TO_TRUST):
            continue
        wins = [tally.winners[number] / tally.battles for number, tally in enumerate(tallies)]
        sides = [
            replace(side, win_if_cunning=win) if tactics == "cunning" else replace(side, win_if_careless=win)
            for side, win in zip(forecast.sides, wins, strict=True)
        ]
        yield fewest_battles(tallies) / forecast.battles, replace(forecast, sides=sides)


def forecasting(
    ruleset: AnyRuleset,
    state: State,
    battles: int | None,
    seed: int,
    tactics: Mapping[str, str],
    pool: AnyWorkers,
    *,
    within: float | None = None,
    with_range: bool = False,
) -> Iterator[tuple[float, Forecast]]:
    """How much of the work is done, and the forecast so far. `with_range` then tries each side careless, and cunning.

    With `within`, it fights until each side's chance is known to so many points, and `battles` is only a ceiling.
    """
    if battles is not None and battles < 1:
        raise BadInput(f"The count of battles must be at least 1, not {battles}.")
    if within is not None and not 0.01 <= within <= 50:
        raise BadInput(f"A forecast can be asked to within 0.01 to 50 points, not {within:g}.")
    trial = Trial(state, _tactics(ruleset, state, tactics), notes_luck=within is not None)
    reasoning = Reasoning(ruleset, state)
    ignored, started = _ignored(ruleset, state), time.perf_counter()
    if within is None:
        fighting = _counting(ruleset, trial, battles or BATTLES, str(seed), pool)
    else:
        fighting = _until_within(ruleset, trial, within / 100, battles or sys.maxsize, str(seed), pool)
    others = [name for name in ("careless", "cunning") if name in ruleset.offered_tactics] if with_range else []
    runs = 1 + 2 * len(others)
    for done, tally, wins in fighting:
        forecast = _summary(trial, reasoning, ignored, tally, wins, time.perf_counter() - started, seed)
        yield done / runs, forecast
    for number, name in enumerate(others):
        for done, widened in _if_played(name, forecast, ruleset, trial, pool):
            yield (1 + 2 * (number + done)) / runs, widened
        forecast = widened
