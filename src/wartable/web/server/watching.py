"""The odds of a scenario while it is being edited. They are worked out only while a page asks for them."""

import json
import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.workers import AnyWorkers
from wartable.exchange.scenarios import from_data
from wartable.web.server.jobs import LIVE_ODDS, Job, Jobs

SEED = 1  # the same dice at every edit, so that a change in the odds is the edit's
MARGINS = (5, 2.5)  # points either way: a quick figure, and then a better one
RESTS_AFTER = 3  # seconds in which no page has asked
MOST_WATCHED = 20


@dataclass(eq=False)
class Version:
    """The scenario after one edit."""

    mark: str
    written: dict[str, Any]
    links: dict[str, str]  # to what it names
    forecasts: list[Forecast] = field(default_factory=list)  # one for each margin that has been reached
    so_far: Forecast | None = None  # on the way to the first
    error: str = ""

    @property
    def is_done(self) -> bool:
        return bool(self.error) or len(self.forecasts) == len(MARGINS)


@dataclass
class Watch:
    now: Version | None = None  # None while it cannot be fought
    before: Version | None = None  # the last that had a figure
    asked_at: float = 0

    def follow(self, written: dict[str, Any] | None, links: dict[str, str]) -> None:
        mark = sha256(json.dumps(written, default=str).encode()).hexdigest()[:12]
        if self.now and self.now.mark == mark:
            return
        if self.now and self.now.forecasts:
            self.before = self.now
        self.now = Version(mark, deepcopy(written), links) if written else None

    def _wants(self, version: Version) -> bool:
        return self.now is version and time.monotonic() - self.asked_at < RESTS_AFTER

    def _work_out(self, version: Version, pool: AnyWorkers) -> Iterator[tuple[float, None]]:
        scenario = from_data(version.written)
        state, margin = scenario.drawn_up(), MARGINS[len(version.forecasts)]
        for done, found in forecasting(scenario.ruleset, state, None, SEED, {}, pool, within=margin):
            if not self._wants(version):
                return
            version.so_far = found
            yield done, None
        version.forecasts.append(found)

    def work(self, pool: AnyWorkers) -> Iterator[tuple[float, None]]:
        """One job follows edit after edit, since workers are slow to start."""
        while (version := self.now) and not version.is_done and self._wants(version):
            yield from self._work_out(version, pool)


class Watches:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._watches: dict[str, Watch] = {}

    def follow(self, subject: str, written: dict[str, Any] | None, links: dict[str, str]) -> Watch:
        """Notes what a page now shows, and starts no work."""
        watch = self._watches[subject] = self._watches.pop(subject, Watch())
        for oldest in list(self._watches)[:-MOST_WATCHED]:
            self._watches.pop(oldest, None)
            self._jobs.drop(oldest)
        watch.follow(written, links)
        return watch

    def ask(self, subject: str) -> Watch:
        watch = self._watches.get(subject) or Watch()
        watch.asked_at, version = time.monotonic(), watch.now
        job = self._jobs.of(subject).get(LIVE_ODDS)
        if version and job and job.error and job.terms is version:
            version.error = job.error
        if version and not version.is_done and not (job and job.running):
            self._jobs.start(Job(subject, LIVE_ODDS, terms=version), watch.work)
        return watch
