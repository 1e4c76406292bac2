"""Compares the big choices that are open now, on the same dice."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from math import sqrt

from wartable.analysis.forecast import Z
from wartable.analysis.trials import Tally, Trial, run_trials
from wartable.core.ruleset import AnyRuleset, WhatIf
from wartable.core.state import Order, State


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


def _option(what_if: WhatIf, tally: Tally, side: int) -> Option:
    """Only the battles that the choice turned, one way or the other, say anything about it."""
    won = sum(count for (before, after), count in tally.swings.items() if after == side != before)
    lost = sum(count for (before, after), count in tally.swings.items() if before == side != after)
    noise = abs(won - lost) <= Z * sqrt(won + lost)
    return Option(*what_if, tally.winners[side] / tally.battles, (won - lost) / tally.battles, noise)


def comparing(
    ruleset: AnyRuleset, state: State, battles: int, seed: int, executor: Executor | None
) -> Iterator[tuple[float, Comparison]]:
    side, what_ifs = state.turn or 0, ruleset.what_ifs(state)
    trials = [Trial(state), *(Trial(state, orders=what_if.orders) for what_if in what_ifs)]
    for steady, *tallies in run_trials(ruleset, trials, battles, str(seed), executor):
        options = [_option(what_if, tally, side) for what_if, tally in zip(what_ifs, tallies, strict=True)]
        yield steady.battles / battles, Comparison(side, steady.battles, steady.winners[side] / steady.battles, options)
