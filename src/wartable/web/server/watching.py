"""The odds of a scenario while it is being edited. They are worked out only while a page asks for them."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, TypeVar

from wartable.analysis.adjustments import Offer, offering
from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.battle import Scenario
from wartable.exchange.scenarios import from_data
from wartable.web.server.jobs import LIVE_ODDS, Job, Jobs

SEED = 1  # the same dice at every edit, so that a change in the odds is the edit's
MARGINS = (5, 2.5)  # points either way: a quick figure, and then a better one
RESTS_AFTER = 3  # seconds in which no page has asked
MOST_WATCHED = 20

T = TypeVar("T")


@dataclass(eq=False)
class Version:
    """The scenario after one edit."""

    mark: str
    written: dict[str, Any]
    links: dict[str, str]  # to what it names
    forecasts: list[Forecast] = field(default_factory=list)  # one for each margin that has been reached
    so_far: Forecast | None = None  # on the way to the first
    offer: Offer | None = None
    error: str = ""
    is_done: bool = False

    @cached_property
    def scenario(self) -> Scenario:
        return from_data(self.written)


class _Unwanted(Exception):
    """There has been an edit since, or no page has asked for a while."""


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

    def _while_wanted(self, version: Version, work: Iterator[T]) -> Iterator[T]:
        for progress in work:
            if not self._wants(version):
                raise _Unwanted
            yield progress

    def _work_out(self, version: Version, pool: AnyWorkers) -> Iterator[tuple[float, None]]:
        scenario = version.scenario
        for margin in MARGINS[len(version.forecasts) :]:
            work = forecasting(scenario.ruleset, scenario.drawn_up(), None, SEED, {}, pool, within=margin)
            for done, found in self._while_wanted(version, work):
                version.so_far = found
                yield done, None
            version.forecasts.append(found)
        for done, offer in self._while_wanted(version, offering(scenario, version.forecasts[-1], pool)):
            version.offer = offer
            yield done, None
        version.is_done = True

    def work(self, pool: AnyWorkers) -> Iterator[tuple[float, None]]:
        """One job follows edit after edit, since workers are slow to start."""
        while (version := self.now) and not version.is_done and self._wants(version):
            with suppress(_Unwanted):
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

    def version_of(self, subject: str) -> Version | None:
        return self._watches.get(subject, Watch()).now

    def odds_of(self, subject: str, scenario: Scenario) -> Forecast | None:
        """The best that are known, if they are for that very scenario."""
        version = self.version_of(subject)
        return (
            version.forecasts[-1] if version and version.forecasts and version.scenario.spec == scenario.spec else None
        )

    def ask(self, subject: str) -> Watch:
        watch = self._watches.get(subject) or Watch()
        watch.asked_at, version = time.monotonic(), watch.now
        job = self._jobs.of(subject).get(LIVE_ODDS)
        if version and job and job.error and job.terms is version:
            version.error, version.is_done = job.error, True
        if version and not version.is_done and not (job and job.running):
            self._jobs.start(Job(subject, LIVE_ODDS, terms=version), watch.work)
        return watch
