import pytest

from tests.rulesets.foray5e.armies import Field, duel, edge_of, leads, pc, unit, walls

FIRE = {"name": "Fire", "attack": 5, "power": 3, "casualties": 3, "uses": 1}


def having(*traits, **fields):
    return {"traits": list(traits), **fields}


def test_amphibious_ignores_only_penalties_of_terrain():
    modifiers = [
        {"label": "Marsh", "stat": "Attack", "amount": -4, "edge": "disadvantage", "terrain": True},
        {"label": "Hill", "stat": "Attack", "amount": 2, "terrain": True},
        {"label": "Curse", "stat": "Attack", "amount": -1},
    ]
    assert duel(having("Amphibious", modifiers=modifiers)).odds().hit == 0.55
    assert duel(having(modifiers=modifiers)).odds().hit == pytest.approx(0.35**2)


def test_bred_for_war_is_never_diminished_and_never_has_disadvantage_on_morale():
    field = duel(theirs=having("Bred for War", remaining=2), heroes=[pc(leads=leads("A", "threatening yell", "B"))])
    rally = field.attack(20, 11, 11, 15).rolls[-1]
    assert (edge_of(rally), field["B"].remaining, field["B"].diminished) == (0, 1, False)


@pytest.mark.parametrize(
    ("ours", "do", "lost"),
    [
        (having("Brutal"), "attack", 2),
        (having("Martial"), "attack", 2),
        (having("Martial", remaining=11), "attack", 1),
        (having("Brutal", "Martial", type="Cavalry"), "charge", 2),
    ],
)
def test_a_power_success_is_worth_two_at_most(ours, do, lost):
    field = duel(ours, {"remaining": 11})
    field.attack(11, 11, do=do)
    assert field["B"].remaining == 11 - lost


def test_courageous_passes_its_first_failure():
    field = duel(theirs=having("Courageous", type="Levies"))
    field.attack(20, 11, 1, 11, 1)
    assert field["B"].remaining == 9


def test_mindless_passes_every_morale_check():
    field = duel(theirs=having("Mindless", remaining=2))
    field.attack(20, 11, 11)
    assert (field["B"].remaining, field["B"].rallied) == (1, True)


@pytest.mark.parametrize(
    ("start", "dice", "left"), [(7, (11, 11, 11, 11, 15), 5), (8, (11, 11), 7), (6, (11, 11, 15), 5)]
)
def test_frenzy_attacks_again_on_making_its_target_diminished(start, dice, left):
    field = duel(having("Frenzy"), {"remaining": start})
    field.attack(*dice)
    assert field["B"].remaining == left


@pytest.mark.parametrize(
    ("traits", "dice", "exhausted"),
    [([], (11, 11, 14), True), ([], (11, 11, 15), False), ([], (11, 10), False), (["Eternal"], (11, 11), False)],
)
def test_horrify(traits, dice, exhausted):
    field = Field([unit("A", traits=["Horrify"])], [unit("B", traits=traits), unit("C")])
    field.attack(*dice)
    assert (field["B"].exhausted, field["B"].remaining >= 11) == (exhausted, True)


def test_hurl_rocks_needs_no_power_check():
    field = Field([unit("A", traits=["Hurl Rocks", "Siege Engine"])], [unit("B", toughness=99), walls()])
    field.attack(11)
    field.hold()
    field.attack(5, target="Walls")
    assert (field["B"].remaining, field["Walls"].remaining) == (10, 3)


def test_ravenous_feeds_while_an_enemy_is_diminished():
    field = duel(having("Ravenous", remaining=11))
    field.refuses("No enemy is Diminished", "feed", unit="A")
    field.set("B", remaining=6)
    field.give("feed", unit="A")
    assert (field["A"].remaining, field["A"].exhausted) == (12, True)
    field.hold()
    field.refuses("past its size", "feed", unit="A")
    duel({"remaining": 3}, {"remaining": 3}).refuses("Only a Ravenous", "feed", unit="A")


def test_regenerate_works_at_each_refresh_until_battle_magic_hurts():
    field = duel({"orders": ["Fire"]}, having("Regenerate", remaining=11), orders=[FIRE])

    def a_round():
        field.attack(1, unit="B", target="A")
        return field["B"].remaining

    field.attack(1)
    assert a_round() == 11
    field.attack(1)
    assert a_round() == 12
    field.attack(1)
    assert a_round() == 12
    field.give("custom", 6, 8, unit="A", order="Fire", target="B")
    assert a_round() == 9


def test_savage_has_advantage_once():
    field = duel(having("Savage"))
    assert edge_of(field.attack(1).rolls[0]) == 1
    field.hold()
    assert edge_of(field.attack(1).rolls[0]) == 0


@pytest.mark.parametrize(("magic", "edge"), [(True, -1), (False, 0)])
def test_stalwart_resists_battle_magic(magic, edge):
    field = duel({"orders": ["Fire"]}, having("Stalwart"), orders=[FIRE | {"battle_magic": magic}])
    assert edge_of(field.give("custom", 6, 7, unit="A", order="Fire", target="B").rolls[1]) == edge


def test_twisting_roots_give_siege_advantage():
    field = Field([unit("A", "Siege Engine"), unit("Oak", traits=["Twisting Roots"])], [walls("B"), unit("C")])
    field.refuses("Twisting Roots", "sap", unit="A", target="B")
    field.refuses("Only an enemy fortification", "sap", unit="Oak", target="C")
    field.give("sap", unit="Oak", target="B")
    field.give("hold")
    assert edge_of(field.attack(1).rolls[0]) == 1


def test_a_raw_unit_must_face_the_undead_once():
    field = duel({"experience": "Regular"}, having("Undead"))
    field.attack(12)
    assert (field["A"].exhausted, field["A"].remaining) == (True, 12)
    for dice in ((13, 11, 11), (11, 11)):
        field.hold()
        field.attack(*dice)
    assert field["B"].remaining == 10


@pytest.mark.parametrize(
    ("ours", "checks"),
    [({"experience": "Green"}, 1), ({"type": "Levies"}, 1), ({"experience": "Seasoned"}, 0), (having("Eternal"), 0)],
)
def test_who_dreads_the_undead(ours, checks):
    assert duel(ours, having("Undead")).attack(1).rolls[0].roll.name.count("undead") == checks


def test_a_custom_order_has_its_own_reach_and_uses():
    orders = [FIRE | {"reach": "Flying"}, {"name": "Chant", "text": "The GM decides."}]
    field = Field([unit("A", orders=["Fire", "Chant"])], [unit("B", "Flying")], orders=orders)
    field.give("custom", 6, 8, unit="A", order="fire", target="B")
    assert field["B"].remaining == 9
    field.hold()
    field.refuses("used up", "custom", unit="A", order="Fire", target="B")
    assert "The GM decides." in field.give("custom", unit="A", order="Chant").words()
