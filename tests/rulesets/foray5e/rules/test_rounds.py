import pytest

from tests.helpers import Scripted
from tests.rulesets.foray5e.armies import Field, duel, leads, pc, scenario, unit, walls
from wartable.core.battle.engine import Engine
from wartable.core.orders.commands import Begin
from wartable.rulesets.foray5e.ruleset import RULESET


def three_a_side(**rest):
    return Field([unit(name) for name in ("A", "A2", "A3")], [unit(name) for name in ("B", "B2", "B3")], **rest)


def test_the_higher_d20_opens_every_round_and_a_tie_is_rolled_again():
    field = duel()
    field.state = RULESET.deploy(field.spec)
    field.give("begin", 7, 7, 3, 4)
    for clock in (1, 2):
        assert (field.state.clock, field.state.turn) == (clock, 1)
        field.refuses("next order goes to Them", "attack", unit="A", target="B")
        field.hold()


@pytest.mark.parametrize(
    ("rest", "orders"),
    [
        ({}, 3),
        ({"heroes": [pc(), pc("Bo", remaining=0), {"name": "Cy", "retainer": True}]}, 2),
        ({"heroes": [pc()], "orders_per_round": 5}, 5),
    ],
)
def test_orders_a_round(rest, orders):
    assert three_a_side(**rest).ready().state.orders_left == [orders, orders]


def test_a_unit_stays_exhausted_until_no_fresh_one_can_act():
    field = three_a_side(orders_per_round=2)
    for ours, theirs in (("A", "B"), ("A2", "B2")):
        field.attack(1, unit=ours)
        field.attack(1, unit=theirs, target="A")
    assert field.state.clock == 2
    field.refuses("exhausted", "attack", unit="A", target="B")
    field.attack(1, unit="A3")
    field.attack(1, unit="B3", target="A")
    assert not field["A"].exhausted
    field.refuses("one order a round", "attack", unit="A3", target="B")


def test_a_lone_unit_gets_one_order_and_one_refresh_a_round():
    field = duel({"traits": ["Regenerate"], "remaining": 5}, orders_per_round=4)
    field.attack(1)
    field.attack(1, unit="B", target="A")
    assert (field.state.clock, field["A"].remaining) == (2, 6)


def test_a_side_that_cannot_act_passes():
    field = Field([unit("A"), walls()], [unit("B", "Flying")])
    assert field.state.turn == 1


def test_free_turn_order():
    field = three_a_side(turn_order="free")
    field.attack(1, unit="B", target="A")
    assert field.state.turn is None
    field.give("next", side="them")
    field.refuses("next order goes to Them", "attack", unit="A", target="B")
    field.attack(1, unit="B2", target="A")
    assert field.state.orders_left == [3, 1]


def test_a_reserve_keeps_its_side_in_the_battle_and_arrives_on_time():
    field = Field([unit("A")], [unit("B"), unit("Late", arrives=3)])
    field.refuses(r"^Unknown unit 'Late'\.(?!.*Late)", "attack", unit="A", target="Late")
    field.give("remove", unit="B")
    assert (field.state.clock, field.targets("A")) == (3, {"Late"})


def test_fortifications_alone_lose():
    field = Field([unit("A")], [unit("B"), walls()])
    field.give("remove", unit="B")
    assert field.state.winner == "Us"


@pytest.mark.parametrize(("victory", "winner"), [("units", None), ("infantry", "Us")])
def test_victory_by_infantry(victory, winner):
    field = Field([unit("A", "Archers")], [unit("B", remaining=1), unit("C", "Archers")], victory=victory)
    field.attack(11, 11, 1)
    assert field.state.winner == winner


@pytest.mark.parametrize("do", ["retreat", "surrender"])
def test_giving_up(do):
    field = duel()
    field.give(do, side="Us")
    assert field.state.winner == "Them"


def test_the_round_limit_is_a_draw():
    field = duel(round_limit=2)
    field.hold()
    assert not field.state.outcome
    field.hold()
    assert (field.state.outcome.winner, field.state.clock) == (None, 2)


@pytest.mark.parametrize(
    ("toughness", "heroes", "draw"),
    [(20, [], False), (21, [], True), (21, [{"name": "Cy", "retainer": True}], False), (99, [pc()], False)],
)
def test_a_draw_when_neither_side_can_hurt_the_other(toughness, heroes, draw):
    field = duel({"toughness": 99}, {"toughness": toughness}, heroes=heroes)
    field.hold()
    assert bool(field.state.outcome) == draw


def test_a_side_of_only_walls_loses_at_once():
    state = RULESET.deploy(scenario([walls()], [unit("B")]).spec)
    Engine(RULESET, state, Scripted(2, 1)).step(Begin())
    assert state.winner == "Them"


def test_the_gm_changes_a_card_and_the_ground():
    field = duel()
    field.set("A", attack=2)
    field.give("modify", unit="B", stat="defense", label="Hill", amount=5)
    assert field.odds().hit == 0.35
    field.give("lift", unit="B", label="hill")
    assert field.odds().hit == 0.6
    field.refuses("never rolled", "modify", unit="B", stat="Defense", edge="advantage")


def test_the_gm_brings_in_a_unit_and_brings_one_back():
    field = Field([unit("A")], [unit("B"), unit("C")], heroes=[pc(leads=leads("A", "threatening yell", "B"))]).ready()
    field.set("B", remaining=0)
    assert (field.targets("A"), field["Ann"].leads) == ({"C"}, None)
    field.set("B", remaining=4)
    field.give("bring in", side="Them", unit=unit("D"))
    assert field.targets("A") == {"B", "C", "D"}
