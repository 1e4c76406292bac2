import pytest

from tests.rulesets.foray5e.armies import Field, duel, edge_of, leads, pc, unit, walls

HUMAN = {"attack": 3, "power": 2, "defense": 13, "toughness": 12, "morale": 2, "size": "d6", "traits": ["Courageous"]}


def test_the_worked_odds_of_a_card_against_its_copy():
    odds = duel(HUMAN, HUMAN).odds()
    assert (odds.hit, odds.mean) == pytest.approx((0.55, 0.33))
    assert odds.damage == pytest.approx({0: 0.685125, 1: 0.29975, 2: 0.015125})


def test_the_worked_odds_with_a_leader():
    odds = duel(HUMAN, HUMAN, heroes=[pc(leads=leads("A", "lead from the front"))]).odds()
    assert (odds.hit, odds.mean) == pytest.approx((0.65, 0.385))


def test_the_worked_odds_against_a_diminished_unit():
    odds = duel(HUMAN, {"defense": 13, "toughness": 12, "morale": 2, "remaining": 6}).odds()
    assert (odds.mean, odds.damage[2]) == pytest.approx((0.528, 0.18227))


def test_the_worked_odds_of_a_charge():
    odds = duel({"type": "Cavalry", "attack": 4, "power": 2}, {"defense": 13, "toughness": 12}).odds("charge")
    assert (odds.hit, odds.mean) == pytest.approx((0.84, 1.03125))


@pytest.mark.parametrize(
    ("dice", "left"), [((10,), 12), ((11, 10), 12), ((11, 11), 11), ((20, 11, 11), 10), ((20, 1, 20), 11)]
)
def test_attack_and_then_power(dice, left):
    field = duel()
    field.attack(*dice)
    assert field["B"].remaining == left


def test_a_natural_20_always_hits_and_a_1_is_not_special():
    assert duel(theirs={"defense": 40}).odds().hit == 0.05
    assert duel({"attack": 10}).odds().hit == 1
    assert duel(theirs={"toughness": 21}).odds().mean == 0


def test_advantage_and_disadvantage_cancel_however_many():
    mud = [{"label": "Mud", "stat": "Attack", "edge": "disadvantage"}]
    assert duel({"type": "Cavalry", "traits": ["Savage"], "modifiers": mud}).odds("charge").hit == 0.5


@pytest.mark.parametrize(
    ("theirs", "dice", "left"),
    [
        ({"remaining": 7}, (11, 11), 6),  # not Diminished before the blow
        ({"remaining": 6}, (11, 11, 15), 5),
        ({"remaining": 6}, (11, 11, 14), 4),
        ({"remaining": 7}, (20, 11, 11, 14), 4),  # a critical hit's checks are taken in turn
        ({"type": "Levies"}, (11, 11, 14), 10),
    ],
)
def test_a_diminished_unit_checks_morale_or_loses_one_more(theirs, dice, left):
    field = duel(theirs=theirs)
    field.attack(*dice)
    assert field["B"].remaining == left


def test_morale_chain():
    field = duel(theirs={"remaining": 6}, morale_chain=True)
    field.attack(11, 11, 14, 14, 15)
    assert field["B"].remaining == 3


def test_a_unit_rallies_once():
    field = duel(theirs={"remaining": 1})
    field.attack(11, 11, 15)
    assert field["B"].remaining == 1
    field.hold()
    field.attack(11, 11)
    assert field.state.winner == "Us"


def test_a_unit_that_fails_to_rally_is_gone():
    field = duel(theirs={"remaining": 2})
    field.attack(11, 11, 14, 14)
    assert not field["B"].on_field


def test_a_charge_costs_two_and_engages():
    field = Field([unit("A", "Cavalry"), unit("C")], [unit("B"), unit("D", "Cavalry")])
    assert edge_of(field.attack((1, 11), 11, do="charge").rolls[0]) == 1
    assert (field["B"].remaining, field["B"].engaged) == (10, ["A"])
    assert field.targets("B") == {"A"}  # though infantry cannot otherwise attack cavalry
    field.refuses("While engaged, B can attack only A", "attack", unit="B", target="C")
    field.refuses("its own charge", "disengage", unit="B")
    field.attack(11, 11, unit="D", target="A", do="charge")
    assert field["A"].engaged == ["B", "D"]
    field.hold()
    field.set("A", exhausted=False)
    field.refuses("engaged cannot charge", "charge", unit="A", target="B")
    assert field.targets("A") == {"B", "D"}  # it needs no rest while engaged


def test_a_charge_that_does_no_harm_does_not_engage():
    field = duel({"type": "Cavalry"})
    field.attack(11, 10, do="charge")
    assert not field["A"].engaged


def test_only_cavalry_charges():
    duel().refuses("Only cavalry", "charge", unit="A", target="B")


@pytest.mark.parametrize(("face", "engaged"), [(12, ["A"]), (13, [])])
def test_the_charger_disengages_on_morale_13(face, engaged):
    field = duel({"type": "Cavalry"})
    field.attack(11, 11, do="charge")
    field.hold()
    field.give("disengage", face, unit="A")
    assert (field["B"].engaged, field["B"].remaining, field["A"].remaining) == (engaged, 10, 12)


@pytest.mark.parametrize("rests", [True, False])
def test_cavalry_rests_a_round(rests):
    field = Field([unit("A", "Cavalry"), unit("C")], [unit("B")], cavalry_rests=rests)
    field.attack(1)
    field.hold()
    field.set("A", exhausted=False)
    assert bool(field.targets("A")) != rests
    if rests:
        field.refuses("two rounds running", "attack", unit="A", target="B")
    field.hold()
    assert field.targets("A") == {"B"}


ALL = ["Levies", "Infantry", "Archers", "Cavalry", "Flying", "Siege Engine"]


@pytest.mark.parametrize(
    ("attacker", "enemies", "reached"),
    [
        ("Levies", "LIACFSW", "LI"),
        ("Levies", "LACFSW", "LA"),
        ("Levies", "LFSW", "LS"),
        ("Infantry", "LIACFSW", "L"),
        ("Infantry", "IACFSW", "I"),
        ("Infantry", "LACFSW", "LA"),
        ("Infantry", "LCS", "L"),
        ("Infantry", "LFSW", "LS"),
        ("Archers", "LIACFSW", "LIACF"),
        ("Archers", "LFS", "LFS"),
        ("Cavalry", "LIACFSW", "LIAC"),
        ("Cavalry", "LFSW", "LS"),
        ("Flying", "LIACFSW", "LIACFS"),
        ("Siege Engine", "LIACFSW", "LIAW"),
        ("Siege Engine", "LS", "L"),
    ],
)
def test_who_may_attack_whom(attacker, enemies, reached):
    theirs = [unit(kind[0], kind) for kind in ALL if kind[0] in enemies] + [walls("W")] * ("W" in enemies)
    field = Field([unit("Ours", attacker)], theirs)
    assert field.targets("Ours") == set(reached)
    for name in set(enemies) - set(reached):
        field.refuses("cannot attack", "attack", unit="Ours", target=name)


def test_a_screen_counts_only_while_it_is_on_the_field():
    field = Field([unit("A")], [unit("B"), unit("Mob", "Levies", arrives=5)])
    assert field.targets("A") == {"B"}
    field.give("commit", unit="Mob")
    field.refuses("while enemy levies stand", "attack", unit="A", target="B")
    field.give("remove", unit="Mob")
    assert field.targets("A") == {"B"}


def test_archers_shoot_at_cavalry_with_disadvantage():
    assert duel({"type": "Archers"}, {"type": "Cavalry"}).odds().hit == 0.25


def test_a_fortification_is_hit_without_a_roll_and_never_checks_morale():
    field = Field([unit("A", "Siege Engine", power=5)], [walls("B"), unit("C")])
    field.attack(16)
    field.hold()
    field.attack(17, 6)
    assert (field["B"].remaining, field["B"].diminished) == (2, False)
    field.hold()
    field.attack(17, 2)
    assert not field["B"].on_field


def test_only_the_best_standing_fortification_adds_morale():
    field = Field([unit("A")], [unit("B", "Levies"), walls("Tower"), walls("Keep", "Keep", 2)])
    assert field.attack(11, 11, 11).rolls[-1].total == 15
    field.give("remove", unit="Keep")
    field.hold()
    assert field.attack(11, 11, 11).rolls[-1].total == 14


def test_a_fortification_loses_1d6_to_a_power_success():
    field = Field([unit("A", "Siege Engine", power=10)], [walls("B"), unit("C")])
    assert field.attack(12, 5).rolls[-1].roll.sides == (6,)
    assert field["B"].remaining == 8 - 5


def test_a_modifier_that_is_lifted_is_logged_and_counts_no_more():
    field = duel()
    field.give("modify", unit="A", stat="Attack", label="Marsh", amount=-2)
    assert "Marsh no longer applies." in field.give("lift", unit="A", label="Marsh").words()
    field.attack(11, 11)
    assert field["B"].remaining == 11
