import pytest

from tests.campaign.waging import survivors_of
from tests.rulesets.foray5e.armies import Field, pc, scenario, unit
from wartable.exchange.scenarios import example, from_data
from wartable.rulesets.foray5e.prepare.muster import MUSTER
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.commanders import commander_cr
from wartable.rulesets.foray5e.ruleset import RULESET


def test_a_printed_card_has_totals_and_the_foray():
    spec = example("harrow-ford").spec
    card = MUSTER.card(spec, spec.sides[0].units[0])
    assert dict(card.blocks[0].stats) == {
        "Attack": "+3", "Power": "+2", "Defense": "13", "Toughness": "12", "Morale": "+2", "Size": "d8",
    }  # fmt: skip
    assert (card.price, [block.heading for block in card.blocks]) == ("266 gp, upkeep 27", ["", "Commander", "Minions"])


@pytest.mark.parametrize("budget", [10, 1000, 9000])
def test_an_army_is_raised_within_its_budget(budget):
    spec = example("harrow-ford").spec
    spent = sum(MUSTER.cost(spec, each) for each in MUSTER.raise_army(spec, 1, budget))
    assert budget - 100 < spent <= budget


def test_a_rich_army_is_larger_and_better_armed_before_it_is_all_super_elite():
    army = MUSTER.raise_army(example("harrow-ford").spec, 0, 5000)
    assert {"d8", "Seasoned", "Heavy"} <= {
        word for each in army for word in (each.size, each.experience, each.equipment)
    }
    assert "Super-Elite" not in {each.experience for each in army}


@pytest.mark.parametrize("stronger", [True, False])
def test_each_change_for_balance_goes_the_right_way(stronger):
    def might(unit):
        return (MUSTER.cost(spec, unit), commander_cr(card_of(spec, unit))) if unit else (0, 0)

    spec = example("barrow-gate").spec
    for change in MUSTER.changes(spec, 0, stronger):
        before = None if change.place is None else spec.sides[0].units[change.place]
        assert (might(change.becomes) > might(before)) == stronger


@pytest.mark.parametrize(("wounds", "left", "hp"), [(True, 5, 9), (False, 12, None)])
def test_the_survivors_fight_on(wounds, left, hp):
    field = Field([unit("A"), unit("Lost")], [unit("B")], [pc()])
    field.set("A", remaining=5)
    field.set("Ann", hp=9)
    field.give("remove", unit="Lost")
    field.give("bring in", side="Them", unit=unit("New", attack=4))
    after = from_data(survivors_of(RULESET, field.spec, field.state, wounds).written())
    assert [(each["name"], each["remaining"]) for each in after.units] == [("A", left), ("B", 12), ("New", 12)]
    assert (after.units[2]["attack"], after.spec.sides[0].heroes[0].remaining) == (4, hp)


def test_the_builder_is_offered_what_can_be_led():
    spec = scenario([unit("A"), unit("Late", arrives=2)], [unit("B")], [pc()]).spec
    offered = [MUSTER.offers(spec, ("sides", 0, "heroes", 0, "leads", key)) for key in ("unit", "target")]
    assert offered == [["A"], ["B"]]
