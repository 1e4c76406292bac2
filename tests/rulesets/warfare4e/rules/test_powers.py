import pytest

from tests.rulesets.warfare4e.drill import Drill, duel, unit
from wartable import BadInput
from wartable.core.chance.dice import added
from wartable.core.state.seats import GM
from wartable.rulesets.warfare4e.model.state import Effect
from wartable.rulesets.warfare4e.rules.attacks import with_resistance
from wartable.rulesets.warfare4e.rules.conditions import add_effect, bonuses, speed_of
from wartable.rulesets.warfare4e.ruleset import RULESET


def test_temporary_hit_points_are_the_larger_and_go_first():
    drill = duel({"action": "minor", "itself": {"temporary_hp": 3}}, a={"remaining": 6})
    drill.set("A", temporary_hp=5)
    drill.use()
    assert drill["A"].temporary_hp == 5
    drill.set("A", temporary_hp=7)
    drill.set("B", damage="1d4")
    drill.give("end turn")
    drill.give("attack", 15, 4, target="A")
    assert (drill["A"].hp, drill["A"].temporary_hp) == (6, 3)


def test_healing_stops_at_full():
    drill = duel({"action": "minor", "target": "ally", "effect": {"heal": "basic"}}, a={"remaining": 20})
    assert "allied" in drill.refusal("power", power="Trick", target="B")
    for left in (29, 32):
        drill.use(target="A")
        assert drill["A"].hp == left


def test_of_ongoing_damage_of_one_type_only_the_largest_stays():
    drill = duel()
    for amount, kind in ((3, "fire"), (5, "fire"), (4, "fire"), (2, "acid")):
        add_effect(drill["B"], Effect("ongoing", "save", amount=amount, type=kind))
    drill.give("end turn")
    assert drill["B"].hp == 32 - 5 - 2


def test_of_bonuses_of_one_type_only_the_best_counts():
    company = duel()["A"]
    for power, amount, kind in (("a", 1, "power"), ("b", 3, "power"), ("c", 1, "shield"), ("d", -2, "power")):
        add_effect(company, Effect("ac", "battle", amount=amount, type=kind, power=power))
    assert sorted(bonuses(company, "ac")) == [("b", 3), ("c", 1), ("d", -2)]


def test_dazed_is_one_action_and_stunned_is_none():
    drill = duel()
    drill.set("A", dazed="end of battle")
    assert drill.chance("attack", unit="B", target="A") == 0.7
    drill.give("attack", 2, target="B")
    assert "one action" in drill.refusal("shift", to=[4, 5])
    drill.turn_of("A")
    drill.set("A", dazed="no", stunned="end of battle")
    assert drill.chance("attack", unit="B", target="A") == 0.7
    assert "no actions" in drill.refusal("attack", target="B")


def test_immobilized_weakened_and_slowed():
    drill = duel()
    drill.set("A", immobilized="save ends", weakened="save ends")
    assert "immobilized" in drill.refusal("shift", to=[4, 5])
    drill.give("attack", 15, 3, target="B")
    assert drill["B"].hp == 32 - 7 // 2
    for speed, slowed in ((5, 2), (2, 1), (1, 1)):
        drill.set("B", speed=speed, slowed="save ends")
        assert speed_of(drill["B"]) == slowed


def test_a_mark_is_minus_2_on_attacks_that_leave_out_the_marker():
    drill = Drill([unit("A", 5, 5), unit("Friend", 6, 4)], [unit("B", 6, 5)], {"effect": {"marked": "save ends"}})
    drill.use(target="B")
    assert [drill.chance("attack", unit="B", target=name) for name in ("A", "Friend")] == [0.6, 0.5]


@pytest.mark.parametrize(
    ("how", "squares"),
    [("push", {(3, 0), (4, 0)}), ("pull", {(1, 0)}), ("slide", {(1, 0), (3, 0), (4, 0)})],
)
def test_forced_movement_goes_farther_nearer_or_anywhere_and_never_provokes(how, squares):
    reached = set()
    for x in range(6):
        drill = Drill(
            [unit("A", 0, 0), unit("Friend", 2, 1)],
            [unit("B", 2, 0)],
            {"range": 3, "effect": {how: 2}},
            map=["...,..", "~~.~~~"],
        )
        try:
            drill.use(f"to {x}, 0", target="B")
        except AssertionError as error:
            assert "is not among" in str(error)
        else:
            reached.add(drill.at("B"))
    assert reached == squares


def test_a_granted_shift_and_a_granted_attack():
    drill = Drill(
        [unit("A", 3, 5), unit("Friend", 5, 5)],
        [unit("B", 7, 5)],
        {"target": "ally", "range": 3, "effect": {"shift": 1, "basic_attack": True}},
    )
    drill.use("to 6, 5", "Attack B", 9, 2, target="Friend")
    assert (drill.at("Friend"), drill["B"].hp) == ((6, 5), 26)


def test_a_commanders_powers_use_the_companys_numbers_and_actions():
    pc = {"name": "Pia", "role": "striker", "source": "arcane", "powers": ["Cut to the Standard"]}
    drill = duel(a={"level": 4, "commander": pc})
    drill.use(6, 7, power="cut to the standard", target="B")  # +9 against AC 15, and half as much again as 12
    assert drill["B"].hp == 32 - 18
    assert "standard" not in drill.state.now.actions
    drill.give("end turn")
    assert drill["B"].hp == 32 - 18 - 3
    assert "Unknown power" in drill.refusal("power", power="Cut to the Standard", target="A")


@pytest.mark.parametrize(("level", "resist"), [(2, 4), (22, 12)])
def test_a_share_as_resistance_keeps_pace_with_the_companys_level(level, resist):
    drill = duel({"itself": {"resist": "40 %"}}, a={"level": level})  # of an average of 10, and of 30
    drill.use()
    assert added(with_resistance(drill["A"], [("", 20)], "fire")) == 20 - resist


@pytest.mark.parametrize(("written", "average"), [(2, 22), ("+2", 22), ("25%", 25)])
def test_a_mercenarys_damage_is_a_number_or_a_share(written, average):
    drill = duel(a={"level": 12, "mercenaries": ["Axes"]}, mercenaries=[{"name": "Axes", "damage": written}])
    assert drill["A"].card.damage.average == average


@pytest.mark.parametrize(("written", "says"), [("50% fire", "not a share"), ("fire -5", "never below 0")])
def test_a_units_own_resistance_is_neither_a_share_nor_negative(written, says):
    with pytest.raises(BadInput, match=says):
        duel(a={"resist": [written]})


@pytest.mark.parametrize(
    ("power", "warning"),
    [
        ({"burst": 1, "hit": {"damage": "basic"}}, "Strikes its own side: Friend"),
        ({"itself": {"basic_attack": True}}, "A would have nobody to attack"),
        ({"target": "ally", "effect": {"basic_attack": True}}, "Friend would have nobody to attack"),
        ({"target": "ally", "effect": {"heal": 5}}, "A would regain nothing"),
    ],
)
def test_the_board_warns_of_a_power_that_strikes_friends_or_is_wasted(power, warning):
    drill = Drill([unit("A", 5, 5), unit("Friend", 4, 5, remaining=9)], [unit("B", 9, 5)], power)
    offers = RULESET.board(drill.state, GM, {"action": "power Trick"}).offers
    assert [offer.warning for offer in offers.targets if offer.warning] == [warning]


def test_a_listed_power_says_whom_it_is_used_on():
    drill = duel({"hit": {"damage": "basic"}})
    assert [str(order) for order in RULESET.orders(drill.state) if order.do == "power"] == ["Trick on B"]
