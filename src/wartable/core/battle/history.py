"""A battle's steps: one for each thing posted, with the state after it, so that nothing is ever replayed."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol

from pydantic import Field

from wartable.core.chance.answers import Answer, Boost, Question
from wartable.core.chance.events import Event
from wartable.core.state.state import State


@dataclass(frozen=True)
class Step:
    """An order, or an answer that took it further. While it waits, the step's state is the one before the order."""

    order: dict[str, Any]
    serial: int = 0  # of the order, shared by the steps that answer its questions
    posted: bool = False  # by a person, so undo stops here
    answers: tuple[Answer, ...] = ()
    question: Question | None = None
    events: tuple[Event, ...] = ()  # those new in this step
    handed_over: tuple[int, int] = (0, 0)  # the opponent plays each side until the clock reaches this
    forces_handed_over: dict[str, int] = field(default_factory=dict)  # likewise
    tactics: tuple[str, str] = ("steady", "steady")  # of each side, while it is handed over
    forces_tactics: dict[str, str] = field(default_factory=dict)  # likewise
    boost: Boost | None = None  # what the GM has added to the roll that waits
    award_asked: Annotated[bool, Field(alias="stunt_asked")] = False  # by its player. The alias is its key in a save.


@dataclass
class Head:
    """What a battle keeps outside its steps, and undo leaves alone."""

    seed: int
    rerolls: int = 0
    revision: int = 0
    at: int = 0  # the present step
    last: int = 0  # those after `at` can be redone
    real_dice: list[int] = field(default_factory=list)  # sides
    shared: list[int] = field(default_factory=list)  # sides whose numbers every seat sees
    automatic_reactions: bool = False
    charts_tide: bool = False
    given: dict[str, str] = field(
        default_factory=dict
    )  # each unit that the GM gave to one player, and that seat's holder

    @property
    def position(self) -> tuple[int, int]:
        """Changes with each order, undo and new roll, but not with a switch."""
        return self.at, self.rerolls


class History(Protocol):
    def steps(self, first: int, last: int) -> list[Step]: ...

    def state(self, number: int) -> State: ...

    def put(self, number: int, step: Step, state: State) -> None:
        """Stores a step in place of this one and all later ones."""


class MemoryHistory:
    def __init__(self) -> None:
        self.kept: list[tuple[Step, State]] = []

    def steps(self, first: int, last: int) -> list[Step]:
        return [step for step, _ in self.kept[first : last + 1]]

    def state(self, number: int) -> State:
        return self.kept[number][1]

    def put(self, number: int, step: Step, state: State) -> None:
        self.kept[number:] = [(step, state)]
