"""Someone at the table: the GM, or the holder of a seat's key."""

from dataclasses import dataclass

from wartable.campaign.seats import WarTicket
from wartable.core.seat import GM, Seat
from wartable.files.saves import SavedBattle
from wartable.files.tickets import Ticket


@dataclass(frozen=True)
class Visitor:
    ticket: Ticket | None  # None is the GM

    def seat(self, saved: SavedBattle) -> Seat:
        return self.ticket.seat(saved.referee) if self.ticket else GM


@dataclass(frozen=True)
class WarVisitor:
    ticket: WarTicket


Anyone = Visitor | WarVisitor
