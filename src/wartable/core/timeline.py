"""Moving back and forth through a battle's steps."""

from wartable.core.faults import Forbidden
from wartable.core.history import Head, History, Step
from wartable.core.state import State


class Timeline:
    def __init__(self, head: Head, history: History) -> None:
        self.head = head
        self.history = history
        self.earliest = head.at  # the furthest back that it has gone since it was opened
        self.step = self._step(head.at)
        self.state = history.state(head.at)

    def _step(self, number: int) -> Step:
        return self.history.steps(number, number)[0]

    def _keep(self, step: Step, state: State) -> None:
        """Adds a step after the present one, in place of any that were undone."""
        self.history.put(self.head.at + 1, step, state)
        self.head.at = self.head.last = self.head.at + 1
        self.step, self.state = step, state

    def _last_posted(self) -> int:
        """The step of the last thing that a person posted, or 0."""
        number = self.head.at
        while number and not self._step(number).posted:
            number -= 1
        return number

    def _first_step_of_order(self, number: int) -> int:
        serial = self._step(number).serial
        while number > 1 and self._step(number - 1).serial == serial:
            number -= 1
        return number

    def go_to(self, number: int) -> None:
        if not 0 <= number <= self.head.last:
            raise Forbidden(f"There is no step {number}: they run from 0 to {self.head.last}.")
        self.step, self.state = self._step(number), self.history.state(number)
        self.head.at = number
        self.earliest = min(self.earliest, number)
        self.head.revision += 1

    def undo(self) -> None:
        """Takes back the last thing posted, and what the opponent did in reply."""
        if not (number := self._last_posted()):
            raise Forbidden("There is nothing to undo.")
        self.go_to(number - 1)

    def redo(self) -> None:
        if self.head.at == self.head.last:
            raise Forbidden("There is nothing to redo.")
        number = self.head.at + 1
        while number < self.head.last and not self._step(number + 1).posted:
            number += 1
        self.go_to(number)

    def undo_order(self) -> None:
        """As `undo`, but a finished order goes back whole, with all the dice that were typed for it."""
        finished = self.step.serial - bool(self.step.question)
        self.undo()
        while (
            self.step.question
            and self.step.serial <= finished
            and self._step(self._last_posted()).serial == self.step.serial
        ):
            self.undo()

    def redo_order(self) -> None:
        self.redo()
        while self.step.question and self.head.at < self.head.last:
            self.redo()

    def take_back(self) -> None:
        """Takes back the whole of an order that is waiting."""
        if not self.step.question:
            raise Forbidden("No order is waiting.")
        self.go_to(self._first_step_of_order(self.head.at) - 1)
