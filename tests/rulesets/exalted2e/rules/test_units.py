"""Dice, Magnitude, derived traits, the attack, health tracks and formations."""

import pytest

from tests.rulesets.exalted2e.field import (
    BOWS,
    CHAMPION,
    FAR,
    attack,
    battle,
    give,
    refused,
    rolled,
    seen,
    sums,
    turn_of,
    unit,
)
from wartable.analysis.odds import odds_of
from wartable.core.faults import Forbidden
from wartable.core.state.state import copied
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of
from wartable.rulesets.exalted2e.ruleset import RULESET

ALONE = {"members": 1, "close": None}


def test_a_ten_is_two_successes_but_one_level_of_damage():
    state = battle()
    fate = give(state, "attack", (10, 7, 6, 1, 1, 1, 1), (10, 9, 6, 1, 1, 1, 1), 1, target="East")
    assert [each.natural for each in fate.rolls[:2]] == [3, 2]
    assert state.units["East"].wounds == 2


@pytest.mark.parametrize(("faces", "botch"), [((1, 2, 3, 4, 5, 6), True), ((2, 2, 3, 4, 5, 6), False)])
def test_no_success_with_a_one_is_a_botch(faces, botch):
    fate = give(battle(), "change formation", faces, formation="close")
    assert ("botch" in fate.rolls[0].outcome) == botch


def test_magnitude_comes_from_members():
    for dots, most in enumerate((1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000, 20_000, 40_000)):
        assert (magnitude_of(most, Numbers()), magnitude_of(most + 1, Numbers())) == (dots, dots + 1)


def test_traits_are_derived_from_a_typical_soldier():
    soldier = {
        "dexterity": 2,
        "melee": 3,
        "strength": 3,
        "stamina": 3,
        "soak": 4,
        "weapon": {"accuracy": 1, "damage": 5},
    }
    row = seen(battle({"close": None, "soldier": soldier}))
    assert [row[key] for key in ("magnitude", "endurance", "close_rating", "close_damage", "armor")] == [2, 6, 3, 3, 2]


@pytest.mark.parametrize(("troops", "commander"), [(2, 5), (5, 2)])
def test_morale_is_the_lower_valor(troops, commander):
    assert seen(battle({"valor": troops, "commander": {"valor": commander}}))["morale"] == 2


def test_archers_defend_themselves_with_no_rating_or_damage():
    fate = give(battle({"close": None, "ranged": BOWS}), "attack", 5, 0, 1, target="East")
    assert sums(fate, "Attack") == (7, 0, 4)
    assert sums(fate, "Damage")[0] == 2 + 3 + 1


@pytest.mark.parametrize(
    ("west", "dice", "bonus"),
    [
        ({}, 7, 2),
        ({"commander": {"war": 1}}, 5, 1),
        ({"might": 2}, 7, 4),
        ({"formation": "close", "might": 1}, 7, 5),
        ({"members": 100, "relays": 3}, 7, 3),
        ({"members": 2000, "relays": 7}, 7, 5),
        ({"members": 5}, 7, 1),
        ({"endurance": 0}, 5, 2),
    ],
)
def test_the_commander_wears_the_unit(west, dice, bonus):
    assert attack(battle(west))[:2] == (dice, bonus)


@pytest.mark.parametrize(
    ("east", "dv"),
    [
        ({}, 3 + 1),
        ({"commander": {"exalted": True}}, 4 + 1),
        ({"commander": {"war": 1}}, 2 + 1),
        ({"close": {"rating": 5}}, 3 + 2),
        ({"commander": {"dodge": 5, "essence": 4}}, 5),
        ({"commander": {"dodge": 3, "dexterity": 6, "melee": 0, "essence": 1}, "close": None}, 4),
    ],
)
def test_dv_is_the_better_of_parry_and_dodge(east, dv):
    assert attack(battle(east=east))[2] == dv


def test_the_last_action_and_each_further_enemy_lower_dv():
    state = battle(friends=[unit(f"Friend {y}", at=[10, y]) for y in (5, 6, 8)])
    assert attack(state)[2] == 4 - 2
    assert attack(turn_of(state, "East"), "West")[2] == 4 - 1
    state.units["East"].dv_penalty = 9
    assert attack(turn_of(state, "Friend 5"))[2] == 0


def test_a_tie_misses():
    assert rolled(give(battle(), "attack", 2, 1, target="East")) == ["Attack", "Exhaustion"]


@pytest.mark.parametrize(
    ("west", "east", "dice"),
    [
        ({}, {}, 2 + 3 + 1 + 3),
        ({}, {"armor": 2, "commander": {"soak": 3}}, 4),
        ({}, {"armor": 20}, 2),
        ({"commander": {"essence": 4}}, {"armor": 20}, 4),
        ({}, {"commander": {"hardness": 8}}, 9),
    ],
)
def test_damage_dice(west, east, dice):
    assert sums(give(battle(west, east), "attack", 5, 0, 1, target="East"), "Damage")[0] == dice


def test_hardness_stops_raw_damage_that_does_not_exceed_it():
    assert "Damage" not in rolled(give(battle(east={"commander": {"hardness": 9}}), "attack", 5, 1, target="East"))


@pytest.mark.parametrize(("yards", "bonus"), [(100, 2), (101, 1), (200, 1), (201, 0), (300, 0)])
def test_missiles_lose_successes_with_range(yards, bonus):
    assert attack(battle({"ranged": BOWS}, {"at": [yards, 0]}), ranged=True)[1] == bonus


def test_missiles_reach_three_times_their_range():
    refused(battle({"ranged": BOWS}, {"at": [301, 0]}), "cannot reach", "attack", target="East", ranged=True)


@pytest.mark.parametrize(("might", "hit", "mean"), [(0, 0.580096, 1.458044), (3, 0.983204, 3.173126)])
def test_the_worked_odds(might, hit, mean):
    west = {"might": might, "close": {"rating": 3, "damage": 3}, "commander": {"dexterity": 4, "strength": 5}}
    state = battle(west, {"close": {"rating": 6}, "armor": 3, "commander": {"soak": 4}})
    odds = odds_of(RULESET, state, RULESET.plain_attack(state, "West", "East", None))
    assert (odds.hit, odds.mean) == pytest.approx((hit, mean), abs=1e-6)


def test_an_emptied_track_costs_a_dot_and_spare_damage_carries_on():
    state = battle(east={"members": 140, "relays": 3, "wounds": 5})
    give(state, "attack", 6, 4, 1, 1, target="East")
    assert (state.units["East"].members, state.units["East"].wounds) == ((11 + 75) // 2, 2)


def test_at_magnitude_0_the_commander_fights_on_with_wound_penalties():
    state = battle(east={"members": 5, "wounds": 6}, foes=[unit("Rear", at=[400, 0])])
    give(state, "attack", 6, 5, 1, target="East")
    assert (state.away["East"].status, state.people["East Captain"].wounds) == ("destroyed", 4)
    assert attack(turn_of(state, "East Captain"), "West")[:2] == (7 - 2, -2)


@pytest.mark.parametrize(("wounds", "penalty"), list(enumerate((0, 0, -1, -1, -2, -2, -4))))
def test_wound_penalties(wounds, penalty):
    assert attack(battle(ALONE | {"commander": {"wounds": wounds}}))[0] == 7 + penalty


@pytest.mark.parametrize(
    ("own", "theirs", "ranged", "bonus", "dv"),
    [
        ("relaxed", "skirmish", False, 2 + 2, 4),
        ("close", "skirmish", False, 4 + 3, 4),
        ("relaxed", "close", False, 2, 4),
        ("close", "unordered", True, 2, 4),
        ("relaxed", "skirmish", True, 2, 7),
        ("relaxed", "relaxed", True, 2, 6),
        ("relaxed", "close", True, 2 + 2, 4),
    ],
)
def test_formations_in_an_attack(own, theirs, ranged, bonus, dv):
    state = battle({"formation": own, "ranged": BOWS}, {"formation": theirs, "at": FAR if ranged else [10, 0]})
    assert attack(state, ranged=ranged)[1:] == (bonus, dv)


def test_a_formation_needs_its_drill():
    assert seen(battle({"drill": 0}))["formation"] == "unordered"
    assert seen(battle({"drill": 1}))["formation"] == "relaxed"
    refused(battle({"drill": 1}), "effective Drill of 2", "change formation", formation="close")


def test_a_scenario_overrides_the_unconfirmed_numbers():
    state = battle({"formation": "close"}, numbers={"close rating times": 1, "unit track": 3})
    assert seen(state)["health"] == 6
    assert attack(state)[1] == 2


def test_a_change_to_one_copy_of_a_battle_leaves_another_as_it_was():
    state = battle({"heroes": [CHAMPION]}, options={"cap_lent_rating": True})
    before = copied(state)
    give(state, "set", unit="West Captain", values={"war": 5})
    give(before, "set", unit="West", values={"wounds": 1})
    assert (attack(state)[1], attack(before)[1]) == (5, 3)  # the hero's 7, capped by each War


def test_the_track_follows_the_commanders_health():
    state = battle()
    assert seen(state)["health"] == 2 * 7
    give(state, "set", unit="West Captain", values={"health": 10})
    assert seen(state)["health"] == 2 * 10


def test_there_are_no_odds_between_units_of_one_side():
    with pytest.raises(Forbidden, match="on the same side"):
        RULESET.plain_attack(battle(friends=[unit("Friend")]), "West", "Friend", None)
