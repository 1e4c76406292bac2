"""The one step by which a battle advances, at the table and in a forecast."""

from collections.abc import Callable
from typing import get_args

from wartable.core.chance.events import RoundBegins, RoundEnds, Signal
from wartable.core.chance.fate import Fate
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden
from wartable.core.orders import overrides
from wartable.core.orders.commands import AddToStory, Begin, BringIn, Call, Command, Concede, Cue, HandOver, Remove, Set
from wartable.core.orders.overrides import bring_in
from wartable.core.scenario.spec import AnySpec
from wartable.core.state.progress import Story
from wartable.core.state.state import Order, State
from wartable.core.story.teller import Teller, begun_late

_COMMANDS = frozenset(get_args(Command))


def _no_scenario() -> AnySpec:
    raise LookupError("This override needs the scenario, which the engine was not given.")


class Engine:
    """Changes one state in place, with one Fate."""

    def __init__(
        self, ruleset: AnyRuleset, state: State, fate: Fate, spec: Callable[[], AnySpec] = _no_scenario
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.fate = fate
        self.spec = spec
        self.teller = self._tell(state.story) if state.story else None
        fate.judge = self._decided

    def step(self, order: Order) -> None:
        """Carries out an allowed order, sees whether that decides the battle, and runs on to the next decision."""
        ruleset, state, fate = self.ruleset, self.state, self.fate
        if self.teller:
            self.teller.take_stock()
        if type(order) in _COMMANDS:
            self._command(order)
        else:
            ruleset.apply(state, order, fate)
        if self.teller:
            self.teller.look_again()
        if state.begun and not self.judge():
            ruleset.run_on(state, fate)

    def judge(self) -> bool:
        """Ends the battle if the story decides it, or else if a side is beaten. Says whether it is over."""
        state, teller = self.state, self.teller
        if teller and state.outcome is None:
            if teller.telling:  # an event's own effect has asked, and the objectives are still to be judged
                return False
            teller.judge()
        if state.outcome is None and (outcome := self.ruleset.defeat(state)):
            state.end(outcome.winner, outcome.reason, self.fate)
        return state.outcome is not None

    def _decided(self) -> bool:
        """For a rule that asks in the middle of a step."""
        if self.teller:
            self.teller.look_again()
        return self.judge()

    def _tell(self, story: Story) -> Teller:
        teller = Teller(self.ruleset, self.state, story, self.fate)

        def listen(signal: Signal) -> None:
            teller.hear(signal)
            if isinstance(signal, RoundBegins | RoundEnds):
                self.judge()

        self.fate.listener = listen
        return teller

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
                bring_in(ruleset, state, self.spec(), command, fate)
            case Remove():
                overrides.remove(ruleset, state, command, fate)
            case HandOver():
                overrides.announce_hand_over(ruleset, state, command, fate)
            case Cue():
                if self.teller is None:
                    raise Forbidden("This battle has no events or objectives.")
                self.teller.cue(command)
            case AddToStory():
                if self.teller is None:
                    state.story = begun_late(ruleset, state, self.spec())
                    self.teller = self._tell(state.story)
                self.teller.add(command, self.spec())
