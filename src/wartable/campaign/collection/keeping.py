"""The collection as it is stored, and as a file to give to a friend."""

import json
import secrets
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import Base64Bytes, Field, ValidationError

from wartable.campaign.collection.item import Item, checked
from wartable.core.explaining import explain
from wartable.core.faults import BadInput, Fault
from wartable.core.model import Count, Model
from wartable.core.registry import is_installed
from wartable.core.words import unused
from wartable.files.drafts.paths import texts
from wartable.files.library import Library
from wartable.files.pictures import Picture, Pictures, read_picture

FORMAT = 1
NOT_A_COLLECTION = (
    "This is not a file from a Wartable collection. A scenario or a spreadsheet is imported under Scenarios."
)


class CollectionFile(Model):
    collection: Count  # its format
    items: list[Item]
    pictures: list[Base64Bytes] = Field([])


class Unpacked(NamedTuple):
    items: list[Item]
    pictures: list[Picture]
    left_out: list[str]  # a sentence on each item that this table has no ruleset for


def stored(library: Library) -> dict[str, Item]:
    """By id, in the order of their names."""
    with library.collection() as written:
        items = {id: Item.model_validate(each) for id, each in written.items()}
    return dict(sorted(items.items(), key=lambda pair: pair[1].name.casefold()))


def _store(collection: dict[str, Any], item: Item) -> str:
    alike = [each for each in collection.values() if (each["ruleset"], each["kind"]) == (item.ruleset, item.kind)]
    for each in alike:
        if each == item.changed(name=each["name"]).written():
            return f"The {item.kind} {item.name} is in your collection already, as {each['name']}."
    name = unused(item.name, [each["name"] for each in alike])
    collection[secrets.token_hex(5)] = item.changed(name=name).written()
    beside = "" if name == item.name else f" as {name}, beside another of its name"
    return f"The {item.kind} {item.name} is saved in your collection{beside}."


def store(library: Library, items: Iterable[Item]) -> list[str]:
    """Nothing is ever saved over. Gives a sentence on what became of each."""
    with library.collection() as collection:
        return [_store(collection, item) for item in items]


def as_file(items: Iterable[Item], pictures: Pictures) -> str:
    """With each picture that the items name."""
    written = [item.written() for item in items]
    named = {path for _, text in texts(written) if (path := pictures.path(text))}
    packed = [b64encode(path.read_bytes()).decode() for path in sorted(named)]
    return json.dumps({"collection": FORMAT, "items": written, "pictures": packed}, indent=1, ensure_ascii=False)


def _read(raw: bytes) -> CollectionFile:
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError) as error:
        if b'"collection"' in raw:
            raise BadInput(f"This collection is damaged or cut short ({error}). Ask for a new copy.") from None
        raise BadInput(NOT_A_COLLECTION) from None
    if not isinstance(data, dict) or "collection" not in data:
        raise BadInput(NOT_A_COLLECTION)
    if (written := str(data["collection"])[:20]).removesuffix(".0") != str(FORMAT):
        raise BadInput(f"This collection is in format {written}, and this Wartable reads format {FORMAT}.")
    try:
        return CollectionFile.model_validate(data)
    except ValidationError as refusal:
        raise BadInput([Fault((), explain(error)) for error in refusal.errors()[:20]]) from None


def from_file(raw: bytes) -> Unpacked:
    """Any error refuses the whole file."""
    file = _read(raw)
    items, left_out, errors = [], [], []
    for item in file.items:
        if not is_installed(item.ruleset):
            left_out.append(f"{item.name} is left out: the ruleset '{item.ruleset[:80]}' is not installed.")
            continue
        try:
            items.append(checked(item))
        except BadInput as refusal:
            errors += [replace(fault, unit=fault.unit or item.name) for fault in refusal.faults]
    if errors or not (items or left_out):
        raise BadInput(errors or "This collection is empty.")
    return Unpacked(items, [read_picture(each) for each in file.pictures], left_out)
