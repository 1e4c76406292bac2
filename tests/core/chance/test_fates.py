"""Every Fate gives the same chances for every kind of roll, and a battle goes the same way under each."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

import wartable
from wartable.analysis.odds import _EveryWay
from wartable.analysis.trials import Fight
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.referee import Referee
from wartable.core.chance.dice import Check, Dice, Pool, Total
from wartable.core.chance.events import Rolled
from wartable.core.chance.fate import Choice
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.chance.table_fate import TableFate
from wartable.core.contract.ruleset import Ruleset
from wartable.core.orders.commands import read_order
from wartable.core.state.state import State
from wartable.core.story.plotting import draw_up

WHO = SimpleNamespace(name="Pikes", side=0)
D20 = range(1, 21)
WORTH = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
PLUS_3 = [("skill", 5), ("mud", -2)]
DC_14 = [("armour", 12), ("cover", 2)]
SAVE = Check("Save")
ATTACK = Check("Attack", "AC", ("miss", "hit", "critical"), lambda face, total, ac: 2 if face == 20 else total >= ac)
ROLLS_SAMPLED = 4000


def check(kind=SAVE, **edges):
    return lambda fate: fate.check(kind, WHO, PLUS_3, DC_14, **edges)


def pool(*dice, bonus=()):
    return lambda fate: fate.pool(Pool("Attack", WORTH), WHO, [("dice", each) for each in dice], bonus, DC_14)


def total(dice, bonus=()):
    return lambda fate: fate.total(Total("Damage"), WHO, Dice.parse(dice), bonus)


# Each roll, and its outcome for every way that its dice can fall.
ROLLS = {
    "check": (check(), [face >= 11 for face in D20]),
    "advantage": (check(advantage=["flank"]), [max(faces) >= 11 for faces in product(D20, D20)]),
    "disadvantage": (check(disadvantage=["fog"]), [min(faces) >= 11 for faces in product(D20, D20)]),
    "both cancel": (check(advantage=["flank", "hill"], disadvantage=["fog"]), [face >= 11 for face in D20]),
    "critical": (
        check(ATTACK, advantage=["flank"]),
        [(max(faces) >= 11) + (20 in faces) for faces in product(D20, D20)],
    ),
    "pool": (pool(1), WORTH),
    "pool with modifiers": (pool(5, -2, bonus=PLUS_3), [sum(faces) + 3 for faces in product(WORTH, repeat=3)]),
    "pool of none": (pool(0), [0]),
    "pool of fewer than none": (pool(1, -3, bonus=PLUS_3), [3]),
    "pool over the limit": (lambda fate: fate.pool(Pool("Attack", (1, 1)), WHO, [("dice", 500)]), [200]),
    "total": (total("d6"), range(1, 7)),
    "total with modifiers": (
        total("2d4+d6-1", PLUS_3),
        [sum(faces) + 2 for faces in product(range(1, 5), range(1, 5), range(1, 7))],
    ),
    "total of no dice": (total("4", PLUS_3), [7]),
}


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: times / counts.total() for outcome, times in counts.items()}


def in_a_forecast(roll, times):
    fate = QuickFate(Random(1), None)
    return shares(roll(fate) for _ in range(times))


def at_the_table(roll, times):
    return shares(roll(TableFate(str(seed), [], lambda roll: False, None)) for seed in range(times))


def in_the_odds(roll, times):
    fate, chances = _EveryWay(), Counter()
    while True:
        outcome = roll(fate)
        chances[outcome] += fate.chance
        if not fate.next_path():
            return dict(chances)


@pytest.mark.parametrize("name", ROLLS)
@pytest.mark.parametrize(("chances_of", "within"), [(in_a_forecast, 0.025), (at_the_table, 0.025), (in_the_odds, 1e-9)])
def test_every_fate_rolls_as_dice_do(chances_of, within, name):
    roll, outcomes = ROLLS[name]
    times = ROLLS_SAMPLED if len(outcomes) > 1 else 10
    assert chances_of(roll, times) == pytest.approx(shares(outcomes), abs=within)


@pytest.mark.parametrize(("tactics", "at_random"), [("steady", 0), ("careless", 0.15), ("random", 1)])
def test_tactics_blunder_as_often_as_they_should_and_only_on_their_own_side(tactics, at_random):
    options = ("best", "poor", "worse", "worst")
    game = dict.fromkeys(("name", "title", "spec_type", "unit_type", "state_type", "order_type"))
    rules = dict.fromkeys(("deploy", "check", "apply", "standings"))
    ruleset = Ruleset(**game, **rules, orders=lambda state: options)  # by default, steady takes the first
    state = State(sides=("Red", "Blue"))
    fight = Fight(ruleset, state, "1", (tactics, "steady"))
    for side, blunders in ((0, at_random * 3 / 4), (1, 0), (None, 0)):  # a pick at random may be the best
        state.turn = side
        choice = Choice("test", side, "Which?", options)
        orders = shares(fight.next_order() for _ in range(ROLLS_SAMPLED))
        choices = shares(fight.engine.fate.choose(choice) for _ in range(ROLLS_SAMPLED))
        as_it_should_be = pytest.approx(1 - blunders, abs=0.02 if blunders else 0)
        assert orders["best"] == as_it_should_be
        assert choices[0] == as_it_should_be


@cache
def ways_to_roll(worth, dice):
    """How many ways a pool has to come to each count of successes."""
    if not dice:
        return Counter({0: 1})
    ways = Counter()
    for (successes, times), face in product(ways_to_roll(worth, dice - 1).items(), worth):
        ways[successes + face] += times
    return ways


def draws_for(rolled):
    """What a generator must give for a forecast to roll the same. A pool takes one draw, and other dice one each."""
    roll = rolled.roll
    if roll.kind != "pool":
        return [(face - 0.5) / sides for face, sides in zip(rolled.faces, roll.sides, strict=True)]
    ways = ways_to_roll(roll.worth, len(roll.sides))
    fewer = sum(times for successes, times in ways.items() if successes < rolled.natural)
    return [(fewer + ways[rolled.natural] / 2) / ways.total()]


@pytest.mark.parametrize(
    "example", ["harrow-ford", "barrow-gate", "greywatch", "hollow-moor", "salt-road", "hama-terraces"]
)
def test_a_battle_at_the_table_goes_the_same_way_in_a_forecast(example):
    scenario = wartable.load(example)
    ruleset, pick = scenario.ruleset, Random(1)
    table = Referee.start(ruleset, scenario.spec, Head(1), MemoryHistory())
    while not table.state.outcome:
        table.give(pick.choice(table.listed()) if pick.random() < 0.15 else {"do": "auto"})
    steps = table.history.steps(1, table.head.at)
    finished = [step for step in steps if not step.question]
    rolls = [event for step in steps for event in step.events if isinstance(event, Rolled)]
    draws = iter([draw for rolled in rolls for draw in draws_for(rolled)])
    answers = [answer for step in finished for answer in step.answers]
    options = iter([answer.option for answer in answers if isinstance(answer.question, Choice)])

    fight = Fight(ruleset, draw_up(ruleset, scenario.spec), "unused", ("steady", "steady"))
    fight.engine.fate.random = lambda: next(draws)
    fight.engine.fate.decide = lambda choice: next(options)
    fight.give([read_order(ruleset, step.order) for step in finished])

    assert fight.state == table.state
    assert rolls and [*draws, *options] == []
