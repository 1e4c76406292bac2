from typing import get_args

import pytest

from tests.rulesets.warfare4e.drill import Drill, duel, unit
from wartable.core.chance.events import Arrives, Falls, Moves, RoundBegins, RoundEnds, Signal

PAT = {"name": "Pat", "role": "leader", "source": "martial"}


def signals(drill):
    return [event for event in drill.fate.events if isinstance(event, get_args(Signal))]


def far_foe():
    return [unit("Foe", 18, 1)]


def wagon(**fields):
    return [unit("Wagon", 5, 5, "Transport", **fields), unit("Rider", inside="Wagon")]


@pytest.mark.parametrize(("do", "to"), [("march", (7, 5)), ("double-time", (9, 5)), ("shift", (6, 5))])
def test_a_move_is_signalled_once_at_its_end(do, to):
    drill = Drill([unit("A", 5, 5)], far_foe())
    drill.give(do, to=to)
    assert signals(drill) == [Moves("A", to)]


def test_a_charge_and_a_push_are_moves():
    drill = Drill([unit("A", 5, 5)], [unit("B", 8, 5)])
    drill.give("charge", 1, target="B")
    assert signals(drill) == [Moves("A", (7, 5))]
    drill = duel({"effect": {"push": 2}})
    drill.use("to 8, 5", target="B")
    assert signals(drill) == [Moves("B", (8, 5))]


def test_a_company_cut_down_on_the_march_moves_as_far_as_it_got_and_then_falls():
    drill = Drill([unit("A", 5, 5, remaining=1), unit("Other", 0, 0)], [unit("B", 7, 4)])
    drill.give("march", "Attack", 15, 5, "Dead", to=(7, 5), via=[(6, 5)])
    assert signals(drill) == [Moves("A", (6, 5)), Falls("A", "wiped out", "B")]


def test_passengers_move_with_their_transport_and_when_they_leave_it():
    drill = Drill([*wagon(), unit("Late", inside="Wagon", arrives=3)], far_foe())
    drill.give("march", to=(8, 5))
    assert signals(drill) == [Moves("Wagon", (8, 5)), Moves("Rider", (8, 5))]
    drill.turn_of("Rider")
    drill.give("disembark", to=(9, 5))
    assert signals(drill) == [Moves("Rider", (9, 5))]


@pytest.mark.parametrize(("lot", "how"), [("Dead", "wiped out"), ("prisoner", "taken prisoner")])
def test_a_commander_falls_with_their_company(lot, how):
    drill = duel(b={"remaining": 1, "commander": PAT})
    drill.give("attack", 15, 5, lot, target="B")
    assert signals(drill) == [Falls("B", how, "A"), Falls("Pat", "fell with their company", "A")]


def test_ongoing_damage_is_credited_to_whoever_caused_it():
    drill = duel({"effect": {"ongoing": 5}}, b={"remaining": 5})
    drill.use(target="B")
    drill.give("end turn", "Dead")
    assert signals(drill) == [Falls("B", "wiped out", "A")]


def test_a_captor_does_not_fall_until_the_equipment_that_it_crews_does():
    drill = Drill([unit("A", 5, 5, commander=PAT)], [unit("Ram", 6, 5, "Siege", remaining=1), *far_foe()])
    drill.give("attack", 15, 5, "Take control", target="Ram")
    assert signals(drill) == [Falls("Ram", "wrecked", "A"), Falls("Ram", "captured", "A")]
    drill.set("Ram", HP=0)
    assert signals(drill) == [
        Falls("Ram", "wrecked"),
        Falls("A", "lost with the siege equipment"),
        Falls("Pat", "fell with their company"),
    ]


def test_a_fortification_falls_when_it_changes_hands_by_an_order_or_by_the_gm():
    for take in (lambda drill: drill.give("fortify", target="Keep"), lambda drill: drill.set("A", square="6, 5")):
        drill = Drill([unit("A", 5, 5)], [unit("Keep", 6, 5, "Fortification"), *far_foe()])
        assert "Keep passed to Blue." in take(drill)
        assert signals(drill) == [Moves("A", (6, 5)), Falls("Keep", "captured", "A")]


def test_passengers_with_no_land_near_fall_with_their_ship():
    ship = [unit("Ship", 4, 1, "Transport", travels="water"), unit("Rider", inside="Ship")]
    drill = Drill(ship, [unit("B", 0, 0)], map=[".~~~~~"] * 3)
    drill.set("Ship", HP=0)
    assert signals(drill) == [Falls("Ship", "destroyed"), Falls("Rider", "wiped out")]


def test_what_the_gm_removes_does_not_fall():
    drill = Drill([*wagon(), unit("A", 0, 0, commander=PAT)], far_foe())
    drill.give("remove", unit="A")
    assert signals(drill) == []
    drill.give("remove", unit="Wagon")
    assert signals(drill) == []


def test_a_reserve_and_its_passengers_arrive_between_two_rounds():
    drill = Drill([unit("A", 0, 0), *wagon(arrives=2)], far_foe())
    drill.give("end turn")
    drill.give("end turn", 3, 2)
    assert signals(drill) == [RoundEnds(1), Arrives("Wagon"), Arrives("Rider"), RoundBegins(2)]


def test_a_unit_that_the_gm_brings_in_or_revives_arrives_and_a_new_reserve_does_not():
    drill = duel()
    drill.give("bring in", side="Red", unit=unit("Late", 9, 9, arrives=4))
    assert signals(drill) == []
    drill.give("bring in", 3, side="Red", unit=unit("C", 9, 5))
    assert signals(drill) == [Arrives("C")]
    drill.set("C", "Dead", HP=0)
    drill.set("C", HP=5)
    assert signals(drill) == [Arrives("C")]


def test_the_round_ends_before_a_hold_is_won_even_at_the_round_limit():
    blue = [unit("A", 0, 0), unit("Keep", 5, 5, "Fortification")]
    drill = Drill(blue, far_foe(), hold={"fortification": "Keep", "until": 1}, options={"round_limit": 1})
    drill.give("end turn")
    drill.give("end turn")
    assert signals(drill) == [RoundEnds(1)]
    assert drill.state.winner == "Blue"


def test_each_roll_names_its_target_but_the_one_damage_roll_of_a_whole_area():
    drill = duel()
    drill.give("attack", 15, 5, target="B")
    assert [rolled.roll.target for rolled in drill.fate.rolls] == ["B", "B"]
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5), unit("C", 4, 5)], {"burst": 1, "hit": {"damage": "basic"}})
    drill.use(15, 15, 5)
    assert [rolled.roll.target for rolled in drill.fate.rolls] == ["B", "C", None]


def test_a_company_cut_down_before_its_first_step_has_not_moved():
    drill = duel(a={"remaining": 1})
    drill.give("march", "Attack", 15, 5, "Dead", to=(3, 5))
    assert signals(drill) == [Falls("A", "wiped out", "B")]
