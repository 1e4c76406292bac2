"""Charms at each roll, their sizes, durations and areas, and the limits on who uses them."""

import pytest

from tests.helpers import Scripted
from tests.rulesets.exalted2e.field import (
    CHAMPION,
    FAR,
    SEER,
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
    wait_for_next_action,
)
from wartable.analysis.odds import odds_of
from wartable.core.chance.events import Rolled, Told
from wartable.core.chance.table_fate import TableFate, Waiting
from wartable.core.faults import BadInput
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.model.orders import Attack
from wartable.rulesets.exalted2e.prepare.printed import charm_words
from wartable.rulesets.exalted2e.ruleset import RULESET

GENERAL = "West Captain"
HORN = {"name": "Horn", "kind": "text", "text": "Allies hear it", "motes": 3, "when": "Command", "reach": "unit"}


def knowing(*charms, motes=20, **more):
    return {"charms": list(charms), "motes": motes, "willpower": 2, **more}


def general(*charms, motes=20, west=None, east=None, **fields):
    return battle({"commander": knowing(*charms, motes=motes), **(west or {})}, east, **fields)


def asked(state, order):
    with pytest.raises(Waiting) as waiting:
        RULESET.apply(state, order, TableFate("", [], lambda roll: True, lambda choice: None))
    return waiting.value.question


@pytest.mark.parametrize(("motes", "most"), [(20, 3 + 3), (4, 4)])
def test_one_prompt_has_every_size_up_to_the_cap_or_the_motes(motes, most):
    options = asked(
        general("Mastery of Arms", "Mastery of War", motes=motes), Attack(unit="West", target="East")
    ).options
    assert options[-2:] == (f"Mastery of Arms +{most} ({most} motes)", "No Charm")
    assert len(options) == most + 1


def test_a_size_costs_its_motes_on_a_command_roll():
    state = general("Mastery of War")
    assert sums(give(state, "rally", "+5", 1, what="relay"), "Command")[0] == 6 + 5
    assert state.people[GENERAL].motes == 15


def test_join_war_rout_and_disengaging_are_offered_too():
    fate = Scripted("+2", 3, 0)
    RULESET.begin(general("Mastery of War", east={"at": FAR}), fate)
    assert sums(fate, "Join War")[0] == 2 + 3 - 2 + 2
    fate = give(general("Mastery of War"), "disengage", "+5", 6, "+1", 3)
    assert (sums(fate, "Disengage")[0], sums(fate, "Rout check")[0]) == (2 + 3 + 3 - 2 + 5, 3 + 3 - 2 + 1)


def test_dice_are_added_to_damage_after_the_hit():
    fate = give(general("Telling Blow"), "attack", 3, "Telling Blow", 0, 1, target="East")
    assert sums(fate, "Damage")[0] == 2 + 3 + 1 + 1 + 4


@pytest.mark.parametrize("kind", ["add dice", "add successes"])
def test_a_dv_rises_by_one_for_a_success_or_two_dice(kind):
    state = general("Ward", first="East", charms=[{"name": "Ward", "kind": kind, "any_size": True, "when": "DV"}])
    assert sums(give(state, "attack", "+3", 0, 1, target="West"), "Attack")[2] == 4 + 3
    assert state.people[GENERAL].motes == 20 - 6


def test_a_reroll_is_offered_only_after_a_failure_and_keeps_the_better():
    assert rolled(give(general("Second Chance"), "rally", 1, what="relay")) == ["Command"]
    state = general("Second Chance")
    give(state, "rally", 0, "Second Chance", 1, what="relay")
    assert (seen(state)["relays"], state.people[GENERAL].motes) == (1, 16)


def test_a_reroll_that_is_worse_does_not_count():
    state = general("Again", charms=[{"name": "Again", "kind": "reroll", "when": "damage"}])
    give(state, "attack", 3, 2, "Again", 0, 1, target="East")
    assert state.units["East"].wounds == 2


def test_drill_morale_might_and_soak_are_added_and_take_no_action():
    charms = ("One Mind", "Banner of Noon", "Sunlit Spears", "Brazen Ranks")
    state = general(*charms, motes=23)
    for charm in charms:
        give(state, "use", character=GENERAL, charm=charm)
    assert (seen(state)["effective_drill"], seen(state)["morale"], attack(state)[1]) == (5, 5, 2 + 1)
    assert sums(give(state, "attack", 4, 0, 1, target="West"), "Damage")[0] == 2 + 3 + 1 + 3 - 3
    refused(turn_of(state, "West"), "already keeping up", "use", character=GENERAL, charm="One Mind")


def test_a_charm_ends_on_its_tick_and_the_formation_with_it():
    drilled = {"name": "Step", "kind": "add drill", "amount": 2, "lasts": "6 ticks"}
    state = general("Step", west={"drill": 0}, east={"at": FAR}, charms=[drilled], waiting=50)
    give(state, "use", character=GENERAL, charm="Step")
    give(state, "change formation", 1, formation="close")
    assert (state.clock, seen(state)["formation"]) == (5, "close")
    assert "West Captain's Step ended. West could no longer hold close" in give(state, "guard").words()


def test_dice_that_last_are_in_the_odds_and_count_towards_the_cap():
    state, order = general("Battle Trance", "Mastery of Arms"), Attack(unit="West", target="East")
    give(state, "use", character=GENERAL, charm="Battle Trance")
    assert odds_of(RULESET, state, order) == odds_of(RULESET, battle({"commander": {"weapon": {"accuracy": 4}}}), order)
    assert asked(state, order).options[-2] == "Mastery of Arms +3 (3 motes)"


def test_a_heros_charms_of_every_kind_stop_at_the_hero():
    blast = {"name": "Burst", "kind": "damage", "dice": 5, "area": 20}
    hero = CHAMPION | knowing("One Mind", "Brazen Ranks", "Mastery of War", "Horn", "Burst")
    state = battle({"heroes": [hero]}, charms=[HORN, blast])
    for charm in ("One Mind", "Horn"):
        refused(state, "cannot defend or otherwise aid the unit", "use", character="Hero", charm=charm)
    refused(state, "never at an area", "use", character="Hero", charm="Burst", target="East")
    assert "It covers Hero" in give(state, "use", character="Hero", charm="Brazen Ranks").words()
    assert "Reminder" not in give(state, "rally", 0, what="relay").words()
    margin = 4 + 2 - (3 + 7 // 2 - 1)
    assert sums(give(state, "attack", 4, 0, 1, target="West"), "Damage")[0] == 2 + 3 + 1 + margin


def test_a_sorcerers_charm_covers_the_unit_only_while_they_stay_behind_the_lines():
    state = battle({"sorcerers": [SEER | knowing("One Mind")], "drill": 0}, {"at": [1000, 0]})
    give(state, "use", character="Seer", charm="One Mind")
    give(state, "set", unit="West", values={"formation": "close"})
    give(state, "change role", character="Seer")
    assert seen(state)["formation"] == "close"
    wait_for_next_action(state)
    assert (seen(state)["effective_drill"], seen(state)["formation"]) == (0, "unordered")


def raining(*friends):
    foes = [unit("Near", at=[300, 150]), unit("Beyond", at=[300, 151])]
    return battle({"sorcerers": [SEER | {"spells": ["Razor Rain"]}]}, {"at": [300, 0]}, friends=friends, foes=foes)


def test_an_area_strikes_every_unit_in_it_and_the_desk_warns_of_friends():
    state = raining(unit("Friend", at=[200, 0]))
    (offer,) = [one for one in RULESET.board(state, GM, {}).desk.groups["Seer"].offers if one.order.do == "use"]
    assert "also strikes Near" in offer.detail and offer.warning == "It strikes your own Friend too."
    fate = give(state, "use", rest=2, character="Seer", charm="Razor Rain", target="East")
    assert {name: one.wounds for name, one in state.units.items() if one.wounds} == {"East": 2, "Near": 2, "Friend": 2}
    assert (sums(fate, "Attack")[1], state.people["Seer"].dealt) == (6, 4)


@pytest.mark.parametrize(("friends", "casts"), [((), True), ((unit("Friend", at=[250, 100]),), False)])
def test_the_opponent_casts_an_area_only_clear_of_friends(friends, casts):
    state = raining(*friends)
    give(state, "guard")
    assert (RULESET.steady(state).do == "use") == casts


def test_the_opponent_buys_only_the_dice_that_are_worth_it_and_waits_for_the_fight():
    state = general("Mastery of War", west={"drill": 0, "members": 140})
    choice = asked(state, RULESET.order_json.validate_python({"do": "rally", "unit": "West", "what": "relay"}))
    assert 0 < RULESET.answer(state, choice) + 1 < 6
    assert RULESET.steady(general("Brazen Ranks")).do == "use"
    assert RULESET.steady(general("Brazen Ranks", east={"at": [3000, 0]})).do != "use"


def test_text_reminds_the_gm_before_its_roll_and_is_left_out_of_a_forecast():
    state = general("Horn", charms=[HORN])
    assert RULESET.ignored(state) == ["Horn (West Captain) has a rule that is only text, which is not applied."]
    fate = give(state, "rally", "Horn", 1, what="relay")
    first = next(event for event in fate.events if isinstance(event, Told | Rolled))
    assert first.text.format(*first.facts) == "Reminder for West Captain: Horn. Allies hear it."
    assert "Reminder" not in fate.words(Seat(side=0))
    assert state.people[GENERAL].motes == 17


def test_text_is_paid_for_from_the_board_and_can_name_the_turn():
    state = general("Horn", charms=[HORN | {"when": "turn"}], east={"at": FAR}, first="East")
    assert "Reminder for West Captain: Horn" in give(state, "guard").words()
    assert "West Captain: use Horn" in map(str, RULESET.orders(state))
    give(state, "use", character=GENERAL, charm="Horn")
    assert (state.people[GENERAL].motes, state.acting.acted) == (17, False)
    refused(state, "once in a turn", "use", character=GENERAL, charm="Horn")


@pytest.mark.parametrize(
    ("charm", "message"),
    [
        ({"kind": "add dice", "amount": 2, "when": "comand"}, "Did you mean 'command'"),
        ({"kind": "reroll", "when": "dv"}, "cannot be rerolled"),
        ({"kind": "add dice", "amount": 2, "when": "turn"}, "Nothing is rolled"),
        ({"kind": "text"}, "needs the words"),
        ({"kind": "add might"}, "needs 1 or more"),
        ({"kind": "perfect parry", "lasts": 5}, "'lasts' does nothing"),
        ({"kind": "add soak", "amount": 1, "lasts": "a while"}, "a number of ticks"),
        ({"kind": "add dice", "any_size": True, "lasts": "scene"}, "has one size"),
    ],
)
def test_a_charm_that_cannot_work_is_an_error(charm, message):
    with pytest.raises(BadInput, match=message):
        scenario(charms=[{"name": "Odd", **charm}])


def test_a_card_words_a_charm_by_itself():
    charms = general("Mastery of Arms", "Brazen Ranks").people[GENERAL].charms
    assert [charm_words(charm) for charm in charms] == [
        "Adds dice, up to the cap, to attacks (1 mote each).",
        "Adds 3 to soak for 15 ticks, for the unit too (6 motes; committed).",
    ]
