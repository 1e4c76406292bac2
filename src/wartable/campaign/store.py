"""The wars in the data folder: one SQLite database each. `docs/formats.md` describes it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wartable.analysis.aftermath import Report
from wartable.campaign.camp import WarChange
from wartable.campaign.war import Engagement, Line, War
from wartable.core.faults import BadInput
from wartable.storage.database import (
    Damaged,
    FileKind,
    SaveFolder,
    SaveTrouble,
    Unreadable,
    installed_ruleset,
    read_json,
)
from wartable.storage.steps import packed, unpacked
from wartable.storage.tickets import Ticket, Tickets

SUFFIX = ".war"
WAR_FILE = FileKind(
    noun="war",
    application=0x57617273,  # "Wars"
    format=1,
    tables=(
        "CREATE TABLE head (revision INTEGER)",
        "CREATE TABLE steps (number INTEGER PRIMARY KEY, war BLOB)",
        "CREATE TABLE ledger (number INTEGER PRIMARY KEY, "
        "step INTEGER, week INTEGER, army TEXT, text TEXT, amount INTEGER)",
        "CREATE INDEX ledger_by_step ON ledger (step)",
        "CREATE TABLE reports (battle TEXT PRIMARY KEY, report BLOB)",
    ),
    migrations={},
)
_WAR = TypeAdapter(War)
_REPORT = TypeAdapter(Report)
_LEDGER_ROW = TypeAdapter(tuple[int, int, str | None, str, int])


class NoSuchWar(LookupError):
    pass


class MovedOn(Exception):
    """A change was asked for on a page that no longer shows the war as it is."""


@dataclass(frozen=True)
class WarListing:
    id: str
    saved: datetime
    war: War | None
    trouble: str = ""  # why it cannot be read


@dataclass(frozen=True)
class Belonging:
    id: str  # of the war
    war: War
    battle: Engagement


class SavedWar:
    """A war, for the length of one transaction."""

    def __init__(self, war: str, connection: sqlite3.Connection) -> None:
        self.id = war
        self.connection = connection
        self.tickets = Tickets(war, connection, of_a_war=True)

    def _one(self, query: str, *values: object) -> Any:
        if (row := self.connection.execute(query, values).fetchone()) is None:
            raise Damaged
        return row[0]

    @property
    def revision(self) -> int:
        """It goes up with every change, and with every undo."""
        return int(self._one("SELECT revision FROM head"))

    @property
    def _step(self) -> int:
        return int(self._one("SELECT coalesce(max(number), -1) FROM steps"))

    @cached_property
    def war(self) -> War:
        return read_json(_WAR, unpacked(self._one("SELECT war FROM steps ORDER BY number DESC LIMIT 1")))

    @property
    def last_change(self) -> str:
        """In words, for the undo button. Empty if there is nothing to undo."""
        step = self._step
        return self._one("SELECT text FROM ledger WHERE step = ? ORDER BY number LIMIT 1", step) if step else ""

    def ledger(self, most: int = -1, skip: int = 0) -> list[Line]:
        """The newest line comes first. By default, all of them."""
        query = "SELECT week, army, text, amount FROM ledger ORDER BY number DESC LIMIT ? OFFSET ?"
        return [Line(*row) for row in self.connection.execute(query, (most, skip))]

    def report(self, battle: str) -> Report:
        """Of a battle that is recorded."""
        return read_json(_REPORT, unpacked(self._one("SELECT report FROM reports WHERE battle = ?", battle)))

    def steps(self) -> Iterator[War]:
        """The war as it began, and after each change."""
        for number in range(self._step + 1):
            yield read_json(_WAR, unpacked(self._one("SELECT war FROM steps WHERE number = ?", number)))

    def copy_into(self, empty: sqlite3.Connection, steps: Iterable[War]) -> None:
        """All but its seats, with these `steps` for its own."""
        empty.execute("INSERT INTO head VALUES (?)", (self.revision,))
        recorded = set()
        for number, war in enumerate(steps):
            empty.execute("INSERT INTO steps VALUES (?, ?)", (number, packed(_WAR.dump_json(war))))
            recorded |= {battle.id for battle in war.recorded}
        for battle in recorded:
            empty.execute("INSERT INTO reports VALUES (?, ?)", (battle, packed(_REPORT.dump_json(self.report(battle)))))
        rows = self.connection.execute("SELECT step, week, army, text, amount FROM ledger ORDER BY number")
        try:
            lines = [_LEDGER_ROW.validate_python(row) for row in rows]
        except ValidationError as error:
            raise Damaged from error
        if {line[0] for line in lines} != set(range(self._step + 1)):
            raise Damaged
        empty.executemany("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?)", lines)

    def keep(self, change: WarChange) -> None:
        """A change that has no line in the ledger has changed nothing."""
        if not change.lines:
            return
        step, self.war = self._step + 1, change.finished()
        self.connection.execute("INSERT INTO steps VALUES (?, ?)", (step, packed(_WAR.dump_json(self.war))))
        lines = [(step, line.week, line.army, line.text, line.amount) for line in change.lines]
        self.connection.executemany("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?)", lines)
        reports = [(battle, packed(_REPORT.dump_json(report))) for battle, report in change.reports.items()]
        self.connection.executemany("INSERT OR REPLACE INTO reports VALUES (?, ?)", reports)
        self.connection.execute("UPDATE head SET revision = revision + 1")

    def undo(self) -> None:
        """Before `war` is first read, which is then the war as it was."""
        if (step := self._step) < 1:
            raise BadInput("There is nothing to undo.")
        self.connection.execute("DELETE FROM steps WHERE number = ?", (step,))
        self.connection.execute("DELETE FROM ledger WHERE step = ?", (step,))
        self.connection.execute("UPDATE head SET revision = revision + 1")


class Wars(SaveFolder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "wars", SUFFIX, WAR_FILE, NoSuchWar)

    @contextmanager
    def new(self) -> Iterator[SavedWar]:
        with self.new_save() as (war, connection):
            yield SavedWar(war, connection)

    def create(self, change: WarChange) -> str:
        with self.new() as saved:
            saved.connection.execute("INSERT INTO head VALUES (-1)")
            saved.keep(change)
        return saved.id

    @contextmanager
    def _opened(self, war: str, *, write: bool) -> Iterator[SavedWar]:
        path = self.path(war)
        try:
            with self.transaction(war, write=write) as connection:
                yield SavedWar(war, connection)
        except Damaged as damage:
            raise Unreadable(
                f"This war, or the battle that it was reading, is damaged. It is left as it is, in {path}."
            ) from damage

    def read(self, war: str) -> AbstractContextManager[SavedWar]:
        return self._opened(war, write=False)

    @contextmanager
    def write(self, war: str, revision: int | None) -> Iterator[SavedWar]:
        """Of two changes made to one revision only the first counts. An exception leaves the war as it was."""
        with self._opened(war, write=True) as saved:
            if revision not in (None, saved.revision):
                raise MovedOn
            yield saved

    @contextmanager
    def change(self, war: str, revision: int | None, *, waived: bool = False) -> Iterator[WarChange]:
        """The change is on the disk when this ends, as one step to undo."""
        with self.write(war, revision) as saved:
            change = WarChange(saved.war, waived=waived)
            yield change
            saved.keep(change)

    def ticket(self, key: str) -> Ticket | None:
        try:
            with self.read(key.partition(".")[0]) as saved:
                return saved.tickets.with_key(key)
        except NoSuchWar:
            return None

    def listing(self, war: str) -> WarListing:
        saved_at = self.saved_at(war)
        try:
            with self.read(war) as saved:
                installed_ruleset(saved.war.ruleset, "war")
                return WarListing(war, saved_at, saved.war)
        except SaveTrouble as trouble:
            return WarListing(war, saved_at, None, str(trouble))

    def listings(self) -> list[WarListing]:
        """The last changed comes first."""
        return sorted(map(self.listing, self.ids()), key=lambda listing: listing.saved, reverse=True)

    def war_of(self, stored: str, war_battle: str | None = None) -> Belonging | None:
        """The war that a save or a draft is a battle of. One that holds it comes before a copy of that war."""
        wars = {listing.id: listing.war for listing in self.listings() if listing.war}
        for known_as in (None, war_battle):
            for id, war in wars.items():
                if battle := war.battle_known_as(stored, known_as):
                    return Belonging(id, war, battle)
        return None
