"""Takes a part of a scenario, as an item for the collection."""

from copy import deepcopy
from typing import NamedTuple

from wartable.campaign.collection.item import (
    Item,
    Showcase,
    army_keys,
    as_lists,
    checked,
    homebrew_of,
    posts,
    records_in,
)
from wartable.campaign.collection.needs import homebrew_for, references
from wartable.core.faults import BadInput, Fault, Path
from wartable.files.drafts.naming import is_a_name
from wartable.files.drafts.paths import ARMY, GONE, is_unit, name_at, value_at, within
from wartable.files.drafts.review import Review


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


def _characters(review: Review, unit: Path) -> dict[Path, Savable]:
    found = {}
    for key in posts(review):
        alone = isinstance(value_at(review.data, (*unit, key)), dict)
        for path in [(*unit, key)] if alone else records_in(review, unit, [key]):
            name = name_at(review.data, path if value_at(review.data, (*path, "name")) else unit)
            found[path] = Savable(review.words.noun(path), name, [path])
    return found


def savable(review: Review, page: Path) -> dict[Path, Savable]:
    """What can be saved from one page of the builder."""
    if page in (("sides", 0), ("sides", 1)):
        return _of_a_side(review, page)
    name = name_at(review.data, page)
    if is_unit(page) and isinstance(value_at(review.data, page), dict):
        return {page: Savable(review.words.unit, name, [page]), **_characters(review, page)}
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
        for key in ("id", *keys_of_the_battle(review)):
            value_at(loose.data, unit).pop(key, None)
    return loose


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


def item_from(review: Review, page: Path, path: Path) -> Item:
    if (saving := savable(review, page).get(path)) is None:
        raise BadInput(GONE)
    if not is_a_name(saving.name):
        raise BadInput("Mend its name before you save it.")
    item = _with_all_homebrew(review, saving)
    showcase = Showcase(item)
    needed = homebrew_for(showcase, showcase.parts or saving.records)
    try:
        return checked(item.changed(homebrew=as_lists(showcase, needed)))
    except BadInput as refusal:
        raise BadInput([Fault((), f"Mend this before you save {saving.name}."), *refusal.faults]) from None
