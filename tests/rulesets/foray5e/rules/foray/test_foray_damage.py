"""Damage in a foray: its types, temporary hit points, dying, and what a minion withstands."""

import pytest

from tests.rulesets.foray5e.armies import PAIR, SURE, against, conditions, due, skip_to
from wartable.core.chance.events import Falls
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.foray5e.view.foray_view import tracker


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        ("9", 9),
        ("−9", 9),
        ("9 Fire", 4),
        ("9 cold", 0),
        ("9 acid", 18),
        ("9 slashing", 9),
        ("9 nonmagical slashing", 4),
    ],
)
def test_damage_types_typed_on_a_health_bar(typed, lost):
    defences = {"resistances": ["fire"], "immunities": ["cold"], "vulnerabilities": ["acid"]}
    field = against(defences | {"nonmagical_resistances": ["slashing"]})
    assert "Ann hurt Commander." in field.give("hit points", target="Commander", change=typed).words()
    assert field.state.foray.commander.hp == 100 - lost


def test_what_is_not_a_change_of_hit_points_is_refused():
    field = against()
    field.refuses("Type 9 for damage", "hit points", target="Ann", change="lots")
    field.refuses("Did you mean 'fire'", "hit points", target="Ann", change="9 fier")
    field.refuses("only 1 hit point", "hit points", target="Minions", change="t9")


def test_two_types_of_damage_are_rolled_apart_and_a_rider_follows():
    rider = {"save": "strength", "dc": 15, "condition": "Prone"}
    flame = SURE | {"damage_type": "slashing", "extra_damage": "1d6", "extra_type": "fire", "rider": rider}
    field = against({"immunities": ["fire"]}, {"attacks": [flame]})
    field.give("strike", 5, 4, 6, 1, target="Commander")
    assert (field.state.foray.commander.hp, conditions(field.state.foray.commander)) == (96, ["Prone"])


@pytest.mark.parametrize(
    ("more", "harmless"),
    [
        ({}, True),
        ({"magical": True}, False),
        ({"extra_damage": "1d6", "extra_type": "fire"}, True),
        ({"extra_damage": "1d6", "extra_type": "cold"}, False),
        ({"rider": {"save": "strength", "dc": 15, "condition": "Prone"}}, False),
    ],
)
def test_an_attack_on_a_foe_who_is_immune_says_that_it_can_do_no_harm(more, harmless):
    immune = {"nonmagical_immunities": ["slashing"], "immunities": ["fire"]}
    state = against(immune, {"attacks": [SURE | {"damage_type": "slashing"} | more]}).state
    chances = tracker(state, state.foray, GM, {}).turn.swings[0].chances
    assert chances["Commander"].endswith("but it can do no harm") == harmless
    assert "no harm" not in chances["Minions"]
    assert tracker(state, state.foray, Seat(side=0), {}).turn.swings[0].chances == {}


def test_temporary_hit_points_go_first_and_do_not_add_up():
    field = against()
    for typed in ("t8", "t5", "10", "+1"):
        field.give("hit points", target="Ann", change=typed)
    assert (field["Ann"].hp, field["Ann"].temporary_hp) == (66 - 2 + 1, 0)


@pytest.mark.parametrize(
    ("rolls", "hp", "dying", "dead"),
    [
        ((10, 9, 10, 10), 0, False, False),
        ((1, 9), 0, False, True),
        ((9, 20), 1, False, False),
        ((9, 9), 0, True, False),
    ],
)
def test_death_saves(rolls, hp, dying, dead):
    field = against(**PAIR)
    events = field.give("enter", target="Bo", damage=66).events
    for roll in rolls:
        skip_to(field, "Minions")
        events += field.give("end turn", roll).events
    assert (field["Bo"].hp, field["Bo"].dying, field["Bo"].dead) == (hp, dying, dead)
    assert [event.who for event in events if isinstance(event, Falls)] == ["Bo"]


def test_damage_brings_death_nearer_and_healing_puts_it_off():
    field = against(**PAIR)
    bo = field["Bo"]
    for damage in (66, 1, 1):
        field.give("enter", target="Bo", damage=damage)
    assert (bo.death_saves_failed, bo.dead) == (2, False)
    field.give("hit points", target="Bo", change="+4")
    field.give("enter", target="Bo", damage=4 + 65)
    assert (bo.death_saves_failed, bo.dying) == (0, True)
    field.give("hit points", target="Bo", change="+4")
    field.give("enter", target="Bo", damage=4 + 66)
    field.refuses("is dead", "enter", target="Bo", damage=1)


def test_death_saves_are_optional():
    field = against(**PAIR, death_saves=False)
    field.give("enter", target="Bo", damage=999)
    skip_to(field, "Minions")
    field.give("end turn")
    assert (due(field), field["Bo"].dead) == ("Ann", False)


def test_an_aura_strikes_each_round_and_kills_only_minions_that_fail():
    aura = {"name": "Guardians", "dc": 15, "damage": "3d8", "lasts": "aura", "concentration": True}
    field = against(ann={"effects": [aura]})
    foray = field.state.foray
    field.give("use", 10, 20, 1, 20, name="Guardians", targets=["Commander"], minions=2)
    assert (foray.commander.hp, foray.minions.hp) == (95, 7)
    field.give("use", name="Guardians", minions=1)
    skip_to(field, "Minions")
    field.give("end turn", 10, 1)
    assert (foray.commander.hp, foray.minions.hp) == (95, 6)
    field.give("end effect", target="Ann", name="Guardians")
    assert foray.zones == []


@pytest.mark.parametrize("effect", [{"damage": "99"}, {"damage": "99", "lasts": "zone"}, {"temporary_hp": "9"}])
def test_minion_resilience_holds_without_a_failed_save(effect):
    field = against(ann={"effects": [{"name": "Spell", **effect}]})
    field.give("use", name="Spell", minions=8)
    assert field.state.foray.minions.hp == 8
    field.give("strike", 19, target="Minions")
    assert field.state.foray.minions.hp == 7


def test_regeneration_and_what_stops_it():
    field = against({"regeneration": 10, "regeneration_stopped_by": ["fire"]})
    for typed, left in (("30", 80), ("5 fire", 75), ("0", 85)):
        skip_to(field, "Ann")
        field.give("hit points", target="Commander", change=typed)
        field.give("end turn")
        assert field.state.foray.commander.hp == left


def test_the_minion_that_is_clicked_is_the_one_that_drops():
    field = against()
    field.give("condition", target="Minions", condition="Stunned", minions=1)
    field.give("enter", target="Minions", first_minion=7)
    assert len(field.state.foray.marked) == 1
    field.give("enter", target="Minions", first_minion=7)
    assert (field.state.foray.marked, field.state.foray.minions.hp) == ([], 6)
