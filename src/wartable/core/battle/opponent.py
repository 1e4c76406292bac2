"""The opponent: whom it plays, by which tactics, and how it decides."""

from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random
from typing import Any

from wartable.core.battle.history import Step
from wartable.core.chance.fate import Choice
from wartable.core.contract.ruleset import AnyRuleset, Ruleset
from wartable.core.contract.tactics import AnyTactic, Tactic
from wartable.core.faults import BadInput, Forbidden
from wartable.core.orders.commands import HandOver
from wartable.core.orders.overrides import force_named, side_named
from wartable.core.state.state import Order, State

# Makes a side's decisions by a tactic, with its blunders.


class Player:
    def __init__(self, ruleset: AnyRuleset, tactic: str | AnyTactic, slips: Random) -> None:
        """Blunders come from `slips` and not from the dice, so that two tactics can be compared on the same dice."""
        self.ruleset: Ruleset[Any, Any, State, Order] = ruleset
        self.tactic: Tactic[State, Order] = ruleset.tactics[tactic] if isinstance(tactic, str) else tactic
        self.slips = slips

    def _blunders(self) -> bool:
        return self.slips.random() < self.tactic.blunders

    @property
    def quickest_order(self) -> Callable[[State], Order]:
        """The same as `order`, but for steady it is the ruleset's own function, which saves a forecast two calls."""
        return self.ruleset.steady if self.tactic is self.ruleset.tactics["steady"] else self.order

    def order(self, state: State) -> Order:
        tactic = self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.choice(self.ruleset.orders(state))
        return tactic.order(state, tactic.weights)

    def order_among(self, state: State, names: Collection[str]) -> Order:
        """For one of these units or characters, of whom at least one can act."""
        ruleset, tactic = self.ruleset, self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.choice([each for each in ruleset.orders(state) if ruleset.actor_of(state, each) in names])
        if tactic.among:
            return tactic.among(state, names, tactic.weights)
        order = tactic.order(state, tactic.weights)
        return order if ruleset.actor_of(state, order) in names else ruleset.steady_among(state, names)

    def answer(self, state: State, choice: Choice) -> int:
        tactic = self.tactic
        if tactic.blunders and self._blunders():
            return self.slips.randrange(len(choice.options))
        return tactic.answer(state, choice, tactic.weights) if tactic.answer else self.ruleset.answer(state, choice)


# Handing over.


FOREVER = 10**9


def handing_over(ruleset: AnyRuleset, state: State, step: Step, order: HandOver) -> Step:
    """The step, with the opponent playing whom the order says."""
    round_ends = max(state.clock, not state.begun) + ruleset.round_length
    until = {"round": round_ends, "battle": FOREVER, "no longer": 0}[order.span]
    if order.force and order.side:
        raise Forbidden("Hand over a side or a force, not both at once.")
    try:
        picked = order.tactics and ruleset.tactics_named(order.tactics)
    except BadInput as refusal:
        raise Forbidden(str(refusal)) from None
    if order.force:
        force = force_named(ruleset, state, order.force)
        return replace(
            step,
            forces_handed_over={**step.forces_handed_over, force: until},
            forces_tactics={**step.forces_tactics, force: picked or tactics_of_force(state, step, force)},
        )
    untils, tactics = list(step.handed_over), list(step.tactics)
    for side in (0, 1) if order.side is None else (side_named(state, order.side),):
        untils[side] = until
        tactics[side] = picked or tactics_of_side(state, step, side)
    return replace(step, handed_over=(untils[0], untils[1]), tactics=(tactics[0], tactics[1]))


def side_is_handed_over(state: State, step: Step, side: int | None) -> bool:
    """With both, the opponent makes the GM's choices too, and rolls all the dice."""
    return state.clock < (min(step.handed_over) if side is None else step.handed_over[side])


def forces_handed_over(state: State, step: Step) -> set[str]:
    return {force for force, until in step.forces_handed_over.items() if state.clock < until}


def tactics_of_side(state: State, step: Step, side: int | None) -> str:
    """Whatever the opponent decides for a side that is not handed over, or for the GM, it decides steadily."""
    return step.tactics[side] if side is not None and side_is_handed_over(state, step, side) else "steady"


def tactics_of_force(state: State, step: Step, force: str) -> str:
    return step.forces_tactics.get(force, "steady") if force in forces_handed_over(state, step) else "steady"
