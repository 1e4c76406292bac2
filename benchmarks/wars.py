"""A war's page when the war is long, and a war under kills."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx
from fastapi.testclient import TestClient

from benchmarks.armies import mirror_of
from benchmarks.forecasts import Row
from tests.helpers import SCENARIOS
from tests.server import KEY, Server
from wartable.campaign.founding import found
from wartable.campaign.marching import DrawingUp, March, next_to_meet
from wartable.campaign.recording import record
from wartable.campaign.seasons import pass_time
from wartable.core.contract.registry import rulesets
from wartable.exchange.scenarios import from_data
from wartable.web.app import create_app
from wartable.web.server.site import Site

KILLS = 20


def _wage(site: Site, ruleset: str, battles: int, units: int) -> str:
    """One unit of each army fights each battle to its end, and a week passes after it."""
    armies = mirror_of(ruleset, units // 2)
    war = site.wars.create(found(armies.ruleset, armies.spec))
    for number in range(battles):
        with site.wars.change(war, None) as change:
            rested = [sorted(army.units, key=lambda veteran: veteran.service.battles) for army in change.war.armies]
            marchers = [army[0].id for army in rested]
            scenario = from_data(DrawingUp(change, March(next_to_meet(change.war), marchers=marchers)).finished()[1])
            with site.saves.change(site.saves.create(scenario, begin=True, seed=number)) as saved:
                saved.referee.give({"do": "hand over", "span": "battle"})
                record(change, saved.id, saved.referee)
            pass_time(change, 1)
    return war


def war_page() -> Iterator[Row]:
    for ruleset in rulesets():
        with TemporaryDirectory() as folder:
            app = create_app(Path(folder), KEY)
            client = TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"})
            wars = [_wage(app.state.site, ruleset.name, *size) for size in ((5, 20), (50, 200))]
            seconds: dict[str, list[float]] = {war: [] for war in wars}
            for war in wars * 15:
                started = time.process_time()
                client.get(f"/wars/{war}/").raise_for_status()
                seconds[war].append(time.process_time() - started)
        short, long = map(median, seconds.values())
        measured = f"{long / short:.1f} × ({long * 1000:.0f} ms against {short * 1000:.0f})"
        yield f"A war's page in {ruleset.name}: 50 battles and 200 units, against 5 and 20", measured, "at most 3 ×"


def war_kills() -> Iterator[Row]:
    chance, acknowledged, lost = Random(1), 0, 0
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        war = server.api.post("/api/wars", content=(SCENARIOS / "hollow-moor.yaml").read_bytes()).json()
        for _ in range(KILLS):
            revision = war["revision"]
            killer = threading.Timer(chance.uniform(0.05, 0.4), server.process.kill)
            killer.start()
            try:
                while True:
                    week = {"do": "pass time", "weeks": 1, "revision": revision}
                    if (reply := server.api.post(f"/wars/{war['id']}/change", data=week)).is_error:
                        raise RuntimeError(reply.text)
                    revision += 1
                    acknowledged += 1
            except httpx.TransportError:
                killer.join()
            server.restart()
            war = server.api.get(f"/api/wars/{war['id']}").raise_for_status().json()
            # Each change is a week and a line. The one in flight may have been saved without being acknowledged.
            whole = war["revision"] == war["week"] - 1 == sum(line["army"] is None for line in war["ledger"])
            lost += not whole or war["revision"] not in (revision, revision + 1)
    yield f"{KILLS} kills while a war changes", f"{lost} lost any of {acknowledged:,} acknowledged changes", "none"
