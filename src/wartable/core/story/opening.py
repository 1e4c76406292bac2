"""Draws up a battle with its story."""

from collections.abc import Iterable, Iterator

from wartable.core import defaults
from wartable.core.faults import Fault, Forbidden, named
from wartable.core.forces import with_forces_spelt_alike
from wartable.core.overrides import standing_of
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec, SpecT
from wartable.core.standing import ON_CUE
from wartable.core.state import State
from wartable.core.story.plotting import Cast, plot_faults, spelt_out
from wartable.core.story.progress import Plot, Story
from wartable.core.story.spec import NewValues, StoryEvent
from wartable.core.words import fold


def plot_of(spec: AnySpec) -> Plot:
    return Plot(tuple(spec.places), tuple(spec.objectives), tuple(spec.events))


def cast_of(ruleset: AnyRuleset, spec: AnySpec) -> Cast:
    sides = [side.name for side in spec.sides]
    units = [unit.name for side in spec.sides for unit in side.units]
    has_places = ruleset.muster.ground is not None
    effects = {"arrive": ruleset.arrive, "withdraw": ruleset.withdraw}
    lacking = tuple(key for key, effect in effects.items() if effect is defaults.refuse)
    return Cast(sides, units, list(spec.character_names()), has_places, ruleset.clock, spec.time_limit(), lacking)


def held_back(spec: SpecT) -> SpecT:
    """A unit that an event brings is in reserve until then, unless it has an earlier time of its own."""
    brought = {fold(then.arrive) for event in spec.events for then in event.then if then.arrive}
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
