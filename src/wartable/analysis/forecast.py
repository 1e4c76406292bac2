"""How a battle will go."""

import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from math import sqrt

from wartable.analysis.fight import TACTICS
from wartable.analysis.trials import Tally, Trial, run_trials
from wartable.core.faults import BadInput
from wartable.core.ruleset import AnyRuleset
from wartable.core.standing import Standing
from wartable.core.state import State
from wartable.core.words import find, percent, unknown

Z = 1.959964  # standard errors in a 95% interval
FEWEST_TO_SHOW = 20  # battles, before a chance means anything


@dataclass(frozen=True)
class SideForecast:
    name: str
    tactics: str
    win: float
    low: float
    high: float
    win_if_careless: float | None = None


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

    def length_at(self, share: float) -> int:
        """The round or tick by which that share of the battles has ended."""
        ended = 0.0
        return next(length for length, chance in self.lengths.items() if (ended := ended + chance) >= share)

    def __str__(self) -> str:
        sides = [
            f"{side.name} ({side.tactics}) wins {percent(side.win)} ({side.low:.0%} to {side.high:.0%})"
            for side in self.sides
        ]
        return f"In {self.battles:,} battles: {'; '.join(sides)}; draws {percent(self.draw)}."


def interval(wins: int, battles: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds near 0 and 1 as well."""
    middle = (wins + Z * Z / 2) / (battles + Z * Z)
    half = Z * sqrt(wins * (battles - wins) / battles + Z * Z / 4) / (battles + Z * Z)
    return (middle - half if wins else 0.0), (middle + half if wins < battles else 1.0)


def side_number(sides: tuple[str, ...], name: str) -> int:
    if (side := find(name, sides)) is None:
        raise BadInput(unknown("side", name, sides))
    return sides.index(side)


def _tactics(state: State, asked: Mapping[str, str]) -> tuple[str, str]:
    tactics = ["steady", "steady"]
    for side, name in asked.items():
        if (known := find(name, TACTICS)) is None:
            raise BadInput(unknown("tactics", name, TACTICS))
        tactics[side_number(state.sides, side)] = known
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


def _summary(
    trial: Trial, standings: list[Standing], ignored: list[str], tally: Tally, seconds: float, seed: int
) -> Forecast:
    battles, names = tally.battles, trial.state.sides
    sides = [
        SideForecast(name, trial.tactics[side], tally.winners[side] / battles, *interval(tally.winners[side], battles))
        for side, name in enumerate(names)
    ]
    sums = (tally.survived, tally.lost, tally.dealt)
    units = [
        UnitForecast(unit.name, names[unit.side], unit.character, *(count[unit.name] / battles for count in sums))
        for unit in standings
        if unit.alive
    ]
    objectives = [
        ObjectiveForecast(objective.name, objective.side, tally.happened[objective.name] / battles)
        for objective in (trial.state.story.plot.objectives if trial.state.story else ())
    ]
    return Forecast(
        battles=battles,
        sides=sides,
        draw=tally.winners[None] / battles,
        length=sum(length * count for length, count in tally.lengths.items()) / battles,
        lengths={length: count / battles for length, count in sorted(tally.lengths.items())},
        units=units,
        orders=tally.orders,
        seconds=seconds,
        seed=seed,
        objectives=objectives,
        minutes=tally.minutes,
        ignored=ignored,
    )


def forecasting(
    ruleset: AnyRuleset,
    state: State,
    battles: int,
    seed: int,
    tactics: Mapping[str, str],
    executor: Executor | None,
    *,
    careless_too: bool = False,
) -> Iterator[tuple[float, Forecast]]:
    """How much of the work is done, and the forecast so far. `careless_too` then has each side in turn be careless."""
    if battles < 1:
        raise BadInput(f"The count of battles must be at least 1, not {battles}.")
    trial = Trial(state, _tactics(state, tactics))
    standings, ignored, started = ruleset.standings(state), _ignored(ruleset, state), time.perf_counter()
    work = battles * (3 if careless_too else 1)
    for (tally,) in run_trials(ruleset, [trial], battles, str(seed), executor):
        forecast = _summary(trial, standings, ignored, tally, time.perf_counter() - started, seed)
        yield tally.battles / work, forecast
    if careless_too:
        first, second = trial.tactics
        trials = [Trial(state, ("careless", second)), Trial(state, (first, "careless"))]
        for tallies in run_trials(ruleset, trials, battles, str(seed), executor):
            if tallies[0].battles < min(battles, FEWEST_TO_SHOW):
                continue
            sides = [
                replace(side, win_if_careless=tally.winners[number] / tally.battles)
                for number, (side, tally) in enumerate(zip(forecast.sides, tallies, strict=True))
            ]
            yield (battles + 2 * tallies[0].battles) / work, replace(forecast, sides=sides)
