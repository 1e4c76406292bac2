"""A war, waged as its pages and its API would."""

import json
import re
from urllib.parse import urlencode

from fastapi.testclient import TestClient

from tests.web.building import Page
from tests.web.playing import Played, written
from wartable.campaign.camp import Camp
from wartable.campaign.founding import found_on_battle
from wartable.campaign.marching import DrawingUp, March, next_to_meet
from wartable.campaign.namesakes import everyone_known
from wartable.campaign.recording import record
from wartable.core.battle.battle import Scenario
from wartable.core.battle.history import Head, MemoryHistory, Step
from wartable.core.battle.referee import Referee
from wartable.core.scenario.spec import without_ids
from wartable.core.state.state import Outcome, copied


def with_side(name, **keys):
    data = written(name)
    data["sides"][0] |= keys
    return data


def with_secrets():
    """The Watch must learn nothing here that is marked, nor the Raiders' purse, hit points or picture."""
    wren = {"name": "Wren", "role": "striker", "source": "martial"}
    watch = [
        {"name": "Pikes", "role": "Heavy Infantry", "at": [1, 1], "commander": wren, "notes": "SECRET note"},
        {"name": "Bows", "role": "Light Artillery"},
        {"name": "Dragon", "role": "Heavy Cavalry"},
    ]
    raiders = [
        {"name": "Axes", "role": "Light Infantry", "hp": 987, "picture": "abcdef" * 4 + ".png"},
        {"name": "SECRET riders", "role": "Light Cavalry", "arrives": 9},
    ]
    aim = {"name": "SECRET aim", "side": "Raiders", "when": {"cue": True}, "reward": 4321}
    return {
        "ruleset": "warfare4e",
        "name": "The Ford",
        "notes": "SECRET note",
        "objectives": [aim | {"secret": True, "optional": True}],
        "events": [{"name": "SECRET event", "when": {"at": 8}, "then": [{"arrive": "Dragon"}]}],
        "sides": [
            {"name": "Watch", "purse": 500, "units": watch, "for_hire": [{"name": "Carters", "role": "Siege"}]},
            {"name": "Raiders", "purse": 7777, "units": raiders, "for_hire": [{"name": "SECRET", "role": "Siege"}]},
        ],
    }


def next_scenario(referee, wounds):
    """The second battle of the war that a battle begins. Even the fortifications march."""
    if not referee.state.outcome:
        referee.give({"do": "call"})
    change = found_on_battle(Scenario(referee.ruleset, referee.spec()), "save")
    record(change, "save", referee, wounds=wounds)
    everyone = [each["id"] for army in change.war.armies for each in (*army.heroes, *(one.unit for one in army.units))]
    return DrawingUp(change, March(next_to_meet(change.war), marchers=everyone)).finished()[1]


class Fought(Played):
    """A battle that has been made already."""

    def __init__(self, client, battle):
        self.client, self.id = client, battle
        self.path, self.page = f"/api/battles/{battle}", f"/battles/{battle}/"
        self.now = client.get(self.path).json()

    def do(self, do, **order):
        reply = self.give({"do": do, **order})
        assert reply.status_code == 200, reply.text

    def destroy(self, unit):
        if self.now["ruleset"] == "warfare4e":
            self.do("set", unit=unit, values={"HP": 0})
            self.do("auto")  # dead, or taken prisoner
        else:
            self.do("set", unit=unit, values={"remaining": 0})

    def kill_in_a_foray(self, hero, against):
        """In 5e, at the first declarations."""
        self.do("forays", way="own mat")
        self.do("foray", target=against)
        while self.give({"do": "end foray", "result": "withdrew", "dead": [hero]}).status_code != 200:
            self.do("auto")

    def regroup(self, do, unit, **order):
        """In Exalted: a split or a merge, tried until its rolls pass. The others only stand on guard."""
        before = self._standing()
        while self._standing() == before:
            listed = self.now["decision"]["orders"]
            if self.give({"do": do, "unit": unit, **order}).status_code != 200:
                self.give(next((each for each in listed if each["do"] in ("guard", "end turn")), {"do": "auto"}))

    def _standing(self):
        return [unit["name"] for unit in self.now["units"] if unit["status"] == "fighting"]


class Waged:
    def __init__(self, client, scenario):
        reply = client.post(
            "/api/wars", content=json.dumps(written(scenario) if isinstance(scenario, str) else scenario)
        )
        assert reply.status_code == 201, reply.text
        self._open(client, reply.json()["id"])

    @classmethod
    def at(cls, client, page):
        """The war whose page this is."""
        assert page.status_code == 200, page.text
        war = cls.__new__(cls)
        war._open(client, page.url.path.split("/")[2])
        return war

    def _open(self, client, war):
        self.client, self.site, self.id = client, client.app.state.site, war
        self.path, self.page = f"/api/wars/{self.id}", f"/wars/{self.id}/"

    @property
    def now(self):
        return self.client.get(self.path).json()

    @property
    def war(self):
        with self.site.wars.read(self.id) as saved:
            return saved.war

    def army(self, number=0):
        return self.war.armies[number]

    def __getitem__(self, name):
        return next(veteran for veteran in self.war.everyone() if veteran.name == name)

    def id_of(self, name):
        return next(known.id for known in everyone_known(Camp(self.war)) if known.name == name)

    def strength(self, name):
        return Camp(self.war).strength(self[name])

    def post(self, what, **body):
        return self.client.post(f"{self.path}/{what}", json={"revision": self.now["revision"], **body})

    def battle(self, seed=3, **body):
        reply = self.post(f"battles?seed={seed}", **body)
        assert reply.status_code == 201, reply.text
        return Fought(self.client, reply.json()["id"])

    def record(self, battle):
        if not battle.now["over"]:
            battle.do("call")
        reply = self.post("record", battle=battle.id)
        assert reply.status_code == 200, reply.text

    def fight(self, **values):
        """A drawn battle, in which the GM sets these values. An underscore in a unit's name is a space."""
        battle = self.battle()
        for name, changes in values.items():
            battle.do("set", unit=name.replace("_", " "), values=changes)
        self.record(battle)

    def preview(self, do, unit=None, army=0, **fields):
        fields |= {"do": do, "army": self.army(army).id} | ({"unit": self[unit].id} if unit else {})
        fields |= {"who": self.id_of(fields["who"])} if "who" in fields else {}
        before, page = self.now, Page(self.client.get(self.page + "preview", params=fields))
        assert self.now == before
        return page

    def do(self, do, unit=None, army=0, **fields):
        """Gives the lines that its preview showed."""
        page = self.preview(do, unit, army, **fields)
        reply = self.client.post(self.page + "change", data=page.fields)
        assert reply.status_code == 200, reply.text
        return page.text("lines")

    def refused(self, do, unit=None, army=0, **fields):
        before, page = self.now, self.preview(do, unit, army, **fields)
        assert self.client.post(self.page + "change", data=page.fields).status_code == 422 and self.now == before
        return page.text("refusal")

    def rule(self, **settings):
        fields = Page(self.client.get(self.page + "rulings")).fields | settings
        fields = {key: value for key, value in fields.items() if value is not False and key not in ("do", "source")}
        self.do("rulings", **fields)

    def march(self, at_home=(), **fields):
        """Gives the id of the draft."""
        chosen = {key: fields.pop(key) for key in ("first", "second", "into") if key in fields}
        form = Page(self.client.get(self.page + "march", params=chosen)).fields
        marches = [veteran.id for army in self.war.armies for veteran in army.units if veteran.name not in at_home]
        marches += [hero["id"] for army in self.war.armies for hero in army.heroes if hero["name"] not in at_home]
        reply = self.client.post(self.page + "march", data=form | fields | {"marches": marches})
        assert reply.status_code == 200 and reply.url.path.startswith("/library/"), reply.text
        return reply.url.path.split("/")[2]

    def edit(self, typed, do="confirm", army=0, **wanted):
        """Types into the form of a unit or a hero. A key is a path within them, such as "heroes.0.melee"."""
        address = f"{self.page}edit?{urlencode({'army': self.army(army).id} | wanted)}"
        page = Page(self.client.get(address))
        fields = {name: typed[key] for name in page.fields for key in typed if name.split(".", 5)[-1] == key}
        assert len(fields) == len(typed)
        return Page(self.client.post(address, data=page.fields | fields | {"do": do}))

    def march_as_ticked(self, **chosen):
        """Gives the id of the draft."""
        page = self.client.get(self.page + "march", params=chosen)
        ticked = re.findall(r'name="marches" value="(\w+)"[^>]* checked', page.text)
        reply = self.client.post(self.page + "march", data=Page(page).fields | {"marches": ticked})
        assert reply.status_code == 200 and reply.url.path.startswith("/library/"), reply.text
        return reply.url.path.split("/")[2]

    def shown(self, part, address=""):
        return Page(self.client.get(self.page + address)).text(part)

    def player(self, army=0, **wanted):
        """A browser that has opened a new seat's `link`. `home` is that seat's page."""
        seating = self.client.post(self.page + "seating", data={"army": self.army(army).id, **wanted})
        client = TestClient(self.client.app, base_url="http://127.0.0.1")
        client.link = re.search(r'value="(http[^"]+key=[^"]+)"', seating.text)[1]
        client.home = re.search(r"/wars/[^?]+", client.link)[0]
        client.get(client.link)
        return client

    def take_the_field(self, draft):
        battle = Fought(self.client, self.client.post(f"/library/{draft}/fight").url.path.split("/")[2])
        battle.do("begin")
        return battle


def survivors_of(ruleset, spec, state, wounds=True):
    """The same, for a battle that has only its last state."""
    history, ended = MemoryHistory(), copied(state)
    ended.outcome = ended.outcome or Outcome(None, "It is called.")
    history.put(0, Step({}), ended)
    scenario = next_scenario(Referee(ruleset, lambda: spec, Head(0), history), wounds)
    return ruleset.spec_type.model_validate(without_ids(scenario))
