import pytest

import wartable
from wartable import BadInput
from wartable.analysis import balance
from wartable.analysis.balance import one_of_each_kind
from wartable.exchange.scenarios import from_data


def ford(east="Regular", **options):
    def army(name, experience):
        unit = {"ancestry": "Human", "experience": experience, "equipment": "Light", "type": "Archers", "size": "d4"}
        return {"name": name, "units": [{"name": f"{name} Bows", **unit}]}

    sides = [army("East", east), army("West", "Regular")]
    return from_data({"ruleset": "foray5e", "name": "Ford", "options": options, "sides": sides})


def test_the_other_side_is_changed_until_the_chance_is_reached():
    scenario = ford("Elite")
    found = wartable.balance(scenario, "east", 50, seed=1)
    assert found.reached
    assert 1 <= len(found.changes) <= 3
    assert found.scenario.spec.sides[0] == scenario.spec.sides[0]
    assert wartable.forecast(found.scenario, 1500, seed=99).sides[0].win == pytest.approx(0.5, abs=0.07)


def test_a_battle_that_is_already_so_is_left_alone():
    found = wartable.balance(ford(), "West", 50, seed=1)
    assert (found.changes, found.reached) == ([], True)


def test_what_cannot_be_reached_says_how_near_it_got(monkeypatch):
    monkeypatch.setattr(balance, "PATIENCE", 1)
    found = wartable.balance(ford(round_limit=1), "East", 90, seed=1)  # one attack cannot win nine times in ten
    assert not found.reached
    assert found.win < 0.5


@pytest.mark.parametrize(
    ("side", "win", "reason"), [("East", 0, "1 to 99"), ("East", 100, "1 to 99"), ("Up", 50, "side")]
)
def test_bad_input(side, win, reason):
    with pytest.raises(BadInput, match=reason):
        wartable.balance(ford(), side, win)


def test_changes_that_are_alike_are_tried_once_and_on_the_dearest_unit():
    data = ford().spec.written()
    (bows,) = data["sides"][1]["units"]
    data["sides"][1]["units"] += [bows | {"name": "Twins"}, bows | {"name": "Guard", "size": "d6"}]
    assert [each.words for each in one_of_each_kind(from_data(data), 1, False, ())] == [
        "Guard goes from a d6 to a d4",
        "Guard goes from Regular to Green",
        "Guard stays at home",
        "West Bows stays at home",
    ]
