"""New battle: how soon the units appear, and whether more troops ever do worse."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import wartable
from benchmarks.forecasts import Row
from tests.browser.programs import QUIET, chromium
from tests.server import Server
from wartable.core.troops.catalogue import troop_catalogue
from wartable.exchange.words.battles import games

# From the last key until the unit that it completes is on the page, as the browser times it.
_TIMED = """([words, name]) => new Promise((done) => {
  const box = document.querySelector("[name=theirs]"), shown = document.getElementById("mustered-1");
  const started = performance.now();
  new MutationObserver(() => shown.textContent.includes(name) && done(performance.now() - started))
    .observe(shown, { subtree: true, childList: true, characterData: true });
  box.value = words;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def typing() -> Iterator[Row]:
    kinds = [kind.name for kind in troop_catalogue().kinds if kind.arm != "walls"]
    armies = {"3 kinds": "400 orcs, a dragon", "20 kinds": ", ".join(f"90 {kind}" for kind in kinds[5::7][:19])}
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium(), args=QUIET).new_page()
        page.goto(server.link)
        for game in games():
            page.select_option("[name=game]", game.name)
            for size, army in armies.items():
                page.fill("[name=ours]", army)
                names = [f"{game.name} {size} {number}" for number in range(9)]
                times = [page.evaluate(_TIMED, [f'{army}, 30 knights "{name}"', name]) / 1000 for name in names]
                measured = f"{median(times):.2f} s, and at worst {max(times):.2f} s"
                yield f"{game.name}: from a key to the units, {size} a side", measured, "at most 0.3 s"


_GROWING = {
    "one kind": ("{} spearmen", "600 orcs", 300),
    "the main body": ("{} spearmen, 150 archers, 50 knights", "500 orcs, 150 orc archers, 40 worg riders", 200),
    "a small body": ("400 spearmen, {} archers, 50 knights", "500 orcs, 150 orc archers, 40 worg riders", 80),
}


def more_troops() -> Iterator[Row]:
    """One body grows by a fifth, twelve times over, on the same dice."""
    for game in games():
        for what, (ours, theirs, fewest) in _GROWING.items():
            battles = [wartable.quick(ours.format(round(fewest * 1.2**step)), theirs, game.name) for step in range(13)]
            chances = [wartable.forecast(battle, 300, seed=1, jobs=2).sides[0].win for battle in battles]
            fall = max(best - chance for best, chance in zip(accumulate(chances, max), chances, strict=True))
            yield f"{game.name}: the worst fall in the chance, as {what} grows", f"{fall * 100:.0f} points", "none"
