"""What came of a battle, and where it turned."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256

from wartable.core.battle.log import Entry, entries
from wartable.core.battle.referee import Referee
from wartable.core.battle.tide import Cause, Reading, Swing, Tide
from wartable.core.state.seats import GM
from wartable.core.state.standing import Standing
from wartable.core.story.showing import ShownObjective, StoryView
from wartable.core.words import counted, listed, percent

# The tide's turning points, in words.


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


# The report of what came of a battle. A war stores it, so a new field needs a default.


BAR_LENGTH = 20  # letters


def _toll(name: str, fell: int, fought: int) -> str:
    if fought == 1:
        return f"{name} fell."
    return f"{fell:,} of the {fought:,} {name} fell." if fell < fought else f"The {fought:,} {name} all fell or fled."


@dataclass(frozen=True)
class ArmyAfter:
    name: str
    units: list[Standing]
    characters: list[Standing]
    met: list[ShownObjective]
    unmet: list[ShownObjective] = field(default_factory=list)
    fell_before: dict[str, int] = field(default_factory=dict)  # how many each unit was short when the battle began

    @property
    def lost(self) -> list[Standing]:
        return [unit for unit in self.units if not unit.alive]

    @property
    def losses(self) -> str:
        return f"{len(self.lost) or 'None'} of {counted(len(self.units), 'unit')} lost"

    @property
    def heads(self) -> dict[str, tuple[int, int]]:
        """How many fell, of those who fought. Units whose names differ only in a number are counted together."""
        heads: dict[str, tuple[int, int]] = {}
        for unit in self.units:
            if unit.heads and (unit.alive or not unit.left):
                name, (left, whole) = re.sub(r"^The | \d+$", "", unit.name), unit.heads
                fought = max(left, whole - self.fell_before.get(unit.name, 0))
                fell_so_far, fought_so_far = heads.get(name, (0, 0))
                heads[name] = (fell_so_far + fought - left, fought_so_far + fought)
        return heads

    @property
    def tolls(self) -> list[str]:
        return [_toll(name, fell, fought) for name, (fell, fought) in self.heads.items() if fell]


@dataclass(frozen=True)
class Report:
    name: str
    game: str
    harm: str
    currency: str
    over: bool
    winner: int | None
    result: str
    when: str
    reason: str
    armies: list[ArmyAfter]

    @property
    def ending(self) -> str:
        """A short mark, which differs if the battle has ended otherwise for anyone."""
        everyone = [each for army in self.armies for each in (*army.units, *army.characters)]
        fates = sorted((each.name, each.side, each.alive, each.size[0], each.status) for each in everyone)
        met = sorted(objective.name for army in self.armies for objective in army.met)
        return sha256(json.dumps([self.over, self.winner, fates, met]).encode()).hexdigest()[:16]

    def left(self, unit: Standing) -> str:
        if unit.headcount == 1:
            return f"strength {unit.strength:,} of {unit.full:,}"
        now, whole = unit.heads or unit.size
        return f"{now:,} of {whole:,} members" if unit.members else f"{now:,} of {whole:,}"

    def achieved(self, objective: ShownObjective) -> str:
        return objective.name + (f", for a reward of {objective.reward:,} {self.currency}" if objective.reward else "")

    def deeds(self, character: Standing) -> str:
        often = {1: "", 2: " twice"}
        objects: dict[tuple[str, str], list[str]] = defaultdict(list)  # "led": each unit that was led
        for deed, times in Counter(character.deeds).items():
            objects[deed.verb, deed.manner].append(deed.whom + often.get(times, f" {times} times"))
        done = [" ".join(f"{verb} {listed(whom)} {manner}".split()) for (verb, manner), whom in objects.items()]
        # Not in the ruleset's harm, since a character may deal hit points where a unit deals casualties.
        sentence = "; ".join([*done, f"dealt {character.dealt:,} damage"] if character.dealt else done)
        return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def report_of(name: str, referee: Referee) -> Report:
    ruleset, state = referee.ruleset, referee.state
    standings = ruleset.standings(state)
    objectives = StoryView(ruleset, state, GM).objectives
    at_the_start = ruleset.standings(referee.history.state(0))
    armies = [
        ArmyAfter(
            side,
            [unit for unit in standings if unit.side == number and not unit.character],
            [character for character in standings if character.side == number and character.character],
            [objective for objective in objectives if objective.side == number and objective.met],
            [objective for objective in objectives if objective.side == number and not objective.met],
            {unit.name: unit.heads[1] - unit.heads[0] for unit in at_the_start if unit.side == number and unit.heads},
        )
        for number, side in enumerate(state.sides)
    ]
    if state.outcome:
        result = f"Victory for {state.winner}" if state.winner else "A draw"
    else:
        result = "The battle is not over" if state.begun else "The battle has not begun"
    return Report(
        name=name,
        game=ruleset.title,
        harm=ruleset.harm,
        currency=ruleset.muster.currency,
        over=state.outcome is not None,
        winner=state.outcome.winner if state.outcome else None,
        result=result,
        when=f"{ruleset.clock.capitalize()} {state.clock}" if state.begun else "",
        reason=state.outcome.reason if state.outcome else "",
        armies=armies,
    )


def escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup, wherever on a line it stands."""
    line = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)


def _army(report: Report, army: ArmyAfter) -> list[str]:
    names = f": {listed(unit.name for unit in army.lost)}" if army.lost else ""
    lines = [f"## {escaped(army.name)}", "", escaped(" ".join([f"{army.losses}{names}.", *army.tolls])), ""]
    lines += [f"| Unit | How it stands | Left | {report.harm.capitalize()} dealt |", "|---|---|--:|--:|"]
    lines += [
        f"| {escaped(unit.name)} | {escaped(unit.status)} | {report.left(unit)} | {unit.dealt} |" for unit in army.units
    ]
    if army.met:
        met = [f"- {escaped(report.achieved(objective))}" for objective in army.met]
        lines += ["", "### Objectives met", "", *met]
    if army.unmet:
        lines += ["", "### Objectives not met", "", *(f"- {escaped(objective.name)}" for objective in army.unmet)]
    if army.characters:
        lines += ["", "### Characters", ""]
    for character in army.characters:
        status = f" ({character.status})" if character.status else ""
        deeds = f": {report.deeds(character)}" if report.deeds(character) else ""
        lines.append(f"- {escaped(character.name + status + deeds)}")
    return [*lines, ""]


def _entry(entry: Entry) -> str:
    if entry.heading:
        return f"\n### {escaped(entry.text)}\n"
    rolls = "; ".join(f"{roll.brief}: {roll.outcome}" if roll.outcome else roll.brief for roll in entry.rolls)
    return f"- {escaped(entry.text)}" + (f" *({escaped(rolls)})*" if rolls else "")


def _bar(first: float, second: float) -> str:
    """The first side's chance from the left, and the other's from the right."""
    left, right = round(first * BAR_LENGTH), round(second * BAR_LENGTH)
    return ("█" * left).ljust(BAR_LENGTH - right, "·").ljust(BAR_LENGTH, "░")


def _tide(referee: Referee, tide: Tide) -> list[str]:
    first, second = map(escaped, referee.state.sides)
    lines = ["## The tide of battle", "", f"| Chance to win | {first} █ | | {second} ░ |", "|---|--:|---|--:|"]
    for reading in tide.by_round():
        cells = when_of(referee, reading.clock), percent(reading.wins[0]), _bar(*reading.wins), percent(reading.wins[1])
        lines.append(f"| {' | '.join(cells)} |")
    lines += ["", "### Turning points", ""]
    points = turning_points(referee, tide)
    lines += [
        f"- **{point.when}: {escaped(point.title)}.** {escaped(point.happened)} {escaped(point.figures)}"
        for point in points
    ]
    if tide.unfinished:
        lines += ["", "The tide was still being measured when this was written."]
    elif not points:
        lines.append("No one order turned this battle.")
    return [*lines, ""]


def as_markdown(name: str, referee: Referee, tide: Tide | None = None) -> str:
    report = report_of(name, referee)
    summary = ". ".join(filter(None, (report.result, report.when, report.reason.removesuffix("."))))
    lines = [f"# {escaped(name)}", "", f"{escaped(summary)}.", ""]
    for army in report.armies:
        lines += _army(report, army)
    if tide:
        lines += _tide(referee, tide)
    log = entries(referee.history.steps(0, referee.head.at), 0, GM)
    lines += ["## The log", "", *(map(_entry, log) if log else ["Nothing has happened yet."])]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"
