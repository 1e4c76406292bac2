"""The GM's collection: units, characters, armies and homebrew that are saved to be used in any scenario or battle."""

import json
import secrets
from base64 import b64encode
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import Base64Bytes, Field, ValidationError

from wartable.core.contract.registry import is_installed, ruleset_named
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.model import Count, Model, Name, explain
from wartable.core.scenario.paths import ARMY, GONE, inside_unit, is_unit, items_at, name_at, texts, value_at, within
from wartable.core.scenario.shapes import Shape
from wartable.core.scenario.spec import without_ids
from wartable.core.state.state import Lists, hero_lists, homebrew_lists
from wartable.core.words import unknown, unused
from wartable.drafts import edits
from wartable.drafts.library import Library
from wartable.drafts.naming import is_a_name, references
from wartable.drafts.review import Review
from wartable.storage.pictures import Picture, Pictures, read_picture

# One saved thing, and the scenario of its own in which the rules can judge it.


SIDE: Path = ("sides", 0)  # where an item's army stands in its own scenario
HOST: Path = (*SIDE, ARMY, 0)  # the unit that holds a character there


class Item(Model):
    """An army or a character with the homebrew that it needs, or else homebrew alone."""

    ruleset: str
    kind: Name  # in the game's own word: "party", "commander", "trait"
    name: Name
    army: Lists = Field({})
    character: dict[str, dict[str, Any]] = Field({}, max_length=1)  # under the key that they had in their unit
    homebrew: Lists = Field({})


def names_in(lists: Lists) -> list[str]:
    return [record["name"] for records in lists.values() for record in records]


def army_keys(review: Review) -> list[str]:
    return [ARMY, *hero_lists(review.ruleset.spec_type)]


def records_in(review: Review, holder: Path, keys: list[str]) -> list[Path]:
    lists = {key: items_at(review.data, (*holder, key)) for key in keys}
    return [(*holder, key, place) for key in keys for place, each in enumerate(lists[key]) if isinstance(each, dict)]


def homebrew_of(review: Review) -> list[Path]:
    return records_in(review, (), list(homebrew_lists(review.ruleset.spec_type)))


def as_lists(review: Review, records: list[Path]) -> Lists:
    lists: Lists = {}
    for record in records:
        lists.setdefault(str(record[-2]), []).append(value_at(review.data, record))
    return lists


def is_a_list(review: Review, key: str) -> bool:
    """Whether a unit can have several characters under a key."""
    return review.shape.at((*HOST, key)).holding([]).listing


def posts(review: Review) -> dict[str, Shape]:
    """The keys under which a unit has characters, each with the shape of one."""
    shapes = {
        key: shape.inside(0) if is_a_list(review, key) else shape for key, shape in review.shape.at(HOST).fields.items()
    }
    return {key: shape for key, shape in shapes.items() if review.layout(shape).character}


def _require_known(keys: list[str], known: list[str]) -> None:
    for key in keys:
        if key not in known:
            raise BadInput(unknown("key", key, known))


class Showcase(Review):
    """A scenario with nothing in it but one item. `parts` are its units and heroes, or its character."""

    def __init__(self, item: Item) -> None:
        ruleset, taken = ruleset_named(item.ruleset), [name for name, _ in edits.named(item.written())]
        sides = [{"name": unused(name, taken), ARMY: []} for name in ("One side", "The other side")]
        empty = Review({"ruleset": ruleset.name, "name": item.name, **ruleset.muster.blank(), "sides": sides})
        _require_known(list(item.army), [] if item.character else army_keys(empty))
        _require_known(list(item.character), list(posts(empty)))
        _require_known(list(item.homebrew), list(homebrew_lists(ruleset.spec_type)))
        data = empty.data | deepcopy(item.homebrew)
        data["sides"][0] |= deepcopy(item.army)
        self.parts = records_in(empty, SIDE, army_keys(empty))
        for key, character in deepcopy(item.character).items():
            host = edits.recruit(empty, 0)
            for name, bearer in edits.named(host):
                bearer["name"] = unused(name, taken)
            several = is_a_list(empty, key)
            data["sides"][0][ARMY] = [host | {key: [character] if several else character}]
            self.parts = [(*HOST, key, 0) if several else (*HOST, key)]
        super().__init__(data)

    def refuse_errors(self) -> None:
        """Where a unit can stand is for the scenario that it joins to say."""
        own = [*self.parts, *homebrew_of(self)]
        spot = (self.ground.spot_key,) if self.ground else None
        errors = [
            fault
            for fault in self.errors
            if inside_unit(fault.path) != spot and any(within(fault.path, part) for part in own)
        ]
        if errors or not own:
            raise BadInput(errors or "There is nothing in it.")


def checked(item: Item) -> Item:
    """With its keys and numbers as Wartable writes them. Raises BadInput with every error."""
    showcase = Showcase(item)
    showcase.refuse_errors()
    clean = Review(showcase.spec.written())
    contents: dict[str, Any] = {"homebrew": as_lists(clean, homebrew_of(clean))}
    if item.character:
        contents["character"] = {key: value_at(clean.data, showcase.parts[0]) for key in item.character}
    else:
        contents["army"] = as_lists(clean, showcase.parts)
    return item.changed(ruleset=showcase.ruleset.name, **{key: each or None for key, each in contents.items()})


def with_all_they_name(parts: list[Path], named: dict[Path, Path]) -> list[Path]:
    """The parts, what they name, what that names in turn, and so on."""
    found = list(parts)
    for part in found:  # which grows as it goes
        found += {record for field, record in named.items() if within(field, part) and record not in found}
    return found


def _shows_on_a_card(review: Review, piece: Path, units: list[Path]) -> bool:
    """Homebrew can replace a trait that an ancestry of the game's own has, and then no field names it."""
    data = deepcopy(review.data)
    value_at(data, piece[:-1]).pop(piece[-1])
    without = Review(data)
    return any(without.appraisal(unit) != review.appraisal(unit) for unit in units)


def homebrew_for(review: Review, parts: list[Path]) -> list[Path]:
    """All that some parts of a scenario need, and those of them that are homebrew themselves."""
    homebrew, units = homebrew_of(review), [part for part in parts if is_unit(part)]
    named = references(review, homebrew)
    needed = with_all_they_name(parts, named)
    unnamed = [piece for piece in homebrew if units and piece not in needed and _shows_on_a_card(review, piece, units)]
    needed += with_all_they_name(unnamed, named)
    return [piece for piece in homebrew if piece in needed]


# Takes a part of a scenario, as an item for the collection.


class Savable(NamedTuple):
    kind: str
    name: str
    records: list[Path]


def keys_of_the_battle(review: Review) -> list[str]:
    """Those of a unit that say where, when and with whom it fights this one."""
    return ["arrives", "force", *([review.ground.spot_key] if review.ground else [])]


def _of_a_side(review: Review, side: Path) -> dict[Path, Savable]:
    name = name_at(review.data, side)
    found = {side: Savable("army", name, records_in(review, side, army_keys(review)))}
    for key in army_keys(review)[1:]:
        found[*side, key] = Savable("party", name, records_in(review, side, [key]))
    return {path: each for path, each in found.items() if each.records}


def _characters(review: Review, unit: Path) -> list[Savable]:
    found = []
    for key in posts(review):
        alone = isinstance(value_at(review.data, (*unit, key)), dict)
        for path in [(*unit, key)] if alone else records_in(review, unit, [key]):
            name = name_at(review.data, path if value_at(review.data, (*path, "name")) else unit)
            found.append(Savable(review.words.noun(path), name, [path]))
    return found


def savable(review: Review, page: Path) -> dict[Path, Savable]:
    """What can be saved from one page of the builder."""
    if page in (("sides", 0), ("sides", 1)):
        return _of_a_side(review, page)
    name = name_at(review.data, page)
    if is_unit(page) and isinstance(value_at(review.data, page), dict):
        return {page: Savable(review.words.unit, name, [page])}
    heroes = [hero for side in (0, 1) for hero in records_in(review, ("sides", side), army_keys(review)[1:])]
    return {page: Savable(review.words.noun(page), name, [page])} if page in (*heroes, *homebrew_of(review)) else {}


def _cut_loose(review: Review, records: list[Path]) -> Review:
    """A copy in which they have no place in this battle, and name no unit that stays behind."""
    loose = Review(deepcopy(review.data))
    staying = [unit for side in (0, 1) for unit in records_in(review, ("sides", side), [ARMY]) if unit not in records]
    for field in references(review, staying):
        doomed = field[:-1] if review.shape.at(field[:-1]).nullable else field
        if any(within(field, record) for record in records) and value_at(loose.data, doomed) is not None:
            value_at(loose.data, doomed[:-1]).pop(doomed[-1])
    for unit in filter(is_unit, records):
        for key in keys_of_the_battle(review):
            value_at(loose.data, unit).pop(key, None)
    return Review(without_ids(loose.data))


def _with_all_homebrew(review: Review, saving: Savable) -> Item:
    loose, first = _cut_loose(review, saving.records), saving.records[0]
    item = Item(ruleset=review.ruleset.name, kind=saving.kind, name=saving.name)
    item = item.changed(homebrew=as_lists(review, homebrew_of(review)))
    if first[0] != "sides":
        return item
    if first[4:]:
        return item.changed(character={first[4]: value_at(loose.data, first)})
    if is_unit(first) and first[2] != ARMY:  # it is for hire
        return item.changed(army={ARMY: [value_at(loose.data, first)]})
    return item.changed(army=as_lists(loose, saving.records))


def items_from(review: Review, page: Path, path: Path) -> list[Item]:
    """A unit's characters are saved on their own too, so that each can join another unit."""
    if (saving := savable(review, page).get(path)) is None:
        raise BadInput(GONE)
    return [_item(review, each) for each in [saving, *(_characters(review, path) if is_unit(path) else [])]]


def _item(review: Review, saving: Savable) -> Item:
    if not is_a_name(saving.name):
        raise BadInput("Mend its name before you save it.")
    item = _with_all_homebrew(review, saving)
    showcase = Showcase(item)
    needed = homebrew_for(showcase, showcase.parts or saving.records)
    try:
        return checked(item.changed(homebrew=as_lists(showcase, needed)))
    except BadInput as refusal:
        raise BadInput([Fault((), f"Mend this before you save {saving.name}."), *refusal.faults]) from None


# The collection as it is stored, and as a file to give to a friend.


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
