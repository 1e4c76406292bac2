"""Keeps the tide of battle up to date, behind the table."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from wartable.analysis.tide import Measuring, Moment, reading_of, swing_of
from wartable.analysis.workers import Workers
from wartable.core.battle.tide import Reading, Swing
from wartable.storage.battles import SavedBattle
from wartable.web.server.jobs import TIDE, Job
from wartable.web.server.site import Site

PAUSE_SECONDS = 0.2  # between looks at whether other work has ended


@dataclass
class _Following:
    """Both are changed only under the battle's lock, so that no order goes unnoticed."""

    behind: bool = False  # the battle has moved on since the present measuring began
    caught_up: bool = False


@dataclass(frozen=True)
class _Task:
    measuring: Measuring[Reading]
    stamp: object  # of the step, when it was read from the save
    is_newest: bool


def _with_swing(reading: Reading, measuring: Measuring[Swing]) -> Measuring[Reading]:
    swing = yield from measuring
    return replace(reading, swing=swing)


def _next_task(saved: SavedBattle, workers: Workers) -> _Task | None:
    ruleset, history = saved.referee.ruleset, saved.referee.history
    if (tide := saved.tide.so_far()) is None:
        return None
    if (step := tide.step_to_read()) is not None:
        moment = Moment.around(history, step)
        return _Task(reading_of(ruleset, moment, workers), saved.tide.stamp(moment.last), step == tide.newest)
    if reading := tide.swing_to_measure():
        measuring = _with_swing(reading, swing_of(ruleset, Moment.around(history, reading.step), workers))
        return _Task(measuring, saved.tide.stamp(reading.step), is_newest=False)
    return None


def _measure_and_keep(site: Site, battle: str, task: _Task) -> Iterator[None]:
    reading = yield from task.measuring
    with site.saves.change(battle) as saved:
        if saved.tide.stamp(reading.step) == task.stamp:
            saved.tide.keep(reading)


def _following(site: Site, battle: str, following: _Following, workers: Workers) -> Iterator[tuple[str, None]]:
    while True:
        with site.saves.read(battle) as saved:
            task = _next_task(saved, workers)
            following.behind, following.caught_up = False, task is None
        if task is None:
            return
        for _ in _measure_and_keep(site, battle, task):
            yield "Measuring", None
            while site.jobs.someone_waits():
                time.sleep(PAUSE_SECONDS)
                yield "Waiting", None
            if following.behind and not task.is_newest:  # the newest is finished, or a quick table would see none
                break


def follow(site: Site, battle: str) -> None:
    """For a battle whose switch is on, and which has moved on."""
    with site.saves.lock(battle):
        job = site.jobs.of(battle).get(TIDE)
        if job and job.running and not job.terms.caught_up:
            job.terms.behind = True
        else:
            following = _Following()
            site.jobs.start(Job(battle, TIDE, terms=following), partial(_following, site, battle, following))


def resume(site: Site, battle: str) -> None:
    """For a tide that is unfinished, as after a restart. One that failed waits for the next order."""
    job = site.jobs.of(battle).get(TIDE)
    if job is None or not (job.running or job.error):
        follow(site, battle)
