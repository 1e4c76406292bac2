"""The story in words, as far as a seat may know it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, hypot

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.orders.witness import in_words
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.story import Objective, Place, Reaches, StoryEvent, Then, When
from wartable.core.state.progress import Moment, Plot, Story
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing
from wartable.core.state.state import State
from wartable.core.story.plotting import ANYONE, HAPPENING, PLACE, mentions
from wartable.core.story.teller import standings_in_story
from wartable.core.words import counted, listed


def _reaching_words(reaches: Reaches) -> str:
    if reaches.unit:
        return f"a move has brought {reaches.unit} into {reaches.place}"
    units = f"a unit of {reaches.side} has" if reaches.count == 1 else f"{reaches.count} units of {reaches.side} have"
    return f"{units} reached {reaches.place}"


def _denial_words(when: When, clock: str) -> str:
    if when.lost:
        return f"the fighting has spared {when.lost}"
    if when.hurt:
        return f"over half the strength of {when.hurt} is left"
    return f"it is not so that {_nested(when, clock)}"


def condition_words(when: When, clock: str) -> str:
    """Completes "When …"."""
    if when.at is not None:
        return f"{clock} {when.at} begins"
    if when.after is not None:
        return f"{clock} {when.after} is over"
    if when.lost:
        return f"the fighting has brought down {when.lost}"
    if when.hurt:
        return f"half the strength of {when.hurt} is gone"
    if when.losses:
        return f"{when.losses.percent}% of the strength of {when.losses.side} is lost"
    if when.reaches:
        return _reaching_words(when.reaches)
    if holds := when.holds:
        return f"the army of {holds.side} has held {holds.place} for {counted(holds.rounds, clock)}"
    if when.happened:
        return f"“{when.happened}” has happened"
    if when.unless:
        return _denial_words(when.unless, clock)
    if parts := when.all or when.any:
        return (" and " if when.all else " or ").join(_nested(part, clock) for part in parts)
    return "the GM says so" if when.cue else "the GM has not said so"


def _nested(when: When, clock: str) -> str:
    return f"({condition_words(when, clock)})" if when.all or when.any else condition_words(when, clock)


def effect_words(then: Then) -> str:
    if then.set:
        values = listed(f"{key} to {in_words(value)}" for key, value in then.set.values.items())
        return f"for {then.set.unit}, set {values}"
    return f"bring in {then.arrive}" if then.arrive else f"withdraw {then.withdraw}"


@dataclass(frozen=True)
class Gauge:
    """How far one part of a condition has come."""

    words: str
    done: int = 0
    needed: int | None = None  # None where there is no whole to draw a bar of
    countdown: bool = False


@dataclass(frozen=True)
class ShownObjective:
    name: str
    side: int
    met: bool
    optional: bool
    secret: bool
    reward: int | None
    when: str  # empty where it would give away a reserve or an event
    gauges: list[Gauge]


@dataclass(frozen=True)
class ShownEvent:
    name: str
    when: str
    say: str
    then: str
    cued: bool  # it has had its cue, and still waits for the rest
    gauges: list[Gauge]


def known_objectives(story: Story, seat: Seat) -> list[Objective]:
    """A secret objective that has won the battle is a secret no longer."""
    return [
        objective
        for objective in story.plot.objectives
        if not objective.secret
        or seat.commands(story.sides.index(objective.side))
        or (objective.name in story.happened and not objective.optional)
    ]


def _places_in(happenings: Iterable[Objective | StoryEvent]) -> set[str]:
    return {name for each in happenings for _, kind, name in mentions(each) if kind == PLACE}


def known_places(state: State, seat: Seat) -> list[Place]:
    """One that only a secret or an event names would give it away."""
    if (story := state.story) is None:
        return []
    hidden = set() if seat.gm else _places_in(story.plot.happenings) - _places_in(known_objectives(story, seat))
    return [place for place in story.plot.places if place.name not in hidden]


class StoryView:
    def __init__(self, ruleset: AnyRuleset, state: State, seat: Seat) -> None:
        self._ruleset = ruleset
        self._state = state
        self._seat = seat
        self._story = state.story or Story(state.sides, Plot())
        self._known = known_objectives(self._story, seat)

    @cached_property
    def _now(self) -> Moment:
        return Moment(self._story, self._state.clock, standings_in_story(self._ruleset, self._state))

    def _gives_away(self, kind: str, name: str) -> bool:
        if kind == HAPPENING:
            return not self._seat.gm and all(name != objective.name for objective in self._known)
        unit = self._now.standings.get(name) if kind == ANYONE else None
        return unit is not None and not self._seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue)

    def _way_to_go(self, units: Iterable[Standing], place: Place) -> Iterator[Gauge]:
        """For the nearest of those that are on the field, as the crow flies."""
        on_squares = isinstance(self._ruleset.muster.ground, SquareMap)
        measure = max if on_squares else hypot  # a diagonal is one square
        ways = [(ceil(measure(*place.gap_from(unit.at))), unit.name) for unit in units if unit.at and not unit.reserve]
        if ways:
            far, name = min(ways)
            where = f"{counted(far, 'square' if on_squares else 'yard')} from" if far else "in"
            yield Gauge(f"{name}: {where} {place.name}")

    def _reaching_gauges(self, reaches: Reaches) -> Iterator[Gauge]:
        units = [unit for unit in self._now.standings.values() if unit.alive]
        place = self._story.plot.place(reaches.place)
        if reaches.unit:
            yield from self._way_to_go((unit for unit in units if unit.name == self._story.bearer(reaches.unit)), place)
        elif reaches.side:
            through = self._now.presence(place.name, reaches.side).visitors
            yield Gauge(f"{len(through)} of {reaches.count} through", len(through), reaches.count)
            side = self._story.sides.index(reaches.side)
            to_come = [unit for unit in units if unit.side == side and unit.troops and unit.name not in through]
            if len(through) < reaches.count:
                yield from self._way_to_go(to_come, place)

    def _gauges(self, when: When) -> Iterator[Gauge]:
        story, clock = self._story, self._ruleset.clock
        for part in when.all or when.any or ():
            yield from self._gauges(part)
        if (time := when.after if when.at is None else when.at) is not None:
            left = max(0, time - (max(story.ended, 0) if when.at is None else self._state.clock))
            yield Gauge(f"{counted(left, clock)} to go", time - left, time, countdown=True)
        elif (unit := self._now.standings.get(story.bearer(when.lost or when.hurt or ""))) and unit.alive:
            if self._seat.knows_numbers(unit.side):
                left, full = unit.size
                yield Gauge(f"{unit.name}: {left} of {full}", full - left, full - full // 2 if when.hurt else full)
        elif (losses := when.losses) and self._seat.knows_numbers(side := story.sides.index(losses.side)):
            yield Gauge(
                f"{story.worst_losses[side]}% lost, of {losses.percent}%", story.worst_losses[side], losses.percent
            )
        elif when.reaches:
            yield from self._reaching_gauges(when.reaches)
        elif holds := when.holds:
            done = self._now.presence(holds.place, holds.side).held
            yield Gauge(f"Held for {done} of {counted(holds.rounds, clock)}", done, holds.rounds)

    def _objective(self, objective: Objective) -> ShownObjective:
        met = objective.name in self._story.happened
        hidden = any(self._gives_away(kind, name) for _, kind, name in mentions(objective))
        return ShownObjective(
            name=objective.name,
            side=self._story.sides.index(objective.side),
            met=met,
            optional=objective.optional,
            secret=objective.secret,
            reward=objective.reward,
            when="" if hidden else condition_words(objective.when, self._ruleset.clock),
            gauges=[] if hidden or met else list(self._gauges(objective.when)),
        )

    @cached_property
    def objectives(self) -> list[ShownObjective]:
        return [self._objective(objective) for objective in self._known]

    def _event(self, event: StoryEvent) -> ShownEvent:
        when, then = condition_words(event.when, self._ruleset.clock), listed(map(effect_words, event.then))
        return ShownEvent(
            event.name, when, event.say, then, event.name in self._story.cued, list(self._gauges(event.when))
        )

    @cached_property
    def coming_events(self) -> list[ShownEvent]:
        events = self._story.plot.events if self._seat.gm else ()
        return [self._event(event) for event in events if event.name not in self._story.happened]

    @cached_property
    def places(self) -> list[Place]:
        return known_places(self._state, self._seat)
