"""The seats of a battle, as its save keeps them."""

import secrets
import sqlite3
from dataclasses import dataclass

from wartable.core.battle.referee import Referee
from wartable.core.state.seats import Seat


@dataclass(frozen=True)
class Ticket:
    """A player's right to a seat. The key names its battle, so that it can be checked anywhere."""

    battle: str
    number: int
    secret: str
    side: int | None
    holder: str | None  # a character, a force or a unit; None for a whole side or a spectator
    shows: str | None = None  # whose knowledge the stage shows; None for any other seat

    @property
    def key(self) -> str:
        return f"{self.battle}.{self.secret}"

    def seat(self, referee: Referee) -> Seat:
        shared = tuple(referee.head.shared)
        standing = referee.owners.standings.get(self.holder) if self.holder else None
        if standing and standing.character:
            return Seat(side=self.side, character=self.holder, shared=shared)
        return Seat(side=self.side, force=self.holder, shared=shared)


class Tickets:
    """The column `character` holds the name of any holder or, where there is no side, what the stage shows."""

    def __init__(self, battle: str, connection: sqlite3.Connection) -> None:
        self._battle = battle
        self._connection = connection

    def all(self) -> list[Ticket]:
        rows = self._connection.execute("SELECT number, secret, side, character FROM seats ORDER BY number")
        return [
            Ticket(self._battle, number, secret, side, None, shows=name)
            if side is None
            else Ticket(self._battle, number, secret, side, holder=name)
            for number, secret, side, name in rows
        ]

    def holders(self) -> set[str]:
        return {ticket.holder for ticket in self.all() if ticket.holder}

    def with_key(self, key: str) -> Ticket | None:
        matching = (ticket for ticket in self.all() if secrets.compare_digest(ticket.key.encode(), key.encode()))
        return next(matching, None)

    def add(self, side: int | None, holder: str | None, secret: str = "") -> Ticket:
        query = "INSERT INTO seats (secret, side, character) VALUES (?, ?, ?)"
        self._connection.execute(query, (secret or secrets.token_urlsafe(18), side, holder))
        return self.all()[-1]

    def add_stage(self, shows: str) -> Ticket:
        return self.add(None, shows)

    def turn_stage(self, number: int, shows: str) -> None:
        self._connection.execute("UPDATE seats SET character = ? WHERE number = ?", (shows, number))

    def revoke(self, number: int) -> None:
        self._connection.execute("DELETE FROM seats WHERE number = ?", (number,))
