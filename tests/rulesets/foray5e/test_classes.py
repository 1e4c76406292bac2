"""What a class and a level give. The expected figures are the SRD's."""

import pytest

import wartable
from tests.rulesets.foray5e.armies import scenario, unit
from wartable.rulesets.foray5e.creatures.importers import IMPORTERS
from wartable.rulesets.foray5e.model.classes import as_played, classes
from wartable.rulesets.foray5e.model.scenario import HeroSpec
from wartable.rulesets.foray5e.model.spells import spell_named
from wartable.rulesets.foray5e.prepare.campaign import level_up


def hero(calling, level, **typed):
    return HeroSpec.model_validate({"name": "Ann", "class": calling, "level": level, **typed})


def played(calling, level, **typed):
    return as_played(hero(calling, level, **typed))


def moves(block):
    return {move.name: move for move in (*block.attacks, *block.effects)}


def test_a_level_7_wizard():
    wizard = played("Wizard", 7)
    assert (wizard.hp, wizard.slots, wizard.hit_die) == (6 + 6 * 4 + 7 * 2, [4, 3, 3, 1], "d6")
    assert (wizard.saves.intelligence, wizard.saves.wisdom, wizard.saves.strength) == (7, 4, 0)
    bolt, fireball = moves(wizard)["Fire Bolt"], moves(wizard)["Fireball"]
    assert (bolt.bonus, str(bolt.damage), bolt.count) == (7, "2d10", 1)
    assert (fireball.dc, str(fireball.damage)) == (15, "8d6")
    assert "Cone of Cold" not in moves(wizard)


@pytest.mark.parametrize(
    ("calling", "level", "attack"),
    [
        ("fighter", 4, (6, "1d8+6", 1)),
        ("fighter", 11, (9, "1d8+7", 3)),
        ("fighter", 20, (11, "1d8+7", 4)),
        ("rogue", 7, (7, "1d8+4d6+4", 1)),
        ("barbarian", 9, (9, "1d12+8", 2)),
        ("ranger", 5, (9, "1d8+1d6+4", 2)),
        ("warlock", 1, (5, "1d10", 1)),
        ("warlock", 11, (9, "1d10+5", 3)),
    ],
)
def test_attacks(calling, level, attack):
    weapon = played(calling, level).attacks[0]
    assert (weapon.bonus, str(weapon.damage), weapon.count) == attack


def test_slots_and_features_come_at_their_levels():
    assert [played("paladin", level).slots for level in (1, 2, 5)] == [[], [2], [4, 2]]
    assert (played("warlock", 5).slots, played("warlock", 1).is_warlock) == ([0, 0, 2], True)
    assert [played("fighter", level).short_rest for level in (1, 2)] == [
        ["Second Wind"],
        ["Second Wind", "Action Surge"],
    ]
    assert ["Flurry of Blows" in moves(played("monk", level)) for level in (1, 2)] == [False, True]
    assert played("paladin", 6).saves.dexterity - played("paladin", 5).saves.dexterity == 2


def test_what_is_typed_wins():
    typed = played("wizard", 7, ac=17, saves={"wisdom": 9}, slots=[2], constitution_modifier=0)
    assert (typed.ac, typed.hp, typed.saves.wisdom, typed.saves.intelligence) == (17, 30, 9, 7)
    assert "Magic Missile" in moves(typed) and "Fireball" not in moves(typed)
    assert list(moves(played("rogue", 3, attacks=[{"name": "Sap", "bonus": 1, "damage": "1d4"}]))) == ["Sap"]


@pytest.mark.parametrize("calling", classes())
def test_every_level_has_no_fault_and_is_no_weaker_than_the_last(calling):
    rules = classes()[calling]
    assert all(spell_named(name, revised=False) for name in rules.spells)
    party = [{"name": f"PC {level}", "class": calling, "level": level} for level in range(1, 21)]
    made = scenario([unit("A")], [unit("B")], party)
    assert not made.warnings
    hit_points = [each.block.hp for each in made.drawn_up().heroes.values()]
    assert hit_points == sorted(set(hit_points))


@pytest.mark.parametrize("calling", classes())
def test_each_class_fights_a_foray(calling):
    battle = wartable.quick("9 elves", "an ogre", party=f"Ann {calling} 9").start(seed=1)
    battle.give({"do": "forays", "way": "at once"})
    battle.give({"do": "foray", "target": "Ogre"})
    while not battle.over:
        battle.give({"do": "hold"})
    assert battle.winner == "Allies"


def test_a_spell_by_name_joins_those_of_the_class():
    written, (*_, spells, _) = hero("cleric", 5).written(), IMPORTERS
    spells.keep(written, next(each for each in spells.catalogue(written).creatures if each.name == "Hold Person").data)
    assert {"Hold Person", "Spirit Guardians"} <= moves(as_played(HeroSpec.model_validate(written))).keys()
    assert "slots" not in written


def test_levelling_up_follows_the_class():
    levelled = level_up(hero("wizard", 4, hp=30, slots_left=[1, 3])).becomes
    assert (levelled.hp, as_played(levelled).slots, levelled.slots_left) == (36, [4, 3, 2], [1, 3])
