import pytest

from tests.campaign.waging import survivors_of
from tests.rulesets.foray5e.armies import Field, edge_of, scenario, unit, walls
from wartable.core.faults import BadInput
from wartable.core.state.seats import GM
from wartable.rulesets.foray5e.ruleset import RULESET


def siege(attacker="Infantry", **theirs):
    return Field([unit("A", attacker)], [unit("B", behind="walls", **theirs), walls()])


# Defense 11 is 13 behind walls, which a d20 reaches 8 times in 20.
@pytest.mark.parametrize(
    ("attacker", "hit"),
    [("Archers", 0.4), ("Siege Engine", 0.4), ("Flying", 0.5), ("Levies", 0.16), ("Infantry", 0.16), ("Cavalry", 0.16)],
)
def test_walls_give_cover_from_all_but_fliers_and_must_be_stormed(attacker, hit):
    assert siege(attacker).odds().hit == pytest.approx(hit)


def test_the_roll_and_the_card_name_the_walls():
    field = siege()
    card = RULESET.board(field.state, GM, {}).armies[1].cards[0]
    assert (card.figures[2].text, card.tags) == ("13", [("Behind Walls", "")])
    [rolled] = field.attack(12).rolls
    assert (rolled.roll.against, edge_of(rolled)) == ((("Defense", 11), ("Walls", 2)), -1)


def test_no_charge_goes_in_or_out():
    siege("Cavalry").refuses("Walls would be in front of B", "charge", unit="A", target="B")
    sally = Field([unit("A", "Cavalry", behind="Walls"), walls()], [unit("B")])
    sally.refuses("Walls would be in front of A", "charge", unit="A", target="B")
    assert RULESET.steady(sally.state).do == RULESET.steady(siege("Cavalry").state).do == "attack"


def test_cover_ends_with_the_walls():
    field = siege()
    words = field.set("Walls", remaining=0).words()
    assert "Walls fell. That left B in the open. The side's Morale bonus dropped from 3 to 0." in words
    assert field.odds().hit == 0.5
    assert survivors_of(RULESET, field.spec, field.state, True).sides[1].units[0].behind is None


def test_the_gm_moves_a_unit_out_and_back():
    field = siege("Archers")
    field.set("B", behind="nothing")
    assert field.odds().hit == 0.5
    field.set("B", behind="Walls")
    assert field.odds().hit == 0.4


def test_the_opponent_prefers_a_unit_in_the_open():
    field = Field([unit("A")], [unit("B", behind="Walls"), unit("C"), walls()])
    assert RULESET.steady(field.state).target == "C"


@pytest.mark.parametrize(
    ("ours", "message"),
    [
        ([unit("A", behind="Walls")], "Its side has no fortification"),
        ([unit("A", behind="Gat"), walls("Gate")], "Did you mean 'Gate'"),
        ([unit("A"), walls("Gate"), walls("Keep") | {"behind": "Gate"}], "Only troops"),
    ],
)
def test_it_takes_troops_and_a_fortification_of_their_side(ours, message):
    with pytest.raises(BadInput, match=message):
        scenario(ours, [unit("B"), walls()])


def test_the_builder_offers_its_own_walls_and_balancing_keeps_them():
    spec = siege().spec
    assert RULESET.muster.offers(spec, ("sides", 1, "units", 0, "behind")) == ["Walls"]
    assert "Leave Walls at home" not in [change.words for change in RULESET.muster.changes(spec, 1, False)]
