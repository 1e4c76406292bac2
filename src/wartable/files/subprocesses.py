"""Runs a library that may ask for gigabytes in a process of its own, so that it cannot bring the table down."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def run_with_limits(script: str, given: bytes, megabytes: int, seconds: float) -> tuple[int, bytes]:
    """The exit status and output of a script in this folder. It must read all that it is given before it begins."""
    command = [sys.executable, "-P", str(Path(__file__).with_name(script))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        if sys.platform == "linux":
            import resource

            for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, megabytes * 2**20)):
                with suppress(OSError):  # the system's own cap is lower
                    resource.prlimit(process.pid, limit, (most, most))
        try:
            output = process.communicate(given, seconds)[0]
        except subprocess.TimeoutExpired:
            output = b""
        finally:
            process.kill()
    return process.returncode, output
