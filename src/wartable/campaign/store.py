"""The wars in the data folder: one SQLite database each. `docs/formats.md` describes it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from wartable.analysis.aftermath import Report
from wartable.campaign.change import WarChange
from wartable.campaign.format_1 import brought_to_format_2
from wartable.campaign.war import FORMAT, Engagement, Line, War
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
    format=FORMAT,
    tables=(
        "CREATE TABLE head (revision INTEGER)",
        "CREATE TABLE steps (number INTEGER PRIMARY KEY, war BLOB)",
        "CREATE TABLE ledger (number INTEGER PRIMARY KEY, "
        "step INTEGER, week INTEGER, army TEXT, text TEXT, amount INTEGER)",
        "CREATE INDEX ledger_by_step ON ledger (step)",
        "CREATE TABLE reports (battle TEXT PRIMARY KEY, report BLOB)",
    ),
    migrations={1: ()},  # the tables are the same, and `format_1.py` brings each step up to date as it is read
)
_WAR = TypeAdapter(War)
_REPORT = TypeAdapter(Report)
_LEDGER_ROW = TypeAdapter(tuple[int, int, str | None, str, int])


@contextmanager
def as_damage() -> Iterator[None]:
    """The rules expect a unit that has been checked, and fail in their own ways on one that is nonsense."""
    try:
        yield
    except (BadInput, LookupError, TypeError, ValueError) as error:
        raise Damaged from error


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

    def differs_from(self, report: Report) -> bool:
        """Whether the war has recorded another ending than that of this battle, which is over."""
        return report.over and self.battle.result is not None and self.battle.result.ending != report.ending


class SavedWar:
    """A war, for the length of one transaction."""

    def __init__(self, war: str, connection: sqlite3.Connection) -> None:
        self.id = war
        self.connection = connection
        self.tickets = Tickets(war, connection, of_a_war=True)
        self._ending_of = cache(lambda key: self.report(key).ending)

    def _one(self, query: str, *values: object) -> Any:
        if (row := self.connection.execute(query, values).fetchone()) is None:
            raise Damaged
        return row[0]

    @property
    def revision(self) -> int:
        """It goes up with every change, and with every undo."""
        return int(self._one("SELECT revision FROM head"))

    @property
    def step(self) -> int:
        return int(self._one("SELECT coalesce(max(number), -1) FROM steps"))

    def _as_stored(self, step: int) -> War:
        return read_json(_WAR, unpacked(self._one("SELECT war FROM steps WHERE number = ?", step)))

    def _at(self, step: int) -> War:
        if (war := self._as_stored(step)).format == FORMAT:
            return war
        with as_damage():
            return brought_to_format_2(step, self._as_stored, self._ending_of)

    @cached_property
    def war(self) -> War:
        return self._at(self.step)

    @property
    def last_change(self) -> str:
        """In words, for the undo button. Empty if there is nothing to undo."""
        step = self.step
        return self._one("SELECT text FROM ledger WHERE step = ? ORDER BY number LIMIT 1", step) if step else ""

    def ledger(self, most: int = -1, skip: int = 0) -> list[Line]:
        """The newest line comes first. By default, all of them."""
        return self._lines(0, "DESC", most, skip)

    def lines_after(self, step: int) -> list[Line]:
        """The oldest comes first."""
        return self._lines(step + 1, "ASC", -1, 0)

    def _lines(self, first_step: int, order: Literal["ASC", "DESC"], most: int, skip: int) -> list[Line]:
        runs = self.war.taken_back
        standing = " AND step NOT BETWEEN ? AND ?" * len(runs)
        query = f"SELECT week, army, text, amount FROM ledger WHERE step >= ?{standing} ORDER BY number {order}"
        rows = self.connection.execute(f"{query} LIMIT ? OFFSET ?", (first_step, *chain(*runs), most, skip))
        return [Line(*row) for row in rows]

    def report(self, key: str) -> Report:
        return read_json(_REPORT, unpacked(self._one("SELECT report FROM reports WHERE battle = ?", key)))

    def before_recording(self, battle: str) -> tuple[int, War]:
        """The last step at which a battle was still to be recorded, and the war then."""
        for step in reversed(range(self.step)):
            if battle in (each.id for each in self._as_stored(step).waiting):
                return step, self._at(step)
        raise BadInput("This war began with that record, in an older Wartable. Begin a new war from the battle.")

    def steps(self) -> Iterator[War]:
        """The war as it began, and after each change."""
        return map(self._at, range(self.step + 1))

    def copy_into(self, empty: sqlite3.Connection, steps: Iterable[War]) -> None:
        """All but its seats, with these `steps` for its own."""
        empty.execute("INSERT INTO head VALUES (?)", (self.revision,))
        recorded = set()
        for number, war in enumerate(steps):
            empty.execute("INSERT INTO steps VALUES (?, ?)", (number, packed(_WAR.dump_json(war))))
            recorded |= {battle.result.report for battle in war.battles if battle.result}
        for key in sorted(recorded):
            empty.execute("INSERT INTO reports VALUES (?, ?)", (key, packed(_REPORT.dump_json(self.report(key)))))
        rows = self.connection.execute("SELECT step, week, army, text, amount FROM ledger ORDER BY number")
        try:
            lines = [_LEDGER_ROW.validate_python(row) for row in rows]
        except ValidationError as error:
            raise Damaged from error
        if {line[0] for line in lines} != set(range(self.step + 1)):
            raise Damaged
        empty.executemany("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?)", lines)

    def keep(self, change: WarChange) -> None:
        """A change that has no line in the ledger has changed nothing."""
        if not change.lines:
            return
        step, self.war = self.step + 1, change.finished()
        self.connection.execute("INSERT INTO steps VALUES (?, ?)", (step, packed(_WAR.dump_json(self.war))))
        lines = [(step, line.week, line.army, line.text, line.amount) for line in change.lines]
        self.connection.executemany("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?)", lines)
        reports = [(key, packed(_REPORT.dump_json(report))) for key, report in change.reports.items()]
        self.connection.executemany("INSERT INTO reports VALUES (?, ?)", reports)
        self.connection.execute("UPDATE head SET revision = revision + 1")

    def undo(self) -> None:
        """Before `war` is first read, which is then the war as it was."""
        if (step := self.step) < 1:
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

    def create(self, *changes: WarChange) -> str:
        """Each change after the first is a step that can be undone."""
        with self.new() as saved:
            saved.connection.execute("INSERT INTO head VALUES (-1)")
            for change in changes:
                saved.keep(change)
        return saved.id

    @contextmanager
    def _opened(self, war: str, transaction: AbstractContextManager[sqlite3.Connection]) -> Iterator[SavedWar]:
        path = self.path(war)
        try:
            with transaction as connection:
                yield SavedWar(war, connection)
        except Damaged as damage:
            raise Unreadable(
                f"This war, or the battle that it was reading, is damaged. It is left as it is, in {path}."
            ) from damage

    def read(self, war: str) -> AbstractContextManager[SavedWar]:
        return self._opened(war, self.transaction(war))

    @contextmanager
    def write(self, war: str, revision: int | None) -> Iterator[SavedWar]:
        """Of two changes made to one revision only the first counts. An exception leaves the war as it was."""
        with self._opened(war, self.transaction(war, write=True)) as saved:
            if revision not in (None, saved.revision):
                raise MovedOn
            yield saved

    @contextmanager
    def change(self, war: str, revision: int | None) -> Iterator[WarChange]:
        """The change is on the disk when this ends, as one step to undo."""
        with self.write(war, revision) as saved:
            change = WarChange(saved.war)
            yield change
            saved.keep(change)

    def ticket(self, key: str) -> Ticket | None:
        try:
            with self.read(key.partition(".")[0]) as saved:
                return saved.tickets.with_key(key)
        except NoSuchWar:
            return None

    def listing(self, war: str) -> WarListing:
        """It waits for no change, since that may itself be waiting for a battle whose page is asking."""
        saved_at = self.saved_at(war)
        try:
            with self._opened(war, self.glance(war)) as saved:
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
