"""Files as players really write them."""

import json
from pathlib import Path

import pytest

import wartable
from tests.exchange.samples import CSV, imported, refusal
from wartable import BadInput
from wartable.core import words
from wartable.core.chance.dice import Dice
from wartable.exchange.imports import add_to
from wartable.exchange.scenarios import from_bytes, from_data

CASES = Path(__file__).parent / "cases"
TOTALS = "Name,Type,Size,Attack,Power,Morale,Toughness,Defense\n"


def case(file):
    return imported((CASES / file).read_bytes(), file)


def column(result, key):
    return [unit.get(key) for side in result.draft["sides"] for unit in side["units"]]


def armies(result):
    return {side["name"]: [unit["name"] for unit in side["units"]] for side in result.draft["sides"]}


def said(result):
    return [fault.message for fault in result.faults]


def test_fans_words():
    result = case("10-fan-words.csv")
    assert column(result, "ancestry") == ["Winged Elf", "Winged Elf", "human", "Dwarf", "Elf", "Human"]
    assert column(result, "type") == ["Flying", "Flying", "Siege Engine", "Infantry", "Archers", "Levies"]
    assert result.faults == []
    short = imported("Name,Race,Exp,Gear,Type,Die\nA,orcs,Vet,Hvy,Cav,d6")
    assert [column(short, key)[0] for key in ("ancestry", "experience", "equipment")] == ["Orc", "Veteran", "Heavy"]
    assert column(imported("Name,Role\nA,hvy cav"), "role") == ["Heavy Cavalry"]
    assert column(imported("Name,Members,Commander,Formation\nA,9,B,Skirmishing"), "formation") == ["skirmish"]


def test_homebrew_comes_before_a_fans_word():
    draft = imported(CSV).draft | {"ancestries": [{"name": "Elven"}]}
    result = add_to(draft, b"Name,Ancestry,Type,Size\nElves,Elves,Levies,d6\nB,Elven,Levies,d6", "more.csv", 1)
    assert column(result, "ancestry")[-2:] == ["Elf", "Elven"]


def test_a_column_of_ones_own_is_not_taken_for_a_slip():
    assert said(imported(CSV.replace("Notes", "Rating"))) == ["Cell I1: Unknown column 'Rating'. It is left out."]


@pytest.mark.parametrize(
    "text",
    [CSV.replace("Vale,Ash", ",Ash"), CSV.replace("Vale,", ",").replace("Notes\n", "Notes\nVale\n")],
    ids=["beside", "above"],
)
def test_a_side_typed_once(text):
    result = imported(text)
    assert (result.draft["sides"], result.faults) == (imported(CSV).draft["sides"], [])


def test_a_gap_in_a_side_column_that_is_otherwise_filled_is_mentioned():
    result = imported(CSV + ",Rats,Goblin,,,Levies,d6,,\nPrepared in spring\n")
    assert armies(result)["Horde"] == ["Mob", "Rats"]
    assert "is taken as Horde" in said(result)[0] and "'Prepared in spring' has no units" in said(result)[1]


def test_notes_and_remarks_make_one_note():
    result = case("16-notes-and-remarks.csv")
    assert (column(result, "notes")[0], result.faults) == ("Raised in the river towns\nchecked", [])


@pytest.mark.parametrize("note", ["n/a", "-", "none"])
def test_a_note_is_taken_at_its_word(note):
    assert column(imported(CSV.replace("Flees", note)), "notes")[-1] == note


def test_defense_and_toughness_as_bonuses():
    result = case("11-defense-as-bonus.csv")
    assert [column(result, key) for key in ("defense", "toughness", "attack")] == [[13], [12], [3]]
    assert said(result)[0] == "Cell I2: Defense is written as a bonus in this column, so 10 is added: +3 is 13."


def test_bonuses_that_lost_their_plus():
    rows = "".join(f"U{cell},Infantry,d6,1,1,1,12,{cell}\n" for cell in ("3", "−1", "0", "14"))
    assert column(imported(TOTALS + rows), "defense") == [13, 9, 10, 14]
    unsigned = imported(TOTALS + "A,Infantry,d6,1,1,1,9,3")
    assert column(unsigned, "defense") == [3]
    assert said(unsigned) == ["Cell H2: A Defense of 3 is very low. If that is a bonus, write the total, 13."]


def test_a_negative_bonus_after_a_plus():
    assert wartable.load(CASES / "13-plus-minus.yaml").spec.sides[0].units[0].damage == Dice((8,), -2)
    assert [Dice.parse(roll).bonus for roll in ("1d8 + −2", "1d8+(-2)", "1d8++2")] == [-2, -2, 2]


MARKDOWN = """\
# The muster

| **Side** | Name | Ancestry | Experience | Equipment | Type | Size |
|:--|---|---|---|---|---|--:|
| Vale | **Mill Guard** | Human | Regular | Medium | Infantry | d8 |
| Horde | Cave Mob | Goblin | | | Levies | d12 |
"""
SPACED = """\
Side   Name        Ancestry  Experience  Equipment  Type      Size
-----  ----------  --------  ----------  ---------  --------  ----
Vale   Mill Guard  Human     Regular     Medium     Infantry  d8
Horde  Cave Mob    Goblin                           Levies    d12
"""
PLAIN = "Side,Name,Ancestry,Experience,Equipment,Type,Size\nVale,Mill Guard,Human,Regular,Medium,Infantry,d8\n"


@pytest.mark.parametrize(
    "text",
    [
        MARKDOWN,
        f"```\n{MARKDOWN}```",
        "\n".join(line.strip("|") for line in MARKDOWN.splitlines()),
        MARKDOWN.replace("|", "│").replace("-", "─"),
        SPACED,
    ],
    ids=["markdown", "fenced", "no frame", "box", "spaces"],
)
def test_a_table_from_a_notes_app(text):
    result = imported(text, "notes.md")
    assert result.draft["sides"] == imported(PLAIN + "Horde,Cave Mob,Goblin,,,Levies,d12").draft["sides"]
    assert result.faults == []


def test_text_below_a_pasted_table_is_mentioned():
    assert said(imported(MARKDOWN + "\nSee you on Friday.")) == ["Left out, as no part of the table: 1 line (8)."]


def test_a_slip_in_the_side_leaves_out_only_its_row():
    result = imported(
        CSV.replace("Vale,Ash", "Vael,Ash") + "Horde,Rats,Orc,,,Levies,d6,,\nVale,Pikes,Orc,,,Levies,d6,,"
    )
    assert armies(result) == {"Vale": ["Garde d’Été", "Pikes"], "Horde": ["Mob", "Rats"]}
    assert said(result) == ["Cell A3: 'Vael' would be a third side, beside 'Vale' and 'Horde'. The row is left out."]


MONSTER = {"name": "Ogre", "armor_class": 11, "hit_points": 59, "challenge_rating": 2, "actions": []}
CHARACTER = {"data": {"name": "Pell", "baseHitPoints": 30, "classes": [{"level": 5}], "background": {}, "feats": []}}


@pytest.mark.parametrize(
    ("text", "file", "kind"),
    [
        (json.dumps(MONSTER), "ogre.json", "from a monster file"),
        (json.dumps([MONSTER] * 2000), "bestiary.json", "from a monster file"),
        (json.dumps(MONSTER), "Pasted table.txt", "from a monster file"),
        ('{"monster": [{"name": "Ogre", "cr": "2", "action": [], "str": 19}]}', "brew", "from a monster file"),
        (json.dumps(CHARACTER), "pell.json", "a player's character"),
        ("Name,Ancestry,Type,Tier,Size,ATK,DEF,COM,DMG\nA,Human,Artillery,I,6,3,12,2,1", "a.csv", "Kingdoms & Warfare"),
        ('[{"name": "Pikes", "tier": "I", "command": 2, "damage": 1}]', "army.json", "Kingdoms & Warfare"),
    ],
    ids=lambda value: value[:20],
)
def test_another_kind_of_file_is_named(text, file, kind):
    assert kind in refusal(text, file)
    with pytest.raises(BadInput, match=kind):
        add_to(imported(CSV).draft, text.encode(), file, 0)


def test_a_scenario_without_its_ruleset_is_not_taken_for_its_commander():
    with pytest.raises(BadInput, match="'ruleset' is missing"):
        from_bytes(json.dumps({"sides": [{"units": [{"commander": MONSTER}]}]}).encode())


@pytest.mark.parametrize("read", [from_data, lambda data: from_bytes(json.dumps(data).encode())], ids=["data", "file"])
def test_refusing_unknown_keys_reads_each_a_few_times(read):
    """Every search for a key folds it, so the folds count the work."""
    words.fold.cache_clear()
    junk = {f"junk{number}": "1" for number in range(1000)}
    with pytest.raises(BadInput) as refused:
        read({"ruleset": "foray5e", "name": "A", **junk, "Options": junk, "Sides": [junk, junk]})
    assert sum("Unknown key" in fault.message for fault in refused.value.faults) == 4000
    folds = words.fold.cache_info()
    assert 4000 < folds.hits + folds.misses < 4000 * 30


def test_a_file_stops_being_read_at_too_many_keys():
    with pytest.raises(BadInput, match="5,000 to a list or a set of keys"):
        from_bytes("".join(f"junk{number}: 1\n" for number in range(140_000)).encode())
