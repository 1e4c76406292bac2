"""Seeded battles, stored order by order, so that any change of behaviour shows.

They prove nothing right. After a change that is meant, `python -m tests.test_playthroughs` stores them again, and the
diff is what to read: `>` is an order, `~` a roll, `=` a result, and the rest is the log's wording.
"""

import json
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS

STORED = Path(__file__).parent / "playthroughs"
# Each scenario, and how often an order is picked at random, which reaches rules that the tactics never use.
PLAYS = [
    (name, blunders)
    for steady, mixed in (("harrow-ford", "barrow-gate"), ("greywatch", "hollow-moor"), ("salt-road", "hama-terraces"))
    for name, blunders in ((steady, 0), (steady, 30), (mixed, 30))
]


def playthrough(name, blunders):
    scenario, picker = wartable.load(SCENARIOS / f"{name}.yaml"), Random(blunders)
    battle, orders = scenario.start(seed=blunders + 1), []
    while not battle.over:
        order = picker.choice(battle.legal_orders) if picker.randrange(100) < blunders else {"do": "auto"}
        battle.give(order)
        orders.append(json.dumps(battle._referee.step.order, ensure_ascii=False))
    lines = [f"> {order}" for order in orders]
    for entry in battle.log:
        lines += [f"~ {roll['faces']} {roll['outcome']}".strip() for roll in entry["rolls"]]
        lines.append(entry["text"])
    referee = battle._referee
    lines += [
        f"= {unit.name}: {unit.strength} of {unit.full}, dealt {unit.dealt}"
        for unit in referee.ruleset.standings(referee.state)
    ]
    forecast = wartable.forecast(
        scenario, 8, seed=1, tactics={scenario.spec.sides[0].name: "careless"} if blunders else {}
    )
    return "\n".join(
        [*lines, f"= {battle.winner} wins", f"= forecast: {forecast.orders} orders, {forecast.lengths}", ""]
    )


@pytest.mark.parametrize(("name", "blunders"), PLAYS)
def test_a_battle_goes_as_it_did(name, blunders):
    stored = (STORED / f"{name}-{blunders}.txt").read_text("utf-8")
    assert playthrough(name, blunders).splitlines() == stored.splitlines()


if __name__ == "__main__":
    for name, blunders in PLAYS:
        (STORED / f"{name}-{blunders}.txt").write_text(playthrough(name, blunders), "utf-8")
