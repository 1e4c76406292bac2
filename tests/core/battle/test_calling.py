"""Players call out totals. In the mirror battle, Attack and Power are +3, and Defense and Toughness 13."""

import pytest

import wartable
from tests.helpers import SCENARIOS, Scripted
from wartable import Forbidden
from wartable.core.battle.history import Head, MemoryHistory, Step
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.chance.answers import Answer, Boost, rolled_by
from wartable.core.chance.dice import Dice, Total
from wartable.core.chance.events import Roll
from wartable.core.state.seats import GM, Seat
from wartable.core.state.standing import Standing

MIRROR = wartable.load(SCENARIOS / "mirror.yaml")
D20 = Roll("check", "Attack", "Ann", 0, (20,), (("sword", 5),))
DAMAGE = Roll("total", "Damage", "Ann", 0, (6, 6), (("bonus", 5),))
POOL = Roll("pool", "Damage", "Ann", 0, (10,) * 3, worth=(0, 0, 0, 0, 0, 0, 1, 1, 1, 2))


@pytest.fixture
def attacking():
    referee = Referee.start(MIRROR.ruleset, MIRROR.spec, Head(5, real_dice=[0, 1]), MemoryHistory())
    while referee.step.question:
        referee.give({"do": "roll the rest"})
    referee.give(referee.listed()[0])
    return referee


def last_entry(referee, seat=GM):
    return entries(referee.history.steps(0, referee.head.at), 0, seat)[-1]


@pytest.mark.parametrize(
    ("roll", "called", "natural", "as_called"),
    [
        (D20, 22, 17, False),
        (D20, 25, 20, False),
        (D20, 6, 1, False),
        (D20, 29, 19, True),  # no natural 20 can be told from it
        (D20, 3, 2, True),
        (DAMAGE, 14, 9, False),
        (DAMAGE, 24, 12, True),
        (POOL, 6, 6, False),
    ],
)
def test_a_called_number_is_the_total(roll, called, natural, as_called):
    rolled = rolled_by(Answer(roll, called=called), roll)
    assert (rolled.total, rolled.natural, rolled.as_called) == (called, natural, as_called)


def test_no_damage_is_called_below_nothing():
    with pytest.raises(Forbidden, match="less than 0"):
        rolled_by(Answer(DAMAGE, called=-4), DAMAGE)


@pytest.mark.parametrize(("roll", "faces"), [(DAMAGE, (1, 1)), (POOL, (2, 3, 4))])
def test_a_modifier_never_makes_damage_heal_and_the_terms_add_up(roll, faces):
    rolled = rolled_by(Answer(roll, faces, boost=Boost(modifier=-999)), roll)
    assert rolled.total == 0 == rolled.natural + sum(amount for _, amount in rolled.roll.bonus)


def test_the_0_of_a_d10_is_its_10():
    assert rolled_by(Answer(POOL, (0, 7, 1)), POOL).total == 3


def test_a_roll_of_no_dice_is_told_plainly():
    fate = Scripted()
    fate.total(Total("Damage"), Standing("Ann", 0), Dice((), 28))
    (entry,) = entries([Step({}, events=tuple(fate.events))], 0, GM)
    assert entry.rolls[0].text == "No dice: 28."


def test_a_total_that_the_dice_cannot_give_is_logged_as_called(attacking):
    attacking.give({"do": "dice", "called": 31})
    assert last_entry(attacking).rolls[0].text.startswith("d20 + 3 Attack, taken as called: 31")
    assert last_entry(attacking).rolls[0].outcome == "hits"


def test_a_boost_changes_the_roll_that_waits(attacking):
    attacking.give({"do": "boost", "edge": "advantage", "label": "High ground"})
    assert attacking.question.sides == (20, 20)
    attacking.give({"do": "dice", "faces": "2 10"}, Seat(side=attacking.due))
    assert (attacking.question.name, attacking.question.sides) == ("Power", (20,))


def test_one_undo_takes_back_a_finished_order_with_its_dice(attacking):
    before = attacking.head.at - 1
    attacking.give({"do": "dice", "called": 13})
    attacking.undo_order()
    assert attacking.question.name == "Attack"
    attacking.give({"do": "dice", "called": 13})
    attacking.give({"do": "dice", "called": 13})
    attacking.undo_order()
    assert attacking.head.at == before
    attacking.redo_order()
    assert attacking.head.at == attacking.head.last


def test_the_log_notes_what_changed_for_those_who_may_know(attacking):
    target, side = attacking.step.order["target"], attacking.due
    attacking.give({"do": "dice", "called": 13})
    attacking.give({"do": "dice", "called": 13})
    (hurt,) = [change for change in last_entry(attacking).changes if change.startswith(target)]
    assert "remaining from 6 to 5" in hurt
    assert f"{target}: status from unhurt to hurt." in last_entry(attacking, Seat(side=side)).changes
