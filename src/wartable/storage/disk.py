"""Writes the data folder's files so that a power cut leaves each one whole, or as it was."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync leaves the writes in the drive's cache
            import fcntl

            with suppress(OSError):  # a network drive has no such cache
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _sync_names_in(folder: Path) -> None:
    """Windows and some network drives cannot sync a folder, and keep its names safe themselves."""
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_names_in(folder.parent)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Not `tempfile`, which on Windows tries name after name for hours in a folder that denies writes."""
    scratch = folder / f"tmp{secrets.token_hex(8)}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def clear_leftovers(folder: Path) -> None:
    """Removes the half-made files that a kill has left in the data folder."""
    at_the_top = "tmp" + "[0-9a-f]" * 16  # exactly, since the GM may have named a folder that holds other things
    within = (f"{name}/tmp*/" for name in ("battles", "wars", "pictures", "webhooks", "open-tables"))
    for pattern in (at_the_top, *within):
        for leftover in list(folder.glob(pattern)):
            shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives a place to build the file. It gets its name only once it is whole, and on the disk."""
    make_folder(path.parent)
    with scratch_in(path.parent) as scratch:
        yield scratch / path.name
        _sync(scratch / path.name, os.O_RDWR)
        (scratch / path.name).replace(path)
    _sync_names_in(path.parent)


def write_whole(path: Path, content: bytes, *, secret: bool = False) -> None:
    with new_file(path) as unfinished:
        unfinished.touch(0o600 if secret else 0o666)
        unfinished.write_bytes(content)


def delete_file(path: Path) -> None:
    path.unlink(missing_ok=True)
    _sync_names_in(path.parent)
