"""A place to build a file, beside where it will go."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Not `tempfile`, which on Windows tries name after name for hours in a folder that denies writes."""
    scratch = folder / f"tmp{secrets.token_hex(8)}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
