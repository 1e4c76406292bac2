"""The seats of a war, as its save keeps them. Undo leaves them alone."""

import hmac
import secrets
import sqlite3
from dataclasses import dataclass

from wartable.storage.database import has_table

# It is made with the first seat, so a war that has none, such as an exported one, has no such table.
_TABLE = (
    "CREATE TABLE IF NOT EXISTS seats "
    "(number INTEGER PRIMARY KEY AUTOINCREMENT, secret TEXT, army TEXT, character TEXT)"
)


@dataclass(frozen=True)
class WarTicket:
    """A player's right to see one army, and to a seat in each of its battles."""

    war: str
    number: int
    secret: str
    army: str  # its id
    character: str | None  # None for the whole army

    @property
    def key(self) -> str:
        return f"{self.war}.{self.secret}"

    def secret_in(self, battle: str) -> str:
        """That of its seat in a battle. It is the same each time, and does not give away the war's."""
        return hmac.new(self.secret.encode(), battle.encode(), "sha256").hexdigest()[:32]

    def key_in(self, battle: str) -> str:
        return f"{battle}.{self.secret_in(battle)}"


class WarTickets:
    def __init__(self, war: str, connection: sqlite3.Connection) -> None:
        self._war = war
        self._connection = connection

    def all(self) -> list[WarTicket]:
        if not has_table(self._connection, "seats"):
            return []
        rows = self._connection.execute("SELECT number, secret, army, character FROM seats ORDER BY number")
        return [WarTicket(self._war, *row) for row in rows]

    def add(self, army: str, character: str | None) -> None:
        self._connection.execute(_TABLE)
        row = (secrets.token_urlsafe(18), army, character)
        self._connection.execute("INSERT INTO seats VALUES (NULL, ?, ?, ?)", row)

    def revoke(self, ticket: WarTicket) -> None:
        self._connection.execute("DELETE FROM seats WHERE number = ?", (ticket.number,))
