"""Which sides and forces the opponent plays, and by which tactics."""

from dataclasses import replace

from wartable.core.commands import HandOver
from wartable.core.faults import BadInput, Forbidden, named
from wartable.core.history import Step
from wartable.core.overrides import side_named
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import State

FOREVER = 10**9


def forces(ruleset: AnyRuleset, state: State) -> dict[str, int]:
    """Each allied force, and its side."""
    return {unit.force: unit.side for unit in reversed(ruleset.standings(state)) if unit.force}


def force_named(ruleset: AnyRuleset, state: State, name: str) -> str:
    """For the GM alone, as the refusal may suggest a force that is in reserve."""
    return named("force", name, {force: force for force in forces(ruleset, state)})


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
