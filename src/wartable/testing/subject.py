"""What is being checked, and the two ways to fight it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from wartable.analysis.fight import Fight
from wartable.core.commands import Begin
from wartable.core.faults import Forbidden
from wartable.core.history import Head, MemoryHistory
from wartable.core.referee import Referee
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.state import Order, State
from wartable.core.story.opening import draw_up

MOST_ORDERS = 50_000
ENDLESS = f"The battle is not over after {MOST_ORDERS:,} orders. Give `end_round` a limit, or mend `defeat`."
NO_ORDERS = "`orders` lists nothing, though the battle is not over. `run_on` must go on to a decision, or to the end."


def require(holds: object, what_to_mend: str) -> None:
    if not holds:
        raise AssertionError(what_to_mend)


@dataclass(frozen=True)
class Subject:
    ruleset: AnyRuleset
    spec: AnySpec
    invariants: Callable[[Any], object]

    def table(self, seed: int) -> Referee:
        return Referee.start(self.ruleset, self.spec, Head(seed), MemoryHistory())

    def states(self, seed: int, tactics: tuple[str, str] = ("careless", "careless")) -> Iterator[State]:
        """The one state of a quick battle, after each of its orders."""
        state = draw_up(self.ruleset, self.spec)
        fight = Fight(self.ruleset, state, str(seed), tactics)
        fight.give([Begin()])
        for _ in range(MOST_ORDERS):
            yield state
            if state.outcome:
                return
            try:
                order = fight.next_order()
            except IndexError:
                require(self.ruleset.orders(state), NO_ORDERS)
                raise
            self.require_legal(state, order, "`orders` or `steady`")
            fight.give([order])
        raise AssertionError(ENDLESS)

    def require_legal(self, state: State, order: Order, source: str) -> None:
        try:
            self.ruleset.check(state, order)
        except Forbidden as refusal:
            raise AssertionError(f"{source} gave '{order}', which `check` forbids: {refusal}") from None

    def saved_and_opened(self, state: State) -> State:
        opened: State = self.ruleset.state_json.validate_json(self.ruleset.state_json.dump_json(state))
        return opened
