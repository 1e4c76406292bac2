"""A war is waged at random, through its pages, beside a plain model of who is alive and what they have.

The model knows each character by their picture, which no change touches, so it does not lean on the war's ids for them.
"""

import json
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest

from tests.campaign.waging import Fought, Waged
from tests.web.building import Page
from tests.web.playing import Played
from wartable.campaign.camp import Camp
from wartable.campaign.chronicle import as_markdown, chronicle_of
from wartable.campaign.own_army import own_army
from wartable.core.state.state import reinforced

BOOST = 19  # what the builder raises a number to. No unit or character of the war has it.


@dataclass(frozen=True)
class Game:
    """How each ruleset writes the same few things."""

    name: str
    unit: dict
    character: dict
    unit_stat: str
    character_stat: str
    strength: str  # the key that says what a unit has left
    dial: str  # and its name in a battle
    swollen: dict  # a unit, as the builder makes it larger and whole


GAMES = [
    Game(
        "foray5e",
        {"ancestry": "Human", "experience": "Regular", "equipment": "Light", "type": "Infantry", "size": "d8"},
        {"level": 3, "initiative": 1},
        *("attack", "initiative", "remaining", "remaining"),
        {"size": "d12", "remaining": None},
    ),
    Game(
        "warfare4e",
        {"role": "Light Infantry", "level": 2},
        {"role": "striker", "source": "martial"},
        *("attack", "", "remaining", "HP"),
        {"hp": 90, "remaining": None},
    ),
    Game(
        "exalted2e",
        {"members": 140, "drill": 3, "close": {"rating": 2, "damage": 2}},
        {"war": 4, "charisma": 5, "melee": 1},
        *("might", "melee", "members", "members"),
        {"members": 600},
    ),
]


def pictured(part):
    """Each character in a part of a scenario or of a war."""
    if isinstance(part, dict) and "picture" in part:
        yield part
    if isinstance(part, dict | list | tuple):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from pictured(inner)


@dataclass
class Model:
    living: dict = field(default_factory=dict)  # each character's name and stat, by their picture
    gone: set = field(default_factory=set)  # the pictures of the dead and the dismissed
    lost_units: set = field(default_factory=set)  # ids
    revealed: set = field(default_factory=set)  # the names of the wyrms that have taken the field
    purses: list = field(default_factory=list)
    members: list = field(default_factory=list)  # the most that each army can have, in Exalted
    open: dict = field(default_factory=dict)  # for each open battle, the ids of its units and its characters' pictures
    before_recording: dict = field(default_factory=dict)  # this model, for each battle that is recorded


class NothingToDo(Exception):
    pass


def require(possible):
    if not possible:
        raise NothingToDo


class RandomWar:
    def __init__(self, gm, game, seed):
        self.gm, self.game, self.random, self.numbers = gm, game, Random(seed), count(1)
        self.exalted, self.recorded = game.name == "exalted2e", 0
        self.earlier = []  # the model before each step of the war, for undo
        self.refought = set()  # the battles that have been undone in
        self.first = self.scenario([self.side("North", purse=300), self.side("South")])
        if self.random.random() < 0.5:
            self.war = Waged(gm, self.first)
        else:
            battle = Played(gm, self.first, seed=seed).now["id"]
            self.war = Waged.at(gm, gm.post("/wars", data={"source": f"battle {battle}"}))
        self.war.rule(patience=0, market=0, season=4)
        self.war.do("set army", name="North", recovery=25, purse=300, income=40)
        self.floor = self.step_number()
        self.model = Model(purses=[300, None], members=self.members())
        self.model.living = {each["picture"]: self.facts(each) for each in pictured(self.first["sides"])}
        for battle in self.war.war.waiting:
            self.model.open[battle.id] = {each.id for each in self.war.war.everyone()} | self.model.living.keys()

    # Making things up

    def character(self):
        number = next(self.numbers)
        return {"name": f"Person {number}", "picture": f"{number}.png", **self.game.character}

    def unit(self, name="Unit"):
        unit = {"name": f"{name} {next(self.numbers)}", "notes": "SECRET", **deepcopy(self.game.unit)}
        if self.exalted and name == "Unit":
            relays = 3 if self.random.random() < 0.25 else [self.character() for _ in range(3)]
            heroes = [self.character() for _ in range(self.random.randint(0, 2))]
            unit |= {"heroes": heroes, "sorcerers": [self.character()], "relays": relays}
        if self.exalted or name == "Unit":
            commander = {"name": f"Captain of {unit['name']}"} if name != "Unit" else self.character()
            unit["commander"] = {key: value for key, value in commander.items() if key != "level"}
        return unit

    def side(self, name, **keys):
        heroes = {"heroes": [self.character(), self.character()]} if self.game.name == "foray5e" else {}
        units = [self.unit() for _ in range(4)]
        units[-1] |= {"role": "Siege"} if self.game.name == "warfare4e" else {}
        return {"name": name, "units": units, **heroes, **keys}

    def scenario(self, sides):
        """With a wyrm that only a cue brings, and a reward for each side."""
        sides[0]["units"].append(wyrm := self.unit("Wyrm"))
        rewards = [
            {"name": f"Prize {number}", "side": side["name"], "when": {"cue": True}, "optional": True, "reward": 7}
            for number, side in enumerate(sides)
        ]
        events = [{"name": "Wings", "when": {"cue": True}, "then": [{"arrive": wyrm["name"]}]}]
        story = {"notes": "\n SECRET", "picture": "field.png", "objectives": rewards, "events": events}
        return {"ruleset": self.game.name, "name": f"Field {next(self.numbers)}", "sides": sides, **story}

    # Looking at the war

    def facts(self, character):
        return character["name"], character.get(self.game.character_stat)

    def step_number(self):
        with self.war.site.wars.read(self.war.id) as saved:
            return saved.step

    def members(self):
        """Those who are with each army, or could come back to it."""
        return [
            sum(each.unit.get("members", 0) + each.missing.scattered for each in self.could_fight(army))
            for army in self.war.war.armies
        ]

    @staticmethod
    def could_fight(army):
        may_return = [fallen.veteran for fallen in army.fallen if fallen.fate != "merged" and not fallen.lone]
        return [*army.units, *army.unrevealed, *may_return]

    def characters(self):
        war = self.war.war
        units = [[each.unit, each.in_the_ranks] for army in war.armies for each in army.units]
        return list(pictured([units, [[army.heroes, army.idle] for army in war.armies]]))

    def any_of(self, choices):
        require(choices)
        return self.random.choice(choices)

    def any_unit(self):
        return self.any_of([(number, each) for number, army in enumerate(self.war.war.armies) for each in army.units])

    def drawn_up_battle(self):
        return self.any_of([each for each in self.war.war.waiting if not each.save])

    def running_battle(self):
        return self.any_of([each for each in self.war.war.waiting if each.save])

    # Between battles

    def rename_unit(self):
        army, veteran = self.any_unit()
        require(not veteran.name.startswith("Wyrm"))
        self.war.edit({"name": f"Unit {next(self.numbers)}"}, army=army, who=veteran.id)

    def edit_character(self):
        army, veteran = self.any_unit()
        if (heroes := self.war.army(army).heroes) and self.random.random() < 0.6:
            character, within = self.random.choice(heroes), ""
            wanted = {"shelf": "heroes", "who": character["id"]}
        else:
            require("picture" in veteran.unit.get("commander", {}))
            character, within, wanted = veteran.unit["commander"], "commander.", {"who": veteran.id}
        name, stat = f"Person {next(self.numbers)}", self.random.randint(2, 5) if self.game.character_stat else None
        typed = {"name": name} | ({self.game.character_stat: stat} if stat else {})
        self.model.living[character["picture"]] = name, stat
        self.war.edit({within + key: value for key, value in typed.items()}, army=army, **wanted)

    def remove(self):
        army, veteran = self.any_unit()
        if (heroes := self.war.army(army).heroes) and self.random.random() < 0.5:
            self.part_with(heroes[:1])
            self.war.do("remove hero", army=army, who=heroes[0]["name"])
        else:
            require(self.war.army(army).units[2:])
            self.model.lost_units.add(veteran.id)
            self.part_with([] if self.game.name == "warfare4e" else pictured([veteran.unit, veteran.in_the_ranks]))
            self.war.do("dismiss", veteran.name, army=army)

    def part_with(self, characters):
        for character in characters:
            del self.model.living[character["picture"]]
            self.model.gone.add(character["picture"])

    def ransom(self):
        lost = [(number, each) for number, army in enumerate(self.war.war.armies) for each in army.fallen]
        army, fallen = self.any_of([(number, each) for number, each in lost if each.fate == "killed" and not each.lone])
        self.war.do("take alive", fallen.name, army=army)
        self.war.do("ransom", fallen.name, army=army, waived="yes")
        self.model.lost_units.discard(fallen.id)

    def pass_time(self):
        weeks, before = self.random.randint(1, 5), self.war.war
        self.war.do("pass time", weeks=weeks)
        seasons = (before.week - 1 + weeks) // 4 - (before.week - 1) // 4
        assert self.war.army().purse <= self.model.purses[0] + 40 * seasons
        assert seasons or self.war.army().purse == self.model.purses[0]
        self.model.purses[0] = self.war.army().purse
        for fallen in (fallen for army in before.armies for fallen in army.fallen if fallen.fate == "scattered"):
            self.model.lost_units.discard(fallen.id)

    def undo(self):
        require(self.step_number() > self.floor)
        self.war.post("undo")
        self.model = deepcopy(self.earlier.pop())

    def export_and_import(self):
        before = self.war.now
        exported = self.gm.get(self.war.page + "export").content
        self.war = Waged.at(self.gm, self.gm.post("/battles", files={"file": ("copy.war", exported)}))
        assert (self.war.now["armies"], self.war.now["ledger"]) == (before["armies"], before["ledger"])

    # To a battle

    def march(self):
        """Into a new scenario, or into the first one again as the GM first wrote it, with a unit of its own."""
        war, chosen = self.war.war, {}
        require(len(war.waiting) < 2)
        if self.random.random() < 0.4:
            sides = deepcopy(self.first["sides"])
            sides[0]["units"][-1] = self.unit("Local")
            chosen = {"into": self.war.site.library.add(self.scenario(sides))}
        page = self.gm.get(self.war.page + "march", params=chosen)
        everyone = re.findall(r'name="marches" value="(\w+)"', page.text)
        ticked = [each for each in everyone if self.random.random() < 0.7]
        reply = self.gm.post(self.war.page + "march", data=Page(page).fields | {"marches": ticked})
        assert reply.status_code == 200 or "are away at" in reply.text
        require(reply.status_code == 200)
        self.check_who_marches(self.war.war.battles[-1])

    def bring_up_to_date(self):
        battle = self.drawn_up_battle()
        before = json.dumps(self.war.site.library.get(battle.draft))
        page = self.gm.get(self.war.page + "march", params={"into": battle.draft})
        ticked = re.findall(r'name="marches" value="(\w+)"[^>]* checked', page.text)
        reply = self.gm.post(self.war.page + "march", data=Page(page).fields | {"marches": ticked})
        assert reply.status_code == 200 or "are away at" in reply.text
        require(reply.status_code == 200)
        del self.model.open[battle.id]
        self.check_who_marches(battle)
        after = json.dumps(self.war.site.library.get(battle.draft))
        assert re.findall(r"Extra \d+", after) == re.findall(r"Extra \d+", before), "the GM's changes are gone"
        assert all(each in before or each not in after for each in battle.at_home), "one who was left at home marches"

    def check_who_marches(self, battle):
        scenario = self.war.site.library.get(battle.draft)
        assert scenario["picture"] == "field.png"
        sides = scenario["sides"]
        pictures = [each["picture"] for each in pictured(sides)]
        marchers = {unit.get("id") for side in sides for unit in side["units"]} - {None} | set(pictures)
        assert len(pictures) == len(set(pictures)), "someone marches twice"
        assert not marchers & (self.model.gone | self.model.lost_units), "the dead march"
        assert not any(marchers & others for others in self.model.open.values()), "someone is in two battles"
        self.model.open[battle.id] = marchers

    def balance(self):
        """As the builder and Balance would."""
        with self.war.site.library.change(self.drawn_up_battle().draft) as draft:
            for side in draft.data["sides"]:
                for unit in side["units"][:1]:
                    swollen = unit | self.game.swollen | {self.game.unit_stat: BOOST}
                    side["units"][0] = {key: value for key, value in swollen.items() if value is not None}
                for character in list(pictured(side))[:2]:
                    character |= {self.game.character_stat: BOOST} if self.game.character_stat else {}
                    character["name"] = f"Alias {next(self.numbers)}"
                side["units"].append(self.unit("Extra"))

    def call_off(self):
        battle = self.any_of(self.war.war.waiting)
        del self.model.open[battle.id]
        self.war.do("call off", battle=battle.id)

    def take_the_field(self):
        """A side may be empty, or a copy that is out of date may have the dead in it."""
        battle = self.drawn_up_battle()
        require(self.gm.post(f"/library/{battle.draft}/fight").status_code == 200)

    # In it

    def fight(self):
        battle = Fought(self.gm, self.running_battle().save)
        require(not battle.now["over"])
        self.play(battle)

    def play(self, battle):
        """Whatever the rules refuse is passed over."""
        battle.give({"do": "begin"})
        moves = [self.wound, self.wound, self.kill_character, self.cue, self.let_them_fight]
        moves += {
            "foray5e": [self.kill_character] * 2,
            "warfare4e": [self.capture],
            "exalted2e": [self.split, self.merge, self.rout] * 2,
        }[self.game.name]
        for _ in range(6):
            if not battle.now["over"]:
                self.random.choice(moves)(battle)
            while not battle.now["over"] and battle.now["decision"]["kind"] != "order":
                battle.do("auto")
        battle.give({"do": "call"})

    def fighting(self, battle):
        gone = ("dead", "destroyed", "disbanded", "in reserve", "merged", "routed", "scattered", "taken prisoner")
        return [unit for unit in battle.now["units"] if unit["status"] not in gone]

    def wound(self, battle):
        unit = self.random.choice(self.fighting(battle))
        least = 4 if self.exalted else 0
        left = self.random.choice([least, max(least, unit[self.game.strength] // 2)])
        battle.give({"do": "set", "unit": unit["name"], "values": {self.game.dial: left}})

    def kill_character(self, battle):
        unit = self.random.choice(self.fighting(battle))
        if self.exalted:
            name = self.random.choice([unit["commander"], self.random.choice(unit["characters"])["name"]])
            wounds = self.random.choice([3, 7, 7])
            battle.give({"do": "set", "unit": name, "values": {"wounds": wounds}})
        elif self.game.name == "foray5e":
            battle.give({"do": "forays", "way": "own mat"})
            battle.give({"do": "foray", "target": unit["name"]})
            for _ in range(6):
                for hero in (each["name"] for each in pictured(self.spec_of(battle)["sides"]) if "level" in each):
                    result = self.random.choice(["won", "lost"])
                    harm = {"dead": [hero]} if self.random.random() < 0.6 else {"hit_points": {hero: 5}}
                    if battle.give({"do": "end foray", "result": result, **harm}).status_code == 200:
                        return
                battle.give({"do": "auto"})

    def rout(self, battle):
        """With no hero to take command it disbands. With its sorcerer alive, it can gather again."""
        unit, spared = self.random.choice(self.fighting(battle)), self.random.choice(["sorcerer", "relay"])
        for each in (each for each in reversed(unit["characters"]) if each["role"] not in ("relay", spared)):
            battle.give({"do": "set", "unit": each["name"], "values": {"wounds": 7}})

    def capture(self, battle):
        engines = [unit for unit in self.fighting(battle) if unit["role"] == "Siege" and unit["at"]]
        for engine in engines[:1]:
            for captor in [unit for unit in self.fighting(battle) if unit["side"] != engine["side"]][:1]:
                beside = f"{engine['at'][0] + 1}, {engine['at'][1]}"
                battle.give({"do": "set", "unit": captor["name"], "values": {"square": beside}})
                battle.give({"do": "set", "unit": engine["name"], "values": {"HP": 0}})
                battle.give({"do": "choose", "option": f"Take control of {engine['name']}"})

    def cue(self, battle):
        battle.give({"do": "cue", "name": self.random.choice(["Wings", "Prize 0", "Prize 1"])})

    def let_them_fight(self, battle):
        for _ in range(8):
            battle.give({"do": "auto"})

    def give_in_its_turn(self, battle, order):
        for _ in range(20):
            if battle.now["over"] or battle.give(order).status_code == 200:
                return
            listed = battle.now["decision"].get("orders", [])
            battle.give(next((each for each in listed if each["do"] in ("guard", "end turn")), {"do": "auto"}))

    def split(self, battle):
        unit = self.random.choice(self.fighting(battle))
        for hero in [each["name"] for each in unit["characters"] if each["role"] == "hero"][:1]:
            members = self.random.choice([1, max(1, unit["members"] // 2)])
            self.give_in_its_turn(battle, {"do": "split", "unit": unit["name"], "character": hero, "members": members})

    def merge(self, battle):
        unit = self.random.choice(self.fighting(battle))
        if friends := [each for each in self.fighting(battle) if each["side"] == unit["side"] and each is not unit]:
            other = self.random.choice(friends)
            battle.give({"do": "set", "unit": other["name"], "values": dict(zip("xy", unit["at"], strict=True))})
            order = {"do": "merge", "unit": unit["name"], "other": other["name"], "commander": other["commander"]}
            self.give_in_its_turn(battle, order)

    def spec_of(self, battle):
        with self.war.site.saves.read(battle.id) as saved:
            return reinforced(saved.referee.spec(), saved.referee.state.reinforcements).written()

    # And home

    def record(self):
        battle = self.running_battle()
        if Fought(self.gm, battle.save).now["over"]:
            before, self.model.before_recording[battle.id] = self.war.war, deepcopy(self.model)
            self.check_the_record(battle, before, self.war.do("record", battle=battle.save))
            self.recorded += 1
        else:
            assert "not over" in self.war.refused("record", battle=battle.save)

    def end_otherwise(self):
        """The war goes back to before that record, and keeps the battles that were drawn up since."""
        battle = self.any_of(self.war.war.recorded)
        fought = Fought(self.gm, battle.save)
        statuses = [unit["status"] for unit in fought.now["units"]]
        for _ in range(3):
            fought.post("undo")
        self.play(fought)
        differs = next(each["differs"] for each in self.war.now["battles"] if each["id"] == battle.save)
        assert differs or statuses == [unit["status"] for unit in fought.now["units"]] or battle.id in self.refought
        self.refought.add(battle.id)  # the war's undo may bring back the record of an earlier ending
        require(differs)
        with self.war.site.wars.read(self.war.id) as saved:
            before = saved.before_recording(battle.id)[1]
        lines, now = self.war.do("record again", battle=battle.save), self.model
        self.model = deepcopy(now.before_recording[battle.id])
        self.model.revealed |= now.revealed
        self.model.open = {each.id: now.open.get(each.id, set()) for each in self.war.war.waiting}
        self.model.before_recording[battle.id] = deepcopy(self.model)
        self.check_the_record(battle, before, lines)

    @staticmethod
    def is_lost(state, person):
        """In Exalted, relays share their troops' fate. Scattered troops need someone alive and alone to gather them."""
        if person.out:
            return True
        unit = state.unit(person.unit)
        reformers = [state.people[name] for name in unit.reformers]
        gathers = any(not each.out and state.unit(each.unit).alone for each in reformers)
        return unit.status in ("destroyed", "routed") or (unit.status == "scattered" and not gathers)

    def the_dead(self, state, standings, sides):
        """By the rules of each game. In 4e a commander outlives their company."""
        if self.exalted:
            return [each for each in pictured(sides) if self.is_lost(state, state.people[each["name"]])]
        if self.game.name == "warfare4e":
            return []
        heroes = [hero for side in sides for hero in side.get("heroes", []) if state.heroes[hero["name"]].dead]
        led = [(unit, state.units[unit["name"]]) for side in sides for unit in side["units"] if "commander" in unit]
        return heroes + [unit["commander"] for unit, now in led if now.commander_slain]

    def die(self, characters, lines):
        fallen = self.war.shown("fallen", "history")
        for dead in [each for each in characters if each["picture"] in self.model.living]:
            name = self.model.living[dead["picture"]][0]
            assert re.search(rf"{name}\b", lines) and f"{name} " in fallen, f"{name} died unsaid"
            self.part_with([dead])

    def check_the_record(self, battle, before, lines):
        model = self.model
        model.open.pop(battle.id, None)
        with self.war.site.saves.read(battle.save) as saved:
            state, sides = saved.referee.state, saved.referee.spec().written()["sides"]
            standings = {each.name: each for each in saved.referee.ruleset.standings(state)}
        model.revealed |= {name for name, each in standings.items() if name.startswith("Wyrm") and not each.reserve}
        model.purses[0] += 7 * bool(state.story and "Prize 0" in state.story.happened)

        self.die(self.the_dead(state, standings, sides), lines)
        ids = {unit["name"]: unit.get("id") for side in sides for unit in side["units"]}
        ids = {
            name: identity or before.battle_known_as(battle.id, battle.id).roll.get(name)
            for name, identity in ids.items()
        }
        had = {each.id: each for army in before.armies for each in army.units}
        now = {each.id: each for army in self.war.war.armies for each in army.units}
        for name, veteran in ((name, had[identity]) for name, identity in ids.items() if identity in had):
            if not standings[name].alive and not standings[name].left:
                said = veteran.name in lines or standings[name].lone  # then its character's death is
                assert said and veteran.id not in now, f"{veteran.name} was lost unsaid"
                model.lost_units.add(veteran.id)
                if self.exalted and f"{veteran.name} lies scattered" not in lines:
                    self.die(pictured(veteran.in_the_ranks), lines)
                if self.game.name == "foray5e":
                    self.die(pictured(veteran.unit), lines)
        for identity in had.keys() - set(ids.values()):
            names = [each["name"] for _, each in Camp(before).posts(had[identity])]
            if not any(re.search(rf"{name}( of .*)? is killed", lines) for name in names):  # as after a take-back
                assert now[identity] == had[identity], "one who stayed at home has changed"
        self.check_the_losses(Camp(before), had, now, ids, sides, standings)

    def check_the_losses(self, camp, had, now, ids, sides, standings):
        if self.exalted:
            for number, side in enumerate(sides):
                joined = [
                    unit
                    for unit in side["units"]
                    if re.match("Local|Wyrm", unit["name"]) and ids[unit["name"]] not in had
                ]
                self.model.members[number] += self.game.unit["members"] * len(joined)
            return
        for unit in (unit for side in sides for unit in side["units"] if ids[unit["name"]] in had.keys() & now.keys()):
            identity, left = ids[unit["name"]], standings[unit["name"]].strength
            (own, whole), home = camp.strength(had[identity]), camp.strength(now[identity])
            began = camp.rules.strength(camp.spec, camp.ruleset.unit_type.model_validate(unit))[0]
            assert home[1] == whole
            if began == own:
                assert home[0] == min(left, whole), "it does not have the wounds that it took"
            else:
                assert own - max(0, began - left) * own / began <= home[0] <= own + max(0, left - began)

    # What holds after anything

    def check(self):
        war, model, characters = self.war.war, self.model, self.characters()
        with_the_lost = [each.veteran for army in war.armies for each in army.fallen if each.fate == "scattered"]
        characters += pictured([[each.unit, each.in_the_ranks] for each in with_the_lost])
        assert len(characters) == len({each["picture"] for each in characters}), "someone is in two places"
        assert {each["picture"]: self.facts(each) for each in characters} == model.living
        units = [each for army in war.armies for each in army.units]
        assert len(units) == len({each.id for each in units}) == len({each.name for each in units})
        assert not model.lost_units & {each.id for each in units}, "a lost unit is back"
        assert not [each.name for each in units if each.name.startswith("Extra")]
        assert not [each.name for each in units if each.unit.get(self.game.unit_stat, 0) > 0], "a stat came home"
        assert all(now <= most for now, most in zip(self.members(), model.members, strict=True)), "members from nowhere"

        ledger = self.war.now["ledger"]
        assert [army.purse for army in war.armies] == model.purses
        for army in war.armies:
            assert sum(line["amount"] for line in ledger if line["army"] == army.name) == (army.purse or 0)
        with self.war.site.wars.read(self.war.id) as saved:
            shown = repr([own_army(saved, army) for army in war.armies]) + as_markdown(chronicle_of(saved))
        assert "SECRET" not in shown and set(re.findall(r"Wyrm \d+", shown)) <= model.revealed

    def wage(self, battles):
        """Until so many have been recorded."""
        often = [self.march, self.take_the_field, self.fight, self.record] * 4 + [self.balance] * 2
        seldom = [self.rename_unit, self.edit_character, self.remove, self.ransom, self.pass_time, self.undo]
        seldom += [self.export_and_import, self.bring_up_to_date, self.call_off, self.end_otherwise]
        while self.recorded < battles:
            act, step, before = self.random.choice(often + seldom), self.step_number(), deepcopy(self.model)
            with suppress(NothingToDo):
                act()
                self.earlier += [before] * (self.step_number() - step)
                self.check()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_war_never_forgets_who_is_who(gm, game, seed):
    RandomWar(gm, game, seed).wage(battles=5)
