import pytest

from tests.core.story.staging import GAMES, Staged, event, objective, written
from wartable import Forbidden
from wartable.core.state.seats import GM, Seat

pytestmark = pytest.mark.parametrize("game", GAMES)
WEST, EAST = Seat(side=0), Seat(side=1)


@pytest.mark.parametrize("key", ["at", "after"])
def test_a_time_wins_in_its_own_round_even_if_the_clock_would_skip_it(game, key):
    battle = Staged(game, objectives=[objective({key: 2})])
    battle.wait_until(9)
    assert (battle.state.winner, battle.state.clock) == ("West", 2)


def test_the_start_of_a_round_comes_before_its_end_and_the_first_listed_counts(game):
    late, first, second = (objective(when, name, side) for when, name, side in (
        ({"after": 2}, "Late", "West"), ({"at": 2}, "First", "East"), ({"at": 2}, "Second", "West")))  # fmt: skip
    battle = Staged(game, objectives=[late, first, second])
    battle.wait_until(9)
    assert (battle.state.winner, battle.happened) == ("East", ["First"])


def test_an_objective_in_the_last_round_beats_the_draw(game):
    limit = {"tick_limit" if game == "exalted2e" else "round_limit": 3}
    battle = Staged(game, options=limit, objectives=[objective({"after": 3})])
    battle.wait_until(9)
    assert battle.state.winner == "West"


def test_a_unit_that_only_an_event_brings_is_the_gms_secret_until_then(game):
    battle = Staged(game, events=[event({"at": 2}, {"arrive": "y"}, say="Horns {0}!")])
    assert ["Y" in battle.names(seat) for seat in (GM, EAST, WEST)] == [True, False, False]
    assert not battle.view(EAST).coming_events
    battle.wait_until(2)
    assert "Y" in battle.names(WEST)
    assert "Horns {0}!" in battle.log(Seat())
    assert "Event" not in battle.log(EAST)


@pytest.mark.parametrize(("arrives", "winner"), [(None, "West"), (5, None)])
def test_only_a_reserve_with_a_time_of_its_own_keeps_a_beaten_side_in(game, arrives, winner):
    battle = Staged(game, {"Y": {"arrives": arrives}}, events=[event({"cue": True}, {"arrive": "Y"})])
    battle.give("remove", unit="X")
    assert battle.state.winner == winner


def test_an_event_comes_before_defeat(game):
    battle = Staged(game, events=[event({"hurt": "X"}, {"withdraw": "X"}, {"arrive": "Y"})])
    battle.weaken("X", 0.5)
    assert (battle.state.outcome, battle.standing("X").left, battle.standing("X").alive) == (None, True, True)


@pytest.mark.parametrize(
    ("objectives", "winner"), [([], "West"), ([objective({"happened": "Event"}, side="East")], "East")]
)
def test_a_side_whose_last_troops_withdraw_is_beaten_unless_that_is_its_objective(game, objectives, winner):
    battle = Staged(game, objectives=objectives, events=[event({"cue": True}, {"withdraw": "X"}, {"withdraw": "Y"})])
    battle.give("cue", name="event")
    assert battle.state.winner == winner


def test_hurt_is_half_strength_or_less(game):
    battle = Staged(game, objectives=[objective({"hurt": "X"})])
    battle.set("X", **{battle.dial: battle.full // 2 + 1})
    assert battle.state.outcome is None
    battle.weaken("X", 0.5)
    assert battle.state.winner == "West"


def test_a_unit_that_is_removed_or_withdrawn_is_not_lost_and_counts_as_it_left(game):
    goals = [objective({"lost": "X"}), objective({"losses": {"side": "East", "percent": 50}}, "Break them")]
    battle = Staged(game, objectives=goals)
    battle.weaken("X", 0.75)
    battle.give("remove", unit="X")
    battle.weaken("Y", 0.5)
    assert (battle.state.outcome, battle.state.story.worst_losses) == (None, [0, 37])
    battle.weaken("Y", 0.25)
    assert battle.happened == ["Break them"]


def test_a_reserve_counts_in_the_losses_once_it_arrives(game):
    battle = Staged(game, {"Y": {"arrives": 2}}, objectives=[objective({"losses": {"side": "East", "percent": 50}})])
    battle.weaken("X", 0.75)
    assert battle.state.story.worst_losses[1] == 25
    battle.wait_until(2)
    battle.weaken("X", 0.25)
    assert (battle.state.outcome, battle.state.story.worst_losses[1]) == (None, 37)


def test_an_optional_secret_ends_nothing_sets_off_an_event_and_stays_a_secret(game):
    goal = objective({"hurt": "X"}, optional=True, secret=True)
    dial = GAMES[game][1]
    battle = Staged(
        game, objectives=[goal], events=[event({"happened": "Goal"}, {"set": {"unit": "A", "values": {dial: "6"}}})]
    )
    battle.weaken("X", 0.5)
    assert (battle.state.outcome, battle.happened, battle.standing("A").size[0]) == (None, ["Goal", "Event"], 6)
    assert [len(battle.view(seat).objectives) for seat in (GM, WEST, EAST, Seat())] == [1, 1, 0, 0]
    assert ["Goal" in battle.log(seat) for seat in (WEST, EAST)] == [True, False]


def test_an_event_happens_once_is_undone_and_leaves_a_unit_that_is_gone_alone(game):
    battle = Staged(game, events=[event({"at": 5}, {"withdraw": "X"}, say="Boom.")])
    battle.give("remove", unit="X")
    battle.give("cue", name="Event")
    assert "With X gone" in battle.log()
    with pytest.raises(Forbidden, match="already"):
        battle.give("cue", name="Event")
    battle.referee.undo()
    assert battle.happened == []
    battle.wait_until(7)
    assert battle.log().count("Boom.") == 1


def test_a_cue_among_other_conditions_waits_for_them_unless_it_is_given_twice(game):
    battle = Staged(game, objectives=[objective({"all": [{"cue": True}, {"at": 9}]})])
    battle.give("cue", name="Goal")
    assert battle.state.outcome is None
    battle.give("cue", name="Goal")
    assert battle.state.winner == "West"


def test_the_gm_adds_to_a_battle_that_had_no_story_and_its_losses_so_far_count(game):
    battle = Staged(game)
    battle.weaken("X", 0.5)
    with pytest.raises(Forbidden, match="Unknown unit or character 'Nobody'"):
        battle.give("add to story", objectives=[objective({"lost": "Nobody"})])
    battle.give("add to story", objectives=[objective({"losses": {"side": "east", "percent": 50}})])
    assert battle.view().objectives[0].gauges[0].words == "25% lost, of 50%"
    assert battle.view(WEST).objectives[0].gauges == []
    adapter = battle.referee.ruleset.state_json
    assert adapter.validate_json(adapter.dump_json(battle.state)) == battle.state
    battle.weaken("Y", 0.5)
    assert battle.state.winner == "West"


def test_a_force_that_is_handed_over_acts_alone(game):
    battle = Staged(game, {"B": {"force": "Allies"}})
    battle.give("hand over", force="allies")
    for _ in range(12):
        if game == "foray5e" and battle.referee.waiting_forces():
            battle.give("pass to", force="Allies")
            assert battle.referee.history.steps(0, battle.referee.head.at)[-1].order["unit"] == "B"
        battle.referee.give(next(order for order in battle.referee.listed() if order["do"] == battle.idle))
    steps = battle.referee.history.steps(2, battle.referee.head.at)
    by_the_opponent = {
        step.order.get("unit", "B") for step in steps if not step.posted or step.order["do"] != battle.idle
    }
    assert by_the_opponent == {"B"}


def test_a_force_is_one_force_however_it_is_typed(game):
    battle = Staged(game, {"A": {"force": "Elves"}, "B": {"force": "elves"}})
    newcomer = written(game)["sides"][0]["units"][0] | {"name": "C", "force": "ELVES"}
    if game == "exalted2e":
        newcomer["commander"] = {"name": "Captain C"}
    with pytest.raises(Forbidden, match="'Elves' cannot be on both sides"):
        battle.give("bring in", side="East", unit=newcomer)
    battle.give("bring in", side="West", unit=newcomer)
    assert [battle.standing(name).force for name in "ABC"] == ["Elves"] * 3
