"""The SQLite files that battles, wars and the library are kept in, and the folders that hold them."""

import errno
import re
import secrets
import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeVar
from weakref import WeakSet

from pydantic import TypeAdapter, ValidationError

from wartable.core.contract.registry import is_installed, ruleset_named
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.storage.disk import delete_file, new_file

_ID = re.compile(r"[a-zA-Z0-9-]{1,80}")


@dataclass
class FileKind:
    """A kind of save file."""

    noun: str
    application: int  # SQLite's mark for it
    format: int
    tables: tuple[str, ...]
    migrations: dict[int, tuple[str, ...]]  # from each older format to the next
    patience: float = 5  # the seconds that it waits for another program to let go of the file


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


def installed_ruleset(name: str, saved: Literal["battle", "scenario", "war"]) -> AnyRuleset:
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


class _Connection(sqlite3.Connection):
    """A query that an error left half read would keep the file open, and Windows could then not move or delete it."""

    def __init__(self, path: Path, timeout: float) -> None:
        super().__init__(path, timeout=timeout, isolation_level=None)
        self._queries: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._queries.add(query := self.cursor())
        return query.execute(sql, parameters)

    def close(self) -> None:
        for query in self._queries:
            query.close()
        super().close()


def connected(path: Path, *, timeout: float = 5) -> closing[sqlite3.Connection]:
    return closing(_Connection(path, timeout))


def _outlast_power_cuts(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = EXTRA")  # a commit is the journal's removal, so that is flushed too
    connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves the writes in the drive's cache


def _format_of(connection: sqlite3.Connection, kind: FileKind) -> int:
    """Views are refused before anything is read, since one could take a table's name and run for ever."""
    if connection.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
        raise Damaged
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if application != kind.application or version < 1:
        raise Damaged
    if version > kind.format:
        raise Unreadable(
            f"This {kind.noun} is saved in format {version}, and this Wartable reads up to format {kind.format}. "
            "Update Wartable."
        )
    return version


def _migrate(connection: sqlite3.Connection, path: Path, version: int, kind: FileKind) -> None:
    with new_file(path.with_suffix(f".format-{version}.backup")) as copy, connected(copy) as backup:
        connection.backup(backup)
    connection.execute("BEGIN IMMEDIATE")
    for older in range(version, kind.format):
        for statement in kind.migrations[older]:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {kind.format}")
    connection.execute("COMMIT")


@contextmanager
def transaction(path: Path, kind: FileKind, *, write: bool = False, new: bool = False) -> Iterator[sqlite3.Connection]:
    """All that is done inside is on the disk when it ends, or else none of it is.

    An older format is read as it is, and migrated before its first change.
    """
    with plain_trouble(), connected(path, timeout=kind.patience) as connection:
        connection.execute("PRAGMA trusted_schema = OFF")
        _outlast_power_cuts(connection)
        version = kind.format if new else _format_of(connection, kind)
        if write and version < kind.format:
            _migrate(connection, path, version, kind)
        connection.execute("BEGIN IMMEDIATE" if write or new else "BEGIN")
        if new:
            marks = (f"PRAGMA application_id = {kind.application}", f"PRAGMA user_version = {kind.format}")
            for statement in (*marks, *kind.tables):
                connection.execute(statement)
        yield connection
        if write or new:
            connection.execute("COMMIT")


@contextmanager
def created(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """A new file gets its name only once it is whole."""
    with plain_trouble(), new_file(path) as unfinished, transaction(unfinished, kind, new=True) as connection:
        yield connection


@contextmanager
def opened(save: bytes | bytearray, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """For reading a save that is not in the data folder."""
    with plain_trouble(), TemporaryDirectory() as scratch:
        path = Path(scratch) / "save"
        path.write_bytes(save)
        with transaction(path, kind) as connection:
            yield connection


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def read_json(shape: TypeAdapter[T], stored: Any) -> T:
    try:
        return shape.validate_json(stored)
    except ValidationError as error:
        raise Damaged from error


def new_id() -> str:
    return secrets.token_hex(5)


class SaveFolder:
    """The saves of one kind, each a file that is named by its id."""

    def __init__(self, folder: Path, suffix: str, kind: FileKind, no_such_save: type[LookupError]) -> None:
        self.folder = folder
        self.suffix = suffix
        self.kind = kind
        self.no_such_save = no_such_save
        self._changes: Counter[str] = Counter()  # of each save, since Wartable was opened
        self._locks: dict[str, threading.RLock] = defaultdict(threading.RLock)
        self._glance_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def path(self, save: str) -> Path:
        path = self.folder / f"{save}{self.suffix}"
        if not _ID.fullmatch(save) or not path.is_file():
            raise self.no_such_save
        return path

    def ids(self) -> list[str]:
        found = []
        for path in list(self.folder.glob(f"[!.]*{self.suffix}")):
            if not _ID.fullmatch(path.stem):  # a backup put back as "Ford (1)" needs a name that an address can hold
                path = path.rename(self.folder / f"{new_id()}{self.suffix}")
            found.append(path.stem)
        return found

    def saved_at(self, save: str) -> datetime:
        return datetime.fromtimestamp(self.path(save).stat().st_mtime)

    def version(self, save: str) -> tuple[int, int]:
        """It differs once the save has changed, and is known without opening that."""
        return self._changes[save], self.path(save).stat().st_mtime_ns

    def lock(self, save: str) -> threading.RLock:
        """While it is held, no other thread opens, changes or deletes this save."""
        self.path(save)
        return self._locks[save]

    @contextmanager
    def transaction(self, save: str, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self.lock(save), transaction(self.path(save), self.kind, write=write) as connection:
            self._changes[save] += write
            yield connection

    @contextmanager
    def glance(self, save: str) -> Iterator[sqlite3.Connection]:
        """For a short read by another page, which does not wait for a change that is being worked out."""
        self.path(save)
        with self._glance_locks[save], transaction(self.path(save), self.kind) as connection:
            yield connection

    @contextmanager
    def new_save(self) -> Iterator[tuple[str, sqlite3.Connection]]:
        save = new_id()
        with created(self.folder / f"{save}{self.suffix}", self.kind) as connection:
            yield save, connection

    def delete(self, save: str) -> None:
        with plain_trouble(), self.lock(save), self._glance_locks[save]:
            delete_file(self.path(save))
