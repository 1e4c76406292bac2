"""Typing into a draft, and adding, copying and removing its parts."""

import copy
from collections.abc import Mapping
from typing import Any

from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import (
    ARMY,
    GONE,
    STORY_KEYS,
    dotted,
    is_unit,
    items_at,
    name_at,
    number_of_side,
    parsed,
    shelf_of,
    texts,
    value_at,
)
from wartable.core.scenario.shapes import NONE, Shape
from wartable.core.scenario.spec import MOST_UNITS, TOO_MANY_UNITS
from wartable.core.words import find, fold, unused
from wartable.drafts import naming
from wartable.drafts.layout import KIND
from wartable.drafts.library import Aside
from wartable.drafts.review import Review
from wartable.drafts.story import StoryDraft, fill_in, is_in_a_sentence

_FIXED = (("format",), ("ruleset",))


def _holder(review: Review, path: Path) -> Any:
    """The list or mapping at a path, made if it is not there yet."""
    holder: Any = review.data
    shape = review.shape
    for part in path:
        shape = shape.inside(part)
        whole = shape.parts[1] if shape.kind == "either" else shape
        if isinstance(part, int) and part >= len(holder):
            raise BadInput(GONE)
        if not isinstance(value_at(holder, (part,)), dict if whole.kind == "record" else list):
            holder[part] = _begun(whole) if whole.kind == "record" else []
        holder = holder[part]
    return holder


def _begun(record: Shape) -> dict[str, Any]:
    """The values that its form showed while it was left out."""
    default = record.default if isinstance(record.default, dict) else {}
    return {key: value for key, value in default.items() if value not in (record.fields[key].default, [], None)}


def put(review: Review, path: Path, value: Any) -> None:
    _holder(review, path[:-1])[path[-1]] = value


def _type(review: Review, path: Path, typed: str) -> None:
    shape = review.shape.at(path).holding(None)
    if not shape.plain or shape.kind == "pair" or path in _FIXED:
        raise BadInput("Nothing can be typed there.")
    key, outer, blank = path[-1], review.shape.at(path[:-1]), not typed.strip()
    if blank and value_at(review.data, path[:-1]) is None:
        return
    holder = _holder(review, path[:-1])
    if isinstance(key, int):
        holder.extend([""] * ((2 if outer.kind == "pair" else min(key, len(holder)) + 1) - len(holder)))
        holder[min(key, len(holder) - 1)] = "" if blank else typed
        while outer.kind != "pair" and holder and holder[-1] == "":
            holder.pop()
    elif blank or (shape.kind == "flag" and (typed == "true") == shape.default):
        holder.pop(key, None)
    elif shape.nullable and shape.default is not None and fold(typed) == NONE:
        holder[key] = None
    else:
        holder[key] = typed
        if review.ground and is_unit(path[:-1]) and key == review.ground.shelter_key:
            holder.pop(review.ground.spot_key, None)
    if holder in ([], ["", ""]) or (holder == {} and outer.default is not None):
        _holder(review, path[:-2]).pop(path[-2])


def _follow_kind(review: Review, aside: Aside, path: Path, was: dict[str, Any]) -> None:
    """Troops that become a tower set their keywords aside and get a tower's. As troops again, they have them back."""
    shape, record = review.shape.at(path).holding({}), value_at(review.data, path)
    groups = list(enumerate(review.layout(shape).groups)) if isinstance(record, dict) else []
    for number, group in groups:
        if group.applies(was) and not group.applies(record):
            dropped = {key: record.pop(key) for key in (*group.starts, *group.drops) if key in record}
            aside.keys.setdefault(dotted(path), {})[number] = dropped
    for number, group in groups:
        if group.applies(record) and not group.applies(was):
            had = aside.keys.get(dotted(path), {}).pop(number, group.starts)
            record |= {key: copy.copy(value) for key, value in had.items() if key not in record}


def type_in(data: dict[str, Any], typed: Mapping[str, str], aside: Aside, story: StoryDraft | None = None) -> None:
    """What is typed is kept as it is, right or wrong. The stage is a battle's, if the story is for one."""
    review = Review(data)
    verbs = [name for name in typed if name.startswith(STORY_KEYS) and name.endswith(f".{KIND}")]
    # A verb moves whatever lies inside it, so verbs go last, and the innermost of them first.
    for written in [name for name in typed if name not in verbs] + sorted(verbs, key=len, reverse=True):
        path, text = parsed(written), typed[written].replace("\r\n", "\n")
        if not path:
            raise BadInput("Nothing can be typed there.")
        if is_in_a_sentence(path):
            fill_in(story or StoryDraft.of_draft(review), path, text)
            continue
        if path[-1] == "name":
            naming.note_name(data, aside, path[:-1])
        was = copy.copy(value_at(data, path[:-1]))
        _type(review, path, text)
        if isinstance(was, dict):
            _follow_kind(review, aside, path[:-1], was)
    told = (*story.told.places, *story.told.happenings) if story else ()
    naming.follow_names(data, aside, taken=[each.name for each in told])


def _new(review: Review, path: Path) -> dict[str, Any]:
    """Filled in far enough to have the right shape, so that the rules can make offers for the rest."""
    record: dict[str, Any] = {}
    shape = review.shape.at(path).holding({})
    for key, part in shape.fields.items():
        if key == "name" and part.required:
            record[key] = unused(f"New {review.words.noun(path)}", review.names())
        elif part.required and (choices := part.choices or review.offers((*path, key))):
            record[key] = choices[0]
        elif part.required and part.kind == "record":
            record[key] = _new(review, (*path, key))
    record |= copy.deepcopy(review.layout(shape).starts)
    if "name" in record and isinstance(path[-1], int):
        record["name"] = unused(record["name"], [name for name, _ in named(items_at(review.data, path[:-1]))])
    return record


def named(part: Any) -> list[tuple[str, dict[str, Any]]]:
    """Each name in a part, with the record that bears it."""
    return [(name, value_at(part, path[:-1])) for path, name in texts(part) if path[-1:] == ("name",)]


def _renamed(review: Review, shape: Shape, part: Any) -> Any:
    """A copy whose own name, and those of the characters in it, are free."""
    twin, taken = shape.copy_of(part), review.names()
    unique = {fold(name) for _, name in review.spec.names()}
    for name, holder in named(twin):
        if holder is twin or fold(name) in unique:
            holder["name"] = unused(name, taken)
            taken.append(holder["name"])
    return twin


def recruit(review: Review, side: int) -> dict[str, Any]:
    unit: dict[str, Any] = review.muster.recruit(review.spec, side).written()
    shape = review.shape.at(("sides", side, ARMY, 0))
    return _renamed(review, shape, unit) if find(unit["name"], review.names()) else unit


def spot_of(review: Review, unit: dict[str, Any]) -> dict[str, Any]:
    """Just the key that gives a unit's spot on the field, if it has one."""
    return {key: value for key, value in unit.items() if review.ground and key == review.ground.spot_key and value}


def enlist(review: Review, side: int, unit: dict[str, Any], place: int | None = None) -> Path:
    """Puts a unit in an army, on a free spot of its own."""
    if len(review.army(0) + review.army(1)) >= MOST_UNITS:
        raise BadInput(TOO_MANY_UNITS)
    if review.ground and not review.ground.shelter_of(unit):
        unit |= spot_of(review, recruit(review, side))
    army = _holder(review, ("sides", side, ARMY))
    place = len(army) if place is None else place
    army.insert(place, unit)
    return "sides", side, ARMY, place


def _must_be_removable(review: Review, path: Path) -> None:
    outer = review.shape.at(path[:-1])
    loose = review.shape.at(path).nullable or (path and isinstance(path[-1], int) and outer.kind != "pair")
    if not loose or path[:-1] == ("sides",) or value_at(review.data, path) is None:
        raise BadInput(GONE)


def add(review: Review, path: Path) -> Path:
    """Adds an item to the list at a path, or the record that may be there. Gives the new part's path."""
    shape = review.shape.at(path).holding(value_at(review.data, path))
    if shape.kind == "record" and shape.nullable and value_at(review.data, path) is None:
        put(review, path, _new(review, path))
        return path
    if not shape.listing or path == ("sides",):
        raise BadInput("Nothing can be added there.")
    items = _holder(review, path)
    if is_unit((*path, 0)):
        unit = recruit(review, number_of_side(path))
        if path[-1] == ARMY:
            return enlist(review, number_of_side(path), unit)
        items.append({key: value for key, value in unit.items() if key not in spot_of(review, unit)})
    else:
        items.append(_new(review, (*path, len(items))))
    return *path, len(items) - 1


def duplicate(review: Review, path: Path) -> Path:
    _must_be_removable(review, path)
    if not isinstance(place := path[-1], int) or not isinstance(value_at(review.data, path), dict):
        raise BadInput("That cannot be copied.")
    twin = _renamed(review, review.shape.at(path), value_at(review.data, path))
    if is_unit(path) and shelf_of(path) == ARMY:
        return enlist(review, number_of_side(path), twin, place + 1)
    items_at(review.data, path[:-1]).insert(place + 1, twin)
    return *path[:-1], place + 1


def remove(review: Review, path: Path) -> Path:
    _must_be_removable(review, path)
    holder = _holder(review, path[:-1])
    holder.pop(path[-1])
    if holder == [] and not review.shape.at(path[:-1]).required:
        _holder(review, path[:-2]).pop(path[-2])
    return path[:-1]


def switch(review: Review, path: Path) -> Path:
    """Between a count and a list of so many."""
    shape, value = review.shape.at(path), value_at(review.data, path)
    if shape.kind != "either":
        raise BadInput("That has only one form.")
    if isinstance(value, list):
        put(review, path, len(value))
    else:
        put(review, path, [])
        for _ in range(int(count) if (count := str(value).strip()).isdecimal() and len(count) < 3 else 0):
            add(review, path)
    return path


def tidy(review: Review, path: Path) -> Path:
    """Drops the keys that an imported record should not have."""
    if (shape := review.shape.at(path).holding({})).kind == "record":
        record = _holder(review, path)
        for key in shape.strays(record):
            del record[key]
    return path


def start_from(review: Review, path: Path, sample: str) -> None:
    """Makes a piece of homebrew a copy of one of the game's own. It keeps its name."""
    samples, record = review.muster.samples(path[:-1]), value_at(review.data, path)
    if sample not in samples or not isinstance(record, dict):
        raise BadInput(GONE)
    put(review, path, copy.deepcopy(samples[sample]) | {"name": record.get("name", sample)})


def mend(review: Review, path: Path) -> Path:
    offered = next((fault.mend for fault in review.faults if fault.path == path and fault.mend), None)
    if offered is None:
        raise BadInput("That needs no mending now. Look again.")
    put(review, path, offered.value)
    return path


PART_EDITS = {"add": add, "copy": duplicate, "remove": remove, "switch": switch, "tidy": tidy, "mend": mend}


def described(review: Review, verb: str, path: Path) -> str:
    """An edit that is about to be made, in words for the undo button."""
    value, noun = value_at(review.data, path), review.words.noun(path)
    if verb in ("switch", "mend"):
        return f"the change to the {noun}s"
    if verb == "remove" and isinstance(value, str):
        return f"removing {value[:80]}"
    part = name_at(value, ()) if isinstance(value_at(value, ("name",)), str) else f"the {noun}"
    return f"{verb.removesuffix('e')}ing {part}"
