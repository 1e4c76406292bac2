"""The seats of a battle or of a war, as its save keeps them. Undo leaves them alone."""

import hmac
import secrets
import sqlite3
from dataclasses import dataclass
from typing import Any

from wartable.core.battle.referee import Referee
from wartable.core.state.seats import Seat
from wartable.storage.database import has_table

# Whose knowledge the stage shows. That is only for drawing it: its key can do no more than a spectator's.
SIDES = ("first", "second")
NEUTRAL, EVERYTHING = "neutral", "everything"
VIEWPOINTS = (*SIDES, NEUTRAL, EVERYTHING)

# A war's is made with its first seat, so one that has none, such as an exported one, has no such table.
_WAR_TABLE = (
    "CREATE TABLE IF NOT EXISTS seats "
    "(number INTEGER PRIMARY KEY AUTOINCREMENT, secret TEXT, army TEXT, character TEXT)"
)


@dataclass(frozen=True)
class Ticket:
    """A player's right to a seat. The key names its battle or its war, so that it can be checked anywhere."""

    save: str
    number: int
    secret: str
    side: int | None = None  # in a battle
    army: str = ""  # or else in a war, where it leads to a seat in each of that army's battles
    holder: str | None = None  # a character, a force or a unit; None for a whole side or army, or a spectator
    shows: str | None = None  # whose knowledge the stage shows; None for any other seat

    @property
    def key(self) -> str:
        return f"{self.save}.{self.secret}"

    def secret_in(self, battle: str) -> str:
        """For a war's, that of its seat in a battle. It is the same each time, and does not give away the war's."""
        return hmac.new(self.secret.encode(), battle.encode(), "sha256").hexdigest()[:32]

    def key_in(self, battle: str) -> str:
        return f"{battle}.{self.secret_in(battle)}"

    def leads_to(self, other: "Ticket") -> bool:
        return self.key_in(other.save) == other.key

    def seat(self, referee: Referee) -> Seat:
        shared = tuple(referee.head.shared)
        standing = referee.owners.standings.get(self.holder) if self.holder else None
        if standing and standing.character:
            return Seat(side=self.side, character=self.holder, shared=shared)
        return Seat(side=self.side, force=self.holder, shared=shared)


class Tickets:
    """The column `character` holds the name of any holder or, where there is no side, what the stage shows."""

    def __init__(self, save: str, connection: sqlite3.Connection, *, of_a_war: bool = False) -> None:
        self._save = save
        self._connection = connection
        self._of_a_war = of_a_war

    def _ticket(self, number: int, secret: str, side_or_army: Any, name: str | None) -> Ticket:
        if self._of_a_war:
            return Ticket(self._save, number, secret, army=side_or_army, holder=name)
        if side_or_army is None:
            return Ticket(self._save, number, secret, shows=name)
        return Ticket(self._save, number, secret, side=side_or_army, holder=name)

    def all(self) -> list[Ticket]:
        if self._of_a_war and not has_table(self._connection, "seats"):
            return []
        query = f"SELECT number, secret, {'army' if self._of_a_war else 'side'}, character FROM seats ORDER BY number"
        return [self._ticket(*row) for row in self._connection.execute(query)]

    def holders(self) -> set[str]:
        return {ticket.holder for ticket in self.all() if ticket.holder}

    def with_key(self, key: str) -> Ticket | None:
        matching = (ticket for ticket in self.all() if secrets.compare_digest(ticket.key.encode(), key.encode()))
        return next(matching, None)

    def add(self, side_or_army: int | str | None, holder: str | None, secret: str = "") -> Ticket:
        if self._of_a_war:
            self._connection.execute(_WAR_TABLE)
        row = (secret or secrets.token_urlsafe(18), side_or_army, holder)
        self._connection.execute("INSERT INTO seats VALUES (NULL, ?, ?, ?)", row)
        return self.all()[-1]

    def add_stage(self, shows: str) -> Ticket:
        return self.add(None, shows)

    def turn_stage(self, number: int, shows: str) -> None:
        self._connection.execute("UPDATE seats SET character = ? WHERE number = ?", (shows, number))

    def revoke(self, number: int) -> None:
        self._connection.execute("DELETE FROM seats WHERE number = ?", (number,))
