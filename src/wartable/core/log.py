"""Turns events into the words that a seat may read."""

from collections import defaultdict
from dataclasses import dataclass, field

from wartable.core.dice import Dice, Modifiers, added, edge
from wartable.core.events import Roll, Rolled, Told
from wartable.core.history import Step
from wartable.core.seat import Seat
from wartable.core.words import counted, listed, signed


@dataclass
class Working:
    """One roll, as far as a seat may see it."""

    title: str  # "Harrow Pikes, Attack"
    brief: str  # "Attack 17 against 13"
    text: str
    outcome: str
    side: int
    faces: tuple[int, ...] = ()
    who: str = ""
    name: str = ""  # of the roll


@dataclass
class Entry:
    """What one order did, or a heading. `step` is where the battle stood after it."""

    step: int
    text: str = ""
    heading: bool = False
    rolls: list[Working] = field(default_factory=list)


def _sum(modifiers: Modifiers) -> str:
    return "".join(f" {signed(amount)[0]} {abs(amount)} {label}" for label, amount in modifiers if amount)


def _made_of(modifiers: Modifiers) -> str:
    return f" ({_sum(modifiers).removeprefix(' +').strip() or 0})" if len(modifiers) > 1 else ""


def _sees_working(roll: Roll, seat: Seat) -> bool:
    return seat.knows_numbers(roll.side) and (not roll.revealing or seat.knows_numbers(1 - roll.side))


def _sees_target(roll: Roll, seat: Seat) -> bool:
    return bool(roll.against) and seat.knows_numbers(1 - roll.side if roll.opposed else roll.side)


def _dice(roll: Roll) -> str:
    if roll.kind == "pool":
        return counted(len(roll.sides), "die", "dice") + _made_of(roll.dice)
    if roll.kind == "total":
        return str(Dice(roll.sides))
    if roll.advantage and roll.disadvantage:
        return f"d20 ({listed(roll.advantage)} cancelled by {listed(roll.disadvantage)})"
    if better := edge(roll.advantage, roll.disadvantage):
        return (
            f"d20 with {'advantage' if better > 0 else 'disadvantage'} ({listed(roll.advantage + roll.disadvantage)})"
        )
    return "d20"


def _target(roll: Roll, seat: Seat) -> str:
    if not _sees_target(roll, seat):
        return ""
    return f" against {roll.against_name} {added(roll.against)}{_made_of(roll.against)}"


def asked(roll: Roll, seat: Seat) -> str:
    """A roll that is awaited, for the seat that must roll it."""
    if not _sees_working(roll, seat):
        return str(Dice(roll.sides))
    return f"{_dice(roll)}{_sum(roll.bonus)}{_target(roll, seat)}"


def _working(rolled: Rolled, seat: Seat) -> Working:
    roll = rolled.roll
    title = f"{roll.who}, {roll.name}"
    if not _sees_working(roll, seat):
        return Working(
            title, roll.name, "Rolled behind the screen.", rolled.outcome, roll.side, (), roll.who, roll.name
        )
    natural = counted(rolled.natural, "success", "successes") if roll.kind == "pool" else rolled.natural
    total = f"{_sum(roll.bonus)} = {rolled.total}" if _sum(roll.bonus) else ""
    text = f"{_dice(roll)}{', typed' if rolled.typed else ''}: {natural}{total}{_target(roll, seat)}."
    brief = f"{roll.name} {rolled.total}" + (f" against {added(roll.against)}" if _sees_target(roll, seat) else "")
    return Working(title, brief, text, rolled.outcome, roll.side, rolled.faces, roll.who, roll.name)


def _may_read(told: Told, seat: Seat) -> bool:
    if told.style == "secret":
        return seat.commands(told.side)
    return told.style != "numbers" or seat.knows_numbers(told.side)


def _tell_apart(rolls: list[Working]) -> None:
    """Where several make the same roll, as for initiative, each is named."""
    rollers: dict[str, set[str]] = defaultdict(set)
    for roll in rolls:
        rollers[roll.name].add(roll.who)
    for roll in rolls:
        if len(rollers[roll.name]) > 1:
            roll.brief = f"{roll.who}, {roll.brief}"


def entries(steps: list[Step], first: int, seat: Seat) -> list[Entry]:
    """The log of a run of steps, the first of which has that number."""
    log: list[Entry] = []
    serial = None
    for number, step in enumerate(steps, first):
        for event in step.events:
            if not isinstance(event, Told | Rolled):
                continue
            if isinstance(event, Told) and event.style == "heading":
                log.append(Entry(number, event.text.format(*event.facts), heading=True))
                continue
            if isinstance(event, Told) and not _may_read(event, seat):
                continue
            if step.serial != serial or log[-1].heading:
                serial = step.serial
                log.append(Entry(number))
            log[-1].step = number
            if isinstance(event, Told):
                log[-1].text = f"{log[-1].text} {event.text.format(*event.facts)}".strip()
            else:
                log[-1].rolls.append(_working(event, seat))
    for entry in log:
        _tell_apart(entry.rolls)
        entry.text = entry.text or f"{listed(dict.fromkeys(roll.title for roll in entry.rolls))}."
    return log
