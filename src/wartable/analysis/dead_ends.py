"""What can be known to be hopeless with no dice: a target that nothing can hurt, and whatever comes too late."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from math import ceil
from typing import NamedTuple

from wartable.analysis.odds import best_blow
from wartable.core.contract import defaults
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Fault, Forbidden, Path
from wartable.core.scenario.spec import AnySpec
from wartable.core.scenario.story import Objective, When
from wartable.core.state.standing import ON_CUE, Standing
from wartable.core.state.state import Order, State
from wartable.core.story.plotting import brought_by_events, draw_up
from wartable.core.words import find, fold

MOST_UNHURT = 5  # that are named, since each is tried against the whole enemy army

Reserves = Mapping[str, tuple[int, tuple[float, float] | None]]  # when each comes on, and where if that is known


class DeadEnd(NamedTuple):
    about: str  # a unit, an objective or an event
    words: str


# Targets


def _attacks(ruleset: AnyRuleset, state: State, attacker: str, target: str) -> list[Order]:
    orders = list(ruleset.other_attacks(state, attacker, target))
    for how in (None, "charge", "ranged"):
        with suppress(Forbidden):
            orders.append(ruleset.plain_attack(state, attacker, target, how))
    return orders


def can_hurt(ruleset: AnyRuleset, state: State, attacker: str, target: str) -> bool:
    blows = (best_blow(ruleset, state, order) for order in _attacks(ruleset, state, attacker, target))
    return any(blow is None or blow.damage for blow in blows)


def _changed_by_events(state: State) -> set[str]:
    events = state.story.plot.events if state.story else ()
    return {then.set.unit for event in events for then in event.then if then.set}


def _refusal(ruleset: AnyRuleset, state: State, attacker: str, target: str) -> str:
    try:
        ruleset.plain_attack(state, attacker, target, None)
    except Forbidden as refusal:
        return str(refusal)
    return ""


def _why_unhurt(ruleset: AnyRuleset, state: State, attackers: list[str], target: Standing) -> Iterator[DeadEnd]:
    """Walls that nobody is sent against, and that nobody could attack, are only part of the field."""
    nobody = f"No unit of {state.sides[1 - target.side]} can hurt {target.name}"
    objectives = state.story.plot.objectives if state.story else ()
    if any(_attacks(ruleset, state, name, target.name) for name in attackers):
        yield DeadEnd(target.name, f"{nobody}, even with the best rolls.")
    elif not target.structure or any(find(target.name, each.when.quarries()) for each in objectives):
        yield DeadEnd(target.name, f"{nobody}. {_refusal(ruleset, state, attackers[0], target.name)}".strip())


def _unhurt(ruleset: AnyRuleset, state: State, standings: list[Standing]) -> Iterator[DeadEnd]:
    """Characters may find a way to hurt anything but walls, as in a foray."""
    if ruleset.plain_attack is defaults.refuse:
        return
    present, changed = [each for each in standings if each.alive and not each.left], _changed_by_events(state)
    for side in (0, 1):
        attackers = [each.name for each in present if each.side != side and not each.character]
        has_characters = any(each.character and each.side != side for each in present)
        targets = [each for each in present if each.side == side and not each.character and each.name not in changed]
        for target in (each for each in targets if each.structure or not has_characters):
            could = (name for name in attackers if name in changed or can_hurt(ruleset, state, name, target.name))
            able = next(could, None)
            if able:  # it can likely hurt the next one too
                attackers.insert(0, attackers.pop(attackers.index(able)))
            elif attackers:
                yield from _why_unhurt(ruleset, state, attackers, target)


# Time


def _time_of(when: When) -> float | None:
    """For a condition that is only a time. The end of a round is half a round after its start."""
    return when.at if when.after is None else when.after + 0.5


def time_in_words(when: When, clock: str) -> str:
    """Empty for a condition that is not only a time."""
    if when.after is not None:
        return f"after {clock} {when.after}"
    return "" if when.at is None else f"at the start of {clock} {when.at}"


class _Deadline(NamedTuple):
    time: float
    words: str


def _deadline(ruleset: AnyRuleset, state: State) -> _Deadline | None:
    """By when an objective must have ended the battle."""
    objectives = state.story.plot.objectives if state.story else ()
    timed = [(time, each) for each in objectives if not each.optional and (time := _time_of(each.when)) is not None]
    if not timed:
        return None
    time, first = min(timed, key=lambda pair: pair[0])
    return _Deadline(time, f"“{first.name}” ends the battle {time_in_words(first.when, ruleset.clock)}")


def _soonest(ruleset: AnyRuleset, state: State, objective: Objective, reserves: Reserves) -> int | None:
    """The first round or tick in which anyone who would do could be in its place. None if that is not known."""
    assert state.story
    if (goal := objective.when.reaches or objective.when.holds) is None:
        return None
    one, place, times = objective.when.reaches and objective.when.reaches.unit, state.story.plot.place(goal.place), []
    for each in ruleset.standings(state):
        if each.alive and (each.name == one if one else state.sides[each.side] == goal.side):
            start, at = reserves.get(each.name, (max(1, state.clock), each.at))
            if at is None or (speed := ruleset.top_speed(state, each.name)) is None:
                return None
            if speed or place.contains(at):
                times.append(start - 1 + ceil(max(place.gap_from(at)) / (speed or 1)))
    return min(times, default=None)


def _too_late(ruleset: AnyRuleset, state: State, reserves: Reserves) -> Iterator[DeadEnd]:
    if state.story is None or (deadline := _deadline(ruleset, state)) is None:
        return
    for each in state.story.to_come():
        soonest = _soonest(ruleset, state, each, reserves) if isinstance(each, Objective) else None
        if (_time_of(each.when) or 0) > deadline.time:
            yield DeadEnd(each.name, f"“{each.name}” can never come, since {deadline.words}.")
        elif soonest and soonest > deadline.time:
            too_far = f"Even at top speed, “{each.name}” cannot be met before {ruleset.clock} {soonest}"
            yield DeadEnd(each.name, f"{too_far}, and {deadline.words}.")
    for name, (start, _) in reserves.items():
        if start > deadline.time:
            yield DeadEnd(name, f"{name} would come on in {ruleset.clock} {start}, but {deadline.words}.")


def dead_ends(ruleset: AnyRuleset, state: State, reserves: Reserves | None = None) -> list[DeadEnd]:
    unhurt = islice(_unhurt(ruleset, state, ruleset.standings(state)), MOST_UNHURT)
    return [*unhurt, *_too_late(ruleset, state, reserves or {})]


def paths_by_name(spec: AnySpec) -> dict[str, Path]:
    """Of everything that a sentence can be about."""
    paths: dict[str, Path] = {each.name: ("objectives", place, "name") for place, each in enumerate(spec.objectives)}
    paths |= {each.name: ("events", place, "name") for place, each in enumerate(spec.events)}
    return paths | {name: path for path, name in spec.names()}


def dead_end_warnings(ruleset: AnyRuleset, spec: AnySpec) -> list[Fault]:
    """For a scenario that has no errors."""
    brought = brought_by_events(spec)  # perhaps sooner than their own time
    units = [unit for side in spec.sides for unit in side.units if fold(unit.name) not in brought]
    reserves = {
        unit.name: (unit.arrives, getattr(unit, "at", None)) for unit in units if 0 < (unit.arrives or 0) < ON_CUE
    }
    found, paths = dead_ends(ruleset, draw_up(ruleset, spec), reserves), paths_by_name(spec)
    return [Fault(paths.get(each.about, ())[:-1], each.words, warning=True) for each in found]
