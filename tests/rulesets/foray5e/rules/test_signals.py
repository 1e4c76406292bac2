import pytest

from tests.rulesets.foray5e.armies import Field, duel, pc, raid, unit, walls, win
from wartable.core.chance.events import Arrives, Falls

SKARN = {"commander": {"name": "Skarn"}}


def moments(fate):
    return [event for event in fate.events if isinstance(event, Arrives | Falls)]


def aims(fate):
    return [(rolled.roll.name, rolled.roll.who, rolled.roll.target) for rolled in fate.rolls]


def two_against_two(**theirs):
    return Field([unit("A"), unit("A2")], [unit("B", **theirs), unit("C")])


def test_a_destroyed_unit_falls_once_and_its_named_commander_with_it():
    field = two_against_two(remaining=1, **SKARN)
    assert moments(field.attack(11, 11, 1)) == [Falls("B", "destroyed", "A"), Falls("Skarn", "fell", "A")]
    assert moments(field.set("C", remaining=3)) == []


def test_a_unit_that_rallies_does_not_fall():
    assert moments(duel(theirs={"remaining": 1}).attack(11, 11, 15)) == []


def test_a_breached_fortification_falls():
    field = Field([unit("A", "Siege Engine", power=10)], [walls("B", level=1), unit("C")])
    fate = field.attack(10, 4)
    assert moments(fate) == [Falls("B", "fell", "A")]
    assert aims(fate) == [("Power", "A", "B"), ("Damage to the walls", "A", "B")]


def test_the_gm_destroys_revives_and_removes_a_unit():
    field = two_against_two()
    assert moments(field.set("B", remaining=0)) == [Falls("B", "destroyed")]
    assert moments(field.set("B", remaining=2)) == [Arrives("B")]
    assert moments(field.give("remove", unit="B")) == []


def test_a_reserve_arrives_when_it_is_due_or_committed():
    field = Field([unit("A"), unit("Due", arrives=2), unit("Late", arrives=9)], [unit("B")])
    assert moments(field.give("commit", unit="Late")) == [Arrives("Late")]
    field.give("hold")
    assert moments(field.give("hold")) == [Arrives("Due")]


@pytest.mark.parametrize(("arrives", "expected"), [(None, [Arrives("New")]), (5, [])])
def test_a_unit_that_is_brought_in_arrives_unless_it_waits_in_reserve(arrives, expected):
    assert moments(duel().give("bring in", side="Us", unit=unit("New", arrives=arrives))) == expected


def test_a_reserve_that_is_struck_out_does_not_fall():
    assert moments(two_against_two(arrives=3).set("B", remaining=0)) == []


def test_a_slain_commander_falls_once_even_if_the_unit_disbands():
    fate = raid({"remaining": 6, **SKARN}).give("enter", target="Skarn", damage=999)
    assert moments(fate) == [Falls("Skarn", "slain", "Ann"), Falls("B", "disbanded", "Ann")]


def test_a_commander_without_a_name_is_known_by_the_unit():
    assert moments(win(raid())) == [Falls("the commander of B", "slain", "Ann")]


def test_the_gm_kills_a_commander():
    assert moments(raid(SKARN).set("B", **{"commander HP": 0})) == [Falls("Skarn", "slain")]


def test_a_pc_falls_at_no_hit_points():
    field = raid(heroes=[pc(hp=1)], initiative=(17, 4, 1))
    fate = field.give("strike", 19, 10, target="Ann")
    assert moments(fate) == [Falls("Ann", "fell", "Commander")]
    assert aims(fate) == [("Attack roll", "Commander", "Ann"), ("Damage", "Commander", "Ann")]


def test_a_pc_whom_the_gm_sets_to_0_falls_once_and_one_who_is_removed_does_not():
    field = Field([unit("A")], [unit("B")], [pc("Ann"), pc("Bo"), pc("Cy")])
    assert moments(field.set("Ann", hp=0)) == [Falls("Ann")]
    assert moments(field.give("remove", unit="Bo")) == []


def test_attack_and_power_have_a_target_and_morale_has_none():
    fate = duel(theirs={"remaining": 6}).attack(11, 11, 15)
    assert aims(fate) == [("Attack", "A", "B"), ("Power", "A", "B"), ("Morale", "B", None)]


def test_a_save_is_rolled_by_the_one_who_saves():
    fate = raid().give("save effect", 3, 1, dc=15, targets=["Commander"], damage="1d6")
    assert aims(fate) == [("Damage", "Ann", "Commander"), ("Dexterity save", "Commander", None)]
