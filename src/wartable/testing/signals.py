"""The check that a ruleset marks the big moments that its standings show."""

from collections.abc import Sequence
from random import Random

from wartable.core.events import Event
from wartable.core.signals import Arrives, Falls, Merges, RoundBegins, RoundEnds, Splits
from wartable.core.standing import Standing
from wartable.testing.subject import ENDLESS, MOST_ORDERS, Subject, require


def _require_comings_and_goings(before: list[Standing], after: list[Standing], events: Sequence[Event]) -> None:
    gone = {event.who for event in events if isinstance(event, Falls | Merges)}
    arrived = {event.who for event in events if isinstance(event, Arrives)}
    alive = {unit.name for unit in after if unit.alive}
    in_the_open = {unit.name for unit in after if unit.alive and not unit.reserve and not unit.character}
    lost_a_unit = {unit.side for unit in before if unit.name in gone and not unit.character}
    for unit in before:
        with_their_unit = unit.character and unit.side in lost_a_unit  # its signal may stand for theirs
        if unit.alive and unit.name not in alive and not with_their_unit:
            require(unit.name in gone, f"{unit.name} is lost with no signal. Add `fate.signal(Falls(name))` there.")
        if unit.reserve and unit.name in in_the_open:
            require(unit.name in arrived, f"{unit.name} comes with no signal. Add `fate.signal(Arrives(name))` there.")
    split_off = {event.off for event in events if isinstance(event, Splits)}
    for name in in_the_open - {unit.name for unit in before}:
        advice = "Signal `Splits(parent, name)` for a part of a unit, or `Arrives(name)` for fresh troops."
        require(name in arrived | split_off, f"{name} appears with no signal. {advice}")


def _require_rounds_in_order(events: Sequence[Event], clock: int) -> None:
    advice = "Move the clock only with `state.end_round` and then `state.begin_round`."
    marks = [event for event in events if isinstance(event, RoundBegins | RoundEnds)]
    require(marks, f"No round ever begins. {advice}")
    first = marks[0].clock
    for place, mark in enumerate(marks):
        due = (RoundEnds if place % 2 else RoundBegins)(first + place // 2)
        require(mark == due, f"{mark} is signalled where {due} is due. {advice}")
    require(marks[-1].clock == clock, f"The clock ends at {clock}, but its last signal is {marks[-1]}. {advice}")


def the_signals_agree_with_the_standings(subject: Subject) -> None:
    table, pick = subject.table(2), Random(2)
    while not table.state.outcome:
        require(table.head.at < MOST_ORDERS, ENDLESS)
        table.give(pick.choice(table.listed()) if pick.random() < 0.15 else {"do": "auto"})
    steps = table.history.steps(0, table.head.at)
    before = subject.ruleset.standings(table.history.state(0))
    events: list[Event] = []
    for number, step in enumerate(steps):
        events += step.events
        if not step.question:  # an order that waits has changed nothing yet
            after = subject.ruleset.standings(table.history.state(number))
            _require_comings_and_goings(before, after, events)
            before, events = after, []
    _require_rounds_in_order([event for step in steps for event in step.events], table.state.clock)
