"""The end of the log, which is shown beside the board."""

from dataclasses import dataclass

from wartable.core.battle.history import Step
from wartable.core.battle.log import Entry, entries
from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Rolled
from wartable.core.state.seats import Seat
from wartable.core.state.state import State

STEPS_SHOWN = 24
MOST_BANNERS = 2
LONGEST_REPLY = 500  # steps, so that a page is still quick while the opponent fights a whole battle out


@dataclass(frozen=True)
class Round:
    heading: str
    entries: list[Entry]


@dataclass(frozen=True)
class LastSteps:
    """The same for every seat, and so read from the save once."""

    first: int
    steps: list[Step]
    before: State  # the first of them


def last_steps(referee: Referee) -> LastSteps:
    history = referee.history
    first = max(0, referee.head.at - STEPS_SHOWN)
    while first and history.steps(first - 1, first - 1)[0].question:
        first -= 1  # an order is never shown from its middle
    return LastSteps(first, history.steps(first, referee.head.at), history.state(max(0, first - 1)))


class Recent:
    def __init__(self, referee: Referee, seat: Seat, last: LastSteps) -> None:
        self._referee = referee
        self.first, self._steps, self._before = last.first, last.steps, last.before
        self._log = entries(self._steps, self.first, seat)
        self.banners = [entry for entry in self._earlier_in_the_reply(seat) + self._log if entry.banner][-MOST_BANNERS:]

    def _earlier_in_the_reply(self, seat: Seat) -> list[Entry]:
        """What a long run of the opponent's has pushed out of these steps, since a person last did anything."""
        if any(step.posted for step in self._steps):
            return []
        earliest = max(0, self.first - LONGEST_REPLY)
        steps = self._referee.history.steps(earliest, self.first - 1)
        posted = max((place for place, step in enumerate(steps) if step.posted), default=0)
        return entries(steps[posted:], earliest + posted, seat)

    def _step_of(self, entry: Entry) -> Step:
        return self._steps[entry.step - self.first]

    def latest(self) -> Entry | None:
        """The last order that had words, as one entry, though it may have run on into another round."""
        told = [entry for entry in self._log if not entry.heading]
        if not told:
            return None
        parts = [entry for entry in told if self._step_of(entry).serial == self._step_of(told[-1]).serial]
        rolls = [roll for part in parts for roll in part.rolls]
        return Entry(told[-1].step, " ".join(part.text for part in parts), rolls=rolls)

    def reminders(self) -> list[str]:
        """Those since a person last gave an order, so that the opponent's replies do not sweep them away."""
        last_posted = self._last_posted()
        since = last_posted.serial if last_posted else 0
        fresh = (entry for entry in self._log if self._step_of(entry).serial >= since)
        return list(dict.fromkeys(words for entry in fresh for words in entry.reminders))

    def _last_posted(self) -> Step | None:
        return next((step for step in reversed(self._steps) if step.posted), None)

    def _opening_heading(self) -> str:
        """That of the entries whose own heading is too far back to be among these steps."""
        referee = self._referee
        moved_on = any(entry.heading for entry in self._log)
        then = self._before if moved_on else referee.state
        return f"{referee.ruleset.clock.capitalize()} {then.clock}" if then.begun else "The start"

    def rounds(self) -> list[Round]:
        """The newest round first, and in each the newest entry first."""
        rounds: list[Round] = []
        for entry in self._log:
            if entry.heading:
                rounds.insert(0, Round(entry.text, []))
            elif rounds:
                rounds[0].entries.insert(0, entry)
            else:
                rounds = [Round(self._opening_heading(), [entry])]
        return rounds

    def ends_with_typed_dice(self) -> bool:
        """Whether the last thing that a person did was to type a roll."""
        posted = self._last_posted()
        return posted is not None and any(isinstance(event, Rolled) and event.typed for event in posted.events)
