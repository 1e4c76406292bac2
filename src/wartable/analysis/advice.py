"""Compares the big choices that are open now, on the same dice."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from wartable.analysis.estimate import Z, variance
from wartable.analysis.trials import Tally, Trial, run_trials
from wartable.core.ruleset import AnyRuleset, WhatIf
from wartable.core.state import Order, State

BATTLES_A_LOOK = 50  # between one showing of the comparison and the next


@dataclass(frozen=True)
class Option:
    words: str
    orders: Sequence[Order]
    win: float
    gain: float  # over the steady order
    within_noise: bool


@dataclass(frozen=True)
class Comparison:
    side: int  # whose chance of winning it is
    battles: int
    steady: float
    options: list[Option]


def _option(what_if: WhatIf, results: list[float], steady: list[float]) -> Option:
    """The two are fought on the same dice, so they are compared battle by battle."""
    gains = [result - usual for result, usual in zip(results, steady, strict=True)]
    gain = fmean(gains)
    return Option(*what_if, _chance(results), gain, abs(gain) <= Z * sqrt(variance(gains) / len(gains)))


def _chance(results: list[float]) -> float:
    return max(0.0, min(1.0, fmean(results)))


def comparing(
    ruleset: AnyRuleset, state: State, battles: int, seed: int, executor: Executor | None
) -> Iterator[tuple[float, Comparison | None]]:
    side, what_ifs = state.turn or 0, ruleset.what_ifs(state)
    trials = [Trial(state, orders=orders, notes_luck=True) for orders in ((), *(each.orders for each in what_ifs))]
    tallies, found = [Tally() for _ in trials], None
    for goal in (*range(BATTLES_A_LOOK, battles, BATTLES_A_LOOK), battles):
        for _ in run_trials(ruleset, trials, goal, str(seed), executor, tallies):
            yield tallies[0].battles / battles, found
        steady, *others = (tally.sample().results(side) for tally in tallies)
        options = [_option(what_if, results, steady) for what_if, results in zip(what_ifs, others, strict=True)]
        found = Comparison(side, goal, _chance(steady), options)
    yield 1.0, found
