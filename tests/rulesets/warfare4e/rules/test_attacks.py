import pytest

import wartable
from tests.rulesets.warfare4e.drill import Drill, duel, scenario, unit

BURST = {"range": 5, "burst": 1, "hit": {"damage": "basic"}}


def exactly(odds):
    return odds.hit, odds.mean


def test_worked_odds():
    like = scenario([unit("A", 0, 0)], [unit("B", 9, 9), unit("Wall", 9, 1, ac=40)])
    assert exactly(wartable.odds(like, "A", "B")) == pytest.approx((0.6, 5.55))
    assert exactly(wartable.odds(like, "A", "Wall")) == pytest.approx((0.05, 0.45))
    flank = scenario([unit("A", 4, 5), unit("Friend", 6, 5)], [unit("B", 5, 5)])
    assert exactly(wartable.odds(flank, "A", "B", "charge")) == pytest.approx((0.75, 6.9))


def test_a_charge_is_aimed_at_the_flank():
    drill = Drill([unit("A", 2, 5), unit("Friend", 6, 6)], [unit("B", 5, 5)])
    assert exactly(drill.odds("charge", target="B")) == pytest.approx((0.75, 6.9))


def test_a_natural_1_misses_at_any_bonus_and_a_critical_deals_the_maximum():
    drill = duel(a={"attack": 99})
    assert "missed" in drill.give("attack", 1, target="B")
    drill.turn_of("A")
    drill.give("attack", 20, target="B")
    assert drill["B"].hp == 32 - 12


@pytest.mark.parametrize(
    ("friend", "chance"),
    [
        (unit("Friend", 7, 5), 0.7),
        (unit("Friend", 7, 6), 0.6),
        (unit("Friend", 7, 5, "Light Artillery"), 0.7),
        (unit("Friend", 7, 5, "Siege"), 0.6),
        (unit("Friend", 7, 5, "Transport"), 0.6),
    ],
)
def test_flanking_needs_a_melee_ally_opposite(friend, chance):
    assert Drill([unit("A", 5, 5), friend], [unit("B", 6, 5)]).chance("attack", target="B") == chance


def test_combat_advantage_counts_once_and_a_dazed_ally_does_not_flank():
    drill = Drill([unit("A", 5, 4), unit("Friend", 7, 6)], [unit("B", 6, 5)])
    drill.set("Friend", dazed="save ends")
    assert drill.chance("attack", target="B") == 0.6
    drill.set("Friend", dazed="no")
    drill.set("B", grants_combat_advantage="start of next turn")
    assert drill.chance("attack", target="B") == 0.7


def test_woods_give_cover_against_ranged_attacks_and_flanking_counts_too():
    blue = [unit("A", 0, 0, range=5), unit("Friend", 2, 0), unit("Far", 4, 0, "Light Artillery")]
    drill = Drill(blue, [unit("B", 1, 0)], map=[".T..."])
    assert drill.chance("attack", target="B") == 0.7
    assert drill.chance("shoot", target="B") == 0.6
    assert drill.chance("shoot", unit="Far", target="B") == 0.5


def test_artillery_has_a_melee_attack_at_minus_2_and_provokes_by_shooting():
    drill = duel(a={"role": "Light Artillery"})
    assert (drill.chance("attack", target="B"), drill.chance("shoot", target="B")) == (0.5, 0.6)
    drill.give("shoot", "Attack", 2, 2, target="B")
    assert [roll.roll.who for roll in drill.fate.rolls] == ["B", "A"]


def test_siege_equipment_has_no_melee_attack():
    drill = duel(a={"role": "Siege"})
    assert {drill.refusal(do, target="B") for do in ("attack", "charge", "escalade")} == {
        "Siege equipment has no melee attack."
    }


def test_a_shot_needs_range_and_a_line():
    def refusal(row, *others):
        red = [unit("B", len(row) - 1, 0), *others]
        return Drill([unit("A", 0, 0, "Light Artillery")], red, map=[row]).refusal("shoot", target="B")

    assert not refusal(".~T,..")
    assert "out of range" in refusal(".......")
    assert "blocks the line" in refusal("..#..")
    assert "blocks the line" in refusal(".....", unit("Tower", 2, 0, "Fortification"))


def test_a_line_is_the_same_both_ways():
    grid = duel(map=["........", "..#.....", "....#...", ".#......", "...#..#.", "........"]).state.grid
    squares = [grid.square((x, y)) for x in range(8) for y in range(6) if grid.rows[y][x] == "."]
    assert all(grid.in_the_way(one, other) == grid.in_the_way(other, one) for one in squares for other in squares)


def test_an_area_rolls_damage_once_strikes_allies_and_takes_each_targets_own_modifiers():
    drill = Drill([unit("A", 4, 5), unit("Friend", 6, 5)], [unit("B", 5, 5), unit("C", 5, 4), unit("D", 9, 9)], BURST)
    drill.use("Let it pass", "Let it pass", 9, 7, 7, 3, at=[6, 4])
    assert [roll.total for roll in drill.fate.rolls] == [15, 15, 13, 7]
    assert [drill[name].hp for name in ("Friend", "B", "C", "D")] == [25, 25, 32, 32]


def test_a_blast_lies_next_to_the_company_and_does_not_provoke():
    drill = Drill(
        [unit("A", 5, 5)], [unit("B", 6, 5), unit("C", 8, 6), unit("D", 9, 5)], {"blast": 3, "hit": {"damage": 9}}
    )
    assert "next to the company" in drill.refusal("power", power="Trick", at=[6, 5])
    assert "next to the company" in drill.refusal("power", power="Trick", at=[8, 5])
    drill.use(9, 9, at=[7, 5])
    assert [drill[name].hp for name in "BCD"] == [23, 23, 32]


def test_resistance_comes_before_halving():
    drill = duel({"hit": {"damage": 17}, "half_on_miss": True}, b={"resist": [5]})
    drill.use(2, target="B")
    assert drill["B"].hp == 32 - 6


def test_resistance_and_vulnerability_go_by_type_and_apply_to_ongoing_damage():
    fire = {"hit": {"damage": 10, "type": "fire", "ongoing": 5}}
    for defences, left in (({"resist": ["3 fire", "9 cold"]}, 23), ({"vulnerable": ["fire 2"]}, 13)):
        drill = duel(fire, b=defences)
        drill.use(15, target="B")
        drill.give("end turn")
        assert drill["B"].hp == left


def test_a_power_can_attack_another_defence():
    assert duel({"against": "will", "hit": {}}, b={"will": 10}).chance("power", power="Trick", target="B") == 0.85


def test_bloodied_is_half_or_less():
    assert [duel(b={"hp": 33, "remaining": left})["B"].bloodied for left in (17, 16)] == [False, True]
