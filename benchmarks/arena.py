"""Ranks a ruleset's tactics. Each pair of battles has the same dice, with the sides swapped."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Annotated

import typer

import wartable
from benchmarks.generated import generated
from wartable.analysis.trials import Fight
from wartable.core.contract.registry import ruleset_named
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.contract.tactics import AnyTactic
from wartable.core.state.state import Order, State, copied


@dataclass
class Record:
    """How one tactic did in a match."""

    wins: list[float] = field(default_factory=list)  # its share of each pair of battles, where a draw is no win
    left: list[float] = field(default_factory=list)  # the share of its strength that it had at the end of each battle
    orders: int = 0
    seconds: float = 0  # that it took to decide on them

    def __str__(self) -> str:
        margin = 1.96 * stdev(self.wins) / sqrt(len(self.wins))
        return f"{fmean(self.wins):.1%} ± {100 * margin:.1f} | {1e6 * self.seconds / self.orders:.0f}"


class TimedFight(Fight):
    records: Sequence[Record]  # of each side

    def next_order(self) -> Order:
        started = time.process_time()
        order = super().next_order()
        if self.state.turn is not None:
            self.records[self.state.turn].seconds += time.process_time() - started
            self.records[self.state.turn].orders += 1
        return order


def _strength(ruleset: AnyRuleset, state: State, side: int) -> int:
    return sum(unit.size[0] for unit in ruleset.standings(state) if unit.side == side and unit.troops and unit.alive)


def match(
    ruleset: AnyRuleset, tactics: Sequence[AnyTactic], fields: Sequence[State], pairs: int, seed: str
) -> tuple[Record, Record]:
    """Between two tactics, on each of the fields in turn."""
    records = Record(), Record()
    for number in range(pairs):
        start = fields[number % len(fields)]
        for record in records:
            record.wins.append(0)
        for seating in ((0, 1), (1, 0)):
            fight = TimedFight(ruleset, copied(start), f"{seed}/{number}", [tactics[each] for each in seating])
            fight.records = [records[each] for each in seating]
            fight.to_the_end()
            for side, record in enumerate(fight.records):
                record.wins[-1] += (fight.state.outcome.winner == side) / 2
                record.left.append(_strength(ruleset, fight.state, side) / (_strength(ruleset, start, side) or 1))
    return records


def main(
    ruleset: str,
    tactics: Annotated[list[str] | None, typer.Argument(help="By default, careless, steady and cunning.")] = None,
    pairs: Annotated[int, typer.Option(min=2, help="Of battles, in each match.")] = 200,
    scenario: Annotated[Path | None, typer.Option(help="In place of generated battles that no tuning has met.")] = None,
    seed: str = "judging",
) -> None:
    """Plays each of the tactics against each other one."""
    rules = ruleset_named(ruleset)
    names = [rules.tactics_named(name) for name in tactics] if tactics else sorted(set(rules.tactics) - {"random"})
    scenarios = [wartable.load(scenario)] if scenario else generated(rules, seed, pairs)
    fields = [each.drawn_up() for each in scenarios]
    wins: dict[str, list[float]] = {name: [] for name in names}
    print("| Tactics | Wins, with 95% interval | µs an order | Against | Wins | µs an order |\n" + "|---" * 6 + "|")
    for first, second in combinations(names, 2):
        ours, theirs = match(rules, [rules.tactics[first], rules.tactics[second]], fields, pairs, seed)
        print(f"| {first} | {ours} | {second} | {theirs} |", flush=True)
        wins[first] += ours.wins
        wins[second] += theirs.wins
    ranked = sorted(names, key=lambda name: fmean(wins[name]), reverse=True)
    print("\nBest first:", ", ".join(f"{name} ({fmean(wins[name]):.0%})" for name in ranked))


if __name__ == "__main__":
    typer.run(main)
