"""New battle: how soon the units appear, and whether more troops ever do worse."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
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


ARMIES = 20
_FEWER_BY = {"spearmen": 1, "archers": 1, "militia": 1, "pikemen": 1, "crossbowmen": 1, "knights": 3, "cavalry": 3}


def _worst_fall(game: str, dice: Random) -> float:
    counts = {kind: dice.randint(40, 400) // _FEWER_BY[kind] for kind in dice.sample(list(_FEWER_BY), 3)}
    theirs = ", ".join(f"{round(count * dice.uniform(0.8, 1.8))} {kind}" for kind, count in counts.items())
    growing, chances = next(iter(counts)), []
    for step in range(10):
        grown = counts | {growing: round(counts[growing] * 1.2**step)}
        battle = wartable.quick(", ".join(f"{count} {kind}" for kind, count in grown.items()), theirs, game)
        chances.append(wartable.forecast(battle, 200, seed=1, jobs=2).sides[0].win)
    return max(best - chance for best, chance in zip(accumulate(chances, max), chances, strict=True))


def more_troops() -> Iterator[Row]:
    """One body of a random army grows by a fifth, nine times over, on the same dice. The enemy has the same kinds."""
    for game in games():
        falls = [100 * _worst_fall(game.name, Random(seed)) for seed in range(100, 100 + ARMIES)]
        measured = (
            f"{median(falls):.0f} points, over 10 in {sum(fall > 10 for fall in falls)}, at worst {max(falls):.0f}"
        )
        yield f"{game.name}: the worst fall in the chance as an army grows, of {ARMIES} armies", measured, "none"
