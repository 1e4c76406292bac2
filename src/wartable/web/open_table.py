"""A note in the data folder of the table that is open, so that starting Wartable again can lead to that one.

The program on the port is never asked, since the GM's key must not be shown to a stranger.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

from wartable.core.faults import BadInput
from wartable.core.words import listed
from wartable.files.disk import write_whole

Settings = dict[str, str | bool | None]  # each by the name under which the GM gives it


class _Note(BaseModel):
    process: int
    settings: dict[str, str]  # a fingerprint of each, since some are secrets


def _file(folder: Path, port: int) -> Path:
    return folder / "open-tables" / str(port)


def _fingerprints(settings: Settings) -> dict[str, str]:
    return {name: sha256(str(value).encode()).hexdigest() for name, value in settings.items() if value}


def note_as_open(folder: Path, port: int, settings: Settings) -> None:
    note = _Note(process=os.getpid(), settings=_fingerprints(settings))
    write_whole(_file(folder, port), note.model_dump_json().encode(), secret=True)


def _note_of_table_on(folder: Path, port: int) -> _Note | None:
    """A note outlives its table, so it counts only if its process is the one that listens."""
    with suppress(OSError, ValidationError, psutil.Error):
        note = _Note.model_validate_json(_file(folder, port).read_bytes())
        sockets = psutil.Process(note.process).net_connections("tcp4")
        if any(each.status == psutil.CONN_LISTEN and each.laddr[1:] == (port,) for each in sockets):
            return note
    return None


def is_open(folder: Path, port: int, settings: Settings) -> bool:
    """Whether this folder's table is on the port. It is refused if it lacks a setting that is wanted now."""
    note = _note_of_table_on(folder, port)
    if note is None:
        return False
    if lacking := [name for name, wanted in _fingerprints(settings).items() if note.settings.get(name) != wanted]:
        raise BadInput(f"Wartable is open already, but not with this {listed(lacking)}. Close it, and start it again.")
    return True
