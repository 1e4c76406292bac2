"""Does one piece of work with whichever Wartable is on the path, and prints its processor time and what came of it.

It is run as a script, and uses only what the release had too, but for `within`.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import count

import wartable

Z = 1.959964
BATTLES_A_LOOK = 50


def orders(scenario: wartable.Scenario, seed: int, battles: int) -> int:
    return wartable.forecast(scenario, battles, seed=seed).orders


def within(scenario: wartable.Scenario, seed: int, points: int) -> int:
    return wartable.forecast(scenario, within=points, seed=seed).battles


def _wilson_margin(wins: float, battles: int) -> float:
    half: float = Z * (wins * (battles - wins) / battles + Z * Z / 4) ** 0.5 / (battles + Z * Z)
    return half


def counting_until_within(scenario: wartable.Scenario, seed: int, points: int) -> int:
    wins: Counter[str] = Counter()
    for look in count(1):
        for side in wartable.forecast(scenario, BATTLES_A_LOOK, seed=seed * 1000 + look).sides:
            wins[side.name] += round(side.win * BATTLES_A_LOOK)
        if all(_wilson_margin(won, look * BATTLES_A_LOOK) <= points / 100 for won in wins.values()):
            break
    return look * BATTLES_A_LOOK


def balance(scenario: wartable.Scenario, seed: int, win: int) -> int:
    return wartable.balance(scenario, scenario.spec.sides[0].name, win, seed=seed).reached


WORK: dict[str, Callable[..., int]] = {work.__name__: work for work in (orders, within, counting_until_within, balance)}

if __name__ == "__main__":
    name, file, *numbers = sys.argv[1:]
    loaded = wartable.load(file)
    started = time.process_time()
    result = WORK[name](loaded, *map(int, numbers))
    print(json.dumps([time.process_time() - started, result]))
