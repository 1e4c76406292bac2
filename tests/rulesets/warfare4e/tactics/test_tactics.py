import wartable
from tests.helpers import SCENARIOS
from tests.rulesets.warfare4e.drill import Drill, duel, scenario, unit
from wartable.analysis.trials import Fight
from wartable.rulesets.warfare4e.ruleset import RULESET

KEEP = unit("Keep", 6, 5, "Fortification", size=[2, 2])


def fought(blue, red, **keys):
    state = RULESET.deploy(scenario(blue, red, **keys).spec)
    Fight(RULESET, state, "1", ("steady", "steady")).to_the_end()
    return state


def test_it_charges_and_shifts_into_a_flank():
    assert Drill([unit("A", 2, 5)], [unit("B", 5, 5)]).steady == "Charge B"
    assert Drill([unit("A", 5, 4), unit("Friend", 7, 5)], [unit("B", 6, 5)]).steady == "Shift to 5, 5"


def test_artillery_steps_out_of_melee_before_it_shoots():
    assert duel(a={"role": "Light Artillery"}).steady.startswith("Shift to 4,")


def test_it_garrisons_escalades_and_bombards():
    assert Drill([unit("A", 5, 5, "Light Artillery"), KEEP], [unit("B", 0, 5)]).steady == "Fortify in Keep"
    red = [KEEP, *(unit(name, inside="Keep") for name in "BCD")]
    assert Drill([unit("A", 5, 5)], red).steady == "Escalade Keep"
    assert Drill([unit("A", 0, 5, "Siege")], [{**KEEP, "remaining": 30}, *red[1:]]).steady == "Shoot at Keep"


def test_a_battered_company_captures_and_a_far_better_one_does_not():
    for fields, order in (({"remaining": 5}, "Take control of Engine"), ({"level": 9}, "End the turn")):
        drill = Drill([unit("A", 5, 5, **fields)], [unit("B", 19, 0), unit("Engine", 6, 5, "Siege", remaining=1)])
        drill.give("attack", 20, "Leave it", target="Engine")
        assert drill.steady == order


def test_an_area_is_aimed_at_many_enemies_and_no_friend():
    volley = {"range": 6, "burst": 1, "hit": {"damage": "75%"}}
    drill = Drill([unit("A", 0, 5), unit("Friend", 4, 5)], [unit("B", 5, 4), unit("C", 5, 6)], volley)
    assert drill.steady == "Trick at 6, 5"


def test_it_finds_the_way_round_a_wall():
    rows = ["...#...", ".#.#.#.", ".#.#.#.", ".#...#.", ".#####.", "..#...."]
    for role in ("Heavy Infantry", "Light Artillery"):
        assert fought([unit("A", 1, 5, role, level=9)], [unit("B", 3, 5, speed=0)], map=rows).winner == "Blue"


def test_it_takes_a_barge_across_a_river():
    blue = [unit("A", 0, 0, level=9), unit("Barge", 6, 2, "Transport", travels="water")]
    assert fought(blue, [unit("B", 11, 0)], map=["....~~~~...."] * 3).winner == "Blue"


def test_two_garrisons_do_not_wait_for_each_other():
    blue = [unit("Tower", 0, 0, "Fortification"), unit("A", inside="Tower")]
    assert fought(blue, [KEEP, unit("B", inside="Keep")]).winner


def test_steady_beats_random():
    mirror = wartable.load(SCENARIOS / "mirror-warfare4e.yaml")
    assert wartable.forecast(mirror, 20, seed=1, tactics={"East": "random"}).sides[0].win >= 0.85


def test_it_finishes_off_the_nearly_beaten():
    assert Drill([unit("A", 5, 5)], [unit("B", 6, 5), unit("C", 4, 5, remaining=2)]).steady == "Attack C"


def test_a_company_left_outside_full_walls_lets_a_stronger_enemy_come():
    blue = [unit("A", 8, 5), unit("Tower", 6, 5, "Fortification"), unit("Guard", inside="Tower")]
    assert Drill(blue, [unit("B", 15, 5, level=12)]).steady == "End the turn"
    assert Drill(blue, [unit("B", 15, 5)]).steady.startswith("Double-Time")


def led(role, source, *powers):
    return {"name": "Pia", "role": role, "source": source, "powers": list(powers)}


def test_an_encounter_area_waits_for_two_enemies():
    blue = [unit("A", 0, 5, commander=led("leader", "arcane", "Thunderhead"))]
    far = [unit("C", 19, 0), unit("D", 19, 11)]
    assert "Thunderhead" not in Drill(blue, [unit("B", 7, 5), *far]).steady
    assert "Thunderhead" in Drill(blue, [unit("B", 7, 5), unit("E", 7, 6), *far]).steady
    assert "Thunderhead" in Drill(blue, [unit("B", 7, 5)]).steady


def test_it_does_not_trade_its_attack_for_a_second_minor_power():
    pc = led("leader", "martial", "Rally to the Colours")
    drill = duel(a={"commander": pc, "mercenaries": ["Barber Surgeons"], "remaining": 2})
    drill.use(power="Rally to the Colours", target="A")
    drill.give("shift", to=[5, 4])
    assert drill.steady == "Attack B"


def test_only_a_power_for_close_quarters_is_worth_giving_up_a_charge():
    for fields, order in (
        ({"mercenaries": ["Barber Surgeons"]}, "Charge"),
        ({"commander": led("leader", "martial", "Open a Gap")}, "March"),
        ({"commander": led("leader", "martial", "Open a Gap"), "mercenaries": ["Lance Sergeants"]}, "Charge"),
    ):
        assert Drill([unit("A", 2, 5, **fields)], [unit("B", 5, 5)]).steady.startswith(order)


def test_it_double_times_to_strike_first_and_never_into_a_charge():
    for x, role, order in ((7, "Light Infantry", "Double"), (9, "Light Infantry", "March"), (9, "Siege", "Double")):
        assert Drill([unit("A", 0, 5)], [unit("B", x, 5, role)]).steady.startswith(order)


def test_artillery_does_not_walk_into_range_when_it_could_not_shoot():
    drill = Drill([unit("A", 0, 5, "Light Artillery")], [unit("B", 11, 5)])
    assert drill.steady.startswith("March to 3,")
    drill.give("march", to=[3, 5])
    assert drill.steady == "End the turn"
