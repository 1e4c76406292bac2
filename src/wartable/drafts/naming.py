"""Who is named in a draft, what points at each name, and how that follows when a name is retyped."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wartable.core.faults import Path
from wartable.core.scenario.model import Name
from wartable.core.scenario.paths import (
    ARMY,
    FOR_HIRE,
    PLACES,
    STORY_KEYS,
    dotted,
    name_at,
    parsed,
    set_at,
    texts,
    value_at,
)
from wartable.core.story.plotting import ANYONE, HAPPENING, PLACE, SIDE, UNIT
from wartable.core.words import find, fold
from wartable.drafts.library import Aside
from wartable.drafts.review import Review

# What each key of a story names. Unlike `plotting.mentions`, this can be read from a sentence that is half typed.
NAMES = {
    "lost": ANYONE,
    "hurt": ANYONE,
    "unit": ANYONE,
    "arrive": UNIT,
    "withdraw": UNIT,
    "side": SIDE,
    "place": PLACE,
    "happened": HAPPENING,
}
_NAME: TypeAdapter[str] = TypeAdapter(Name)


def kinds_of(record: Path) -> tuple[str, ...]:
    """What a story can name the record as. Nothing, if it is a weapon, a piece of homebrew or a unit for hire."""
    match record:
        case ("sides", int()):
            return (SIDE,)
        case ("sides", int(), shelf, int()) if shelf != FOR_HIRE:
            return (UNIT, ANYONE) if shelf == ARMY else (ANYONE,)
        case ("sides", int(), "units", int(), str()) | ("sides", int(), "units", int(), str(), int()):
            return (ANYONE,)
        case (key, int()) if key in STORY_KEYS:
            return (PLACE,) if key == PLACES else (HAPPENING,)
    return ()


def bearers(data: dict[str, Any], inside: Path = ()) -> dict[Path, str]:
    """Each record that has a name, with that name."""
    found = texts(value_at(data, inside), inside)
    return {path[:-1]: " ".join(name.split()) for path, name in found if path[-1] == "name" and len(path) > 1}


def story_pointers(data: dict[str, Any], record: Path, name: str) -> list[Path]:
    return [
        path
        for key in STORY_KEYS
        for path, text in texts(data.get(key), (key,))
        if NAMES.get(str(path[-1])) in kinds_of(record) and "values" not in path and fold(text) == fold(name)
    ]


def chosen_names(review: Review, names: set[str]) -> Iterator[tuple[Path, str]]:
    """The fields outside the story in which one of these folded names is picked from the rules' offers."""
    for path, text in texts(review.data):
        if fold(text) in names and path[-1] != "name" and path[0] not in STORY_KEYS and find(text, review.offers(path)):
            yield path, text


def _are_rivals(one: Path, other: Path) -> bool:
    """Whether two records must have different names."""
    if one[0] == other[0] == "sides" and kinds_of(one) and kinds_of(other):
        return one != other
    return one != other and (one[:-1] == other[:-1] or kinds_of(one) == kinds_of(other) == (HAPPENING,))


def _rival_names(names: dict[Path, str], record: Path) -> list[str]:
    return [name for other, name in names.items() if _are_rivals(record, other)]


def with_names(data: dict[str, Any], names: dict[Path, str]) -> Review:
    twin = deepcopy(data)
    for record, name in names.items():
        value_at(twin, record)["name"] = name
    return Review(twin)


def _with_stand_ins(review: Review, records: Iterable[Path]) -> tuple[Review, dict[Path, str]]:
    stand_ins = {record: f"Stand-in {number}" for number, record in enumerate(records)}
    return with_names(review.data, stand_ins), stand_ins


def references(review: Review, records: Collection[Path]) -> dict[Path, Path]:
    """Each field that names one of these records, and that record.

    A trait and a unit may share a name, so each record is given one of its own, to see where the rules offer that.
    """
    names = {record: name_at(review.data, record) for record in records}
    found = {field: record for record, name in names.items() for field in story_pointers(review.data, record, name)}
    by_name = defaultdict(list)
    for record, name in names.items():
        by_name[fold(name)].append(record)
    outside = (
        (field, text) for field, text in texts(review.data) if field[-1] != "name" and field[0] not in STORY_KEYS
    )
    if alike := [(field, record) for field, text in outside for record in by_name.get(fold(text), ())]:
        renamed, stand_ins = _with_stand_ins(review, records)
        found |= {field: record for field, record in alike if stand_ins[record] in renamed.offers(field)}
    return found


def repoint(data: dict[str, Any], pointers: Mapping[Path, str]) -> None:
    """Gives each field its new name. They are all found before any is changed, since two may swap names."""
    for field, name in pointers.items():
        set_at(data, field, name)


def rename(review: Review, names: Mapping[Path, str]) -> None:
    """Gives records new names, and whatever names them follows."""
    fields = references(review, names) | {(*record, "name"): record for record in names}
    repoint(review.data, {field: names[record] for field, record in fields.items()})


def _pointers(data: dict[str, Any], known_as: dict[Path, str], record: Path, new: str) -> list[Path] | None:
    """What points at a record by the name it is known as. None if the new name would mean something else there."""
    review = with_names(data, known_as)
    fields = list(references(review, [record]))
    pointers = [field for field in fields if field[0] in STORY_KEYS]
    if picked := [field for field in fields if field not in pointers]:
        without, _ = _with_stand_ins(review, [record])
        for field in picked:
            others = [offer for offer in without.offers(field) if not find(offer, known_as.values())]
            if not find(known_as[record], others):  # or else it goes on meaning the game's own of that name
                if find(new, others):
                    return None
                pointers.append(field)
    return pointers


def is_a_name(typed: str) -> bool:
    try:
        return bool(_NAME.validate_python(typed))
    except ValidationError:
        return False


def _known_as(aside: Aside) -> dict[Path, str]:
    return {parsed(record): name for record, name in aside.names.items()}


def note_name(data: dict[str, Any], aside: Aside, record: Path) -> None:
    """Before a name is typed over. One that a rival has too is left to the rival."""
    names = bearers(data) | _known_as(aside)
    if record in names and not find(names[record], _rival_names(names, record)):
        aside.names[dotted(record)] = names[record]


def follow_names(data: dict[str, Any], aside: Aside, taken: list[str]) -> None:
    """Whatever points at a retyped name follows it, as soon as that name can mean nothing else."""
    known_as, now = _known_as(aside), bearers(data)
    free = [
        record
        for record in known_as
        if is_a_name(now.get(record, "")) and not find(now[record], _rival_names(now, record) + taken)
    ]
    waiting = {record: name for record, name in known_as.items() if record not in free}
    # All are looked up before any is changed, since two may have swapped names.
    found = {
        record: _pointers(data, known_as, record, now[record])
        for record in free
        if not find(now[record], _rival_names(waiting, record))
    }
    for record, pointers in found.items():
        if pointers is not None:
            del aside.names[dotted(record)]
            repoint(data, dict.fromkeys(pointers, now[record]))


# What refers to what in a scenario. The ruleset says so through what it offers for each field.
