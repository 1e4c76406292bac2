"""The story, as a scenario writes it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from wartable.core.faults import Path
from wartable.core.scenario.model import AsTyped, Count, Model, Money, Name

MOST_PARTS = 100
Spot = Annotated[float, Field(ge=-1_000_000, le=1_000_000), AsTyped]
Several = Annotated[int, Field(ge=1, le=1000), AsTyped]


class Place(Model):
    name: Name
    corner: tuple[Spot, Spot] = Field(alias="from", description="One corner, which is included.")
    opposite: tuple[Spot, Spot] = Field(alias="to", description="The opposite corner, which is included too.")

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom."""
        (left, right), (top, bottom) = map(sorted, zip(self.corner, self.opposite, strict=True))
        return left, top, right, bottom

    def contains(self, spot: tuple[float, float] | None) -> bool:
        left, top, right, bottom = self.bounds
        return spot is not None and left <= spot[0] <= right and top <= spot[1] <= bottom

    def entered_at(self, start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float] | None:
        """Where a straight move from outside the place comes into it, if it does."""
        (left, top, right, bottom), (x, y) = self.bounds, start
        across, down = end[0] - x, end[1] - y
        enters, leaves = 0.0, 1.0  # as shares of the move
        for origin, step, low, high in ((x, across, left, right), (y, down, top, bottom)):
            if step:
                near, far = sorted(((low - origin) / step, (high - origin) / step))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not low <= origin <= high:
                return None
        if enters > leaves or self.contains(start):
            return None
        # Rounding must not leave it a hair outside.
        return min(max(x + across * enters, left), right), min(max(y + down * enters, top), bottom)

    def gap_from(self, spot: tuple[float, float]) -> tuple[float, float]:
        """How far across and how far down it is to the nearest part of the place."""
        (x, y), (left, top, right, bottom) = spot, self.bounds
        return max(left - x, 0, x - right), max(top - y, 0, y - bottom)


class OneOf(Model):
    """A mapping with just one of its keys."""

    @cached_property
    def key(self) -> str:
        return next(name for name in type(self).model_fields if getattr(self, name) is not None)

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        fields = type(self).model_fields
        if sum(getattr(self, name) is not None for name in fields) != 1:
            keys = ", ".join(field.alias or name for name, field in fields.items())
            raise ValueError(f"Give just one of these here: {keys}.")
        return self


class Losses(Model):
    side: Name
    percent: Annotated[int, Field(ge=1, le=100), AsTyped]


class Reaches(Model):
    place: Name
    unit: Name | None = Field(None, description="A unit or a character.")
    side: Name | None = Field(None, description="In place of one unit: any of this side's.")
    count: Several = Field(1, description="How many of the side's units.")

    @model_validator(mode="after")
    def _unit_or_side(self) -> Self:
        if (self.unit is None) == (self.side is None) or (self.unit and self.count > 1):
            raise ValueError("Say who reaches the place: one 'unit', or else a 'side' and a 'count'.")
        return self


class Holds(Model):
    side: Name
    place: Name
    rounds: Several = Field(1, alias="for", description="For how many ends of a round, or ticks, running.")


class When(OneOf):
    at: Count | None = Field(None, description="From the start of that round or tick.")
    after: Count | None = Field(None, description="From the end of that round or tick.")
    lost: Name | None = Field(None, description="From when that unit or character is lost.")
    hurt: Name | None = Field(None, description="While it is at half its strength or less, or is lost.")
    losses: Losses | None = Field(None, description="Once a side has lost that share of its troops' strength.")
    reaches: Reaches | None = None
    holds: Holds | None = None
    happened: Name | None = Field(None, description="Once that event has happened, or that objective is met.")
    cue: Annotated[bool, Field(description="When the GM says so.")] | None = None
    all: Annotated[tuple["When", ...], Field(min_length=1, max_length=MOST_PARTS)] | None = None
    any: Annotated[tuple["When", ...], Field(min_length=1, max_length=MOST_PARTS)] | None = None
    unless: "When | None" = Field(None, alias="not")

    def parts(self, path: Path = ()) -> Iterator[tuple[Path, "When"]]:
        """The plain conditions that it is made of, each with its path."""
        if self.unless:
            yield from self.unless.parts((*path, "not"))
        elif self.all or self.any:
            for place, part in enumerate(self.all or self.any or ()):
                yield from part.parts((*path, self.key, place))
        else:
            yield (*path, self.key), self

    def quarries(self) -> list[str]:
        """Whoever it wants lost or hurt."""
        return [name for _, part in self.parts() if (name := part.lost or part.hurt)]


class NewValues(Model):
    unit: Name
    values: dict[str, bool | int | str] = Field(min_length=1, description="Named as in the Edit form.")


class Then(OneOf):
    arrive: Name | None = Field(None, description="Brings in a unit, which is in reserve until then.")
    withdraw: Name | None = Field(None, description="It leaves the field, and is among the survivors.")
    set: NewValues | None = None


class Objective(Model):
    name: Name
    side: Name
    when: When
    optional: bool = Field(False, description="It is recorded, and ends nothing.")
    secret: bool = Field(False, description="Only its side and the GM know of it.")
    reward: Money | None = Field(None, description="Added to its side's purse afterwards.")


class StoryEvent(Model):
    name: Name
    when: When
    say: str = Field("", max_length=2000, description="Shown to everyone.")
    then: tuple[Then, ...] = Field((), max_length=MOST_PARTS)
