"""The changes that can tip a battle: to an army, to a reserve's arrival and to a countdown."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from wartable.analysis.dead_ends import dead_ends
from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.reasons import MOSTLY
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.battle import Scenario
from wartable.core.contract.muster import Change
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import value_at
from wartable.core.scenario.story import Objective
from wartable.core.state.standing import ON_CUE
from wartable.core.validation import validate
from wartable.core.words import find, listed, unknown

Kind = Hashable  # changes of one kind are alike, so that trying one tells of the rest

ROSTER = "the number of units"  # which can be locked, like a unit
FOLLOWERS = ("remaining", "troops", "weight", "relays")  # they change only along with some other field
COUNTDOWN_STEP = 0.15  # of its length
MUCH_LONGER = (1.5, 2.5, 5)
HOPELESS = 0.1  # a side's chance
MOST_TRIED, WORTH_OFFERING = 4, 5  # changes, and the points by which one must move the chance


class Edit(NamedTuple):
    """A change as it is told."""

    about: str  # a unit or an objective
    kind: Kind
    words: str
    was: str = ""  # empty for a unit that comes or goes
    now: str = ""
    undoes: object = None  # the values that the same fields had
    sets: object = None
    adds: int = 0  # to the army's units: 1, or -1


@dataclass(frozen=True)
class Adjustment:
    edit: Edit
    path: Path  # of the unit or the objective
    scenario: Scenario  # once it is made


@dataclass(frozen=True)
class Offer:
    change: Adjustment
    forecast: Forecast  # with it made


def _remade(scenario: Scenario, path: Path, becomes: Any) -> Scenario | None:
    """With one item of a list replaced, added or dropped. None if that is faulty, as when the story names what goes."""
    data, place = scenario.spec.written(), int(path[-1])
    value_at(data, path[:-1])[place : place + 1] = [becomes.written()] if becomes else []
    try:
        spec, warnings = validate(scenario.ruleset, data)
    except BadInput:
        return None
    return replace(scenario, spec=spec, warnings=tuple(warnings))


class _Proposed(NamedTuple):
    edit: Edit
    path: Path
    becomes: Any

    def made(self, scenario: Scenario) -> Adjustment | None:
        changed = _remade(scenario, self.path, self.becomes)
        return Adjustment(self.edit, self.path, changed) if changed else None


# Units


def _of_a_unit(scenario: Scenario, side: int, change: Change[Any]) -> _Proposed:
    """Changes to the same fields are alike, whatever the unit. So are units of one price that come or go."""
    units = scenario.spec.sides[side].units
    old = None if change.place is None else units[change.place]
    path = ("sides", side, "units", len(units) if change.place is None else change.place)
    unit: Any = old or change.becomes
    if old is None or change.becomes is None:
        price = scenario.ruleset.muster.cost(scenario.spec, unit)
        return _Proposed(Edit(unit.name, (ROSTER, price), change.words, adds=-1 if old else 1), path, change.becomes)
    before, after = old.written(), change.becomes.written()
    keys = tuple(sorted(key for key in before | after if before.get(key) != after.get(key) and key not in FOLLOWERS))
    undoes, sets = ([written.get(key) for key in keys] for written in (before, after))
    return _Proposed(Edit(unit.name, keys, change.words, change.was, change.now, undoes, sets), path, change.becomes)


def _arriving(scenario: Scenario, place: int, unit: Any, time: int) -> Change[Any]:
    return Change.step(
        place, f"arriving in {scenario.ruleset.clock} {unit.arrives}", str(time), unit.changed(arrives=time)
    )


def _arrivals(scenario: Scenario, side: int, sooner: bool) -> Iterator[Change[Any]]:
    step = -scenario.ruleset.round_length if sooner else scenario.ruleset.round_length
    for place, unit in enumerate(scenario.spec.sides[side].units):
        if unit.arrives and unit.arrives < ON_CUE and unit.arrives + step >= 1:
            yield _arriving(scenario, place, unit, unit.arrives + step)


def _of_an_army(scenario: Scenario, side: int, stronger: bool) -> list[_Proposed]:
    """The dearest units come first, since a change counts most there."""
    spec, muster = scenario.spec, scenario.ruleset.muster
    costs = [muster.cost(spec, unit) for unit in spec.sides[side].units]
    changes = [*muster.changes(spec, side, stronger), *_arrivals(scenario, side, stronger)]
    changes.sort(key=lambda change: 0 if change.place is None else costs[change.place], reverse=True)
    return [_of_a_unit(scenario, side, change) for change in changes]


# Countdowns


def _time_of(objective: Objective) -> int:
    return objective.when.after or objective.when.at or 0


def countdowns(scenario: Scenario) -> dict[int, Objective]:
    """By place, the objectives that win the battle when their time comes."""
    return {place: each for place, each in enumerate(scenario.spec.objectives) if _time_of(each) and not each.optional}


def _retimed(scenario: Scenario, place: int, time: int) -> _Proposed:
    objective = scenario.spec.objectives[place]
    about, was = f"“{objective.name}”", f"{scenario.ruleset.clock} {_time_of(objective)}"
    edit = Edit(
        about, objective.name, f"Change {about} from {was} to {time}", was, str(time), _time_of(objective), time
    )
    return _Proposed(edit, ("objectives", place), objective.changed(when={objective.when.key: time}))


def _of_countdowns(scenario: Scenario, side: int, stronger: bool) -> Iterator[_Proposed]:
    """A side gains if its own is shorter, or its enemy's is longer."""
    for place, objective in countdowns(scenario).items():
        is_its_own = bool(find(objective.side, [scenario.spec.sides[side].name]))
        step = max(1, round(_time_of(objective) * COUNTDOWN_STEP))
        if (time := _time_of(objective) + (-step if is_its_own == stronger else step)) >= 1:
            yield _retimed(scenario, place, time)


# What balancing may do


def lockable(scenario: Scenario) -> list[str]:
    units = [unit.name for side in scenario.spec.sides for unit in side.units]
    return [ROSTER, *(each.name for each in countdowns(scenario).values()), *units]


def locks_named(scenario: Scenario, typed: Collection[str]) -> set[str]:
    known, locks = lockable(scenario), set()
    for name in typed:
        if (found := find(name, known)) is None:
            raise BadInput(unknown("unit or countdown to lock", name, known))
        locks.add(found)
    return locks


def _is_locked(edit: Edit, locks: Collection[str]) -> bool:
    return edit.about in locks or edit.kind in locks or (bool(edit.adds) and ROSTER in locks)


def one_of_each_kind(
    scenario: Scenario, side: int, stronger: bool, tried: Collection[str], locks: Collection[str] = ()
) -> Iterator[Adjustment]:
    """`tried` holds scenarios as JSON."""
    found: set[Kind] = set()
    for proposed in (*_of_an_army(scenario, side, stronger), *_of_countdowns(scenario, side, stronger)):
        if proposed.edit.kind not in found and not _is_locked(proposed.edit, locks):
            made = proposed.made(scenario)
            if made and made.scenario.spec.model_dump_json() not in tried:
                found.add(proposed.edit.kind)
                yield made


def _told_together(edits: Sequence[Edit]) -> str | None:
    """All that is done to one thing. None if it comes to nothing."""
    first, last = edits[0], edits[-1]
    if not last.was:  # it goes, or it has only just come
        return None if edits[1:] and not first.was else last.words
    steps = []
    for kind in dict.fromkeys(edit.kind for edit in edits if edit.was):
        alike = [edit for edit in edits if edit.kind == kind]
        if alike[0].undoes != alike[-1].sets:
            steps.append(f"from {alike[0].was} to {alike[-1].now}")
    if not first.was:
        return first.words + (f", and change that {listed(steps)}" if steps else "")
    return f"Change {first.about} {listed(steps)}" if steps else None


def in_words(edits: Sequence[Edit]) -> list[str]:
    """One line for each thing that is changed."""
    things = dict.fromkeys(edit.about for edit in edits)
    return list(filter(None, (_told_together([edit for edit in edits if edit.about == about]) for about in things)))


# The change that a forecast's reasons call for


def openings(scenario: Scenario, side: int, locks: Collection[str] = ()) -> Iterator[Adjustment]:
    """Those by which a side could hurt a target that its objective names, and that it cannot hurt now."""

    def unhurt(version: Scenario) -> set[str]:
        return {each.about for each in dead_ends(version.ruleset, version.drawn_up())}

    own = [each for each in scenario.spec.objectives if find(each.side, [scenario.spec.sides[side].name])]
    quarries = [name for each in own if not each.optional for name in each.when.quarries()]
    if not quarries:
        return
    targets = {name for name in unhurt(scenario) if find(name, quarries) and name not in locks}
    for proposed in _of_an_army(scenario, 1 - side, stronger=False) if targets else ():
        made = proposed.made(scenario) if proposed.edit.about in targets and proposed.edit.was else None
        if made and made.edit.about not in unhurt(made.scenario):
            yield made


def longer_countdowns(
    scenario: Scenario, side: int, met: Mapping[str, float], locks: Collection[str] = ()
) -> Iterator[Adjustment]:
    """Ever longer, for those by which the side mostly loses. `met` has the chance of each objective."""
    for place, countdown in countdowns(scenario).items():
        is_against_it = not find(countdown.side, [scenario.spec.sides[side].name])
        if is_against_it and met[countdown.name] >= MOSTLY and countdown.name not in locks:
            times = dict.fromkeys(ceil(_time_of(countdown) * longer) for longer in MUCH_LONGER)
            yield from filter(None, (_retimed(scenario, place, time).made(scenario) for time in times))


def _obvious(scenario: Scenario, forecast: Forecast) -> Iterator[Adjustment | None]:
    spec, met = scenario.spec, {each.name: each.chance for each in forecast.objectives}
    for side in (0, 1):
        yield from openings(scenario, side)
    for side in (0, 1):
        yield from longer_countdowns(scenario, side, met) if forecast.sides[side].win < HOPELESS else ()
    for side, army in enumerate(spec.sides):
        for place, unit in enumerate(army.units):
            if forecast.length_at(MOSTLY) < (unit.arrives or 0) < ON_CUE:
                halfway = max(1, forecast.length_at(0.5) // 2)
                yield _of_a_unit(scenario, side, _arriving(scenario, place, unit, halfway)).made(scenario)


def obvious_changes(scenario: Scenario, forecast: Forecast) -> Iterator[Adjustment]:
    """For a target that cannot be hurt, a countdown that leaves no time, or a reserve that comes too late."""
    return filter(None, _obvious(scenario, forecast))


def offering(scenario: Scenario, now: Forecast, pool: AnyWorkers) -> Iterator[tuple[float, Offer | None]]:
    """The last thing given holds the first obvious change that makes a difference, on the dice of the forecast."""
    for change in islice(obvious_changes(scenario, now), MOST_TRIED):
        state = change.scenario.drawn_up()
        for done, so_far in forecasting(scenario.ruleset, state, None, now.seed, {}, pool, within=WORTH_OFFERING):
            offer = Offer(change, so_far)
            yield done, None
        if 100 * abs(offer.forecast.sides[0].win - now.sides[0].win) > WORTH_OFFERING:
            yield 1, offer
            return
