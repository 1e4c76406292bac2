"""How seldom the table is asked about Charms, and what a question shows."""

import pytest

import wartable
from tests.helpers import SCENARIOS, table_at
from tests.rulesets.exalted2e.field import SEER, battle, seen
from wartable.analysis.odds import odds_of
from wartable.core.battle.log import stakes_of
from wartable.core.faults import Forbidden, NotYours
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.ruleset import RULESET

ATTACK = {"do": "attack", "unit": "West", "target": "East"}
PARRIES = {"motes": 20, "charms": ["Perfect Parry"]}
WEAK, DEADLY = {"close": {"rating": 1, "damage": 1}}, {"close": {"rating": 5, "damage": 30}, "might": 5}


def attacked(west, east, *seated, answers=()):
    table = table_at(RULESET, battle(west, east), *seated)
    for character, charm, answer in answers:
        table.give({"do": "standing answer", "character": character, "charm": charm, "answer": answer})
    table.give(ATTACK)
    return table


def motes(table, unit):
    return seen(table.state, unit)["characters"][0]["motes"]


@pytest.mark.parametrize(
    ("answer", "attacker", "is_asked", "left"),
    [
        (None, WEAK, False, 20),
        (None, DEADLY, True, 20),
        ("ask", WEAK, True, 20),
        ("always", WEAK, False, 16),
        ("never", WEAK, False, 20),
    ],
)
def test_a_defence_has_a_standing_answer(answer, attacker, is_asked, left):
    answers = [("East Captain", "Perfect Parry", answer)] if answer else []
    table = attacked(attacker, {"commander": PARRIES}, answers=answers)
    assert (bool(table.question), motes(table, "East")) == (is_asked, left)


def test_never_holds_even_in_danger_and_always_takes_the_largest_size():
    assert not attacked(DEADLY, {"commander": PARRIES}, answers=[("East Captain", "Perfect Parry", "never")]).question
    masterful = WEAK | {"commander": {"motes": 20, "charms": ["Mastery of Arms"]}}
    assert attacked(masterful, {}).question.topic == "boost"
    table = attacked(masterful, {}, answers=[("West Captain", "Mastery of Arms", "always")])
    assert motes(table, "West") == 20 - 6  # the cap is Dexterity 3 + Melee 3


def test_a_blow_that_would_cost_a_dot_is_dangerous():
    middling = {"close": {"rating": 3, "damage": 6}}
    state = battle(middling)
    assert 2.5 < odds_of(RULESET, state, RULESET.steady(state)).mean < 6
    assert not attacked(middling, {"commander": PARRIES}).question
    assert attacked(middling, {"commander": PARRIES, "wounds": 5}).question


@pytest.mark.parametrize(("valor", "is_asked"), [(1, True), (5, False)])
def test_a_rout_check_is_asked_about_when_it_may_well_fail(valor, is_asked):
    steadied = {"valor": valor, "drill": valor, "commander": {"motes": 20, "valor": valor, "charms": ["Steady Ranks"]}}
    table = table_at(RULESET, battle({"ranged": {"rating": 1, "damage": 1, "range": 200}}, steadied | {"at": [100, 0]}))
    table.give(ATTACK | {"ranged": True})
    assert (table.question and table.question.topic) == ("steady" if is_asked else None)


def test_one_question_has_every_charm_unless_two_players_own_them():
    east = {"commander": PARRIES, "sorcerers": [SEER | {"charms": ["Perfect Parry"]}]}
    question = attacked(DEADLY, east).question
    assert question.options == ("East Captain: Perfect Parry (4 motes)", "Seer: Perfect Parry (4 motes)", "No Charm")
    assert [heading for heading, _ in question.buttons] == ["East Captain has 20 motes.", "Seer has 40 motes.", ""]
    assert "health levels on average" in stakes_of(question, GM)
    assert stakes_of(question, Seat(side=1)) == "As it is, the blow could do real harm."

    table = attacked(DEADLY, east, "Seer")
    assert (table.question.character, len(table.question.options)) == ("East Captain", 2)
    table.give({"do": "choose", "option": "No Charm"})
    assert table.question.character == "Seer"


def test_only_its_own_seat_sets_a_standing_answer_and_may_do_so_on_the_enemys_turn():
    east = {"commander": PARRIES, "sorcerers": [SEER | {"charms": ["Perfect Parry", "One Mind"]}]}
    table = table_at(RULESET, battle({}, east), "Seer", "East Captain")
    order = {"do": "standing answer", "character": "Seer", "charm": "Perfect Parry", "answer": "never"}
    for seat in (Seat(side=0), Seat(side=1, character="East Captain")):
        with pytest.raises(NotYours):
            table.give(order, seat)
    table.give(order, Seat(side=1, character="Seer"))
    assert table.state.people["Seer"].answers == (("Perfect Parry", "never"),) and table.state.acting.unit == "West"
    with pytest.raises(Forbidden, match="never asked about"):
        table.give(order | {"charm": "One Mind"})


@pytest.mark.parametrize("source", ["salt-road", SCENARIOS / "one-legion.yaml"])
@pytest.mark.parametrize("declines", [False, True])
def test_at_most_one_decision_in_four_is_about_a_charm(source, declines):
    asked = []
    for seed in range(6):
        table = wartable.load(source).start(seed)._referee
        while not table.state.outcome:
            question = table.question
            asked.append(bool(question) and question.options[-1] == "No Charm")
            if question:
                option = -1 if declines and asked[-1] else RULESET.answer(table.so_far(), question)
                table.give({"do": "choose", "option": question.options[option]})
            else:
                table.give(RULESET.written(RULESET.steady(table.state)))
    assert 0 < sum(asked) / len(asked) <= 0.25
