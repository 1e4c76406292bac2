"""What can be known to be hopeless with no dice: a target that nothing can hurt, and whatever comes too late."""

from collections.abc import Iterator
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
from wartable.core.state.state import State
from wartable.core.story.plotting import draw_up

MOST_UNHURT = 5  # that are named, since each is tried against the whole enemy army


class DeadEnd(NamedTuple):
    about: str  # a unit, an objective or an event
    words: str


# Targets


def can_hurt(ruleset: AnyRuleset, state: State, attacker: str, target: str) -> bool:
    orders = list(ruleset.other_attacks(state, attacker, target))
    for how in (None, "charge", "ranged"):
        with suppress(Forbidden):
            orders.append(ruleset.plain_attack(state, attacker, target, how))
    blows = (best_blow(ruleset, state, order) for order in orders)
    return any(blow is None or blow.damage for blow in blows)


def _changed_by_events(state: State) -> set[str]:
    events = state.story.plot.events if state.story else ()
    return {then.set.unit for event in events for then in event.then if then.set}


def _unhurt(ruleset: AnyRuleset, state: State, standings: list[Standing]) -> Iterator[DeadEnd]:
    if ruleset.plain_attack is defaults.refuse:
        return
    units, changed = (
        [each for each in standings if each.alive and not (each.character or each.left)],
        _changed_by_events(state),
    )
    for side in (0, 1):
        attackers = [unit.name for unit in units if unit.side != side]
        for target in (unit.name for unit in units if unit.side == side and unit.name not in changed):
            able = next((name for name in attackers if name in changed or can_hurt(ruleset, state, name, target)), None)
            if able:  # it can likely hurt the next one too
                attackers.insert(0, attackers.pop(attackers.index(able)))
            elif attackers:
                yield DeadEnd(
                    target, f"No unit of {state.sides[1 - side]} can hurt {target}, even with the best rolls."
                )


# Time


def _time_of(when: When) -> float | None:
    """For a condition that is only a time. The end of a round is half a round after its start."""
    return when.at if when.after is None else when.after + 0.5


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
    when = f"{'at the start of' if first.when.after is None else 'after'} {ruleset.clock} {int(time)}"
    return _Deadline(time, f"“{first.name}” ends the battle {when}")


def _soonest(ruleset: AnyRuleset, state: State, objective: Objective, standings: list[Standing]) -> int | None:
    """The first round or tick in which anyone who would do could be in its place. None if that is not known."""
    assert state.story
    if (goal := objective.when.reaches or objective.when.holds) is None:
        return None
    one = objective.when.reaches and objective.when.reaches.unit
    goers = [
        each for each in standings if each.alive and (each.name == one if one else state.sides[each.side] == goal.side)
    ]
    place, times = state.story.plot.place(goal.place), []
    for each in goers:
        if each.at is None or (speed := ruleset.top_speed(state, each.name)) is None:
            return None
        if speed or place.contains(each.at):
            times.append(ceil(max(place.gap_from(each.at)) / (speed or 1)))
    return max(1, state.clock) - 1 + min(times) if times else None


def _too_late(ruleset: AnyRuleset, state: State, standings: list[Standing]) -> Iterator[DeadEnd]:
    if state.story is None or (deadline := _deadline(ruleset, state)) is None:
        return
    for each in state.story.to_come():
        if (_time_of(each.when) or 0) > deadline.time:
            yield DeadEnd(each.name, f"“{each.name}” can never come, since {deadline.words}.")
        elif (
            isinstance(each, Objective) and (soonest := _soonest(ruleset, state, each, standings) or 0) > deadline.time
        ):
            too_far = f"Even at top speed, “{each.name}” cannot be met before {ruleset.clock} {soonest}"
            yield DeadEnd(each.name, f"{too_far}, and {deadline.words}.")


def dead_ends(ruleset: AnyRuleset, state: State) -> list[DeadEnd]:
    standings = ruleset.standings(state)
    return [*islice(_unhurt(ruleset, state, standings), MOST_UNHURT), *_too_late(ruleset, state, standings)]


def paths_by_name(spec: AnySpec) -> dict[str, Path]:
    """Of everything that a sentence can be about."""
    paths: dict[str, Path] = {each.name: ("objectives", place, "name") for place, each in enumerate(spec.objectives)}
    paths |= {each.name: ("events", place, "name") for place, each in enumerate(spec.events)}
    return paths | {name: path for path, name in spec.names()}


def dead_end_warnings(ruleset: AnyRuleset, spec: AnySpec) -> list[Fault]:
    """For a scenario that has no errors."""
    state, paths = draw_up(ruleset, spec), paths_by_name(spec)
    found = dead_ends(ruleset, state)
    if deadline := _deadline(ruleset, state):
        late = [unit for side in spec.sides for unit in side.units if deadline.time < (unit.arrives or 0) < ON_CUE]
        found += [DeadEnd(unit.name, f"{unit.name} can never arrive, since {deadline.words}.") for unit in late]
    return [Fault(paths.get(each.about, ())[:-1], each.words, warning=True) for each in found]
