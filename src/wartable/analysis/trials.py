"""Fights one position many times, here or on workers, and adds up how it went."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from wartable.analysis.estimate import Fought, LuckFate, Sample, final_lead, lead_of
from wartable.analysis.workers import AnyWorkers, Borrowed, ExecutorBroke, WorkerDied, stop_if_halted
from wartable.core.battle.engine import Engine
from wartable.core.battle.opponent import Player
from wartable.core.chance.fate import Choice
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.contract.registry import ruleset_named
from wartable.core.contract.ruleset import AnyRuleset, Ruleset
from wartable.core.contract.tactics import AnyTactic
from wartable.core.orders.commands import Begin
from wartable.core.state.standing import Standing
from wartable.core.state.state import Order, Outcome, State, copied

# Fights a battle to its end by itself, with each side's tactics.


MOST_ORDERS = 200_000
ROUNDS_A_SPELL = 2  # looking at the lead more often costs more than it tells


class Fight:
    """One battle, fought in place on the state that it is given."""

    def __init__(self, ruleset: AnyRuleset, state: State, seed: str, tactics: Sequence[str | AnyTactic]) -> None:
        self.ruleset: Ruleset[Any, Any, State, Order] = ruleset
        self.state = state
        slips = Random(f"{seed}/whim")
        playing = {0: tactics[0], 1: tactics[1], None: "steady"}  # None is the GM
        self.players = {side: Player(ruleset, tactic, slips) for side, tactic in playing.items()}
        self._order_of = {side: player.quickest_order for side, player in self.players.items()}
        self.choices = 0  # those that a person would have been asked
        self.engine = Engine(ruleset, state, self._fate(Random(seed)))

    def _fate(self, generator: Random) -> QuickFate:
        return QuickFate(generator, self._answer)

    def _answer(self, choice: Choice) -> int:
        self.choices += len(choice.options) > 1
        return self.players[choice.side].answer(self.state, choice)

    def next_order(self) -> Order:
        return self._order_of[self.state.turn](self.state)

    def give(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if self.state.outcome is None:
                self.engine.step(order)

    def to_the_end(self) -> int:
        """Gives the number of orders that it took. A battle that will not end is a draw."""
        state, step, next_order = self.state, self.engine.step, self.next_order
        if not state.begun:
            self.give([Begin()])
        for given in range(MOST_ORDERS):
            if state.outcome is not None:
                return given
            stop_if_halted()
            step(next_order())
        state.outcome = state.outcome or Outcome(None, "The battle would not end.")
        return MOST_ORDERS


class LuckFight(Fight):
    """The same battle, with each side's luck noted as it goes."""

    def _fate(self, generator: Random) -> LuckFate:
        self.fate = LuckFate(generator, self._answer)
        self._begin_spell()
        return self.fate

    def _begin_spell(self) -> None:
        self.fate.begin_spell(lead_of(self.ruleset.strengths(self.state)))
        self._spell_ends = self.state.clock + ROUNDS_A_SPELL * self.ruleset.round_length

    def next_order(self) -> Order:
        if self.state.clock >= self._spell_ends:
            self._begin_spell()
        return Fight.next_order(self)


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
    draws: Counter[str] = field(default_factory=Counter)  # by their reason
    lengths: Counter[int] = field(default_factory=Counter)
    happened: Counter[str] = field(default_factory=Counter)  # events, and objectives that were met
    survived: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    in_reserve: Counter[str] = field(default_factory=Counter)  # still, at the end
    deeds: Counter[tuple[int, str]] = field(default_factory=Counter)  # battles in which a side's characters did each
    won_with: Counter[tuple[int, str]] = field(default_factory=Counter)  # those of them that the side won
    fought: list[Fought] = field(default_factory=list)  # where luck is noted, until `sample` takes them
    _sample: Sample = field(default_factory=Sample)

    def __iadd__(self, other: "Tally") -> "Tally":
        self.battles += other.battles
        self.orders += other.orders
        self.choices += other.choices
        self.fought += other.fought
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))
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
            left = later.strength if later and later.alive else 0
            if later and later.alive:
                self.survived[unit.name] += 1
            if left < unit.strength:
                self.lost[unit.name] += unit.strength - left
            if later:
                self.dealt[unit.name] += later.dealt - unit.dealt
                self.in_reserve[unit.name] += later.reserve

    def count_deeds(self, before: list[Standing], after: list[Standing], winner: int | None) -> None:
        done = _deeds(after) - _deeds(before)
        self.deeds.update(done)
        self.won_with.update(deed for deed in done if deed[0] == winner)


def _deeds(standings: list[Standing]) -> set[tuple[int, str]]:
    """Only those against an enemy: to have led or rallied a unit decides nothing by itself."""
    doers = [each for each in standings if each.deeds]
    sides = {each.name: each.side for each in standings} if doers else {}
    return {
        (each.side, f"{deed.verb} {deed.whom}")
        for each in doers
        for deed in each.deeds
        if sides.get(deed.whom) == 1 - each.side
    }


class _Batch(NamedTuple):
    place: int  # of its trial
    tally: Tally
    seconds_each: float


def _fight_batch(name: str, place: int, trial: Trial, seed: str, numbers: range) -> _Batch:
    started = time.perf_counter()
    ruleset = ruleset_named(name)
    tally, before = Tally(battles=len(numbers)), ruleset.standings(trial.state)
    kind = LuckFight if trial.notes_luck else Fight
    for number in numbers:
        fight = kind(ruleset, copied(trial.state), f"{seed}/{number}", trial.tactics)
        fight.give(trial.orders)
        tally.orders += fight.to_the_end()
        tally.choices += fight.choices
        outcome, after = fight.state.outcome, ruleset.standings(fight.state)
        assert outcome
        tally.winners[outcome.winner] += 1
        if outcome.winner is None:
            tally.draws[outcome.reason] += 1
        if isinstance(fight, LuckFight):
            tally.fought.append(Fought(number, outcome.winner, fight.fate.spells, final_lead(before, after)))
        tally.lengths[fight.state.clock] += 1
        if fight.state.story:
            tally.happened.update(fight.state.story.happened)
        tally.count_units(before, after)
        tally.count_deeds(before, after, outcome.winner)
    return _Batch(place, tally, (time.perf_counter() - started) / len(numbers))


def _batches(
    ruleset: AnyRuleset, trials: Sequence[Trial], fought: int, battles: int, seed: str, pool: AnyWorkers
) -> Iterator[_Batch]:
    """Each trial has `fought` so many battles already. The one that is furthest behind gets the next batch."""
    jobs, size = pool.jobs if pool else 1, 1
    sent = [fought] * len(trials)
    running: set[Future[_Batch]] = set()
    try:
        while min(sent) < battles or running:
            finished: list[_Batch] = []
            # Only a few batches are out for each job, so memory does not grow with the count.
            while min(sent) < battles and len(running) < 2 * jobs and not finished:
                place = sent.index(min(sent))
                numbers = range(sent[place], min(battles, sent[place] + size))
                sent[place] = numbers.stop
                work = (ruleset.name, place, trials[place], seed, numbers)
                if pool is None:
                    finished.append(_fight_batch(*work))
                else:
                    running.add(pool.submit(_fight_batch, *work))
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for batch in [*finished, *(future.result() for future in done)]:
                in_time = int(BATCH_SECONDS / max(batch.seconds_each, 1e-6))
                fair_share = (battles * len(trials) - sum(sent)) // jobs
                size = max(1, min(size * 4, in_time, fair_share))
                yield batch
    except (BrokenExecutor, ConnectionError, EOFError) as error:  # the last two, from a server that forks them
        raise (ExecutorBroke if isinstance(pool, Borrowed) else WorkerDied) from error
    finally:
        for future in running:
            future.cancel()


def run_trials(
    ruleset: AnyRuleset,
    trials: Sequence[Trial],
    battles: int,
    seed: str,
    pool: AnyWorkers,
    so_far: Sequence[Tally] = (),
) -> Iterator[list[Tally]]:
    """Each trial's running total, as results arrive. A battle's dice follow from the seed and its number alone.

    Given the totals `so_far`, it adds to them until they have that many battles.
    """
    totals = list(so_far) or [Tally() for _ in trials]
    for batch in _batches(ruleset, trials, totals[0].battles, battles, seed, pool):
        totals[batch.place] += batch.tally
        yield totals


def fewest_battles(tallies: Sequence[Tally]) -> int:
    """How far a run has got."""
    return min(tally.battles for tally in tallies)
