"""Forecasts and the like, which run beside the table and never in its way."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from wartable.analysis.trials import WorkerDied, worker_pool
from wartable.core.faults import BadInput

Work = Callable[[Executor], Iterator[tuple[float | str, Any]]]


@dataclass
class Job:
    position: object  # of the battle that it is about
    stage: float | str = 0.0
    result: Any = None
    error: str = ""
    running: bool = True


class Jobs:
    """Each subject, a battle or a scenario under study, has at most one job of each kind."""

    def __init__(self) -> None:
        self._jobs: dict[str, dict[str, Job]] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def start(self, subject: str, kind: str, work: Work, position: object = None) -> None:
        with self._lock:
            self._pool = pool = self._pool or worker_pool(beside_table=True)
            if old := self._jobs.setdefault(subject, {}).get(kind):
                old.running = False
            job = self._jobs[subject][kind] = Job(position)
        threading.Thread(target=self._run, args=(job, work, pool), daemon=True).start()

    def _run(self, job: Job, work: Work, pool: ProcessPoolExecutor) -> None:
        try:
            for stage, result in work(pool):
                if not job.running:
                    break
                job.stage, job.result = stage, result
        except BadInput as refusal:
            job.error = str(refusal)
        except WorkerDied as death:
            job.error = str(death)
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
        except Exception:
            if job.running:
                job.error = "This could not be worked out, through a fault in Wartable. The battle is untouched."
                logging.exception(job.error)
        job.running = False

    def of(self, subject: str, position: object = None) -> dict[str, Job]:
        with self._lock:
            return {kind: job for kind, job in self._jobs.get(subject, {}).items() if job.position == position}

    def drop(self, subject: str, unless_at: object = ()) -> None:
        with self._lock:
            for kind, job in self._jobs.pop(subject, {}).items():
                if job.position == unless_at:
                    self._jobs.setdefault(subject, {})[kind] = job
                else:
                    job.running = False

    def close(self) -> None:
        for subject in list(self._jobs):
            self.drop(subject)
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
