import pytest

from tests.rulesets.foray5e.armies import scenario, unit, walls
from wartable.rulesets.foray5e.rules.cards import card_of


def card(keywords, size="d6", homebrew=None, orders=(), **fields):
    *rows, unit_type = keywords.split("/")
    fields = dict(zip(("ancestry", "experience", "equipment"), rows, strict=False)) | fields
    ours = [{"name": "A", "type": unit_type, "size": size, "orders": [each["name"] for each in orders], **fields}]
    spec = scenario(ours, [unit("B")], homebrew=homebrew, orders=orders).spec
    return card_of(spec, spec.sides[0].units[0])


def stats(card):
    return card.attack, card.power, card.defense, card.toughness, card.morale


def adds(card, base):
    return "/".join(str(one - other) for one, other in zip(stats(card), base, strict=True))


def test_the_published_cards():
    human, dwarf = card("Human/Regular/Medium/Infantry"), card("Dwarf/Elite/Heavy/Infantry")
    assert (stats(human), human.cost, human.upkeep) == ((3, 2, 13, 12, 2), 220, 22)
    assert (stats(dwarf), dwarf.cost, dwarf.upkeep) == ((5, 5, 16, 14, 6), 400, 40)


ANCESTRIES = """Bugbear 2/0/0/0/1 Martial; Dragonborn 2/2/1/1/1 Courageous; Dwarf 3/1/1/1/2 Stalwart;
Elf 2/0/0/0/1 Eternal; Winged Elf 1/1/0/0/1 Eternal; Ghoul -1/0/2/2/0 Undead Horrify Ravenous; Gnoll 2/0/0/0/1 Frenzy;
Gnome 1/-1/1/-1/1; Goblin -1/-1/1/-1/0; Hobgoblin 2/0/0/0/1 Bred for War Martial; Human 2/0/0/0/1 Courageous;
Kobold -1/-1/1/-1/-1; Lizardfolk 2/1/-1/1/1 Amphibious; Ogre 0/2/0/2/1 Brutal; Orc 2/1/1/1/2 Savage;
Skeleton -2/-1/1/1/1 Undead Mindless; Treant 0/2/0/2/0 Siege Engine Twisting Roots Hurl Rocks;
Troll 0/2/0/2/0 Regenerate; Zombie -2/0/2/2/2 Undead Mindless"""


def test_each_ancestry():
    for row in map(str.strip, ANCESTRIES.split(";")):
        name = row[: row.index("/")].rsplit(" ", 1)[0]
        levies = card(f"{name}/Levies")
        assert " ".join([name, adds(levies, (0, 0, 10, 10, -1)), *levies.traits]) == row


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ("Green/Light/Infantry", "0/0/0/0/0"),
        ("Regular/Light/Infantry", "1/0/0/1/1"),
        ("Seasoned/Light/Infantry", "1/0/0/1/2"),
        ("Veteran/Light/Infantry", "1/0/0/1/3"),
        ("Elite/Light/Infantry", "2/0/0/2/4"),
        ("super elite/Light/Infantry", "2/0/0/2/5"),
        ("Green/Medium/Infantry", "0/1/1/0/0"),
        ("Green/Heavy/Infantry", "0/3/3/0/0"),
        ("Green/Super-Heavy/Infantry", "0/5/5/0/0"),
        ("Green/Light/Archers", "0/1/-1/-1/1"),
        ("Green/Light/Cavalry", "1/1/-1/-1/2"),
        ("Green/Light/Flying", "0/0/-1/-1/3"),
        ("Green/Light/Siege Engine", "1/1/-1/0/0"),
        ("Elite/Heavy/Levies", "0/-1/-2/-1/-1"),
    ],
)
def test_each_row_against_green_light_infantry(keywords, expected):
    assert adds(card(f"Human/{keywords}"), (2, 1, 12, 11, 1)) == expected


TEN_POINTS = {"attack": 2, "power": 2, "defense": 12, "toughness": 12, "morale": 1}


def test_cost_by_type_and_size():
    types = {"Levies": 75, "Infantry": 100, "Archers": 175, "Cavalry": 150, "Flying": 200, "Siege Engine": 150}
    sizes = {"4": 66, "1d6": 100, "D8": 133, "d10": 166, "d12": 200, "d20": 333}
    assert {name: card(name, **TEN_POINTS).cost - 30 for name in types} == types
    assert {size: card("Infantry", size, **TEN_POINTS).cost - 30 for size in sizes} == sizes


def test_the_cost_of_each_trait():
    by_cost = {
        0: ["Siege Engine"],
        50: ["Amphibious", "Courageous", "Eternal", "Frenzy", "Ravenous", "Savage", "Stalwart", "Undead"],
        100: ["Bred for War", "Martial", "Mindless"],
        200: ["Brutal", "Horrify", "Regenerate", "Twisting Roots"],
        250: ["Hurl Rocks"],
    }
    for cost, traits in by_cost.items():
        assert {card("Infantry", traits=[trait], **TEN_POINTS).cost for trait in traits} == {130 + cost}


def test_cost_rounds_halves_up_and_is_never_under_30():
    assert card("Levies", **TEN_POINTS | {"attack": 3}).cost == 113  # 82.5 + 30
    assert card("Kobold/Levies").cost == 30


def test_typed_stats_and_cost_are_final():
    typed = card("Human/Regular/Medium/Infantry", attack=0, morale=-1)
    assert (stats(typed), typed.cost) == ((0, 2, 13, 12, -1), 130)
    assert card("Human/Levies", cost=0).cost == 0


def test_homebrew_adds_to_the_card():
    homebrew = {
        "ancestries": [{"name": "Myconid", "toughness": 3, "traits": ["Spores", "mindless"]}],
        "traits": [{"name": "Spores", "cost": 70, "defense": 2}],
    }
    own = card("myconid/Levies", homebrew=homebrew, orders=[{"name": "Bloom", "cost": 5}])
    assert (stats(own), own.traits) == ((0, 0, 12, 13, -1), ("Spores", "Mindless"))
    assert own.cost == 23 + 70 + 100 + 5 + 30


@pytest.mark.parametrize(
    ("kind", "sizes", "toughness", "morale"),
    [("Keep", [6, 8, 10, 12, 20], 20, 2), ("Tower", [4, 6, 8, 10, 12], 16, 1), ("Temple", [4, 6, 8, 10, 12], 16, 1)],
)
def test_fortifications(kind, sizes, toughness, morale):
    shown = scenario([unit("A")], [walls(f"Level {level}", kind, level) for level in range(1, 6)]).units[1:]
    assert [(each["size"], each["toughness"], each["morale_bonus"]) for each in shown] == [
        (size, toughness + 2 * level, morale * level) for level, size in enumerate(sizes, 1)
    ]
