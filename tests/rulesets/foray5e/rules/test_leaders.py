import pytest

from tests.rulesets.foray5e.armies import Field, duel, edge_of, leads, pc, unit, walls
from wartable.core.chance.dice import added
from wartable.rulesets.foray5e.model.state import Clash
from wartable.rulesets.foray5e.rules.attack import attack_roll

RETAINER = {"name": "Cy", "retainer": True}


@pytest.mark.parametrize(
    ("hero", "bonus"),
    [(pc(level=level), bonus) for level, bonus in ((1, 1), (8, 1), (9, 2), (16, 2), (17, 3))]
    + [(RETAINER, 1), (RETAINER | {"level": 17}, 1)],
)
def test_half_the_proficiency_bonus_or_a_retainers_one(hero, bonus):
    def rolls(effect):
        attack, power = duel(heroes=[hero | {"leads": leads("A", effect)}]).attack(11, 1).rolls
        return attack.total - 11, power.total - 1

    assert (rolls("lead from the front"), rolls("surgical strike")) == ((bonus, 0), (0, bonus))
    field = duel(their_heroes=[hero | {"leads": leads("B", "master strategist")}])
    field.attack(20, 10 + bonus, 11 + bonus)
    assert field["B"].remaining == 11


@pytest.mark.parametrize(("bolster", "yell", "edge"), [(1, 0, 1), (0, 1, -1), (1, 1, 0)])
def test_bolster_and_threatening_yell(bolster, yell, edge):
    ours, theirs = [pc(leads=leads("A", "threatening yell", "B"))], [RETAINER | {"leads": leads("B", "bolster")}]
    field = duel(theirs={"remaining": 6}, heroes=ours * yell, their_heroes=theirs * bolster)
    assert [edge_of(rolled) for rolled in field.attack(11, 11, 15).rolls] == [0, 0, edge]


def council():
    return Field([unit("A"), unit("A2"), walls()], [unit("B"), walls("Keep")], [pc(), pc("Bo"), RETAINER])


def test_a_leader_helps_only_the_unit_that_is_led():
    field = council()
    field.give("lead", hero="Ann", unit="A2", effect="lead from the front")
    assert field.odds().hit == 0.5


def test_leaders_of_one_unit_pick_different_effects():
    field = council()
    field.give("lead", hero="Ann", unit="A", effect="bolster")
    for hero in ("Bo", "Cy"):
        field.refuses("different effects", "lead", hero=hero, unit="A", effect="bolster")
    field.give("lead", hero="Bo", unit="A2", effect="bolster")
    field.give("lead", hero="Cy", unit="A", effect="surgical strike")
    assert field.state.phase == "orders"


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("own side", {"unit": "B", "effect": "bolster"}),
        ("cannot be led", {"unit": "Walls", "effect": "bolster"}),
        ("needs an enemy", {"unit": "A", "effect": "threatening yell"}),
        ("at an enemy", {"unit": "A", "effect": "threatening yell", "target": "A2"}),
        ("never checks Morale", {"unit": "A", "effect": "threatening yell", "target": "Keep"}),
    ],
)
def test_what_cannot_be_led(rule, order):
    council().refuses(rule, "lead", hero="Ann", **order)


def test_a_pc_declares_one_thing_at_the_start_of_each_round():
    field = council()
    field.give("lead", hero="Ann", unit="A", effect="bolster")
    field.give("foray", hero="Ann", target="B")
    assert (field["Ann"].leads, field["Ann"].forays) == (None, "B")
    field.give("stand aside", hero="Ann")
    field.refuses("no orders during the declarations", "attack", unit="A", target="B")
    field.ready().refuses("start of a round", "lead", hero="Ann", unit="A", effect="bolster")
    field.hold()
    assert (field.state.clock, field.state.phase, field.state.foray) == (2, "declarations", None)


def test_leading_ends_with_the_unit_or_the_leader():
    field = council()
    field.give("lead", hero="Ann", unit="A", effect="bolster")
    field.give("lead", hero="Bo", unit="A2", effect="bolster")
    field.give("remove", unit="A")
    field.set("Bo", hp=0)
    assert field["Ann"].leads is field["Bo"].leads is None
    field.refuses("0 hit points", "lead", hero="Bo", unit="A2", effect="bolster")
    field.give("heal", target="Bo", amount="1")
    field.give("lead", hero="Bo", unit="A2", effect="bolster")


def test_a_remembered_roll_follows_its_leader():
    field = Field([unit("A")], [unit("B")], [pc(leads=leads("A", "lead from the front")), pc("Bo")])

    def bonus():
        return added(attack_roll(field.state, Clash(field["A"], field["B"])).bonus)

    assert bonus() == 2
    field.set("Ann", level=17)
    assert bonus() == 3
    field.give("lead", hero="Ann", unit="A", effect="bolster")
    assert bonus() == 0
