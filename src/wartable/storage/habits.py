"""What is remembered from one battle to the next: New battle's game, minutes and party, and how the table plays."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from wartable.storage.disk import write_whole

FILE = "new-battle.json"
NO_PARTY, ROWS = "none", "rows"  # or else the id of a party in the collection


class Habits(BaseModel):
    game: str = ""
    minutes: int | None = None
    parties: dict[str, str] = {}  # by game: which party
    rows: dict[str, list[dict[str, str]]] = {}  # by game: its PCs, as they were typed
    options: dict[str, dict[str, Any]] = {}  # by game: those that the GM has chosen at the table


def habits_in(folder: Path) -> Habits:
    with suppress(OSError, ValidationError):
        return Habits.model_validate_json((folder / FILE).read_bytes())
    return Habits()


def keep_habits(folder: Path, habits: Habits) -> None:
    with suppress(OSError):  # the battle's own save says so if the disk is full
        write_whole(folder / FILE, habits.model_dump_json().encode())
