"""Small battles for the rules' tests. West stands at 0, 0 and East at 10, 0, in contact, unless they say otherwise."""

import pytest

from tests.helpers import Scripted
from tests.rulesets.exalted2e.invariants import check_invariants
from wartable.core.battle.engine import Engine
from wartable.core.chance.dice import added
from wartable.core.faults import Forbidden
from wartable.core.orders.commands import read_order
from wartable.core.state.seats import GM
from wartable.core.story.plotting import draw_up
from wartable.exchange.scenarios import from_data
from wartable.rulesets.exalted2e.model.state import Turn
from wartable.rulesets.exalted2e.rules.field import distance, lock
from wartable.rulesets.exalted2e.ruleset import RULESET

# Attacks with 3 + 3 + 1 = 7 dice and damage 2 + 3, parries at (3 + 3 + 1) / 2 = 3, and commands with 3 + 3 dice.
CAPTAIN = {"dexterity": 3, "charisma": 3, "valor": 3, "melee": 3, "archery": 3, "war": 3}
# A rating of (5 + 5 + 4) / 2 = 7.
CHAMPION = {"name": "Hero", "dexterity": 5, "melee": 5, "weapon": {"accuracy": 4}}
# A ranged rating of (4 + 5 + 1) / 2 = 5.
MARKSMAN = {"dexterity": 4, "archery": 5, "bow": {"accuracy": 1, "range": 100}}
SEER = {"name": "Seer", **MARKSMAN, "motes": 40, "willpower": 2}
BOWS = {"rating": 2, "damage": 1, "range": 100}
FAR = [100, 0]


def unit(name, commander=None, **fields):
    """Magnitude 2, relaxed."""
    plain = {"name": name, "members": 50, "drill": 3, "valor": 3, "close": {"rating": 2, "damage": 1}}
    return plain | fields | {"commander": {"name": f"{name} Captain", **CAPTAIN, **(commander or {})}}


def scenario(west=None, east=None, *, friends=(), foes=(), **fields):
    sides = [
        {"name": "Dawn", "units": [unit("West", **{"at": [0, 0], **(west or {})}), *friends]},
        {"name": "Dusk", "units": [unit("East", **{"at": [10, 0], **(east or {})}), *foes]},
    ]
    return from_data({"ruleset": "exalted2e", "name": "Test", "sides": sides, **fields})


def battle(west=None, east=None, *, first="West", waiting=0, **fields):
    """On tick 0, with `first` to act and the others due on tick `waiting`."""
    state = draw_up(RULESET, scenario(west, east, **fields).spec)
    state.begun = True
    for one in state.units.values():
        one.next_tick = 0 if one.name == first else waiting
        for enemy in state.enemies(one):
            if one.side == 0 and distance(one, enemy) <= 10:
                lock(one, enemy)
    return turn_of(state, first)


def turn_of(state, name):
    state.acting, state.turn = Turn(name), state.units[name].side
    return state


def order_of(state, do, fields):
    acting = {} if do in ("strike", "yield", "set", "remove", "commit", "cue", "stunt") else {"unit": state.acting.unit}
    return read_order(RULESET, {"do": do, **acting, **fields})


def give(state, do, *script, rest=None, **fields):
    """Gives the acting unit an order with those dice and choices, all of which must be used."""
    order, fate = order_of(state, do, fields), Scripted(*script, rest=rest)
    if do not in ("set", "remove", "cue"):
        RULESET.check(state, order)
    Engine(RULESET, state, fate, lambda: None).step(order)
    assert not fate.script
    check_invariants(state)
    return fate


def refused(state, rule, do, **fields):
    with pytest.raises(Forbidden, match=rule):
        RULESET.check(state, order_of(state, do, fields))


def sums(fate, name):
    """The dice, the bonus and the number to reach, of the first roll of that name."""
    roll = next(rolled.roll for rolled in fate.rolls if rolled.roll.name == name)
    return len(roll.sides), added(roll.bonus), added(roll.against)


def rolled(fate):
    return [each.roll.name for each in fate.rolls]


def seen(state, name="West", seat=GM):
    return next(row for row in RULESET.units(state, seat) if row["name"] == name)


def attack(state, target="East", **fields):
    """An attack that misses unless its bonus is large, for the sake of its working."""
    return sums(give(state, "attack", 0, rest=1, target=target, **fields), "Attack")


def wait_for_next_action(state, name="West"):
    """Everyone stands on guard until then."""
    tick = state.clock
    while state.clock == tick or state.acting.unit != name:
        give(state, "done" if state.acting.acted else "guard")
