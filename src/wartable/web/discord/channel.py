"""One webhook's thread. An order only notes that there is news, and the thread reads it from the save."""

import threading
from contextlib import suppress
from dataclasses import dataclass

from wartable.core.words import counted
from wartable.files.save_format import SaveTrouble
from wartable.files.saves import NoSuchBattle, SavedBattle, Saves
from wartable.web.discord import webhook, words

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
                for message in words.messages(self._read(battle)):
                    self._deliver(message)

    def _read(self, battle: str) -> list[str]:
        with suppress(NoSuchBattle, SaveTrouble), self._saves.read(battle) as saved:
            return self._lines(saved, self._news.pop(battle))
        self._news.pop(battle, None)  # it is deleted or damaged, as its own page says
        return []

    def _lines(self, saved: SavedBattle, news: News) -> list[str]:
        referee, present = saved.referee, saved.referee.head.at
        lines = words.as_text(saved.name, "__") if saved.id != self._last_battle else []
        if news.undone:
            lines += words.undone_lines(referee, news.after)
        after = news.after
        if present - after > MOST_STEPS_BEHIND:
            after = present - STEPS_AT_ONCE
            lines += words.as_text(f"{counted(after - news.after, 'step')} left out, to catch up.", "*")
        last = min(after + STEPS_AT_ONCE, present)
        lines += words.log_lines(referee, after + 1, last)
        if last < present:
            self.note(saved.id, last, undone=False)
        move = words.move_lines(referee) if last == present else []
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
