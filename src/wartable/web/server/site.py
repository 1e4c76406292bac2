"""What one running table holds."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from fastapi import Depends, Request

from wartable.campaign.store import Wars
from wartable.campaign.war_file import Relocation
from wartable.core.battle.battle import Scenario
from wartable.drafts.library import Library
from wartable.storage.battles import Saves
from wartable.storage.disk import write_whole
from wartable.storage.invitations import Invitations
from wartable.storage.pace import Pace
from wartable.storage.pictures import Pictures
from wartable.storage.tickets import Ticket
from wartable.web.discord.channels import Channels
from wartable.web.server.addresses import Addresses
from wartable.web.server.jobs import Jobs
from wartable.web.server.knocks import Knocks
from wartable.web.server.live import Live, Polls
from wartable.web.server.watching import Watches

# Remembers why keys stopped working, so that their holders can be told, and nobody else.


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

    def note(self, tickets: Iterable[Ticket], cause: Literal["revoked", "deleted"]) -> None:
        self._causes = causes = self._causes | {_digest(ticket.key): cause for ticket in tickets}
        with suppress(OSError):  # a full disk must not stop the GM from deleting a battle
            write_whole(self._file, "".join(f"{digest} {why}\n" for digest, why in causes.items()).encode())

    def explain(self, key: str) -> str | None:
        return WORDS.get(self._causes.get(_digest(key), ""))


class Edition:
    """The book that this table takes its monsters and spells from, until the GM picks another."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "edition"
        self._chosen = self._file.read_text("utf-8", "replace") if self._file.is_file() else ""

    def among(self, editions: list[str], picked: str) -> str:
        if picked in editions and picked != self._chosen:
            self._chosen = picked
            with suppress(OSError):  # a full disk must not stop the GM from looking something up
                write_whole(self._file, picked.encode())
        return self._chosen if self._chosen in editions else next(iter(editions), "")


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    source: str  # the id of the battle or the draft that it was made from, or else empty
    of_a_draft: bool = False
    changes: tuple[str, ...] = ()  # the offers that were taken, by which it is a copy


@dataclass(frozen=True)
class Site:
    folder: Path  # the data folder
    key: str  # the GM's
    addresses: Addresses
    lost_seats: LostSeats
    saves: Saves
    library: Library
    live: Live
    polls: Polls
    jobs: Jobs
    watches: Watches
    pace: Pace
    edition: Edition
    wars: Wars
    discord: Channels
    invitations: Invitations
    knocks: Knocks = field(default_factory=Knocks)
    codes_on_stage: dict[str, tuple[str, int]] = field(default_factory=dict)  # by battle: whose, and at which step
    studies: dict[str, Study] = field(default_factory=dict)
    endings: dict[str, tuple[tuple[int, int], str]] = field(default_factory=dict)  # of each battle, at a version

    @property
    def mover(self) -> Relocation:
        return Relocation(self.wars, self.saves, self.library, Pictures(self.folder))


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
