"""Picking the opponent's tactics, and the check that tactics know no secret."""

from dataclasses import replace

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.referee import Referee
from wartable.core.contract.tactics import Tactic
from wartable.storage.steps import STEP
from wartable.testing.checks import Subject, the_tactics_know_no_secret

MIRROR = wartable.load(SCENARIOS / "mirror-warfare4e.yaml")


def waits(state, _weights):
    return next(order for order in MIRROR.ruleset.orders(state) if order.do == "end turn")


def with_cunning(order):
    return replace(MIRROR.ruleset, cunning=Tactic(order) if order else None)


def table(ruleset=MIRROR.ruleset, spec=MIRROR.spec):
    return Referee.start(ruleset, spec, Head(1), MemoryHistory())


def orders_given(referee):
    return [step.order for step in referee.history.steps(0, referee.head.at)]


def verbs_of(referee, unit):
    return {order["do"] for order in orders_given(referee) if order.get("unit", "").startswith(unit)}


def test_each_side_is_played_by_the_tactics_picked_for_it():
    referee = table(with_cunning(waits))
    referee.give({"do": "hand over", "side": "West", "tactics": "Cunning"}, play_on=False)
    assert "Its tactics are cunning." in str(referee.step.events)
    assert STEP.validate_json(STEP.dump_json(referee.step)).tactics == ("cunning", "steady")
    referee.give({"do": "hand over"})
    assert referee.state.winner == "East"
    assert verbs_of(referee, "West") == {"end turn"}


def test_a_force_has_tactics_of_its_own():
    spec = MIRROR.spec.model_copy(deep=True)
    spec.sides[0].units[2] = spec.sides[0].units[2].model_copy(update={"force": "Knights"})
    referee = table(with_cunning(waits), spec)
    referee.give({"do": "hand over", "force": "Knights", "tactics": "cunning"}, play_on=False)
    referee.give({"do": "hand over"})
    assert verbs_of(referee, "West Lances") == {"end turn"}
    assert "charge" in verbs_of(referee, "West Riders") | verbs_of(referee, "West Spears")


def test_careless_blunders_and_does_so_again_after_undo():
    referee, played = table(), []
    for tactics in ("careless", "careless", "steady"):
        referee.give({"do": "hand over", "span": "round", "tactics": tactics})
        played.append(orders_given(referee)[3:])
        referee.undo()
        assert referee.tactics_of(0) == "steady"
    assert played[0] == played[1] != played[2]


def test_a_ruleset_with_no_cunning_says_so():
    referee = table(with_cunning(None))
    with pytest.raises(wartable.Forbidden, match="4e Warfare has no cunning opponent"):
        referee.give({"do": "hand over", "tactics": "cunning"})
    assert not referee.handed_over(0)


def sees_reserves(state):
    return any(unit.status == "reserve" and unit.side != state.turn for unit in state.units.values())


def sees_objectives(state):
    return any(each.secret and each.side != state.sides[state.turn] for each in state.story.plot.objectives)


def sees_events(state):
    return bool(state.story.plot.events)


@pytest.mark.parametrize("peeks", [sees_reserves, sees_objectives, sees_events])
def test_a_tactic_that_peeks_is_caught(peeks):
    cheat = with_cunning(lambda state, weights: waits(state, weights) if peeks(state) else MIRROR.ruleset.steady(state))
    with pytest.raises(AssertionError, match="`cunning` gives"):
        the_tactics_know_no_secret(Subject(cheat, MIRROR.spec, print))
