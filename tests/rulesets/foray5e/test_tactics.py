import wartable
from tests.helpers import SCENARIOS
from tests.rulesets.foray5e.armies import RULESET, Field, leads, pc, unit
from wartable.rulesets.foray5e.scenario import EFFECTS


def steady(field):
    return str(RULESET.steady(field.state))


def test_steady_beats_random():
    mirror = wartable.load(SCENARIOS / "mirror-foray5e.yaml")
    assert wartable.forecast(mirror, 40, seed=1, tactics={"West": "random"}).sides[0].win >= 0.85


def test_it_charges_and_finishes_off_the_weak():
    field = Field(
        [unit("A", "Cavalry")], [unit("B"), unit("Weak", remaining=2), unit("Iron", toughness=30, remaining=1)]
    )
    assert steady(field) == "A charges Weak"


def test_it_heeds_the_ground():
    hill = [{"label": "Hill", "stat": "Defense", "amount": 6}]
    assert steady(Field([unit("A")], [unit("B", modifiers=hill), unit("C")])) == "A attacks C"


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


def test_the_what_ifs_are_the_big_choices():
    field = Field([unit("A"), unit("Late", arrives=3)], [unit("B"), unit("Hidden", arrives=3)], [pc()])
    assert [choice.words for choice in RULESET.what_ifs(field.state)] == [
        "The party leads units this round",
        "The party forays against B",
        "Commit Late now",
    ]
