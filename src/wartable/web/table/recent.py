"""The end of the log, which is shown beside the board."""

from dataclasses import dataclass

from wartable.core.events import Rolled
from wartable.core.log import Entry, entries
from wartable.core.referee import Referee
from wartable.core.seat import Seat

STEPS_SHOWN = 24
MOST_BANNERS = 2
LONGEST_REPLY = 500  # steps, so that a page is still quick while the opponent fights a whole battle out


@dataclass(frozen=True)
class Round:
    heading: str
    entries: list[Entry]


class Recent:
    def __init__(self, referee: Referee, seat: Seat) -> None:
        self._referee = referee
        self.first = max(0, referee.head.at - STEPS_SHOWN)
        while self.first and referee.history.steps(self.first - 1, self.first - 1)[0].question:
            self.first -= 1  # an order is never shown from its middle
        self._steps = referee.history.steps(self.first, referee.head.at)
        self._log = entries(self._steps, self.first, seat)
        self.latest = next((entry for entry in reversed(self._log) if not entry.heading), None)
        self.banners = [entry for entry in self._earlier_in_the_reply(seat) + self._log if entry.banner][-MOST_BANNERS:]

    def _earlier_in_the_reply(self, seat: Seat) -> list[Entry]:
        """What a long run of the opponent's has pushed out of these steps, since a person last did anything."""
        if any(step.posted for step in self._steps):
            return []
        earliest = max(0, self.first - LONGEST_REPLY)
        steps = self._referee.history.steps(earliest, self.first - 1)
        posted = max((place for place, step in enumerate(steps) if step.posted), default=0)
        return entries(steps[posted:], earliest + posted, seat)

    def _opening_heading(self) -> str:
        """That of the entries whose own heading is too far back to be among these steps."""
        referee = self._referee
        moved_on = any(entry.heading for entry in self._log)
        state = referee.history.state(max(0, self.first - 1)) if moved_on else referee.state
        return f"{referee.ruleset.clock.capitalize()} {state.clock}" if state.clock else "The start"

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
        posted = next((step for step in reversed(self._steps) if step.posted), None)
        return posted is not None and any(isinstance(event, Rolled) and event.typed for event in posted.events)
