"""The records are our own, in the layout of `5e-bits/5e-database`."""

import json

import pytest

from wartable.core.faults import BadInput
from wartable.files.scenarios import from_data
from wartable.rulesets.foray5e.prepare.monsters import read_monsters


def weapon(name, bonus, *dice):
    return {"name": name, "attack_bonus": bonus, "damage": [{"damage_dice": each} for each in dice]}


def warlord(**changes):
    multiattack = {"name": "Multiattack", "actions": [{"action_name": "Maul", "count": 2}]}
    roar = {
        "name": "Roar",
        "dc": {"dc_type": {"index": "con"}, "dc_value": 14, "success_type": "half"},
        "damage": [{"damage_dice": "4d8"}],
    }
    return {
        "name": "Warlord",
        "armor_class": [{"type": "dex", "value": 12}, {"type": "armor", "value": 17}],
        "hit_points": 90,
        "challenge_rating": 5,
        "strength": 18,
        "dexterity": 9,
        "constitution": 15,
        "intelligence": 10,
        "wisdom": 13,
        "charisma": 7,
        "proficiencies": [{"value": 5, "proficiency": {"index": "saving-throw-con"}}],
        "actions": [multiattack, weapon("Maul", 7, "2d6+4", "1d4"), weapon("Sling", 2, "1d4-1"), roar],
        **changes,
    }


def read(data, encoding="utf-8"):
    return read_monsters(json.dumps(data).encode(encoding))


def test_a_record_becomes_a_commander():
    assert read(warlord())["Warlord"] == {
        "name": "Warlord",
        "cr": 5,
        "ac": 17,
        "hp": 90,
        "initiative": -1,
        "saves": {"strength": 4, "dexterity": -1, "constitution": 5, "intelligence": 0, "wisdom": 1, "charisma": -2},
        "attacks": [
            {"name": "Maul", "bonus": 7, "damage": "2d6+1d4+4", "count": 2},
            {"name": "Sling", "bonus": 2, "damage": "1d4-1", "count": 0},
        ],
        "effects": [{"name": "Roar", "save": "Constitution", "dc": 14, "damage": "4d8", "half": True}],
    }


def test_the_commander_fits_a_scenario():
    unit = {"ancestry": "Orc", "experience": "Seasoned", "equipment": "Light", "type": "Infantry", "size": "d12"}
    sides = [{"name": name, "units": [{"name": f"{name} foot", **unit}]} for name in "AB"]
    sides[0]["units"][0]["commander"] = read(warlord())["Warlord"]
    scenario = from_data({"ruleset": "foray5e", "name": "Test", "sides": sides})
    assert [each["commander_cr"] for each in scenario.units] == [5, 9]


@pytest.mark.parametrize(("count", "expected"), [(3, 3), ("3", 3), (3.0, 3), ("1d4", 1)])
def test_the_best_way_to_multiattack_is_the_routine(count, expected):
    ways = [{"action_name": "Sling", "count": 2}, {"action_name": "Maul", "count": count}]
    multiattack = {"name": "Multiattack", "action_options": {"from": {"options": ways}}}
    record = warlord(actions=[multiattack, weapon("Sling", 2, "1d4"), weapon("Maul", 7, "2d6+4")])
    assert [attack["count"] for attack in read(record)["Warlord"]["attacks"]] == [0, expected]


def test_a_caster_does_the_damage_of_its_challenge_rating():
    casting = [{"name": "Spellcasting", "spellcasting": {"modifier": 8}}]
    mage = warlord(actions=[weapon("Knife", 4, "1d4+1")], special_abilities=casting)
    assert read(mage)["Warlord"]["attacks"] == [
        {"name": "Spells", "bonus": 8, "damage": "3d6+2", "count": 3},
        {"name": "Knife", "bonus": 4, "damage": "1d4+1", "count": 0},
    ]
    assert read(warlord(special_abilities=casting)) == read(warlord())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_is_read_in_any_encoding_and_keeps_namesakes(encoding):
    monsters = read([warlord(name="Örn"), warlord(name="Örn", challenge_rating="1/2", armor_class=13)], encoding)
    assert [(name, each["cr"], each["ac"]) for name, each in monsters.items()] == [("Örn", 5, 17), ("Örn 2", 0.5, 13)]


def test_every_bad_record_is_named():
    with pytest.raises(BadInput) as refusal:
        read([warlord(name="A", hit_points=None), warlord(), warlord(name="B", dexterity=None), 7])
    assert [(fault.unit, fault.message.split()[-1]) for fault in refusal.value.faults] == [
        ("A", "hit_points."),
        ("B", "number."),
        ("record 4", "record."),
    ]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b'{\n"name": }', "line 2: This is not JSON"),
        (b"\x89PNG\xff\xfe", "not a JSON file"),
        (b"[" * 100_000, "not a JSON file"),
        (b"[]", "holds no monster"),
        (b" " * 6_000_000, "at most 5 MB"),
    ],
    ids=["broken", "picture", "deep", "empty", "huge"],
)
def test_a_file_of_another_kind_is_refused(raw, cause):
    with pytest.raises(BadInput, match=cause):
        read_monsters(raw)
