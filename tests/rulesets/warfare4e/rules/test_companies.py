from collections import Counter

import pytest

from tests.rulesets.warfare4e.drill import duel, scenario, unit
from wartable.rulesets.warfare4e.model.catalogue import catalogue
from wartable.rulesets.warfare4e.rules.companies import price


def numbers(**fields):
    return scenario([unit("A", **fields), unit("Escort")], [unit("B")]).units[0]


@pytest.mark.parametrize(
    ("role", "hp", "speed", "ac", "damage", "reach"),
    [
        ("Light Infantry", 56, 2, 18, 12, 1),
        ("Heavy Infantry", 56, 2, 20, 12, 1),
        ("Light Cavalry", 56, 6, 20, 12, 1),
        ("Heavy Cavalry", 66, 5, 16, 15, 1),
        ("Light Artillery", 45, 3, 18, 12, 5),
        ("Heavy Artillery", 56, 2, 18, 12, 8),
        ("Siege", 66, 1, 18, 18, 10),
    ],
)
def test_each_role_at_level_4(role, hp, speed, ac, damage, reach):
    got = numbers(role=role, level=4)
    assert [got[key] for key in ("hp", "speed", "ac", "average_damage", "range")] == [hp, speed, ac, damage, reach]
    assert [got[key] for key in ("fortitude", "reflex", "will", "attack")] == [16, 16, 16, 9]


@pytest.mark.parametrize(
    ("role", "level", "expected"),
    [
        ("Light Infantry", 0, (24, 14, 5, "2d4+3", 200)),
        ("Light Infantry", 1, (32, 15, 6, "2d4+4", 360)),
        ("Heavy Cavalry", 10, (126, 22, 15, "2d8+13", 5000)),
        ("Siege", 7, (96, 21, 12, "2d6+15", 2600)),
        ("Light Infantry", 15, (144, 29, 20, "4d6+9", 25_000)),
        ("Light Infantry", 21, (192, 35, 26, "4d8+11", 225_000)),
        ("Fortification", 4, (132, 20, None, None, 840)),
        ("Transport", 2, (40, 16, None, None, 520)),
    ],
)
def test_worked_examples(role, level, expected):
    got = numbers(role=role, level=level)
    assert tuple(got[key] for key in ("hp", "ac", "attack", "damage", "cost")) == expected


def test_a_company_costs_as_much_as_a_magic_item():
    assert [price(level) for level in (2, 5, 6, 9, 11, 16, 30)] == [520, 1000, 1800, 4200, 9000, 45_000, 3_125_000]


def test_each_mercenary_adds_its_trait_and_a_fifth_of_the_original_cost():
    got = numbers(role="Heavy Cavalry", level=10, mercenaries=["greatsword-veterans", "Shepherd Slingers"])
    assert (got["cost"], got["damage"], got["powers"]) == (7000, "2d8+18", ["Sling Stones"])


def test_initiative_is_half_the_level_and_a_mercenary_can_add_to_it():
    assert duel(a={"level": 7, "mercenaries": ["Forward Pickets"]})["A"].card.initiative == 3 + 4


def test_a_typed_number_replaces_the_computed_one():
    got = numbers(hp=7, ac="+30", average_damage=20, speed=3, cost="1,000", range=4)
    assert [got[key] for key in ("hp", "ac", "damage", "speed", "cost", "range")] == [7, 30, "2d4+15", 3, 1000, 4]


def test_mercenaries_are_not_swapped_in_battle():
    assert "never during a battle" in duel().refusal("swap mercenary", mercenary="Ladder Gang", to="B")


def test_the_catalogue_has_its_powers_for_each_role_and_source():
    picks = Counter((power.role or power.source, power.usage) for power in catalogue().powers)
    for role in ("controller", "defender", "leader", "striker"):
        assert (picks[role, "at-will"], picks[role, "encounter"]) == (2, 1)
    for source in ("martial", "arcane", "divine", "primal", "psionic", "shadow"):
        assert (picks[source, "at-will"], picks[source, "encounter"]) == (1, 1)
    workings = {power.model_dump_json(exclude={"name", "role", "source"}) for power in catalogue().powers}
    assert len(workings) == len(catalogue().powers)
    assert len(catalogue().mercenaries) == 10
