"""Prints all that happens in seeded battles in which the GM keeps changing things, and taking changes back.

    python -m tests.core.meddling FILE BATTLES on|off

The last word is for the caches. This is a program, since they can be turned off only before a ruleset loads.
"""

import sys
from contextlib import suppress
from random import Random

import wartable
from wartable.core import caches

MOST_STEPS = 250
STEPS_A_FORECAST = 100


def edit(referee, picker):
    name = picker.choice(referee.ruleset.standings(referee.state)).name
    if not (dials := referee.ruleset.dials(referee.state, name)):
        return {"do": "auto"}
    if referee.ruleset.name == "foray5e" and not picker.randrange(6):
        return {"do": "modify", "unit": name, "stat": picker.choice(("Attack", "Defense")), "amount": 2}
    dial = picker.choice(dials)
    if dial.choices:
        value = picker.choice(dial.choices)
    elif isinstance(dial.value, bool):
        value = not dial.value
    elif isinstance(dial.value, int):
        value = dial.value + picker.choice((-2, -1, 1, 3, 8))
    else:
        value = f"{picker.randrange(9)}, {picker.randrange(9)}"
    return {"do": "set", "unit": name, "values": {dial.name: value}}


def newcomer(scenario, picker):
    """Any unit of the scenario, always under the same names, so that after an undo a name may mean another."""

    def renamed(part, name):
        if isinstance(part, list):
            return [renamed(item, f"{name} {place}") for place, item in enumerate(part)]
        if not isinstance(part, dict):
            return part
        kept = {key: renamed(value, f"{name} {key}") for key, value in part.items() if key not in ("at", "arrives")}
        return kept | {"name": name} if "name" in part else kept

    side = picker.choice(scenario.spec.sides)
    return {"do": "bring in", "side": side.name, "unit": renamed(picker.choice(side.units).written(), "Late")}


def fight(scenario, seed):
    battle, picker = scenario.start(seed=seed), Random(seed)
    referee = battle._referee

    def give(order):
        with suppress(wartable.Forbidden):
            battle.give(order)
            print(referee.step.order, [order["text"] for order in battle.legal_orders], battle.units)
        if referee.ruleset.name == "foray5e":  # where a roll that is wrongly kept may not be made again
            attacker, target = (picker.choice(side.units).name for side in picker.sample(scenario.spec.sides, 2))
            with suppress(wartable.Forbidden, wartable.BadInput):
                print(wartable.odds(battle, attacker, target))

    for step in range(MOST_STEPS):
        if battle.over:
            break
        if step % STEPS_A_FORECAST == 10 and not referee.step.question:
            forecast = wartable.forecast(battle, 2, seed=seed, tactics={referee.state.sides[seed % 2]: "cunning"})
            print("forecast", forecast.orders, forecast.units)
        match picker.randrange(20):
            case 0 | 1 | 2 | 3:
                give(edit(referee, picker))
            case 4 if step < 100:
                give(newcomer(scenario, picker))
                give({"do": "auto"})
                if picker.randrange(4):
                    print("undo")
                    battle.undo()
                    battle.undo()
            case 5 if step > 5:
                print("undo")
                battle.undo()
            case 6 | 7 | 8:
                give(picker.choice(battle.legal_orders))
            case _:
                give({"do": "auto"})
    print(*battle.log, sep="\n")


def never_keep_the_lines():
    """5e's list of who is on the field is then made anew each time that it is asked for."""
    from wartable.rulesets.foray5e.model.state import Battlefield, Lines

    Battlefield.lines = property(lambda state: Lines(state.units.values()), lambda state, lines: None)


if __name__ == "__main__":
    file, battles, in_use = sys.argv[1:]
    caches.IN_USE = in_use == "on"
    if not caches.IN_USE:
        never_keep_the_lines()
    sys.stdout.reconfigure(errors="backslashreplace")
    for seed in range(int(battles)):
        fight(wartable.load(file), seed)
