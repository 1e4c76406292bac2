"""What a GM waits for: the live odds, a balance, and each page and command."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import wartable
from benchmarks.armies import kept, mirror_of
from benchmarks.forecasts import Row
from benchmarks.table import timed
from tests.browser.programs import QUIET, chromium
from tests.server import Server
from wartable.core.contract.registry import rulesets
from wartable.drafts.library import Library
from wartable.exchange.scenarios import as_yaml, example, examples
from wartable.storage.battles import Saves

# From a key in the scenario's notes until the odds have gone stale and are fresh again, as the browser times it.
_TIMED = """(words) => new Promise((done) => {
  const box = document.querySelector("[name='f.notes']"), started = performance.now();
  let wasStale = false;
  new MutationObserver(() => {
    const isStale = document.getElementById("live-odds").matches(".stale");
    if (wasStale && !isStale) done(performance.now() - started);
    wasStale ||= isStale;
  }).observe(document.body, { subtree: true, attributes: true });
  box.value = words;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def live_odds() -> Iterator[Row]:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium(), args=QUIET).new_page()
        page.goto(server.link)
        for name in examples():
            draft = Library(server.data).add(example(name).spec.written())
            page.goto(server.link.split("?")[0] + f"library/{draft}/")
            page.locator("#live-odds:not([data-poll-quickly]) b").first.wait_for()
            seconds = median(page.evaluate(_TIMED, f"Note {number}") / 1000 for number in range(3))
            yield f"{name}, from an edit to its odds within 5 points", f"{seconds:.1f} s", "at most 1.5 s"


def balance() -> Iterator[Row]:
    """On all cores, by the clock. Each result is then forecast on other dice."""
    for name, limit in {"harrow-ford": 3.3, "greywatch": 5, "salt-road": 1.3}.items():
        scenario, seconds, misses = kept(name), [], []
        for seed in range(5):
            started = time.perf_counter()
            found = wartable.balance(scenario, scenario.spec.sides[0].name, 75, seed=seed, jobs=2)
            seconds.append(time.perf_counter() - started)
            misses.append(abs(100 * wartable.forecast(found.scenario, within=2, seed=99, jobs=2).sides[0].win - 75))
        yield (
            f"{name}, balanced to 75%",
            f"{mean(seconds):.1f} s, and at worst {max(misses):.0f} points off",
            f"{limit} s",
        )


def _pages(server: Server, scenario: wartable.Scenario) -> dict[str, str]:
    draft, battle = Library(server.data).add(scenario.spec.written()), Saves(server.data).create(scenario, begin=True)
    study = re.search(
        r"/studies/\w+/", str(server.api.post("/studies", data={"draft": draft}, follow_redirects=True).url)
    )
    assert study
    server.api.post(f"{study[0]}forecast", data={"stop": "yes"})
    return {
        "home": "/",
        "scenarios": "/library",
        "builder": f"/library/{draft}/?at=",
        "a unit in the builder": f"/library/{draft}/?at=sides.0.units.0",
        "story": f"/library/{draft}/?at=story",
        "spreadsheet": f"/library/{draft}/units.csv",
        "cards": f"/library/{draft}/cards?paper=a4",
        "forecast": study[0],
        "table": f"/battles/{battle}/",
        "aftermath": f"/battles/{battle}/aftermath",
        "the API's battle": f"/api/battles/{battle}",
    }


def _get(server: Server, address: str) -> None:
    server.api.get(address, follow_redirects=True).raise_for_status()


def _run(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "wartable", *map(str, words)], check=True, capture_output=True)


def _waits(game: str, units: int, server: Server) -> dict[str, float]:
    scenario, folder = mirror_of(game, units), server.data
    (file := folder / "battle.yaml").write_text(as_yaml(scenario), "utf-8")
    waits = {
        name: min(timed(partial(_get, server, page)) for _ in range(2))
        for name, page in _pages(server, scenario).items()
    }
    commands = {
        "check": (),
        "play": ("--seed", 1, "--json"),
        "forecast": ("--battles", 10),
        "cards": ("-o", folder / "cards.pdf"),
    }
    return waits | {f"`{name}`": timed(partial(_run, name, file, *more)) for name, more in commands.items()}


def pages_and_commands() -> Iterator[Row]:
    for game in [ruleset.name for ruleset in rulesets()]:
        with TemporaryDirectory() as folder, Server(Path(folder)) as server:
            small, large = (_waits(game, units, server) for units in (7, 90))
        for name in small:
            yield f"{game}: {name}, at 7 units a side and at 90", f"{small[name]:.2f} s, {large[name]:.2f} s", ""
