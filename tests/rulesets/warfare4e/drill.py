"""Small battles for testing one rule at a time."""

import wartable
from tests.helpers import Scripted
from tests.rulesets.warfare4e.invariants import check_invariants
from wartable.analysis.odds import odds_of
from wartable.core.battle.engine import Engine
from wartable.core.orders.commands import read_order
from wartable.core.story.plotting import draw_up
from wartable.exchange.scenarios import from_data
from wartable.rulesets.warfare4e.ruleset import RULESET

Forbidden = wartable.Forbidden


def unit(name, x=None, y=None, role="Light Infantry", **fields):
    """Level 1 unless it says otherwise: 32 HP, AC 15, other defences 13, +6 to hit, 2d4 + 4."""
    return {"name": name, "role": role, **({} if x is None else {"at": [x, y]}), **fields}


def scenario(blue, red, **keys):
    sides = [{"name": "Blue", "units": blue}, {"name": "Red", "units": red}]
    return from_data({"format": 1, "ruleset": "warfare4e", "name": "Drill", "sides": sides, **keys})


class Drill:
    """A battle that has begun, with initiative in the order written. `power` goes to the first unit, as "Trick"."""

    def __init__(self, blue, red, power=None, **keys):
        if power:
            keys |= {"powers": [{"name": "Trick", **power}], "mercenaries": [{"name": "Band", "powers": ["Trick"]}]}
            blue = [{**blue[0], "mercenaries": ["Band"]}, *blue[1:]]
        self.spec = scenario(blue, red, **keys).spec
        self.state = draw_up(RULESET, self.spec)
        self.state.begun = True
        self.state.order = [
            each.name
            for each in self.state.units.values()
            if each.status == "fighting" and each.card.kind != "fortification"
        ]
        for place, name in enumerate(self.state.order):
            self[name].initiative = 20 - place
        self.state.now.unit = self.state.order[-1]
        self.give("end turn")

    def __getitem__(self, name):
        return self.state.units[name]

    def _order(self, do, fields):
        own = {} if do in ("call", "retreat", "bring in") else {"unit": self.state.now.unit}
        return read_order(RULESET, {"do": do, **own, **fields})

    def give(self, do, *script, **fields):
        """The script must be used up exactly."""
        order, self.fate = self._order(do, fields), Scripted(*script)
        if do not in ("set", "remove", "call", "retreat", "bring in"):
            RULESET.check(self.state, order)
        Engine(RULESET, self.state, self.fate, lambda: self.spec).step(order)
        assert not self.fate.script
        check_invariants(self.state)
        return self.fate.words()

    def refusal(self, do, **fields):
        try:
            RULESET.check(self.state, self._order(do, fields))
        except Forbidden as refused:
            return str(refused)
        return ""

    def use(self, *script, power="Trick", **fields):
        return self.give("power", *script, power=power, **fields)

    def set(self, name, *script, **values):
        return self.give("set", *script, unit=name, values=values)

    def turn_of(self, name):
        self.give("end turn")
        while self.state.now.unit != name:
            self.give("end turn")

    def odds(self, do, **fields):
        return odds_of(RULESET, self.state, self._order(do, fields))

    def chance(self, do, **fields):
        return round(self.odds(do, **fields).hit, 6)

    def at(self, name):
        return self.state.grid.point(self[name].at)

    @property
    def steady(self):
        order = RULESET.steady(self.state)
        RULESET.check(self.state, order)
        return str(order)


def duel(power=None, a=None, b=None, **keys):
    """A at 5, 5 and B beside it."""
    return Drill([unit("A", 5, 5, **a or {})], [unit("B", 6, 5, **b or {})], power, **keys)
