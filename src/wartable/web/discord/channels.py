"""Which battle is posted where, and the thread that posts it."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wartable.core.words import counted
from wartable.storage.battles import NoSuchBattle, SavedBattle, Saves
from wartable.storage.database import SaveTrouble
from wartable.storage.disk import delete_file, write_whole
from wartable.web.discord import webhook
from wartable.web.discord.webhook import any_address, discord_address

# One webhook's thread. An order only notes that there is news, and the thread reads it from the save.


PAUSE_SECONDS = 0.5  # before each post, which gathers quick orders into one, and keeps under five in two seconds
LONGEST_RETRY_SECONDS = 30.0
STEPS_AT_ONCE = 100  # the battle is locked while they are read
MOST_STEPS_BEHIND = 1000
TROUBLES = {
    "silent": "Discord is not answering. Wartable keeps trying, and will then post what was missed.",
    "refused": "Discord refused the last message, which is lost. A forum's webhook needs ?thread_id= and a post's id.",
    "deleted": "Discord says that the webhook was deleted, or is not allowed. Nothing more is sent to it.",
}


@dataclass
class News:
    """What the channel has yet to hear of one battle. However much happens, it takes no more room."""

    after: int  # the last step that needs no telling
    undone: bool = False


class Channel:
    def __init__(self, address: str, saves: Saves) -> None:
        self.trouble = ""
        self._address = address
        self._saves = saves
        self._news: dict[str, News] = {}  # a battle's is touched only under that battle's lock
        self._last_battle = ""
        self._last_move: list[str] = []
        self._woken = threading.Event()
        self._closed = threading.Event()
        # A daemon, so that a post that hangs cannot keep the table from closing.
        threading.Thread(target=self._run, name="discord", daemon=True).start()

    def note(self, battle: str, after: int, *, undone: bool) -> None:
        with self._saves.lock(battle):
            news = self._news.setdefault(battle, News(after))
            news.after = min(news.after, after)
            news.undone |= undone
        self._woken.set()

    def close(self) -> None:
        self._closed.set()
        self._woken.set()

    def _run(self) -> None:
        while self._woken.wait() and not self._closed.wait(PAUSE_SECONDS):
            self._woken.clear()
            for battle in list(self._news):
                for message in webhook.messages(self._read(battle)):
                    self._deliver(message)

    def _read(self, battle: str) -> list[str]:
        with suppress(NoSuchBattle, SaveTrouble), self._saves.read(battle) as saved:
            return self._lines(saved, self._news.pop(battle))
        self._news.pop(battle, None)  # it is deleted or damaged, as its own page says
        return []

    def _lines(self, saved: SavedBattle, news: News) -> list[str]:
        referee, present = saved.referee, saved.referee.head.at
        lines = webhook.as_text(saved.name, "__") if saved.id != self._last_battle else []
        if news.undone:
            lines += webhook.undone_lines(referee, news.after)
        after = news.after
        if present - after > MOST_STEPS_BEHIND:
            after = present - STEPS_AT_ONCE
            lines += webhook.as_text(f"{counted(after - news.after, 'step')} left out, to catch up.", "*")
        last = min(after + STEPS_AT_ONCE, present)
        lines += webhook.log_lines(referee, after + 1, last)
        if last < present:
            self.note(saved.id, last, undone=False)
        move = webhook.move_lines(referee) if last == present else []
        if lines or move != self._last_move:
            lines += move
        self._last_battle, self._last_move = saved.id, move
        return lines

    def _deliver(self, message: str) -> None:
        """Tries until Discord has taken it or refused it."""
        pause = PAUSE_SECONDS
        while not self._closed.is_set():
            reply = webhook.post(self._address, message)
            self.trouble = TROUBLES.get(reply.result, "")
            if reply.result == "deleted":  # Discord restricts those who keep trying
                self.close()
            self._closed.wait(max(reply.wait, pause))
            if reply.result in ("posted", "refused"):
                return
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)


# All the channels.


@dataclass(frozen=True)
class Posting:
    """All that the GM's pages are told, which is never an address."""

    own: bool  # the battle has a webhook of its own
    every_battle: bool  # the table was opened with --webhook
    troubles: list[str]

    @property
    def on(self) -> bool:
        return self.own or self.every_battle


def _in_todays_form(kept: str) -> str:
    """One that was kept with no version would get a version that Discord has given up."""
    return kept.replace("/api/webhooks/", "/api/v10/webhooks/", 1)


class Channels:
    """A battle's own webhook is kept beside the saves, and not in one, so that no copy of a battle has it."""

    def __init__(self, folder: Path, saves: Saves, for_every_battle: str | None) -> None:
        self._folder = folder / "webhooks"
        self._saves = saves
        self._for_every_battle = None if for_every_battle is None else any_address(for_every_battle)
        kept = filter(Path.is_file, self._folder.glob("[!.]*"))
        self._own = {file.name: _in_todays_form(file.read_text("utf-8", "replace")) for file in kept}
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
