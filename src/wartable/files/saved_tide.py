"""A save's readings of the tide. A reading goes when its step is written over."""

import sqlite3
from contextlib import suppress

from pydantic import TypeAdapter

from wartable.core.tide import Reading, Tide
from wartable.core.timeline import Timeline
from wartable.files.save_format import Damaged, read_json

READING = TypeAdapter(Reading)


class SavedTide:
    def __init__(self, connection: sqlite3.Connection, timeline: Timeline) -> None:
        self.connection = connection
        self.timeline = timeline

    def so_far(self) -> Tide | None:
        """Up to the present step. None while the switch is off."""
        head, history = self.timeline.head, self.timeline.history
        if not head.charts_tide:
            return None
        newest = head.at
        while newest and history.steps(newest, newest)[0].question:
            newest -= 1
        readings = []
        for (stored,) in self.connection.execute("SELECT reading FROM tide WHERE step <= ? ORDER BY step", (newest,)):
            with suppress(Damaged):  # a spoilt one is just measured again
                readings.append(read_json(READING, stored))
        return Tide(readings, newest)

    def stamp(self, step: int) -> object:
        """Differs once the step has been written over with anything else."""
        return self.connection.execute("SELECT step, state FROM steps WHERE number = ?", (step,)).fetchone()

    def keep(self, reading: Reading) -> None:
        row = (reading.step, READING.dump_json(reading).decode())
        self.connection.execute("INSERT OR REPLACE INTO tide VALUES (?, ?)", row)
