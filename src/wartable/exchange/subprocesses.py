"""Runs a library that may ask for gigabytes in a process of its own, so that it cannot bring the table down."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil

SECONDS_BETWEEN_LOOKS = 0.01


def _megabytes_used(pid: int) -> float:
    """On Windows, a virtual environment's Python does its work in a child."""
    with suppress(psutil.Error):  # it has just ended
        process = psutil.Process(pid)
        children = process.children() if sys.platform == "win32" else []
        return sum(each.memory_info().rss for each in (process, *children)) / (1024 * 1024)
    return 0


def run_with_limits(script: str, given: bytes, megabytes: int, seconds: float) -> tuple[int, bytes]:
    """The exit status and output of a script. It is watched, since only Linux could cap its memory."""
    command = [sys.executable, "-P", script]
    deadline = time.monotonic() + seconds
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        if sys.platform == "linux":
            psutil.Process(process.pid).rlimit(psutil.RLIMIT_CORE, (0, 0))  # a library that finds no room aborts
        answer = thread.submit(process.communicate, given)
        try:
            while not wait([answer], SECONDS_BETWEEN_LOOKS).done:
                if time.monotonic() > deadline or _megabytes_used(process.pid) > megabytes:
                    break
        finally:  # after Ctrl-C too, or the thread would wait for it with no limit
            process.kill()
    return process.returncode, answer.result()[0]
