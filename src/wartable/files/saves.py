"""The battles in the data folder."""

import json
import re
import secrets
import sqlite3
import threading
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from wartable.core.battle import Scenario, new_seed
from wartable.core.history import Head
from wartable.core.referee import Referee
from wartable.core.ruleset import AnyRuleset
from wartable.files.save_format import (
    HEAD,
    Damaged,
    RulesetMissing,
    SavedHistory,
    SaveTrouble,
    Unreadable,
    installed_ruleset,
    plain_trouble,
    read_json,
    transaction,
)
from wartable.files.tickets import Ticket, Tickets

SUFFIX = ".wartable"
_ID = re.compile(r"[a-zA-Z0-9-]{1,80}")
_PLAIN_DATA = TypeAdapter(dict[str, Any])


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


def _battle_row(connection: sqlite3.Connection) -> tuple[str, AnyRuleset, str, Head]:
    row = connection.execute("SELECT name, ruleset, scenario, head FROM battle").fetchone()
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

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.referee.ruleset, self.referee.spec())

    @property
    def written_scenario(self) -> dict[str, Any]:
        return read_json(_PLAIN_DATA, self._scenario)


def _status(referee: Referee) -> str:
    state = referee.state
    if state.outcome:
        return f"Won by {state.winner}" if state.winner else "A draw"
    return f"{referee.ruleset.clock.capitalize()} {state.clock}" if state.begun else "Not begun"


def _insert(connection: sqlite3.Connection, name: str, scenario: dict[str, Any], referee: Referee) -> None:
    row = (name, referee.ruleset.name, json.dumps(scenario), HEAD.dump_json(referee.head).decode(), _status(referee))
    connection.execute("INSERT INTO battle VALUES (?, ?, ?, ?, ?)", row)


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "battles"
        self._locks: dict[str, threading.RLock] = defaultdict(threading.RLock)
        with plain_trouble():
            self.folder.mkdir(parents=True, exist_ok=True)

    def _path(self, battle: str) -> Path:
        path = self.folder / f"{battle}{SUFFIX}"
        if not _ID.fullmatch(battle) or not path.is_file():
            raise NoSuchBattle
        return path

    @contextmanager
    def _transaction(self, battle: str, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        self._path(battle)
        with self._locks[battle], transaction(self._path(battle), write=write) as connection:
            yield connection

    @contextmanager
    def _new(self) -> Iterator[tuple[str, sqlite3.Connection]]:
        """A new battle is listed only once it is whole."""
        battle = secrets.token_hex(5)
        with plain_trouble(), TemporaryDirectory(dir=self.folder) as scratch:
            with transaction(Path(scratch) / battle, new=True) as connection:
                yield battle, connection
            (Path(scratch) / battle).rename(self.folder / f"{battle}{SUFFIX}")

    def create(self, scenario: Scenario, *, begin: bool, seed: int | None = None) -> str:
        with self._new() as (battle, connection):
            history = SavedHistory(connection, scenario.ruleset)
            referee = Referee.start(scenario.ruleset, scenario.spec, Head(new_seed(seed)), history, begin=begin)
            _insert(connection, scenario.name, scenario.spec.written(), referee)
        return battle

    @contextmanager
    def read(self, battle: str) -> Iterator[SavedBattle]:
        with self._transaction(battle) as connection:
            yield SavedBattle(battle, connection)

    @contextmanager
    def change(self, battle: str) -> Iterator[SavedBattle]:
        """One change at a time, which is on the disk when this ends. An exception leaves the battle as it was."""
        with self._transaction(battle, write=True) as connection:
            saved = SavedBattle(battle, connection)
            yield saved
            head = HEAD.dump_json(saved.referee.head).decode()
            connection.execute("UPDATE battle SET head = ?, status = ?", (head, _status(saved.referee)))

    def ticket(self, key: str) -> Ticket | None:
        battle = key.partition(".")[0]
        try:
            with self._transaction(battle) as connection:
                return Tickets(battle, connection).with_key(key)
        except NoSuchBattle:
            return None

    def listing(self, battle: str) -> Listing:
        saved = datetime.fromtimestamp(self._path(battle).stat().st_mtime)
        try:
            with self._transaction(battle) as connection:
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
        battles = []
        for path in list(self.folder.glob(f"[!.]*{SUFFIX}")):
            if not _ID.fullmatch(path.stem):  # a backup put back as "Ford (1)" needs a name that an address can hold
                path = path.rename(self.folder / f"{secrets.token_hex(5)}{SUFFIX}")
            battles.append(path.stem)
        return sorted(map(self.listing, battles), key=lambda listing: listing.saved, reverse=True)

    def delete(self, battle: str) -> None:
        with plain_trouble(), self._locks[battle]:
            self._path(battle).unlink()

    def recover(self, battle: str) -> str:
        """Adds a new battle of the steps that can still be read. Each holds a whole state, so a gap spoils no other."""
        with self._transaction(battle) as source, self._new() as (recovered, connection):
            name, ruleset, scenario, head = _battle_row(source)
            damaged, whole = SavedHistory(source, ruleset), SavedHistory(connection, ruleset)
            kept: list[int] = []
            for number in range(head.last + 1):
                try:
                    step, state = damaged.steps(number, number)[0], damaged.state(number)
                except (Unreadable, sqlite3.DatabaseError):
                    continue
                whole.put(len(kept), step, state)
                kept.append(number)
            head.at, head.last = max(0, bisect(kept, head.at) - 1), len(kept) - 1
            referee = Referee(ruleset, lambda: read_json(TypeAdapter(ruleset.spec_type), scenario), head, whole)
            _insert(connection, f"{name} (recovered)", read_json(_PLAIN_DATA, scenario), referee)
        return recovered

    def export(self, battle: str, pictures: dict[str, bytes]) -> bytes:
        """The save as one file, with its map pictures and without its seats' keys."""
        with plain_trouble(), TemporaryDirectory() as scratch:
            path = Path(scratch) / battle
            with self.read(battle) as saved, transaction(path, new=True) as connection:
                _copy(saved, connection)
                connection.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())
            return path.read_bytes()

    def adopt(self, exported: bytes) -> tuple[str, list[bytes]]:
        """Adds an exported battle as a new one, and gives its id and its map pictures."""
        with plain_trouble(), TemporaryDirectory() as scratch:
            path = Path(scratch) / "import"
            path.write_bytes(exported)
            with transaction(path) as source, self._new() as (battle, connection):
                if source.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
                    raise Damaged
                _copy(SavedBattle(battle, source), connection)
                pictures = [picture for (picture,) in source.execute("SELECT CAST(picture AS BLOB) FROM pictures")]
        return battle, pictures


def _copy(saved: SavedBattle, connection: sqlite3.Connection) -> None:
    """Reads every step on the way, so that damage is found now and not at the table."""
    referee = saved.referee
    copy = SavedHistory(connection, referee.ruleset)
    for number in range(referee.head.last + 1):
        copy.put(number, referee.history.steps(number, number)[0], referee.history.state(number))
    _insert(connection, saved.name, saved.written_scenario, referee)
