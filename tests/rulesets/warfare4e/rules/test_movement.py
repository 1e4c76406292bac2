import heapq
from itertools import islice, product

from hypothesis import given
from hypothesis import strategies as st

import wartable
from tests.rulesets.warfare4e.drill import Drill, duel, scenario, unit
from wartable.core.grid.squares import grid_of, squares_of
from wartable.rulesets.warfare4e.ruleset import RULESET


def alone(*rows, **fields):
    return Drill(
        [unit("A", 0, 0, **fields)],
        [unit("B", 0, len(rows) + 1)],
        map=[*rows, *["#" * len(rows[0]), "." * len(rows[0])]],
    )


def test_march_double_time_and_shift():
    drill = alone(*["......"] * 6)
    for do, most in (("march", 2), ("double-time", 4), ("shift", 1)):
        assert not drill.refusal(do, to=[most, most])
        assert drill.refusal(do, to=[most + 1, 0])


def test_difficult_ground_costs_2_and_cannot_be_shifted_into():
    for rough in ",T":
        drill = alone(f".{rough}..")
        assert not drill.refusal("march", to=[1, 0])
        assert drill.refusal("march", to=[2, 0])
        assert "not into difficult ground" in drill.refusal("shift", to=[1, 0])
    assert not alone(".,T.", mercenaries=["Marsh Guides"]).refusal("march", to=[2, 0])


def test_water_and_walls_stop_a_march_and_only_a_blocking_corner_cannot_be_cut():
    assert alone(".~.").refusal("double-time", to=[2, 0])
    assert not alone(".~.", travels="air").refusal("march", to=[2, 0])
    assert alone(".#", "..").refusal("shift", to=[1, 1])
    assert not alone(".~", "~.").refusal("shift", to=[1, 1])


def test_allies_are_passed_and_enemies_are_not_and_neither_is_stood_on():
    drill = Drill([unit("A", 2, 0), unit("Friend", 1, 0)], [unit("B", 3, 0)], map=["....."])
    assert not drill.refusal("march", to=[0, 0])
    assert "free square" in drill.refusal("march", to=[1, 0])
    assert drill.refusal("march", to=[4, 0])
    assert "off the map" in drill.refusal("march", to=[-1, 0])


@given(st.lists(st.text(".,~#", min_size=5, max_size=5), min_size=4, max_size=4))
def test_the_quick_flood_agrees_with_a_plain_search(rows):
    rows[0] = "." + rows[0][1:]
    costs, queue = {}, [(0, 0, 0)]
    while queue:
        cost, x, y = heapq.heappop(queue)
        if costs.setdefault((x, y), cost) == cost:
            for to_x, to_y in product(range(max(0, x - 1), min(5, x + 2)), range(max(0, y - 1), min(4, y + 2))):
                if rows[to_y][to_x] in ".," and "#" not in rows[y][to_x] + rows[to_y][x] and (to_x, to_y) not in costs:
                    heapq.heappush(queue, (cost + 1 + (rows[to_y][to_x] == ","), to_x, to_y))
    grid = grid_of(rows)
    flood = enumerate(islice(grid.goings["land"].flood(1), 99))
    assert {grid.point(square): cost for cost, area in flood for square in squares_of(area)} == costs


def test_leaving_a_square_provokes_even_for_another_adjacent_one_and_once_a_turn():
    drill = duel()
    drill.give("march", "Attack", 9, 2, to=[6, 4])
    assert drill["A"].hp == 26
    drill.give("march", to=[8, 4])


def test_an_opportunity_attack_is_optional_and_a_shift_gives_none():
    drill = duel()
    drill.give("shift", to=[5, 4])
    drill.give("double-time", "Let it pass", to=[1, 4])
    assert drill["A"].hp == 32


def test_a_mover_that_drops_stops_there():
    drill = Drill([unit("A", 5, 5, remaining=1), unit("D", 0, 0)], [unit("B", 6, 5)])
    drill.give("march", "Attack", 9, 2, "Dead", to=[3, 5])
    assert (drill.at("A"), drill.state.now.unit) == ((5, 5), "D")


def test_the_path_avoids_opportunity_attacks_and_waypoints_choose_another():
    def riders():
        return Drill([unit("A", 2, 5, "Light Cavalry")], [unit("B", 5, 5)])

    riders().give("march", to=[8, 5])
    riders().give("march", "Let it pass", to=[8, 5], via=[[5, 4]])
    assert riders().refusal("march", to=[8, 5], via=[[2, 0]])


def test_siege_equipment_and_the_dazed_make_no_opportunity_attack():
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5), unit("Engine", 6, 6, "Siege")])
    drill.set("B", dazed="save ends")
    drill.give("march", to=[3, 5])


def test_double_time_grants_combat_advantage_until_its_next_turn_with_no_attack_penalty():
    drill = Drill([unit("A", 1, 5)], [unit("B", 6, 5), unit("C", 6, 4)])
    for each in "ABC":
        drill[each].initiative = 10
    drill.give("double-time", to=[5, 5])
    assert drill.chance("attack", target="B") == 0.6
    for _ in "BC":
        drill.give("end turn")
        assert drill.chance("attack", target="A") == 0.7
    drill.give("end turn")
    assert drill.chance("attack", unit="B", target="A") == 0.6


def test_a_charge_moves_attacks_at_plus_1_and_leaves_only_free_actions():
    drill = Drill([unit("A", 2, 5, mercenaries=["Lance Sergeants"])], [unit("B", 5, 5)])
    drill.give("charge", 8, 2, target="B")
    assert (drill.at("A"), drill["B"].hp) == ((4, 5), 32 - 6 - 9 // 2)
    assert drill.refusal("shift", to=[3, 5])


def test_a_charge_is_within_its_speed_and_at_least_the_minimum():
    def refusal(x, **options):
        return Drill([unit("A", x, 5)], [unit("B", 5, 5)], options=options).refusal("charge", target="B")

    assert [bool(refusal(x)) for x in (1, 2, 3, 4)] == [True, False, False, True]
    assert "at least 2" in refusal(3, charge_minimum=2)
    assert not refusal(4, charge_minimum=0)


def test_each_step_of_a_charge_gets_closer():
    drill = Drill([unit("A", 0, 0, "Light Cavalry")], [unit("B", 3, 0)], map=[".~..", ".~..", "...."])
    assert not drill.refusal("march", to=[2, 0])
    assert "closer with each step" in drill.refusal("charge", target="B")


def test_a_charge_provokes():
    drill = Drill([unit("A", 2, 5)], [unit("B", 5, 5), unit("C", 1, 5)])
    drill.give("charge", "Attack", 2, 2, target="B")
    assert [roll.roll.who for roll in drill.fate.rolls] == ["C", "A"]


def test_the_log_says_that_a_charge_goes_on_only_after_an_opportunity_attack():
    unhindered = Drill([unit("A", 2, 5)], [unit("B", 5, 5)])
    assert unhindered.give("charge", 2, target="B") == "A charged B. It missed."
    struck_at = Drill([unit("A", 2, 5)], [unit("B", 5, 5), unit("C", 1, 5)])
    assert "It missed. The charge went on. It missed." in struck_at.give("charge", "Attack", 2, 2, target="B")


def test_a_move_that_keeps_to_the_road_goes_one_farther():
    drill = alone("++=+++++", "........", "........")
    for do, most in (("march", 3), ("double-time", 5), ("shift", 1)):
        assert not drill.refusal(do, to=[most, 0])
        assert drill.refusal(do, to=[most + 1, 0])
    assert drill.refusal("march", to=[3, 1]) and not drill.refusal("march", to=[2, 1])
    assert alone("+.++++").refusal("march", to=[3, 0]) and alone(".+++++").refusal("march", to=[3, 0])
    assert alone("++++++", travels="air").refusal("march", to=[3, 0])
    assert {"do": "march", "unit": "A", "to": [3, 0]} in map(RULESET.written, RULESET.orders(drill.state))


def test_troops_cross_a_bridge_and_a_boat_passes_under_it():
    assert not alone(".=.").refusal("march", to=[2, 0]) and not alone(".=.").refusal("march", to=[1, 0])
    barge = unit("A", 0, 0, "Transport", travels="water")
    rows = ["~=~", "...", "..."]
    drill = Drill([barge, unit("C", 0, 2)], [unit("B", 2, 2)], map=rows)
    assert not drill.refusal("march", to=[2, 0]) and drill.refusal("march", to=[1, 0])
    assert Drill([barge, unit("C", 0, 2)], [unit("B", 1, 0)], map=rows).refusal("march", to=[2, 0])


def test_an_attack_down_from_a_hill_has_one_more():
    def chance(row, attack=None, **fields):
        armies = [unit("A", 0, 0, **fields)], [unit("B", len(row) - 1, 0)]
        if attack:
            return Drill(*armies, map=[row]).odds(attack, target="B").hit
        return wartable.odds(scenario(*armies, map=[row]), "A", "B").hit

    # +6 against AC 15 hits on a 9
    assert [round(20 * chance(row)) for row in ("..", "^.", "^^", ".^")] == [12, 13, 12, 12]
    assert round(20 * chance("^.", travels="air")) == 12
    assert [round(20 * chance(row, "charge")) for row in ("^...", "..^.")] == [13, 14]
