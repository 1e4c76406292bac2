"""A war as one file, with its battles, scenarios and pictures. Keys and webhooks are never copied into it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from wartable.campaign.soundness import require_sound, require_sound_draft
from wartable.campaign.store import WAR_FILE, SavedWar, Wars
from wartable.campaign.war import War, Written
from wartable.core.faults import BadInput
from wartable.files.library import Library, NoSuchDraft
from wartable.files.pictures import Pictures
from wartable.files.save_format import Damaged, Unreadable, has_table, opened, plain_trouble, read_json, transaction
from wartable.files.saves import NoSuchBattle, Saves

_LUGGAGE = (
    "CREATE TABLE battles (id TEXT PRIMARY KEY, save BLOB)",
    "CREATE TABLE scenarios (id TEXT PRIMARY KEY, data TEXT)",
    "CREATE TABLE pictures (name TEXT PRIMARY KEY, picture BLOB)",
)
_EXPORT = replace(WAR_FILE, tables=(*WAR_FILE.tables, *_LUGGAGE))
_PLAIN_DATA = TypeAdapter(dict[str, Any])
DAMAGED = "This file is damaged, or is no Wartable war. Nothing was added. Export the war again."


def _scenarios_in(war: War) -> Iterator[Written]:
    """Those that the war itself holds, and all its armies as the sides of one more."""
    yield from (plan.scenario for plan in war.plans)
    yield from filter(None, [war.opening])
    everyone = [[veteran.unit for veteran in war.everyone()], *([army.heroes, army.idle] for army in war.armies)]
    yield {**war.shared, "ruleset": war.ruleset, "sides": everyone}


def _unpack(source: sqlite3.Connection, table: str, columns: str) -> Iterable[Any]:
    """A war that was copied from a data folder has only itself."""
    return source.execute(f"SELECT {columns} FROM {table}") if has_table(source, table) else ()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        raise Unreadable(DAMAGED) from damage


@dataclass(frozen=True)
class Mover:
    wars: Wars
    saves: Saves
    library: Library
    pictures: Pictures

    def _pack_battle(self, battle: str, export: sqlite3.Connection) -> Written:
        """Gives its scenario."""
        try:
            export.execute("INSERT INTO battles VALUES (?, ?)", (battle, self.saves.export(battle, {})))
        except Unreadable as trouble:
            name = self.saves.listing(battle).name
            raise BadInput(f"The battle {name} cannot be read. Delete it, and the war keeps its report.") from trouble
        with self.saves.read(battle) as saved:
            return saved.written_scenario | {"sides": saved.written_armies}

    def _pack_draft(self, draft: str, export: sqlite3.Connection) -> Written:
        scenario = self.library.read(draft).with_aside
        export.execute("INSERT INTO scenarios VALUES (?, ?)", (draft, json.dumps(scenario)))
        return scenario

    def _pack(self, saved: SavedWar, export: sqlite3.Connection) -> None:
        """All that any step names comes along, since undo may go back to it. What was deleted is passed over."""
        pictures: dict[str, bytes] = {}
        saves, drafts = set[str](), set[str]()
        for war in saved.steps():
            for scenario in _scenarios_in(war):
                pictures |= self.pictures.of(scenario)
            saves.update(battle.save for battle in war.battles if battle.save)
            drafts.update(battle.draft for battle in war.battles if battle.draft)
        saved.copy_into(export, saved.steps())
        for save in sorted(saves):
            with suppress(NoSuchBattle):
                pictures |= self.pictures.of(self._pack_battle(save, export))
        for draft in sorted(drafts):
            with suppress(NoSuchDraft):
                pictures |= self.pictures.of(self._pack_draft(draft, export))
        export.executemany("INSERT INTO pictures VALUES (?, ?)", pictures.items())

    def export(self, war: str) -> bytes:
        with plain_trouble(), TemporaryDirectory() as scratch:
            path = Path(scratch) / war
            with self.wars.read(war) as saved, transaction(path, _EXPORT, new=True) as export:
                self._pack(saved, export)
            return path.read_bytes()

    def adopt(self, exported: bytes) -> str:
        """Adds it as a new war, and gives its id. A file that is refused leaves nothing behind."""
        with _refusing_damage(), ExitStack() as take_back:
            with opened(exported, _EXPORT) as source:
                saved = SavedWar("", source)
                require_sound(saved)
                saves, drafts = {}, {}  # from the ids that they had to those that they have here
                for old, save in _unpack(source, "battles", "id, CAST(save AS BLOB)"):
                    saves[old] = self.saves.adopt(save or b"")[0]
                    take_back.callback(self.saves.delete, saves[old])
                for old, data in _unpack(source, "scenarios", "id, data"):
                    scenario = read_json(_PLAIN_DATA, data)
                    require_sound_draft(scenario, saved.war.ruleset)
                    drafts[old] = self.library.add(scenario)
                    take_back.callback(self.library.delete, drafts[old])
                pictures = [picture for (picture,) in _unpack(source, "pictures", "CAST(picture AS BLOB)")]
                with self.wars.new() as adopted:
                    saved.copy_into(adopted.connection, (_moved(war, saves, drafts) for war in saved.steps()))
            take_back.pop_all()
        self.pictures.add_those_readable(pictures)
        return adopted.id


def _moved(war: War, saves: dict[str, str], drafts: dict[str, str]) -> War:
    """It never points at a battle or a scenario that was at this table before."""
    for battle in war.battles:
        battle.save, battle.draft = saves.get(battle.save or ""), drafts.get(battle.draft or "")
    return war
