"""Small battles with a story, in which the GM's overrides stand in for the fighting."""

from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.state.seats import GM
from wartable.core.story.showing import StoryView
from wartable.exchange.scenarios import from_data

INFANTRY = {"type": "Infantry", "ancestry": "Human", "experience": "Regular", "equipment": "Light", "size": "d8"}
# In each ruleset: a plain unit, the dial that is its strength, its full strength, and an order that does nothing.
GAMES = {
    "foray5e": (INFANTRY, "remaining", 8, "hold"),
    "warfare4e": ({"role": "Heavy Infantry", "level": 3, "hp": 40}, "HP", 40, "end turn"),
    "exalted2e": ({"members": 60, "close": {"rating": 2, "damage": 2}}, "members", 60, "guard"),
}


def written(ruleset, units=None, **story):
    """West has A and B, and East has X and Y. `units` gives any of them more keys."""

    def unit(name):
        commander = {"commander": {"name": f"Captain {name}"}} if ruleset == "exalted2e" else {}
        return {"name": name, **GAMES[ruleset][0], **commander, **(units or {}).get(name, {})}

    sides = [{"name": side, "units": list(map(unit, names))} for side, names in (("West", "AB"), ("East", "XY"))]
    return {"ruleset": ruleset, "name": "Test", "sides": sides, **story}


def objective(when, name="Goal", side="West", **more):
    return {"name": name, "side": side, "when": when, **more}


def event(when, *then, name="Event", say=""):
    return {"name": name, "when": when, "then": list(then), "say": say}


class Staged:
    def __init__(self, ruleset, units=None, **story):
        _, self.dial, self.full, self.idle = GAMES[ruleset]
        scenario = from_data(written(ruleset, units, **story))
        self.referee = Referee.start(
            scenario.ruleset, scenario.spec, Head(1, automatic_reactions=True), MemoryHistory()
        )

    @property
    def state(self):
        return self.referee.state

    @property
    def happened(self):
        return self.state.story.happened

    def give(self, do, **fields):
        self.referee.give({"do": do, **fields})

    def set(self, unit, **values):
        self.give("set", unit=unit, values=values)

    def weaken(self, unit, share):
        self.set(unit, **{self.dial: int(self.full * share)})

    def wait_until(self, clock):
        while self.state.clock < clock and not self.state.outcome:
            self.referee.give(next(order for order in self.referee.listed() if order["do"] == self.idle))

    def standing(self, name):
        return next(each for each in self.referee.ruleset.standings(self.state) if each.name == name)

    def names(self, seat):
        return [unit["name"] for unit in self.referee.ruleset.units(self.state, seat)]

    def log(self, seat=GM):
        return " ".join(entry.text for entry in entries(self.referee.history.steps(0, self.referee.head.at), 0, seat))

    def view(self, seat=GM):
        return StoryView(self.referee.ruleset, self.state, seat)
