"""What is hopeless with no dice, and why a forecast goes as it does."""

import json
from itertools import product
from unittest.mock import ANY

import pytest

import wartable
from tests.analysis.sieges import BREAK_IN, HOLD_OUT, PLAIN, siege
from wartable.analysis.adjustments import obvious_changes
from wartable.analysis.dead_ends import can_hurt, dead_end_warnings
from wartable.analysis.odds import odds_of
from wartable.cli.preparing import check
from wartable.exchange.scenarios import examples, from_data

GIANTS = PLAIN | {"name": "Giants", "type": "Siege Engine", "attack": 30, "power": 30, "defense": 40}


def warnings(written):
    scenario = from_data(written)
    return [fault.message for fault in dead_end_warnings(scenario.ruleset, scenario.spec)]


def reasons(written):
    return wartable.forecast(from_data(written), 200, seed=1, jobs=1).reasons


def test_a_gate_that_no_roll_can_hurt():
    assert warnings(siege(24)) == ["No unit of Host can hurt Gate, even with the best rolls."]
    assert warnings(siege(23)) == []
    assert reasons(siege(24))[0] == "“Break in” is never met: no unit of Host can hurt Gate, even with the best rolls."


def test_it_is_among_checks_warnings(tmp_path, capsys):
    (file := tmp_path / "siege.json").write_text(json.dumps(siege()))
    check(str(file), as_json=True)
    assert "can hurt Gate" in json.loads(capsys.readouterr().out)["warnings"][0]


def test_walls_that_nobody_may_attack_matter_only_if_an_objective_names_them():
    def without_the_ram(objectives):
        written = siege(objectives=objectives)
        written["sides"][0]["units"] = [PLAIN | {"name": "Spears"}]
        return warnings(written)

    assert without_the_ram([]) == []
    assert without_the_ram([BREAK_IN]) == ["No unit of Host can hurt Gate. Infantry cannot attack fortifications."]
    assert warnings(siege(objectives=[])) == warnings(siege()) != []


def test_another_way_to_hurt_it_is_no_dead_end():
    sappers = PLAIN | {"name": "Roots", "traits": ["Twisting Roots"]}
    weakened = {"name": "Rot", "when": {"at": 2}, "then": [{"set": {"unit": "Gate", "values": {"Toughness": 9}}}]}
    blast = {"name": "Blast", "attack": 0, "power": 4, "reach": "Siege Engine"}
    mages = PLAIN | {"name": "Mages", "orders": ["Blast"]}
    for other_way in (siege(host=[sappers]), siege(events=[weakened]), siege(host=[mages], orders=[blast])):
        assert warnings(other_way) == []


def test_foot_cannot_hurt_a_flier_and_can_hurt_cavalry_that_charges_it():
    assert "No unit of Allies can hurt Dragon" in warnings(wartable.quick("500 pikemen", "a dragon").spec.written())[0]
    assert warnings(wartable.quick("500 pikemen", "a dragon", party="Ann fighter 15").spec.written()) == []
    assert warnings(wartable.quick("500 pikemen", "90 knights").spec.written()) == []


def test_what_comes_after_the_battle_must_have_ended():
    events = [{"name": name, "when": when, "say": "Hark"} for name, when in (("Dusk", {"at": 4}), ("Dawn", {"at": 5}))]
    late = [PLAIN | {"name": "Rear", "arrives": 5}, PLAIN | {"name": "Van", "arrives": 4}]
    assert warnings(siege(20, late, events=events)) == [
        "“Dawn” can never come, since “Hold out” ends the battle after round 4.",
        "Rear would come on in round 5, but “Hold out” ends the battle after round 4.",
    ]


@pytest.mark.parametrize(("game", "soonest"), [("warfare4e", 3), ("exalted2e", None)])
def test_a_place_that_cannot_be_reached_in_time(game, soonest):
    written = wartable.quick("300 spearmen", "300 orcs", game, fight="escort").spec.written()
    wagons = written["sides"][0]["units"][-1]
    del wagons["arrives"]
    wagons["at"] = [0, 0] if soonest else [-60_000, 0]

    def after(clock):
        night = {"name": "Night", "side": "Enemies", "when": {"after": clock}}
        return [
            words for words in warnings(written | {"objectives": [*written["objectives"], night]}) if "speed" in words
        ]

    if soonest:  # 15 squares, at 1 and 2 for double time, twice a round
        assert "cannot be met before round 3" in after(soonest - 1)[0] and not after(soonest)
        wagons["arrives"] = 3
        assert "cannot be met before round 5" in after(4)[0] and not after(5)
    else:
        assert after(45) and not after(290)


@pytest.mark.parametrize("name", examples())
def test_the_best_rolls_agree_with_the_exact_odds(name):
    scenario = wartable.load(name)
    ruleset, state = scenario.ruleset, scenario.drawn_up()
    assert dead_end_warnings(ruleset, scenario.spec) == []
    units = [each for each in ruleset.standings(state) if not each.character and not each.reserve]
    compared = 0
    for attacker, target in product(units[:3], units[-3:]):
        try:
            order = ruleset.plain_attack(state, attacker.name, target.name, None)
        except wartable.Forbidden:
            continue
        if odds_of(ruleset, state, order).mean:
            compared += 1
            assert can_hurt(ruleset, state, attacker.name, target.name)
    assert compared


def test_an_objective_that_is_too_hard_and_a_reserve_that_is_too_late():
    written = siege(23, [PLAIN | {"name": "Rear", "arrives": 40}])
    written["sides"][1]["units"][0]["size"] = "d20"
    unmet, late, *_ = reasons(written)
    assert unmet.startswith("“Break in” is never met: Gate lost only 0.") and unmet.endswith("of 20 on average.")
    assert late.startswith("Rear came too late in 100% of battles")


def test_a_countdown_that_leaves_no_time_is_told_offered_and_lengthened_first():
    short = siege(14, objectives=[HOLD_OUT | {"when": {"after": 1}}], options={"victory": "infantry"})
    short["sides"][0]["units"].append(PLAIN | {"name": "Giants", "attack": 30, "power": 30, "traits": ["Brutal"]})
    short["sides"][1]["units"][1]["size"] = "d8"
    assert "Time ran out for Host in 100% of battles: “Hold out” ends the battle after round 1." in reasons(short)
    scenario = from_data(short)
    offered = [each.edit.words for each in obvious_changes(scenario, wartable.forecast(scenario, 40, seed=1, jobs=1))]
    assert offered[0] == "Change “Hold out” from round 1 to 2"
    assert (
        wartable.balance(scenario, "Host", 60, seed=1, jobs=1).changes[0].startswith("Change “Hold out” from round 1")
    )


def test_draws_are_explained():
    walled = [{"name": name, "units": [PLAIN | {"name": f"{name} Foot", "size": "d20"}]} for name in ("East", "West")]
    written = {"ruleset": "foray5e", "name": "Dusk", "sides": walled, "options": {"round_limit": 2}}
    assert reasons(written)[0] == "100% of battles were draws, most often because the last round was over."


def test_the_unit_that_does_nothing_and_the_one_that_does_most():
    host = [
        PLAIN | {"name": "Giants", "attack": 30, "power": 30, "defense": 40},
        PLAIN | {"name": "Cooks", "power": -30},
    ]
    sides = [{"name": "Host", "units": host}, {"name": "Town", "units": [PLAIN | {"name": "Guard"}]}]
    assert reasons({"ruleset": "foray5e", "name": "Rout", "sides": sides}) == [
        "Cooks did no harm in any battle.",
        ANY,
        "Giants did the most harm for Host: 100% of the whole.",
    ]


def test_the_deed_that_decides_it_is_the_same_however_the_battles_are_shared_out():
    """In this example, the Lantern Host wins by slaying the commander of the Grave Wardens."""
    alone, shared = (wartable.forecast(wartable.load("barrow-gate"), 150, seed=1, jobs=jobs).reasons for jobs in (1, 2))
    assert alone == shared
    assert "won 100% of the battles in which one of their characters won a foray against Grave Wardens" in alone[0]


def test_the_countdown_that_wins_and_the_army_that_is_wiped_out():
    assert "“Break in” brought Host 100% of their wins." in reasons(siege(4, objectives=[BREAK_IN], host=[GIANTS]))
    rout = wartable.forecast(wartable.quick("100 militia", "900 veteran orcs"), 50, seed=1, jobs=1).reasons
    assert any(words.startswith("On average Allies lost 100% of their strength, and Enemies ") for words in rout)
