import pytest

import wartable
from tests.rulesets.warfare4e.drill import Drill, scenario, unit
from wartable.rulesets.warfare4e.ruleset import RULESET
from wartable.rulesets.warfare4e.tactics import attacks, steady

WEST = {"name": "West", "from": [0, 5], "to": [0, 5]}
PIA = {"name": "Pia", "role": "leader", "source": "divine"}


def aiming(side, secret=False, **when):
    return {"places": [WEST], "objectives": [{"name": "Aim", "side": side, "when": when, "secret": secret}]}


def test_wagons_get_away_only_when_the_opponent_knows_that_they_should(monkeypatch):
    blue = [unit("Wagons", 9, 5, "Transport", speed=2), unit("Escort", 11, 5)]
    red = [unit("Axes", 17, 5, level=4), unit("Clubs", 17, 6, level=4)]
    flight = scenario(blue, red, **aiming("Blue", reaches={"unit": "Wagons", "place": "West"}))
    assert wartable.forecast(flight, 40, seed=1).sides[0].win > 0.9
    for module in (steady, attacks):
        monkeypatch.setattr(module, "aims_of", lambda state, side: None)
    assert wartable.forecast(flight, 40, seed=1).sides[0].win < 0.1


@pytest.mark.parametrize(
    "aim",
    [
        aiming("Blue", reaches={"unit": "Pia", "place": "West"}),
        aiming("Blue", reaches={"side": "Blue", "place": "West"}),
        aiming("Blue", holds={"side": "Blue", "place": "West"}),
        aiming("Red", holds={"side": "Red", "place": "West"}),
    ],
    ids=["an errand", "an exit", "to hold", "to deny"],
)
def test_it_goes_to_a_place_and_stays_there(aim):
    drill = Drill([unit("A", 2, 5, commander=PIA)], [unit("B", 9, 5)], **aim)
    assert drill.steady == "March to 0, 5"
    drill.give("march", to=[0, 5])
    assert drill.state.winner == "Blue" or drill.steady == "End the turn"


def test_it_knows_no_secret_of_its_enemys():
    armies = [unit("A", 2, 5)], [unit("B", 9, 5)]
    assert (
        Drill(*armies, **aiming("Red", secret=True, holds={"side": "Red", "place": "West"})).steady
        == Drill(*armies).steady
    )


def test_it_passes_a_weak_enemy_by_for_the_one_whose_commander_it_must_slay():
    armies = [unit("A", 5, 5, "Light Cavalry")], [unit("Weak", 8, 5, remaining=2), unit("Guard", 1, 5, commander=PIA)]
    assert Drill(*armies).steady == "Charge Weak"
    assert Drill(*armies, **aiming("Blue", lost="Pia")).steady == "Charge Guard"


def test_cavalry_hunts_the_leader_and_only_slower_foot_waits_at_his_goal():
    story = aiming("Red", reaches={"unit": "Pia", "place": "West"})
    story["objectives"].append({"name": "Slay the leader", "side": "Blue", "when": {"lost": "Pia"}})
    red = [unit("Guard", 17, 5, commander=PIA)]
    riders = Drill([unit("A", 3, 5, "Light Cavalry")], red, **story)
    assert RULESET.steady(riders.state).to[0] > 3
    assert Drill([unit("A", 0, 5, "Heavy Infantry")], red, **story).steady == "End the turn"
    assert "Guard" in Drill([unit("A", 13, 5, "Light Cavalry")], red, **story).steady


def test_siege_equipment_goes_for_the_gate():
    red = [unit("B", 5, 9), unit("Gate", 11, 5, "Fortification")]
    assert Drill([unit("Ram", 0, 5, "Siege")], red).steady == "Shoot at B"
    drill = Drill([unit("Ram", 0, 5, "Siege")], red, **aiming("Blue", lost="Gate"))
    assert drill.steady == "March to 1, 5"
    drill.give("march", to=[1, 5])
    assert drill.steady == "Shoot at Gate"


def test_a_ward_keeps_away_and_its_guard_meets_the_raider():
    blue = [unit("Prince", 5, 5), unit("Guard", 12, 5, "Light Cavalry")]
    drill = Drill(blue, [unit("Raider", 8, 5), unit("Bait", 17, 5, remaining=2)], **aiming("Red", lost="Prince"))
    assert RULESET.steady(drill.state).to[0] == 3
    drill.turn_of("Guard")
    assert drill.steady == "Charge Raider"


def test_with_time_on_its_side_the_stronger_waits_and_the_weaker_gives_ground():
    dawn = aiming("Blue", after=3)
    assert Drill([unit("A", 5, 5, level=5)], [unit("B", 15, 5)], **dawn).steady == "End the turn"
    assert RULESET.steady(Drill([unit("A", 5, 5)], [unit("B", 9, 5, level=5)], **dawn).state).to[0] == 3


def test_with_time_against_it_the_weaker_garrison_comes_out():
    armies = [unit("A", inside="Keep"), unit("Keep", 5, 5, "Fortification")], [unit("B", 15, 5, level=5)]
    assert Drill(*armies).steady == "End the turn"
    assert Drill(*armies, **aiming("Red", after=3)).steady == "Disembark to 6, 5"
