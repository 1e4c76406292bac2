"""Keeps every screen up to date: a change is drawn once for each kind of seat, and given to all that wait."""

import asyncio
import time
import zlib
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Query
from fastapi.responses import HTMLResponse, PlainTextResponse, Response
from starlette.concurrency import run_in_threadpool

from wartable.core.state.seats import GM, Seat
from wartable.storage.battles import NoSuchBattle, SavedBattle, Saves
from wartable.storage.database import SaveTrouble
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import with_token

# Someone at the table: the GM, or the holder of a seat's key.


@dataclass(frozen=True)
class Visitor:
    ticket: Ticket | None  # None is the GM

    def seat(self, saved: SavedBattle) -> Seat:
        return self.ticket.seat(saved.referee) if self.ticket else GM


# Drawing.


Drawn = dict[tuple[object, ...], Any]  # what the pages of one moment share
TRUSTED_FOR = 1  # second after a battle is read: a screen that has that revision just waits for the next


def seating_of(saved: SavedBattle) -> int:
    """Changes with who is seated, which decides whose roll it is. A new seat is no new revision: orders still count."""
    return zlib.crc32(repr(sorted(saved.referee.seated)).encode())


@dataclass(eq=False)
class _Watcher:
    visitor: Visitor
    revision: int  # of what its screen shows
    seating: int | None  # likewise; None for a screen that does not say
    page: str | None = ""  # the newest only, so that a slow phone skips what it missed; None once it has no seat
    fresh: asyncio.Event = field(default_factory=asyncio.Event)

    def shows(self, revision: int, seating: int) -> bool:
        return self.revision == revision and self.seating in (None, seating)


class Live:
    def __init__(self, saves: Saves, draw: Callable[[SavedBattle, Seat, Drawn], str]) -> None:
        self.saves = saves
        self.draw = draw
        self.latest: dict[str, tuple[object, Drawn]] = {}  # each battle's last moment that was drawn, and its pages
        self.last_read: dict[str, tuple[int, int, float]] = {}  # revision, seating and time, until the battle changes
        self.watchers: dict[str, set[_Watcher]] = defaultdict(set)
        self.loop: asyncio.AbstractEventLoop | None = None
        self.turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # each battle is drawn by one thread at a time
        self.queued: set[str] = set()  # battles with a drawing that has yet to start
        self.paced: set[str] = set()  # battles that never stand still, and are drawn only when they say so

    def changed(self, battle: str) -> None:
        """Called from any thread, once the change is saved."""
        self.last_read.pop(battle, None)
        if self.loop and self.watchers.get(battle):
            asyncio.run_coroutine_threadsafe(self._refresh(battle), self.loop)

    def _is_up_to_date(self, battle: str, watcher: _Watcher) -> bool:
        if not (last_read := self.last_read.get(battle)):
            return False
        revision, seating, read_at = last_read
        return watcher.shows(revision, seating) and time.monotonic() - read_at < TRUSTED_FOR

    def _drawn_at(self, battle: str, moment: object) -> Drawn:
        """Kept for a screen that asks late, or whose poll ended while a great battle was being drawn."""
        if battle not in self.latest or self.latest[battle][0] != moment:
            self.latest[battle] = moment, {}
        return self.latest[battle][1]

    def _pages(self, battle: str, watchers: list[_Watcher]) -> dict[_Watcher, str | None]:
        pages: dict[_Watcher, str | None] = {}
        try:
            with self.saves.read(battle) as saved:
                revision, seating = saved.referee.head.revision, seating_of(saved)
                self.last_read[battle] = revision, seating, time.monotonic()
                tickets = [None, *saved.tickets.all()]
                drawn = self._drawn_at(battle, (revision, tickets))
                for watcher in watchers:
                    if watcher.visitor.ticket not in tickets:
                        pages[watcher] = None
                    elif not watcher.shows(revision, seating):
                        watcher.revision, watcher.seating = revision, seating
                        seat = watcher.visitor.seat(saved)
                        page = drawn.get((seat,)) or self.draw(saved, seat, drawn)
                        drawn[seat,] = page
                        pages[watcher] = with_token(page)
        except (NoSuchBattle, SaveTrouble):
            self.latest.pop(battle, None)
            return dict.fromkeys(watchers)
        return pages

    async def _refresh(self, battle: str) -> None:
        if battle in self.queued:
            return
        self.queued.add(battle)
        async with self.turns[battle]:
            self.queued.discard(battle)
            for watcher, page in (await run_in_threadpool(self._pages, battle, list(self.watchers[battle]))).items():
                watcher.page = page
                watcher.fresh.set()

    async def next_page(self, battle: str, visitor: Visitor, revision: int, seating: int | None) -> str | None:
        """Waits until the page is not the one that the screen has. None once it has no seat."""
        self.loop = asyncio.get_running_loop()
        watcher = _Watcher(visitor, revision, seating)
        self.watchers[battle].add(watcher)
        try:
            if battle not in self.paced and not self._is_up_to_date(battle, watcher):
                self.changed(battle)
            await watcher.fresh.wait()
            return watcher.page
        finally:
            self.watchers[battle].discard(watcher)


# Long polling: a screen asks for its next page, and waits for it. Unlike a stream, that crosses any proxy.


USUAL_WAIT = 4  # seconds. A screen that hears nothing for 4 more knows that its line is dead.
LONGEST_WAIT = 55  # which a screen asks for online, where requests are counted. Proxies give up at 60.
Wait = Annotated[int, Query(ge=0, le=LONGEST_WAIT)]


def mark_of(news: object) -> str:
    """What a screen hands back, to say which news it has."""
    return str(zlib.crc32(repr(news).encode()))


class Polls:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._waits: set[asyncio.Timeout] = set()
        self._expected_by: dict[Ticket, float] = {}

    async def _within(self, seconds: int, reply: Awaitable[Response]) -> Response:
        """204 if nothing happens."""
        wait = asyncio.timeout(seconds)
        self._waits.add(wait)
        try:
            async with wait:
                return await reply
        except TimeoutError:
            return Response(status_code=204)
        finally:
            self._waits.remove(wait)

    async def next_page(self, battle: str, visitor: Visitor, revision: int, seating: int | None, wait: int) -> Response:
        """The page, once it is not the one that the screen has. 410 if the seat is gone."""

        async def reply() -> Response:
            page = await self._live.next_page(battle, visitor, revision, seating)
            return HTMLResponse(page) if page else Response(status_code=410)

        self.hear_from(visitor.ticket, wait)
        return await self._within(wait, reply())

    async def next_news(self, news: Callable[[], object], mark: str, wait: int, pause: float = 0.25) -> Response:
        """The mark of the news, once that is not the screen's. It is looked at again after each pause."""

        async def reply() -> Response:
            while (latest := mark_of(await run_in_threadpool(news))) == mark:
                await asyncio.sleep(pause)
            return PlainTextResponse(latest)

        return await self._within(wait, reply())

    def hear_from(self, ticket: Ticket | None, wait: int) -> None:
        if ticket:
            self._expected_by[ticket] = time.monotonic() + wait + min(wait, USUAL_WAIT)

    def connected(self) -> list[Ticket]:
        return [ticket for ticket, due in list(self._expected_by.items()) if time.monotonic() < due]

    def answer_all(self) -> None:
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(0)
