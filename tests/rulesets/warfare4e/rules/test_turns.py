import pytest

from tests.helpers import Scripted
from tests.rulesets.warfare4e.drill import Drill, duel, scenario, unit
from wartable.core.battle.engine import Engine
from wartable.core.orders.commands import Begin
from wartable.rulesets.warfare4e.ruleset import RULESET


def initiative(first, second, *rolls):
    state = RULESET.deploy(scenario([unit("A", initiative=first)], [unit("B", initiative=second)]).spec)
    Engine(RULESET, state, Scripted(*rolls)).step(Begin())
    return "".join(state.order)


def test_initiative_ties_go_to_the_higher_modifier_and_then_to_chance():
    assert initiative(0, 0, 3, 4) == "BA"
    assert initiative(5, 2, 12, 15) == "AB"
    assert initiative(2, 5, 15, 12) == "BA"
    assert {initiative(2, 2, 9, 9, toss) for toss in (1, 2)} == {"AB", "BA"}


def test_an_action_is_traded_for_a_lesser_one_and_never_a_greater():
    drill = Drill([unit("A", 0, 0)], [unit("B", 5, 0)])
    drill.give("march", to=[2, 0])
    assert drill.state.now.actions == ("standard", "minor")
    drill.give("march", to=[4, 0])
    assert "No standard action" in drill.refusal("attack", target="B")
    assert "No move action" in drill.refusal("shift", to=[3, 0])
    assert drill.state.now.unit == "A"


def test_only_the_unit_whose_turn_it_is_acts():
    assert duel().refusal("attack", unit="B", target="A") == "It is the turn of A."


def test_a_free_power_is_used_once_a_turn_and_an_encounter_power_once():
    for usage, next_turn in (("at-will", ""), ("encounter", "has been used")):
        drill = duel({"action": "free", "usage": usage, "itself": {"temporary_hp": 1}})
        drill.use()
        assert drill.refusal("power", power="Trick")
        assert len(drill.state.now.actions) == 3
        drill.turn_of("A")
        refusal = drill.refusal("power", power="Trick")
        assert next_turn in refusal and bool(refusal) == bool(next_turn)


def test_ongoing_damage_comes_at_the_start_and_a_save_of_10_at_the_end():
    drill = duel({"effect": {"ongoing": 4, "slowed": "save ends"}})
    drill.use(target="B")
    assert drill["B"].hp == 32
    drill.give("end turn")
    assert drill["B"].hp == 28
    drill.give("end turn", 10, 9)
    assert [effect.what for effect in drill["B"].effects] == ["ongoing"]
    drill.give("end turn")
    drill.give("end turn", 10)
    assert (drill["B"].hp, drill["B"].effects) == (24, [])


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("end of this turn", 1),
        ("start of target's next turn", 1),
        ("end of target's next turn", 2),
        ("start of next turn", 3),
        ("end of next turn", 4),
    ],
)
def test_a_timed_effect_lasts_to_its_moment(duration, turns):
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5), unit("C", 9, 9)], {"effect": {"weakened": duration}})
    drill.use(target="B")
    for _ in range(turns):
        assert drill["B"].has("weakened")
        drill.give("end turn")
    assert not drill["B"].has("weakened")


def test_an_effect_of_a_fallen_unit_ends_where_its_turn_would_have_come():
    blue = [unit("A", 5, 5, remaining=1), unit("D", 0, 0)]
    drill = Drill(blue, [unit("B", 6, 5), unit("C", 9, 9)], {"effect": {"slowed": "end of next turn"}})
    drill.use(target="B")
    drill.turn_of("B")
    drill.give("attack", 15, 2, "Taken prisoner", target="A")
    assert drill["A"].status == "captured"
    drill.give("end turn")
    assert drill["B"].has("slowed")
    drill.give("end turn")
    assert (drill.state.now.unit, drill["B"].has("slowed")) == ("D", False)


def test_a_side_with_no_company_loses_though_it_has_siege_equipment():
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5, remaining=1), unit("Engine", 9, 9, "Siege")])
    drill.give("attack", 15, 2, "Dead", target="B")
    assert (drill["B"].status, drill.state.winner) == ("dead", "Blue")


def test_siege_equipment_holds_the_field_for_a_side_that_began_with_nothing_else():
    drill = Drill([unit("A", 5, 5)], [unit("Engine", 9, 9, "Siege")])
    drill.turn_of("A")
    assert drill.state.outcome is None


def test_a_reserve_holds_the_field_and_rolls_initiative_when_it_arrives():
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5, remaining=1), unit("Late", 5, 5, arrives=2)])
    assert "Unknown unit" in drill.refusal("attack", target="Late")
    drill.give("attack", 15, 2, "Dead", target="B")
    assert drill.state.outcome is None
    drill.give("end turn", 3)
    assert drill["Late"].status == "fighting"
    assert drill.state.adjacent(drill["Late"], drill["A"])


def test_the_gm_commits_a_reserve_early():
    drill = Drill([unit("A", 5, 5), unit("Late", 0, 0, arrives=9)], [unit("B", 6, 5)])
    drill.give("arrive", 3, unit="Late")
    assert drill.state.order == ["A", "B", "Late"]


def test_a_draw_comes_after_the_last_round():
    drill = duel(options={"round_limit": 2})
    for _ in range(4):
        assert drill.state.outcome is None
        drill.give("end turn")
    assert drill.state.outcome.winner is None


def test_a_fortification_is_held_until_a_round_or_lost():
    def held():
        red = [unit("B", 9, 9), unit("Keep", 6, 5, "Fortification")]
        return Drill([unit("A", 5, 5)], red, hold={"fortification": "keep", "until": 1})

    drill = held()
    drill.give("end turn")
    drill.give("end turn")
    assert drill.state.winner == "Red"
    drill = held()
    drill.give("fortify", target="Keep")
    assert drill.state.winner == "Blue"
