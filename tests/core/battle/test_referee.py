import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable import Forbidden
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.state.seats import GM

MIRROR = wartable.load(SCENARIOS / "mirror.yaml")


@pytest.fixture
def referee():
    return Referee.start(MIRROR.ruleset, MIRROR.spec, Head(5), MemoryHistory())


def faces(referee):
    return [answer.faces for answer in referee.step.answers]


def test_undo_and_the_same_order_roll_the_same_until_the_gm_asks_for_new_dice(referee):
    order = referee.listed()[0]
    referee.give(order)
    first = faces(referee)
    referee.undo()
    referee.give(order)
    assert faces(referee) == first
    rerolls = []
    for _ in range(4):
        referee.reroll()
        rerolls.append(faces(referee))
    assert any(rolled != first for rolled in rerolls)
    assert referee.head.at == 2


def test_the_opening_is_not_undone(referee):
    for move in (referee.undo, referee.redo, referee.reroll, referee.take_back):
        with pytest.raises(Forbidden):
            move()


def test_real_dice_are_asked_for_one_roll_at_a_time(referee):
    referee.head.real_dice = [0, 1]
    order, before = referee.listed()[0], referee.state
    referee.give(order)
    referee.give({"do": "dice", "faces": "10"})  # 10 + 3 reaches Defense 13
    assert (referee.step.question.name, referee.state) == ("Power", before)
    with pytest.raises(Forbidden, match="waiting"):
        referee.give({"do": "remove", "unit": "East 1"})
    referee.undo()
    assert referee.step.question.name == "Attack"
    referee.redo()
    referee.give({"do": "dice", "total": 8, "modifier": 2, "label": "downhill"})
    assert referee.state.units[order["target"]].remaining == 5


def test_a_waiting_order_is_taken_back_whole(referee):
    referee.head.real_dice = [0, 1]
    listed = referee.listed()
    referee.give(listed[0])
    referee.give({"do": "dice", "faces": [15]})
    referee.take_back()
    assert referee.listed() == listed


def test_roll_the_rest(referee):
    referee.head.real_dice = [0, 1]
    referee.give(referee.listed()[0])
    referee.give({"do": "roll the rest", "modifier": 30})
    assert referee.step.question is None
    assert len(faces(referee)) >= 2


def test_the_opponents_reply_is_undone_with_the_order(referee):
    side = referee.due
    referee.give({"do": "hand over", "side": referee.state.sides[1 - side]})
    before = referee.state
    referee.give(referee.listed()[0])
    assert (referee.due, referee.head.at) == (side, 4)
    after = referee.state
    referee.undo()
    assert referee.state == before
    referee.redo()
    assert referee.state == after


def test_handing_over_for_a_round_and_for_the_battle(referee):
    referee.give({"do": "hand over", "span": "round"})
    assert (referee.state.clock, referee.handed_over(0)) == (2, False)
    referee.give({"do": "hand over"})
    assert referee.state.outcome
    with pytest.raises(Forbidden, match="over"):
        referee.give({"do": "auto"})


@pytest.mark.parametrize(
    ("order", "winner"),
    [
        ({"do": "retreat", "side": "east"}, "West"),
        ({"do": "Surrender", "side": "West"}, "East"),
        ({"do": "call", "winner": "East"}, "East"),
        ({"do": "call"}, None),
    ],
)
def test_ending_by_a_word(referee, order, winner):
    referee.give(order)
    assert referee.state.outcome
    assert referee.state.winner == winner


def test_overrides_are_undone_without_touching_earlier_states(referee):
    before = referee.ruleset.state_json.dump_json(referee.state)
    referee.give({"do": "set", "unit": "east 1", "values": {"Attack": "−2", "remaining": 3}})
    unit = MIRROR.spec.sides[0].units[0].written() | {"name": "Latecomers"}
    referee.give({"do": "bring in", "side": "West", "unit": unit})
    referee.give({"do": "remove", "unit": "West 2"})
    units = referee.state.units
    assert (units["East 1"].card.attack, units["East 1"].remaining) == (-2, 3)
    assert (units["Latecomers"].on_field, units["West 2"].on_field) == (True, False)
    referee.go_to(1)
    assert referee.ruleset.state_json.dump_json(referee.state) == before


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("attack", "An order is an object"),
        ({"do": "atack"}, "Did you mean 'attack'"),
        ({"do": "attack", "unit": "East 1"}, "'target' is missing"),
        ({"do": "attack", "unit": "East 1", "target": "West 1", "twice": True}, "'twice' is not part"),
        ({"do": "set", "unit": "East 1", "values": {"remaining": "lots"}}, "whole number"),
        ({"do": "set", "unit": "East 1", "values": {"atack": 1}}, "Did you mean 'attack'"),
        ({"do": "bring in", "side": "East", "unit": {"name": "west 1", "type": "Levies", "size": 6}}, "taken"),
        ({"do": "roll for me"}, "not what the battle is waiting for"),
        ({"do": "begin"}, "already begun"),
        ({"do": "call", "winner": "North"}, "Unknown side"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(referee, order, reason):
    with pytest.raises(Forbidden, match=reason):
        referee.give(order)
    assert (referee.head.revision, referee.head.last) == (0, 1)


def test_the_log_names_those_who_make_the_same_roll(referee):
    referee.give({"do": "auto"})
    log = entries(referee.history.steps(0, referee.head.at), 0, GM)
    opening, attack = (entry.rolls for entry in log if entry.rolls)
    assert [roll.brief.partition(",")[0] for roll in opening[:2]] == ["East", "West"]
    assert attack[0].brief.startswith("Attack ")
