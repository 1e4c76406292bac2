"""The one step by which a battle advances, at the table and in a forecast."""

from collections.abc import Callable
from typing import get_args

from wartable.core import overrides
from wartable.core.commands import Begin, BringIn, Call, Command, Concede, HandOver, Remove, Set
from wartable.core.fate import Fate
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.state import Order, State

_COMMANDS = frozenset(get_args(Command))


def _no_scenario() -> AnySpec:
    raise LookupError("A unit can be brought in only where the scenario is at hand.")


class Engine:
    """Changes one state in place, with one Fate."""

    def __init__(
        self, ruleset: AnyRuleset, state: State, fate: Fate, spec: Callable[[], AnySpec] = _no_scenario
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.fate = fate
        self.spec = spec
        fate.judge = self.judge

    def step(self, order: Order) -> None:
        """Carries out an allowed order, sees whether that decides the battle, and runs on to the next decision."""
        ruleset, state, fate = self.ruleset, self.state, self.fate
        if type(order) in _COMMANDS:
            self._command(order)
        else:
            ruleset.apply(state, order, fate)
        if state.begun and not self.judge():
            ruleset.run_on(state, fate)

    def judge(self) -> bool:
        """Ends the battle if a side is beaten. Says whether it is over."""
        state = self.state
        if state.outcome is None and (outcome := self.ruleset.defeat(state)):
            state.end(outcome.winner, outcome.reason, self.fate)
        return state.outcome is not None

    def _command(self, command: Order) -> None:
        ruleset, state, fate = self.ruleset, self.state, self.fate
        match command:
            case Begin():
                state.begun = True
                ruleset.begin(state, fate)
            case Concede():
                overrides.concede(state, command, fate)
            case Call():
                overrides.call(state, command, fate)
            case Set():
                overrides.set_values(ruleset, state, command, fate)
            case BringIn():
                overrides.bring_in(ruleset, state, self.spec(), command, fate)
            case Remove():
                overrides.remove(ruleset, state, command, fate)
            case HandOver():
                overrides.announce_hand_over(command, fate)
