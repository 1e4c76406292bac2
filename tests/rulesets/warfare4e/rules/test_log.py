"""The log says what happened, in terms that add up."""

import pytest

from tests.rulesets.warfare4e.drill import Drill, duel, unit
from wartable import BadInput
from wartable.core.chance.events import Rolled, Told
from wartable.core.state.seats import Seat
from wartable.rulesets.warfare4e.prepare.muster import card
from wartable.rulesets.warfare4e.ruleset import RULESET

PIA = {"name": "Pia", "role": "leader", "source": "divine"}


def test_every_term_of_the_damage_is_told():
    power = {"hit": {"damage": "basic", "type": "fire", "extra_with_advantage": 4}, "half_on_miss": True}
    drill = duel({**power, "action": "minor"}, b={"vulnerable": ["3 fire"], "resist": [1], "hp": 99})
    assert "took 5 damage (9 + 3 for vulnerability − 1 resisted − 6 for a miss)" in drill.use(1, 5, target="B")
    drill.set("A", weakened="end of battle")
    drill.set("B", dazed="end of battle", temporary_HP=2)
    assert (
        "took 9 damage (12 for a critical hit + 4 for combat advantage + 3 for vulnerability − 1 resisted"
        " − 9 for a weakened attacker), leaving 87 HP. That used up 2 temporary HP."
    ) in drill.use(20, target="B")


def test_healing_says_how_much_was_regained():
    assert "That restored 2 HP, making 32." in duel({"itself": {"heal": 10}}, a={"remaining": 30}).use()


def test_what_becomes_of_a_garrison_and_a_commander_is_told():
    red = [unit("Keep", 8, 8, "Fortification"), unit("B", inside="Keep", commander=PIA), unit("C", 0, 0)]
    drill = Drill([unit("A", 5, 5)], red)
    assert "Rubble was left where Keep stood. B ended up at 8, 8." in drill.set("Keep", HP=0)
    assert "That put the commander, Pia, out of the battle." in drill.set("B", "Dead", HP=0)


def test_a_march_that_is_cut_short_says_where():
    drill = Drill([unit("A", 5, 5, remaining=1), unit("D", 0, 0)], [unit("B", 6, 5)])
    assert "A got no farther than 5, 5." in drill.give("march", "Attack", 15, 2, "Dead", to=[3, 5])


def test_damage_can_be_called_with_its_attack_unless_none_follows():
    drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5), unit("Keep", 4, 5, "Fortification")])
    drill.give("attack", 2, target="B")
    assert drill.fate.rolls[0].roll.then == "Damage"
    drill.turn_of("A")
    drill.give("escalade", 2, target="Keep")
    assert drill.fate.rolls[0].roll.then == ""


@pytest.mark.parametrize(
    "types", [{"type": "Fire and cold"}, {"type": ["cold", "fire"]}, {"type": "fire", "second_type": "cold"}]
)
@pytest.mark.parametrize(
    ("target", "taken"),
    [
        ({"resist": ["5 fire"]}, 10),
        ({"resist": ["5 fire", "3 cold"]}, 7),
        ({"resist": ["5 fire", "2"]}, 8),
        ({"vulnerable": ["5 fire", "3 cold"]}, 15),
    ],
)
def test_resistance_counts_only_if_it_covers_both_types(types, target, taken):
    drill = duel({"hit": {"damage": 10, "ongoing": 10, **types}}, b=target)
    drill.use(15, target="B")
    assert drill["B"].hp == 32 - taken
    assert "ongoing cold and fire damage" in drill.give("end turn")
    assert drill["B"].hp == 32 - 2 * taken
    assert "10 cold and fire damage" in repr(card(drill.spec, drill.spec.sides[0].units[0]))


def test_damage_has_at_most_two_types():
    with pytest.raises(BadInput, match="at most two types"):
        duel({"hit": {"damage": 1, "type": "fire, cold and acid"}})


@pytest.mark.parametrize("when", ["use", "attack", "damage"])
def test_a_powers_text_reminds_the_gm_alone_before_its_roll(when):
    drill = duel({"action": "minor", "hit": {"damage": "basic"}, "text": "Reroll {1}s", "when": when})
    assert "Reminder for A: Trick. Reroll {1}s." in drill.use(15, 2, target="B")
    first = next(each for each in drill.fate.events if isinstance(each, Rolled) or "Reminder" in repr(each))
    assert isinstance(first, Told)
    assert "Reminder" not in drill.fate.words(Seat(side=0))
    assert "Reminder" not in drill.give("attack", 15, 2, target="B")
    assert RULESET.ignored(drill.state) == ["Trick (A) has a rule that is only text, which is not applied."]


@pytest.mark.parametrize(
    ("when", "step"),
    [
        ("initiative", 0),
        ("defence", 1),
        ("start of turn", 2),
        ("attack", 3),
        ("damage", 3),
        ("end of turn", 4),
        ("saving throw", 4),
        ("0 hit points", 5),
    ],
)
def test_a_mercenarys_text_comes_at_the_moment_that_it_names(when, step):
    drill = Drill([unit("A", 5, 5)], [unit("B", 0, 0)], mercenaries=[{"name": "Band", "text": "Sing.", "when": when}])
    logs = [drill.give("bring in", 1, side="Red", unit=unit("C", 6, 5, mercenaries=["Band"]))]
    drill.set("C", slowed="save ends")
    logs.append(drill.give("attack", 2, target="C"))
    drill.give("end turn")
    logs += [
        drill.give("end turn"),
        drill.give("attack", 2, target="A"),
        drill.give("end turn", 2),
        drill.set("C", "Dead", HP=0),
    ]
    assert [number for number, log in enumerate(logs) if "Reminder for C: Band. Sing." in log] == [step]


def test_a_power_that_is_only_text_is_an_action_unless_it_names_another_moment():
    drill = duel({"text": "Smoke fills the square."})
    assert "Trick" in map(str, RULESET.orders(drill.state))
    assert drill.use() == "A used Trick. Reminder for A: Trick. Smoke fills the square."
    assert "takes no action" in duel({"text": "Roll twice.", "when": "initiative"}).refusal("power", power="Trick")


def test_a_forecast_owns_up_to_a_power_that_only_moves_friends():
    assert "only moves its own side" in RULESET.ignored(duel({"itself": {"shift": 3}}).state)[0]
