"""What a story can ask of the rules."""

import pytest

import wartable
from tests.helpers import SCENARIOS, Scripted
from tests.rulesets.exalted2e.field import CHAMPION, FAR, SEER, battle, give, scenario, seen, turn_of, unit
from wartable.core.faults import BadInput
from wartable.core.scenario.story import Place
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.ruleset import RULESET

HIDDEN = {"name": "Ambush", "when": {"cue": True}, "then": [{"arrive": "Hidden"}]}
REAR = [unit("Rear", at=[400, 0])]


def standing(state, name):
    return next(each for each in RULESET.standings(state) if each.name == name)


def wins_when(side, **when):
    return [{"name": "Win", "side": side, "when": when}]


def test_a_unit_on_cue_is_the_gms_secret_and_does_not_save_its_side():
    state = battle(friends=[unit("Hidden", at=[-300, 0])], events=[HIDDEN])
    own = Seat(side=0)
    assert "Hidden" not in repr([RULESET.units(state, own), RULESET.board(state, own, {}), RULESET.what_ifs(state)])
    assert "arrives by an event" in repr(RULESET.board(state, GM, {}))
    give(state, "remove", unit="West")
    assert state.winner == "Dusk"


def test_a_unit_that_withdraws_takes_its_duellist_and_is_not_lost():
    state = battle({"heroes": [CHAMPION]}, {"heroes": [CHAMPION | {"name": "Rival"}]}, foes=REAR)
    give(state, "attack", 0, rest=1, target="East")
    give(state, "challenge", "Accept", character="Hero", rival="Rival")
    RULESET.withdraw(state, "East", Scripted())
    assert (state.duel, state.units["West"].engaged) == (None, ())
    for each in (standing(state, "East"), standing(state, "Rival")):
        assert (each.alive, each.left, each.at) == (True, True, None)


def test_a_split_is_neither_a_loss_nor_fresh_strength():
    west = {"heroes": [CHAMPION], "force": "Allies"}
    state = battle(west, {"at": FAR}, objectives=wins_when("Dusk", losses={"side": "Dawn", "percent": 40}))
    give(state, "split", 1, character="Hero", members=20)
    assert (state.story.worst_losses[0], seen(state, "Hero's Company")["force"]) == (0, "Allies")
    give(state, "set", unit="West", values={"members": 10})  # 20 of the 50
    assert state.winner == "Dusk"


def test_a_character_who_rejoins_a_unit_is_not_hurt_with_it():
    state = battle({"heroes": [CHAMPION]}, {"at": FAR}, objectives=wins_when("Dusk", hurt="Hero"))
    give(state, "split", 1, character="Hero")
    give(turn_of(state, "West"), "merge", 1, 1, other="Hero", commander="West Captain")
    give(state, "set", unit="West", values={"members": 20})
    assert state.outcome is None
    give(state, "set", unit="Hero", values={"wounds": 4})
    assert state.winner == "Dusk"


def test_a_reformed_unit_is_still_the_one_that_the_story_names():
    events = [{"name": "Heartened", "when": {"cue": True}, "then": [{"set": {"unit": "East", "values": {"might": 2}}}]}]
    state = battle(east={"at": FAR, "sorcerers": [SEER]}, events=events)
    give(state, "set", unit="East Captain", values={"wounds": 7})
    give(turn_of(state, "Seer"), "reform", 1, troops="East")
    give(state, "cue", name="Heartened")
    assert ("East" in state.story.lost, state.units["East"].troops.might) == (True, 2)


def test_a_named_relay_is_lost_with_the_unit():
    east = {"members": 10, "wounds": 6, "relays": [{"name": "Drummer"}]}
    state = battle(east=east, foes=REAR, objectives=wins_when("Dawn", lost="Drummer"))
    assert "Drummer went down with East." in give(state, "attack", 5, 1, 1, target="East").words()
    assert state.winner == "Dawn"


def test_a_lone_character_is_not_troops():
    state = battle({"members": 1, "close": None}, friends=[unit("Friend", at=[-300, 0])])
    assert [standing(state, name).troops for name in ("West", "Friend")] == [False, True]
    assert standing(state, "Friend").members == (50, 50)


def test_whom_the_gm_removes_has_left():
    foes = [*REAR, unit("Scout", members=1, close=None, at=FAR), unit("Reserve", arrives=9)]
    state = battle(east={"heroes": [CHAMPION]}, foes=foes)
    give(state, "set", unit="Hero", values={"wounds": 7})
    for name in ("Hero", "Rear", "Scout Captain", "Reserve"):
        give(state, "remove", unit=name)
    for name in ("Hero", "Rear", "Rear Captain", "Scout", "Scout Captain", "Reserve"):
        assert (standing(state, name).status, standing(state, name).left) == ("removed", True)
    assert state.units["East"].members == 49


def test_a_place_must_be_on_the_field():
    places = [{"name": "Hill", "from": [0, 0], "to": [900, 50]}]
    assert battle(places=places).edges.right == 1400
    with pytest.raises(BadInput, match="beyond the edges"):
        scenario(places=places, edges={"left": -99, "top": -99, "right": 99, "bottom": 99})


def test_the_goat_pass_is_decided_by_the_snow_at_the_latest():
    forecast = wartable.forecast(wartable.load(SCENARIOS / "the-pass.yaml"), 20, seed=1)
    assert forecast.draw == 0
    assert forecast.length_at(1) <= 30


def test_a_place_added_in_battle_must_be_within_edges_that_the_scenario_left_out():
    fight = scenario(places=[{"name": "Hill", "from": [0, 0], "to": [900, 50]}]).start(seed=1)
    fight.give({"do": "add to story", "places": [{"name": "Brink", "from": [1300, 0], "to": [1400, 50]}]})
    with pytest.raises(wartable.Forbidden, match=r"'Abyss' runs beyond the edges of the field: x -?\d+ to 1400"):
        fight.give({"do": "add to story", "places": [{"name": "Abyss", "from": [1300, 0], "to": [1401, 50]}]})


def marching_through_the_ford(*then):
    """A tick's march is 140 yards, and the ford is 10 across."""
    ford = {"name": "Ford", "from": [50, -20], "to": [60, 20]}
    event = {"name": "Splash", "when": {"reaches": {"unit": "West Captain", "place": "Ford"}}, "then": list(then)}
    hidden = [unit("Hidden", at=[55, 300])] if then else []
    state = battle({"move": 2}, {"at": [1000, 0]}, foes=hidden, places=[ford], events=[event], waiting=9)
    give(state, "guard", rest=1, x=400, y=0)
    return state.story.happened, state.units["West"].x


def test_an_event_happens_as_a_unit_passes_through_its_place_and_halts_it_if_enemies_come():
    assert marching_through_the_ford() == (["Splash"], 400)
    assert marching_through_the_ford({"arrive": "Hidden"}) == (["Splash"], 50)


@pytest.mark.parametrize(
    ("start", "end", "entrance"),
    [
        ((0, 0), (100, 100), (50, 50)),
        ((55, 200), (55, 0), (55, 90)),
        ((0, 0), (100, 20), None),
        ((0, 0), (49, 49), None),
    ],
)
def test_where_a_straight_move_enters_a_place(start, end, entrance):
    ford = Place.model_validate({"name": "Ford", "from": [50, 40], "to": [60, 90]})
    assert ford.entered_at(start, end) == pytest.approx(entrance)
