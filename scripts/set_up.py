"""Installs what Wartable needs into an environment of its own, unless that is done already.

The start files and the Makefile all come here. It runs before anything is installed, so it uses only what Python has.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1]
NEEDS = ("pyproject.toml", "constraints.txt")  # the files that say what is installed
SECONDS_A_DOT = 2
LINES_QUOTED = 12

NO_ENVIRONMENT = (
    "Python could not make a place for Wartable's libraries.\n"
    "On Debian, Ubuntu or Mint, install the package python3-venv. Then start Wartable again."
)
NO_LIBRARIES = (
    "Wartable's libraries could not be installed. That needs the internet, so check your connection.\n"
    "Then start Wartable again. Your battles are not affected."
)


def _run(doing: str, command: list[str], advice: str) -> None:
    """Prints dots while it works, and what it said only if it fails."""
    print(doing, end="", flush=True)
    with subprocess.Popen(command, cwd=FOLDER, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        while process.returncode is None:
            try:
                said = process.communicate(timeout=SECONDS_A_DOT)[0]
            except subprocess.TimeoutExpired:
                print(".", end="", flush=True)
    print()
    if process.returncode:
        last_lines = said.decode(errors="replace").splitlines()[-LINES_QUOTED:]
        sys.exit("\n".join([*last_lines, "", advice]))


class Environment:
    def __init__(self, name: str = ".venv") -> None:
        self.folder = FOLDER / name
        self.python = str(self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
        self._unfinished = self.folder / "unfinished"

    def _works(self) -> bool:
        """It does not if its set-up was cut off, or if the Python that made it has gone or changed."""
        if self._unfinished.exists():
            return False
        trial = [self.python, "-c", "import importlib.metadata as installed; installed.version('wartable')"]
        try:
            return subprocess.run(trial, capture_output=True).returncode == 0
        except OSError:
            return False

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """A second double-click waits for the first. SQLite has the one lock that works alike on every system."""
        with closing(sqlite3.connect(f"{self.folder}.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def _follow_the_folder(self) -> None:
        """pip notes where the code is by its whole path, which a move spoils, and an accent too on Windows."""
        for note in self.folder.rglob("site-packages/*wartable*.pth"):
            note.write_text(os.path.relpath(FOLDER / "src", note.parent), "ascii")

    def _install(self, extra: str) -> None:
        pip = [self.python, "-m", "pip", "install", "--disable-pip-version-check", "--constraint", "constraints.txt"]
        self._unfinished.touch()
        try:
            doing = "Downloading Wartable's libraries. This is done once, and takes a minute or two."
            _run(doing, [*pip, "--editable", f".[{extra}]" if extra else "."], NO_LIBRARIES)
        except SystemExit:  # pip has given up tidily, so what was there before still works
            self._unfinished.unlink()
            raise
        self._follow_the_folder()
        self._unfinished.unlink()

    def set_up(self, extra: str = "") -> None:
        """`extra` is one of pyproject.toml's, such as dev."""
        needs = sha256(b"".join((FOLDER / name).read_bytes() for name in NEEDS)).hexdigest()[:16]
        done = self.folder / f"{extra or 'run'}-{needs}.installed"
        with self._alone():
            if not self._works():
                doing = f"Setting Wartable up, with Python {sys.version.split()[0]}."
                _run(doing, [sys.executable, "-m", "venv", "--clear", str(self.folder)], NO_ENVIRONMENT)
            if not done.exists():
                self._install(extra)
                for outdated in self.folder.glob("*.installed"):
                    if needs not in outdated.name:
                        outdated.unlink()
                done.touch()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment")
    parser.add_argument("extra")
    given = parser.parse_args()
    Environment(given.environment).set_up(given.extra)
