"""Windows and macOS, as their documentation describes them."""

import os
import signal
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.helpers import sends_ctrl_c
from tests.server import Server
from tests.web.playing import Played
from wartable.core.faults import BadInput
from wartable.exchange.scenarios import example
from wartable.storage.battles import Saves
from wartable.storage.database import SaveTrouble
from wartable.web import opening

LIKE_WINDOWS = """
import asyncio, mimetypes, os

del os.nice
for suffix in (".js", ".css", ".svg"):
    mimetypes.add_type("text/plain", suffix)


def proactor_loop(*_):
    raise SystemExit("the default loop was used")


asyncio.new_event_loop = asyncio.events.new_event_loop = proactor_loop
"""


@pytest.mark.slow
def test_a_table_with_a_spoilt_registry_no_nice_and_a_bad_default_loop(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    types = {"table.js": "text/javascript", "boards/foray5e.css": "text/css", "emblems.svg": "image/svg+xml"}
    with Server(tmp_path / "data") as table:
        for name, media_type in types.items():
            assert table.api.get(f"/static/{name}").headers["content-type"].startswith(media_type)
        forecast = f"{Played(table.api).page}forecast"
        table.api.post(forecast)
        deadline = time.monotonic() + 60
        while "played steady" not in (panel := table.api.get(forecast).text):
            assert time.monotonic() < deadline, panel
            time.sleep(0.1)


def test_a_folder_that_denies_writes_is_tried_once(tmp_path, monkeypatch):
    """On Windows, `tempfile` takes a denial for a name that is in use, and tries another."""
    saves, scenario, tried = Saves(tmp_path), example("harrow-ford"), []
    make_folder = os.mkdir

    def deny(path, *more):
        if Path(path).is_dir():
            return make_folder(path, *more)
        tried.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "mkdir", deny)
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(BadInput, match="cannot save in"):
        opening._gm_key(tmp_path)
    with pytest.raises(SaveTrouble):
        saves.create(scenario, begin=False)
    assert len(tried) == 2


@pytest.mark.skipif(not hasattr(socket, "SO_REUSEPORT"), reason="it imitates Windows, by an option that Windows lacks")
def test_a_second_table_is_refused_where_the_port_could_be_bound_twice(monkeypatch):
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with opening._listen(0, lan=False) as first, pytest.raises(BadInput, match="is in use"):
        opening._listen(first.getsockname()[1], lan=False)


@pytest.mark.slow
@sends_ctrl_c
def test_ctrl_c_answers_the_screens_that_wait(tmp_path, capfd):
    with Server(tmp_path) as table, ThreadPoolExecutor() as pool:
        battle = Played(table.api)
        headers = {"Authorization": f"Bearer {battle.seat()['key']}"}
        waiting = pool.submit(table.api.get, f"{battle.page}next?revision=0", headers=headers)
        while ">Connected<" not in table.api.get(f"{battle.page}seating").text:
            assert not waiting.done()
        table.process.send_signal(signal.SIGINT)
        assert (waiting.result().status_code, table.process.wait(30)) == (204, 0)
    assert capfd.readouterr().err == ""
