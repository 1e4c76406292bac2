"""In 4e, where the GM can put a unit on any square."""

import pytest

from tests.core.story.staging import Staged, event, objective, written
from wartable import BadInput
from wartable.core.state.seats import Seat
from wartable.core.story.aims import aims_of
from wartable.exchange.scenarios import from_data

PLACES = [{"name": "Hill", "from": [6, 3], "to": [5, 1]}]
SPOTS = {"A": {"at": [0, 0]}, "B": {"at": [0, 4]}, "X": {"at": [11, 0]}, "Y": {"at": [11, 4]}}


def staged(*objectives, events=()):
    return Staged(
        "warfare4e", SPOTS, map=["." * 12] * 5, places=PLACES, objectives=list(objectives), events=list(events)
    )


@pytest.mark.parametrize(("square", "inside"), [("5, 1", True), ("6, 3", True), ("4, 1", False), ("6, 4", False)])
def test_both_corners_are_in_a_place(square, inside):
    battle = staged(objective({"reaches": {"unit": "A", "place": "Hill"}}))
    battle.set("A", square=square)
    assert (battle.state.winner == "West") == inside


def test_units_that_have_been_there_count_once_each():
    battle = staged(objective({"reaches": {"side": "West", "place": "Hill", "count": 2}}))
    for name, square in (("A", "5, 1"), ("A", "0, 0"), ("A", "5, 2"), ("A", "0, 0"), ("X", "6, 1")):
        battle.set(name, square=square)
    assert battle.view().objectives[0].gauges[0].words == "1 of 2 through"
    battle.set("B", square="5, 3")
    assert battle.state.winner == "West"


@pytest.mark.parametrize(("square", "far"), [("1, 0", "4 squares"), ("7, 4", "1 square"), ("9, 2", "3 squares")])
def test_an_escort_shows_how_far_is_left(square, far):
    battle = staged(objective({"reaches": {"unit": "A", "place": "Hill"}}))
    battle.set("A", square=square)
    assert [gauge.words for gauge in battle.view().objectives[0].gauges] == [f"A: {far} from Hill"]


def test_an_escape_shows_the_nearest_unit_that_is_not_yet_through():
    battle = staged(objective({"reaches": {"side": "West", "place": "Hill", "count": 2}}))
    battle.set("B", square="3, 4")
    assert battle.view().objectives[0].gauges[1].words == "B: 2 squares from Hill"
    battle.set("B", square="5, 3")
    assert battle.view().objectives[0].gauges[1].words == "A: 5 squares from Hill"


def test_on_open_ground_the_way_is_in_yards():
    hill = {"name": "Hill", "from": [300, 400], "to": [500, 500]}
    escort = objective({"reaches": {"unit": "A", "place": "Hill"}})
    battle = Staged("exalted2e", {"A": {"at": [0, 0]}}, places=[hill], objectives=[escort])
    assert battle.view().objectives[0].gauges[0].words == "A: 500 yards from Hill"


def test_an_enemy_in_the_place_starts_the_count_again():
    battle = staged(objective({"holds": {"side": "West", "place": "Hill", "for": 2}}))
    battle.set("A", square="5, 1")
    battle.wait_until(2)
    battle.set("X", square="6, 3")
    battle.wait_until(3)
    battle.set("X", square="11, 0")
    battle.wait_until(9)
    assert (battle.state.winner, battle.state.clock) == ("West", 4)


def test_what_is_lost_stays_lost_when_it_is_healed():
    battle = staged(objective({"all": [{"lost": "X"}, {"not": {"lost": "A"}}, {"at": 2}]}))
    battle.set("X", HP=0)
    battle.set("X", HP=40)
    battle.wait_until(2)
    assert battle.state.winner == "West"


def test_a_secret_is_kept_from_the_enemys_screen_and_tactics():
    secret = objective({"reaches": {"unit": "A", "place": "Hill"}}, secret=True)
    battle = staged(secret, events=[event({"lost": "B"}, {"arrive": "Y"})])
    assert [len(battle.view(Seat(side=side)).places) for side in (0, 1)] == [1, 0]
    assert (aims_of(battle.state, 0).errands["A"].name, aims_of(battle.state, 0).wards) == ("Hill", {"A": 1})
    assert aims_of(battle.state, 1) is None


def test_each_side_aims_at_its_own_objectives_and_against_the_enemys():
    hold = objective({"holds": {"side": "East", "place": "Hill"}}, "Take it", "East")
    battle = staged(objective({"after": 6}), objective({"lost": "X"}, "Slay", optional=True), hold)
    west, east = aims_of(battle.state, 0), aims_of(battle.state, 1)
    assert (west.stalls, west.hurries, list(west.targets), len(west.to_deny)) == (True, False, ["X"], 1)
    assert (east.stalls, east.hurries, list(east.wards), len(east.to_hold)) == (False, True, ["X"], 1)


def test_an_objective_does_not_name_a_hidden_unit_to_players():
    battle = staged(objective({"lost": "Y"}), events=[event({"at": 3}, {"arrive": "Y"})])
    assert [view.objectives[0].when for view in (battle.view(), battle.view(Seat(side=0)))] == [
        "the fighting has brought down Y",
        "",
    ]


@pytest.mark.parametrize(
    ("story", "message"),
    [
        ({"objectives": [objective({"lost": "Xx"})]}, "Unknown unit or character 'Xx'"),
        ({"objectives": [objective({"at": 1}, side="North")]}, "Unknown side 'North'"),
        ({"objectives": [objective({"holds": {"side": "West", "place": "Hill"}})]}, "Unknown place 'Hill'"),
        ({"objectives": [objective({"after": 101})]}, "ends with round 100"),
        ({"objectives": [objective({"at": 1, "lost": "X"})]}, "just one of these"),
        ({"objectives": [objective({"at": 1}, "Same")], "events": [event({"at": 1}, name="same")]}, "used twice"),
        ({"events": [event({"happened": "Two"}, name="One"), event({"happened": "One"}, name="Two")]}, "a loop"),
        ({"events": [event({"at": 1}, {"set": {"unit": "A", "values": {"luck": 1}}})]}, "Unknown number or condition"),
        ({"events": [event({"at": 1}, {"set": {"unit": "A", "values": {"HP": "lots"}}})]}, "whole number"),
    ],
)
def test_a_story_that_cannot_work_is_refused_before_the_battle(story, message):
    with pytest.raises(BadInput, match=message):
        from_data(written("warfare4e", **story))


def test_a_game_with_no_map_has_no_places():
    with pytest.raises(BadInput, match="no map"):
        from_data(written("foray5e", places=PLACES))
