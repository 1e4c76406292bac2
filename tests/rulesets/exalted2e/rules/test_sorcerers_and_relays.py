import pytest

from tests.rulesets.exalted2e.field import (
    BOWS,
    CHAMPION,
    FAR,
    MARKSMAN,
    SEER,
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
from wartable.core.state.seats import GM
from wartable.rulesets.exalted2e.view.sheets import sheet

DEPUTY = {"name": "Deputy", "charisma": 5, "war": 4, "valor": 4}


def with_seer(seer=None, east=None, west=None, **fields):
    return battle({"sorcerers": [SEER | (seer or {})], **(west or {})}, {"at": FAR, **(east or {})}, **fields)


def test_a_sorcerer_never_takes_command_but_reforms_the_unit():
    state = with_seer({"war": 2}, west={"members": 250, "relays": 4})
    refused(state, "Only a hero can take command", "usurp", character="Seer")
    give(state, "remove", unit="West Captain")
    assert (state.away["West"].status, state.outcome) == ("scattered", None)
    assert sums(give(turn_of(state, "Seer"), "reform", 0, troops="West"), "Command") == (4, 0, 1)
    give(turn_of(state, "Seer"), "reform", 1, troops="West")
    row = seen(state)
    assert [row[key] for key in ("commander", "magnitude", "formation", "war_cap")] == ["Seer", 3, "unordered", 2]


def test_after_a_rout_the_commander_may_reform_it_too_but_not_a_hero_nor_twice():
    west = {"members": 50, "wounds": 6, "formation": "unordered", "heroes": [CHAMPION]}
    state = battle(west, {"might": 3}, first="East")
    give(state, "attack", 5, 1, 0, 1, target="West")
    refused(turn_of(state, "Hero"), "own sorcerers, or its commander", "reform", troops="West")
    give(turn_of(state, "West Captain"), "reform", 1, troops="West")
    assert seen(state)["magnitude"] == 1
    give(state, "set", unit="West", values={"members": 50, "wounds": 6})
    give(turn_of(state, "East"), "attack", 5, 1, 0, 1, target="West")
    assert (state.away["West"].status, state.winner) == ("routed", "Dusk")


def test_a_sorcerer_cannot_split_but_leaves_alone_and_merges():
    state = with_seer({"war": 5}, friends=[unit("Friend", at=[-45, 0])])
    refused(state, "A sorcerer cannot split the unit", "split", character="Seer", members=20)
    give(state, "leave", character="Seer")
    assert (seen(state)["members"], seen(state, "Seer")["magnitude"], seen(state, "Seer")["war_cap"]) == (49, 0, 5)
    give(turn_of(state, "Seer"), "merge", 1, 1, other="Friend", commander="Seer")
    assert [seen(state, "Friend")[key] for key in ("commander", "members", "war_cap")] == ["Seer", 51, 5]


def test_his_attack_is_ranged_of_magnitude_0_and_capped_by_the_commanders_war():
    state = with_seer({"war": 5}, foes=[unit("Near", at=[10, 0])])
    assert sums(give(state, "own attack", 0, 1, character="Seer", target="East"), "Attack") == (4 + 3 + 1, -2, 6)
    refused(state, "once for each action", "own attack", character="Seer", target="Near")
    refused(with_seer({"bow": None}, {"at": [10, 0]}), "only at range", "own attack", character="Seer", target="East")


def test_he_lends_only_a_ranged_rating_and_only_to_those_who_shoot():
    row = seen(with_seer({"melee": 5, "close_rating": 9}, west={"ranged": BOWS}))
    assert (row["close_rating"], row["ranged_rating"]) == (2, 5)
    assert seen(with_seer())["ranged_rating"] is None


def test_a_spell_costs_the_unit_no_action_and_the_sorcerer_five_ticks():
    state = with_seer({"spells": ["Battle Blast"]}, waiting=20)
    fate = give(state, "use", 7, 0, 2, character="Seer", charm="Battle Blast", target="East")
    assert (sums(fate, "Attack"), sums(fate, "Damage")[0], sums(fate, "Rout check")[2]) == ((12, 6, 6), 18 + 7, 2)
    assert (state.people["Seer"].motes, state.people["Seer"].willpower) == (25, 1)
    give(state, "guard")
    assert state.clock == 3
    refused(state, "is casting", "own attack", character="Seer", target="East")
    give(state, "guard")
    assert rolled(give(state, "own attack", 0, 1, character="Seer", target="East"))[0] == "Attack"


@pytest.mark.parametrize("short", [{"motes": 14}, {"willpower": 0}])
def test_a_spell_must_be_paid_for(short):
    state = with_seer({"spells": ["Battle Blast"]} | short)
    refused(state, "cannot pay", "use", character="Seer", charm="Battle Blast", target="East")


def test_a_spell_carries_the_unit_out_of_a_fight():
    state = with_seer({"spells": ["Carrying Wind"]}, {"at": [10, 0]})
    refused(state, "500 yards at most", "use", character="Seer", charm="Carrying Wind", x=-400, y=400)
    give(state, "use", character="Seer", charm="Carrying Wind", x=-400, y=0)
    assert (seen(state)["at"], seen(state)["engaged"]) == ([-400, 0], [])


def test_a_charm_forces_a_rout_check():
    fate = give(
        with_seer({"charms": ["Dreadful Shout"]}), "use", 2, character="Seer", charm="Dreadful Shout", target="East"
    )
    assert sums(fate, "Rout check")[2] == 2


def attacked(charm, *script, **fields):
    state = with_seer({"charms": [charm]}, {"at": [10, 0]}, first="East", **fields)
    return state, give(state, "attack", *script, 1, target="West")


def test_a_perfect_parry_for_the_unit_comes_before_the_roll_and_a_soak_after_the_hit():
    state, fate = attacked("Perfect Parry", "Perfect Parry")
    assert (rolled(fate), state.people["Seer"].motes) == (["Exhaustion"], 36)
    assert rolled(attacked("Perfect Soak", 5, "Perfect Soak")[1]) == ["Attack", "Exhaustion"]
    assert attacked("Perfect Soak", 0)[0].people["Seer"].motes == 40
    assert attacked("Perfect Parry", "No Charm", 5, 3)[0].units["West"].wounds == 3


def test_a_charm_covers_the_unit_only_with_the_reach_and_the_option():
    assert attacked("Perfect Dodge", 5, 3)[0].units["West"].wounds == 3
    assert attacked("Perfect Parry", 5, 3, options={"sorcerer_charms_aid_unit": False})[0].units["West"].wounds == 3


def test_a_commanders_charms_cover_the_unit():
    state = battle({"commander": {"charms": ["Perfect Dodge", "Added Successes"], "motes": 8}}, first="East")
    assert rolled(give(state, "attack", "Perfect Dodge", 1, target="West")) == ["Exhaustion"]
    assert sums(give(state, "attack", "Added Successes", 0, rest=1, target="East"), "Attack")[1] == 2 + 2
    assert state.people["West Captain"].motes == 0


def test_a_charm_adds_no_more_than_attribute_and_ability():
    charms = [{"name": "Flood", "kind": "add dice", "amount": 10, "motes": 1}]
    state = battle({"commander": {"charms": ["Flood"], "motes": 1}}, charms=charms)
    assert sums(give(state, "attack", "Flood", 0, 1, target="East"), "Attack")[0] == 7 + 6


def test_a_charm_passes_a_rout_check():
    state = with_seer({"charms": ["Steady Ranks"]}, {"ranged": BOWS}, first="East")
    assert "Rout check" not in rolled(give(state, "attack", 0, "Steady Ranks", 1, target="West", ranged=True))


@pytest.mark.parametrize(("formation", "screen"), [("relaxed", 5 // 2), ("unordered", 3 // 2)])
def test_a_snipe_is_against_the_characters_own_numbers(formation, screen):
    east = {"members": 140, "relays": [DEPUTY | {"soak": 2}, {"name": "A"}, {"name": "B"}], "drill": 5, "armor": 9}
    state = with_seer(east=east | {"formation": formation})
    fate = give(state, "snipe", 8 + screen, 7, character="Seer", victim="Deputy")
    assert (sums(fate, "Snipe"), sums(fate, "Damage")[0]) == ((8, -screen, 1), 2 + 2 + 7 - 2)
    assert (state.people["Deputy"].out, seen(state, "East")["effective_drill"]) == ("fallen", 3)


def test_a_commander_snipes_as_the_units_action_with_no_unit_bonus():
    state = battle({"commander": MARKSMAN, "ranged": BOWS, "might": 3}, {"at": FAR})
    assert sums(give(state, "snipe", 0, character="West Captain", victim="East Captain"), "Snipe") == (8, -1, 3)
    assert state.units["West"].next_tick == 6


def test_relays_give_no_combat_bonus():
    state = battle({"relays": [DEPUTY | CHAMPION | MARKSMAN]})
    refused(state, "A relay passes on orders", "own attack", character="Hero", target="East")
    assert attack(state) == attack(battle())


@pytest.mark.parametrize(
    ("members", "relays", "needed", "drill"), [(75, 0, 0, 4), (76, 3, 3, 4), (76, 2, 3, 2), (300, 0, 4, 0)]
)
def test_each_missing_relay_takes_two_from_drill(members, relays, needed, drill):
    row = seen(battle({"members": members, "relays": relays, "drill": 4}))
    assert (row["relays_needed"], row["effective_drill"]) == (needed, drill)


def test_the_worked_unit_that_is_short_of_relays():
    state = battle({"members": 600, "drill": 4, "relays": 3, "formation": "close"}, {"at": FAR})
    assert (seen(state)["effective_drill"], seen(state)["formation"]) == (0, "unordered")
    assert sums(give(state, "rally", 0, what="relay"), "Command")[2] == 5


def test_slots_left_for_others():
    rows = [seen(battle({"members": members})) for members in (10, 75, 150, 300, 650)]
    assert [row["slots"] - row["relays_needed"] for row in rows] == [2, 4, 3, 4, 5]


def test_a_relay_stands_in_for_an_unlikeable_commander():
    state = battle({"relays": [DEPUTY], "valor": 5, "commander": {"charisma": 1, "valor": 1}})
    assert (seen(state)["morale"], seen(state)["war_cap"]) == (4, 3)
    assert sums(give(state, "rally", 1, what="relay"), "Command")[0] == 9
    assert sums(give(turn_of(state, "West"), "attack", 0, 1, target="East"), "Exhaustion")[0] == 9


def test_special_characters_stay_in_a_unit_that_shrinks_and_count_among_its_members():
    west = {"members": 140, "heroes": [CHAMPION, {"name": "Squire"}], "sorcerers": [SEER], "relays": 3}
    state = battle(west | {"fearless": True}, first="East")
    give(state, "attack", 14, 14, rest=1, target="West")  # two tracks of 7, and so down to Magnitude 1
    assert [seen(state)[key] for key in ("magnitude", "members", "relays")] == [1, 7, 3]
    assert [one["name"] for one in seen(state)["characters"]][:4] == ["West Captain", "Hero", "Squire", "Seer"]
    assert sheet(state, state.units["West"], GM).without_a_slot == 4  # six, in two slots
    refused(turn_of(state, "West"), "free slot", "rally", what="relay")


def test_a_merged_unit_takes_only_those_whom_it_has_slots_for():
    west = {"members": 8, "heroes": [CHAMPION, {"name": "Squire"}]}
    state = battle(west, {"at": FAR}, friends=[unit("Lone", members=1, at=[0, 5])])
    give(state, "merge", 5, 5, "Squire", other="Lone", commander="West Captain")
    assert [one["name"] for one in seen(state)["characters"]] == ["West Captain", "Hero", "Lone Captain"]
    assert seen(state, "Squire")["magnitude"] == 0
