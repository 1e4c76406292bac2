from dataclasses import replace

import pytest

import wartable
from tests.web.playing import written
from wartable.files.scenarios import from_data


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
