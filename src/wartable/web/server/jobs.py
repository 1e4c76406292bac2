"""Long work, which runs beside the table and never in its way."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from typing import Any

from wartable.analysis.workers import WorkerDied, Workers
from wartable.core.faults import BadInput
from wartable.storage.database import SaveTrouble

TIDE = "tide"  # the one kind of job that nobody waits for
LIVE_ODDS = "live odds"

Work = Callable[[Workers], Iterator[tuple[float | str, Any]]]


@dataclass(eq=False)
class Job:
    subject: str  # a battle, or a scenario under study
    kind: str
    position: object = None  # of the battle, if the job is good for that one alone
    terms: Any = None  # what was asked of it
    gives_way: bool = True  # to everything else on the computer, since no battle waits for it
    stage: float | str = 0.0
    result: Any = None
    error: str = ""
    stopped: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return not self.stopped and not self.ended.is_set()


class Jobs:
    """A subject has at most one job of each kind. Each job has workers of its own, so none waits for another."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[str, str], Job] = {}
        self._busy: dict[Job, Workers] = {}
        self._idle: dict[bool, Workers] = {}  # by whether they give way. They are kept, being slow to start.
        self._threads: list[threading.Thread] = []
        self._lock = threading.RLock()

    def get_ready(self) -> None:
        """Starts workers now, so that a forecast need not wait for them."""
        with self._lock:
            if True not in self._idle:
                self._idle[True] = Workers(beside_table=True, gives_way=True)
                self._idle[True].get_ready()

    def someone_waits(self) -> bool:
        return any(job.running and job.kind != TIDE for job in self.all())

    def start(self, job: Job, work: Work) -> None:
        with self._lock:
            if old := self._jobs.pop((job.subject, job.kind), None):
                self.stop(old)
            workers = self._idle.pop(job.gives_way, None) or Workers(beside_table=True, gives_way=job.gives_way)
            self._jobs[job.subject, job.kind], self._busy[job] = job, workers
            thread = threading.Thread(target=self._run, args=(job, work, workers), daemon=True)
            thread.start()
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]

    def _run(self, job: Job, work: Work, workers: Workers) -> None:
        broken = False
        try:
            for stage, result in work(workers):
                if job.stopped:
                    break
                job.stage, job.result = stage, result
        except (BadInput, SaveTrouble) as refusal:
            job.error = str(refusal)
        except (WorkerDied, BrokenExecutor):
            job.error, broken = str(WorkerDied()), True
        except Exception:
            if not job.stopped:
                job.error = "This could not be worked out, through a fault in Wartable. Nothing is lost."
                logging.exception(job.error)
        with self._lock:
            del self._busy[job]
            job.ended.set()
        workers.clear()
        with self._lock:
            kept = not broken and self._idle.setdefault(job.gives_way, workers) is workers
        if not kept:
            workers.shutdown()

    def stop(self, job: Job | None) -> None:
        with self._lock:
            if job and job.running:
                job.stopped = True
                self._busy[job].halt()

    def all(self) -> list[Job]:
        """The newest comes first."""
        with self._lock:
            return list(reversed(self._jobs.values()))

    def of(self, subject: str, position: object = None) -> dict[str, Job]:
        return {job.kind: job for job in self.all() if job.subject == subject and job.position in (None, position)}

    def _forget(self, job: Job) -> None:
        self.stop(self._jobs.pop((job.subject, job.kind)))

    def moved_on(self, battle: str, position: object) -> None:
        """Drops what was worked out for any other position."""
        with self._lock:
            for job in self.all():
                if job.subject == battle and job.position not in (None, position):
                    self._forget(job)

    def drop(self, subject: str, kind: str | None = None) -> None:
        with self._lock:
            for job in self.all():
                if job.subject == subject and kind in (None, job.kind):
                    self._forget(job)

    def close(self) -> None:
        for job in self.all():
            self.stop(job)
        for thread in self._threads:
            thread.join()
        while self._idle:
            self._idle.popitem()[1].shutdown()
