"""Remembers why keys stopped working, so that their holders can be told, and nobody else."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from wartable.campaign.seats import WarTicket
from wartable.files.disk import write_whole
from wartable.files.tickets import Ticket

WORDS = {
    "revoked": "The GM has revoked this seat. Ask for a new link to play on.",
    "deleted": "The GM has deleted this battle. Ask for a link to the next one.",
}


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


class LostSeats:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "lost-seats"
        lines = self._file.read_text("utf-8", "replace").splitlines() if self._file.is_file() else []
        self._causes = {digest: cause for digest, _, cause in (line.partition(" ") for line in lines)}

    def note(self, tickets: Iterable[Ticket | WarTicket], cause: Literal["revoked", "deleted"]) -> None:
        self._causes = causes = self._causes | {_digest(ticket.key): cause for ticket in tickets}
        with suppress(OSError):  # a full disk must not stop the GM from deleting a battle
            write_whole(self._file, "".join(f"{digest} {why}\n" for digest, why in causes.items()).encode())

    def explain(self, key: str) -> str | None:
        return WORDS.get(self._causes.get(_digest(key), ""))
