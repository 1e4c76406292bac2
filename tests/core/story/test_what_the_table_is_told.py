"""The same in every ruleset."""

import pytest

from tests.core.story.staging import GAMES, Staged, event
from wartable.core.battle.log import entries
from wartable.core.chance.events import Roll
from wartable.core.state.seats import GM, Seat
from wartable.core.story.showing import StoryView

pytestmark = pytest.mark.parametrize("ruleset", GAMES)
SEATS = {"GM": GM, "own side": Seat(side=1), "enemy": Seat(side=0), "spectator": Seat()}


def who_reads(staged, words):
    steps = staged.referee.history.steps(0, staged.referee.head.at)
    return [name for name, seat in SEATS.items() if words in repr(entries(steps, 0, seat))]


@pytest.mark.parametrize(
    ("arrival", "events", "readers"),
    [
        ({}, [event({"cue": True}, {"arrive": "Y"})], ["GM"]),
        ({"arrives": 50}, [], ["GM", "own side"]),
        ({}, [], [*SEATS]),
    ],
)
def test_a_force_that_is_handed_over_is_as_secret_as_its_units(ruleset, arrival, events, readers):
    staged = Staged(ruleset, {"Y": {"force": "Traitor Baron", **arrival}}, events=events)
    staged.give("hand over", force="traitor baron", tactics="careless")
    staged.give("hand over", force="Traitor Baron", span="no longer")
    assert who_reads(staged, "Traitor Baron") == readers


def test_no_edit_of_a_unit_that_waits_for_its_cue_gives_it_away(ruleset):
    staged = Staged(ruleset, {"Y": {"name": "Yonder"}}, events=[event({"cue": True}, {"arrive": "Yonder"})])
    staged.weaken("Yonder", 0.5)
    staged.give("remove", unit="Yonder")
    assert who_reads(staged, "Yonder") == ["GM"]


def test_an_event_that_waits_for_half_strength_says_so(ruleset):
    staged = Staged(
        ruleset, events=[event({"hurt": "A"}), event({"all": [{"cue": True}, {"not": {"hurt": "B"}}]}, name="Other")]
    )
    sentences = [each.when for each in StoryView(staged.referee.ruleset, staged.state, GM).coming_events]
    assert sentences == ["half the strength of A is gone", "the GM says so and over half the strength of B is left"]


def test_the_opponent_fights_it_out_with_its_own_dice(ruleset):
    staged = Staged(ruleset)
    staged.referee.head.real_dice = [0, 1]
    staged.give("hand over", span="battle")
    assert staged.state.outcome


def test_the_log_marks_a_call_that_the_dice_cannot_give(ruleset):
    staged = Staged(ruleset)
    staged.referee.head.real_dice = [1]
    while not isinstance(staged.referee.question, Roll):
        staged.give("auto")
    staged.referee.give({"do": "dice", "called": 99}, Seat(side=1))
    assert who_reads(staged, "The dice cannot give the 99") == ["GM", "own side"]
