"""The tide's turning points, in words."""

from dataclasses import dataclass

from wartable.core.log import entries
from wartable.core.referee import Referee
from wartable.core.seat import GM
from wartable.core.tide import Cause, Reading, Swing, Tide
from wartable.core.words import listed, percent

_TITLES: dict[Cause | None, str] = {
    "choice": "A {quality} choice by {giver}",
    "dice": "{luck} dice for {side}",
    "choice and dice": "A {quality} choice by {giver}, and {luck} dice for {side}",
    "choice or dice": "A choice or the dice: too close to tell",
    "play": "The dice, with what was decided as they fell",
    "override": "The GM’s override",
    "event": "An event",
    "giving up": "A side gave up",
}


@dataclass(frozen=True)
class TurningPoint:
    side: int
    when: str
    title: str
    happened: str  # as the log has it
    figures: str


def when_of(referee: Referee, clock: int) -> str:
    return f"{referee.ruleset.clock.capitalize()} {clock}" if clock else "The start"


def _title(sides: tuple[str, str], swing: Swing) -> str:
    rose = swing.after > swing.before
    title = _TITLES[swing.cause].format(
        side=sides[swing.side],
        luck="lucky" if rose else "unlucky",
        giver="the GM" if swing.giver is None else sides[swing.giver],
        quality="good" if rose == (swing.giver in (swing.side, None)) else "costly",
    )
    if swing.events:
        title += f"{':' if swing.cause == 'event' else ', which brought on'} {listed(swing.events)}"
    return title[0].upper() + title[1:]


def _figures(sides: tuple[str, str], swing: Swing) -> str:
    figures = f"The chance for {sides[swing.side]} went from {percent(swing.before)} to {percent(swing.after)}."
    if swing.given != swing.before:
        return f"{figures} With the order given and no die rolled, it was {percent(swing.given)}."
    return figures


def _in_words(referee: Referee, reading: Reading, swing: Swing) -> TurningPoint:
    sides, history = referee.state.sides, referee.history
    log = entries(history.steps(reading.first, reading.step), reading.first, GM)
    happened = " ".join(entry.text for entry in log if not entry.heading)
    when = when_of(referee, history.state(reading.first - 1).clock)
    return TurningPoint(swing.side, when, _title(sides, swing), happened, _figures(sides, swing))


def turning_points(referee: Referee, tide: Tide) -> list[TurningPoint]:
    return [_in_words(referee, reading, swing) for reading, swing in tide.turning_points()]
