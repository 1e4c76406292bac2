import pytest

from tests.rulesets.exalted2e.field import BOWS, CHAMPION, FAR, SEER, battle, give, turn_of, unit
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.ruleset import RULESET


def offers(desk):
    groups = [offer for group in desk.groups.values() for offer in group.offers + group.seldom]
    return {offer.label: offer for offer in desk.main + desk.regrouping + groups}


def test_a_player_sees_the_enemy_in_words_until_the_gm_shares_it():
    east = {"members": 271, "relays": 4, "notes": "Bribed", "sorcerers": [SEER | {"charms": ["Perfect Soak"]}]}
    state = battle(east=east, foes=[unit("Ambush", arrives=2)])
    hidden, shared = (
        repr(RULESET.board(state, Seat(side=0, shared=sides), {"target": "East"})) for sides in ((), (1,))
    )
    for secret in ("271 members", "Perfect Soak", "40 motes", "against DV"):
        assert secret in shared and secret not in hidden
    for secret in ("Bribed", "Ambush"):
        assert secret in repr(RULESET.board(state, GM, {})) and secret not in shared + hidden
    assert RULESET.board(state, Seat(side=1), {}).desk is None


def test_a_picked_point_goes_with_each_action():
    state = battle({"ranged": BOWS}, {"at": FAR})
    found = offers(RULESET.board(state, GM, {"x": "-200", "y": "40"}).desk)
    assert [found[label].order.point for label in ("March to -200, 40", "Shoot at East")] == [(-200, 40)] * 2
    for offer in found.values():
        RULESET.check(state, offer.order)


@pytest.mark.parametrize("picked", [{"x": "nan", "y": "1"}, {"x": "1e999", "y": "1"}, {"target": "?", "toward": "?"}])
def test_a_stale_or_mistyped_pick_is_ignored(picked):
    desk = RULESET.board(battle(east={"at": FAR}), GM, picked).desk
    assert (desk.target, desk.goal) == ("East", "")


def test_a_point_past_the_edge_is_warned_of():
    state = battle(east={"at": FAR})
    assert [RULESET.board(state, GM, {"x": x, "y": "0"}).desk.off_the_field for x in ("-500", "-501")] == [False, True]


def test_the_desk_says_which_rule_forbids_an_order():
    west = {"heroes": [CHAMPION | {"charms": ["Perfect Parry"]}], "sorcerers": [SEER]}
    refused = {
        words: rule
        for rule, all_words in RULESET.board(battle(west), GM, {}).desk.refused.items()
        for words in all_words
    }
    assert "never snipes" in refused["Hero: Snipe at East Captain"]
    assert "cannot defend" in refused["Hero: Perfect Parry"]
    assert "cannot split" in refused["Seer: Split the unit"]


def test_characters_keep_their_places_on_the_desk():
    state = battle({"heroes": [CHAMPION], "sorcerers": [SEER]}, {"at": FAR})
    assert list(RULESET.board(state, GM, {}).desk.groups) == ["Hero", "Seer"]


def test_units_in_contact_are_drawn_apart():
    state = battle(friends=[unit("Friend", at=[10, 8])])
    for drawing in RULESET.board(state, GM, {}).drawings.values():
        for place, one in enumerate(drawing.tokens):
            for other in drawing.tokens[:place]:
                assert abs(one.at[0] - other.at[0]) > one.width or abs(one.at[1] - other.at[1]) > one.height


CLOSE = {"formation": "close"}
WIND = {"spells": ["Carrying Wind"]}


@pytest.mark.parametrize(
    ("west", "east", "order"),
    [
        ({}, {"at": [900, 0]}, "West: change to close formation, making for East"),
        (CLOSE, {"at": [200, 0]}, "West: make for East, on guard"),
        (CLOSE, {"at": [280, 0], "ranged": BOWS}, "West: charge at East"),
        (CLOSE, {}, "West: attack East"),
        ({"close": None, "ranged": BOWS}, {"at": FAR}, "West: shoot at East"),
        ({"members": 140, "relays": 2}, {"at": [900, 0]}, "West: rally for a new relay, making for East"),
        (
            {"close": None, "ranged": BOWS, "sorcerers": [SEER | WIND]},
            {},
            "Seer: use Carrying Wind, making for -488, 0",
        ),
        (
            CLOSE | {"heroes": [CHAMPION | {"war": 5}], "commander": {"war": 1}},
            {"at": [900, 0]},
            "Hero: usurp command of West, making for East",
        ),
    ],
)
def test_steady_orders(west, east, order):
    assert str(RULESET.steady(battle(west, east))) == order


SKIRMISHERS = {"close": None, "ranged": BOWS, "formation": "skirmish"}


def test_archers_are_not_caught_changing_formation_and_do_not_walk_into_a_charge():
    # East charges 560 yards a tick, so 2,800 while they would be changing, and they reach 300.
    assert RULESET.steady(battle(SKIRMISHERS, {"at": [3200, 0]})).do == "change formation"
    state = battle(SKIRMISHERS, {"at": [3000, 0]})
    assert str(RULESET.steady(state)) == "West: make for 2910, 0, on guard"
    state.units["East"].heading = "West"
    assert str(RULESET.steady(state)) == "West: stand on guard"


def test_a_unit_in_a_fight_does_not_rally_itself_into_disorder():
    # At Magnitude 3, with 2 relays, Drill 3 would count as 1: too little for close formation.
    for relays, order in ((3, "rally for the scattered troops"), (2, "rally for a new relay"), (0, "attack East")):
        state = battle(CLOSE | {"relays": relays}, CLOSE | {"armor": 20})
        state.units["West"].scattered = 1
        assert str(RULESET.steady(state)) == f"West: {order}"


def test_troops_do_not_turn_their_backs_on_troops_to_chase_a_stray():
    state = battle(CLOSE, {"heroes": [{"name": "Squire"}], "armor": 20}, first="East")
    give(state, "split", 1, character="Squire")
    assert str(RULESET.steady(turn_of(state, "West"))) == "West: attack East"


def test_a_character_alone_among_troops_strikes_unless_under_attack():
    state = battle({"members": 1, "close": None}, {"armor": 20}, friends=[unit("Friend", at=[400, 0])])
    assert str(RULESET.steady(state)) == "West: aim at East"
    state.units["West"].attacked = True
    assert str(RULESET.steady(state)) == "West: stand on guard"


def test_a_heros_hopeless_attack_does_not_cost_the_sorcerer_a_spell():
    west = {"heroes": [{"name": "Squire", "dexterity": 1}], "sorcerers": [SEER | {"spells": ["Battle Blast"]}]}
    state = battle(west, CLOSE)
    give(state, "attack", 0, 1, target="East")
    assert str(RULESET.steady(state)) == "Seer: use Battle Blast on East"


def test_the_better_hero_challenges_and_a_sorcerer_reforms():
    state = battle({"heroes": [CHAMPION]}, {"heroes": [{"name": "Squire"}], "sorcerers": [SEER]})
    give(state, "attack", 0, rest=1, target="East")
    assert str(RULESET.steady(state)) == "Hero: challenge Squire to a duel"
    give(state, "remove", unit="Squire")
    give(state, "remove", unit="East Captain")
    assert str(RULESET.steady(turn_of(state, "Seer"))) == "Seer: reform East"


def test_what_ifs_cover_formations_and_the_reserve():
    state = battle(east={"at": FAR}, friends=[unit("Reserve", arrives=9)])
    assert [each.words for each in RULESET.what_ifs(state)] == [
        "West: stay relaxed",
        "West: change to skirmish formation",
        "West: change to close formation",
        "Commit Reserve now",
    ]
