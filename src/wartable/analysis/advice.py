"""Compares the big choices that are open now, on the same dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.analysis.estimate import chance_of, gain_of
from wartable.analysis.trials import Tally, Trial, fewest_battles, run_trials
from wartable.analysis.workers import AnyWorkers
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.state import Order, State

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


def comparing(
    ruleset: AnyRuleset, state: State, battles: int, seed: int, pool: AnyWorkers
) -> Iterator[tuple[float, Comparison | None]]:
    side, what_ifs = state.turn or 0, ruleset.what_ifs(state)
    trials = [Trial(state, orders=orders, notes_luck=True) for orders in ((), *(each.orders for each in what_ifs))]
    tallies, found = [Tally() for _ in trials], None
    for goal in (*range(BATTLES_A_LOOK, battles, BATTLES_A_LOOK), battles):
        for _ in run_trials(ruleset, trials, goal, str(seed), pool, tallies):
            yield fewest_battles(tallies) / battles, found
        steady, *others = (tally.sample().results(side) for tally in tallies)
        options = [
            Option(*what_if, chance_of(results), *gain_of(results, steady))
            for what_if, results in zip(what_ifs, others, strict=True)
        ]
        found = Comparison(side, goal, chance_of(steady), options)
    yield 1.0, found
