"""Forecasts and balance beside a release's, in processor time. The two take turns, each in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.forecasts import Row
from tests.helpers import SCENARIOS

FIRST_RELEASE, LAST_RELEASE = "cbd6064", "4cb8f72"
ROOT = Path(__file__).parents[1]
OURS = ROOT / "src"
BATTLES = ("harrow-ford", "greywatch", "salt-road")
BALANCE_TO = 75  # percent, for the first side.


class Timed(NamedTuple):
    seconds: float
    result: int


@contextmanager
def _released_source(commit: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = Path(folder) / "release.zip"
        subprocess.run(["git", "archive", "--output", archive, commit, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder) / "src"


def _timed(source: Path, work: str, battle: str, seed: int, amount: int) -> Timed:
    script, scenario = ROOT / "benchmarks" / "timed_work.py", SCENARIOS / f"{battle}.yaml"
    command = [sys.executable, script, work, scenario, seed, amount]
    printed = subprocess.check_output(list(map(str, command)), env=os.environ | {"PYTHONPATH": str(source)})
    return Timed(*json.loads(printed))


def _total(runs: list[Timed]) -> Timed:
    return Timed(sum(run.seconds for run in runs), sum(run.result for run in runs))


def _sooner(ours: Timed, theirs: Timed) -> str:
    return f"{theirs.seconds / ours.seconds:.1f} × sooner ({ours.seconds:.1f} s against {theirs.seconds:.1f})"


def orders() -> Iterator[Row]:
    with _released_source(LAST_RELEASE) as released:
        for battle in BATTLES:
            turns = [[_timed(source, "orders", battle, seed, 300) for source in (OURS, released)] for seed in range(6)]
            ours, theirs = (_total(list(runs)) for runs in zip(*turns, strict=True))
            rate, released_rate = ours.result / ours.seconds, theirs.result / theirs.seconds
            figure = f"{rate / released_rate:.2f} × ({rate:,.0f} against {released_rate:,.0f})"
            yield f"{battle}, orders a second beside {LAST_RELEASE}", figure, "0.9 ×"


def within() -> Iterator[Row]:
    ours, theirs = [], []
    with _released_source(FIRST_RELEASE) as released:
        for battle in BATTLES:
            ours.append(_timed(OURS, "within", battle, 1, 2))
            theirs.append(_timed(released, "counting_until_within", battle, 1, 2))
            figure = f"{_sooner(ours[-1], theirs[-1])}, in {ours[-1].result:,} battles against {theirs[-1].result:,}"
            yield f"{battle}, to within 2 points", figure, "2 ×"
    yield "All three, to within 2 points", _sooner(_total(ours), _total(theirs)), "2.5 ×"


def balance() -> Iterator[Row]:
    ours, theirs = [], []
    with _released_source(FIRST_RELEASE) as released:
        for battle in BATTLES:
            ours.append(_timed(OURS, "balance", battle, 1, BALANCE_TO))
            theirs.append(_timed(released, "balance", battle, 1, BALANCE_TO))
            yield f"{battle}, balanced to {BALANCE_TO}%", _sooner(ours[-1], theirs[-1]), ""
    our_total, their_total = _total(ours), _total(theirs)
    figure = f"{_sooner(our_total, their_total)}, reaching {our_total.result} against {their_total.result}"
    yield "All three, balanced", figure, "3 ×, reaching as many"
