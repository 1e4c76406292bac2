"""The save file: one SQLite database a battle. `docs/saves.md` describes it."""

import errno
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from wartable.core.faults import BadInput
from wartable.core.history import Head, Step
from wartable.core.registry import is_installed, ruleset_named
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import State

FORMAT = 1
APPLICATION = 0x57617274  # "Wart"
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}  # from each older format to the next
MOST_UNPACKED = 50 * 1024 * 1024

TABLES = (
    "CREATE TABLE battle (name TEXT, ruleset TEXT, scenario TEXT, head TEXT, status TEXT)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, step BLOB, state BLOB)",
    "CREATE TABLE seats (number INTEGER PRIMARY KEY AUTOINCREMENT, secret TEXT, side INTEGER, character TEXT)",
    "CREATE TABLE pictures (name TEXT PRIMARY KEY, picture BLOB)",
)
HEAD = TypeAdapter(Head)
STEP = TypeAdapter(Step)

T = TypeVar("T")


class SaveTrouble(Exception):
    """The disk or a save file has let us down. What was acknowledged before is untouched."""


class Unreadable(SaveTrouble):
    """The fault is in the file, not in the disk."""


class Damaged(Unreadable):
    def __str__(self) -> str:
        return (
            "This save is damaged, or is no Wartable battle. It is left as it is. "
            "Open an exported copy if you have one."
        )


class RulesetMissing(Unreadable):
    """What was saved is whole, but its ruleset is not installed or does not load."""


def installed_ruleset(name: str, saved: Literal["battle", "scenario"]) -> AnyRuleset:
    if not is_installed(name):
        raise RulesetMissing(
            f"This {saved} is of the ruleset '{name[:80]}', which is not installed. "
            "The save is whole, and opens once you install it."
        )
    try:
        return ruleset_named(name)
    except BadInput as refusal:
        raise RulesetMissing(f"{refusal} The save is whole, and opens once the ruleset is mended.") from None


def disk_trouble(error: OSError | sqlite3.Error) -> SaveTrouble:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return SaveTrouble("The disk is full, so that was not done. Make some room and try again; nothing is lost.")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return SaveTrouble("Another program is using this save, so that was not done. Close it and try again.")
    disk = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM)
    if isinstance(error, OSError) or code in disk:
        reason = getattr(error, "strerror", None) or error
        return SaveTrouble(f"Wartable cannot write to its data folder ({reason}), so that was not done.")
    return Damaged()


@contextmanager
def plain_trouble() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise disk_trouble(error) from error


def _upgrade(connection: sqlite3.Connection, path: Path) -> None:
    application, version = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != APPLICATION or version < 1:
        raise Damaged
    if version > FORMAT:
        raise Unreadable(
            f"This battle is saved in format {version}, and this Wartable reads up to format {FORMAT}. Update Wartable."
        )
    if version < FORMAT:
        with closing(sqlite3.connect(path.with_suffix(f".format-{version}.backup"))) as backup:
            connection.backup(backup)
        connection.execute("BEGIN IMMEDIATE")
        for older in range(version, FORMAT):
            MIGRATIONS[older](connection)
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        connection.execute("COMMIT")


@contextmanager
def transaction(path: Path, *, write: bool = False, new: bool = False) -> Iterator[sqlite3.Connection]:
    """All that is done inside is on the disk when it ends, or else none of it is."""
    with plain_trouble(), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA trusted_schema = OFF")
        if not new:
            _upgrade(connection, path)
        connection.execute("BEGIN IMMEDIATE" if write or new else "BEGIN")
        if new:
            for statement in (f"PRAGMA application_id = {APPLICATION}", f"PRAGMA user_version = {FORMAT}", *TABLES):
                connection.execute(statement)
        yield connection
        connection.execute("COMMIT")


def read_json(shape: TypeAdapter[T], stored: Any, *, packed: bool = False) -> T:
    try:
        if packed:
            unpacker = zlib.decompressobj()
            stored = unpacker.decompress(stored, MOST_UNPACKED)
            if not unpacker.eof:
                raise Damaged
        return shape.validate_json(stored)
    except (zlib.error, TypeError, ValidationError) as error:
        raise Damaged from error


class SavedHistory:
    def __init__(self, connection: sqlite3.Connection, ruleset: AnyRuleset) -> None:
        self.connection = connection
        self.ruleset = ruleset

    def steps(self, first: int, last: int) -> list[Step]:
        query = "SELECT step FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
        rows = self.connection.execute(query, (first, last)).fetchall()
        if len(rows) != last - first + 1:
            raise Damaged
        return [read_json(STEP, step, packed=True) for (step,) in rows]

    def state(self, number: int) -> State:
        row = self.connection.execute("SELECT state FROM steps WHERE number = ?", (number,)).fetchone()
        state: State = read_json(self.ruleset.state_json, row and row[0], packed=True)
        return state

    def put(self, number: int, step: Step, state: State) -> None:
        packed = (zlib.compress(STEP.dump_json(step), 3), zlib.compress(self.ruleset.state_json.dump_json(state), 3))
        self.connection.execute("DELETE FROM steps WHERE number >= ?", (number,))
        self.connection.execute("INSERT INTO steps VALUES (?, ?, ?)", (number, *packed))
