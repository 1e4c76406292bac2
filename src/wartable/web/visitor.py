"""Someone at the table: the GM, or the holder of a seat's key."""

from dataclasses import dataclass

from wartable.core.seat import GM, Seat
from wartable.files.saves import SavedBattle
from wartable.files.tickets import Ticket

GM_COOKIE = "wartable-gm"
SEAT_COOKIE = "wartable-seat-"


@dataclass(frozen=True)
class Visitor:
    ticket: Ticket | None  # None is the GM

    def seat(self, saved: SavedBattle) -> Seat:
        return self.ticket.seat(saved.referee) if self.ticket else GM

    @property
    def cookie(self) -> str:
        """Each seat has its own, so that the GM's browser can show the TV's screen in another window."""
        return f"{SEAT_COOKIE}{self.ticket.battle}-{self.ticket.number}" if self.ticket else GM_COOKIE
