import json
import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from benchmarks.kills import kill_at_random
from tests.server import KEY, Server
from tests.web.playing import Played
from wartable.core.faults import BadInput
from wartable.web import opening

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def serve(*flags):
    environment = {name: value for name, value in os.environ.items() if name != "WARTABLE_KEY"}
    command = [sys.executable, "-m", "wartable", "--no-browser", *map(str, flags)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_an_order_that_waits_for_dice_survives_a_kill(server):
    battle = Played(server.api)
    for side in (0, 1):
        battle.switch("real dice", side)
    battle.give()
    battle.give({"do": "dice", "faces": [17]})
    server.restart()
    assert server.api.get(battle.path).json() == battle.now
    battle.give({"do": "dice", "faces": [18]})
    assert [roll["faces"] for roll in battle.now["log"][-1]["rolls"]] == [[17], [18]]


def test_kills_at_random_moments_lose_no_acknowledged_step(tmp_path):
    acknowledged, lost = kill_at_random(tmp_path, kills=3)
    assert acknowledged > 0
    assert lost == 0


def test_a_screen_is_sent_each_change_until_its_seat_is_revoked(server):
    battle = Played(server.api)
    headers = {"Authorization": f"Bearer {battle.seat(side='East')['key']}"}

    def next_page(revision):
        return server.api.get(f"{battle.page}next", params={"revision": revision}, headers=headers)

    assert 'data-revision="0"' in next_page(-1).text
    with ThreadPoolExecutor(1) as screen:
        waiting = screen.submit(next_page, 0)
        battle.give()
        assert 'data-revision="1"' in waiting.result().text
        assert "Undo" not in waiting.result().text

        waiting = screen.submit(next_page, 1)
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.5)
        server.api.post(f"{battle.page}seating", data={"revoke": 1})
        assert waiting.result().status_code == 410


def test_the_key_is_made_once_and_stays_out_of_the_log(tmp_path):
    keys = []
    for _ in range(2):
        process = serve("--port", 0, "--data", tmp_path)
        link, key = re.search(r"(http://127\.0\.0\.1:\d+/\?key=(\S+))", process.stdout.readline()).groups()
        assert httpx.get(link, trust_env=False, timeout=60).status_code == 303
        process.terminate()
        assert key not in json.dumps(process.communicate())
        keys.append(key)
    assert keys[0] == keys[1] != KEY


def test_a_busy_port_and_an_unwritable_folder_get_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for flags, message in [
            (["--port", busy.getsockname()[1], "--data", tmp_path], "is in use"),
            (["--port", 0, "--data", tmp_path / "file" / "folder"], "cannot save in"),
        ]:
            process = serve(*flags)
            _, error = process.communicate()
            assert (process.returncode, message in error, "Traceback" in error) == (2, True, False)


def test_starting_it_again_leads_to_the_open_table(server, tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(opening.webbrowser, "open", opened.append)
    monkeypatch.setenv("WARTABLE_KEY", KEY)
    opening.serve(server.port, tmp_path, False, None, None, browser=True)
    assert opened == [server.link] and "already open" in capsys.readouterr().out
    with pytest.raises(BadInput, match="open already, but not with this --lan"):
        opening.serve(server.port, tmp_path, True, None, None, browser=True)
    with pytest.raises(BadInput, match="another data folder"):
        opening.serve(server.port, tmp_path / "other", False, None, None, browser=True)

    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = stranger.getsockname()[1]
        shutil.copy(tmp_path / f"open-tables/{server.port}", tmp_path / f"open-tables/{port}")
        for _ in ("while the process in a stale note lives", "and once it is gone"):
            with pytest.raises(BadInput, match="another program"):
                opening.serve(port, tmp_path, False, None, None, browser=True)
            server.kill()
    assert opened == [server.link]
