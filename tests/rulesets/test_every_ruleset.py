"""The suite that every ruleset must pass. Each brings `tests/rulesets/<name>/invariants.py` with `check_invariants`."""

import json
import pickle
from importlib import import_module
from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.analysis.fight import Fight
from wartable.analysis.odds import odds_of
from wartable.core.commands import Begin
from wartable.core.history import Head, MemoryHistory
from wartable.core.quick_fate import QuickFate
from wartable.core.referee import Referee
from wartable.core.seat import GM, Seat
from wartable.core.state import copied
from wartable.files.scenarios import as_yaml, examples, from_bytes

FILES = [*sorted(SCENARIOS.glob("*.yaml")), *examples().values()]


@pytest.fixture(params=FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def scenario(request):
    return wartable.load(request.param)


def invariants(scenario):
    return import_module(f"tests.rulesets.{scenario.ruleset.name}.invariants").check_invariants


def start(scenario, seed):
    return Referee.start(scenario.ruleset, scenario.spec, Head(seed), MemoryHistory())


def states(scenario, seed, tactics=("careless", "careless")):
    """The one state of a quick battle, after each of its orders."""
    ruleset, state = scenario.ruleset, scenario.ruleset.deploy(scenario.spec)
    fight = Fight(ruleset, state, str(seed), tactics)
    fight.give([Begin()])
    for _ in range(50_000):
        yield state
        if state.outcome:
            return
        order = fight.next_order()
        ruleset.check(state, order)
        fight.give([order])
    pytest.fail("the battle does not end")


def test_a_scenario_is_written_as_it_was_read(scenario):
    assert from_bytes(as_yaml(scenario).encode()).spec == scenario.spec


def test_the_tactics_give_legal_orders_to_the_end(scenario):
    for seed in range(2):
        for state in states(scenario, seed):
            invariants(scenario)(state)
        assert state.outcome


def test_a_random_battle_ends(scenario):
    state = scenario.ruleset.deploy(scenario.spec)
    assert Fight(scenario.ruleset, state, "1", ("random", "steady")).to_the_end() < 50_000
    invariants(scenario)(state)


def test_listed_orders_undo_and_saving(scenario):
    ruleset, referee, whim = scenario.ruleset, start(scenario, 3), Random(3)
    for number in range(60):
        if referee.state.outcome:
            break
        before = ruleset.state_json.dump_json(referee.state)
        listed = json.loads(json.dumps(referee.listed()))
        for order in whim.sample(listed, min(3, len(listed))) if number % 5 == 0 else []:
            referee.give(order)
            after = referee.state
            referee.undo()
            assert ruleset.state_json.dump_json(referee.state) == before
            referee.give(order)
            assert referee.state == after
            referee.undo()
        referee.give(whim.choice(listed) if number % 2 else {"do": "auto"})
        invariants(scenario)(referee.state)
        assert ruleset.state_json.validate_json(ruleset.state_json.dump_json(referee.state)) == referee.state


def test_a_saved_state_fights_on_like_the_live_one(scenario):
    ruleset = scenario.ruleset
    for number, state in enumerate(states(scenario, 4)):
        if number in (10, 70):
            saved = ruleset.state_json.validate_json(ruleset.state_json.dump_json(state))
            twins = [copied(state), saved, pickle.loads(pickle.dumps(state))]
            for twin in twins:
                Fight(ruleset, twin, "5", ("steady", "steady")).to_the_end()
            assert twins[0] == twins[1] == twins[2]
        if number == 70:
            break


def test_looking_changes_nothing_and_shows_no_reserve(scenario):
    ruleset = scenario.ruleset
    for number, state in enumerate(states(scenario, 6)):
        if number % 40:
            continue
        before = copied(state)
        for seat in (GM, Seat(), Seat(side=0, shared=(0, 1)), Seat(side=1)):
            seen = json.dumps(ruleset.units(state, seat), ensure_ascii=False) + repr(ruleset.board(state, seat, {}))
            hidden = [unit.name for unit in ruleset.standings(state) if unit.reserve and not seat.commands(unit.side)]
            assert not [name for name in hidden if name in seen]
        if not state.outcome:
            order = ruleset.steady(state)
            ruleset.attack_alone(state, order, QuickFate(Random(1), lambda choice: len(choice.options) - 1))
            for what_if in ruleset.what_ifs(state):
                ruleset.check(state, what_if.orders[0])
        assert state == before


def test_exact_odds_agree_with_sampling(scenario):
    ruleset = scenario.ruleset
    for state in states(scenario, 7, ("steady", "steady")):
        order = ruleset.steady(state)
        if (odds := odds_of(ruleset, state, order)) and odds.mean:
            break
    fate = QuickFate(Random(8), lambda choice: len(choice.options) - 1)
    blows = [ruleset.attack_alone(state, order, fate) for _ in range(2000)]
    spread = sum(chance * (amount - odds.mean) ** 2 for amount, chance in odds.damage.items()) ** 0.5
    assert sum(odds.damage.values()) == pytest.approx(1)
    assert sum(blow.hit for blow in blows) / 2000 == pytest.approx(odds.hit, abs=0.045)
    assert sum(blow.damage for blow in blows) / 2000 == pytest.approx(odds.mean, abs=4 * spread / 2000**0.5)


def test_the_battle_survives_any_override(scenario):
    ruleset, referee, whim = scenario.ruleset, start(scenario, 9), Random(9)
    for _ in range(40):
        if referee.state.outcome:
            break
        if not referee.step.question:
            unit = whim.choice(ruleset.standings(referee.state))
            dials = ruleset.dials(referee.state, unit.name)
            if dials and (dial := whim.choice(dials)) and whim.random() < 0.9:
                value = whim.choice(dial.choices or (dial.low, dial.high, 1, True, False))
                override = {"do": "set", "unit": unit.name, "values": {dial.name: value}}
            else:
                override = {"do": "remove", "unit": unit.name}
            before = referee.head.revision
            try:
                referee.give(override)
            except wartable.Forbidden:
                assert referee.head.revision == before
        ruleset.board(referee.state, GM, {})
        if not referee.state.outcome:
            assert referee.listed()
            referee.give({"do": "auto"})
