"""The processes that long work runs on, which can be halted in the middle of a battle."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import c_bool
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from typing import Any, TypeVar

from wartable.core.contract.registry import rulesets
from wartable.core.faults import BadInput

CORES = os.cpu_count() or 1
MOST_PROCESSES = 60  # Windows can wait for no more

T = TypeVar("T")
_halted = c_bool(False)  # in a worker, this is the flag that its pool shares with it
_starting = threading.Lock()


class WorkerDied(RuntimeError):
    def __str__(self) -> str:
        return "A worker stopped before it had finished, perhaps for want of memory. Try again."


class ExecutorBroke(WorkerDied):
    def __str__(self) -> str:
        return (
            "A process of your executor stopped. Each one runs your script again as it starts, so put the script's "
            "work under `if __name__ == '__main__':`, or give `jobs` with no executor. "
            "If the script has that guard already, the process may have run out of memory."
        )


class Halted(Exception):
    """The work is no longer wanted."""


def stop_if_halted() -> None:
    if _halted.value:
        raise Halted


def load_rulesets() -> None:
    rulesets()


def _start_worker(halted: c_bool, gives_way: bool) -> None:
    global _halted
    _halted = halted
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if gives_way and hasattr(os, "nice"):
        os.nice(15)

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _leaving_out_the_script() -> Iterator[None]:
    """A new process runs the caller's script again, unless that is named `__main__`. Our workers need none of it."""
    script = sys.modules["__main__"]
    with _starting:
        own, script.__spec__ = getattr(script, "__spec__", None), ModuleSpec("__main__", None)
        try:
            yield
        finally:
            script.__spec__ = own


class Workers(ProcessPoolExecutor):
    def __init__(self, jobs: int = CORES, *, beside_table: bool = False, gives_way: bool = False) -> None:
        """Beside the table, they are not forked from its threads. Those that give way use only spare time."""
        context = multiprocessing.get_context("spawn" if beside_table else None)
        self.halted = context.RawValue(c_bool, False)
        self._unfinished: set[Future[Any]] = set()
        self.jobs = min(jobs, MOST_PROCESSES)
        super().__init__(self.jobs, context, _start_worker, (self.halted, gives_way))

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _leaving_out_the_script():  # the processes are started as work comes
            future = super().submit(work, *args, **kwargs)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def get_ready(self) -> None:
        """Starts the processes, which takes a second or so, and does not wait for them."""
        for _ in range(self.jobs):
            self.submit(load_rulesets)

    def halt(self) -> None:
        """Each battle that they are fighting, or are yet to be given, raises Halted at its next order."""
        self.halted.value = True

    def clear(self) -> None:
        """Makes them ready for other work."""
        self.halt()
        wait(self._unfinished.copy())
        self.halted.value = False


@dataclass(frozen=True)
class Borrowed:
    """A caller's own executor, and how many jobs it runs at once."""

    executor: Executor
    jobs: int

    def submit(self, work: Callable[..., T], /, *args: Any) -> Future[T]:
        return self.executor.submit(work, *args)


AnyWorkers = Workers | Borrowed | None  # with None, the work is done in this process


@contextmanager
def workers(jobs: int | None, executor: Executor | None = None) -> Iterator[AnyWorkers]:
    """Starts so many, unless there is an executor to borrow. With no number, there is one job for each core."""
    if jobs is not None and jobs < 1:
        raise BadInput(f"The count of jobs must be at least 1, not {jobs}.")
    if executor is not None:
        yield Borrowed(executor, jobs or CORES)
    elif (jobs or CORES) == 1:
        yield None
    else:
        with Workers(jobs or CORES) as pool:
            try:
                yield pool
            finally:
                pool.halt()
