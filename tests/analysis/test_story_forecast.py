from dataclasses import replace

import pytest

import wartable
from tests.web.playing import written
from wartable.exchange.scenarios import from_data


def mirror(**story):
    return from_data(written("mirror") | story)


FIRST, SECOND = (side["name"] for side in written("mirror")["sides"])


def test_each_objective_has_its_chance_and_a_cue_never_comes():
    scenario = mirror(
        objectives=[
            {"name": "Show up", "side": SECOND, "when": {"at": 1}, "optional": True},
            {"name": "Parley", "side": SECOND, "when": {"cue": True}},
            {"name": "Hold", "side": FIRST, "when": {"after": 1}},
        ]
    )
    found = wartable.forecast(scenario, 5, seed=1)
    chances = [(each.name, each.side, each.chance) for each in found.objectives]
    assert chances == [("Show up", SECOND, 1), ("Parley", SECOND, 0), ("Hold", FIRST, 1)]
    assert found.ignored == ["“Parley” waits for the GM's cue, which never comes in a forecast."]


def test_a_side_that_wins_only_by_its_objective_has_that_objectives_chance():
    first_blood = [
        {"name": f"Bleed {enemy}", "side": side, "when": {"losses": {"side": enemy, "percent": 10}}}
        for side, enemy in ((FIRST, SECOND), (SECOND, FIRST))
    ]
    found = wartable.forecast(mirror(objectives=first_blood), within=5, seed=1)
    assert [each.chance for each in found.objectives] == [side.win for side in found.sides]


def test_a_battle_that_always_ends_in_one_round_is_given_no_range():
    found = wartable.forecast(mirror(objectives=[{"name": "Hold", "side": FIRST, "when": {"after": 1}}]), 5, seed=1)
    assert found.usual_length("round") == "at least 8 times in 10 in round 1"
    assert replace(found, lengths={2: 0.5, 4: 0.5}).usual_length("round") == "8 times in 10 from 2 to 4"


def test_what_the_ruleset_cannot_count_is_listed():
    scenario = mirror()
    honest = replace(scenario, ruleset=replace(scenario.ruleset, ignored=lambda state: ["The moon is left out."]))
    assert wartable.forecast(honest, 1).ignored == ["The moon is left out."]


def test_the_minutes_are_the_decisions_that_are_still_to_come():
    battle = mirror(objectives=[{"name": "Hold", "side": FIRST, "when": {"after": 1}}]).start(seed=1)
    found = wartable.forecast(battle, 10, seed=1)
    assert found.minutes == pytest.approx(found.orders / 10 / 3)  # three a minute, and this battle asks no choices
    while not battle.over:
        battle.give({"do": "auto"})
    assert wartable.forecast(battle, 10).minutes == 0
