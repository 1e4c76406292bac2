"""The check that the tactics know only what a player of their side knows."""

from dataclasses import replace
from itertools import islice
from random import Random

from wartable.core import defaults
from wartable.core.quick_fate import QuickFate
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.state import State, copied
from wartable.core.story.spec import Objective, StoryEvent, When
from wartable.testing.subject import Subject, require

ORDERS_CHECKED = 60


def _with_secrets(ruleset: AnyRuleset, spec: AnySpec) -> AnySpec:
    """Each side gains a reserve and a secret objective, and an event is yet to come."""
    for number in (0, 1):
        sides = list(spec.sides)
        side, enemy = sides[number], sides[1 - number]
        reserve = ruleset.muster.recruit(spec, number).model_copy(update={"arrives": 5 * ruleset.round_length})
        sides[number] = side.model_copy(update={"units": [*side.units, reserve]})
        secret = Objective(name=f"Secret {number}", side=side.name, when=When(lost=enemy.units[0].name), secret=True)
        spec = spec.model_copy(update={"sides": sides, "objectives": [*spec.objectives, secret]})
    event = StoryEvent(name="Yet to come", when=When(cue=True))
    return spec.model_copy(update={"events": [*spec.events, event]})


def _as_known_to(ruleset: AnyRuleset, state: State, side: int) -> State:
    """The same battle, without whatever is hidden from that side."""
    known = copied(state)
    if story := known.story:
        name, plot = state.sides[side], story.plot
        objectives = tuple(each for each in plot.objectives if each.side == name or not each.secret)
        events = tuple(each for each in plot.events if each.name in story.happened)
        story.plot = replace(plot, objectives=objectives, events=events)
    if ruleset.remove is not defaults.refuse:
        for unit in ruleset.standings(state):
            if unit.reserve and unit.alive and not unit.character and (unit.side != side or unit.on_cue):
                ruleset.remove(known, unit.name, QuickFate(Random(0), defaults.first_option))
    return known


def the_tactics_know_no_secret(subject: Subject) -> None:
    """They are given no dice, so an order that follows from the state alone cannot depend on the seed either."""
    ruleset = subject.ruleset
    secretive = replace(subject, spec=_with_secrets(ruleset, subject.spec))
    for name in ["steady", "cunning"] if ruleset.cunning else ["steady"]:
        tactic = ruleset.tactics[name]
        for state in islice(secretive.states(9, (name, name)), ORDERS_CHECKED):
            if state.outcome or state.turn is None:
                continue
            before, known = copied(state), _as_known_to(ruleset, state, state.turn)
            order, fair_order = tactic.order(state, tactic.weights), tactic.order(known, tactic.weights)
            require(state == before, f"`{name}` changes the state. Only read it there.")
            require(
                order == fair_order,
                f"`{name}` gives '{order}', but '{fair_order}' without the enemy's reserves, its secret objectives "
                "and the events to come. Go only by what the side's players know, and roll no dice.",
            )
