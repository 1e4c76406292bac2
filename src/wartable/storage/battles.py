"""The battles in the data folder: one SQLite database each. `docs/formats.md` describes it."""

import json
import sqlite3
import sys
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from wartable.core.battle.battle import Scenario, new_seed
from wartable.core.battle.history import Head, Step
from wartable.core.battle.referee import Referee
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.state import State
from wartable.storage.database import (
    Damaged,
    FileKind,
    RulesetMissing,
    SaveFolder,
    SaveTrouble,
    Unreadable,
    installed_ruleset,
    opened,
    plain_trouble,
    read_json,
    transaction,
)
from wartable.storage.disk import make_folder
from wartable.storage.pictures import portraits_in
from wartable.storage.steps import SavedHistory, SavedTide
from wartable.storage.tickets import Ticket, Tickets

SUFFIX = ".wartable"

_TIDE = "CREATE TABLE tide (step INTEGER PRIMARY KEY, reading TEXT)"
_SPARES = (
    "CREATE TABLE spare_battle (name TEXT, ruleset TEXT, scenario TEXT, head TEXT, status TEXT)",
    "CREATE TABLE spare_states (number INTEGER PRIMARY KEY, state BLOB)",
)
FILL_SPARE_BATTLE = "INSERT INTO spare_battle SELECT * FROM battle"
_TABLES = (
    "CREATE TABLE battle (name TEXT, ruleset TEXT, scenario TEXT, head TEXT, status TEXT)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, step BLOB, state BLOB)",
    "CREATE TABLE seats (number INTEGER PRIMARY KEY AUTOINCREMENT, secret TEXT, side INTEGER, character TEXT)",
    "CREATE TABLE pictures (name TEXT PRIMARY KEY, picture BLOB)",
    *_SPARES,
    _TIDE,
)
BATTLE = FileKind(
    noun="battle",
    application=0x57617274,  # "Wart"
    format=2,
    tables=_TABLES,
    migrations={1: (*_SPARES, FILL_SPARE_BATTLE, _TIDE)},
)
HEAD = TypeAdapter(Head)
_PLAIN_DATA = TypeAdapter(dict[str, Any])
_PAGE_COUNT = slice(28, 32)  # in SQLite's header
_LONGEST_GAP = 1000  # of spoilt steps, before recovery stops looking for more


class NoSuchBattle(LookupError):
    pass


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    ruleset: str
    status: str
    saved: datetime
    readable: bool = True


def _battle_row(connection: sqlite3.Connection, table: str = "battle") -> tuple[str, AnyRuleset, str, Head]:
    row = connection.execute(f"SELECT name, ruleset, scenario, head FROM {table}").fetchone()
    if row is None or not isinstance(row[1], str):
        raise Damaged
    return str(row[0]), installed_ruleset(row[1], "battle"), row[2], read_json(HEAD, row[3])


class SavedBattle:
    """A battle, for the length of one transaction."""

    def __init__(self, battle: str, connection: sqlite3.Connection) -> None:
        self.id = battle
        self.connection = connection
        self.name, ruleset, self._scenario, head = _battle_row(connection)
        history = SavedHistory(connection, ruleset)
        self.tickets = Tickets(battle, connection)
        seated = self.tickets.holders()
        self.referee = Referee(
            ruleset, lambda: read_json(TypeAdapter(ruleset.spec_type), self._scenario), head, history, seated
        )
        self.tide = SavedTide(connection, self.referee)

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.referee.ruleset, self.referee.spec())

    @cached_property
    def written_scenario(self) -> dict[str, Any]:
        return read_json(_PLAIN_DATA, self._scenario)

    @property
    def written_armies(self) -> list[Any]:
        """The scenario's sides, and each army that the GM has brought in since."""
        return [*self.written_scenario["sides"], *(each.army for each in self.referee.state.reinforcements)]

    @property
    def portraits(self) -> dict[str, str]:
        """The reserves' are among them, so a page asks only for those whom it shows."""
        return portraits_in(self.written_armies)


def _status(referee: Referee) -> str:
    state = referee.state
    if state.outcome:
        return f"Won by {state.winner}" if state.winner else "A draw"
    return f"{referee.ruleset.clock.capitalize()} {state.clock}" if state.begun else "Not begun"


def _insert(
    connection: sqlite3.Connection, name: str, ruleset: AnyRuleset, scenario: dict[str, Any], head: Head
) -> None:
    """Before any step, so that the spare is at the start of the file, where a copy that is cut short still has it."""
    row = (name, ruleset.name, json.dumps(scenario), HEAD.dump_json(head).decode())
    connection.execute("INSERT INTO battle VALUES (?, ?, ?, ?, '')", row)
    connection.execute(FILL_SPARE_BATTLE)


def _keep_head(connection: sqlite3.Connection, referee: Referee) -> None:
    head = HEAD.dump_json(referee.head).decode()
    connection.execute("UPDATE battle SET head = ?, status = ?", (head, _status(referee)))


class Saves(SaveFolder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "battles", SUFFIX, BATTLE, NoSuchBattle)
        with plain_trouble():
            make_folder(self.folder)

    def create(self, scenario: Scenario, *, begin: bool, seed: int | None = None, name: str = "") -> str:
        with self.new_save() as (battle, connection):
            ruleset, head = scenario.ruleset, Head(new_seed(seed))
            _insert(connection, name or scenario.name, ruleset, scenario.spec.written(), head)
            referee = Referee.start(ruleset, scenario.spec, head, SavedHistory(connection, ruleset), begin=begin)
            _keep_head(connection, referee)
        return battle

    @contextmanager
    def read(self, battle: str) -> Iterator[SavedBattle]:
        with self.transaction(battle) as connection:
            yield SavedBattle(battle, connection)

    @contextmanager
    def change(self, battle: str) -> Iterator[SavedBattle]:
        """One change at a time, which is on the disk when this ends. An exception leaves the battle as it was."""
        with self.transaction(battle, write=True) as connection:
            saved = SavedBattle(battle, connection)
            yield saved
            _keep_head(connection, saved.referee)

    def ticket(self, key: str) -> Ticket | None:
        battle = key.partition(".")[0]
        try:
            with self.glance(battle) as connection:
                return Tickets(battle, connection).with_key(key)
        except NoSuchBattle:
            return None

    def listing(self, battle: str) -> Listing:
        saved = self.saved_at(battle)
        try:
            with self.glance(battle) as connection:
                row = connection.execute("SELECT name, ruleset, status FROM battle").fetchone()
                if row is None:
                    raise Damaged
            name, ruleset, status = row
            installed_ruleset(str(ruleset), "battle")
            return Listing(battle, name, ruleset, status, saved)
        except RulesetMissing as missing:
            return Listing(battle, name, ruleset, str(missing), saved, readable=False)
        except SaveTrouble as trouble:
            return Listing(battle, f"{battle}{SUFFIX}", "", str(trouble), saved, readable=False)

    def listings(self) -> list[Listing]:
        return sorted(map(self.listing, self.ids()), key=lambda listing: listing.saved, reverse=True)

    def recover(self, battle: str) -> str:
        """Adds a new battle of the steps that can still be read."""
        with plain_trouble(), self.lock(battle):
            damaged = bytearray(self.path(battle).read_bytes())
        damaged[_PAGE_COUNT] = bytes(4)  # so that SQLite reads a file that was cut short, as far as it goes
        with opened(damaged, BATTLE) as source, self.new_save() as (recovered, connection):
            name, ruleset, scenario, head = _surviving_row(source)
            _insert(connection, f"{name} (recovered)", ruleset, read_json(_PLAIN_DATA, scenario), head)
            whole = SavedHistory(connection, ruleset)
            kept: list[int] = []
            for number, step, state in _surviving_steps(SavedHistory(source, ruleset), head.last):
                whole.put(len(kept), step, state)
                kept.append(number)
            head.at, head.last = max(0, bisect(kept, head.at) - 1), len(kept) - 1
            _keep_head(
                connection, Referee(ruleset, lambda: read_json(TypeAdapter(ruleset.spec_type), scenario), head, whole)
            )
        return recovered

    def export(self, battle: str, pictures: dict[str, bytes]) -> bytes:
        """The save as one file, with its pictures and without its seats' keys."""
        with plain_trouble(), TemporaryDirectory() as scratch:
            path = Path(scratch) / battle
            with self.read(battle) as saved, transaction(path, BATTLE, new=True) as connection:
                _copy(saved, connection)
                connection.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())
            return path.read_bytes()

    def adopt(self, exported: bytes) -> tuple[str, list[bytes]]:
        """Adds an exported battle as a new one, and gives its id and its pictures."""
        with opened(exported, BATTLE) as source, self.new_save() as (battle, connection):
            _copy(SavedBattle(battle, source), connection)
            pictures = [picture for (picture,) in source.execute("SELECT CAST(picture AS BLOB) FROM pictures")]
        return battle, pictures


def _surviving_row(source: sqlite3.Connection) -> tuple[str, AnyRuleset, str, Head]:
    """The spare does not know how far the battle had got, so that goes on from its last step."""
    try:
        return _battle_row(source)
    except (Damaged, sqlite3.DatabaseError):
        name, ruleset, scenario, head = _battle_row(source, "spare_battle")
        return name, ruleset, scenario, replace(head, at=sys.maxsize)


def _surviving_steps(damaged: SavedHistory, known_last: int) -> Iterator[tuple[int, Step, State]]:
    number, last_found = 0, known_last
    while number <= last_found + _LONGEST_GAP:
        with suppress(Unreadable, sqlite3.DatabaseError):
            yield number, damaged.steps(number, number)[0], damaged.state(number)
            last_found = max(last_found, number)
        number += 1


def _copy(saved: SavedBattle, connection: sqlite3.Connection) -> None:
    """Reads every step on the way, so that damage is found now and not at the table."""
    referee = saved.referee
    _insert(connection, saved.name, referee.ruleset, saved.written_scenario, referee.head)
    copy = SavedHistory(connection, referee.ruleset)
    for number in range(referee.head.last + 1):
        copy.put(number, referee.history.steps(number, number)[0], referee.history.state(number))
    if tide := saved.tide.so_far():
        for reading in tide.readings:
            SavedTide(connection, referee).keep(reading)
    _keep_head(connection, referee)
