"""The analyses as one call each, for Python programs."""

from collections import deque
from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager

from wartable.analysis.balance import Aim, Balance, balancing
from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.odds import Odds, odds_of
from wartable.analysis.workers import AnyWorkers, workers
from wartable.core.battle.battle import Battle, Scenario, new_seed
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Forbidden
from wartable.core.orders.overrides import standing_of
from wartable.core.state.state import State


def _position(source: Scenario | Battle) -> tuple[AnyRuleset, State]:
    if isinstance(source, Battle):
        return source._referee.ruleset, source._referee.state
    return source.ruleset, source.drawn_up()


def _pool(executor: Executor | None, jobs: int | None) -> AbstractContextManager[AnyWorkers]:
    return workers(1) if executor is None and jobs is None else workers(jobs, executor)


def odds(source: Scenario | Battle, attacker: str, target: str, attack: str | None = None) -> Odds:
    """The exact odds of one attack, whoever's turn it is. `attack` may be "charge" or "ranged"."""
    ruleset, state = _position(source)
    if attack is not None and attack.lower() not in ("charge", "ranged"):
        raise BadInput(f"An attack is 'charge' or 'ranged', not '{attack}'.")
    try:
        names = [standing_of(ruleset, state, name).name for name in (attacker, target)]
        found = odds_of(ruleset, state, ruleset.plain_attack(state, names[0], names[1], attack and attack.lower()))
    except Forbidden as refusal:
        raise BadInput(str(refusal)) from None
    assert found is not None
    return found


def forecast(
    source: Scenario | Battle,
    battles: int | None = None,
    *,
    within: float | None = None,
    seed: int | None = None,
    tactics: Mapping[str, str] | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
) -> Forecast:
    """Fights copies of a battle as it stands. `tactics` goes by side's name.

    It fights 1,000 unless told otherwise, or with `within` until each chance is known to so many points either way.
    `jobs` is the executor's size, or with no executor the cores to use. With neither, it uses one core.
    """
    with _pool(executor, jobs) as pool:
        steps = forecasting(*_position(source), battles, new_seed(seed), tactics or {}, pool, within=within)
        return deque(steps, maxlen=1)[0][1]


def balance(
    scenario: Scenario,
    side: str,
    win: float,
    *,
    minutes: float | None = None,
    lock: Collection[str] = (),
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
) -> Balance:
    """Changes the other side until this one wins `win` percent of the time, give or take 5.

    With `minutes`, it first sets where each army breaks, so that the battle takes no longer than that.
    `lock` names the units and the countdowns that must not change.
    """
    with _pool(executor, jobs) as pool:
        _, result = deque(balancing(scenario, Aim(side, win, minutes, lock), new_seed(seed), pool), maxlen=1)[0]
    assert result is not None
    return result
