import os
import sqlite3
import sys
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from PIL import Image

from tests.campaign.waging import Waged, with_secrets
from wartable.drafts.library import Library
from wartable.exchange.scenarios import example
from wartable.storage.battles import Saves
from wartable.storage.database import connected
from wartable.storage.disk import write_whole
from wartable.storage.pictures import Pictures, read_picture


def add_picture(folder, _):
    Image.new("RGB", (2, 2)).save(content := BytesIO(), "PNG")
    Pictures(folder).add(read_picture(content.getvalue()))


MAKERS = {
    "battles/*": lambda folder, _: Saves(folder).create(example("toll-tower"), begin=False),
    "wars/*": lambda _, gm: Waged(gm, with_secrets()),
    "pictures/*": add_picture,
    "library.sqlite": lambda folder, _: Library(folder).add({"ruleset": "foray5e", "name": "Ford"}),
    "public-address": lambda _, gm: gm.app.state.site.addresses.set_own(""),
}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
@pytest.mark.parametrize("made", MAKERS)
def test_a_new_file_is_synced_then_named_and_then_its_folder_is_synced(made, gm, tmp_path, monkeypatch):
    done, replace = [], Path.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: done.append(("sync", os.fstat(descriptor).st_ino)))
    monkeypatch.setattr(Path, "replace", lambda old, new: done.append(("name", new)) or replace(old, new))
    MAKERS[made](tmp_path, gm)
    [file] = tmp_path.glob(made)
    named = done.index(("name", file))
    assert done[named - 1 : named + 2 : 2] == [("sync", file.stat().st_ino), ("sync", file.parent.stat().st_ino)]


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "key", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "key", b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("key", b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_secret_is_for_its_owner_alone(tmp_path):
    (tmp_path / "key").touch(0o644)
    write_whole(tmp_path / "key", b"new", secret=True)
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600


def test_a_query_that_is_left_half_read_does_not_keep_its_file_open(tmp_path):
    with connected(path := tmp_path / "save") as connection:
        connection.execute("CREATE TABLE rows AS VALUES (1), (2), (3)")
        half_read = connection.execute("SELECT * FROM rows")
        assert half_read.fetchone() == (1,)
    if sys.platform != "win32":  # where it is the unlink that would fail
        assert str(path) not in [file.path for file in psutil.Process().open_files()]
    path.unlink()
    with pytest.raises(sqlite3.ProgrammingError):
        half_read.fetchone()
