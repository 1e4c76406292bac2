"""Long polling: a screen asks for its next page, and waits for it. Unlike a stream, that crosses any proxy."""

import asyncio
import time
from contextlib import aclosing

from fastapi.responses import HTMLResponse, Response

from wartable.files.tickets import Ticket
from wartable.web.live import Live
from wartable.web.visitor import Visitor

LONGEST_WAIT = 4  # seconds; a screen that hears nothing for twice as long knows that its line is dead


class Polls:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._waits: set[asyncio.Timeout] = set()
        self._last_asked: dict[Ticket | None, float] = {}

    async def next_page(self, battle: str, visitor: Visitor, revision: int, seating: int | None) -> Response:
        """The page, once it is not the one that the screen has. 204 if nothing happens; 410 if the seat is gone."""
        self._last_asked[visitor.ticket] = time.monotonic()
        wait = asyncio.timeout(LONGEST_WAIT)
        self._waits.add(wait)
        try:
            async with wait, aclosing(self._live.watch(battle, visitor, revision, seating)) as events:
                async for event in events:
                    if event["event"] == "page":
                        return HTMLResponse(event["data"])
            return Response(status_code=410)
        except TimeoutError:
            return Response(status_code=204)
        finally:
            self._waits.remove(wait)

    def is_connected(self, ticket: Ticket) -> bool:
        asked = self._last_asked.get(ticket)
        return asked is not None and time.monotonic() - asked < 2 * LONGEST_WAIT

    def answer_all(self) -> None:
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(0)
