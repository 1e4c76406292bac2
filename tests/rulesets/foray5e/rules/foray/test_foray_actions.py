"""What can be done in a foray, and when: limited uses, spells, legendary actions and turns."""

import pytest

from tests.rulesets.foray5e.armies import PAIR, SURE, against, due, skip_to
from wartable.core.state.seats import GM
from wartable.rulesets.foray5e.creatures.importers import bestiary
from wartable.rulesets.foray5e.ruleset import RULESET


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
    assert "Out of turn: Bo attacked Commander." in field.give("strike", 19, 5, target="Commander", by="Bo").words()
    assert "Bo struck at 1 minion." in field.give("enter", target="Minions", first_minion=3, by="Bo").words()
    assert (due(field), field.state.foray.attacks_made, field["Bo"].dealt, field["Ann"].dealt) == ("Ann", [], 11, 0)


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


def test_a_dying_pc_can_be_attacked_and_their_turn_ends_in_a_legendary_action():
    field = against({"legendary_actions": 3, "features": [{"name": "Slither (Legendary Action)"}]}, **PAIR)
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
    assert "That took 2 legendary actions." in field.give("use", name=wings["name"]).words()


def test_a_legendary_feature_that_costs_too_much_is_neither_offered_nor_allowed():
    wail, slither = "Wail (Costs 3 Actions)", "Slither (Legendary Action)"
    field = against({"legendary_actions": 2, "features": [{"name": wail}, {"name": slither}]})
    field.give("end turn")
    assert [offer.label for offer in RULESET.board(field.state, GM, {}).tracker.turn.offers] == [slither]
    field.refuses("too few", "use", name=wail)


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
    assert field.give("strike", 1, target="Commander").words().startswith("Ann attacked Commander with Guiding Bolt.")
