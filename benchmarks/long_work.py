"""Starting a great battle, and how long work bears on the table and on the disk."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.armies import kept, mirror_of
from benchmarks.forecasts import Row
from benchmarks.table import post_order, timed
from tests.server import Server
from wartable.analysis.forecast import forecasting
from wartable.core.contract.registry import rulesets
from wartable.storage.battles import Saves
from wartable.storage.steps import WHOLE_EVERY
from wartable.web.server.jobs import Job, Jobs

MEGABYTE = 1_000_000
POLL_SECONDS = 0.4  # as the page does


def starting() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        saves = Saves(Path(folder))
        for name in [ruleset.name for ruleset in rulesets()]:
            starts = [partial(saves.create, mirror_of(name, units), begin=True) for units in (60, 500)]
            small, great = (min(timed(start) for _ in range(2)) for start in starts)
            figure = f"{great / small:.1f} × ({great * 1000:.0f} ms against {small * 1000:.0f})"
            yield f"{name}, starting 500 a side against 60", figure, "about 8.3 ×, as the units"


def _order_times(server: Server) -> list[float]:
    battle = Saves(server.data).create(kept("harrow-ford"), begin=True, seed=1)
    return [timed(partial(post_order, server, battle, revision)) for revision in range(30)]


def autoplay() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        page = f"/battles/{Saves(server.data).create(mirror_of('exalted2e', 60), begin=True, seed=1)}"
        usual = _order_times(server)
        server.api.post(f"{page}/orders", data={"revision": 0, "order": '{"do": "hand over"}'})
        while "so far" not in server.api.get(f"{page}/autoplay").text:
            time.sleep(0.1)
        meanwhile = median(_order_times(server))
        assert "so far" in server.api.get(f"{page}/autoplay").text, "the battle ended too soon"
        stopping = timed(lambda: server.api.post(f"{page}/autoplay", follow_redirects=True))
        alone = median(usual + _order_times(server))
    figure = f"{meanwhile / alone:.1f} × ({meanwhile * 1000:.0f} ms against {alone * 1000:.0f})"
    yield "An order while another battle, of 60 a side, plays itself", figure, "at most 3 ×"
    yield "Stopping that battle", f"{stopping:.2f} s", "at most 2 s"


def _wait_for_first_figures(server: Server, page: str) -> None:
    server.api.post(f"{page}/forecast")
    while "95% sure" not in server.api.get(f"{page}/forecast").text:
        time.sleep(POLL_SECONDS)


def first_figures() -> Iterator[Row]:
    """By the clock, since that is what a GM waits by."""
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for name in [ruleset.name for ruleset in rulesets()]:
            page = f"/battles/{Saves(server.data).create(mirror_of(name, 60), begin=True, seed=1)}"
            server.api.get(f"{page}/")
            time.sleep(3)  # the GM looks at the field
            seconds = timed(partial(_wait_for_first_figures, server, page))
            server.api.post(f"{page}/forecast", data={"kind": "stop"})
            yield f"{name}, the first figures of a forecast at 60 a side", f"{seconds:.1f} s", "at most 2 s"


def halting() -> Iterator[Row]:
    scenario, jobs, job = mirror_of("exalted2e", 500), Jobs(), Job("great", "forecast")
    state = scenario.drawn_up()
    jobs.start(job, lambda workers: forecasting(scenario.ruleset, state, 1000, 1, {}, workers))
    time.sleep(10)  # by when the workers are in the thick of their first battles
    assert job.running, job.error
    yield "Stopping a forecast of 500 a side, and its workers", f"{timed(jobs.close):.2f} s", "at most 2 s"


def save_size() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        saves = Saves(Path(folder))
        battle = saves.create(mirror_of("exalted2e", 60), begin=True, seed=1)
        with saves.change(battle) as saved:
            saved.referee.give({"do": "hand over"})
            steps = saved.referee.head.last
            query = f"SELECT avg(length(state)) FROM steps WHERE number % {WHOLE_EVERY} = 0"
            if_whole = steps * saved.connection.execute(query).fetchone()[0]
        size = sum(path.stat().st_size for path in saves.folder.iterdir())
    figure = f"{size / MEGABYTE:.1f} MB for {steps:,} steps, against {if_whole / MEGABYTE:.0f} MB of whole states"
    yield "The save of an Exalted battle of 60 a side", figure, ""
