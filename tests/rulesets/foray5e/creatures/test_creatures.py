"""Stat blocks as text, in and out, the bestiary, and other tools' characters. The creatures here are our own."""

import json
import textwrap

import pytest

from wartable.core.contract.creatures import matching
from wartable.core.faults import BadInput
from wartable.rulesets.foray5e.creatures.files import read_creatures
from wartable.rulesets.foray5e.creatures.importers import IMPORTERS, bestiary
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES
from wartable.rulesets.foray5e.creatures.writer import as_text
from wartable.rulesets.foray5e.model.stat_block import CommanderSpec

OLD_WORDING = """Bog Queen
Large fey, neutral evil
Armor Class 17 (natural armor)
Hit Points 136 (16d10 + 48)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 16 (+3) 12 (+1) 14 (+2) 18 (+4)
Saving Throws Con +6, Wis +5
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities poison
Condition Immunities charmed, poisoned
Challenge 8 (3,900 XP)
Legendary Resistance (2/Day). If the queen fails a saving throw, she can succeed instead.
Regeneration. The queen regains 10 hit points at the start of its turn. If the queen takes fire damage, this trait \
doesn’t function on its next turn.
Mire Walk. Mud never slows the queen.
Actions
Multiattack. The queen makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage plus 7 (2d6) poison \
damage. The target must succeed on a DC 14 Constitution saving throw or be poisoned until the end of its next turn.
Claw. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 8 (1d8 + 4) slashing damage.
Marsh Gas (Recharge 5–6). Each creature in a 30-foot cone must make a DC 15 Dexterity saving throw, taking 28 (8d6) \
fire damage on a failed save, or half as much damage on a successful one.
Legendary Actions
The queen can take 2 legendary actions, one at a time.
Swipe (Costs 2 Actions). The queen makes one claw attack.
"""
NEW_WORDING = """## Bog Queen
*Large Fey, Neutral Evil*

**AC** 17 **Initiative** −1 (9)
**HP** 136 (16d10 + 48)

| | | MOD | SAVE |
|:--|:-:|:-:|:-:|
| Str | 18 | +4 | +4 |
| Dex | 8 | −1 | −1 |
| Con | 16 | +3 | +6 |
| Int | 12 | +1 | +1 |
| Wis | 14 | +2 | +5 |
| Cha | 18 | +4 | +4 |

**Resistances** Cold; Bludgeoning, Piercing, and Slashing from nonmagical attacks
**Immunities** Poison; Charmed, Poisoned
**CR** 8 (XP 3,900; PB +3)

### Traits
***Legendary Resistance (2/Day, or 3/Day in Lair).*** If the queen fails a saving throw, she can succeed instead.
***Regeneration.*** The queen regains 10 Hit Points at the start of each of its turns. If the queen takes Fire damage, \
this trait doesn't function on its next turn.
***Mire Walk.*** Mud never slows the queen.
### Actions
***Multiattack.*** The queen makes one Bite attack and two Claw attacks.
***Bite.*** *Melee Attack Roll:* +7, reach 5 ft. *Hit:* 11 (2d6 + 4) Piercing damage plus 7 (2d6) Poison damage. \
*Constitution Saving Throw:* DC 14. *Failure:* The target has the Poisoned condition until the end of its next turn.
***Claw.*** *Melee Attack Roll:* +7, reach 5 ft. *Hit:* 8 (1d8 + 4) Slashing damage.
***Marsh Gas (Recharge 5–6).*** *Dexterity Saving Throw:* DC 15, each creature in a 30-foot Cone.
*Failure:* 28 (8d6) Fire damage. *Success:* Half damage.
### Legendary Actions
*Legendary Action Uses: 2.*
***Swipe (Costs 2 Actions).*** The queen makes one Claw attack.
"""
CLAW = {"bonus": 7, "damage": "1d8+4", "damage_type": "slashing"}
QUEEN = {
    "name": "Bog Queen",
    "creature_type": "fey",
    "cr": 8,
    "ac": 17,
    "hp": 136,
    "initiative": -1,
    "saves": {"strength": 4, "dexterity": -1, "constitution": 6, "intelligence": 1, "wisdom": 5, "charisma": 4},
    "resistances": ["cold"],
    "nonmagical_resistances": ["bludgeoning", "piercing", "slashing"],
    "immunities": ["poison"],
    "condition_immunities": ["Charmed", "Poisoned"],
    "regeneration": 10,
    "regeneration_stopped_by": ["fire"],
    "legendary_actions": 2,
    "legendary_resistance": 2,
    "attacks": [
        {
            "name": "Bite",
            "bonus": 7,
            "damage": "4d6+4",
            "count": 1,
            "damage_type": "piercing",
            "extra_damage": "2d6",
            "extra_type": "poison",
            "rider": {"save": "Constitution", "dc": 14, "condition": "Poisoned", "ends": "target's next turn"},
        },
        {"name": "Claw", **CLAW, "count": 2},
        {"name": "Swipe", **CLAW, "count": 0, "action": "legendary action", "cost": 2},
    ],
    "effects": [
        {"name": "Marsh Gas", "save": "Dexterity", "dc": 15, "damage": "8d6", "damage_type": "fire", "half": True}
        | {"area": 30, "shape": "cone", "recharge": 5}
    ],
    "features": [{"name": "Mire Walk", "text": "Mud never slows the queen."}],
}


def read(text):
    (creature,) = read_creatures(text.encode()).creatures
    return creature


def with_actions(*actions):
    return read("\n".join(["Brute", "AC 12", "HP 30", "CR 5", "Actions", *actions]))


def wrapped(text, width):
    return "\r\n".join(
        part for line in text.splitlines() for part in textwrap.wrap(line, width, break_on_hyphens=False)
    )


@pytest.mark.parametrize(
    "text",
    [OLD_WORDING, NEW_WORDING, *(wrapped(OLD_WORDING, width) for width in (38, 45, 52, 60))],
    ids=["2014", "2024", "wrapped at 38", "wrapped at 45", "wrapped at 52", "wrapped at 60"],
)
def test_a_pasted_stat_block_is_read_in_either_wording(text):
    queen = read(text)
    assert (queen.data, queen.left_out) == (QUEEN, ["Mire Walk, kept as text: “Mud never slows the queen.”"])


@pytest.mark.parametrize(
    ("multiattack", "counts"),
    [
        ("It makes two attacks, using Axe or Sling in any combination.", [2, 0, 0]),
        ("It makes two melee attacks or three ranged attacks.", [2, 0, 0]),
        ("It makes one Axe attack, or it makes four Sling attacks.", [0, 0, 4]),
        ("It makes two melee attacks, each one with a different weapon.", [1, 1, 0]),
        ("It makes three attacks, only one of which can be an axe attack.", [1, 2, 0]),
        ("It makes two Fist attacks. It can replace one attack with an Axe attack.", [0, 2, 0]),
    ],
)
def test_a_turn_is_the_routine_that_does_most_damage(multiattack, counts):
    brute = with_actions(
        f"Multiattack. {multiattack}",
        "Axe. Melee Attack Roll: +5. Hit: 9 (1d12 + 3) Slashing damage.",
        "Fist. Melee Attack Roll: +5. Hit: 6 (1d6 + 3) Bludgeoning damage.",
        "Sling. Ranged Attack Roll: +5. Hit: 3 (1d4 + 1) Bludgeoning damage.",
    )
    assert [attack["count"] for attack in brute.data["attacks"]] == counts


@pytest.mark.parametrize(
    "more",
    [
        ", plus 3 (1d6) Piercing damage if the attack roll had Advantage",
        ". If the brute moved 20 feet first, the target has the Prone condition",
        ", and the target takes 3 (1d6) Piercing damage at the start of each of its turns",
    ],
)
def test_what_a_hit_only_sometimes_does_is_kept_as_text_and_reported(more):
    brute = with_actions(f"Horn. Melee Attack Roll: +5. Hit: 7 (1d8 + 3) Piercing damage{more}.")
    assert brute.data["attacks"] == [
        {"name": "Horn", "bonus": 5, "damage": "1d8+3", "count": 1, "damage_type": "piercing"}
    ]
    assert more in brute.data["features"][0]["text"]
    assert brute.left_out[-1] == f"Horn, kept as text: “{more[2:]}.”"


def test_a_caster_has_the_combat_spells_on_its_list():
    brute = with_actions(
        "Spellcasting. It is a 5th-level spellcaster (spell save DC 14, +6 to hit with spell attacks).",
        "Cantrips (at will): fire bolt, light",
        "3rd level (3 slots): fireball, fly, hypnotic pattern",
    )
    assert [(each["name"], each["bonus"], each["damage"]) for each in brute.data["attacks"]] == [
        ("Fire Bolt", 6, "2d10")
    ]
    assert [(each["name"], each["dc"], each["spell_level"], each.get("uses")) for each in brute.data["effects"]] == [
        ("Fireball", 14, 3, None),
        ("Hypnotic Pattern", 14, 3, None),
    ]
    assert brute.data["slots"] == [0, 0, 3] and brute.left_out[-1] == "Spellcasting, kept as text: “light” … “fly”"


def back_again(data):
    return CommanderSpec.model_validate(read(as_text(CommanderSpec.model_validate(data))).data).model_dump()


def test_the_whole_bestiary_is_read_back_as_it_was_written():
    assert len(bestiary()) == 325 + 331
    for monster in bestiary():
        assert back_again(monster.data) == CommanderSpec.model_validate(monster.data).model_dump()


@pytest.mark.parametrize(
    "typed",
    [
        QUEEN,
        {"attacks": [{"bonus": -1, "damage": "1d4-1", "count": 3}]},
        {"attacks": [{"name": "old axe", "bonus": 4, "damage": 5, "rider": {"damage": "1d6", "condition": "on fire"}}]},
        {"effects": [{"name": "Mend", "healing": "2d8", "temporary_hp": 5, "targets": 3, "action": "bonus action"}]},
        {"effects": [{"name": "Hail", "damage": "2d6", "area": 80, "lasts": "zone", "concentration": True}]},
        {"effects": [{"name": "Hex", "dc": 12, "condition": "Blinded", "ends": "concentration"}]},
    ],
)
def test_a_typed_commander_is_read_back_as_it_was_written(typed):
    typed = {"name": "Ulla", "ac": 12, "hp": 30, **typed}
    assert back_again(typed) == CommanderSpec.model_validate(typed).model_dump()


def test_the_bestiary_holds_no_sentences():
    assert {key for each in bestiary() for feature in each.data.get("features", []) for key in feature} == {"name"}


def test_the_bestiary_is_found_by_name_type_and_cr():
    vampire = matching(bestiary(), "VAMPIRE", "undead", "13")[0].data
    assert (vampire["hp"], vampire["legendary_actions"], vampire["regeneration"]) == (144, 3, 20)
    assert {each.rating for each in matching(bestiary(), ratings="1/4-1")} == {0.25, 0.5, 1}
    with pytest.raises(BadInput, match="Write it like"):
        matching(bestiary(), ratings="hard")


def test_a_backup_of_improved_initiative_has_monsters_and_players():
    block = {
        "HP": {"Value": 30},
        "AC": {"Value": 15},
        "Abilities": {"Str": 16, "Dex": 14, "Con": 12, "Int": 10, "Wis": 10, "Cha": 8},
        "Saves": [{"Name": "Str", "Modifier": 5}],
        "InitiativeModifier": 1,
        "Challenge": "3",
    }
    backup = {
        "Creatures.a": json.dumps({**block, "Name": "Brute"}),
        "PersistentCharacters.b": {"StatBlock": {**block, "Name": "Pell"}},
        "Spells.c": {"Name": "Glow"},
    }
    brute, pell = (each.data for each in read_creatures(json.dumps(backup).encode()).creatures)
    assert (brute["cr"], pell["level"], pell["initiative"], pell["saves"]["strength"]) == (3, 3, 3, 5)


def item(name, kind, effects=(), **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def adding(key, value, **effect):
    return {"transfer": True, "changes": [{"key": key, "mode": 2, "value": value}], **effect}


def foundry_actor(kind, items, **system):
    scores = {"str": 16, "dex": 18, "con": 14, "int": 10, "wis": 14, "cha": 8}
    abilities = {short: {"value": score, "proficient": int(short == "dex")} for short, score in scores.items()}
    system = {"abilities": abilities, "attributes": {"ac": {"calc": "default"}}, **system}
    return read(json.dumps({"name": "Pell", "type": kind, "system": system, "items": items})).data


SWORD = {
    "equipped": True,
    "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
    "activities": {"a": {"type": "attack", "activation": {"type": "action"}, "damage": {"includeBase": True}}},
}


def test_a_foundry_character_is_added_up():
    rolls = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": "avg", "4": 9, "5": 2}}
    casting = {"progression": "half", "ability": "wis"}
    plus_one = adding("system.magicalBonus", "1", type="enchantment")
    items = [
        item("Ranger", "class", levels=5, hd={"denomination": "d10"}, advancement=[rolls], spellcasting=casting),
        item("Scale", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 2}),
        item("Ring", "equipment", [adding("system.attributes.ac.bonus", "1")], equipped=True),
        item("Cloak", "equipment", [adding("system.attributes.ac.bonus", "1")], equipped=False),
        item("Rapier", "weapon", [plus_one], properties=["fin"], **SWORD),
        item("Extra Attack", "feat"),
        item("Entangle", "spell", level=1, method="spell", prepared=1),
        item("Cure Wounds", "spell", level=1, method="spell", prepared=0),
    ]
    pell = foundry_actor("character", items)
    assert (pell["level"], pell["ac"], pell["hp"], pell["saves"]["dexterity"]) == (5, 14 + 2 + 1, 33 + 5 * 2, 7)
    assert [(each["bonus"], each["damage"], each["count"]) for each in pell["attacks"]] == [(8, "1d8+5", 2)]
    assert [(each["name"], each["dc"], each["spell_level"]) for each in pell["effects"]] == [("Entangle", 13, 1)]
    assert pell["slots"] == [4, 2] and {"name": "Extra Attack", "counted": True} in pell["features"]


def test_a_fighter_brings_action_surge_and_second_wind_and_keeps_the_abilities_that_were_typed():
    feats = [item(name, "feat") for name in ("Second Wind", "Action Surge", "Tactical Mind")]
    fighter = item("Fighter", "class", levels=2, hd={"denomination": "d10"})
    pell = foundry_actor("character", [fighter, *feats])
    assert pell["short_rest"] == ["Action Surge", "Second Wind"]
    assert [feature["name"] for feature in pell["features"]] == ["Tactical Mind"]

    hero = {"name": "Pell", "short_rest": ["second wind", "Breath Weapon"]}
    _, _, sheet, *_ = IMPORTERS
    sheet.keep(hero, pell)
    assert hero["short_rest"] == ["Action Surge", "Second Wind", "Breath Weapon"]


def test_a_foundry_monster_has_its_codes_worked_out():
    text = "<p>[[/attack extended]]. [[/damage average extended]], and it has the &amp;Reference[Prone] condition.</p>"
    attributes = {"ac": {"calc": "natural", "flat": 15}, "hp": {"max": 80}}
    items = [item("Pike", "weapon", description={"value": text}, **SWORD)]
    pell = foundry_actor("npc", items, attributes=attributes, details={"cr": 9})
    (pike,) = pell["attacks"]
    assert (pell["ac"], pell["hp"], pike["bonus"], pike["damage"]) == (15, 80, 3 + 4, "1d8+3")
    assert pike["rider"] == {"condition": "Prone"}


def in_foundry_14(effect):
    changes = [
        {"key": each["key"], "type": "add", "value": int(each["value"]), "phase": "initial"}
        for each in effect["changes"]
    ]
    return {"transfer": True, "system": {"changes": changes}}


MAIL = item("Mail", "equipment", equipped=True, type={"value": "heavy"}, armor={"value": 16})
FIGHTER = item("Fighter", "class", levels=2, hd={"denomination": "d10"})


@pytest.mark.parametrize("version", [lambda effect: effect, in_foundry_14], ids=["13", "14"])
def test_an_effect_counts_in_either_version_of_foundry_and_says_so(version):
    defense = item("Defense", "feat", [version(adding("system.attributes.ac.bonus", "1"))])
    pell = foundry_actor("character", [FIGHTER, MAIL, defense])
    assert (pell["ac"], pell["features"]) == (17, [{"name": "Defense", "counted": True}])


@pytest.mark.parametrize(
    ("ac", "worn", "expected"),
    [
        ({"calcs": ["unarmored", "armored"]}, [MAIL], 16),
        ({"calcs": ["unarmored", "armored", "unarmoredMonk"]}, [], 10 + 4 + 2),
        ({"calcs": ["natural", "unarmored"], "flat": 12}, [], 10 + 4),
        ({"calcs": ["armored"], "formulas": [{"formula": "15 + @abilities.con.mod"}]}, [MAIL], 17),
        ({"calcs": ["armored"], "formulas": [{"formula": "19", "armored": False}]}, [MAIL], 16),
        ({"calcs": ["armored"], "override": 11}, [MAIL], 11),
    ],
)
def test_the_best_of_the_armor_classes_of_dnd5e_6_counts(ac, worn, expected):
    assert foundry_actor("character", [FIGHTER, *worn], attributes={"ac": ac})["ac"] == expected


def test_effects_on_one_score_follow_each_other():
    changes = [
        {"key": "system.abilities.con.value", "mode": mode, "value": value} for mode, value in ((2, "8"), (3, "20"))
    ]
    belt = item("Belt", "equipment", [{"transfer": True, "changes": changes}], equipped=True)
    assert foundry_actor("character", [FIGHTER, belt])["constitution_modifier"] == 5  # 14 + 8, but at most 20


def test_an_effect_that_only_foundry_can_work_out_needs_a_look():
    change = {"key": "system.attributes.ac.bonus", "type": "custom", "value": "ward()"}
    ward = item("Ward", "feat", [{"transfer": True, "system": {"changes": [change]}}])
    actor = {
        "abilities": {short: {"value": 10} for short in SHORT_ABILITIES},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": 9}},
    }
    pell = read(json.dumps({"name": "Pell", "type": "character", "system": actor, "items": [FIGHTER, ward]}))
    assert "An effect of Ward is not counted" in pell.to_look_at[0] and pell.data["ac"] == 10


def test_an_unarmed_strike_has_its_flat_damage_or_its_martial_arts_die():
    table = {
        "type": "ScaleValue",
        "configuration": {"identifier": "die", "scale": {"1": {"faces": 6}, "5": {"faces": 8}, "11": {"faces": 10}}},
    }
    monk = item("Monk", "class", levels=5, hd={"denomination": "d8"}, advancement=[table])
    fist = item("Fist", "weapon", **SWORD | {"damage": {"base": {"bonus": "1 + @mod"}}})
    kick = item(
        "Kick",
        "weapon",
        **SWORD | {"damage": {"base": {"custom": {"enabled": True, "formula": "@scale.monk.die + @mod"}}}},
    )
    assert [each["damage"] for each in foundry_actor("character", [monk, fist, kick])["attacks"]] == ["4", "1d8+3"]


def test_a_warlock_has_pact_slots_which_all_their_spells_share():
    warlock = item(
        "Warlock", "class", levels=5, hd={"denomination": "d8"}, spellcasting={"progression": "pact", "ability": "cha"}
    )
    spells = [item(name, "spell", level=level, method="pact") for name, level in (("Command", 1), ("Fireball", 3))]
    pell = foundry_actor("character", [warlock, *spells])
    assert (pell["slots"], pell["pact_magic"]) == ([0, 0, 2], True)
    assert [(each["spell_level"], each.get("uses")) for each in pell["effects"]] == [(1, None), (3, None)]


def test_spent_slots_stay_spent_when_a_sheet_brings_more():
    hero = {"name": "Pell", "slots": [4, 2], "slots_left": [1, 2]}
    _, _, sheet, *_ = IMPORTERS
    sheet.keep(hero, {"name": "Pell", "level": 5, "slots": [4, 3, 2]})
    assert (hero["slots"], hero["slots_left"]) == ([4, 3, 2], [1, 3])
