"""Fights one position many times, here or on workers, and adds up how it went."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, field

from wartable.analysis.estimate import Fought, Sample
from wartable.analysis.fight import Fight, LuckFight
from wartable.analysis.workers import CORES, WorkerDied
from wartable.core.registry import ruleset_named
from wartable.core.ruleset import AnyRuleset
from wartable.core.standing import Standing
from wartable.core.state import Order, State, copied

SECONDS_A_DECISION = 20
BATCH_SECONDS = 0.15  # long enough to be worth sending to a worker, short enough to show progress


@dataclass(frozen=True)
class Trial:
    """One way for a battle to go on. Trials that are run together get the same dice."""

    state: State
    tactics: tuple[str, str] = ("steady", "steady")
    orders: Sequence[Order] = ()  # given first
    notes_luck: bool = False


@dataclass
class Tally:
    """Whole numbers only, so that the sum is the same in whatever order the batches come back."""

    battles: int = 0
    orders: int = 0
    choices: int = 0
    winners: Counter[int | None] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    happened: Counter[str] = field(default_factory=Counter)  # events, and objectives that were met
    survived: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    fought: list[Fought] = field(default_factory=list)  # where luck is noted, until `sample` takes them
    _sample: Sample = field(default_factory=Sample)

    def __iadd__(self, other: "Tally") -> "Tally":
        self.battles += other.battles
        self.orders += other.orders
        self.choices += other.choices
        self.fought += other.fought
        for name in ("winners", "lengths", "happened", "survived", "lost", "dealt"):
            getattr(self, name).update(getattr(other, name))
        return self

    @property
    def minutes(self) -> float:
        """How long one of these battles takes at the table, on average."""
        return (self.orders + self.choices) / self.battles * SECONDS_A_DECISION / 60

    def sample(self) -> Sample:
        """Ask only once a run has ended, so that it holds the same battles however they were shared out."""
        if self.fought:
            self._sample.add(self.fought)
            self.fought = []
        return self._sample

    def count_units(self, before: list[Standing], after: list[Standing]) -> None:
        now = {(unit.name, unit.side): unit for unit in after}
        for unit in before:
            later = now.get((unit.name, unit.side))  # none, if it has changed sides
            self.survived[unit.name] += bool(later and later.alive)
            self.lost[unit.name] += max(0, unit.strength - (later.strength if later and later.alive else 0))
            self.dealt[unit.name] += later.dealt - unit.dealt if later else 0


def _fight_batch(name: str, trials: Sequence[Trial], seed: str, numbers: range) -> tuple[list[Tally], float]:
    started = time.perf_counter()
    ruleset = ruleset_named(name)
    tallies = [Tally(battles=len(numbers)) for _ in trials]
    standings = [ruleset.standings(trial.state) for trial in trials]
    for number in numbers:
        for trial, tally, before in zip(trials, tallies, standings, strict=True):
            fight = (LuckFight if trial.notes_luck else Fight)(
                ruleset, copied(trial.state), f"{seed}/{number}", trial.tactics
            )
            fight.give(trial.orders)
            tally.orders += fight.to_the_end()
            tally.choices += fight.choices
            assert fight.state.outcome
            tally.winners[fight.state.outcome.winner] += 1
            if isinstance(fight, LuckFight):
                tally.fought.append(Fought(number, fight.state.outcome.winner, fight.fate.spells))
            tally.lengths[fight.state.clock] += 1
            tally.happened.update(fight.state.story.happened if fight.state.story else ())
            tally.count_units(before, ruleset.standings(fight.state))
    return tallies, (time.perf_counter() - started) / len(numbers)


def _batches(
    ruleset: AnyRuleset, trials: Sequence[Trial], sent: int, battles: int, seed: str, executor: Executor | None
) -> Iterator[list[Tally]]:
    size = 1
    running: set[Future[tuple[list[Tally], float]]] = set()
    try:
        while sent < battles or running:
            finished: list[tuple[list[Tally], float]] = []
            # Only a few batches are out at once, so memory does not grow with the count.
            while sent < battles and len(running) < 2 * CORES and not finished:
                numbers = range(sent, min(battles, sent + size))
                sent = numbers.stop
                if executor is None:
                    finished.append(_fight_batch(ruleset.name, trials, seed, numbers))
                else:
                    running.add(executor.submit(_fight_batch, ruleset.name, trials, seed, numbers))
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for tallies, seconds_each in [*finished, *(future.result() for future in done)]:
                size = max(1, min(size * 4, int(BATCH_SECONDS / max(seconds_each, 1e-6)), (battles - sent) // CORES))
                yield tallies
    except BrokenExecutor as error:
        raise WorkerDied from error
    finally:
        for future in running:
            future.cancel()


def run_trials(
    ruleset: AnyRuleset,
    trials: Sequence[Trial],
    battles: int,
    seed: str,
    executor: Executor | None,
    so_far: Sequence[Tally] = (),
) -> Iterator[list[Tally]]:
    """Each trial's running total, as results arrive. A battle's dice follow from the seed and its number alone.

    Given the totals `so_far`, it adds to them until they have that many battles.
    """
    totals = list(so_far) or [Tally() for _ in trials]
    for tallies in _batches(ruleset, trials, totals[0].battles, battles, seed, executor):
        for total, tally in zip(totals, tallies, strict=True):
            total += tally
        yield totals
