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
    wait_for_next_action,
)

RIVAL = {"name": "Rival", "dexterity": 3, "melee": 5}
PEASANTS = {"close": {"rating": 1}, "heroes": [CHAMPION], "commander": {"war": 5}}
CAPPED = {"cap_lent_rating": True}
REAR = [unit("Rear", at=[0, 400])]


def after_the_attack(hero=None, east=None, **fields):
    state = battle({"heroes": [CHAMPION | (hero or {})], "fearless": True}, east, **fields)
    give(state, "attack", 0, rest=1, target="East")
    return state


def test_the_side_picks_the_hero_who_takes_command():
    heir = {"name": "Heir", "war": 1, "valor": 1, "health": 9}
    state = battle({"heroes": [CHAMPION, heir]})
    give(state, "remove", "Heir", unit="West Captain")
    row = seen(state)
    assert [row[key] for key in ("commander", "war_cap", "morale", "health", "members")] == ["Heir", 1, 1, 18, 49]


def test_with_no_hero_the_unit_disbands_at_once():
    state = battle({"relays": 2}, friends=REAR)
    give(state, "remove", unit="West Captain")
    assert state.away["West"].status == "routed"


def test_one_who_is_not_in_front_is_a_sorcerer():
    state = battle({"heroes": [CHAMPION]})
    for role, rating in (("sorcerer", 2), ("hero", 7)):
        give(state, "change role", character="Hero")
        refused(state, "once for each action", "change role", character="Hero")
        assert seen(state)["characters"][1]["role"] != role
        wait_for_next_action(state)
        assert (seen(state)["characters"][1]["role"], seen(state)["close_rating"]) == (role, rating)


def test_a_sorcerer_who_goes_to_the_front_neither_usurps_nor_splits_until_the_units_next_action():
    state = battle({"sorcerers": [SEER]}, {"at": [1000, 0]})
    give(state, "change role", character="Seer")
    refused(state, "Only a hero", "usurp", character="Seer")
    refused(state, "sorcerer cannot split", "split", character="Seer", members=10)
    wait_for_next_action(state)
    give(state, "usurp", character="Seer")
    assert seen(state)["commander"] == "Seer"


@pytest.mark.parametrize(("own", "melee"), [(0, 3), (4, 4), (5, 5)])
def test_a_hero_is_capped_by_the_generals_war_or_his_own(own, melee):
    fate = give(after_the_attack({"war": own}), "own attack", 0, character="Hero", target="East")
    assert sums(fate, "Attack")[0] == 5 + melee + 4


@pytest.mark.parametrize(("formation", "bonus"), [("relaxed", 7), ("close", 14)])
def test_peasants_under_war_3_rally_round_a_hero_for_an_effective_7(formation, bonus):
    state = battle(PEASANTS | {"formation": formation, "commander": {"war": 3}}, first="East")
    assert seen(state)["close_rating"] == 7
    assert attack(state, "West")[2] == 3 + 3
    assert attack(state)[1] == bonus


def test_a_heros_war_caps_the_unit_only_once_he_usurps_command():
    state = battle(PEASANTS | {"heroes": [CHAMPION | {"war": 5}], "commander": {"war": 2}}, options=CAPPED)
    assert attack(state)[1] == 2
    give(turn_of(state, "West"), "usurp", character="Hero")
    assert [one["role"] for one in seen(state)["characters"]] == ["commander", "hero"]
    assert attack(turn_of(state, "West"))[1] == 5


def test_a_hero_in_command_still_lends_his_rating_but_another_commander_does_not():
    state = battle(PEASANTS)
    give(state, "remove", unit="West Captain")
    assert seen(state)["close_rating"] == 7
    assert seen(battle({"commander": CHAMPION}))["close_rating"] == 2


def test_the_cap_on_a_lent_rating_is_an_option():
    assert attack(battle(PEASANTS, options=CAPPED))[1] == 5


def test_a_lower_rating_that_counts_in_full_beats_a_higher_one_that_war_caps():
    west = {"close": {"rating": 5}, "heroes": [CHAMPION | {"close_rating": 4}], "commander": {"war": 2}}
    assert attack(battle(west))[1] == 4


def test_the_unit_uses_the_best_rating():
    assert seen(battle({"heroes": [CHAMPION | {"close_rating": 1}]}))["close_rating"] == 2
    assert seen(battle({"heroes": [CHAMPION, RIVAL | {"close_rating": 8}]}))["close_rating"] == 8


@pytest.mark.parametrize(("close", "option", "rating"), [(None, True, 5), ({"rating": 1}, True, 2), (None, False, 2)])
def test_a_hero_lends_a_ranged_rating_only_to_a_purely_ranged_unit(close, option, rating):
    west = {"close": close, "ranged": BOWS, "heroes": [{"name": "Hero", **MARKSMAN}]}
    assert seen(battle(west, options={"hero_lends_ranged": option}))["ranged_rating"] == rating


def test_the_extra_attack_is_as_a_unit_of_magnitude_0_and_comes_once():
    state = battle({"heroes": [CHAMPION, RIVAL], "might": 2, "formation": "close"})
    attack(state)
    fate = give(state, "own attack", 7, 0, character="Hero", target="East")
    assert (sums(fate, "Attack"), sums(fate, "Damage")[0]) == ((12, -2, 4), 2 + 3 + 1)
    refused(state, "once for each action", "own attack", character="Hero", target="East")


def test_a_hero_attacks_only_the_units_target():
    refused(
        battle({"heroes": [CHAMPION]}), "only after the unit attacks", "own attack", character="Hero", target="East"
    )
    state = after_the_attack(foes=[unit("Other", at=[0, 10])])
    refused(state, "must break away", "own attack", character="Hero", target="Other")


def test_a_hero_never_snipes():
    refused(after_the_attack(MARKSMAN), "never snipes", "snipe", character="Hero", victim="East Captain")


@pytest.mark.parametrize("rival", ["East Captain", "Seer", "East relay 1"])
def test_a_hero_duels_only_a_hero(rival):
    state = after_the_attack(east={"sorcerers": [SEER], "relays": 1})
    refused(state, "only a hero", "challenge", character="Hero", rival=rival)


def test_refusing_a_duel_costs_a_rout_check_once():
    state = after_the_attack(east={"heroes": [RIVAL]})
    assert rolled(give(state, "challenge", "Refuse", 1, character="Hero", rival="Rival")) == ["Rout check"]
    attack(turn_of(state, "West"))
    refused(state, "one challenge", "challenge", character="Hero", rival="Rival")


def duel(**rival):
    state = after_the_attack(east={"heroes": [RIVAL | rival]})
    give(state, "challenge", "Accept", character="Hero", rival="Rival")
    return state


def test_a_duel_has_no_cap_or_magnitude_and_stops_the_battle():
    state = duel()
    refused(state, "before the battle goes on", "done")
    fate = give(state, "strike", 7, 7, character="Hero")
    assert sums(fate, "Attack") == (14, 0, (3 + 5 + 1) // 2)
    assert (state.people["Rival"].out, state.duel, state.acting.unit) == ("fallen", None, "East")


def test_a_duel_goes_by_speed_and_ends_after_ten_blows_each():
    state, blows = duel(weapon={"speed": 3}), ""
    while state.duel:
        name = "Rival" if state.turn else "Hero"
        give(state, "strike", 0, character=name)
        blows += name[0]
    assert (blows[:7], blows.count("H"), blows.count("R"), state.clock) == ("RHRRHRH", 10, 10, 0)


def test_a_hero_can_yield():
    state = duel()
    give(state, "yield", character="Hero")
    assert (state.people["Hero"].out, seen(state)["close_rating"]) == ("yielded", 2)


def test_a_hero_breaks_away_by_the_split_action():
    state = battle({"heroes": [CHAMPION], "members": 140, "relays": 3}, {"at": FAR})
    refused(state, "up to half", "split", character="Hero", members=71)
    give(state, "split", 0, character="Hero", members=70)
    assert state.units["West"].hesitating
    give(turn_of(state, "West"), "split", 1, character="Hero", members=70, relays=1)
    for name, commander, relays in (("West", "West Captain", 2), ("Hero's Company", "Hero", 1)):
        assert [seen(state, name)[key] for key in ("magnitude", "commander", "relays")] == [2, commander, relays]


def test_alone_he_can_attack_another_target():
    state = battle({"heroes": [CHAMPION]}, foes=[unit("Other", at=[0, 10])])
    give(state, "split", 1, character="Hero")
    assert attack(turn_of(state, "Hero"), "Other")[1] == -2


def test_his_charms_strengthen_his_own_attack_and_not_the_units():
    state = after_the_attack({"charms": ["Added Dice"], "motes": 5})
    fate = give(state, "own attack", "Added Dice", 0, character="Hero", target="East")
    assert (sums(fate, "Attack")[0], state.people["Hero"].motes) == (12 + 4, 1)


def test_a_rating_that_he_raises_is_lent_until_the_unit_next_acts():
    state = battle({"heroes": [CHAMPION | {"charms": ["Raised Rating"], "motes": 4}]}, waiting=9)
    give(state, "use", character="Hero", charm="Raised Rating")
    assert seen(state)["close_rating"] == 9
    give(state, "guard")
    assert seen(state)["close_rating"] == 7


GUARDIAN = CHAMPION | {"charms": ["Perfect Parry"], "spells": ["Carrying Wind"], "motes": 40, "willpower": 1}


def test_he_neither_defends_the_unit_nor_casts_for_it():
    state = battle({"heroes": [GUARDIAN]})
    refused(state, "cannot defend or otherwise aid the unit", "use", character="Hero", charm="Perfect Parry")
    refused(state, "casts no sorcery", "use", character="Hero", charm="Carrying Wind", x=-100, y=0)
    assert rolled(give(turn_of(state, "East"), "attack", 0, 1, target="West"))[0] == "Attack"


def test_an_option_lets_him():
    state = battle({"heroes": [GUARDIAN]}, first="East", options={"hero_charms_aid_unit": True})
    assert rolled(give(state, "attack", "Perfect Parry", 1, target="West")) == ["Exhaustion"]


def test_a_commander_who_has_been_a_hero_lends_a_rating_on_taking_command_again():
    state = battle({"heroes": [{"name": "Squire"}]})
    assert seen(state)["close_rating"] == 2
    give(state, "usurp", character="Squire")
    give(turn_of(state, "West"), "usurp", character="West Captain")
    assert seen(state)["close_rating"] == 3  # (3 + 3 + 1) / 2


def test_an_order_may_spell_names_in_any_case():
    state = battle({"heroes": [CHAMPION]})
    give(state, "attack", 0, rest=1, target="east")
    assert "Hero attacked East." in give(state, "own attack", 0, character="HERO", target="EAST").words()


def test_a_hero_who_comes_to_command_no_longer_falls_back():
    state = battle({"heroes": [CHAMPION]}, {"at": [1000, 0]})
    give(state, "change role", character="Hero")
    give(state, "usurp", character="Hero")
    wait_for_next_action(state)
    give(state, "usurp", character="West Captain")
    wait_for_next_action(state)
    assert state.people["Hero"].role == "hero"
