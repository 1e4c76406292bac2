"""Cards that are made of creatures, orders that recharge and catch several, and house rules for a side."""

from statistics import correlation

import pytest

from tests.rulesets.foray5e.armies import Field, edge_of, pc, scenario, unit
from wartable.core.faults import BadInput
from wartable.core.state.seats import GM
from wartable.exchange.scenarios import from_data
from wartable.rulesets.foray5e.creatures.files import read_creatures
from wartable.rulesets.foray5e.model.bestiary import challenge_ratings
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.ruleset import RULESET

OWN = {"name": "Vorga", "cr": 5, "hp": 100, "ac": 10, "attacks": [{"name": "Bite", "bonus": 0, "damage": "8"}]}
VORGA = {"name": "B", "creature": "Vorga", "size": "d10", "defense": 11, "toughness": 11, "morale": 0}


def card(**fields):
    spec = scenario([unit("A")], [{"name": "B", **fields}]).spec
    return card_of(spec, spec.sides[1].units[0])


def hunt(**fields):
    """Ann is in a foray against Vorga, and A has the first order."""
    field = Field([unit("A")], [VORGA | fields, unit("C")], [pc()], homebrew={"creatures": [OWN]})
    field.give("foray", 1, 19, target="B")
    return field


def test_a_dragons_card_comes_from_its_stat_block():
    """+10 to hit, 46.5 damage a round, AC 18, 178 hit points, CR 10, and a DC 17 breath of 56 in a 30-foot cone."""
    dragon = card(creature="young red dragon")
    assert (dragon.attack, dragon.power, dragon.defense, dragon.toughness, dragon.morale) == (7, 5, 15, 15, 8)
    assert (dragon.type, dragon.size, dragon.troops, dragon.traits) == ("Flying", 10, 1, ("Brutal",))
    (breath,) = dragon.orders
    assert (breath.name, breath.attack, breath.power) == ("Fire Breath", 6, 5)
    assert (breath.recharge, breath.targets, breath.casualties) == (5, 2, 2)


def test_what_else_comes_across():
    assert "Regenerate" in card(creature="Troll").traits
    assert "Siege Engine" in card(creature="Treant").traits
    assert "Undead" in card(creature="Wight").traits
    (spell,) = card(creature="Mage").orders
    assert (spell.name, spell.uses, spell.reach) == ("Cone of Cold", 1, "Archers")
    assert card(creature="Ogre", troops=16).size == 12  # 16 at 12.25 each are about twice a d6's 100
    assert card(creature="Ogre", experience="Elite").attack == card(creature="Ogre").attack + 1


def test_the_cards_follow_the_challenge_ratings():
    def ranks(values):
        ordered = sorted(values)
        return [ordered.index(value) + ordered.count(value) / 2 for value in values]

    ratings = challenge_ratings(scenario([unit("A")], [unit("B")]).spec)
    cards = scenario([unit("A")], [{"name": name, "creature": name} for name in ratings]).units[1:]
    totals = [sum(each[stat] for stat in ("attack", "power", "defense", "toughness", "morale")) for each in cards]
    for strengths in (totals, [each["cost"] for each in cards]):
        assert correlation(ranks(list(ratings.values())), ranks(strengths)) >= 0.9


@pytest.mark.parametrize(
    ("speed", "flies"),
    {
        "40 ft., fly 80 ft.": True,
        "30 ft., Fly 60 ft. (hover)": True,
        "30 ft., swim 30 ft.": False,
        "30 ft., fly 0 ft.": False,
    }.items(),
)
def test_an_imported_monster_keeps_its_flight(speed, flies):
    block = f"Gloomwing\nLarge beast\nArmor Class 12\nHit Points 30\nSpeed {speed}\nChallenge 2\n"
    (creature,) = read_creatures(block.encode()).creatures
    made = scenario([unit("A")], [{"name": "B", "creature": "Gloomwing"}], homebrew={"creatures": [creature.data]})
    assert made.units[1]["type"] == ("Flying" if flies else "Infantry")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"creature": "Yung Red Dragon"}, "Did you mean 'Young Red Dragon'"),
        ({"creature": "Troll", "commander": {"cr": 2}}, "its own commander"),
        ({}, "'type' is missing"),
    ],
)
def test_faults(fields, fault):
    with pytest.raises(BadInput, match=fault):
        card(**fields)


def test_weight_of_numbers_is_on_the_card_and_not_on_a_minion():
    plain = {"ancestry": "Orc", "experience": "Regular", "equipment": "Medium", "type": "Infantry", "size": "d4"}
    usual, few = (scenario([unit("A")], [{"name": "B", **plain, "weight": weight}]).units[1] for weight in (0, -3))
    stats = ("attack", "power", "defense", "toughness", "morale")
    assert [few[stat] - usual[stat] for stat in stats] == [-3, -3, -3, -3, 0]
    assert few["minion"] == usual["minion"]


# A lone monster in a foray


def test_it_is_met_alone_with_the_wounds_of_its_card():
    field = hunt(remaining=7)
    foray = field.state.foray
    assert (foray.commander.hp, [count.who for count in foray.initiative]) == (70, ["Ann", "B"])
    field.hold()
    assert {order.target for order in RULESET.orders(field.state) if hasattr(order, "target")} == {"B"}
    field.refuses("no minions", "summon")
    assert RULESET.units(field.state, GM)[1]["minion"] is None


def test_the_army_and_the_party_wound_the_same_creature():
    field = hunt()
    field.attack(11, 11)
    assert (field["B"].remaining, field.state.foray.commander.hp) == (9, 90)
    field.hold()
    field.give("enter", target="B", damage=9)
    assert (field["B"].remaining, field.state.foray.commander.hp) == (9, 81)
    assert "That left B Diminished." in field.give("enter", target="B", damage=31).words()
    assert (field["B"].remaining, field.state.foray.commander.hp) == (5, 50)
    field.give("end foray", result="withdrew")
    assert field["B"].remaining == 5


def test_while_it_cannot_act_in_the_foray_its_card_takes_no_order():
    field = hunt()
    field.give("condition", target="B", condition="Paralyzed")
    field.give("hold")
    field.refuses("B cannot act", "attack", unit="B", target="A")
    assert {order.unit for order in RULESET.orders(field.state) if hasattr(order, "unit")} == {"C"}
    field.give("end condition", target="B", condition="Paralyzed")
    assert {order.unit for order in RULESET.orders(field.state) if hasattr(order, "unit")} == {"B", "C"}


def test_on_the_tables_own_mat_the_gm_says_whether_it_can_act():
    field = hunt()
    field.give("condition", target="B", condition="Paralyzed")
    field.give("forays", way="own mat")
    field.give("hold")
    assert "B" in {order.unit for order in RULESET.orders(field.state) if hasattr(order, "unit")}


def test_a_casualty_that_leaves_it_a_pip_leaves_it_a_hit_point():
    """A tenth of its 3 hit points would round down to none."""
    field = Field([unit("A")], [VORGA | {"remaining": 1}], [pc()], homebrew={"creatures": [OWN | {"hp": 3}]})
    field.give("foray", 1, 19, target="B")
    assert field.state.foray.commander.hp == 1


def test_when_it_dies_the_card_is_gone():
    field = hunt()
    field.hold()
    assert "That killed B." in field.give("enter", target="B", damage=100).words()
    assert (field["B"].on_field, field["B"].remaining, field.state.foray) == (False, 0, None)


def test_the_gm_can_set_either_count():
    field = hunt()
    field.set("B", **{"commander HP": 25})
    assert field["B"].remaining == 3
    field.set("B", remaining=5)
    assert field.state.foray.commander.hp == 45


def test_creatures_in_numbers_have_minions_and_outlive_one_of_them():
    field = Field([unit("A")], [VORGA | {"troops": 4}], [pc()], homebrew={"creatures": [OWN]})
    field.give("foray", 1, 2, 19, target="B")
    assert (field.state.foray.commander.name, field.state.foray.minions.hp) == ("Vorga", 10)
    field.hold()
    assert "That left 2 of the 4." in field.give("enter", target="Vorga", damage=100).words()


# Custom orders


def breathing(enemies):
    breath = {"name": "Breath", "attack": 0, "power": 0, "targets": 2, "recharge": 5}
    return Field([unit("A", orders=["Breath"])], [unit(name) for name in enemies], orders=[breath]).ready()


def test_an_order_catches_several_and_its_side_picks_among_more():
    field = breathing("BCD")
    field.give("custom", "D", 11, 11, 11, 11, unit="A", order="Breath", target="B")
    assert [field[name].remaining for name in "BCD"] == [11, 12, 11]
    field = breathing("BC")
    field.give("custom", 10, 11, 11, unit="A", order="Breath", target="B")
    assert [field[name].remaining for name in "BC"] == [12, 11]


@pytest.mark.parametrize(("rolled", "is_back"), [(4, False), (5, True)])
def test_an_order_recharges_at_the_start_of_a_round(rolled, is_back):
    field = breathing("B")
    field.give("custom", 1, unit="A", order="Breath", target="B")
    field.give("hold", rolled)
    assert ("custom" in [order.do for order in RULESET.orders(field.state)]) == is_back
    if not is_back:
        field.refuses("has not recharged", "custom", unit="A", order="Breath", target="B")


# House rules


def test_a_whole_side_has_advantage_on_a_unit_that_was_attacked_this_round():
    flanking = {
        "name": "Flanking",
        "cost": 500,
        "rules": [{"does": "advantage", "stat": "Attack", "against": "units already attacked"}],
    }
    data = scenario([unit("A"), unit("A2")], [unit("B"), unit("B2")]).spec.written() | {"traits": [flanking]}
    data["sides"][0]["traits"] = ["flanking"]
    assert [each["traits"] for each in from_data(data).units] == [["Flanking"], ["Flanking"], [], []]
    assert len({each["cost"] for each in from_data(data).units}) == 1
    field = Field(spec=from_data(data).spec)
    assert edge_of(field.attack(1).rolls[0]) == 0
    assert edge_of(field.attack(1, unit="B", target="A").rolls[0]) == 0
    assert edge_of(field.attack((1, 1), unit="A2").rolls[0]) == 1
    assert edge_of(field.attack(1, unit="B2", target="A").rolls[0]) == 0
    assert edge_of(field.attack(1).rolls[0]) == 0  # a new round
