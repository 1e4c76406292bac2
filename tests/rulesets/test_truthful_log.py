"""Whatever is ordered, boosted, called or overridden, every number stays in range and every change is logged."""

from contextlib import suppress
from importlib import import_module
from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.chance.dice import added
from wartable.core.chance.events import Roll, Rolled
from wartable.core.state.seats import GM

BATTLES = ["harrow-ford", "barrow-gate", "greywatch", "hollow-moor", "salt-road", "hama-terraces"]


def something_to_post(referee, pick):
    question = referee.step.question
    if isinstance(question, Roll):
        number = pick.choice([-999, -2, -1, 1, 7, 30, 999])
        wild = [{"do": "roll for me", "modifier": number}, {"do": "dice", "called": number}]
        return pick.choice(wild) if pick.random() < 0.25 else {"do": "roll for me"}
    if question or pick.random() < 0.75:
        return pick.choice(referee.listed()) if pick.random() < 0.2 else {"do": "auto"}
    unit = pick.choice(referee.ruleset.standings(referee.state))
    if pick.random() < 0.1 or not (dials := referee.ruleset.dials(referee.state, unit.name)):
        return {"do": "remove", "unit": unit.name}
    dial = pick.choice(dials)
    near = [dial.value - 1, dial.value + 4, dial.low, dial.high] if type(dial.value) is int else [not dial.value]
    return {"do": "set", "unit": unit.name, "values": {dial.name: pick.choice(dial.choices or near)}}


def check_what_was_set(referee):
    order = referee.step.order
    for dial in referee.ruleset.dials(referee.state, order["unit"]):
        if dial.exact and dial.name in order["values"]:
            assert dial.value == dial.read(order["values"][dial.name])


def check_the_log(referee, first, before):
    """`before` is the state at the step before `first`, with which the order began."""
    ruleset, steps = referee.ruleset, referee.history.steps(first, referee.head.at)
    log = entries(steps, first, GM)
    sentences = " ".join(entry.text for entry in log)
    changes = [change for entry in log for change in entry.changes]
    was = {unit["name"]: unit for unit in ruleset.units(before, GM)}
    for unit in ruleset.units(referee.state, GM):
        noted = " ".join(change for change in changes if change.startswith(f"{unit['name']}: "))
        for key, value in unit.items():
            if (old := was.get(unit["name"], unit).get(key, value)) != value and type(value) is type(old) is int:
                assert f"{key.replace('_', ' ')} from {old} to {value}" in noted
        assert noted or was.get(unit["name"], unit) == unit
    stood = {unit.name: unit for unit in ruleset.standings(before)}
    for unit in ruleset.standings(referee.state):
        assert 0 <= unit.size[0] <= unit.size[1] and 0 <= unit.strength <= unit.full, unit
        old = stood.get(unit.name, unit)
        if not unit.character and (old.size, old.alive, old.side) != (unit.size, unit.alive, unit.side):
            assert unit.name in sentences, (unit, sentences)
    for rolled in (event for step in steps for event in step.events if isinstance(event, Rolled)):
        assert rolled.as_called or rolled.total == rolled.natural + added(rolled.roll.bonus)


@pytest.mark.parametrize("name", BATTLES)
@pytest.mark.parametrize("seed", range(2))
def test_the_log_is_a_witness(name, seed):
    scenario, pick = wartable.load(SCENARIOS / f"{name}.yaml"), Random(seed)
    check_invariants = import_module(f"tests.rulesets.{scenario.ruleset.name}.invariants").check_invariants
    referee = Referee.start(scenario.ruleset, scenario.spec, Head(seed), MemoryHistory())
    referee.head.real_dice = [0, 1]
    for _ in range(250):
        if referee.state.outcome:
            break
        if not referee.step.question:
            first, before = referee.head.at + 1, referee.state
        with suppress(wartable.Forbidden):
            referee.give(something_to_post(referee, pick))
        if referee.head.at >= first and not referee.step.question:
            check_the_log(referee, first, before)
            if referee.step.order["do"] == "set":
                check_what_was_set(referee)
            else:
                check_invariants(referee.state)
    assert referee.head.at > 10
