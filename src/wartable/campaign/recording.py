"""Brings what happened in a battle home to the armies: wounds, losses, captures, service and rewards."""

from collections import defaultdict
from math import ceil

from wartable.analysis.aftermath import report_of
from wartable.campaign.camp import WarChange, names_in, without
from wartable.campaign.founding import learn_homebrew, unfought
from wartable.campaign.merging import merged
from wartable.campaign.war import Army, Engagement, Fallen, HowLost, Mourned, Result, Veteran, Written
from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Falls, Splits
from wartable.core.contract.campaigning import Missing
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import ARMY
from wartable.core.state.standing import Deed
from wartable.core.state.state import copied, reinforced
from wartable.core.words import find, unused


class _Recorder:
    """A veteran gets only what the battle changed in its copy, and nothing that was done to balance the battle."""

    def __init__(self, change: WarChange, battle: Engagement, referee: Referee, wounds: bool) -> None:
        self.change, self.battle = change, battle
        self.state = referee.state
        self.spec = reinforced(referee.spec(), self.state.reinforcements)
        self.armies = [change.war.army(army) for army in battle.armies]
        self.standings = {standing.name: standing for standing in change.ruleset.standings(self.state)}

        events = [event for step in referee.history.steps(0, referee.head.at) for event in step.events]
        self.falls = {event.who: event for event in events if isinstance(event, Falls)}
        self.split_off = {event.off for event in events if isinstance(event, Splits)}
        self.broke: dict[str, list[str]] = defaultdict(list)
        for fall in self.falls.values():
            if fall.by and (foe := self.standings.get(fall.who)) and not foe.character:
                self.broke[fall.by].append(fall.who)

        self.survivors = change.muster.survivors(self.spec, self.state, wounds)
        self.sides_before = unfought(change.ruleset, self.spec)
        self.sides_after = [side.written() for side in self.survivors.sides]
        self.before = {unit["name"]: unit for side in self.sides_before for unit in side[ARMY]}
        self.after = {unit["name"]: unit for side in self.sides_after for unit in side[ARMY]}
        self.living = set(names_in(self.sides_after))
        self.prisoners = change.rules.prisoners(self.state)
        self.scattered = change.rules.scattered(self.spec, self.state) if change.war.settings.stragglers else {}

    def _veterans(self, side: int) -> dict[str, Veteran]:
        """Those who marched, by their names in the battle. A battle that began the war has no ids."""
        army, found = self.armies[side], {}
        by_id, by_name = {each.id: each for each in army.units}, {each.name: each for each in army.units}
        began_the_war = self.spec.war_battle != self.battle.id
        for unit in self.spec.sides[side].units:
            if veteran := by_name.get(unit.name) if began_the_war else by_id.get(unit.id):
                found[unit.name] = veteran
        return found

    def _credit(self, veteran: Veteran, name: str, side: int) -> None:
        """A reserve that never came has not served. What its own characters broke counts for the unit."""
        if (standing := self.standings.get(name)) is None or standing.reserve:
            return
        service, outcome = veteran.service, self.state.outcome
        own = dict.fromkeys([name, *names_in(self.before.get(name))])
        broken = [foe for each in own for foe in self.broke.get(each, [])]
        service.battles += 1
        service.victories += bool(outcome and outcome.winner == side)
        service.broken += broken
        service.earned += 1 + len(broken)
        led = (each.name for each in self.standings.values() if any(_led(deed, name) for deed in each.deeds))
        leaders = [leader for leader in (standing.commander, *led) if leader]
        service.led_by = list(dict.fromkeys([*service.led_by, *leaders]))

    def _missing(self, name: str) -> Missing:
        return self.change.rules.missing(self.spec, self.state, self._unit(self.after[name]))

    def _unit(self, written: Written) -> object:
        return self.change.ruleset.unit_type.model_validate(written)

    def _bring_home(self, veteran: Veteran, name: str) -> None:
        """If it fought larger or smaller than it is, it loses the same share of its strength."""
        change = self.change
        before, after = (without(each[name], ["id", *change.postings]) for each in (self.before, self.after))
        had, whole = change.rules.strength(change.spec, change.unit(veteran))
        fought_with, fought_whole = change.rules.strength(self.spec, self._unit(before))
        left = change.rules.strength(self.spec, self._unit(after))[0]
        veteran.unit = merged(veteran.unit, before, after)
        missing = self._missing(name)
        if whole != fought_whole and left != fought_with:
            change.set_strength(veteran, ceil(left * whole / fought_whole))
            gone = max(0, had - change.rules.strength(change.spec, change.unit(veteran))[0])
            scattered = min(gone, missing.scattered * whole // fought_whole)
            missing = Missing(gone - scattered if missing.dead else 0, scattered, missing.posts)
        veteran.missing += missing

    def _by(self, name: str) -> str:
        return (self.falls[name].by or "") if name in self.falls else ""

    def _mourn(self, army: Army, veteran: Veteran, name: str) -> None:
        for character in names_in(self.before[name]):
            if character in self.falls and character not in self.living and character != name:
                army.mourned.append(
                    Mourned(character, veteran.name, self.change.war.week, self.battle.name, self._by(character))
                )
                self.change.note(army, f"{character} of {veteran.name} {self.falls[character].how}.")

    def _fate(self, name: str) -> tuple[HowLost, str]:
        if name in self.prisoners:
            return "prisoner", "is taken prisoner"
        if name in self.scattered:
            return "scattered", "lies scattered, and will come back"
        if name in self.standings and self.standings[name].left:
            return "gone", f"is no longer a unit ({self.standings[name].status})"
        return "killed", "is lost"

    def _lose(self, side: int, veteran: Veteran, name: str, fate: HowLost, words: str) -> Fallen:
        army, key = self.armies[side], self.change.rules.spared
        if name in self.scattered:
            as_written = next(unit for unit in self.spec.sides[side].units if unit.name == name)
            veteran.unit = merged(veteran.unit, as_written.written(), self.scattered[name].written())
        if key and (veteran.unit.get(key) or {}).get("name") in self.living:  # they lead another unit now
            del veteran.unit[key]
        fallen = self.change.lose(army, veteran, fate)
        fallen.battle, fallen.by, fallen.captor = self.battle.name, self._by(name), self.armies[1 - side].id
        self.change.note(army, f"{veteran.name} {words}.")
        return fallen

    def _change_hands(self, side: int, veteran: Veteran, name: str) -> None:
        captor = self.armies[1 - side]
        self._lose(side, veteran, name, "taken", f"is captured by {captor.name}")
        prize = copied(veteran)
        prize.unit, prize.unpaid = without(prize.unit, self.change.postings), 0
        self._bring_home(prize, name)
        captor.fallen = [fallen for fallen in captor.fallen if fallen.id != prize.id]  # it may have been theirs once
        captor.units.append(prize)

    def _see_to_veteran(self, side: int, veteran: Veteran, name: str) -> None:
        army = self.armies[side]
        self._credit(veteran, name, side)
        if name not in self.after:
            self._lose(side, veteran, name, *self._fate(name))
        elif self.after[name] not in self.sides_after[side][ARMY]:
            self._change_hands(side, veteran, name)
        else:
            was = self.change.strength(veteran)
            self._bring_home(veteran, name)
            self._mourn(army, veteran, name)
            if (strength := self.change.strength(veteran)) != was:
                self.change.note(army, f"{veteran.name} is left at {strength[0]:,} of {strength[1]:,}.")

    def _see_to_newcomer(self, side: int, unit: Written, veterans_characters: set[str]) -> None:
        """Those who came out of the army itself, or were taken from the enemy, always stay."""
        change, army, name = self.change, self.armies[side], unit["name"]
        captured = name in (each["name"] for each in self.sides_before[1 - side][ARMY])
        its_own = name in self.split_off or not veterans_characters.isdisjoint(names_in(unit))
        if not (change.war.settings.newcomers or captured or its_own):
            change.note(army, f"{name} goes its own way.")
            return
        veteran = change.newcomer(without(unit, change.spot_keys))
        veteran.unit["name"] = unused(name, [each.name for each in army.units])
        veteran.missing = self._missing(name)
        self._credit(veteran, name, side)
        army.units.append(veteran)
        change.note(army, f"{veteran.name} joins the army.")

    def _see_to_lost_newcomer(self, side: int, unit: Written) -> None:
        veteran = self.change.newcomer(without(unit, self.change.postings))
        self.armies[side].units.append(veteran)
        self._see_to_veteran(side, veteran, unit["name"])

    def _see_to_heroes(self, side: int) -> None:
        """One whom the GM removed from the battle comes home as they left."""
        change, army = self.change, self.armies[side]
        before = {hero["name"]: hero for hero in change.heroes_of(self.sides_before[side])}
        for hero in change.heroes_of(self.sides_after[side]):
            name = find(hero["name"], [each["name"] for each in army.heroes])
            if name:
                own = army.hero(name)
                changes = (without(each, change.postings) for each in (before.get(hero["name"], own), hero))
                army.heroes[army.heroes.index(own)] = merged(own, *changes)
            elif change.war.settings.newcomers:
                army.heroes.append(hero)
                change.note(army, f"{hero['name']} joins the army.")

    def see_to_armies(self) -> None:
        veterans = [self._veterans(side) for side in (0, 1)]
        marched = veterans[0] | veterans[1]
        characters = {name for each in marched for name in names_in(self.before.get(each))}
        known = {veteran.id for veteran in self.change.war.everyone()}
        # It has left its army since the battle was drawn up, and is not brought back by having fought.
        former = {unit.name for side in self.spec.sides for unit in side.units if unit.id in known} - marched.keys()
        for side, army in enumerate(self.armies):
            for name, veteran in veterans[side].items():
                self._see_to_veteran(side, veteran, name)
            for unit in self.sides_before[side][ARMY]:
                if unit["name"] in former:
                    self.change.note(army, f"{unit['name']} had already left the army.")
                elif unit["name"] not in marched | self.after and self.change.war.settings.newcomers:
                    self._see_to_lost_newcomer(side, unit)
            for unit in self.sides_after[side][ARMY]:
                if unit["name"] not in marched and unit["name"] not in former:
                    self._see_to_newcomer(side, unit, characters)
            self._see_to_heroes(side)
            leading = names_in([veteran.unit for veteran in army.units])
            army.idle = [character for character in army.idle if character["name"] not in leading]


def _led(deed: Deed, unit: str) -> bool:
    return deed.verb == "led" and deed.whom == unit


def record(change: WarChange, save: str, referee: Referee, *, wounds: bool = True) -> Engagement:
    """Without `wounds`, the survivors come home whole."""
    spec = referee.spec()
    if (battle := change.war.battle_known_as(save, spec.war_battle)) is None:
        raise BadInput("That is not one of this war's battles.")
    if battle.result:
        raise BadInput(f"{battle.name} is recorded already.")
    battle.save, battle.week, battle.outdated = save, change.war.week, False
    change.reports[battle.id] = report = report_of(battle.name, referee)
    change.note(None, f"{battle.name}: {report.result}.")

    recorder = _Recorder(change, battle, referee, wounds)
    learn_homebrew(change, recorder.survivors.written())
    recorder.see_to_armies()
    for army, reported in zip(recorder.armies, report.armies, strict=True):
        for objective in reported.met:
            if objective.reward:
                change.earn(army, objective.reward, f"The reward for “{objective.name}”.")

    first, second = (sum(not unit.left for unit in army.lost) for army in report.armies)
    reminders = recorder.survivors.notes.removeprefix(spec.notes.strip()).strip()
    if reminders:
        change.note(None, reminders)
    battle.result = Result(report.result, report.winner, (first, second), reminders)
    change.war.opening = None
    return battle
