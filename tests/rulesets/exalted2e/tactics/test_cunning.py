"""The cunning opponent, with weights that each test states."""

import wartable
from benchmarks.arena import match
from tests.helpers import SCENARIOS
from tests.rulesets.exalted2e.field import BOWS, CAPTAIN, battle, unit
from wartable.rulesets.exalted2e.model.orders import Guard, Split
from wartable.rulesets.exalted2e.ruleset import RULESET

CUNNING = RULESET.tactics["cunning"]
LIEUTENANT = {"name": "Hero", **CAPTAIN}


def order(state, **weights):
    chosen = CUNNING.order(state, {**CUNNING.weights, **weights})
    RULESET.check(state, chosen)
    return chosen


def test_a_hero_leads_away_only_those_whom_the_unit_can_spare():
    def split_from(members):
        state = battle({"members": members, "relays": 4, "heroes": [LIEUTENANT]}, {"at": [2000, 0]})
        return order(state, splitting=2, lending=0)

    # Magnitude 4 begins at 151 members, Magnitude 2 at 11, and 76 would need relays.
    assert split_from(300) == Split(unit="West", character="Hero", members=75)
    assert split_from(162) == Split(unit="West", character="Hero", members=11)
    assert not isinstance(split_from(161), Split)


def test_it_finishes_the_weaker_of_two_equal_enemies():
    state = battle({"formation": "close"}, foes=[unit("Worn", at=[0, 10], wounds=6)])
    assert RULESET.steady(state).target == "East"
    assert order(state, finishing=1).target == "Worn"


def test_troops_wait_until_their_patience_ends():
    state = battle({"formation": "close"}, {"at": [2000, 0]})
    assert order(state, patience=5) == Guard(unit="West")
    state.clock = 5
    assert order(state, patience=5).toward == "East"


def test_troops_at_bad_odds_keep_with_their_strongest_friend():
    host = {"members": 300, "relays": 4}
    state = battle({"formation": "close"}, {"at": [2000, 0], **host}, friends=[unit("Host", at=[0, 300], **host)])
    assert order(state, daring=1, patience=0).toward == "Host"
    assert order(state, daring=0, patience=0).toward == "East"


def test_archers_give_ground_only_when_about_to_be_caught():
    state = battle({"close": None, "ranged": BOWS}, {"at": [250, 0]})
    state.units["East"].heading = "West"  # at 140 yards a tick
    assert order(state, wariness=1).point is None
    assert order(state, wariness=2).x < 0


def test_it_beats_steady_in_the_mirror_battle():
    field = wartable.load(SCENARIOS / "mirror-exalted2e.yaml").drawn_up()
    ours, _ = match(RULESET, [CUNNING, RULESET.tactics["steady"]], [field], 30, "test")
    assert sum(ours.wins) >= 0.6 * 30
