"""The forecast's speed, memory and tactics."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import wartable
from benchmarks.armies import kept, mirror_of
from benchmarks.peers import catanatron_game, script_battle
from tests.helpers import SCENARIOS
from wartable.analysis.workers import Workers
from wartable.core.contract.registry import rulesets
from wartable.exchange import scenarios

Row = tuple[str, str, str]  # what, the figure, the target
Play = Callable[[], tuple[int, int]]  # gives its battles and its orders
SEEDS = count()


def _forecast(scenario: wartable.Scenario, battles: int) -> tuple[int, int]:
    return battles, wartable.forecast(scenario, battles, seed=next(SEEDS)).orders


def _rates(plays: dict[str, Play], turns: int = 20) -> dict[str, tuple[float, float]]:
    """Battles and orders a second of processor time. They take turns, so that a slow spell falls on all alike."""
    totals = {name: [0.0, 0.0, 0.0] for name in plays}
    for _ in range(turns):
        for name, play in plays.items():
            started = time.process_time()
            while time.process_time() - started < 0.2:
                battles, orders = play()
                totals[name][0] += battles
                totals[name][1] += orders
            totals[name][2] += time.process_time() - started
    return {name: (battles / seconds, orders / seconds) for name, (battles, orders, seconds) in totals.items()}


def speed() -> Iterator[Row]:
    battles_timed = ("harrow-ford", "salt-road", "greywatch")
    plays: dict[str, Play] = {"script": lambda: (1, script_battle()), "Catanatron": lambda: (1, catanatron_game())}
    rates = _rates(plays | {name: partial(_forecast, kept(name), 40) for name in ("mirror", *battles_timed)})
    ours, script, peer = rates["mirror"][0], rates["script"][0], rates["Catanatron"][1]
    yield "mirror, battles a second", f"{ours:.0f}, {ours / script:.2f} × the script's {script:.0f}", "2 ×"
    for name in battles_timed:
        battles, orders = rates[name]
        figure = f"{orders:,.0f} ({battles:.0f} battles), {orders / peer:.2f} × Catanatron's {peer:,.0f}"
        yield f"{name}, orders a second", figure, "2 ×"


def scale() -> Iterator[Row]:
    for ruleset in [ruleset.name for ruleset in rulesets()]:
        plays = {
            "6": partial(_forecast, mirror_of(ruleset, 6), 20),
            "60": partial(_forecast, mirror_of(ruleset, 60), 1),
        }
        rates = _rates(dict(plays), turns=8)
        yield f"{ruleset}, one order at 60 a side against 6", f"{rates['6'][1] / rates['60'][1]:.1f} ×", "at most 10 ×"


def cores() -> Iterator[Row]:
    seconds = {1: 0.0, 2: 0.0}
    for jobs in (1, 2, 2, 1) * 2:
        with Workers(jobs) as pool:
            seconds[jobs] += wartable.forecast(kept("mirror"), 2000, seed=1, executor=pool).seconds
    yield "Two workers against one", f"{seconds[1] / seconds[2]:.2f} ×", "1.7 ×"


def memory() -> Iterator[Row]:
    program = """if True:
        import resource, sys, wartable
        from wartable.analysis.workers import Workers
        with Workers() as pool:
            wartable.forecast(wartable.load(sys.argv[1]), int(sys.argv[2]), seed=1, executor=pool)
        print(sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
    """
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", program, SCENARIOS / "mirror.yaml", battles]))
        for battles in ("10000", "100000")
    )
    yield "Memory at 100,000 battles against 10,000", f"{many / few:.2f} ×", "within 20%"


def tactics() -> Iterator[Row]:
    with Workers() as pool:
        for ruleset in [ruleset.name for ruleset in rulesets()]:
            scenario = kept(f"mirror-{ruleset}")
            fought = partial(wartable.forecast, scenario, seed=1, executor=pool)
            first, second = (side.name for side in scenario.spec.sides)
            wins = [fought(500, tactics={foe: "random"}).sides[side].win for side, foe in enumerate((second, first))]
            yield f"{ruleset}, steady against random", f"{sum(wins) / 2:.1%}", "85%"
            yield (
                f"{ruleset}, steady against itself",
                " to ".join(f"{side.win:.1%}" for side in fought(2000).sides),
                "even",
            )


def examples() -> Iterator[Row]:
    with Workers() as pool:
        for name in scenarios.examples():
            sides = wartable.forecast(wartable.load(name), 1000, seed=1, executor=pool).sides
            yield f"The example {name}", " to ".join(f"{side.win:.0%}" for side in sides), "35% to 65%"
