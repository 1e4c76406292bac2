"""A war as one file, to export and to import."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from wartable.analysis.aftermath import Report
from wartable.campaign.camp import Camp, without
from wartable.campaign.store import WAR_FILE, SavedWar, Wars, as_damage
from wartable.campaign.war import FOR_THE_GM, War, Written
from wartable.core.faults import BadInput
from wartable.drafts.library import ASIDE, Aside, Library, NoSuchDraft
from wartable.drafts.review import Review
from wartable.storage.battles import NoSuchBattle, Saves
from wartable.storage.database import Damaged, Unreadable, has_table, opened, plain_trouble, read_json, transaction
from wartable.storage.pictures import Pictures

# Checks a war that comes from elsewhere, so that damage is found on opening it and not at the table.


def _require(sound: bool) -> None:
    if not sound:
        raise Damaged


def _check_links(war: War) -> None:
    armies = {army.id for army in war.armies}
    _require(len(armies) == len(war.armies) >= 2 and war.week >= 1)
    _require(all(armies.issuperset(each.armies) for each in war.battles))
    _require(all(armies.issuperset(plan.armies) for plan in war.plans))
    _require(all(battle.result.winner in (None, 0, 1) for battle in war.battles if battle.result))
    _require(all(fallen.captor in (None, *armies) for army in war.armies for fallen in army.fallen))


def _check_armies(war: War, checked: set[str]) -> None:
    """Most units are the same from one step to the next, and are `checked` once."""
    camp = Camp(war)
    for scenario in filter(None, [war.opening, *(plan.scenario for plan in war.plans)]):
        camp.ruleset.spec_type.model_validate(scenario)
    for army in war.armies:
        camp.spec_of(army)
        _require(all(isinstance(character["name"], str) for character in (*army.heroes, *army.idle)))
        _require(all(isinstance(character["id"], str) for character in camp.characters(army)))
    for veteran in war.everyone():
        if (unit := json.dumps(veteran.unit)) not in checked:
            checked.add(unit)
            camp.card(veteran)


def _check_report(report: Report) -> None:
    _require(len(report.armies) == 2 and report.winner in (None, 0, 1))


def require_sound(saved: SavedWar) -> None:
    """Every step is read, since undo can go back to any."""
    checked: set[str] = set()
    recorded: set[str] = set()
    with as_damage():
        _require(saved.revision >= 0)
        for war in saved.steps():
            _require(war.ruleset == saved.war.ruleset)
            _check_links(war)
            _check_armies(war, checked)
            recorded.update(battle.result.report for battle in war.battles if battle.result)
        for key in recorded:
            _check_report(saved.report(key))
        armies = [None, FOR_THE_GM, *(army.id for army in saved.war.armies)]
        _require(all(line.army in armies for line in saved.ledger()))


def require_sound_draft(draft: Written, ruleset: str) -> None:
    """It may have faults, as any draft may."""
    with as_damage():
        Aside.model_validate(draft.get(ASIDE, {}))
        _require(Review(without(draft, [ASIDE])).ruleset.name == ruleset)


# A war as one file, with its battles, scenarios and pictures. Keys and webhooks are never copied into it.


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
    everyone: list[Any] = [[veteran.unit, *(each for _, each in veteran.in_the_ranks)] for veteran in war.everyone()]
    everyone += [[army.heroes, army.idle, [each.character for each in army.mourned]] for army in war.armies]
    everyone += [list(battle.joining.values()) for battle in war.battles]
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
class Relocation:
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
