"""Checks a story against the names of its battle, and spells them as the battle does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from wartable.core.faults import Fault, Path, unknown_name, used_twice
from wartable.core.story.progress import Plot
from wartable.core.story.spec import Objective, StoryEvent, Then, When
from wartable.core.words import fold, listed

Happening = TypeVar("Happening", Objective, StoryEvent)
UNIT, ANYONE = "unit", "unit or character"
SIDE, PLACE, HAPPENING = "side", "place", "event or objective"

Mention = tuple[Path, str, str]  # where a name is written, what it must be the name of, and the name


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


def _in_condition(path: Path, when: When) -> Iterator[Mention]:
    if name := when.lost or when.hurt:
        yield path, ANYONE, name
    elif when.happened:
        yield path, HAPPENING, when.happened
    elif detail := when.losses or when.reaches or when.holds:
        for key, kind in (("side", SIDE), ("unit", ANYONE), ("place", PLACE)):
            if name := getattr(detail, key, None):
                yield (*path, key), kind, name


def _in_effect(path: Path, then: Then) -> Mention:
    if then.set:
        return (*path, "set", "unit"), ANYONE, then.set.unit
    return (*path, then.key), UNIT, then.arrive or then.withdraw or ""


def mentions(happening: Objective | StoryEvent, path: Path = ()) -> Iterator[Mention]:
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
        holder: Any = written
        for part in path[:-1]:
            holder = holder[part]
        holder[path[-1]] = spellings[kind][fold(name)][0]
    return happening.model_validate(written)


def spelt_out(plot: Plot, cast: Cast) -> Plot:
    """For a plot without faults."""
    spellings = {kind: _by_folded_name(names) for kind, names in names_by_kind(plot, cast).items()}
    objectives = tuple(_respelt(objective, spellings) for objective in plot.objectives)
    return Plot(plot.places, objectives, tuple(_respelt(event, spellings) for event in plot.events))
