"""A spectator's log, as Discord's Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from wartable.core.awaited import awaited_player, player_to_act
from wartable.core.log import entries
from wartable.core.referee import Referee
from wartable.core.seat import Seat

MOST_CHARACTERS = 2000  # in a message
LONGEST_LINE = 900  # escaping may double it, and it must still fit a message
STEPS_RECALLED = 20  # to say where an undo has left the battle
SPECTATOR = Seat()
# Marks that format or mention anywhere; the colon of a link or an emoji; and what would begin a list.
_MARKS = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")


def as_text(words: str, emphasis: str = "") -> list[str]:
    """Lines in which Discord shows the words as they were typed."""
    lines = textwrap.wrap(" ".join(words.split()), LONGEST_LINE, break_on_hyphens=False)
    escaped = (_MARKS.sub(r"\\\g<0>", line) for line in lines)
    return [f"{emphasis}{line}{emphasis}" for line in escaped]


def log_lines(referee: Referee, first: int, last: int) -> Iterator[str]:
    for entry in entries(referee.history.steps(first, last), first, SPECTATOR):
        yield from as_text(entry.text, "**" if entry.heading else "")


def undone_lines(referee: Referee, back_to: int) -> list[str]:
    first = max(0, back_to - STEPS_RECALLED)
    standing = [entry.text for entry in entries(referee.history.steps(first, back_to), first, SPECTATOR)]
    where = f"just after this: {standing[-1]}" if standing else "the start."
    return as_text(f"Undone by the GM. The battle is back to {where}", "*")


def move_lines(referee: Referee) -> list[str]:
    """Nothing, unless a person is due."""
    if referee.state.outcome or referee.due is None or referee.opponent_is_due:
        return []
    side = referee.state.sides[referee.due]
    player = awaited_player(referee, SPECTATOR) if referee.question else player_to_act(referee, SPECTATOR)
    return as_text(f"Your move, {player} ({side})." if player else f"Your move, {side}.", "**")


def _length(text: str) -> int:
    """An emoji may be counted as two."""
    return len(text.encode("utf-16-le")) // 2


def messages(lines: Iterable[str]) -> list[str]:
    """As few as will hold the lines."""
    batched: list[str] = []
    for line in lines:
        if batched and _length(joined := f"{batched[-1]}\n{line}") <= MOST_CHARACTERS:
            batched[-1] = joined
        else:
            batched.append(line)
    return batched
