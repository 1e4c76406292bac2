"""Small battles for the rules' tests. "Us" is side 0, and gives the first order."""

import pytest

from tests.helpers import Scripted
from tests.rulesets.foray5e.invariants import check_invariants
from wartable.analysis.odds import odds_of
from wartable.core.battle.engine import Engine
from wartable.core.faults import Forbidden
from wartable.core.orders.commands import read_order
from wartable.core.story.plotting import draw_up
from wartable.exchange.scenarios import from_data
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.ruleset import RULESET


def unit(name, type="Infantry", **fields):
    """It hits on an 11, harms on an 11, and passes Morale DC 15 on a 15."""
    stats = {"attack": 0, "power": 0, "defense": 11, "toughness": 11, "morale": 0}
    return {"name": name, "type": type, "size": "d12", **stats, **fields}


def walls(name="Walls", kind="Tower", level=3):
    return {"name": name, "type": "Fortification", "kind": kind, "level": level}


def pc(name="Ann", level=9, **fields):
    return {"name": name, "level": level, **fields}


def leads(unit, effect, target=None):
    return {"unit": unit, "effect": effect, "target": target}


def scenario(ours, theirs, heroes=(), their_heroes=(), orders=(), homebrew=None, **options):
    sides = [
        {"name": "Us", "units": ours, "heroes": list(heroes)},
        {"name": "Them", "units": theirs, "heroes": list(their_heroes)},
    ]
    data = {"ruleset": "foray5e", "name": "Test", "options": options, "orders": list(orders), "sides": sides}
    return from_data(data | (homebrew or {}))


class Field:
    """A battle that has begun. Every die is given, and one left over fails the test."""

    def __init__(self, *armies, spec=None, **rest):
        self.spec = spec or scenario(*armies, **rest).spec
        self.state = draw_up(RULESET, self.spec)
        self.give("begin", 20, 1)

    def __getitem__(self, name):
        return self.state.units.get(name) or self.state.heroes[name]

    def give(self, do, *dice, **fields):
        order, fate = read_order(RULESET, {"do": do, **fields}), Scripted(*dice)
        if isinstance(order, RULESET.order_type):
            RULESET.check(self.state, order)
        Engine(RULESET, self.state, fate, lambda: self.spec).step(order)
        assert not fate.script, f"{fate.script} was not rolled"
        check_invariants(self.state)
        return fate

    def attack(self, *dice, unit="A", target="B", do="attack"):
        return self.give(do, *dice, unit=unit, target=target)

    def refuses(self, rule, do, **fields):
        with pytest.raises(Forbidden, match=rule):
            RULESET.check(self.state, read_order(RULESET, {"do": do, **fields}))

    def set(self, name, *dice, **values):
        return self.give("set", *dice, unit=name, values=values)

    def ready(self):
        while self.state.phase == "declarations":
            self.give("ready")
        return self

    def hold(self):
        """Gives up the rest of the armies' orders in this round."""
        now = self.state.clock
        while self.state.phase == "orders" and self.state.clock == now and not self.state.outcome:
            self.give("hold")

    def targets(self, name):
        orders = RULESET.orders(self.state)
        return {order.target for order in orders if order.do == "attack" and order.unit == name}

    def odds(self, how=None):
        return odds_of(RULESET, self.state, RULESET.plain_attack(self.state, "A", "B", how))


def duel(ours=None, theirs=None, **rest):
    """A against B, at the first order."""
    return Field([unit("A", **ours or {})], [unit("B", **theirs or {})], **rest).ready()


def raid(theirs=None, heroes=None, initiative=(5, 4, 19), **rest):
    """The party is in a foray against B, and the armies have had their orders. Ann is first, at count 21."""
    field = Field([unit("A")], [unit("B", **theirs or {}), unit("C"), walls()], heroes or [pc()], **rest)
    field.give("foray", *initiative, target="B")
    field.hold()
    return field


PAIR = {"heroes": [pc(), pc("Bo")], "initiative": (5, 4, 19, 1)}  # Bo is last
SURE = {"name": "Blade", "bonus": 30, "damage": "2d6"}


def due(field):
    fighter = acting(field.state, field.state.foray)
    return fighter.name if fighter else "count 20"


def against(commander=None, ann=None, size=8, **rest):
    """A whole foray at once. The turns go Ann, count 20, the commander, the minions."""
    theirs = {"size": size, "commander": {"hp": 100, **(commander or {})}}
    return raid(theirs, **{"heroes": [pc(**ann or {})], "foray_pace": "whole", **rest})


def skip_to(field, name):
    while due(field) != name:
        field.give("end turn")


def win(field):
    return field.give("enter", target="Commander", damage=999)


def conditions(fighter):
    return [condition.name for condition in fighter.conditions]


def edge_of(rolled):
    return bool(rolled.roll.advantage) - bool(rolled.roll.disadvantage)
