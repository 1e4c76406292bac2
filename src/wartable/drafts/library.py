"""The scenarios being prepared, and the GM's collection, as they are stored."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from wartable.core.faults import BadInput
from wartable.core.scenario.paths import parsed, value_at
from wartable.exchange.yaml_text import MOST_BYTES, TOO_LARGE
from wartable.storage.database import Damaged, FileKind, Unreadable, created, new_id, plain_trouble, transaction

# What a draft remembers besides its scenario, so that a change that is taken back loses nothing.


class Aside(BaseModel):
    """Each entry is under the dotted path of its record."""

    names: dict[str, str] = {}  # what it is still known as, while its own name is empty or another's
    keys: dict[str, dict[int, dict[str, Any]]] = {}  # what it had in each group of its form that no longer applies

    @contextmanager
    def kept_true(self, data: dict[str, Any]) -> Iterator[None]:
        """Forgets each record that leaves its path meanwhile, so that another does not inherit from it."""
        records = {path: value_at(data, parsed(path)) for path in (*self.names, *self.keys)}
        yield
        for path, record in records.items():
            if value_at(data, parsed(path)) is not record:
                self.names.pop(path, None)
                self.keys.pop(path, None)


# The scenarios being prepared, and the GM's collection.
# A draft is plain data, which may have faults while it is being typed.


MOST_UNDO = 100
ASIDE = "~aside"  # stored with the scenario's own keys, so that it is undone with them
_TABLES = (
    "CREATE TABLE drafts (id TEXT PRIMARY KEY, data TEXT, layout INTEGER, saved TEXT)",
    "CREATE TABLE undo (number INTEGER PRIMARY KEY, draft TEXT, data TEXT, words TEXT)",
    "CREATE INDEX undo_by_draft ON undo (draft, number)",
)
LIBRARY = FileKind("library", application=0, format=1, tables=_TABLES, migrations={}, patience=20)
# A library may be older than this table, and an older Wartable passes over it, so the format is the same.
COLLECTION = "CREATE TABLE IF NOT EXISTS collection (id TEXT PRIMARY KEY, ruleset TEXT, data TEXT)"


class NoSuchDraft(LookupError):
    pass


@dataclass
class Draft:
    id: str
    data: dict[str, Any]
    layout: int  # goes up whenever things may have changed places, so that a page from before can be refused
    saved: datetime
    last_change: str  # in words, for the undo button; empty if there is nothing to undo
    typed_in: str | None = None  # the field, if that change was typing
    aside: Aside = field(default_factory=Aside)

    @property
    def with_aside(self) -> dict[str, Any]:
        remembered = self.aside.model_dump(mode="json", exclude_defaults=True)
        return self.data | {ASIDE: remembered} if remembered else self.data

    def changed(self, words: str) -> None:
        """Names a change that leaves everything in its place."""
        self.last_change = words

    def typed(self, words: str, field: str) -> None:
        """A run of typing in one field is undone as one change."""
        self.changed(words)
        self.typed_in = field

    def rearranged(self, words: str) -> None:
        self.changed(words)
        self.layout += 1


def _stored(data: dict[str, Any]) -> str:
    if len(text := json.dumps(data)) > MOST_BYTES:
        raise BadInput(f"{TOO_LARGE}.")
    return text


def _read(connection: sqlite3.Connection, draft: str) -> Draft:
    query = """SELECT data, layout, saved, (SELECT words FROM undo WHERE draft = drafts.id ORDER BY number DESC)
               FROM drafts WHERE id = ?"""
    if (row := connection.execute(query, (draft,)).fetchone()) is None:
        raise NoSuchDraft
    words = (row[3] or "").partition("\n")[0]  # Wartable 1.0 stored a second line, which is not for showing
    data = json.loads(row[0])
    aside = Aside.model_validate(data.pop(ASIDE, {}))
    return Draft(draft, data, row[1], datetime.fromisoformat(row[2]), words, aside=aside)


def _write(connection: sqlite3.Connection, draft: str, stored: str, layout: int) -> None:
    row = (draft, stored, layout, datetime.now().isoformat())
    connection.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", row)


class Library:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "library.sqlite"
        self._typed_in: dict[str, str | None] = {}  # for each draft, the field of its last change
        self._creating = threading.Lock()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """All that is done inside is on the disk when it ends, or else none of it is."""
        with self._creating, plain_trouble():
            if not self.path.exists():  # an empty file is one that has lost its contents
                with created(self.path, LIBRARY):
                    pass
        try:
            with transaction(self.path, LIBRARY, write=True) as connection:
                yield connection
        except (Damaged, json.JSONDecodeError) as error:
            raise Unreadable(
                "The library is damaged or has been emptied, and is left as it is. "
                f"Put a backup in place of {self.path}, or move it away to start a new one."
            ) from error

    def add(self, data: dict[str, Any]) -> str:
        draft = new_id()
        with self._transaction() as connection:
            _write(connection, draft, _stored(data), 0)
        return draft

    def read(self, draft: str) -> Draft:
        with self._transaction() as connection:
            return _read(connection, draft)

    def get(self, draft: str) -> dict[str, Any]:
        return self.read(draft).data

    def drafts(self) -> list[Draft]:
        """The last changed comes first."""
        with self._transaction() as connection:
            rows = connection.execute("SELECT id FROM drafts ORDER BY saved DESC").fetchall()
            return [_read(connection, draft) for (draft,) in rows]

    @contextmanager
    def change(self, draft: str) -> Iterator[Draft]:
        """Change `data`, and call `changed`, `typed` or `rearranged`. An exception leaves the draft as it was."""
        with self._transaction() as connection:
            changing = _read(connection, draft)
            before, layout, last_change = json.dumps(changing.with_aside), changing.layout, changing.last_change
            with changing.aside.kept_true(changing.data):
                yield changing
            if (after := _stored(changing.with_aside)) == before:
                changing.layout, changing.last_change = layout, last_change
                return
            _write(connection, draft, after, changing.layout)
            still_typing = changing.typed_in is not None and changing.typed_in == self._typed_in.get(draft)
            self._typed_in[draft] = changing.typed_in
            if not still_typing:
                connection.execute("INSERT INTO undo VALUES (NULL, ?, ?, ?)", (draft, before, changing.last_change))
                newest = "SELECT number FROM undo WHERE draft = :draft ORDER BY number DESC LIMIT :most"
                query = f"DELETE FROM undo WHERE draft = :draft AND number NOT IN ({newest})"
                connection.execute(query, {"draft": draft, "most": MOST_UNDO})

    def undo(self, draft: str) -> None:
        with self._transaction() as connection:
            layout = _read(connection, draft).layout
            query = "SELECT number, data FROM undo WHERE draft = ? ORDER BY number DESC"
            if (row := connection.execute(query, (draft,)).fetchone()) is None:
                raise BadInput("There is nothing to undo.")
            connection.execute("DELETE FROM undo WHERE number = ?", (row[0],))
            _write(connection, draft, row[1], layout + 1)
            self._typed_in.pop(draft, None)

    def delete(self, draft: str) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM undo WHERE draft = ?", (draft,))
            if not connection.execute("DELETE FROM drafts WHERE id = ?", (draft,)).rowcount:
                raise NoSuchDraft

    @contextmanager
    def collection(self) -> Iterator[dict[str, dict[str, Any]]]:
        """Each item by its id. Those added or taken out meanwhile are stored together, or not at all."""
        with self._transaction() as connection:
            connection.execute(COLLECTION)
            items = {id: json.loads(data) for id, data in connection.execute("SELECT id, data FROM collection")}
            before = set(items)
            yield items
            added = [(id, item["ruleset"], json.dumps(item)) for id, item in items.items() if id not in before]
            connection.executemany("INSERT INTO collection VALUES (?, ?, ?)", added)
            connection.executemany("DELETE FROM collection WHERE id = ?", [(id,) for id in before - set(items)])

    def has_collected(self, ruleset: str) -> bool:
        with self._transaction() as connection:
            connection.execute(COLLECTION)
            return bool(connection.execute("SELECT 1 FROM collection WHERE ruleset = ?", (ruleset,)).fetchone())
