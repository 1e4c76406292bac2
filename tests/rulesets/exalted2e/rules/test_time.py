"""Join War, movement, the actions, exhaustion, rout, and the end."""

import pytest

from tests.helpers import Scripted
from tests.rulesets.exalted2e.field import (
    BOWS,
    CHAMPION,
    FAR,
    attack,
    battle,
    give,
    refused,
    rolled,
    scenario,
    seen,
    sums,
    turn_of,
    unit,
)
from wartable.core.battle.engine import Engine
from wartable.core.orders.commands import Begin
from wartable.rulesets.exalted2e.rules.dice import chance_of
from wartable.rulesets.exalted2e.ruleset import RULESET

DISTANT = {"at": [5000, 0]}
LARGE = {"members": 250, "relays": 4}


def joined(*script, west=None, **fields):
    state, fate = RULESET.deploy(scenario(west, DISTANT, **fields).spec), Scripted(*script)
    state.begun = True
    Engine(RULESET, state, fate).step(Begin())
    return state, fate


def test_join_war_sets_the_first_ticks():
    state, fate = joined(5, 3, 0, friends=[unit("Friend")])
    assert [one.next_tick for one in state.units.values()] == [0, 2, 5]
    assert sums(fate, "Join War")[0] == 2 + 3 - 2
    state, _ = joined(8, 1, west={"commander": {"wits": 5}})
    assert [one.next_tick for one in state.units.values()] == [0, 6]


@pytest.mark.parametrize(
    ("west", "dice"), [({"members": 2000}, 1), ({"members": 1, "commander": {"awareness": 4, "war": 0}}, 6)]
)
def test_join_war_dice(west, dice):
    assert sums(joined(1, 0, west=west)[1], "Join War")[0] == dice


def test_one_tick_goes_by_join_war_and_then_by_chance():
    assert joined(2, 2, 10, 90)[0].acting.unit == "East"
    state, _ = joined(3, 0)
    give(state, "guard")
    assert (state.clock, state.acting.unit, state.units["East"].next_tick) == (3, "West", 3)


@pytest.mark.parametrize(
    ("do", "fields", "speed", "penalty"),
    [
        ("attack", {"target": "East", "ranged": True}, 6, 1),
        ("guard", {}, 3, 0),
        ("aim", {"target": "East"}, 3, 1),
        ("charge", {"toward": "East"}, 3, 2),
        ("change formation", {"formation": "close"}, 5, 1),
        ("use", {"character": "West Captain", "charm": "Battle Blast", "target": "East"}, 5, 2),
        ("split", {"character": "Hero"}, 3, 1),
        ("merge", {"other": "Friend", "commander": "West Captain"}, 3, 1),
        ("rally", {"what": "relay"}, 4, 1),
        ("usurp", {"character": "Hero"}, 3, 1),
    ],
)
def test_speed_and_dv_penalty(do, fields, speed, penalty):
    caster = {"spells": ["Battle Blast"], "motes": 15, "willpower": 1}
    west = {"ranged": BOWS, "heroes": [CHAMPION], "commander": caster}
    state = battle(west, {"at": FAR}, friends=[unit("Friend", at=[0, 5], members=20)])
    give(state, do, rest=2, **fields)
    assert (state.units["West"].next_tick, state.units["West"].dv_penalty) == (speed, penalty)


@pytest.mark.parametrize(
    ("west", "yards"),
    [
        ({"formation": "unordered"}, 60),
        ({"formation": "skirmish"}, 200),
        ({"formation": "relaxed", "move": 1}, 70),
        ({"formation": "close"}, 80),
        ({"members": 1}, 200),
    ],
)
def test_a_unit_moves_tick_by_tick_until_it_next_acts(west, yards):
    state = battle(west, DISTANT, waiting=9)
    give(state, "guard", toward="East")
    assert (state.clock, seen(state)["at"], state.units["West"].dv_penalty) == (3, [3 * yards, 0], 0)


@pytest.mark.parametrize(("successes", "yards"), [(1, 8 * 70), (0, 2 * 70)])
def test_a_charge_needs_its_command_roll(successes, yards):
    state = battle(east=DISTANT, waiting=9)
    assert sums(give(state, "charge", successes, 1, x=4000, y=0), "Command") == (6, 0, 1)
    assert seen(state)["at"] == [3 * yards, 0]


def test_enemies_stop_within_ten_yards_and_a_guard_ends_early():
    state = battle({"ranged": BOWS}, {"at": [100, 0]}, waiting=9)
    give(state, "guard", 1, 1, x=400, y=0)
    assert (state.clock, state.acting.unit, seen(state)["at"], seen(state)["engaged"]) == (1, "West", [90, 0], ["East"])
    refused(state, "neither move nor shoot", "guard", x=0, y=0)
    refused(state, "neither move nor shoot", "attack", target="East", ranged=True)


def test_a_guard_ends_when_an_enemy_comes_within_reach():
    state = battle({"ranged": BOWS}, {"at": [500, 0]})
    give(state, "guard")
    give(state, "guard", toward="West")
    assert (state.clock, state.acting.unit) == (2, "West")


def test_close_combat_needs_contact():
    refused(battle(east={"at": [11, 0]}), "within 10 yards", "attack", target="East")


def test_a_unit_that_crosses_an_edge_has_left():
    state = battle({"formation": "skirmish"}, {"at": FAR}, waiting=9)
    assert (state.edges.left, state.edges.right) == (-500, 600)
    give(state, "guard", x=-550, y=0)
    assert (state.away["West"].status, state.winner) == ("left the field", "Dusk")


def test_aim_adds_three_dice_once_and_at_that_target_alone():
    state = battle(foes=[unit("Other", at=[0, 10])])
    give(state, "aim", target="East")
    assert [attack(turn_of(state, "West"), name)[0] for name in ("Other", "East", "East")] == [7, 10, 7]


def test_changing_formation_is_harder_under_attack_or_engaged():
    state = battle(LARGE, {"at": FAR, "ranged": BOWS})
    assert sums(give(state, "change formation", 0, formation="close"), "Command")[2] == 4 - 3
    assert seen(state)["formation"] == "relaxed"
    attack(state, "West", ranged=True)
    assert sums(give(state, "change formation", 2, formation="close"), "Command")[2] == 2
    assert seen(state)["formation"] == "close"
    assert sums(give(battle(LARGE), "change formation", 0, formation="close"), "Command")[2] == 3


def test_disengaging():
    state = battle()
    assert sums(give(state, "disengage", 5), "Disengage") == (2 + 3 + 3 - 2, 0, 6)
    refused(state, "once, before its action", "disengage")
    state = battle(waiting=9)
    assert sums(give(state, "disengage", 6, 3), "Rout check")[2] == 1 + 2
    give(state, "guard", x=400, y=0)
    assert (seen(state)["at"], seen(state)["engaged"]) == ([400, 0], [])


def test_a_merge_averages_by_head_and_keeps_the_worse_track():
    friend = unit("Friend", at=[0, 10], members=25, drill=0, close={"rating": 5, "damage": 1}, wounds=4)
    state = battle(east=DISTANT, friends=[friend])
    give(state, "merge", 1, 2, other="Friend", commander="Friend Captain")
    row = seen(state)
    assert [row[key] for key in ("members", "effective_drill", "close_rating", "health")] == [75, 2, 3, 14 - 4]
    assert [(one["name"], one["role"]) for one in row["characters"]] == [
        ("Friend Captain", "commander"),
        ("West Captain", "hero"),
    ]


def test_a_merge_needs_contact_and_both_rolls():
    state = battle(east=DISTANT, friends=[unit("Friend", at=[0, 10]), unit("Apart", at=[0, 11])], waiting=1)
    refused(state, "within 10 yards", "merge", other="Apart", commander="West Captain")
    state.units["Friend"].next_tick = 5
    give(state, "merge", 1, 0, other="Friend", commander="West Captain")
    assert state.units["West"].hesitating and state.units["Friend"].hesitating


def test_a_rally_gives_a_relay_or_endurance():
    state = battle({"members": 140, "relays": 2, "endurance": 0})
    give(state, "rally", 1, what="relay")
    assert seen(state)["effective_drill"] == 1
    give(turn_of(state, "West"), "rally", 2, what="relay")
    assert seen(state)["effective_drill"] == 3
    give(turn_of(state, "West"), "rally", 1, what="endurance")
    assert seen(state)["endurance"] == 3
    refused(battle({"relays": 4}), "free slot", "rally", what="relay")
    refused(battle(), "only a dot that a rout check scattered", "rally", what="troops")


@pytest.mark.parametrize(
    ("valor", "do", "at", "difficulty"),
    [(2, "attack", [10, 0], 5), (3, "attack", [10, 0], 4), (5, "attack", [10, 0], 3), (2, "charge", FAR, 4)],
)
def test_exhaustion(valor, do, at, difficulty):
    state = battle({"fatigue": 3, "valor": valor, "commander": {"valor": 5}}, {"at": at})
    fate = give(state, do, 0, difficulty - 1, **{"target" if do == "attack" else "toward": "East"})
    assert (sums(fate, "Exhaustion"), seen(state)["endurance"]) == ((6, 0, difficulty), 4)


def losing_a_dot(*script, **east):
    state = battle({"might": 5}, LARGE | {"wounds": 6} | east, foes=[unit("Rear", at=[400, 0])])
    return state, give(state, "attack", 5, 1, *script, 1, target="East")


def test_the_worked_rout_check():
    _, fate = losing_a_dot(3, formation="skirmish")
    assert sums(fate, "Rout check") == (3, 0, 3)
    assert chance_of(3, 3) == pytest.approx(0.19)


def test_a_failed_rout_check_scatters_a_dot_for_each_success_short_and_a_rally_restores_one():
    state, fate = losing_a_dot(1, formation="skirmish")
    assert (seen(state, "East")["magnitude"], rolled(fate).count("Rout check")) == (1, 1)
    give(state, "rally", 1, what="troops")
    assert seen(state, "East")["magnitude"] == 2


def test_a_rout_to_magnitude_0_disbands():
    state, _ = losing_a_dot(0, formation="unordered")
    assert state.away["East"].status == "scattered"


def test_fearless_troops_and_characters_alone_never_check():
    assert "Rout check" not in rolled(losing_a_dot(fearless=True)[1])
    state = battle({"ranged": BOWS}, {"at": FAR, "members": 1})
    assert "Rout check" not in rolled(give(state, "attack", 0, rest=1, target="East", ranged=True))


@pytest.mark.parametrize(("members", "options", "left"), [(250, {}, 3), (250, {"shock_limit": None}, 1), (10, {}, 1)])
def test_a_shock_comes_once_and_is_limited(members, options, left):
    east = {"at": FAR, "members": members, "formation": "unordered", "wounds": 3}
    state = battle({"ranged": BOWS}, east, options=options, waiting=9)
    state.units["East"].heading = (500.0, 0.0)
    give(state, "attack", 0, 0, 1, target="East", ranged=True)
    east = seen(state, "East")
    assert (east["magnitude"], east["health"], east["at"]) == (left, 7 * left, FAR)
    assert "Rout check" not in rolled(give(state, "attack", 0, 1, target="East", ranged=True))


@pytest.mark.parametrize(("members", "difficulty"), [(50, 1), (100, 2), (600, 3)])
def test_becoming_engaged_with_a_larger_enemy(members, difficulty):
    state = battle(east={"at": FAR, "members": members}, waiting=9)
    assert sums(give(state, "guard", 3, 2, toward="East"), "Rout check")[2] == difficulty


def test_the_tick_limit_is_a_draw():
    state = battle(east=DISTANT, waiting=50, options={"tick_limit": 2})
    give(state, "guard")
    assert state.outcome.winner is None


def test_a_reserve_keeps_its_side_in_the_battle_and_can_be_committed_early():
    state = battle(foes=[unit("Reserve", arrives=20, at=[400, 0])])
    give(state, "remove", unit="East")
    assert not state.outcome
    give(state, "commit", 2, unit="Reserve")
    assert seen(state, "Reserve")["status"] == "fighting"
    give(state, "remove", unit="Reserve")
    assert state.winner == "Dawn"


def test_a_reserve_arrives_on_its_tick():
    state = battle(east=DISTANT, waiting=9, foes=[unit("Reserve", arrives=2, at=[400, 0])])
    give(state, "guard", 2)
    assert (state.clock, state.acting.unit) == (2, "Reserve")


def test_the_edges_give_no_reserve_away():
    state = battle(foes=[unit("Reserve", arrives=9, at=[2000, 0])])
    assert state.edges.right == 510
    give(state, "commit", 2, unit="Reserve")
    assert (state.edges.left, state.edges.right) == (-500, 2500)


def test_a_side_of_characters_loses_when_all_have_fallen():
    state = battle(east={"members": 1})
    attack(state)
    assert not state.outcome
    give(turn_of(state, "West"), "attack", 5, 7, 1, target="East")
    assert state.winner == "Dawn"


def test_a_character_alone_cannot_rally():
    refused(battle({"members": 1}), "no troops to rally", "rally", what="relay")


def test_an_attack_makes_changing_formation_harder_only_until_the_next_action():
    state = battle(LARGE, {"at": FAR, "ranged": BOWS}, first="East")
    attack(state, "West", ranged=True)
    tries = [give(turn_of(state, "West"), "change formation", 0, formation="close") for _ in range(2)]
    assert [sums(fate, "Command")[2] for fate in tries] == [4 - 3 + 1, 4 - 3]
