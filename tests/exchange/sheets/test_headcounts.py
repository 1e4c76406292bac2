"""A sheet's headcounts in place of dice and levels."""

import pytest

from wartable.exchange.imports import add_to, new_draft

TYPED = """side,name,type,ancestry,experience,equipment,headcount,size
Town,Watch,Infantry,Human,Green,Light,300,
Town,Lancers,Cavalry,Human,Veteran,Heavy,100,
Town,Guard,Infantry,Dwarf,Elite,Heavy,50,d10
Horde,Red Hand,Infantry,Orc,Regular,Light,"1,200",
"""
NAMED = "Side,Name,Headcount\nTown,Spearmen,300\nTown,Elven Archers 2,150\nHorde,Goblins,600\n"


def units(imported):
    imported.refuse_errors()
    return {unit["name"]: unit for side in imported.draft["sides"] for unit in side["units"]}


def test_a_headcount_gives_the_die_on_the_middle_rows_scale_and_a_typed_die_wins():
    imported = new_draft(TYPED.encode(), "a.csv")
    sizes = {name: (unit["size"], unit.get("weight", 0)) for name, unit in units(imported).items()}
    # A horseman is two on foot. Four times the scale is 6 of weight, less 2 for a d20.
    assert sizes == {"Watch": ("d6", 0), "Lancers": ("d4", -1), "Guard": ("d10", 0), "Red Hand": ("d20", 4)}
    assert units(imported)["Red Hand"]["ancestry"] == "Orc"
    assert any("about 300 foot soldiers" in fault.message for fault in imported.faults)


@pytest.mark.parametrize(
    ("game", "key", "values"),
    [
        ("foray5e", "size", ["d6", "d4", "d12"]),
        ("warfare4e", "level", [4, 1, 6]),
        ("exalted2e", "members", [300, 150, 600]),
    ],
)
def test_a_kind_of_troops_and_a_headcount_are_enough(game, key, values):
    assert [unit[key] for unit in units(new_draft(NAMED.encode(), "a.csv", game)).values()] == values


def test_a_later_sheet_keeps_to_the_scale_and_an_unknown_kind_is_not_guessed():
    draft = new_draft(NAMED.encode(), "a.csv", "foray5e").draft
    assert units(add_to(draft, b"Name,Headcount\nPikemen,400\n", "b.csv", 0))["Pikemen"]["size"] == "d8"
    faults = add_to(draft, b"Name,Headcount\nZorbs,400\n", "c.csv", 0).faults
    assert any("does not know 'zorbs'" in fault.message for fault in faults)
    assert not all(fault.warning for fault in faults)
