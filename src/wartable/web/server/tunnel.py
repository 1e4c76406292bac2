"""Runs Cloudflare's `cloudflared`, which gives the table an address on the internet for as long as it runs."""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Literal

import httpx

from wartable.web.server import keeper

OUR_HEADER = "X-Wartable"  # on every reply, to tell it from a proxy's own
PATIENCE = 90  # seconds without an answer, after which the GM is told
PATIENCE_ONCE_OPEN = 40
FIRST_PAUSE = 3  # seconds. A name that is looked up too soon can be remembered as unknown.
PAUSE_WHILE_OPEN = 30
# It prints its address alone in a box. Other lines have other addresses in them.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.-]+(?::\d+)?)\s+\|")
# An installer adds its folder to the PATH of programs that start later, and not to ours.
_USUAL_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    r"%ProgramFiles(x86)%\cloudflared",
    r"%ProgramFiles%\cloudflared",
    r"%LocalAppData%\Microsoft\WinGet\Links",
)

State = Literal["off", "missing", "installed", "starting", "open", "silent", "died"]


def _cloudflared() -> str | None:
    folders = [*os.get_exec_path(), *filter(os.path.isabs, map(os.path.expandvars, _USUAL_FOLDERS))]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


def _answers(address: str) -> bool:
    with suppress(httpx.HTTPError, httpx.InvalidURL):
        return OUR_HEADER in httpx.head(address, timeout=10).headers
    return False


class _Run:
    """One run of the program. Each has an address of its own."""

    def __init__(self, program: str, port: int) -> None:
        self.state: State = "starting"
        self.address = ""  # once it has answered
        self.last_words = ""
        self.ended = threading.Event()
        self._printed = ""
        command = [program, "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
        self._keeper = subprocess.Popen(
            [sys.executable, "-I", keeper.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        for work in (self._read, self._check):
            threading.Thread(target=work, name="tunnel", daemon=True).start()

    def _read(self) -> None:
        with self._keeper:
            for line in self._keeper.stdout or ():
                if found := _ADDRESS.search(line):
                    self._printed = self._printed or found[1]
                self.last_words = line.strip()[-300:] or self.last_words
        self.ended.set()

    def _check(self) -> None:
        """It can be running and yet lead nowhere, as after a laptop has slept."""
        last_heard, pause = time.monotonic(), FIRST_PAUSE
        while not self.ended.wait(pause):
            pause = FIRST_PAUSE
            if self._printed and _answers(self._printed):
                self.address, self.state = self._printed, "open"
                last_heard, pause = time.monotonic(), PAUSE_WHILE_OPEN
            elif time.monotonic() - last_heard > (PATIENCE_ONCE_OPEN if self.address else PATIENCE):
                self.state, pause = "silent", PAUSE_WHILE_OPEN

    def stop(self) -> None:
        if self._keeper.stdin:
            self._keeper.stdin.close()
        self.ended.wait(5)


class Tunnel:
    def __init__(self) -> None:
        self._run: _Run | None = None
        self._was_missing = False
        self._lock = threading.RLock()

    @property
    def state(self) -> State:
        if run := self._run:
            return "died" if run.ended.is_set() else run.state
        if self._was_missing:
            return "installed" if _cloudflared() else "missing"
        return "off"

    @property
    def address(self) -> str:
        run = self._run
        return run.address if run and not run.ended.is_set() else ""

    @property
    def last_words(self) -> str:
        run = self._run
        return run.last_words if run else ""

    def start(self, port: int) -> None:
        """One that works is left alone, since its players would lose their address."""
        with self._lock:
            if self.state in ("starting", "open"):
                return
            self.stop()
            program = _cloudflared()
            self._run, self._was_missing = (_Run(program, port), False) if program else (None, True)

    def stop(self) -> None:
        with self._lock:
            run, self._run, self._was_missing = self._run, None, False
            if run:
                run.stop()
