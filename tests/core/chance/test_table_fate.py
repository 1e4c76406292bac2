from types import SimpleNamespace

import pytest

from tests.helpers import Scripted
from wartable import Forbidden
from wartable.core.battle.history import Step
from wartable.core.battle.log import entries
from wartable.core.chance.answers import Answer, Boost
from wartable.core.chance.dice import Check, Dice, Pool, Total
from wartable.core.chance.table_fate import TableFate, Waiting
from wartable.core.state.seats import GM, Seat

PIKES = SimpleNamespace(name="Pikes", side=0)
ATTACK = Check("Attack", "Defense", ("misses", "hits"), opposed=True)
POOL = Pool("Rally", (0, 0, 0, 0, 0, 0, 1, 1, 1, 2), botches=True)


def attack(fate, **edges):
    return fate.check(ATTACK, PIKES, [("Attack", 3), ("mud", -1)], [("Defense", 12), ("wall", 2)], **edges)


def answered(ask, **answer):
    with pytest.raises(Waiting) as waiting:
        ask(TableFate("seed", [], lambda roll: True, None))
    return ask(TableFate("seed", [Answer(waiting.value.question, **answer)], lambda roll: True, None))


def working(fate, seat):
    return entries([Step({}, events=tuple(fate.events))], 0, seat)[0].rolls[0]


def test_a_check_reaches_its_number():
    assert [attack(Scripted(face)) for face in (11, 12)] == [0, 1]


def test_advantage_and_disadvantage_cancel_however_many():
    assert attack(Scripted((2, 12)), advantage=["charge"]) == 1
    assert attack(Scripted((2, 12)), disadvantage=["fog"]) == 0
    assert attack(Scripted((12,)), advantage=["charge", "Savage"], disadvantage=["fog"]) == 1


@pytest.mark.parametrize(("faces", "reason"), [((21,), "cannot show 21"), ((0,), "cannot show 0"), ((3, 4), "1 face")])
def test_impossible_faces(faces, reason):
    with pytest.raises(Forbidden, match=reason):
        attack(Scripted(faces))


def test_a_pool_is_typed_as_faces_or_successes():
    def rally(fate):
        return fate.pool(POOL, PIKES, [("Drill", 3)], [("Might", 1)])

    assert rally(Scripted((10, 7, 6))) == rally(Scripted(3)) == 4
    with pytest.raises(Forbidden, match="0 to 6"):
        rally(Scripted(7))
    assert answered(rally, faces=(7, 7, 7, 7, 7), boost=Boost("stunt", modifier=1, extra_dice=2)) == 7
    with pytest.raises(Forbidden, match="200 dice"):
        answered(rally, boost=Boost(extra_dice=198))


def test_a_botch_is_no_success_with_a_one():
    for faces, outcome in [((1, 4), "fails (a botch)"), ((2, 4), "fails"), ((1, 7), "passes")]:
        fate = Scripted(faces)
        fate.pool(POOL, PIKES, [("Drill", 2)], against=[("difficulty", 1)])
        assert fate.rolls[0].outcome == outcome


def test_a_total():
    assert Scripted((2, 6)).total(Total("Damage"), PIKES, Dice.parse("2d6+3"), [("axes", 2)]) == 13


def test_the_gm_adds_to_a_check():
    assert answered(attack, faces=(10,), boost=Boost(modifier=2)) == 1
    assert answered(attack, faces=(1, 12), boost=Boost(edge=1)) == 1
    assert answered(attack, faces=(1, 12), boost=Boost(edge=-1)) == 0


def test_an_answer_to_another_question_is_not_used():
    fate = Scripted(20)
    attack(fate, advantage=["charge"])
    with pytest.raises(Waiting):
        attack(TableFate("seed", fate.answers, lambda roll: True, None))


def test_each_seat_sees_its_part_of_the_working():
    fate = Scripted((15,))
    attack(fate)
    assert working(fate, GM).text == "d20: 15 + 3 Attack − 1 mud = 17 against Defense 14 (12 Defense + 2 wall)."
    assert working(fate, Seat(side=0)).text == "d20: 15 + 3 Attack − 1 mud = 17."
    assert working(fate, Seat(side=0, shared=(1,))) == working(fate, GM)
    theirs = working(fate, Seat(side=1))
    assert (theirs.brief, theirs.faces, theirs.outcome) == ("Attack", (), "hits")
    assert not any(letter.isdigit() for letter in theirs.text)
