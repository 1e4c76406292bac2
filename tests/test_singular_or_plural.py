"""Nobody says whether "Ogres" or "Watch" is singular or plural, so no verb may have to agree with a name."""

import re
from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.core.state.seats import GM
from wartable.core.story.showing import StoryView

AGREES = r"(?:is|are|was|were|has|have|does|(?!as\b|this\b)[a-z-]+[^s\W]s)\b"


def disagreements(text, names):
    """Only where the name begins a sentence or a clause, and so is its subject."""
    return re.findall(rf"(?:^|[.:] |[Ww]hen |until |while )((?:{'|'.join(map(re.escape, names))}) {AGREES})", text)


def test_the_check_finds_them():
    text = "Ogres attacks Watch. Watch is hurt. The ranks of Ogres were thinned. Ogres fell."
    assert disagreements(text, ["Ogres", "Watch"]) == ["Ogres attacks", "Watch is"]


@pytest.mark.parametrize("name", ["barrow-gate", "castle-dawn", "hollow-moor", "greywatch", "hama-terraces"])
def test_no_verb_agrees_with_a_unit_or_a_side(name):
    scenario, picker = wartable.load(SCENARIOS / f"{name}.yaml"), Random(6)
    names = [unit["name"] for unit in scenario.units] + [side.name for side in scenario.spec.sides]
    story = StoryView(scenario.ruleset, scenario.drawn_up(), GM)
    said = [f"When {each.when}" for each in (*story.objectives, *story.coming_events)]
    said += [gauge.words for each in story.objectives for gauge in each.gauges]
    battle, earlier = scenario.start(seed=6), []
    while not battle.over:
        orders = battle.legal_orders
        said += [order["text"] for order in orders]
        for stale in picker.sample(earlier, min(3, len(earlier))):
            try:
                battle.give(stale)
                battle.undo()
            except wartable.Forbidden as refusal:
                said.append(str(refusal))
        earlier += picker.sample(orders, min(2, len(orders)))
        battle.give(picker.choice(orders) if picker.random() < 0.3 else {"do": "auto"})
    own_words = [event.say for event in scenario.spec.events]
    said += [entry["text"] for entry in battle.log if not any(words in entry["text"] for words in own_words if words)]
    assert {found for text in said for found in disagreements(text, names)} == set()
