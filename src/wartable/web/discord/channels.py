"""Which battle is posted where."""

import threading
from dataclasses import dataclass
from pathlib import Path

from wartable.files.disk import delete_file, write_whole
from wartable.files.saves import Saves
from wartable.web.discord.channel import Channel
from wartable.web.discord.webhook import any_address, discord_address


@dataclass(frozen=True)
class Posting:
    """All that the GM's pages are told, which is never an address."""

    own: bool  # the battle has a webhook of its own
    every_battle: bool  # the table was opened with --webhook
    troubles: list[str]

    @property
    def on(self) -> bool:
        return self.own or self.every_battle


class Channels:
    """A battle's own webhook is kept beside the saves, and not in one, so that no copy of a battle has it."""

    def __init__(self, folder: Path, saves: Saves, for_every_battle: str | None) -> None:
        self._folder = folder / "webhooks"
        self._saves = saves
        self._for_every_battle = None if for_every_battle is None else any_address(for_every_battle)
        kept = filter(Path.is_file, self._folder.glob("[!.]*"))
        self._own = {file.name: file.read_text("utf-8", "replace") for file in kept}
        self._open: dict[str, Channel] = {}  # by address, since that is what Discord limits
        self._lock = threading.Lock()

    def _of(self, battle: str) -> list[Channel]:
        with self._lock:
            addresses = {address for address in (self._for_every_battle, self._own.get(battle)) if address}
            for address in addresses - self._open.keys():
                self._open[address] = Channel(address, self._saves)
            return [self._open[address] for address in addresses]

    def tell(self, battle: str, after: int, *, undone: bool = False) -> None:
        """Has the steps after this one posted. It returns at once."""
        for channel in self._of(battle):
            channel.note(battle, after, undone=undone)

    def posting(self, battle: str) -> Posting:
        troubles = [channel.trouble for channel in self._of(battle) if channel.trouble]
        return Posting(battle in self._own, self._for_every_battle is not None, troubles)

    def connect(self, battle: str, pasted: str) -> None:
        """The channel is told at once which battle this is, so that the GM sees that it works."""
        address = discord_address(pasted)
        with self._saves.read(battle) as saved:
            self.disconnect(battle)
            write_whole(self._folder / battle, address.encode(), secret=True)
            with self._lock:
                self._own[battle] = address
            self.tell(battle, saved.referee.head.at)

    def disconnect(self, battle: str) -> None:
        with self._lock:
            if battle not in self._own:
                return
            delete_file(self._folder / battle)
            address = self._own.pop(battle)
            if address in self._open and address not in (self._for_every_battle, *self._own.values()):
                self._open.pop(address).close()

    def close(self) -> None:
        with self._lock:
            for channel in self._open.values():
                channel.close()
