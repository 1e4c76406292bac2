"""Checks a story against the names of its battle, and draws the battle up with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from wartable.core.contract import defaults
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Fault, Forbidden, Path, named, unknown_name, used_twice
from wartable.core.orders.overrides import standing_of
from wartable.core.scenario.paths import set_at
from wartable.core.scenario.spec import AnySpec, SpecT, with_forces_spelt_alike
from wartable.core.scenario.story import NewValues, Objective, StoryEvent, Then, When
from wartable.core.state.progress import Plot, Story
from wartable.core.state.standing import ON_CUE
from wartable.core.state.state import State
from wartable.core.words import fold, listed

Happening = TypeVar("Happening", Objective, StoryEvent)
UNIT, ANYONE = "unit", "unit or character"
SIDE, PLACE, HAPPENING = "side", "place", "event or objective"

NameInStory = tuple[Path, str, str]  # where a name is written, what it must be the name of, and the name


@dataclass
class Cast:
    """Who and what a story can name, and how long it has."""

    sides: list[str]
    units: list[str]
    characters: list[str] = field(default_factory=list)
    has_places: bool = False
    clock: str = "round"
    time_limit: int | None = None
    effects_lacking: tuple[str, ...] = ()  # those that its ruleset cannot carry out


def _in_condition(path: Path, when: When) -> Iterator[NameInStory]:
    if name := when.lost or when.hurt:
        yield path, ANYONE, name
    elif when.happened:
        yield path, HAPPENING, when.happened
    elif detail := when.losses or when.reaches or when.holds:
        for key, kind in (("side", SIDE), ("unit", ANYONE), ("place", PLACE)):
            if name := getattr(detail, key, None):
                yield (*path, key), kind, name


def _in_effect(path: Path, then: Then) -> NameInStory:
    if then.set:
        return (*path, "set", "unit"), ANYONE, then.set.unit
    return (*path, then.key), UNIT, then.arrive or then.withdraw or ""


def mentions(happening: Objective | StoryEvent, path: Path = ()) -> Iterator[NameInStory]:
    for inner, part in happening.when.parts((*path, "when")):
        yield from _in_condition(inner, part)
    if isinstance(happening, Objective):
        yield (*path, "side"), SIDE, happening.side
    else:
        yield from (_in_effect((*path, "then", place), then) for place, then in enumerate(happening.then))


def with_paths(plot: Plot) -> list[tuple[Path, Objective | StoryEvent]]:
    objectives = [(("objectives", place), each) for place, each in enumerate(plot.objectives)]
    return [*objectives, *((("events", place), each) for place, each in enumerate(plot.events))]


def names_by_kind(plot: Plot, cast: Cast) -> dict[str, list[str]]:
    return {
        UNIT: cast.units,
        ANYONE: cast.units + cast.characters,
        SIDE: cast.sides,
        PLACE: [place.name for place in plot.places],
        HAPPENING: [each.name for each in plot.happenings],
    }


def _by_folded_name(names: Iterable[str]) -> dict[str, list[str]]:
    bearers = defaultdict(list)
    for name in names:
        bearers[fold(name)].append(name)
    return bearers


def _wrong_names(plot: Plot, cast: Cast) -> Iterator[Fault]:
    known = names_by_kind(plot, cast)
    bearers = {kind: _by_folded_name(names) for kind, names in known.items()}
    for path, happening in with_paths(plot):
        for inner, kind, name in mentions(happening, path):
            if not bearers[kind][fold(name)]:
                yield unknown_name(inner, kind, name, known[kind])
            elif kind == ANYONE and len(bearers[kind][fold(name)]) > 1:
                yield Fault(inner, f"'{name}' could mean more than one unit or character. Rename one of them.")


def _wrong_times(plot: Plot, cast: Cast) -> Iterator[Fault]:
    for path, happening in with_paths(plot):
        for inner, part in happening.when.parts((*path, "when")):
            time = part.at or part.after or (part.holds.rounds if part.holds else 0)
            if cast.time_limit is not None and time > cast.time_limit:
                message = f"This needs {cast.clock} {time}, and the battle ends with {cast.clock} {cast.time_limit}."
                yield Fault(inner, message)


def _loops(plot: Plot) -> Iterator[Fault]:
    written = {fold(each.name): (path, each) for path, each in with_paths(plot)}
    waits_for = {
        name: [fold(part.happened) for _, part in each.when.parts() if part.happened]
        for name, (_, each) in written.items()
    }
    try:
        TopologicalSorter(waits_for).prepare()
    except CycleError as error:
        loop = [written[name] for name in error.args[1][:-1]]
        names = listed(f"'{each.name}'" for _, each in loop)
        yield Fault(
            (*loop[0][0], "when"),
            f"This is a loop: {names} {'wait for each other' if loop[1:] else 'waits for itself'}.",
        )


def plot_faults(plot: Plot, cast: Cast) -> Iterator[Fault]:
    if plot.places and not cast.has_places:
        yield Fault(("places",), "This game has no map, and so no places.")
    yield from used_twice((("places", number, "name"), place.name) for number, place in enumerate(plot.places))
    names = (((*path, "name"), each.name) for path, each in with_paths(plot))
    yield from used_twice(names, ". Events and objectives all need different names.")
    yield from _wrong_names(plot, cast)
    yield from _wrong_times(plot, cast)
    yield from _loops(plot)
    for number, event in enumerate(plot.events):
        for place, then in enumerate(event.then):
            if then.key in cast.effects_lacking:
                yield Fault(("events", number, "then", place), f"In this game, an event cannot make a unit {then.key}.")


def _respelt(happening: Happening, spellings: dict[str, dict[str, list[str]]]) -> Happening:
    written = happening.written()
    for path, kind, name in mentions(happening):
        set_at(written, path, spellings[kind][fold(name)][0])
    return happening.model_validate(written)


def spelt_out(plot: Plot, cast: Cast) -> Plot:
    """For a plot without faults."""
    spellings = {kind: _by_folded_name(names) for kind, names in names_by_kind(plot, cast).items()}
    objectives = tuple(_respelt(objective, spellings) for objective in plot.objectives)
    return Plot(plot.places, objectives, tuple(_respelt(event, spellings) for event in plot.events))


# Drawing up.


def plot_of(spec: AnySpec) -> Plot:
    return Plot(tuple(spec.places), tuple(spec.objectives), tuple(spec.events))


def cast_of(ruleset: AnyRuleset, spec: AnySpec) -> Cast:
    sides = [side.name for side in spec.sides]
    units = [unit.name for side in spec.sides for unit in side.units]
    has_places = ruleset.muster.ground is not None
    effects = {"arrive": ruleset.arrive, "withdraw": ruleset.withdraw}
    lacking = tuple(key for key, effect in effects.items() if effect is defaults.refuse)
    return Cast(sides, units, list(spec.character_names()), has_places, ruleset.clock, spec.time_limit(), lacking)


def brought_by_events(spec: AnySpec) -> set[str]:
    """The names of those units, folded."""
    return {fold(then.arrive) for event in spec.events for then in event.then if then.arrive}


def held_back(spec: SpecT) -> SpecT:
    """A unit that an event brings is in reserve until then, unless it has an earlier time of its own."""
    brought = brought_by_events(spec)
    sides = []
    for side in spec.sides:
        units = [
            unit.model_copy(update={"arrives": ON_CUE}) if fold(unit.name) in brought and unit.arrives is None else unit
            for unit in side.units
        ]
        sides.append(side.model_copy(update={"units": units}))
    return spec.model_copy(update={"sides": sides})


def draw_up(ruleset: AnyRuleset, spec: AnySpec) -> State:
    """The battle before any die is rolled."""
    spec = with_forces_spelt_alike(spec)
    if not (spec.places or spec.objectives or spec.events):
        plain: State = ruleset.deploy(spec)
        return plain
    plot = spelt_out(plot_of(spec), cast_of(ruleset, spec))
    state: State = ruleset.deploy(held_back(spec))
    state.story = Story(state.sides, plot)
    return state


def story_faults(ruleset: AnyRuleset, spec: AnySpec) -> Iterator[Fault]:
    return plot_faults(plot_of(spec), cast_of(ruleset, spec))


def _check_values(ruleset: AnyRuleset, state: State, new: NewValues) -> None:
    dials = {dial.name: dial for dial in ruleset.dials(state, standing_of(ruleset, state, new.unit).name)}
    for key, typed in new.values.items():
        named("number or condition", key, dials).read(typed)


def effect_faults(ruleset: AnyRuleset, state: State, events: Iterable[StoryEvent]) -> Iterator[Fault]:
    """What is wrong with the values that events set, which only a battle that is drawn up can say."""
    for number, event in enumerate(events):
        for place, then in enumerate(event.then):
            try:
                if then.set:
                    _check_values(ruleset, state, then.set)
            except Forbidden as refusal:
                yield Fault(("events", number, "then", place, "set"), str(refusal))
