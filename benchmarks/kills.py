"""Kills the server at random moments while orders stream in."""

import threading
from pathlib import Path
from random import Random

import httpx

from tests.helpers import SCENARIOS
from tests.server import Server


def kill_at_random(folder: Path, kills: int) -> tuple[int, int]:
    """How many steps were acknowledged, and after how many kills the last of them was not there."""
    whim, acknowledged, lost = Random(1), 0, 0
    with Server(folder) as server:
        last = server.api.post("/api/battles", content=(SCENARIOS / "harrow-ford.yaml").read_bytes()).json()
        path = f"/api/battles/{last['id']}"
        for side in (0, 1):  # so that many kills land in the middle of an order
            server.api.post(
                f"/battles/{last['id']}/settings", data={"setting": "real dice", "side": side, "on": "true"}
            )
        last = server.api.get(path).json()
        for _ in range(kills):
            killer = threading.Timer(whim.uniform(0.02, 0.4), server.process.kill)
            killer.start()
            try:
                while True:
                    what = "undo" if last["over"] else "orders"
                    reply = server.api.post(
                        f"{path}/{what}", json={"revision": last["revision"], "order": {"do": "auto"}}
                    )
                    last = reply.raise_for_status().json()
                    acknowledged += 1
            except httpx.TransportError:
                killer.join()
            server.restart()
            found = server.api.get(path).raise_for_status().json()
            # The step that was in flight may have been saved without being acknowledged.
            lost += found != last and found["revision"] != last["revision"] + 1
            last = found
    return acknowledged, lost
