"""A file or pasted text: which format it is in, and each creature in it."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from charset_normalizer import from_bytes
from pydantic import ValidationError

from wartable.core.creatures import Creature, Found
from wartable.core.explaining import explain
from wartable.core.faults import BadInput, Fault
from wartable.core.words import unused
from wartable.rulesets.foray5e.prepare.creatures.formats import databases, foundry, improved_initiative, pasted
from wartable.rulesets.foray5e.prepare.creatures.page import Page
from wartable.rulesets.foray5e.prepare.creatures.reader import read_page

MOST_BYTES = 5 * 1024 * 1024
WHAT_IS_READ = (
    "Wartable reads a pasted stat block, and JSON from 5e-database, Open5e, Improved Initiative and Foundry VTT."
)
# Formats that are not read: JSON by a key that gives it away, and the rest by how the file starts.
_OTHER_JSON = {
    "baseHitPoints": "a character from D&D Beyond",
    "averageHitPoints": "a monster from D&D Beyond",
    "monster": "a bestiary from 5etools",
    "str": "a monster from 5etools",
    "attribs": "a character from Roll20",
    "schema_version": "a character from Roll20",
    "strPoints": "a monster from Tetra-cube's stat block generator",
    "stats": "a monster from CritterDB",
    "build": "a character from Pathbuilder",
    "pk": "one of Open5e's own data files, which keep the actions apart from the monsters",
    "token": "an actor from an old version of Foundry VTT",
    "sides": "a Wartable scenario",
}
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip file or an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<": "a web page or XML, such as Fight Club's or Fantasy Grounds'",
}


def _not_read(what: str) -> str:
    return f"This looks like {what}, which is not read. {WHAT_IS_READ}"


def _page_of(record: Any) -> Page:
    if not isinstance(record, dict):
        raise BadInput("This is not a monster record.")
    for module in (foundry, improved_initiative):
        if all(sign in record for sign in module.SIGNS):
            page: Page = module.page_of(record)
            return page
    if any(sign in record for sign in databases.SIGNS):
        return databases.page_of(record)
    keys = {*record, *record["data"]} if isinstance(record.get("data"), dict) else set(record)
    other = next((what for key, what in _OTHER_JSON.items() if key in keys), None)
    raise BadInput(_not_read(other) if other else f"This is in no format that is known. {WHAT_IS_READ}")


def _number(written: str) -> float:
    """Some tools write 4 as 4.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _records(text: str) -> list[Any]:
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadInput([Fault((), f"This is not JSON: {error.msg}.", line=error.lineno)]) from None
    except (ValueError, RecursionError):
        raise BadInput("This is not a JSON file of monsters.") from None
    if isinstance(data, list):
        return data
    if isinstance(data.get("results"), list):  # a page of replies from Open5e
        return list(data["results"])
    return improved_initiative.backed_up(data) or [data]


def _unread_pages(raw: bytes) -> Iterator[tuple[str, Callable[[], Page]]]:
    """Each creature's name, and how to get its page."""
    if len(raw) > MOST_BYTES:
        raise BadInput("A file of monsters is at most 5 MB.")
    if other := next((what for start, what in _OTHER_FILES.items() if raw.startswith(start)), None):
        raise BadInput(_not_read(other))
    # With no sample to judge, the first encoding that fits is taken.
    decoded = from_bytes(raw, steps=1, chunk_size=1, threshold=9, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    text = re.sub(r"(?m)^```.*", "", str(decoded or "")).strip()  # a chat puts what is copied from it in a fence
    if re.match(r"\[|\{(?!\{)", text):  # two braces open a stat block of Homebrewery
        for place, record in enumerate(_records(text), 1):
            name = record.get("name") or record.get("Name") if isinstance(record, dict) else None
            yield str(name or f"record {place}")[:80], partial(_page_of, record)
    elif blocks := pasted.stat_blocks(text):
        for lines in blocks:
            yield lines[0][:80], partial(pasted.page_of, lines)
    else:
        raise BadInput(f"No stat block was found: one has lines for its Armor Class and Hit Points. {WHAT_IS_READ}")


def read_creatures(raw: bytes) -> Found:
    """A record that cannot be read is skipped. Raises BadInput if none can."""
    creatures: dict[str, Creature] = {}
    skipped = []
    for name, page in _unread_pages(raw):
        try:
            creature = read_page(page())
        except ValidationError as refusal:
            skipped.append((name, " ".join(map(explain, refusal.errors()))))
        except BadInput as refusal:
            skipped.append((name, str(refusal)))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            skipped.append(
                (name, "Its armor class, abilities or actions have a value that is missing or not a number.")
            )
        else:
            creature.data["name"] = unused(creature.name, creatures) if creature.name in creatures else creature.name
            creatures[creature.name] = creature
    if not creatures:
        first_of_each = {why: name for name, why in reversed(skipped)}
        faults = [Fault((), why, unit=name) for why, name in reversed(first_of_each.items())]
        raise BadInput(faults or "This file holds no monster.")
    return Found(list(creatures.values()), skipped)
