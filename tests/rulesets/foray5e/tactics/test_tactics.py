import pytest

import wartable
from tests.helpers import SCENARIOS
from tests.rulesets.foray5e.armies import Field, leads, pc, unit
from wartable.rulesets.foray5e.model.scenario import EFFECTS
from wartable.rulesets.foray5e.ruleset import RULESET


def steady(field):
    return str(RULESET.steady(field.state))


def test_steady_beats_random():
    mirror = wartable.load(SCENARIOS / "mirror-foray5e.yaml")
    assert wartable.forecast(mirror, 40, seed=1, tactics={"West": "random"}).sides[0].win >= 0.85


def test_it_charges_and_finishes_off_the_weak():
    field = Field(
        [unit("A", "Cavalry")], [unit("B"), unit("Weak", remaining=2), unit("Iron", toughness=30, remaining=1)]
    )
    assert steady(field) == "A: charge Weak"


def test_it_heeds_the_ground():
    hill = [{"label": "Hill", "stat": "Defense", "amount": 6}]
    assert steady(Field([unit("A")], [unit("B", modifiers=hill), unit("C")])) == "A: attack C"


def test_the_party_forays_only_where_it_can_win():
    def declared(experience):
        return steady(Field([unit("A")], [unit("B", experience=experience, size=4)], [pc(), pc("Bo")]))

    assert declared("Green") == "The whole party makes the foray against B"
    assert declared("Super-Elite") == "Ann leads A: lead from the front"


def test_a_leader_leaves_a_unit_that_will_not_strike():
    field = Field(
        [unit("A", attack=5), unit("C")], [unit("B", experience="Elite")], [pc(leads=leads("A", "surgical strike"))]
    )
    assert steady(field) == "Go on with these declarations"
    field.set("A", exhausted=True)
    assert steady(field) == "Ann leads C: lead from the front"


def test_the_last_leader_of_a_unit_yells():
    heroes = [{"name": effect, "retainer": True, "leads": leads("A", effect)} for effect in EFFECTS[:4]]
    field = Field([unit("A")], [unit("B"), unit("Weak", remaining=2)], [*heroes, {"name": "Cy", "retainer": True}])
    assert steady(field) == "Cy leads A: threatening yell at Weak"


def retainers(*effects):
    return [{"name": effect, "retainer": True, "leads": leads("A", effect)} for effect in effects]


@pytest.mark.parametrize("trait", ["Mindless", "Bred for War"])
def test_nobody_yells_at_a_unit_that_cannot_be_daunted(trait):
    enemies = [unit("B"), unit("Deaf", remaining=2, traits=[trait])]
    field = Field([unit("A")], enemies, [*retainers(*EFFECTS[:4]), {"name": "Cy", "retainer": True}])
    assert steady(field) == "Cy leads A: threatening yell at B"


def test_nobody_bolsters_the_mindless():
    field = Field([unit("A", traits=["Mindless"])], [unit("B")], retainers(*EFFECTS[:4]))
    assert steady(field) == "bolster leads A: threatening yell at B"


def test_nobody_shields_a_unit_that_is_out_of_reach():
    field = Field([unit("A", "Flying")], [unit("B")], retainers(*EFFECTS[:3]))
    assert steady(field) == "master strategist leads A: threatening yell at B"


def test_a_leader_moves_up_to_a_better_post():
    assert steady(Field([unit("A")], [unit("B")], retainers("bolster"))) == "bolster leads A: lead from the front"


@pytest.mark.parametrize(("victory", "target"), [("units", "Bows"), ("infantry", "Foot")])
def test_it_plays_for_the_victory_that_counts(victory, target):
    field = Field([unit("A", "Flying")], [unit("Bows", "Archers", size=4), unit("Foot", size=4)], victory=victory)
    assert steady(field) == f"A: attack {target}"
    field = Field(
        [unit("A")], [unit("Bows", "Archers", size=4), unit("Foot", size=4)], [pc(), pc("Bo")], victory=victory
    )
    assert steady(field) == f"The whole party makes the foray against {target}"


def test_the_party_leaves_a_foray_that_can_win_nothing():
    field = Field([unit("A")], [unit("B", size=4, traits=["Bred for War"])], [pc()])
    field.give("foray", 5, 4, 19, target="B")
    field.hold()
    while field.state.phase == "foray":
        field.give("end turn")
    assert steady(field) == "Go on with these declarations"
    field.set("B", remaining=2)
    assert steady(field) == "Ann leads A: lead from the front"


def test_a_pc_near_death_strikes_and_withdraws_from_a_whole_foray():
    field = Field([unit("A")], [unit("B", size=4)], [pc()], foray_pace="whole")
    field.give("foray", 5, 4, 19, target="B")
    field.hold()
    field.give("strike", 1, 1, target="Commander", times=2)
    assert steady(field) == "End the turn"
    field.set("Ann", hp=3)
    assert steady(field) == "Withdraw from the foray"


def test_the_what_ifs_are_the_big_choices():
    field = Field([unit("A"), unit("Late", arrives=3)], [unit("B"), unit("Hidden", arrives=3)], [pc()])
    assert [choice.words for choice in RULESET.what_ifs(field.state)] == [
        "The party leads units this round",
        "The party forays against B",
        "Commit Late now",
    ]


def test_a_unit_that_the_gm_makes_the_most_dangerous_is_ordered_first():
    field = Field([unit("A", attack=2), unit("Raised")], [unit("B")])
    assert RULESET.steady(field.state).unit == "A"
    field.set("Raised", attack=9)
    assert RULESET.steady(field.state).unit == "Raised"
