"""One post to a Discord webhook."""

import logging
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal

import httpx

from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee, awaited_player, player_to_act
from wartable.core.faults import BadInput
from wartable.core.state.seats import Seat

# A spectator's log, as Discord's Markdown.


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


# A webhook's address, and one post to it. The address is a secret, so no message here repeats it.


PATIENCE_SECONDS = 10.0
LONGEST_WAIT_SECONDS = 3600.0
NO_LINK_PREVIEWS = 4  # one of a message's flags
_DISCORDS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(?P<id>\d+)/(?P<token>[\w-]+)/?"
    r"(?:\?[\w=&]*)?",
    re.ASCII | re.IGNORECASE,
)

logging.getLogger("httpx").setLevel(logging.WARNING)  # below that, it logs every address


def discord_address(pasted: str) -> str:
    """Made anew from the id and the token, so that nothing pasted on a page can lead anywhere but Discord."""
    found = _DISCORDS.fullmatch(pasted.strip())
    if not found:
        raise BadInput("That is not a Discord webhook. Its address begins with https://discord.com/api/webhooks/.")
    address = f"https://discord.com/api/v10/webhooks/{found['id']}/{found['token']}"
    thread = httpx.URL(found.group()).params.get("thread_id")
    return f"{address}?thread_id={thread}" if thread else address


def any_address(typed: str) -> str:
    refusal = BadInput("The webhook must be a whole address, beginning with https:// or http://.")
    try:
        address = httpx.URL(typed.strip())
    except httpx.InvalidURL:
        raise refusal from None
    if address.scheme not in ("http", "https") or not address.host:
        raise refusal
    return str(address)


@dataclass(frozen=True)
class Reply:
    result: Literal["posted", "limited", "silent", "refused", "deleted"]
    wait: float = 0  # the seconds that Discord asks for before the next post


def _seconds(written: object) -> float:
    """One second, where a limit does not say how long it lasts."""
    is_a_number = re.fullmatch(r"\d+(\.\d+)?", str(written))
    return min(float(str(written)), LONGEST_WAIT_SECONDS) if is_a_number else 1.0


def _retry_after(response: httpx.Response) -> object:
    try:
        return response.json()["retry_after"]
    except (ValueError, LookupError, TypeError):  # a limit set in front of Discord comes as a web page
        return response.headers.get("Retry-After")


def _reply(response: httpx.Response) -> Reply:
    if response.status_code == 429:
        return Reply("limited", _seconds(_retry_after(response)))
    if response.status_code in (401, 403, 404):
        return Reply("deleted")
    if response.is_server_error:
        return Reply("silent")
    used_up = response.headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(response.headers.get("X-RateLimit-Reset-After")) if used_up else 0
    return Reply("posted" if response.is_success else "refused", wait)


def post(address: str, content: str) -> Reply:
    try:
        response = httpx.post(
            httpx.URL(address).copy_set_param("wait", "true"),  # or a lost message is acknowledged too
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS},
            headers={"User-Agent": f"DiscordBot (wartable, {version('wartable')})"},
            timeout=PATIENCE_SECONDS,
            follow_redirects=False,
            trust_env=False,
        )
    except httpx.HTTPError:
        return Reply("silent")
    return _reply(response)
