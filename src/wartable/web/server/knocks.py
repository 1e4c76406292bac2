"""The players who have asked for a seat, and wait for the GM. None of it outlasts the table."""

import secrets
import time
from dataclasses import dataclass, field

from fastapi import HTTPException

from wartable.storage.tickets import Ticket

MOST_KNOCKS = 20  # that are waiting or were turned away, at one battle or war
LASTS = 600  # seconds


@dataclass
class Knock:
    save: str
    name: str
    seat: str  # its key
    words: str  # for the GM: "Ann is back for Wren"
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # with which the player collects the seat
    since: float = field(default_factory=time.monotonic)
    ticket: Ticket | None = None
    is_turned_away: bool = False

    @property
    def is_waiting(self) -> bool:
        return not (self.ticket or self.is_turned_away)


class Knocks:
    def __init__(self) -> None:
        self._knocks: dict[str, Knock] = {}

    def _recent(self) -> list[Knock]:
        for token, knock in list(self._knocks.items()):
            if time.monotonic() - knock.since > LASTS:
                self._knocks.pop(token, None)
        return list(self._knocks.values())

    def waiting(self) -> list[Knock]:
        return [knock for knock in self._recent() if knock.is_waiting]

    def with_token(self, token: str) -> Knock | None:
        return next(
            (knock for knock in self._recent() if secrets.compare_digest(knock.token.encode(), token.encode())), None
        )

    def refuse_if_crowded(self, save: str) -> None:
        if sum(knock.save == save and not knock.ticket for knock in self._recent()) >= MOST_KNOCKS:
            raise HTTPException(429, "Too many have asked to join. Tell your GM, who can make a new invitation.")

    def add(self, knock: Knock) -> None:
        self.refuse_if_crowded(knock.save)
        self._knocks[knock.token] = knock

    def forget(self, save: str) -> None:
        for knock in self._recent():
            if knock.save == save:
                self._knocks.pop(knock.token, None)
