"""The table with many screens, with a great battle, and under kills."""

import re
import selectors
import socket
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.armies import kept, mirror_of
from benchmarks.forecasts import Row
from benchmarks.kills import kill_at_random
from tests.server import KEY, Server
from wartable.core.contract.registry import rulesets
from wartable.storage.battles import Saves

BETWEEN_ORDERS = 0.15  # seconds, in which the screens come back to wait
GIVE_WAY = 0.1  # seconds between a screen's new page and its next request, as in follow.js


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def post_order(server: Server, battle: str, revision: int) -> None:
    """As a page posts it."""
    reply = server.api.post(f"/battles/{battle}/orders", data={"revision": revision, "order": '{"do": "auto"}'})
    assert reply.status_code == 303, reply.text


def _is_whole(reply: bytes) -> bool:
    headers, _, page = reply.partition(b"\r\n\r\n")
    return bool(page) and len(page) == int(re.findall(rb"content-length: (\d+)", headers)[0])


def _reach(server: Server, name: str, screens: int) -> float:
    """The median time from posting an order until the last screen has the whole of its new page.

    The second screen is the stage, which hears of a step and then asks for it.
    """
    saves, scenario = Saves(server.data), kept(name)
    battle = saves.create(scenario, begin=True, seed=1)
    standings = scenario.ruleset.standings(scenario.ruleset.deploy(scenario.spec))
    seats = [(0, None), (1, None), *((unit.side, unit.name) for unit in standings if unit.character)]
    with saves.change(battle) as saved:
        stage = saved.tickets.add_stage("first").key
        players = [saved.tickets.add(*seat).key for seat in islice(cycle(seats), max(0, screens - 2))]
    keys = [KEY, stage, *players][:screens]
    watching = selectors.DefaultSelector()

    def ask(screen: socket.socket, key: str, page: str) -> None:
        request = f"GET /battles/{battle}/{page} HTTP/1.1\r\nHost: 127.0.0.1"
        screen.sendall(f"{request}\r\nAuthorization: Bearer {key}\r\n\r\n".encode())

    connections = [socket.create_connection(("127.0.0.1", server.port)) for _ in keys]
    for screen, key in zip(connections, keys, strict=True):
        watching.register(screen, selectors.EVENT_READ, key)
        ask(screen, key, "next?revision=0")

    resting: deque[tuple[float, socket.socket, str, int]] = deque()  # when each asks again, and from which revision

    def ask_those_due() -> None:
        while resting and resting[0][0] <= time.perf_counter():
            _, screen, key, revision = resting.popleft()
            ask(screen, key, f"next?revision={revision}")

    def reach_all(revision: int) -> None:
        post_order(server, battle, revision)
        waiting = dict.fromkeys(connections, b"")
        while waiting:
            ask_those_due()
            ready = watching.select(10)
            assert ready, "a screen was not reached"
            for entry, _ in ready:
                reply = waiting.pop(entry.fileobj) + entry.fileobj.recv(2**20)
                if not _is_whole(reply):
                    waiting[entry.fileobj] = reply
                elif entry.data == stage and b'id="stage"' not in reply:
                    ask(entry.fileobj, stage, f"steps/{revision + 2}")  # the first step began the battle
                    waiting[entry.fileobj] = b""
                else:
                    assert (b'data-revision="%d"' % (revision + 1) in reply) or entry.data == stage
                    resting.append((time.perf_counter() + GIVE_WAY, entry.fileobj, entry.data, revision + 1))

    times = []
    for revision in range(20):
        time.sleep(BETWEEN_ORDERS)
        times.append(timed(partial(reach_all, revision)))
        time.sleep(GIVE_WAY)
        ask_those_due()
    for screen in connections:
        screen.close()
    return median(times)


def screens() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for name in ("harrow-ford", "greywatch", "salt-road"):
            _reach(server, name, 1)  # warms the templates
            turns = [(_reach(server, name, 1), _reach(server, name, 20)) for _ in range(3)]
            one, twenty = map(median, zip(*turns, strict=True))
            figure = f"{twenty / one:.1f} × ({twenty * 1000:.0f} ms against {one * 1000:.0f})"
            yield f"{name}, an order to 20 screens against 1", figure, "at most 3 ×"


def _costs(server: Server, ruleset: str, units: int, steps: int) -> tuple[float, float, int]:
    """An order's and a page's time, and the page's size, after so many steps.

    The steps before the last 30 are overrides, so that the armies are as whole in a long history as in a short one.
    """
    saves = Saves(server.data)
    battle = saves.create(mirror_of(ruleset, units), begin=True, seed=1)
    with saves.change(battle) as saved:
        for step in range(steps):
            saved.referee.give({"do": "hand over", "span": "no longer"} if step < steps - 30 else {"do": "auto"})
    orders = [timed(partial(post_order, server, battle, steps + more)) for more in range(15)]
    pages = [timed(lambda: server.api.get(f"/battles/{battle}/").raise_for_status()) for _ in range(15)]
    return median(orders), median(pages), len(server.api.get(f"/battles/{battle}/").content)


def history() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for ruleset in [ruleset.name for ruleset in rulesets()]:
            for units, steps in ((6, 300), (60, 30), (60, 3000)):
                order, page, size = _costs(server, ruleset, units, steps)
                figure = f"order {order * 1000:.0f} ms, page {page * 1000:.0f} ms and {size // 1000} kB"
                yield f"{ruleset}, {units} a side, {steps:,} steps", figure, "as at 30 steps" if steps == 3000 else ""


def kills() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        acknowledged, lost = kill_at_random(Path(folder), 100)
    yield "100 kills at random moments", f"{lost} of {acknowledged:,} acknowledged steps lost", "none"
