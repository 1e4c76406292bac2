import pytest

from tests.campaign.waging import survivors_of
from tests.rulesets.warfare4e.drill import Drill, scenario, unit
from wartable.exchange.scenarios import from_data
from wartable.rulesets.warfare4e.prepare.muster import MUSTER
from wartable.rulesets.warfare4e.ruleset import RULESET

PIA = {"name": "Pia", "role": "striker", "source": "shadow", "powers": ["Camp Fever"]}


def test_the_survivors_keep_what_they_captured_and_the_lost_stay_lost():
    blue = [unit("A", 5, 5, commander=PIA, remaining=20), unit("Lost", 0, 0)]
    red = [unit("Engine", 6, 5, "Siege", remaining=1), unit("Keep", 9, 9, "Fortification"), unit("B", inside="Keep")]
    drill = Drill(blue, red, hold={"fortification": "Keep", "until": 9})
    drill.give("attack", 15, 2, "Take control", target="Engine")
    drill.set("Lost", "Taken prisoner", HP=0)
    drill.set("Keep", HP=0)

    after = from_data(survivors_of(RULESET, drill.spec, drill.state, True).written()).spec.written()
    assert after["sides"] == [
        {"name": "Blue", "units": [blue[0], unit("Engine", role="Siege")]},
        {"name": "Red", "units": [unit("B")]},
    ]
    assert "hold" not in after
    assert survivors_of(RULESET, drill.spec, drill.state, False).sides[0].units[0].remaining is None


def test_a_card_shows_totals():
    spec = scenario(
        [unit("A", role="Light Artillery", level=4, commander=PIA, mercenaries=["Greatsword Veterans"])], [unit("B")]
    ).spec
    card = MUSTER.card(spec, spec.sides[0].units[0])
    assert card.price == "1,008 gp"
    assert [text for block in card.blocks for name, text in block.entries if name != "Mercenaries"] == [
        "Ranged 5, +9 against AC. Hit: 2d6+8 damage.",
        "Melee, +7 against AC. Hit: 2d6+8 damage.",
        "Ranged 5, +7 against Fortitude. Hit: 2d6+2 necrotic damage; ongoing 4 necrotic damage (save ends).",
    ]


def test_only_eligible_powers_are_offered():
    spec = scenario([unit("A", commander=PIA)], [unit("B")]).spec
    offered = MUSTER.offers(spec, ("sides", 0, "units", 0, "commander", "powers"))
    assert offered == ["Strike and Wheel", "Find the Seam", "Cut to the Standard", "Camp Fever", "Early Nightfall"]


@pytest.mark.parametrize(("own", "budget", "levels"), [(0, 550, [2]), (0, 750, [1, 1]), (5, 2000, [5, 5])])
def test_a_small_budget_is_well_spent_on_companies_like_the_sides_own(own, budget, levels):
    """Levels 0, 1, 2 and 5 cost 200, 360, 520 and 1,000 gp."""
    spec = scenario([unit("A", 5, 5, level=own)], [unit("B")]).spec
    assert [each.level for each in MUSTER.raise_army(spec, 0, budget)] == levels


@pytest.mark.parametrize("budget", [200, 1000, 7777, 250_000])
def test_an_army_is_raised_close_to_its_budget(budget):
    spec = scenario([unit("A", 5, 5)], [unit("B")]).spec
    army = MUSTER.raise_army(spec, 0, budget)
    assert 0.85 * budget <= sum(MUSTER.cost(spec, each) for each in army) <= budget
    assert scenario([unit("A", 5, 5), *(each.written() for each in army)], [unit("B")])
