"""Every word of an army is read, or is a fault."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wartable.core.troops.catalogue import troop_catalogue
from wartable.core.troops.reading import read_army
from wartable.core.troops.vocabulary import Vocabulary

WORDS = Vocabulary({"Young Red Dragon": 180, "Ogre Zombie": 12, "Swarm of Bats": 1, "Goblin Warrior": 1})


def read(text):
    reading = read_army(text, WORDS)
    assert not reading.faults
    return reading


def counts(text):
    return [(body.count, body.troop.kind.name) for body in read(text).bodies]


@pytest.mark.parametrize(
    ("typed", "count"),
    {
        "1,200": 1200, "1 200": 1200, "1200": 1200, "1.5k": 1500, "two hundred": 200, "a dozen": 12, "3 dozen": 36,
        "half a dozen": 6, "about 900": 900, "~900": 900, "900 or so": 900, "twenty-five": 25, "a score of": 20,
        "two hundred and fifty": 250, "a hundred and one": 101, "two thousand five hundred": 2500,
        "fifteen hundred": 1500, "a couple of": 2, "a couple of hundred": 200, "a horde of 900": 900,
        "a 100-man company of": 100, "a two hundred strong band of": 200,
        "40x": 40, "a": 1, "３００": 300,
    }.items(),
)  # fmt: skip
def test_numbers_as_people_write_them(typed, count):
    assert counts(f"{typed} spearmen") == [(count, "spearmen")]


@pytest.mark.parametrize(
    "text",
    [
        "300 militia, 40 knights",
        "300 Militia and 40 Knights.",
        "300 militia with 40 knights",
        "300 militia 40 knights",
        "- 300 militia\r\n- 40 knights\r\n",
        "\ufeff300\u00a0militia; 40 knights",
        "militia: 300, knights: 40",
        "militia x300 + knights (40)",
        "militia 300 knights 40",
        "300 militia/40 knights",
        "three hundred militiamen led by forty knights",
    ],
)
def test_the_ways_to_list_two_kinds(text):
    assert counts(text) == [(300, "militia"), (40, "knights")]


@pytest.mark.parametrize(
    ("words", "meant"),
    {
        "veteran dwarven crossbowmen": ("crossbowmen", "dwarf", "veteran", "medium"),
        "orcs": ("soldiers", "orc", "regular", "medium"),
        "goblin warriors": ("soldiers", "goblin", "regular", "light"),
        "elves with bows": ("archers", "elf", "regular", "light"),
        "half-orcs": ("soldiers", "half orc", "regular", "medium"),
        "veterans": ("soldiers", "human", "veteran", "medium"),
        "heavy cavalry": ("cavalry", "human", "regular", "heavy"),
        "heavy cataphracts": ("cataphracts", "human", "veteran", "plate"),
        "mounted militia": ("cavalry", "human", "green", "medium"),
        "knights with bows": ("knights", "human", "veteran", "heavy"),
        "knights with horses": ("knights", "human", "veteran", "heavy"),
        "knights on griffons": ("griffon riders", "human", "veteran", "medium"),
        "bandit archers": ("archers", "human", "regular", "light"),
        "worg riders": ("worg riders", "goblin", "seasoned", "medium"),
        "orcs on worgs": ("worg riders", "orc", "seasoned", "medium"),
        "ogre archers": ("archers", "ogre", "regular", "light"),
        "green archers": ("archers", "human", "green", "light"),
        "zombies": ("soldiers", "zombie", "green", "none"),
    }.items(),
)
def test_a_people_and_a_quality_go_with_a_kind(words, meant):
    (body,) = read(f"50 {words}").bodies
    assert (body.troop.kind.name, body.troop.people.name, body.troop.quality, body.troop.armour) == meant


def test_of_two_kinds_in_one_the_shooting_is_kept_and_the_reading_is_noted():
    reading = read("50 knights with bows, 10 zombie ogres")
    assert reading.bodies[0].troop.kind.shoots and reading.bodies[1].troop.kind.creature == "Ogre Zombie"
    assert reading.notes == ["'knights with bows' are read as veteran knights."]


def test_each_kind_is_read_by_each_of_its_names():
    assert len(troop_catalogue().kinds) >= 80
    for kind in troop_catalogue().all_kinds:
        for name in (kind.name, kind.one, *kind.also):
            people = "humans " if name.split()[0] in ("with", "on", "riding") else ""
            assert counts(f"7 {people}{name}") == [(7, kind.name)], name


def test_creatures_and_names():
    reading = read('Ash Host: an ogre zombie, 3 swarms of bats, a green dragon and 90 orcs "Red Hand"')
    assert reading.name == "Ash Host"
    assert [(body.count, body.name, body.troop.kind.creature) for body in reading.bodies] == [
        (1, "Ogre Zombie", "Ogre Zombie"),
        (3, "Swarms of Bats", "Swarm of Bats"),
        (1, "Green Dragon", "Young Green Dragon"),
        (90, "Red Hand", ""),
    ]


def test_what_is_read_otherwise_than_it_was_typed_is_noted():
    reading = read("300 milita, a dragon, goblins")
    assert [body.count for body in reading.bodies] == [300, 1, None]
    assert "'milita' is read as 'militia'." in reading.notes
    assert any("Young Red Dragon" in note for note in reading.notes)
    assert not read("300 militia, a young red dragon").notes


@pytest.mark.parametrize(
    ("text", "fault"),
    {
        "300 militia, 40 spermin": "'spermin'. The nearest that it knows is 'spearm",
        "40 purple knights": "does not know 'purple knights'",
        "200-300 orcs": "'200-300'",
        "2d6 trolls": "'2d6'",
        "-5 orcs": "'-5'",
        "0 orcs": "1 or more",
        "1.200 orcs": "without the point",
        "2.5 orcs": "not one whole number",
        "200 30 orcs": "not one whole number",
        "hundreds of orcs": "in place of 'hundreds'",
        "three companies of archers": "in all",
        "3 units of 100 spearmen": "in all",
        "300": "Say what troops",
        "50 dwarven elves": "both dwarf and elf",
        "50 green elite archers": "both green and elite",
        "50 knights archers catapults": "Put a comma",
        "a skeleton dragon": "no skeleton ones",
        "2 100-man spearmen": "in all",
        "two hundred-man companies of archers": "in all",
        "5 dragon-blooded": "does not know 'blooded'",
        "2 dragons of infantry": "in place of 'dragons of infantry'",
        "20 half ogres": "does not know 'half ogres'",
        "50 black knights": "goes in quotation marks",
        "300 militia against 900 orcs": "one army",
        "1,000,001 orcs": "too many troops",
        "9" * 400 + " orcs": "too many troops",
        "orcs, " * 200: "at most 1,000",
        "5 orcs, " * 21: "at most 20",
        "300 <b>orcs</b>": "cannot read '<'",
    }.items(),
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_is_a_fault(text, fault):
    assert fault in " ".join(read_army(text, WORDS).faults)


TRICKY = ["a", "half", "and", "with", "of", "the", "10", "hundred", "orcs", "bows", "in", "keep", "horde", '"X"', ":"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*TRICKY, "²", "or", "dragon"]), max_size=7))
def test_any_words_give_troops_or_a_fault_and_lose_no_number(words):
    reading = read_army(" ".join(words), WORDS)
    if "10" in words and "hundred" not in words and not reading.faults and not reading.name:
        assert sum(body.count == 10 for body in reading.bodies) == words.count("10")
