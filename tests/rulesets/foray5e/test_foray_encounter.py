"""The 5e that a foray meets. In `raid`, the turns go Ann, count 20, the commander, the minions."""

import json
from contextlib import nullcontext

import pytest

from tests.rulesets.foray5e.armies import RULESET, conditions, edge_of, pc, raid, scenario, unit
from tests.rulesets.foray5e.test_forays import due
from wartable.core.faults import NotYours
from wartable.core.history import Head, MemoryHistory, Step
from wartable.core.referee import Referee
from wartable.core.seat import GM, Seat
from wartable.core.signals import Falls
from wartable.rulesets.foray5e.prepare.creatures.bestiary import bestiary

PAIR = {"heroes": [pc(), pc("Bo")], "initiative": (5, 4, 19, 1)}  # Bo is last
SURE = {"name": "Blade", "bonus": 30, "damage": "2d6"}


def against(commander=None, ann=None, size=8, **rest):
    theirs = {"size": size, "commander": {"hp": 100, **(commander or {})}}
    return raid(theirs, **{"heroes": [pc(**ann or {})], "foray_pace": "whole", **rest})


def skip_to(field, name):
    while due(field) != name:
        field.give("end turn")


def test_five_hypnotized_minions_of_eight_leave_three_attacking():
    field = against()
    cast = {"name": "Hypnotic Pattern", "save": "wisdom", "dc": 15, "ends": "concentration", "minions": 8}
    told = field.give("save effect", *[1] * 5, *[20] * 3, condition="charmed and incapacitated", **cast).words()
    assert "5 minions: Charmed and Incapacitated while Ann concentrates." in told
    skip_to(field, "Minions")
    field.refuses("once a turn", "strike", target="Ann", times=4)
    assert RULESET.steady(field.state).times == 3
    field.give("strike", 1, 1, 1, target="Ann", times=3)
    assert due(field) == "Ann"


def test_damage_tests_concentration_and_losing_it_frees_the_minions():
    field = against()
    field.give("condition", target="Minions", condition="Stunned", minions=5, ends="concentration")
    kept = field.give("enter", 13, target="Ann", damage=30)  # 13 + 2 against half the damage
    assert kept.rolls[0].roll.against == (("DC", 15),) and len(field.state.foray.marked) == 5
    assert "5 minions: no longer Stunned" in field.give("enter", 7, target="Ann", damage=2).words()
    assert (field.state.foray.marked, field["Ann"].concentrating) == ([], None)


def test_a_second_concentration_spell_ends_the_first():
    field = against()
    for name, condition in (("Web", "Restrained"), ("Fear", "Frightened")):
        field.give("save effect", 1, name=name, dc=15, targets=["Commander"], condition=condition, concentration=True)
    assert conditions(field.state.foray.commander) == ["Frightened"]


@pytest.mark.parametrize(
    ("on", "condition", "afar", "edge"),
    [
        *(("Ann", name, False, -1) for name in ("Blinded", "Frightened", "Poisoned", "Prone", "Restrained")),
        *(("Commander", name, False, 1) for name in ("Blinded", "Paralyzed", "Prone", "Restrained", "Stunned")),
        ("Ann", "Invisible", False, 1),
        ("Commander", "Invisible", False, -1),
        ("Commander", "Prone", True, -1),
        ("Commander", "Grappled", False, 0),
        ("Commander", "Soggy", False, 0),
    ],
)
def test_conditions_give_advantage_and_disadvantage(on, condition, afar, edge):
    field = against()
    field.give("condition", target=on, condition=condition.lower())
    assert edge_of(field.give("strike", 1, target="Commander", afar=afar).rolls[0]) == edge


def test_the_paralyzed_fail_dexterity_saves_take_criticals_and_lose_turns_until_they_save():
    field = against(ann={"attacks": [SURE]})
    commander = field.state.foray.commander
    field.give("condition", target="Commander", condition="Paralyzed", ends="save", save="wisdom", dc=15)
    field.give("strike", 5, (1, 2, 3, 4), target="Commander")
    field.give("save effect", 20, dc=1, damage="8d6", targets=["Commander"])
    assert commander.hp == 100 - 10 - 20
    field.give("end turn", 1)
    assert (due(field), conditions(commander)) == ("Minions", ["Paralyzed"])
    field.give("end turn")
    field.give("end turn", 20)
    assert (due(field), conditions(commander)) == ("Minions", [])


@pytest.mark.parametrize(("ends", "turns"), [("target's next turn", 2), ("source's next turn", 4)])
def test_a_condition_ends_with_a_turn(ends, turns):
    field = against()
    field.give("condition", target="Commander", condition="Poisoned", ends=ends)
    for _ in range(turns):
        assert conditions(field.state.foray.commander) == ["Poisoned"]
        field.give("end turn")
    assert conditions(field.state.foray.commander) == []


def test_charm_immunity_damage_that_wakes_and_standing_up():
    field = against({"condition_immunities": ["frightened"]})
    commander = field.state.foray.commander
    assert "cannot be Frightened" in field.give("condition", target="Commander", condition="Frightened").words()
    field.give("condition", target="Commander", condition="Unconscious", damage_ends=True)
    field.give("enter", target="Commander", damage=1)
    field.give("condition", target="Commander", condition="Charmed, Prone")
    field.give("end turn")
    assert conditions(commander) == ["Charmed"]
    field.refuses("Charmed by Ann", "strike", target="Ann")
    assert RULESET.steady(field.state).do == "end turn"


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
    assert "Ann hurts Commander." in field.give("hit points", target="Commander", change=typed).words()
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


def test_recharge_uses_and_short_rests():
    breath = {"name": "Breath", "damage": "5", "recharge": 5}
    ki = {"name": "Ki", "damage": "1", "uses": 2, "action": "free"}
    field = against(ann={"effects": [breath, ki], "short_rest": ["ki"]})
    for name in ("Breath", "Ki", "Ki"):
        field.give("use", name=name, targets=["Commander"])
    field.refuses("no use of Ki left", "use", name="Ki", targets=["Commander"])
    for roll in (4, 5):
        field.refuses("not recharged", "use", name="Breath", targets=["Commander"])
        skip_to(field, "Minions")
        field.give("end turn", roll)
    field.give("use", name="Breath", targets=["Commander"])
    assert (field.state.foray.commander.hp, field["Ann"].spent) == (88, ["Ki"])


def test_action_surge_and_second_wind():
    field = against(ann={"attacks": [SURE], "remaining": 10, "short_rest": ["Action Surge", "Second Wind"]})
    field.give("strike", 1, target="Commander")
    field.give("use", 6, name="second wind")
    field.give("use", name="Action Surge")
    assert (field["Ann"].hp, RULESET.steady(field.state).do) == (10 + 6 + 9, "strike")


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


def test_legendary_actions_come_between_turns_and_return_on_its_own():
    tail = SURE | {"name": "Tail", "action": "legendary action", "cost": 2}
    field = against({"legendary_actions": 2, "attacks": [SURE, tail]})
    field.give("end turn")
    assert [str(order) for order in RULESET.orders(field.state)] == ["Tail against Ann", "End the turn"]
    field.give("strike", 5, 7, target="Ann", attack="Tail")
    field.refuses("another creature's turn", "strike", target="Ann", attack="Tail")
    field.give("end turn")
    field.give("end turn")  # the minions'
    field.give("strike", 5, 7, target="Ann", attack="Tail")
    field.refuses("too few", "strike", target="Ann", attack="Tail", by="Commander")
    field.give("end turn")
    assert (field["Ann"].hp, field.state.foray.legendary_due) == (66 - 14, False)


def test_legendary_resistance_is_offered_until_it_is_spent():
    field = against({"legendary_resistance": 1})
    for answers, lost in (((1, "Fail"), 10), ((1, "Use"), 15), ((1,), 25)):
        field.give("save effect", *answers, dc=15, damage="10", targets=["Commander"])
        assert field.state.foray.commander.hp == 100 - lost


def test_acting_out_of_turn_is_named_and_leaves_the_turn_as_it_was():
    field = against(**PAIR)
    assert "Out of turn: Bo attacks Commander." in field.give("strike", 19, 5, target="Commander", by="Bo").words()
    assert "Bo strikes at 1 minion." in field.give("enter", target="Minions", first_minion=3, by="Bo").words()
    assert (due(field), field.state.foray.attacks_made, field["Bo"].dealt, field["Ann"].dealt) == ("Ann", [], 11, 0)


def test_the_minion_that_is_clicked_is_the_one_that_drops():
    field = against()
    field.give("condition", target="Minions", condition="Stunned", minions=1)
    field.give("enter", target="Minions", first_minion=7)
    assert len(field.state.foray.marked) == 1
    field.give("enter", target="Minions", first_minion=7)
    assert (field.state.foray.marked, field.state.foray.minions.hp) == ([], 6)


def test_typed_initiative_gives_nobody_a_second_turn():
    field = against(**PAIR)
    field.give("initiative", target="Bo", count=25)
    assert due(field) == "Bo"
    field.give("end turn")
    field.give("initiative", target="Commander", count=22)
    turns = []
    for _ in range(5):
        turns.append(due(field))
        field.give("end turn")
    assert turns == ["Commander", "Ann", "Minions", "Bo", "Commander"]


def test_a_player_who_keeps_their_own_hit_points_says_when_they_are_down():
    field = against(**PAIR)
    field.give("own hit points", target="Bo")
    assert "on their own sheet" in field.give("enter", target="Bo", damage=500).words()
    assert field["Bo"].hp
    assert Falls("Bo") in field.give("down", target="Bo").events
    skip_to(field, "Minions")
    field.give("end turn")  # with no death save
    field.give("up", target="Bo")
    assert field["Bo"].hp


def test_conditions_in_a_save_of_the_first_release_are_read():
    saved = json.loads(RULESET.state_json.dump_json(against().state))
    saved["foray"]["minions"]["conditions"], saved["heroes"]["Ann"]["conditions"] = ["Prone"], ["Hexed"]
    del saved["foray"]["marked"]
    state = RULESET.state_json.validate_json(json.dumps(saved))
    assert [conditions(minion) for minion in state.foray.marked] == [["Prone"]] * 8
    assert conditions(state.heroes["Ann"]) == ["Hexed"]


def test_the_first_hit_wakes_a_sleeper_who_is_still_prone():
    field = against()
    field.give("condition", target="Ann", condition="Unconscious", damage_ends=True, by="Commander")
    fate = field.give("strike", (19, 19), (1, 1), (19, 19), (1,), target="Ann", times=2, by="Minions")
    assert [rolled.roll.advantage for rolled in fate.rolls[::2]] == [
        ("target Unconscious", "target Prone"),
        ("target Prone",),
    ]
    assert [len(rolled.roll.sides) for rolled in fate.rolls[1::2]] == [2, 1]  # only the first is critical


def test_what_rides_on_the_first_hit_counts_for_the_second():
    field = against(ann={"attacks": [SURE | {"count": 2, "rider": {"condition": "Prone"}}]})
    fate = field.give("strike", 5, 7, (5, 5), 7, target="Commander", times=2)
    assert [edge_of(rolled) for rolled in fate.rolls[::2]] == [0, 1]


def test_a_pc_who_falls_is_prone_until_they_stand_up_on_their_turn():
    field = against(**PAIR)
    field.give("enter", target="Bo", damage=66)
    assert edge_of(field.give("strike", 1, target="Bo", by="Commander", afar=True).rolls[0]) == 0
    field.give("heal", target="Bo", amount="5")
    assert conditions(field["Bo"]) == ["Prone"]
    skip_to(field, "Bo")
    assert conditions(field["Bo"]) == []


def test_a_dying_pc_can_be_attacked_and_their_turn_ends_in_a_legendary_action():
    field = against({"legendary_actions": 3}, **PAIR)
    skip_to(field, "Minions")
    field.give("enter", target="Bo", damage=66)
    assert RULESET.board(field.state, GM, {}).tracker.turn.foes == ["Ann", "Bo"]
    assert "Bo" in [order.target for order in RULESET.orders(field.state) if order.do == "strike"]
    field.give("end turn")
    field.give("end turn", 12)  # no legendary action after the minions, and then Bo's death save
    assert field.state.foray.legendary_due and field["Bo"].death_saves_passed == 1


def test_only_legendary_actions_are_offered_as_legendary_actions():
    [vampire] = [each.data for each in bestiary() if (each.data["name"], each.source) == ("Vampire", "SRD 5.2")]
    wings = {"name": "Wings (Costs 2 Actions) (Legendary Action)"}
    field = against(vampire | {"initiative": 0, "features": [*vampire["features"], wings]})
    field.give("end turn")
    turn, commander = RULESET.board(field.state, GM, {}).tracker.turn, field.state.foray.commander
    assert [move.name for move in turn.swings + turn.effects] == ["Deathless Strike", "Beguile (Command)"]
    assert [offer.label for offer in turn.offers] == [wings["name"]]
    field.give("use", name="Spider Climb")
    assert commander.legendary_actions_spent == 0
    assert "That takes 2 legendary actions." in field.give("use", name=wings["name"]).words()


SPELLS = [
    {"name": "Fireball", "damage": "1", "uses": 3},
    {"name": "Sacred Flame", "damage": "1"},
    {"name": "Hedge Hex", "damage": "1", "spell_level": 2},
    {"name": "Fire Breath", "damage": "1"},
    {"name": "Divine Aid (Healing Word)", "healing": "1", "action": "bonus action"},
]


@pytest.mark.parametrize(
    ("other", "allowed"), [("Fireball", False), ("Hedge Hex", False), ("Sacred Flame", True), ("Fire Breath", True)]
)
@pytest.mark.parametrize("bonus_action_first", [True, False])
def test_only_a_cantrip_goes_with_a_bonus_action_spell(other, allowed, bonus_action_first):
    field = against(ann={"effects": SPELLS})
    first, second = ("Divine Aid (Healing Word)", other)[:: 1 if bonus_action_first else -1]
    field.give("use", name=first, targets=["Commander"])
    assert (second in [getattr(order, "name", "") for order in RULESET.orders(field.state)]) == allowed
    if not allowed:
        field.refuses("cantrip", "use", name=second, targets=["Commander"])
        field.give("end turn")
        skip_to(field, "Ann")
    field.give("use", name=second, targets=["Commander"])


def test_the_log_names_an_attack_that_is_a_spell():
    field = against(ann={"attacks": [{"name": "Guiding Bolt", "bonus": 5, "damage": "4d6", "uses": 3}]})
    assert field.give("strike", 1, target="Commander").words().startswith("Ann attacks Commander with Guiding Bolt.")


@pytest.mark.parametrize(
    ("typed", "given"),
    [("Paralysed", ["Paralyzed"]), ("prone and Cursed", ["Prone", "Cursed"]), ('"Charged"', ['"Charged"'])],
)
def test_a_condition_is_known_however_it_is_spelt(typed, given):
    field = against()
    field.give("condition", target="Commander", condition=typed)
    assert conditions(field.state.foray.commander) == given
    field.give("end condition", target="Commander", condition=typed)
    assert conditions(field.state.foray.commander) == []


def test_a_slip_in_a_condition_is_never_taken_for_a_label():
    field = against()
    field.refuses("Did you mean 'Stunned'", "condition", target="Minions", condition="stuned")
    field.refuses("Did you mean 'Frightened'", "save effect", dc=9, targets=["Commander"], condition="Frightend")
    hero = pc(effects=[{"name": "Glare", "condition": "Petrifed"}])
    assert "Did you mean 'Petrified'" in str(*scenario([unit("A")], [unit("B")], [hero]).warnings)


def table_at(field, *seated):
    history = MemoryHistory()
    history.put(0, Step({}), field.state)
    return Referee(RULESET, lambda: None, Head(1), history, seated)


BLAST = {"name": "Blast", "dc": 15, "damage": "2", "area": 20}


@pytest.mark.parametrize(
    ("order", "allowed"),
    [
        ({"do": "hit points", "target": "Commander", "change": "9"}, True),
        ({"do": "hit points", "target": "Bo", "change": "+9"}, True),
        ({"do": "hit points", "target": "Ann", "change": "9"}, True),
        ({"do": "condition", "target": "Bo", "condition": "Blessed"}, True),
        ({"do": "save effect", "name": "Blast", "dc": 15, "damage": "2", "targets": ["Bo", "Commander"]}, True),
        ({"do": "save effect", "name": "Blast", "dc": 15, "damage": "500", "targets": ["Bo"]}, False),
        ({"do": "hit points", "target": "Bo", "change": "500"}, False),
        ({"do": "enter", "target": "Bo", "damage": 500}, False),
        ({"do": "down", "target": "Bo"}, False),
        ({"do": "condition", "target": "Bo", "condition": "Invisible"}, True),
        ({"do": "condition", "target": "Commander", "condition": "Invisible"}, False),
        ({"do": "end condition", "target": "Commander", "condition": "Paralyzed"}, False),
        ({"do": "condition", "target": "Bo", "condition": "Paralyzed"}, False),
        ({"do": "hit points", "target": "Commander", "change": "+9"}, False),
        ({"do": "heal", "target": "Commander", "amount": "9"}, False),
    ],
)
def test_a_seat_hurts_foes_heals_friends_and_keeps_its_own(order, allowed):
    referee = table_at(against(**PAIR | {"heroes": [pc(effects=[BLAST]), pc("Bo")]}), "Ann", "Bo")
    with nullcontext() if allowed else pytest.raises(NotYours, match="Ask the GM"):
        referee.give(order | {"by": "Ann"}, Seat(side=0, character="Ann"))
    assert referee.head.at == allowed
    referee.give({"do": "hit points", "target": "Bo", "change": "1", "by": "Ann"})  # the GM always may


def test_a_pc_who_keeps_their_own_hit_points_can_fall_when_the_opponent_fights_it_out():
    field = against({"attacks": [SURE | {"damage": "70", "count": 3}]}, ann={"attacks": [SURE | {"damage": "1"}]})
    field.give("own hit points", target="Ann")
    field.give("end turn")
    referee = table_at(field)
    referee.give({"do": "hand over", "span": "round"})
    assert referee.state.heroes["Ann"].hp == 0
