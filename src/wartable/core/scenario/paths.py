"""Paths into a scenario as it was typed, which may have faults. In a page one is written
with dots: `sides.0.units.2.name`.
"""

import re
from collections.abc import Iterator
from typing import Any

from wartable.core.faults import Path
from wartable.core.words import find

ARMY, FOR_HIRE = "units", "for_hire"
PLACES, OBJECTIVES, EVENTS = STORY_KEYS = ("places", "objectives", "events")
STORY: Path = ("story",)  # the page that shows them
GONE = "That is no longer in the scenario. Look again."


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def parsed(written: str) -> Path:
    return tuple(int(part) if re.fullmatch(r"[0-9]{1,6}", part) else part for part in written.split(".")[:200] if part)


def key_in(data: Any, part: str | int) -> str | int | None:
    """As the data spells it, or None if it has no such part."""
    if isinstance(data, dict):
        return part if part in data else find(str(part), data)
    return part if isinstance(data, list) and isinstance(part, int) and part < len(data) else None


def child(data: Any, part: str | int) -> Any:
    """What a step of a path leads to in data as it was typed, or None."""
    key = key_in(data, part)
    return None if key is None else data[key]


def value_at(data: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    for part in path:
        data = child(data, part)
    return data


def set_at(data: Any, path: Path, value: Any) -> None:
    """In a list or a mapping that is there already."""
    value_at(data, path[:-1])[path[-1]] = value


def items_at(data: Any, path: Path) -> list[Any]:
    items = value_at(data, path)
    return items if isinstance(items, list) else []


def name_at(data: Any, path: Path) -> str:
    return str(value_at(data, (*path, "name")) or "").strip()[:80] or "Unnamed"


def within(path: Path, outer: Path) -> bool:
    return path[: len(outer)] == outer


def is_unit(path: Path) -> bool:
    return len(path) == 4 and path[0] == "sides" and path[2] in (ARMY, FOR_HIRE)


def side_of(path: Path) -> Path:
    """For a path into a side: that of the side."""
    return path[:2]


def number_of_side(path: Path) -> int:
    return int(path[1])


def shelf_of(path: Path) -> str | None:
    """Which of a side's lists a path goes into, such as its army, its heroes or those for hire."""
    return str(path[2]) if path[:1] == ("sides",) and path[2:] else None


def unit_of(path: Path) -> Path:
    """For a path into a unit or a hero: that of the unit or the hero."""
    return path[:4]


def inside_unit(path: Path) -> Path:
    """The rest of such a path."""
    return path[4:]


def happening_of(path: Path) -> Path:
    """For a path into the story: that of its objective or its event."""
    return path[:2]


def texts(data: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Every piece of text in the data, with its path."""
    if isinstance(data, str):
        yield path, data
    elif isinstance(data, dict | list):
        for part, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(value, (*path, part))
