"""Measures the tide of battle, and tells a choice from a lucky roll."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from wartable.analysis.estimate import Gain, Sample, chance_of, gain_of
from wartable.analysis.trials import Trial, run_trials
from wartable.analysis.workers import AnyWorkers
from wartable.core.battle.history import History, Step
from wartable.core.battle.tide import LEAST_SWING, Cause, Reading, Swing
from wartable.core.chance.events import Rolled
from wartable.core.chance.fate import Choice
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.orders.commands import AddToStory, Begin, Concede, Cue, read_order
from wartable.core.state.state import Order, State

BATTLES_A_READING = 200
BATTLES_A_SWING = 600  # for each of the chances that are compared

T = TypeVar("T")
Measuring = Generator[None, None, T]  # it pauses after each batch of battles


@dataclass(frozen=True)
class Moment:
    """One finished order, with all of its steps."""

    first: int
    steps: list[Step]
    before: State
    after: State

    @classmethod
    def around(cls, history: History, number: int) -> Self:
        """That of which this step is a part. Step 0 is the field as it was drawn up."""
        first = last = number
        while first and history.steps(first - 1, first - 1)[0].question:
            first -= 1
        while history.steps(last, last)[0].question:
            last += 1
        return cls(first, history.steps(first, last), history.state(max(0, first - 1)), history.state(last))

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    def new_events(self) -> tuple[str, ...]:
        earlier, story = self.before.story.happened if self.before.story else [], self.after.story
        if story is None:
            return ()
        return tuple(
            each.name for each in story.plot.events if each.name in story.happened and each.name not in earlier
        )


def _samples(
    ruleset: AnyRuleset, trials: Sequence[Trial], battles: int, seed: str, pool: AnyWorkers
) -> Measuring[list[Sample]]:
    for tallies in run_trials(ruleset, trials, battles, seed, pool):  # noqa: B007
        yield
    return [tally.sample() for tally in tallies]


def reading_of(ruleset: AnyRuleset, moment: Moment, pool: AnyWorkers) -> Measuring[Reading]:
    """Every reading has the same dice, so an order that changes nothing leaves the line level."""
    (sample,) = yield from _samples(ruleset, [Trial(moment.after, notes_luck=True)], BATTLES_A_READING, "tide", pool)
    return Reading(moment.first, moment.last, moment.after.clock, (sample.estimate(0).win, sample.estimate(1).win))


def _outside_play(order: Order) -> Cause | None:
    """The cause of any swing at a step that was not an ordinary order."""
    if isinstance(order, Cue | AddToStory):
        return "event"
    if isinstance(order, Concede):
        return "giving up"
    return "override" if order.gm_only and not isinstance(order, Begin) else None


def _cause_in_play(moment: Moment, whole: Gain, of_order: Gain, of_the_rest: Gain) -> Cause:
    """A part is named only if it is clear of the noise, and went the way that the whole did."""
    order_told, rest_told = (not part.within_noise and part.mean * whole.mean > 0 for part in (of_order, of_the_rest))
    someone_chose = any(isinstance(step.question, Choice) for step in moment.steps)
    rolled = any(isinstance(event, Rolled) for step in moment.steps for event in step.events)
    boosted = any(answer.boost for answer in moment.steps[-1].answers)
    if not rolled:
        return "choice"
    if rest_told and (someone_chose or boosted):  # which a forecast cannot tell from the dice
        return "play"
    if order_told:
        return "choice and dice" if rest_told else "choice"
    return "dice" if rest_told or not of_order.mean else "choice or dice"


def _side_to_follow(before: Sample, after: Sample) -> int:
    """The one whose chance rose; or the one whose chance fell, if that went mostly to a draw."""
    gains = [after.estimate(side).win - before.estimate(side).win for side in (0, 1)]
    return gains.index(max(gains) if max(gains) >= -min(gains) / 2 else min(gains))


def swing_of(ruleset: AnyRuleset, moment: Moment, pool: AnyWorkers) -> Measuring[Swing]:
    """On dice other than the readings', so that the noise which drew the eye is not measured again."""
    order = read_order(ruleset, moment.steps[-1].order)
    outside_play = _outside_play(order)
    was_a_choice = not outside_play and moment.before.begun and order != ruleset.steady(moment.before)
    trials = [Trial(moment.before, notes_luck=True), Trial(moment.after, notes_luck=True)]
    if was_a_choice:
        trials.insert(1, Trial(moment.before, orders=[order], notes_luck=True))
    samples = yield from _samples(ruleset, trials, BATTLES_A_SWING, f"swing/{moment.last}", pool)

    side = _side_to_follow(samples[0], samples[-1])
    results = [sample.results(side) for sample in samples]
    before, given, after = results[0], results[-2], results[-1]
    whole, cause = gain_of(after, before), None
    if not whole.within_noise and abs(whole.mean) >= LEAST_SWING:
        cause = outside_play or _cause_in_play(moment, whole, gain_of(given, before), gain_of(after, given))
    chances = chance_of(before), chance_of(given), chance_of(after)
    return Swing(side, *chances, cause, moment.before.turn, moment.new_events())
