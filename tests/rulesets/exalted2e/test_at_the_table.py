"""Whose decision each is, what the log and the desk say, and what the GM can edit."""

from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS, table_at
from tests.rulesets.exalted2e.field import CHAMPION, FAR, SEER, battle, give, seen, unit
from tests.rulesets.exalted2e.invariants import check_invariants
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Roll
from wartable.core.faults import Forbidden, NotYours
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.ruleset import RULESET

HERO, SORCERER = Seat(side=0, character="Hero"), Seat(side=0, character="Seer")
BOTH = {"heroes": [CHAMPION], "sorcerers": [SEER]}
END = {"do": "done", "unit": "West"}


def after_an_attack(**west):
    state = battle(BOTH | west)
    give(state, "attack", 0, rest=1, target="East")
    return state


def test_a_seat_gives_up_only_its_own_attack():
    table = table_at(RULESET, after_an_attack(), "Hero", "Seer")
    with pytest.raises(NotYours):
        table.give(END, SORCERER)
    assert table.listed(Seat(side=0))[-1]["text"] == "West: end the turn"
    (own,) = [order for order in table.listed(SORCERER) if order["do"] == "done"]
    table.give(own, SORCERER)
    assert table.listed(SORCERER) == []
    assert "Hero: attack East" in [order["text"] for order in table.listed(HERO)]
    table.give(END, HERO)
    assert table.state.acting.unit == "East"


def test_a_force_that_is_handed_over_plays_its_heroes_too():
    table = table_at(RULESET, after_an_attack(force="Allies"))
    table.give({"do": "hand over", "force": "Allies"})
    assert table.state.acting.unit == "East"


def test_a_seated_commander_has_the_units_orders():
    table = table_at(RULESET, battle(BOTH), "Hero", "West Captain")
    with pytest.raises(NotYours):
        table.give({"do": "guard", "unit": "West"}, HERO)
    table.give({"do": "guard", "unit": "West"}, Seat(side=0, character="West Captain"))
    assert table.state.units["West"].action == "Guard"


@pytest.mark.parametrize(("dodge", "acting"), [(0, "West"), (30, "East")])
def test_the_turn_does_not_wait_for_a_hopeless_shot(dodge, acting):
    east = {"at": FAR, "fearless": True, "heroes": [CHAMPION], "commander": {"dodge": dodge, "war": 30}}
    state = battle({"sorcerers": [SEER]}, east | {"formation": "close"})
    give(state, "guard")
    assert state.acting.unit == acting


def test_the_log_says_what_a_relays_death_costs():
    east = {"at": FAR, "members": 140, "formation": "close", "relays": [{"name": name} for name in ("Horn", "A", "B")]}
    words = give(battle({"sorcerers": [SEER]}, east), "snipe", 9, 9, character="Seer", victim="Horn").words()
    assert "Horn lost 7 health levels." in words
    assert "The effective Drill of East went from 3 to 1. That left East with 139 members" in words
    assert "East could no longer hold close formation" in words


def test_magnitude_can_be_edited_and_the_log_gives_the_members():
    state = battle()
    assert "members from 50 to 113" in give(state, "set", unit="West", values={"magnitude": 3}).words()
    give(state, "set", unit="West", values={"members": 200, "magnitude": 4})
    assert seen(state)["members"] == 200


def test_a_number_and_its_limit_can_rise_together():
    state = battle()
    give(state, "set", unit="West Captain", values={"wounds": 9, "health": 12})
    give(state, "set", unit="West", values={"endurance": 8, "stamina": 5})
    assert (seen(state)["characters"][0]["health"], seen(state)["endurance"]) == (3, 8)
    for name, values in (("West Captain", {"wounds": 13}), ("West", {"endurance": 9})):
        with pytest.raises(Forbidden, match="cannot"):
            give(state, "set", unit=name, values=values)


def test_the_desk_warns_of_an_order_that_disorders_its_own_unit():
    state = battle({"relays": 0}, {"at": FAR})
    state.units["West"].scattered = 1  # Drill 3, less 6 for the relays that Magnitude 3 would need
    warned = {offer.label for offer in RULESET.board(state, GM, {}).desk.regrouping if offer.warning}
    assert warned == {"Rally the scattered"}
    state = battle({"members": 200, "relays": 4, "heroes": [CHAMPION]})  # each half would need 3 of the 4
    assert "go with Hero would be unordered" in RULESET.board(state, GM, {}).desk.groups["Hero"].split.warning


def test_only_the_gm_puts_a_unit_where_the_field_was_clicked():
    state, picked = battle(), {"move": "East", "x": "200", "y": "-50"}
    assert RULESET.board(state, GM, picked).placing.order["values"] == {"x": 200, "y": -50}
    assert RULESET.board(state, Seat(side=1), picked).placing is None


def test_the_field_shows_the_places_and_marks_that_a_seat_may_know():
    hill = {"name": "Hill", "from": [2000, 0], "to": [2100, 100]}
    secret = {"name": "Slip by", "side": "Dawn", "secret": True, "when": {"reaches": {"unit": "West", "place": "Hill"}}}
    state = battle(friends=[unit("Friend", force="Far Valley")], places=[hill], objectives=[secret])
    own, enemy = (RULESET.board(state, Seat(side=side), {}).drawings["wide"] for side in (0, 1))
    ((name, (x, _, width, _)),) = own.places
    assert name == "Hill" and 0 < x < x + width < own.width
    assert {one.name: (one.starred, one.pennant) for one in own.tokens if not one.side} == {
        "West": (True, ""),
        "Friend": (False, "FV"),
    }
    assert not enemy.places and not any(one.starred for one in enemy.tokens)


@pytest.mark.parametrize(("name", "seed"), [("salt-road", 1), ("salt-road", 2), ("hama-terraces", 3), ("the-pass", 4)])
def test_the_board_draws_at_every_question_whatever_the_gm_adds(name, seed):
    spec, pick = wartable.load(SCENARIOS / f"{name}.yaml").spec, Random(seed)
    table = Referee.start(RULESET, spec, Head(seed, real_dice=[0, 1]), MemoryHistory())
    while not table.state.outcome and table.head.at < 150:
        if table.question:
            for seat in (GM, Seat(side=seed % 2)):
                RULESET.board(table.so_far(), seat, {})
        if isinstance(table.question, Roll):
            table.give({"do": "roll for me", "modifier": pick.choice([0, 0, 0, 0, 3, 3, -999, 999])})
        else:
            table.give(pick.choice(table.listed()) if pick.random() < 0.4 else {"do": "auto"})
        if table.state.begun:
            check_invariants(table.state)
        assert all(0 <= each.size[0] <= each.size[1] for each in RULESET.standings(table.state))


def test_the_rolls_of_a_unit_of_one_are_its_characters_as_its_orders_are():
    table = table_at(RULESET, battle({"members": 1}, friends=[unit("Rear", {"name": "Other"}, at=[0, 400])]), "Other")
    table.head.real_dice, other = [0], Seat(side=0, character="Other")
    assert table.listed(other) == []
    table.give({"do": "attack", "unit": "West", "target": "East"})
    assert (table.question.name, table.listed(other)) == ("Attack", [])


def test_the_gm_gives_a_waiting_roll_at_most_three_stunt_dice():
    fought = wartable.load("reed-ford").start(seed=1)
    fought._referee.head.real_dice = [0, 1]
    fought.give(next(order for order in fought.legal_orders if order["do"] == "charge"))
    with pytest.raises(wartable.Forbidden, match="at most 3"):
        fought.give({"do": "stunt this roll", "dice": 4})
    fought.give({"do": "stunt this roll", "dice": 3})
    assert fought.log[-1]["text"].endswith("3 stunt dice.")
