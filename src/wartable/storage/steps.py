"""A battle's steps and its readings of the tide, as its save keeps them."""

import sqlite3
import zlib
from contextlib import suppress
from typing import Any

import zstandard
from pydantic import TypeAdapter

from wartable.core.battle.history import Step
from wartable.core.battle.referee import Referee
from wartable.core.battle.tide import Reading, Tide
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.state import State
from wartable.storage.database import Damaged, read_json

# A save's steps. Most states are stored as their difference from one whole state, and never from each other.


WHOLE_EVERY = 32  # steps. It is part of the format, since a step's number says which whole state it goes by.
MOST_UNPACKED = 50 * 1024 * 1024
STEP = TypeAdapter(Step)

Base = zstandard.ZstdCompressionDict  # the JSON of a whole state


def packed(json: bytes) -> bytes:
    return zlib.compress(json, 3)


def unpacked(stored: Any) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        json = unpacker.decompress(stored, MOST_UNPACKED)
    except (zlib.error, TypeError) as error:
        raise Damaged from error
    if not unpacker.eof:
        raise Damaged
    return json


def _difference(json: bytes, base: Base) -> bytes:
    return zstandard.ZstdCompressor(level=9, dict_data=base, write_checksum=True).compress(json)


def _restored(difference: bytes, base: Base) -> bytes:
    try:
        if zstandard.frame_content_size(difference) > MOST_UNPACKED:
            raise Damaged
        return zstandard.ZstdDecompressor(dict_data=base).decompress(difference)
    except zstandard.ZstdError as error:
        raise Damaged from error


class SavedHistory:
    def __init__(self, connection: sqlite3.Connection, ruleset: AnyRuleset) -> None:
        self.connection = connection
        self.ruleset = ruleset
        self._last_base: tuple[int, Base] | None = None

    def steps(self, first: int, last: int) -> list[Step]:
        query = "SELECT step FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
        rows = self.connection.execute(query, (first, last)).fetchall()
        if len(rows) != last - first + 1:
            raise Damaged
        return [read_json(STEP, unpacked(step)) for (step,) in rows]

    def _stored_state(self, table: str, number: int) -> Any:
        row = self.connection.execute(f"SELECT state FROM {table} WHERE number = ?", (number,)).fetchone()
        return row and row[0]

    def _whole_state(self, number: int) -> bytes:
        """Other steps depend on it, so it is stored twice."""
        for table in ("spare_states", "steps"):
            with suppress(Damaged, sqlite3.DatabaseError):
                return unpacked(self._stored_state(table, number))
        raise Damaged

    def _base_of(self, number: int) -> Base:
        whole = number - number % WHOLE_EVERY
        if self._last_base is None or self._last_base[0] != whole:
            self._last_base = whole, Base(self._whole_state(whole), dict_type=zstandard.DICT_TYPE_RAWCONTENT)
        return self._last_base[1]

    def state(self, number: int) -> State:
        stored = self._stored_state("steps", number)
        is_difference = isinstance(stored, bytes) and stored.startswith(zstandard.FRAME_HEADER)
        json = _restored(stored, self._base_of(number)) if is_difference else unpacked(stored)
        state: State = read_json(self.ruleset.state_json, json)
        return state

    def _to_store(self, number: int, json: bytes) -> bytes:
        if number % WHOLE_EVERY:
            with suppress(Damaged):  # the battle goes on in whole states if an earlier one is spoilt
                return _difference(json, self._base_of(number))
        return packed(json)

    def put(self, number: int, step: Step, state: State) -> None:
        stored = self._to_store(number, self.ruleset.state_json.dump_json(state))
        self.connection.execute("DELETE FROM steps WHERE number >= ?", (number,))
        self.connection.execute("DELETE FROM spare_states WHERE number >= ?", (number,))
        self.connection.execute("DELETE FROM tide WHERE step >= ?", (number,))
        self.connection.execute(
            "INSERT INTO steps VALUES (?, ?, ?)", (number, packed(STEP.dump_json(step, by_alias=True)), stored)
        )
        if number % WHOLE_EVERY == 0:
            self.connection.execute("INSERT INTO spare_states VALUES (?, ?)", (number, stored))
            self._last_base = None


# A save's readings of the tide. A reading goes when its step is written over.


READING = TypeAdapter(Reading)


class SavedTide:
    def __init__(self, connection: sqlite3.Connection, referee: Referee) -> None:
        self.connection = connection
        self.referee = referee

    def so_far(self) -> Tide | None:
        """Up to the present step. None while the switch is off."""
        head, history = self.referee.head, self.referee.history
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
