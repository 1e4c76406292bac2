"""The table of conditions is all that a new one needs."""

from pathlib import Path

import pytest

from tests.helpers import python
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS

DOCS = Path(__file__).parents[4] / "docs"

WITH_A_NEW_ONE = """
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS, Condition
CONDITIONS["pinned"] = Condition("Is held fast.", "P", 0.4, ("cannot move", "grants advantage"), attack=-3)

from tests.rulesets.warfare4e.drill import Drill, unit
from wartable.core.state.seats import GM
from wartable.rulesets.warfare4e.rules.action_types import why_not_act
from wartable.rulesets.warfare4e.rules.attacks import attack_bonus
from wartable.rulesets.warfare4e.rules.combat_advantage import combat_advantage
from wartable.rulesets.warfare4e.model.catalogue import MELEE
from wartable.rulesets.warfare4e.ruleset import RULESET

drill = Drill([unit("A", 5, 5)], [unit("B", 6, 5)], {"effect": {"pinned": "save ends"}})
drill.give("power", power="Trick", target="B")
state, a, b = drill.state, drill["A"], drill["B"]
state.now.actions = ("move",)
print(why_not_act(state, b, "march"))
print(combat_advantage(state, a, b, a.at))
print(attack_bonus(state, b, b.at, MELEE, a, None)[-1])
print(RULESET.units(state, GM)[1]["conditions"])
print("pinned" in [dial.name for dial in RULESET.dials(state, "B")])
print("P pinned" in RULESET.board(state, GM, {}).badge_key)
"""


def test_a_row_that_is_added_to_the_table_is_written_played_edited_and_shown():
    assert python("-c", WITH_A_NEW_ONE).splitlines() == [
        "A unit that is pinned cannot do that.",
        "pinned",
        "('pinned', -3)",
        "['pinned (save ends)']",
        "True",
        "True",
    ]


@pytest.mark.parametrize("name", CONDITIONS)
def test_the_manual_has_each_one(name):
    assert f"`{name}`" in (DOCS / "scenarios/warfare4e.md").read_text("utf-8")
    assert f"| {name.capitalize()} |" in (DOCS / "rules/warfare4e.md").read_text("utf-8")
