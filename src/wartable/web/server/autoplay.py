"""The opponent's long runs of orders, played in another process and saved a slice at a time."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wartable.analysis.workers import Workers, load_rulesets
from wartable.core.battle.history import Head
from wartable.core.battle.referee import MOST_AUTOMATIC_ORDERS
from wartable.core.words import counted
from wartable.storage.battles import Saves
from wartable.web.server import tides
from wartable.web.server.jobs import Job
from wartable.web.server.site import Site

AUTOPLAY = "autoplay"
SLICE_SECONDS = 0.25
PAUSE_SECONDS = 0.02  # between slices, so that whoever waits for the battle gets it
SECONDS_BETWEEN_PAGES = 1.0


class Slice:
    """Tells a referee when the opponent has played enough for now."""

    def __init__(self) -> None:
        self.ends: float | None = None
        self.ran_out = False  # with the opponent still due

    def __call__(self) -> bool:
        now = time.thread_time()
        self.ends = self.ends or now + SLICE_SECONDS
        self.ran_out = now >= self.ends
        return self.ran_out


@dataclass
class Run:
    """The battle's head when the opponent went on by itself, and after its latest slice."""

    first: Head
    latest: Head

    @property
    def orders(self) -> int:
        return self.latest.at - self.first.at


def _play_slice(folder: Path, battle: str, expected: Head) -> tuple[Head, bool]:
    """In a worker. Gives the head that it leaves, and whether there is more to play."""
    with Saves(folder).change(battle) as saved:
        if saved.referee.head.position != expected.position:  # someone has undone it, or given an order
            return expected, False
        saved.referee.enough = enough = Slice()
        saved.referee.play_on()
    return saved.referee.head, enough.ran_out


def _playing(site: Site, battle: str, run: Run, workers: Workers) -> Iterator[tuple[str, None]]:
    workers.submit(load_rulesets).result()  # a new worker is slow to start, and the battle must not wait for that
    more, shown = True, time.monotonic()
    try:
        while more and run.orders < MOST_AUTOMATIC_ORDERS:
            site.live.paced.add(battle)
            with site.saves.lock(battle):
                if workers.halted.value:
                    return
                site.discord.tell(battle, run.latest.at)  # which is read once the slice has let go of the battle
                run.latest, more = workers.submit(_play_slice, site.folder, battle, run.latest).result()
            if time.monotonic() - shown > SECONDS_BETWEEN_PAGES:
                site.jobs.moved_on(battle, run.latest.position)
                site.live.changed(battle)
                shown = time.monotonic()
            if run.latest.charts_tide:
                tides.follow(site, battle)
            yield f"{counted(run.orders, 'more order')} so far", None
            time.sleep(PAUSE_SECONDS)
    finally:
        site.live.paced.discard(battle)
        site.live.changed(battle)


def play_on(site: Site, battle: str, head: Head) -> None:
    run = Run(head, head)
    site.jobs.start(Job(battle, AUTOPLAY, terms=run, gives_way=False), partial(_playing, site, battle, run))


def autoplay_of(site: Site, battle: str) -> Job | None:
    return site.jobs.of(battle).get(AUTOPLAY)


def only_the_opponent_played(site: Site, battle: str, since: int, head: Head) -> bool:
    """Whether the battle has got from that revision to this head by playing itself."""
    job = autoplay_of(site, battle)
    return job is not None and job.terms.first.revision <= since <= job.terms.latest.revision == head.revision
