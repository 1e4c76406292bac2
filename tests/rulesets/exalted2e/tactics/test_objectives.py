"""The opponent plays to win the scenario."""

import pytest

import wartable
from tests.rulesets.exalted2e.field import CHAMPION, SEER, battle, give, scenario, unit
from wartable.rulesets.exalted2e.ruleset import RULESET
from wartable.rulesets.exalted2e.tactics import steady

HILL = [{"name": "Hill", "from": [-50, 250], "to": [50, 350]}]
CLOSE = {"formation": "close"}  # it marches 240 yards in three ticks, and charges 960
DISTANT = {"at": [900, 0], **CLOSE}


def goal(side, **when):
    return {"name": f"{side} wins", "side": side, "when": when}


def order(*objectives, west=CLOSE, east=DISTANT, **fields):
    return str(RULESET.steady(battle(west, east, places=HILL, objectives=objectives, **fields)))


@pytest.mark.parametrize(
    "objective",
    [
        goal("Dawn", reaches={"unit": "West", "place": "Hill"}),
        goal("Dawn", reaches={"unit": "West Captain", "place": "Hill"}),
        goal("Dawn", reaches={"side": "Dawn", "place": "Hill"}),
        goal("Dawn", holds={"side": "Dawn", "place": "Hill"}),
        goal("Dusk", holds={"side": "Dusk", "place": "Hill"}),
    ],
)
def test_it_goes_to_the_place_that_matters(objective):
    assert order(objective) == "West: charge to 0, 300"


def test_it_knows_no_secret_of_its_enemys():
    secret = goal("Dusk", holds={"side": "Dusk", "place": "Hill"}) | {"secret": True}
    assert order(secret) == "West: make for East, on guard"


def test_it_hunts_a_leader_whom_it_can_catch_and_waits_at_the_goal_of_one_whom_it_cannot():
    aims = goal("Dawn", lost="East Captain"), goal("Dusk", reaches={"unit": "East Captain", "place": "Hill"})
    assert order(*aims) == "West: make for East, on guard"
    assert order(*aims, east=DISTANT | {"at": [2000, 0]}) == "West: charge to 0, 300"


def test_it_stays_on_the_hill_unless_an_enemy_is_on_it_too():
    hold, west = goal("Dawn", holds={"side": "Dawn", "place": "Hill", "for": 9}), CLOSE | {"at": [0, 300]}
    assert order(hold, west=west) == "West: stand on guard"
    assert order(hold, west=west, east={"at": [40, 300]}) == "West: make for East, on guard"


def test_a_runner_tries_to_get_out_of_a_fight():
    assert order(goal("Dawn", reaches={"unit": "West", "place": "Hill"}), east={}) == "West: disengage"


def test_it_passes_a_nearer_enemy_for_the_one_that_must_fall():
    foes = [unit("Guard", at=[0, -200])]
    assert order(goal("Dawn", lost="East Captain"), foes=foes) == "West: make for East, on guard"


def test_it_gives_ground_when_time_is_on_its_side_and_charges_when_it_is_not():
    assert order(goal("Dawn", after=20)) == "West: make for -240, 0, on guard"
    assert order(goal("Dusk", after=20)) == "West: charge at East"


def test_a_ward_keeps_back_and_its_friends_come_to_its_aid():
    assert order(goal("Dusk", lost="West"), friends=[unit("Friend", at=[0, 99])]) == "West: make for -240, 0, on guard"
    around = {"friends": [unit("Wagons", at=[890, 0])], "foes": [unit("Decoy", at=[0, -200])]}
    assert order(goal("Dusk", lost="Wagons"), **around) == "West: charge at East"


def test_a_hero_who_must_not_be_lost_refuses_an_even_duel():
    heroes = {"heroes": [CHAMPION]}, {"heroes": [CHAMPION | {"name": "Rival"}]}
    for objectives, taken in (([], "Accept the duel"), ([goal("Dawn", lost="Rival")], "Refuse")):
        state = battle(*heroes, objectives=objectives)
        give(state, "attack", 0, rest=1, target="East")
        choice = give(state, "challenge", "Accept", character="Hero", rival="Rival").answers[0].question
        assert choice.options[RULESET.answer(state, choice)] == taken


def test_a_sorcerer_snipes_at_whoever_must_fall():
    east = {"at": [100, 0], "heroes": [{"name": "Herald"}]}
    state = battle({"sorcerers": [SEER]}, east, objectives=[goal("Dawn", lost="Herald")])
    give(state, "guard")
    assert str(RULESET.steady(state)) == "Seer: snipe at Herald"


def test_an_escape_is_won_by_running_and_lost_by_fighting(monkeypatch):
    legion = DISTANT | {"members": 300, "relays": 4, "might": 3}
    escape = scenario(
        east=legion,
        places=[{"name": "Woods", "from": [-900, -100], "to": [-700, 100]}],
        objectives=[goal("Dawn", reaches={"unit": "West", "place": "Woods"})],
    )
    assert wartable.forecast(escape, 30, seed=1).sides[0].win > 0.9
    monkeypatch.setattr(steady, "aims_of", lambda state, side: None)
    assert wartable.forecast(escape, 30, seed=1).sides[0].win < 0.1
