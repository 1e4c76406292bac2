"""Turns events into the words that a seat may read."""

from collections import defaultdict
from dataclasses import dataclass, field

from wartable.core.battle.history import Step
from wartable.core.chance.dice import Dice, Modifiers, added, edge
from wartable.core.chance.events import Changed, Event, Roll, Rolled, Says, Told
from wartable.core.chance.fate import Choice
from wartable.core.state.seats import Seat
from wartable.core.words import counted, listed, signed


@dataclass
class ShownRoll:
    """One roll, as far as a seat may see it."""

    title: str  # "Harrow Pikes, Attack"
    brief: str  # "Attack 17 against 13"
    text: str
    outcome: str
    side: int
    faces: tuple[int, ...] = ()
    who: str = ""
    name: str = ""  # of the roll
    target: str | None = None


@dataclass
class Entry:
    """What one order did, or a heading. `step` is where the battle stood after it."""

    step: int
    text: str = ""
    heading: bool = False
    rolls: list[ShownRoll] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # "Harrow Pikes: remaining from 6 to 5."
    banner: str = ""  # the words of an event
    reminders: list[str] = field(default_factory=list)  # these are in its text too

    def add(self, sentence: str) -> None:
        self.text = f"{self.text} {sentence}".strip()


def _sum(modifiers: Modifiers) -> str:
    return "".join(f" {signed(amount)[0]} {abs(amount)} {label}" for label, amount in modifiers if amount)


def _made_of(modifiers: Modifiers) -> str:
    return f" ({_sum(modifiers).removeprefix(' +').strip() or 0})" if len(modifiers) > 1 else ""


def sees_working(roll: Roll, seat: Seat) -> bool:
    return seat.knows_numbers(roll.side) and (not roll.revealing or seat.knows_numbers(1 - roll.side))


def sees_target(roll: Roll, seat: Seat) -> bool:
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
    if not sees_target(roll, seat):
        return ""
    return f" against {roll.against_name} {added(roll.against)}{_made_of(roll.against)}"


def asked(roll: Roll, seat: Seat) -> str:
    """A roll that is awaited, for the seat that must roll it."""
    if not sees_working(roll, seat):
        return str(Dice(roll.sides))
    return f"{_dice(roll)}{_sum(roll.bonus)}{_target(roll, seat)}"


def stakes_of(choice: Choice, seat: Seat) -> str:
    exactly, roughly = choice.stakes
    return exactly if seat.knows_numbers(0) and seat.knows_numbers(1) else roughly


def title_of(roll: Roll) -> str:
    return f"{roll.who}, {roll.name}" + (f" against {roll.target}" if roll.target else "")


def _sum_of(rolled: Rolled) -> str:
    """The dice and every term, which add up to the total."""
    roll, bonus = rolled.roll, _sum(rolled.roll.bonus)
    if rolled.as_called:
        return f"{_dice(roll)}{bonus}, taken as called: {rolled.total}"
    if roll.kind == "total" and not roll.sides:
        return f"No dice: {rolled.total}{_made_of(roll.bonus)}"
    natural = counted(rolled.natural, "success", "successes") if roll.kind == "pool" else rolled.natural
    return f"{_dice(roll)}{', typed' if rolled.typed else ''}: {natural}" + (
        f"{bonus} = {rolled.total}" if bonus else ""
    )


def _working(rolled: Rolled, seat: Seat) -> ShownRoll:
    roll = rolled.roll
    working = ShownRoll(title_of(roll), roll.name, "Rolled behind the screen.", rolled.outcome, roll.side)
    working.who, working.name, working.target = roll.who, roll.name, roll.target
    if sees_working(roll, seat):
        working.text, working.faces = f"{_sum_of(rolled)}{_target(roll, seat)}.", rolled.faces
        working.brief += f" {rolled.total}" + (f" against {added(roll.against)}" if sees_target(roll, seat) else "")
    return working


def _change_in_words(changed: Changed, seat: Seat) -> str | None:
    if changed.secret and not seat.commands(changed.side):
        return None
    seen = [str(change) for change in changed.changes if change.open or seat.knows_numbers(changed.side)]
    return f"{changed.who}: {'; '.join(seen)}." if seen else None


def _may_read(told: Told, seat: Seat) -> bool:
    if told.style in ("secret", "reminder"):
        return seat.commands(told.side)
    return told.style != "numbers" or seat.knows_numbers(told.side)


def _tell_apart(rolls: list[ShownRoll]) -> None:
    """Where several make the same roll, as for initiative, each is named. So is each target of an area."""
    rollers: dict[str, set[str]] = defaultdict(set)
    targets: dict[tuple[str, str], set[str | None]] = defaultdict(set)
    for roll in rolls:
        rollers[roll.name].add(roll.who)
        targets[roll.who, roll.name].add(roll.target)
    for roll in rolls:
        if len(rollers[roll.name]) > 1:
            roll.brief = f"{roll.who}, {roll.brief}"
        if roll.target and len(targets[roll.who, roll.name]) > 1:
            roll.brief = f"{roll.brief} ({roll.target})"


class _Log:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.entries: list[Entry] = []
        self.own: list[Entry] = []  # those of the present order, which may run on past a heading

    def _entry(self, number: int) -> Entry:
        if not self.own or self.entries[-1].heading:
            self.own.append(Entry(number))
            self.entries.append(self.own[-1])
        self.own[-1].step = number
        return self.own[-1]

    def _told_of(self, number: int) -> Entry:
        """An order with no words of its own, such as the end of a turn, goes with the one before."""
        if self.own:
            return self.own[0]
        return next((entry for entry in reversed(self.entries) if not entry.heading), None) or self._entry(number)

    def write(self, number: int, event: Event) -> None:
        if isinstance(event, Told) and event.style == "heading":
            self.entries.append(Entry(number, event.text.format(*event.facts), heading=True))
        elif isinstance(event, Told) and _may_read(event, self.seat):
            entry, sentence = self._entry(number), event.text.format(*event.facts)
            entry.add(sentence)
            if event.style == "reminder":
                entry.reminders.append(sentence)
        elif isinstance(event, Rolled):
            entry = self._entry(number)
            entry.rolls.append(_working(event, self.seat))
            if event.as_called and sees_working(event.roll, self.seat):
                entry.add(f"The dice cannot give the {event.total} called for {event.roll.name}, but it stands.")
        elif isinstance(event, Says):
            entry = self._entry(number)
            entry.banner = f"{entry.banner} {event.words}".strip()
        elif isinstance(event, Changed) and (words := _change_in_words(event, self.seat)):
            self._told_of(number).changes.append(words)


def entries(steps: list[Step], first: int, seat: Seat) -> list[Entry]:
    """The log of a run of steps, the first of which has that number."""
    log, serial = _Log(seat), None
    for number, step in enumerate(steps, first):
        if step.serial != serial:
            serial, log.own = step.serial, []
        for event in step.events:
            log.write(number, event)
    for entry in log.entries:
        _tell_apart(entry.rolls)
        if not entry.text:
            titles = dict.fromkeys(roll.title for roll in entry.rolls)
            entry.text = f"{listed(titles)}." if titles else " ".join(entry.changes)
    return log.entries
