"""Who and what a story's blanks can be filled with: in a draft, or in a battle that is under way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from wartable.core.dials import Dial
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import State
from wartable.core.story.plotting import ANYONE, PLACE, SIDE, UNIT
from wartable.core.story.progress import Plot
from wartable.core.story.teller import standings_in_story
from wartable.core.words import find
from wartable.files.drafts.naming import NAMES, bearers, kinds_of
from wartable.files.drafts.paths import STORY_KEYS, name_at
from wartable.files.drafts.review import Review

USUAL_ROUNDS = 6  # what a new sentence waits for


@dataclass(frozen=True)
class Actor:
    name: str
    side: int
    character: bool
    arrived: bool = False  # it has taken the field, so no event can bring it in


@dataclass(frozen=True)
class Stage:
    data: dict[str, Any]  # holds the places, objectives and events that are being written
    ruleset: AnyRuleset
    sides: Sequence[str]
    actors: list[Actor]
    field: Callable[[], State | None]  # the battle, if it can be drawn up
    told: Plot  # what a battle's story has already
    now: int = 0

    @classmethod
    def of_draft(cls, review: Review) -> Self:
        sides = [name_at(review.data, ("sides", side)) for side in (0, 1)]
        actors = [
            Actor(name, int(record[1]), UNIT not in kinds_of(record))
            for record, name in bearers(review.data).items()
            if ANYONE in kinds_of(record)
        ]
        return cls(review.data, review.ruleset, sides, actors, lambda: review.drawn_up, Plot())

    @classmethod
    def of_battle(cls, data: dict[str, Any], ruleset: AnyRuleset, state: State) -> Self:
        standings = standings_in_story(ruleset, state).values()
        actors = [Actor(each.name, each.side, each.character, not each.reserve) for each in standings]
        told = state.story.plot if state.story else Plot()
        return cls(data, ruleset, state.sides, actors, lambda: state, told, state.clock)

    @property
    def has_places(self) -> bool:
        return self.ruleset.muster.ground is not None

    def time_in(self, rounds: int = USUAL_ROUNDS) -> int:
        return self.now + rounds * self.ruleset.round_length

    def army(self, side: int, kind: str = UNIT) -> list[str]:
        return [each.name for each in self.actors if each.side == side and (kind == ANYONE or not each.character)]

    def names(self, kind: str) -> list[str]:
        if kind == SIDE:
            return list(self.sides)
        if kind in (UNIT, ANYONE):
            return self.army(0, kind) + self.army(1, kind)
        told = [each.name for each in (self.told.places if kind == PLACE else self.told.happenings)]
        written = [each for key in STORY_KEYS for each in bearers(self.data, (key,)).items()]
        return told + [name for record, name in written if kind in kinds_of(record)]

    def may_fill(self, key: str) -> list[str]:
        """The names that can go in the blank with that key."""
        arrived = {each.name for each in self.actors if each.arrived and key == "arrive"}
        return [name for name in self.names(NAMES[key]) if name not in arrived]

    def dials(self, unit: str) -> dict[str, Dial]:
        if (state := self.field()) is None:
            return {}
        name = find(unit, (each.name for each in self.ruleset.standings(state)))
        return {dial.name: dial for dial in self.ruleset.dials(state, name)} if name else {}
