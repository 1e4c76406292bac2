"""The log says what followed, totals can be called, and each roll has its owner."""

from random import Random

import pytest

import wartable
from tests.campaign.waging import survivors_of
from tests.rulesets.foray5e.armies import Field, duel, leads, pc, raid, scenario, unit
from tests.rulesets.foray5e.invariants import check_invariants
from wartable.core.chance.events import Roll
from wartable.core.faults import Forbidden
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.foray5e.ruleset import RULESET


def with_real_dice(source, seated=(), seed=1):
    referee = source.start(seed=seed)._referee
    referee.head.real_dice, referee.seated = [0, 1], seated
    return referee


@pytest.mark.parametrize(
    ("name", "values", "limit"), [("B", {"remaining": 13}, 12), ("Ann", {"HP": 95}, 66), ("B", {"minions": 13}, 12)]
)
def test_an_edit_past_the_limit_is_refused_with_the_limit(name, values, limit):
    with pytest.raises(Forbidden, match=f"would make it {limit}"):
        raid().set(name, **values)


def test_a_smaller_die_says_what_it_costs():
    words = raid().set("B", size="d4").words()
    assert "B lost 8, as a d4 shows no more. The minions dropped from 12 to 4, with their unit." in words
    assert words.count("size from") == 1


def test_a_lost_unit_says_what_becomes_of_its_leaders_and_its_commander():
    heroes = [pc(leads=leads("A", "bolster"))]
    field = Field([unit("A", commander={"name": "Hale"}), unit("A2")], [unit("B")], heroes)
    assert "That destroyed A. Ann stopped leading A. Hale fell with A." in field.set("A", remaining=0).words()


def test_a_removed_pc_is_gone_with_their_order():
    field = Field([unit("A")], [unit("B")], [pc(), pc("Pell")]).ready()
    assert "Each side now has 1 order a round." in field.give("remove", unit="Pell").words()
    pell = RULESET.standings(field.state)[-1]
    assert (pell.status, pell.left, field.state.orders_left) == ("removed", True, [1, 1])
    field.refuses("Unknown fighter", "heal", target="Pell", amount="5")
    assert [hero.name for hero in survivors_of(RULESET, field.spec, field.state, True).sides[0].heroes] == [
        "Ann",
        "Pell",
    ]
    field.set("Pell", HP=5)
    assert field.state.orders_left == [2, 2]


def test_a_removed_pc_leaves_the_foray_on_their_own_turn():
    field = raid(heroes=[pc(), pc("Bo")], initiative=(5, 4, 19, 17))
    field.give("remove", unit="Ann")
    assert RULESET.actor_of(field.state, RULESET.steady(field.state)) == "Bo"


def test_a_removed_reserve_is_not_destroyed_and_stays_a_secret():
    field = Field([unit("A"), unit("Late", arrives=2)], [unit("B")])
    field.give("remove", unit="Late")
    field.hold()
    assert RULESET.units(field.state, GM)[1]["status"] == "removed"
    assert [each["name"] for each in RULESET.units(field.state, Seat(side=1))] == ["A", "B"]


def test_a_newcomer_is_brought_in_before_it_takes_the_field():
    words = duel().give("bring in", side="Us", unit=unit("New")).words()
    assert words == "The GM brought in New. New took the field for Us."


def test_the_log_gives_the_reason_for_two_casualties_and_the_amount_healed():
    assert "Brutal made that 2 casualties. B lost 2" in duel({"traits": ["Brutal"]}).attack(11, 11).words()
    field = raid(heroes=[pc(remaining=60)])
    assert "Ann regained 6 of the 9, making 66 of 66" in field.give("heal", target="Ann", amount="9").words()


def test_a_foray_against_levies_says_why_they_will_not_disband():
    field = Field([unit("A")], [unit("B", "Levies")], [pc()], levies_disband_at_once=False)
    [offer] = RULESET.board(field.state, GM, {}).armies[1].cards[0].offers
    assert offer.note.startswith("A win cuts the unit to half strength")


def test_a_second_foray_says_that_it_gives_up_the_first():
    referee = scenario([unit("A")], [unit("B"), unit("C")], [pc()], foray_way="own mat").start(seed=1)._referee
    for order in ({"do": "foray", "target": "B"}, {"do": "hold"}, {"do": "hold"}, {"do": "end turn"}):
        referee.give(order)
    [offer] = RULESET.board(referee.state, GM, {}).armies[1].cards[1].offers
    assert offer.note.startswith("Gives up the foray against B · A win")


def test_what_follows_a_hit_can_be_called_with_it():
    def follows(fate):
        return fate.rolls[0].roll.then

    assert [follows(duel().attack(1)), follows(duel({"traits": ["Hurl Rocks"]}).attack(1))] == ["Power", ""]
    assert [follows(raid().give("strike", 1, target=foe)) for foe in ("Commander", "Minions")] == ["Damage", ""]


def test_a_led_unit_is_its_leaders_to_order():
    heroes = [pc(leads=leads("A", "bolster")), pc("Bo")]
    referee = with_real_dice(scenario([unit("A"), unit("A2")], [unit("B")], heroes), {"Ann", "Bo"})
    referee.give({"do": "ready"})
    if referee.due == 1:
        referee.give({"do": "hold"})

    def units_of(name):
        return {order.get("unit") for order in referee.listed(Seat(side=0, character=name))} - {None}

    assert (units_of("Ann"), units_of("Bo")) == ({"A", "A2"}, {"A2"})
    assert [order["text"] for order in referee.listed(unit="A2")] == ["A2: attack B"]


def test_the_commander_and_the_minions_belong_to_their_units_force():
    referee = with_real_dice(scenario([unit("A")], [unit("B", force="Orcs"), unit("C")], [pc()]), {"Orcs"})
    referee.give({"do": "foray", "target": "B"})
    for who, owner, called in (("Commander", "Orcs", 19), ("Minions", "Orcs", 5), ("Ann", "Ann", 4)):
        assert (referee.question.who, referee.answerer) == (who, owner)
        referee.give({"do": "dice", "called": called})
    referee.give({"do": "hold"})
    referee.give({"do": "hold"})
    assert referee.listed(Seat(side=1, force="Orcs"))[0]["text"] == "Attack against Ann"


def test_the_board_bears_a_spell_that_has_felled_the_whole_party():
    referee = with_real_dice(scenario([unit("A")], [unit("B")], [pc()]))
    referee.give({"do": "foray", "target": "B"})
    for called in (19, 5, 4):
        referee.give({"do": "dice", "called": called})
    for order in ("hold", "hold"):
        referee.give({"do": order})
    referee.give({"do": "save effect", "dc": 30, "targets": ["Ann"], "minions": 1, "damage": "999"})
    referee.give({"do": "roll for me"})
    assert RULESET.board(referee.so_far(), GM, {}).tracker.turn.foes == []


@pytest.mark.parametrize("example", ["barrow-gate", "millers-bridge"])
def test_no_boost_breaks_a_rule_and_the_board_shows_the_field_at_every_question(example):
    referee, picker = with_real_dice(wartable.load(example)), Random(1)
    for _ in range(250):
        if referee.state.outcome:
            break
        if isinstance(referee.question, Roll):
            state = referee.so_far()
            for seat in (GM, Seat(side=0), Seat()):
                cards = [card for army in RULESET.board(state, seat, {}).armies for card in army.cards]
                standing = {card.name for card in cards if not card.gone and not card.arrives}
                assert standing == {each.name for each in state.army(0) + state.army(1)}
            referee.give({"do": "roll for me", "modifier": picker.choice([-999, -999, 0, 0, 0, 999])})
        else:
            referee.give(picker.choice(referee.listed()) if picker.random() < 0.3 else {"do": "auto"})
        check_invariants(referee.state)
