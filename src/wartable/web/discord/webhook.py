"""A webhook's address, and one post to it. The address is a secret, so no message here repeats it."""

import logging
import re
from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal

import httpx

from wartable.core.faults import BadInput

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
    address = f"https://discord.com/api/webhooks/{found['id']}/{found['token']}"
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
