"""The checks that fight quick battles."""

import json
import pickle
from itertools import islice
from math import isclose, sqrt
from random import Random

from wartable.analysis.fight import Fight
from wartable.analysis.odds import Odds, odds_of
from wartable.core.defaults import nothing
from wartable.core.quick_fate import QuickFate
from wartable.core.ruleset import AnyRuleset
from wartable.core.seat import GM, Seat
from wartable.core.state import Order, State, copied
from wartable.testing.subject import Subject, require

SEATS = (GM, Seat(), Seat(side=0, shared=(0, 1)), Seat(side=1))
ATTACKS_SAMPLED = 2000


def _declining(seed: int) -> QuickFate:
    """Like the odds, it declines every offer."""
    return QuickFate(Random(seed), lambda choice: len(choice.options) - 1)


def the_tactics_give_legal_orders_to_the_end(subject: Subject) -> None:
    for seed in range(2):
        for state in subject.states(seed):
            subject.invariants(state)


def a_random_battle_ends(subject: Subject) -> None:
    *_, last = subject.states(1, ("random", "steady"))
    subject.invariants(last)


def a_saved_state_fights_on_like_the_live_one(subject: Subject) -> None:
    for state in islice(subject.states(4), 10, 71, 60):  # after 10 orders, and after 70
        twins = [copied(state), subject.saved_and_opened(state), pickle.loads(pickle.dumps(state))]
        for twin in twins:
            Fight(subject.ruleset, twin, "5", ("steady", "steady")).to_the_end()
        require(
            twins[0] == twins[1] == twins[2],
            "Copies of one state end differently on the same dice. Keep all that the rules read in the state's fields.",
        )


def _require_no_reserve_shown(ruleset: AnyRuleset, state: State, seat: Seat) -> None:
    shown = {
        "units": json.dumps(ruleset.units(state, seat), ensure_ascii=False),
        "board": repr(ruleset.board(state, seat, {})),
        "scene": repr(ruleset.scene(state, seat)),
    }
    if not state.outcome and not seat.gm and seat.commands(state.turn):
        shown["orders"] = " ".join(map(str, ruleset.orders(state)))
    hidden = [unit.name for unit in ruleset.standings(state) if not seat.sees(unit.side, reserve=unit.reserve)]
    for part, text in shown.items():
        for name in hidden:
            require(name not in text, f"`{part}` shows the reserve {name} to a seat that may not know of it.")


def looking_changes_nothing_and_shows_no_reserve(subject: Subject) -> None:
    ruleset = subject.ruleset
    for state in islice(subject.states(6), 0, None, 40):
        before = copied(state)
        for seat in SEATS:
            _require_no_reserve_shown(ruleset, state, seat)
        require(state == before, "`units`, `board`, `orders` or `standings` changes the state. Only read it there.")
        if not state.outcome:
            ruleset.attack_alone(state, ruleset.steady(state), _declining(1))
            for what_if in ruleset.what_ifs(state):
                subject.require_legal(state, what_if.orders[0], "`what_ifs`")
        require(state == before, "`attack_alone`, `steady` or `what_ifs` changes the state. Only read it there.")


def _require_true_odds(ruleset: AnyRuleset, state: State, order: Order, odds: Odds) -> None:
    before, fate = copied(state), _declining(8)
    blows = [blow for _ in range(ATTACKS_SAMPLED) if (blow := ruleset.attack_alone(state, order, fate))]
    require(state == before, "`attack_alone` changes the state. Only read it there.")
    hit = sum(blow.hit for blow in blows) / ATTACKS_SAMPLED
    mean = sum(blow.damage for blow in blows) / ATTACKS_SAMPLED
    variance = sum(chance * (amount - odds.mean) ** 2 for amount, chance in odds.damage.items())
    four_standard_errors = 4 * sqrt(variance / ATTACKS_SAMPLED)
    require(
        isclose(sum(odds.damage.values()), 1)
        and isclose(hit, odds.hit, abs_tol=0.045)
        and isclose(mean, odds.mean, abs_tol=four_standard_errors),
        f"The odds of '{order}' are {odds.hit:.0%} for {odds.mean:.2f}, but it rolls {hit:.0%} for {mean:.2f}. "
        "`attack_alone` must take all its chance from `fate`.",
    )


def the_odds_agree_with_sampling(subject: Subject) -> None:
    ruleset = subject.ruleset
    for state in subject.states(7, ("steady", "steady")):
        if state.outcome:
            break
        order = ruleset.steady(state)
        if (odds := odds_of(ruleset, state, order)) and odds.mean:
            _require_true_odds(ruleset, state, order, odds)
            return
    require(
        ruleset.attack_alone is nothing,
        "`attack_alone` gave no damage for any order of a whole battle, so the odds cannot be checked.",
    )
