import pytest

from tests.campaign.waging import survivors_of
from tests.core.story.staging import Staged
from tests.rulesets.warfare4e.drill import Drill, scenario, unit
from wartable import BadInput, Forbidden
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.warfare4e.ruleset import RULESET

PIA = {"name": "Pia", "role": "leader", "source": "divine"}
FORD = {"name": "Ford", "from": [3, 3], "to": [4, 4]}


def event(*then, **when):
    return {"name": "Twist", "when": when or {"cue": True}, "then": list(then)}


def standing(drill, name):
    return next(each for each in RULESET.standings(drill.state) if each.name == name)


def survivors(drill, side):
    return {each.name: each for each in survivors_of(RULESET, drill.spec, drill.state, True).sides[side].units}


def test_a_unit_on_cue_is_the_gms_secret_and_keeps_nobody_in_the_battle():
    red = [unit("B", 6, 5), unit("Dragon", 6, 5, commander=PIA)]
    drill = Drill([unit("A", 5, 5)], red, events=[event({"arrive": "dragon"})])
    drill.turn_of("B")
    for seat in (Seat(side=0), Seat(side=1), Seat()):
        seen = [RULESET.board(drill.state, seat, {"unit": "Dragon"}), RULESET.units(drill.state, seat)]
        assert "Dragon" not in repr([seen, RULESET.what_ifs(drill.state)])
    assert RULESET.board(drill.state, GM, {}).reserves[0][1] == "by an event"
    assert RULESET.units(drill.state, GM)[-1]["arrives"] is None
    drill.set("B", "Dead", HP=0)
    assert drill.state.winner == "Blue"
    assert "Dragon" not in survivors(drill, 1)


def test_an_event_at_the_start_of_a_round_brings_a_unit_that_acts_in_it():
    drill = Drill(
        [unit("A", 5, 5)],
        [unit("B", 6, 5), unit("Wolves", 9, 9, initiative=5)],
        events=[event({"arrive": "Wolves"}, at=2)],
    )
    drill.give("end turn")
    drill.give("end turn", 20)
    assert (drill.state.clock, drill.state.now.unit, drill.at("Wolves")) == (2, "Wolves", (9, 9))


def test_a_transport_withdraws_on_its_own_turn_with_its_passengers_and_their_commander():
    blue = [unit("Cart", 2, 2, "Transport"), unit("Load", inside="Cart", commander=PIA, force="Elves"), unit("A", 0, 0)]
    away = event({"withdraw": "Cart"}, reaches={"unit": "Pia", "place": "Ford"})
    drill = Drill(blue, [unit("B", 9, 9)], places=[FORD], events=[away])
    assert "Cart withdrew from the field. Load withdrew" in drill.give("march", to=[3, 3])
    gone = [standing(drill, name) for name in ("Cart", "Load", "Pia")]
    assert {(each.alive, each.left, each.at, each.status) for each in gone} == {(True, True, None, "withdrawn")}
    assert (drill.state.story.lost, drill.state.now.unit) == ([], "A")
    load = survivors(drill, 0)["Load"]
    assert (load.commander.name, load.force) == ("Pia", "Elves")


def test_a_side_whose_last_company_withdraws_is_beaten():
    drill = Drill([unit("A", 5, 5)], [unit("B", 9, 9)], events=[event({"withdraw": "A"}, after=1)])
    drill.give("end turn")
    drill.give("end turn")
    assert (drill.state.winner, drill.state.clock) == ("Red", 1)


def test_a_commander_is_lost_with_their_company_but_not_when_the_gm_removes_it():
    def lost_after(*order, **fields):
        drill = Drill([unit("A", 5, 5, commander=PIA), unit("D", 0, 0)], [unit("B", 9, 9)], places=[FORD])
        drill.give(*order, unit="A", **fields)
        return drill.state.story.lost

    assert lost_after("set", "Dead", values={"HP": 0}) == ["A", "Pia"]
    assert lost_after("remove") == []


def test_ongoing_damage_meets_an_objective_before_its_victim_acts():
    wound = {"name": "Wound", "side": "Red", "when": {"hurt": "B"}}
    drill = Drill([unit("A", 5, 5), unit("B", 0, 0)], [unit("C", 9, 9)], objectives=[wound])
    drill.set("B", ongoing_damage=16)
    drill.give("remove", unit="A")
    assert drill.state.winner == "Red"


@pytest.mark.parametrize(("corner", "why"), [([20, 4], "off the map"), ([-1, 4], "off the map"), ([4.5, 4], "whole")])
def test_a_place_is_squares_on_the_map(corner, why):
    with pytest.raises(BadInput, match=why):
        scenario([unit("A")], [unit("B")], places=[{**FORD, "to": corner}])


def test_a_side_cannot_wait_wholly_for_an_event_nor_a_story_outlast_a_hold():
    with pytest.raises(BadInput, match="All the troops of Red wait for an event"):
        scenario([unit("A")], [unit("B")], events=[event({"arrive": "B"})])
    with pytest.raises(BadInput, match="ends with round 3"):
        red = [unit("B"), unit("Keep", role="Fortification")]
        scenario([unit("A")], red, hold={"fortification": "Keep", "until": 3}, events=[event(at=4)])


def test_the_board_marks_no_place_or_unit_of_an_enemys_secret():
    when = {"any": [{"lost": "A"}, {"holds": {"side": "Red", "place": "Ford"}}]}
    secret = {"name": "Plot", "side": "Red", "secret": True, "when": when}
    drill = Drill([unit("A", 5, 5, force="The Wood Elves")], [unit("B", 9, 9)], places=[FORD], objectives=[secret])
    blue, red = (RULESET.board(drill.state, Seat(side=side), {}) for side in (0, 1))
    assert (blue.places, blue.tokens[0].at_stake, blue.tokens[0].pennant) == ([], False, "WE")
    assert (vars(red.places[0]), red.tokens[0].at_stake) == (
        {"name": "Ford", "x": 3, "y": 3, "width": 2, "height": 2},
        True,
    )


def test_a_place_added_in_battle_must_be_on_the_map_too():
    battle = scenario([unit("A")], [unit("B")]).start(seed=1)
    with pytest.raises(Forbidden, match="off the map"):
        battle.give({"do": "add to story", "places": [{**FORD, "to": [20, 4]}]})


@pytest.mark.parametrize("whom", [{"force": "Elves"}, {"side": "West"}])
def test_the_opponent_does_not_stop_to_ask_what_became_of_a_company(whom):
    battle = Staged("warfare4e", {"A": {"force": "Elves"}, "X": {"hp": 1}, "Y": {"hp": 1}})
    battle.referee.head.automatic_reactions = False
    battle.give("hand over", **whom)
    battle.wait_until(20)
    assert battle.state.winner == "West"


def riding_for_the_ford(*then, blue=(), red=()):
    in_the_ford = event(*then, reaches={"unit": "Pia", "place": "Ford"})
    prince = unit("A", 1, 3, "Light Cavalry", commander=PIA)
    return Drill([prince, *blue], [unit("B", 7, 3), *red], places=[FORD], events=[in_the_ford])


def test_an_event_happens_as_a_unit_passes_through_its_place():
    drill = riding_for_the_ford({"arrive": "Friend"}, blue=[unit("Friend", 0, 0)])
    drill.give("march", 5, to=[6, 3], via=[[3, 3]])
    assert (drill.state.story.happened, drill.at("A")) == (["Twist"], (6, 3))


@pytest.mark.parametrize("order", [{"do": "march", "to": [6, 3]}, {"do": "charge", "target": "B"}])
def test_it_halts_there_if_the_event_brings_enemies(order):
    drill = riding_for_the_ford({"arrive": "Ambush"}, red=[unit("Ambush", 9, 9)])
    assert "A halted at 3, 3." in drill.give(order.pop("do"), 5, via=[[3, 3]], **order)
    assert (drill.at("A"), drill["B"].hp) == ((3, 3), 32)


def test_it_does_not_halt_on_a_friend():
    drill = riding_for_the_ford({"arrive": "Ambush"}, blue=[unit("Friend", 3, 3)], red=[unit("Ambush", 9, 9)])
    drill.give("march", 5, to=[6, 3], via=[[3, 3]])
    assert drill.state.adjacent(drill["A"], drill["Friend"])


def test_a_charge_strikes_nobody_if_the_event_takes_its_target_away():
    drill = riding_for_the_ford({"withdraw": "B"}, red=[unit("C", 9, 9)])
    drill.give("charge", target="B", via=[[3, 3]])
    assert (drill["B"].status, drill["B"].hp) == ("left", 32)


def test_it_halts_if_a_friend_arrives_on_the_square_that_it_was_making_for():
    drill = riding_for_the_ford({"arrive": "Friend"}, blue=[unit("Friend", 6, 3)])
    drill.give("march", 5, to=[6, 3], via=[[3, 3]])
    assert (drill.at("A"), drill.at("Friend")) == ((3, 3), (6, 3))
