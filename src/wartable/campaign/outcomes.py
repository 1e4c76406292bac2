"""What a finished battle reports to its war: an outcome for each unit and character, by id."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from wartable.campaign.identities import Listed, call_the_roll, characters_in, everyone_in
from wartable.core.battle.history import Step
from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Falls, Merges, Splits
from wartable.core.contract.campaigning import CharacterOutcome, UnitOutcome
from wartable.core.scenario.paths import ARMY
from wartable.core.scenario.spec import without_ids
from wartable.core.state.standing import Standing
from wartable.core.state.state import Reinforcement, reinforced
from wartable.core.words import find


@dataclass(frozen=True)
class Merger:
    """Units are named as the battle names them. One character alone counts no heads."""

    guest: str
    guest_heads: int
    host: str
    host_heads: int


@dataclass(frozen=True)
class Served:
    """A unit took the field. What its own characters broke counts for it."""

    won: bool
    broken: list[str]
    led_by: list[str]


def _reinforcements(referee: Referee, steps: list[Step]) -> list[Reinforcement]:
    """Whoever is brought in is new to the war. A save of format 1 has them only in the order that brought them."""
    state = referee.state
    brought = [Reinforcement(each.side, without_ids(each.army), each.homebrew) for each in state.reinforcements]
    known = [unit["name"] for each in brought for unit in each.army.get(ARMY, [])]
    for order in (step.order for step in steps if step.order.get("do") == "bring in" and step.order.get("unit")):
        if not find(str(order["unit"].get("name")), known):
            side = state.sides.index(find(order["side"], state.sides) or "")
            brought.append(Reinforcement(side, {ARMY: [order["unit"]]}, {}))
    return brought


class Outcomes:
    """A name means one unit or character for the whole of a battle, so outcomes refer to each other by name."""

    def __init__(self, referee: Referee, roll: dict[str, str]) -> None:
        self._referee, ruleset, state = referee, referee.ruleset, referee.state
        self._steps = referee.history.steps(0, referee.head.at)
        opening = referee.spec()
        self.scenario = reinforced(opening, _reinforcements(referee, self._steps)).written()
        call_the_roll(ruleset, self.scenario, roll)
        self.spec: Any = ruleset.spec_type.model_validate(self.scenario)
        self.listed = [each for each in everyone_in(ruleset, self.scenario) if each.unit is None]
        from_the_start = {name for _, name in opening.names()}
        self.brought_in = [each.name for each in self.listed if each.name not in from_the_start]

        self.standings = {standing.name: standing for standing in ruleset.standings(state)}
        self.falls = {event.who: event for step in self._steps for event in step.events if isinstance(event, Falls)}
        self.regroupings = self._regroupings()
        self.characters: list[CharacterOutcome] = list(ruleset.campaigning.character_outcomes(self.spec, state))
        self._with_each_unit = Counter(each.unit for each in self.characters if each.end == "survives")
        self._as_written = {each.name: each for each in self.listed}
        self._broken_by, self._leaders = self._foes_broken(), self._leaders_by_unit()
        self.units = {name: self._outcome(unit) for name, unit in self.standings.items() if not unit.character}

    def _regroupings(self) -> list[Splits | Merger]:
        """In the order in which they happened."""
        found: list[Splits | Merger] = []
        for number, step in enumerate(self._steps):
            for event in step.events:
                if isinstance(event, Splits):
                    found.append(event)
                elif isinstance(event, Merges):
                    before = self._referee.ruleset.standings(self._referee.history.state(number - 1))
                    heads = Counter({unit.name: unit.size[0] for unit in before if unit.troops})
                    found.append(Merger(event.who, heads[event.who], event.into, heads[event.into]))
        return found

    def _foes_broken(self) -> dict[str, list[str]]:
        broken = defaultdict(list)
        for fall in self.falls.values():
            if fall.by and (foe := self.standings.get(fall.who)) and not foe.character:
                broken[fall.by].append(fall.who)
        return broken

    def _leaders_by_unit(self) -> dict[str | None, list[str]]:
        """Whoever commands each at the end, and whoever has led it."""
        leaders: dict[str | None, list[str]] = defaultdict(list)
        for outcome in self.characters:
            if (outcome.end, outcome.post) == ("survives", "commander"):
                leaders[outcome.unit].append(outcome.name)
        for character in self.standings.values():
            for deed in character.deeds:
                if deed.verb == "led":
                    leaders[deed.whom].append(character.name)
        return leaders

    def _end(self, unit: Standing, written: Listed | None) -> Any:
        if unit.alive:
            return "captured" if written and written.side != unit.side else "survives"
        if any(isinstance(each, Merger) and each.guest == unit.name for each in self.regroupings):
            return "merged"
        return "gone" if unit.left else "killed"

    def _outcome(self, unit: Standing) -> UnitOutcome:
        ruleset, written = self._referee.ruleset, self._as_written.get(unit.name)
        rules = ruleset.campaigning
        began = rules.strength(self.spec, ruleset.unit_type.model_validate(written.record))[0] if written else 0
        left, whole = (unit.members or (0, 0)) if rules.membership else unit.size
        fell_by = whole - left
        if rules.membership:
            began -= len(characters_in(ruleset, written.record)) if written else 0
            left = max(0, left - self._with_each_unit[unit.name])
        identity = written.record["id"] if written else None
        plain = UnitOutcome(identity, unit.name, self._end(unit, written), began, left if unit.alive else 0, fell_by)
        return rules.unit_outcome(self.spec, self._referee.state, plain)

    def took_the_field(self, name: str) -> bool:
        return not self.standings[name].reserve

    def felled_by(self, name: str) -> str:
        return (self.falls[name].by or "") if name in self.falls else ""

    def service(self, name: str) -> Served | None:
        """None for a reserve that never came."""
        if not self.took_the_field(name):
            return None
        unit, written, outcome = self.standings[name], self._as_written.get(name), self._referee.state.outcome
        at_first = characters_in(self._referee.ruleset, written.record) if written else []
        own = dict.fromkeys([name, *(character.get("name", "") for _, character in at_first)])
        return Served(
            won=bool(outcome and outcome.winner == unit.side),
            broken=[foe for each in own for foe in self._broken_by.get(each, [])],
            led_by=list(filter(None, (unit.commander, *self._leaders[name]))),
        )
