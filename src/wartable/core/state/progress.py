"""The story as it stands in a battle, and whether a condition is true."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import PlainSerializer

from wartable.core.scenario.model import Model
from wartable.core.scenario.story import Objective, Place, StoryEvent, When
from wartable.core.state.standing import Standing

AsWritten = PlainSerializer(Model.written)


@dataclass(frozen=True)
class Plot:
    """What the GM has written, with every name spelt as the battle spells it."""

    places: tuple[Annotated[Place, AsWritten], ...] = ()
    objectives: tuple[Annotated[Objective, AsWritten], ...] = ()
    events: tuple[Annotated[StoryEvent, AsWritten], ...] = ()

    @property
    def happenings(self) -> tuple[StoryEvent | Objective, ...]:
        return *self.events, *self.objectives

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)

    @cached_property
    def remembered(self) -> dict[Any, Any]:
        """What has been worked out from it. It goes with the plot, which is replaced whenever it changes."""
        return {}


@dataclass(slots=True)
class UnitLosses:
    """One unit's part in its side's losses."""

    side: int
    fielded: int  # its strength when it took the field
    left: int


@dataclass(slots=True)
class Presence:
    """What one side has done in one place."""

    visitors: list[str] = field(default_factory=list)
    held: int = 0  # ends of a round, running
    longest: int = 0


@dataclass(slots=True)
class Story:
    sides: tuple[str, str]
    plot: Plot
    ended: int = -1  # the last round or tick that is over
    happened: list[str] = field(default_factory=list)  # events, and objectives that are met, in order
    cued: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)  # each unit that merged, and the one that it joined
    troops: dict[str, UnitLosses] = field(default_factory=dict)
    worst_losses: list[int] = field(default_factory=lambda: [0, 0])  # each side's, in whole percent
    presence: dict[str, list[Presence]] = field(default_factory=dict)  # in each place, for each side

    def bearer(self, name: str) -> str:
        """A name follows its troops into a merger."""
        while name in self.merged:
            name = self.merged[name]
        return name

    def presence_in(self, place: str, side: int) -> Presence:
        if place not in self.presence:
            self.presence[place] = [Presence(), Presence()]
        return self.presence[place][side]

    def to_come(self) -> list[StoryEvent | Objective]:
        return [each for each in self.plot.happenings if each.name not in self.happened]

    def awaits_time(self, clock: int) -> bool:
        """Whether an `at` or an `after` is still to come."""
        parts = [part for each in self.to_come() for _, part in each.when.parts()]
        return any((part.at or 0) > clock or (part.after is not None and part.after > self.ended) for part in parts)

    def take_stock(self, standings: Iterable[Standing]) -> None:
        """Notes each side's losses, and who has been where."""
        for unit in standings:
            if unit.character or unit.reserve:
                continue
            self._count_losses(unit)
            for place in self.plot.places:
                if place.contains(unit.at) and unit.name not in (
                    seen := self.presence_in(place.name, unit.side).visitors
                ):
                    seen.append(unit.name)
        fielded, left = [0, 0], [0, 0]
        for troops in self.troops.values():
            fielded[troops.side] += troops.fielded
            left[troops.side] += troops.left
        for side in (0, 1):
            percent = 100 * (fielded[side] - left[side]) // (fielded[side] or 1)
            self.worst_losses[side] = max(self.worst_losses[side], percent)

    def _count_losses(self, unit: Standing) -> None:
        troops = self.troops.get(unit.name)
        if troops is None:
            if unit.troops and unit.alive and not unit.left:
                self.troops[unit.name] = UnitLosses(unit.side, unit.size[0], unit.size[0])
        elif not unit.left:  # those who have left count as they were
            troops.left = unit.size[0] if unit.alive and unit.side == troops.side else 0

    def count_holders(self, standings: Iterable[Standing]) -> None:
        """At the end of a round."""
        troops = [unit for unit in standings if unit.troops and unit.alive]
        for place in self.plot.places:
            present = {unit.side for unit in troops if place.contains(unit.at)}
            for side in (0, 1):
                presence = self.presence_in(place.name, side)
                presence.held = presence.held + 1 if present == {side} else 0
                presence.longest = max(presence.longest, presence.held)


@dataclass(slots=True)
class Moment:
    """All that a condition is judged by."""

    story: Story
    clock: int
    standings: Mapping[str, Standing]

    def is_lost(self, name: str) -> bool:
        return name in self.story.lost or self.story.bearer(name) in self.story.lost

    def is_hurt(self, name: str) -> bool:
        unit = self.standings.get(self.story.bearer(name))
        return self.is_lost(name) or bool(unit and unit.alive and unit.size[0] * 2 <= unit.size[1])

    def is_in(self, name: str, place: str) -> bool:
        unit = self.standings.get(self.story.bearer(name))
        return bool(unit and unit.alive and self.story.plot.place(place).contains(unit.at))

    def presence(self, place: str, side: str) -> Presence:
        return self.story.presence.get(place, [Presence(), Presence()])[self.story.sides.index(side)]

    def is_true(self, when: When, cued: bool = False) -> bool:
        story = self.story
        if when.at is not None:
            return self.clock >= when.at
        if when.after is not None:
            return story.ended >= when.after
        if when.lost:
            return self.is_lost(when.lost)
        if when.hurt:
            return self.is_hurt(when.hurt)
        if when.losses:
            return story.worst_losses[story.sides.index(when.losses.side)] >= when.losses.percent
        if (reaches := when.reaches) and reaches.side:
            return len(self.presence(reaches.place, reaches.side).visitors) >= reaches.count
        if reaches and reaches.unit:
            return self.is_in(reaches.unit, reaches.place)
        if when.holds:
            return self.presence(when.holds.place, when.holds.side).longest >= when.holds.rounds
        if when.happened:
            return when.happened in story.happened
        if when.all:
            return all(self.is_true(part, cued) for part in when.all)
        if when.any:
            return any(self.is_true(part, cued) for part in when.any)
        return not self.is_true(when.unless, cued) if when.unless else cued == when.cue
