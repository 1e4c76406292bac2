"""Listens to a battle, sets off its events, and judges its objectives."""

from dataclasses import replace
from random import Random

from wartable.core.chance.events import Falls, Meets, Merges, RoundBegins, RoundEnds, Says, Signal, Splits
from wartable.core.chance.fate import Fate
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden, named
from wartable.core.orders import overrides
from wartable.core.orders.commands import AddToStory, Cue, Set
from wartable.core.scenario.spec import AnySpec
from wartable.core.scenario.story import MOST_PARTS, Objective, StoryEvent, Then
from wartable.core.state.progress import Moment, Plot, Story, UnitLosses
from wartable.core.state.standing import Standing
from wartable.core.state.state import State, copied
from wartable.core.story.plotting import cast_of, effect_faults, plot_faults, spelt_out


def standings_in_story(ruleset: AnyRuleset, state: State) -> dict[str, Standing]:
    return {each.name: each for each in (*ruleset.bit_parts(state), *ruleset.standings(state))}


def begun_late(ruleset: AnyRuleset, state: State, spec: AnySpec) -> Story:
    """The story of a battle that had none, which makes out what it can of the fighting so far."""
    story = Story(state.sides, Plot(), ended=state.clock - 1 if state.begun else -1)
    standings = standings_in_story(ruleset, state)
    at_first = {unit.name: unit for unit in ruleset.standings(ruleset.deploy(spec))}
    for name, unit in standings.items():
        if (first := at_first.get(name)) and first.troops and not unit.reserve:
            story.troops[name] = UnitLosses(first.side, first.size[0], first.size[0])
        if not unit.alive and not unit.left and not unit.reserve:
            story.lost.append(name)
    return story


class Teller:
    def __init__(self, ruleset: AnyRuleset, state: State, story: Story, fate: Fate) -> None:
        self.ruleset = ruleset
        self.state = state
        self.story = story
        self.fate = fate
        self._standings: dict[str, Standing] | None = None  # kept through the ticks in which nothing happens
        self.telling = False

    def look_again(self) -> None:
        self._standings = None

    def _now(self) -> Moment:
        if self._standings is None:
            self._standings = standings_in_story(self.ruleset, self.state)
            self.story.take_stock(self._standings.values())
        return Moment(self.story, self.state.clock, self._standings)

    def take_stock(self) -> None:
        """Before a step, so that a unit's strength is known before it can lose any."""
        self._now()

    def hear(self, signal: Signal) -> None:
        story = self.story
        if isinstance(signal, RoundEnds):
            story.ended = signal.clock
            story.count_holders(self._now().standings.values())
        elif not isinstance(signal, RoundBegins):
            self.look_again()
        if isinstance(signal, Falls) and signal.who not in story.lost:
            story.lost.append(signal.who)
        elif isinstance(signal, Merges):
            story.merged[signal.who] = signal.into
            if signal.who in story.troops:
                story.troops[signal.who].left = 0  # they now count in the unit that they joined
        elif isinstance(signal, Splits) and signal.who in story.troops:
            story.troops[signal.off] = UnitLosses(story.troops[signal.who].side, 0, 0)

    # Judging

    def _is_due(self, happening: Objective | StoryEvent) -> bool:
        story = self.story
        return happening.name not in story.happened and self._now().is_true(
            happening.when, happening.name in story.cued
        )

    def judge(self, set_off: Objective | StoryEvent | None = None) -> None:
        """Events come first, and then objectives. Either may bring on more, until nothing is left to happen."""
        self.telling = True
        story, decisive = self.story, None
        while True:
            events = [event for event in story.plot.events if event is set_off or self._is_due(event)]
            met = [] if events else [each for each in story.plot.objectives if each is set_off or self._is_due(each)]
            if events:
                self._happen(events[0])
            elif met := [objective for objective in met if objective.optional or decisive is None]:
                self._meet(met[0])
                decisive = decisive if met[0].optional else met[0]
            else:
                break
            set_off = None if set_off and set_off.name in story.happened else set_off
        self.telling = False
        if decisive and self.state.outcome is None:
            reason = f"The objective “{decisive.name}” was met."
            self.state.end(story.sides.index(decisive.side), reason, self.fate)

    def _meet(self, objective: Objective) -> None:
        self.story.happened.append(objective.name)
        side = self.story.sides.index(objective.side)
        secret = objective.secret and objective.optional  # one that wins the battle is a secret no longer
        self.fate.signal(Meets(objective.name, side, secret))
        if secret:
            self.fate.tell_secret(side, "{} met a secret objective: {}.", objective.side, objective.name)
        elif objective.optional:
            self.fate.tell("{} met an objective: {}.", objective.side, objective.name)

    def _happen(self, event: StoryEvent) -> None:
        self.story.happened.append(event.name)
        self.state.mark_time(self.fate)
        self.fate.tell_secret(None, "Event: {}.", event.name)
        if event.say:
            self.fate.tell("{}", event.say)
            self.fate.signal(Says(event.say))
        for then in event.then:
            self._take_effect(then)
            self.look_again()

    def _take_effect(self, then: Then) -> None:
        ruleset, state, fate = self.ruleset, self.state, self.fate
        name = self.story.bearer(then.set.unit if then.set else then.arrive or then.withdraw or "")
        unit = self._now().standings.get(name)
        if unit is None or not unit.alive or unit.left:
            fate.tell_secret(None, "With {} gone, that part of the event did nothing.", name)
        elif then.set:
            self._set(Set(do="set", unit=name, values=dict(then.set.values)))
        elif then.withdraw:
            ruleset.withdraw(state, name, fate)
        elif unit.reserve:
            ruleset.arrive(state, name, fate)

    def _set(self, command: Set) -> None:
        """A refusal must not spoil the order that set the event off, so the change is first tried on a copy."""
        try:
            overrides.set_values(self.ruleset, copied(self.state), command, QuickFate(Random(0), lambda _: 0))
        except Forbidden as refusal:
            self.fate.tell_secret(None, "The event changed nothing: {}", str(refusal))
        else:
            overrides.set_values(self.ruleset, self.state, command, self.fate, "The event changed {}.")

    # The GM's own

    def cue(self, command: Cue) -> None:
        """One that waits for a cue among other things gets its cue first. Anything else is set off at once."""
        story = self.story
        happening = named("event or objective", command.name, {each.name: each for each in story.plot.happenings})
        if happening.name in story.happened:
            raise Forbidden(f"'{happening.name}' has already happened.")
        if not self.state.begun:
            raise Forbidden("Begin the battle first.")
        self.fate.tell_secret(None, "The GM cued “{}”.", happening.name)
        if any(part.cue for _, part in happening.when.parts()) and happening.name not in story.cued:
            story.cued.append(happening.name)
        else:
            self.judge(set_off=happening)

    def add(self, command: AddToStory, spec: AnySpec) -> None:
        old, standings = self.story.plot, self._now().standings.values()
        plot = Plot(
            (*old.places, *command.places), (*old.objectives, *command.objectives), (*old.events, *command.events)
        )
        if plot == old or max(map(len, (plot.places, plot.objectives, plot.events))) > MOST_PARTS:
            raise Forbidden(f"Add a place, an objective or an event. A battle has at most {MOST_PARTS} of each.")
        cast = cast_of(self.ruleset, spec)
        newcomers = [each for each in standings if each.name not in (*cast.units, *cast.characters)]
        cast = replace(
            cast,
            units=cast.units + [each.name for each in newcomers if not each.character],
            characters=cast.characters + [each.name for each in newcomers if each.character],
        )
        misplaced = self.ruleset.place_faults(self.state, command.places)
        if faults := [*plot_faults(plot, cast), *misplaced, *effect_faults(self.ruleset, self.state, command.events)]:
            raise Forbidden(" ".join(dict.fromkeys(fault.message for fault in faults)))
        self.story.plot = spelt_out(plot, cast)
        self.look_again()
        for objective in self.story.plot.objectives[len(old.objectives) :]:
            if objective.secret:
                side = self.story.sides.index(objective.side)
                self.fate.tell_secret(side, "A new secret objective for {}: {}.", objective.side, objective.name)
            else:
                self.fate.tell("A new objective for {}: {}.", objective.side, objective.name)
        for name in [place.name for place in command.places] + [event.name for event in command.events]:
            self.fate.tell_secret(None, "The GM added “{}” to the story.", name)
