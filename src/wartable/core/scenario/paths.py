"""Paths into a draft. In a page one is written with dots: `sides.0.units.2.name`."""

import re
from collections.abc import Iterator
from typing import Any

from wartable.core.faults import Path

ARMY, FOR_HIRE = "units", "for_hire"
PLACES, OBJECTIVES, EVENTS = STORY_KEYS = ("places", "objectives", "events")
STORY: Path = ("story",)  # the page that shows them
GONE = "That is no longer in the scenario. Look again."


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def parsed(written: str) -> Path:
    return tuple(int(part) if re.fullmatch(r"[0-9]{1,6}", part) else part for part in written.split(".")[:200] if part)


def value_at(data: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    for part in path:
        if isinstance(part, int):
            data = data[part] if isinstance(data, list) and part < len(data) else None
        else:
            data = data.get(part) if isinstance(data, dict) else None
    return data


def items_at(data: Any, path: Path) -> list[Any]:
    items = value_at(data, path)
    return items if isinstance(items, list) else []


def name_at(data: Any, path: Path) -> str:
    return str(value_at(data, (*path, "name")) or "").strip()[:80] or "Unnamed"


def within(path: Path, outer: Path) -> bool:
    return path[: len(outer)] == outer


def is_unit(path: Path) -> bool:
    return len(path) == 4 and path[0] == "sides" and path[2] in (ARMY, FOR_HIRE)


def texts(data: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Every piece of text in the data, with its path."""
    if isinstance(data, str):
        yield path, data
    elif isinstance(data, dict | list):
        for part, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(value, (*path, part))
